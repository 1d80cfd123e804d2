//! Finding the constraints to blame when a system has no solution.

use super::counter::Prepared;
use super::{Counter, System};
use crate::search::Stop;

/// The work, about a fifth of a second, that may go into making a conflict smaller.
const SHRINKING_EFFORT: u64 = 50_000_000;

/// A part of a [`System`] that has no solution by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The numbers of the constraints, rising.
    pub constraints: Vec<usize>,
    /// Whether the total is one of the parties. It is only if the constraints alone can all be met.
    pub total: bool,
}

impl Counter {
    /// Why `system` has no solution, or `None` if it has one.
    ///
    /// Every constraint named is needed for the clash, unless proving that would take long.
    ///
    /// ```
    /// use statewalk::components::{Counter, System};
    ///
    /// let mut system = System::new(5);
    /// system.exactly(2, [0, 1, 2]);
    /// system.exactly(1, [3, 4]);
    /// system.exactly(0, [1, 2]);
    /// assert_eq!(Counter::default().conflict(&system)?.unwrap().constraints, [0, 2]);
    /// # Ok::<(), statewalk::Stop>(())
    /// ```
    ///
    /// # Errors
    /// If a limit is reached.
    #[inline]
    pub fn conflict(&mut self, system: &System) -> Result<Option<Conflict>, Stop> {
        let mut local = system.clone();
        local.set_total(None);
        let prepared = self.stages.prepare(&local, &mut self.budget)?;
        let (blamed, mut suspects) = if let Prepared::Clash(constraint) = prepared {
            (&local, self.outward_from(constraint, &local))
        } else if self.counted_solution(system)?.is_none() {
            (system, (0..system.constraint_count()).collect())
        } else {
            return Ok(None);
        };
        self.budget.give_up_after(SHRINKING_EFFORT);
        let shrunk = self.shrink(blamed, &mut suspects);
        self.budget.give_up_after(u64::MAX);
        match shrunk {
            Ok(()) | Err(Stop::GaveUp) => suspects.sort_unstable(),
            Err(stop) => return Err(stop),
        }
        Ok(Some(Conflict { constraints: suspects, total: blamed.total().is_some() }))
    }

    /// The constraints linked to `first` in the system last prepared, nearest first.
    fn outward_from(&self, first: usize, system: &System) -> Vec<usize> {
        let mut is_listed = vec![false; system.constraint_count()];
        is_listed[first] = true;
        let mut listed = vec![first];
        let mut next = 0;
        while let Some(&constraint) = listed.get(next) {
            next += 1;
            for &variable in system.scope(constraint) {
                for &other in self.stages.reduced.constraints_on(variable) {
                    if !std::mem::replace(&mut is_listed[other as usize], true) {
                        listed.push(other as usize);
                    }
                }
            }
        }
        listed
    }

    /// Drops suspects, the last first, for as long as the rest still clash.
    #[inline]
    fn shrink(&mut self, system: &System, suspects: &mut Vec<usize>) -> Result<(), Stop> {
        let mut clash = |kept: &[usize]| -> Result<bool, Stop> {
            Ok(self.counted_solution(&system.part(kept.iter().copied()))?.is_none())
        };
        let mut nearest = 1;
        while nearest < suspects.len() && !clash(&suspects[..nearest])? {
            nearest *= 2;
        }
        suspects.truncate(nearest);
        for at in (0..suspects.len()).rev() {
            if clash(&[&suspects[..at], &suspects[at + 1..]].concat())? {
                suspects.remove(at);
            }
        }
        Ok(())
    }
}
