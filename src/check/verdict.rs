//! What a check found, and how much it looked at.

use std::fmt;

use crate::search::Stop;

/// A printed path keeps this many states at each end.
const SHOWN_AT_EACH_END: usize = 4;

/// The result of a check. It prints as a report for people.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use = "call `assert_ok`, or look at the findings"]
pub struct Verdict {
    /// One example of each kind of fault that was found.
    pub findings: Vec<Finding>,
    /// What was looked at. Faults may hide in the rest.
    pub coverage: Coverage,
}

/// One fault, with its counterexample.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind.
    pub fault: Fault,
    /// What is wrong, with the states and numbers that show it.
    pub message: String,
    /// The states that lead to the fault. For an overestimate, it is the path that beats the
    /// estimate; for dominance and move pruning, the path that is lost.
    pub path: Vec<String>,
}

/// How much a check looked at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// Distinct states met.
    pub states: u64,
    /// Steps followed.
    pub steps: u64,
    /// Goals among the states. Without one, no estimate can be shown to be too high.
    pub goals: u64,
    /// Whether the states are all that can be reached.
    pub complete: bool,
    /// The limit that cut the check short, if one did.
    pub stop: Option<Stop>,
    /// The parts of the contract that were checked. A capability is listed only if the problem was
    /// seen to have it.
    pub checked: Vec<&'static str>,
    /// The states may own heap memory that `heap_bytes` omits, but that could not be proved.
    pub(super) doubts_heap_bytes: bool,
}

/// The kinds of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// The heuristic is above the cost of a path to a goal.
    Overestimate,
    /// The heuristic falls by more than a step costs. Best-first engines expand states again, and
    /// an engine that needs consistency, as BAE* does, may miss the least cost.
    Inconsistent,
    /// The heuristic is not zero at a goal.
    GoalEstimate,
    /// A cost or an estimate is negative or NaN.
    InvalidCost,
    /// A method gave two answers to one question.
    Unstable,
    /// Equal states hash differently, or a state is not equal to its clone.
    HashMismatch,
    /// The dense index gives two states one number, or one state two.
    IndexCollision,
    /// The dense index gives a number that is not below its size.
    IndexRange,
    /// The cursor disagrees with the plain definition.
    Cursor,
    /// `reversed` is not the same space turned round.
    Reversed,
    /// A step costs more than `max_step_cost`.
    MaxStepCost,
    /// `is_tree` is true, but a state can be reached in two ways.
    NotATree,
    /// An engine's solution is not a path from a start to a goal at the stated cost.
    InvalidPath,
    /// An engine's solution is worse than it guarantees.
    BrokenGuarantee,
    /// An engine called a problem unsolvable that has a solution.
    FalseUnsolvable,
    /// An engine searched on past a limit.
    IgnoredLimit,
    /// An engine is right with a new workspace and wrong with a used one.
    StaleWorkspace,
    /// An engine panicked, failed or never ended on a sound problem, or answered none.
    NoAnswer,
    /// A propagator removes a value that a solution of its constraint uses.
    LostSolution,
    /// A propagator accepts fixed values for which its constraint does not hold.
    FalseSolution,
    /// Two states have one key, but behave differently.
    KeyCollision,
    /// The inverse of a key or of a dense index gives the wrong state, or gives only some states.
    WrongInverse,
    /// The dominance rule drops a state whose best solution the dominating state cannot match.
    Dominance,
    /// `may_follow` leaves no cheapest path, or no shortest one, between two states.
    MovePruning,
    /// `heuristic_within` overestimates, or disagrees with the heuristic about the bound.
    HeuristicWithin,
    /// A state owns more heap memory than `heap_bytes` says, so memory limits do not hold.
    HeapBytes,
    /// The problem reports a [`failure`](crate::SearchProblem::failure), as one does whose
    /// [`maximizing`](crate::ProblemExt::maximizing) bound is too low.
    Failure,
    /// An engine claims a lower bound that is above the cost of a solution.
    FalseLowerBound,
    /// `is_undirected` is true, but a step has no step back.
    NotUndirected,
}

impl Fault {
    /// Its name in reports, such as `hash-mismatch`.
    pub fn name(self) -> String {
        let mut name = String::new();
        for letter in format!("{self:?}").chars() {
            if letter.is_uppercase() && !name.is_empty() {
                name.push('-');
            }
            name.push(letter.to_ascii_lowercase());
        }
        name
    }
}

impl Verdict {
    /// Whether nothing was found.
    pub fn is_ok(&self) -> bool {
        self.findings.is_empty()
    }

    /// The finding of this kind, if there is one.
    pub fn finding(&self, fault: Fault) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.fault == fault)
    }

    /// Drops the finding of a kind that you accept, such as [`Fault::Inconsistent`].
    pub fn allow(mut self, fault: Fault) -> Self {
        self.findings.retain(|finding| finding.fault != fault);
        self
    }

    /// Fails a test unless nothing was found.
    ///
    /// # Panics
    /// With the whole report, if there is a finding.
    #[track_caller]
    pub fn assert_ok(&self) {
        assert!(self.is_ok(), "{self}");
    }

    /// Keeps the first example of each fault. `describe` gives the message and the path.
    pub(super) fn note(&mut self, fault: Fault, describe: impl FnOnce() -> (String, Vec<String>)) {
        if self.finding(fault).is_none() {
            let (message, path) = describe();
            self.findings.push(Finding { fault, message, path });
        }
    }

    /// Lists `name` as checked, if the problem has it.
    pub(super) fn list_if(&mut self, is_present: bool, name: &'static str) {
        self.coverage.checked.extend(is_present.then_some(name));
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in &self.findings {
            writeln!(f, "{finding}\n")?;
        }
        match self.findings.len() {
            0 => writeln!(f, "No faults found.")?,
            count => writeln!(f, "Found {}.", counted(count as u64, "fault"))?,
        }
        self.coverage.fmt(f)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.fault.name(), self.message)?;
        let hidden = SHOWN_AT_EACH_END..self.path.len().saturating_sub(SHOWN_AT_EACH_END);
        for (index, state) in self.path.iter().enumerate() {
            if hidden.len() < 2 || !hidden.contains(&index) {
                write!(f, "{}{state}", if index == 0 { "\n  path: " } else { " -> " })?;
            } else if index == hidden.start {
                write!(f, " -> ({} more)", hidden.len())?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (states, steps) = (counted(self.states, "state"), counted(self.steps, "step"));
        write!(f, "Covered {states}, {steps} and {}", counted(self.goals, "goal"))?;
        match self.stop {
            Some(stop) => writeln!(f, ", then stopped: {stop}.")?,
            None if self.complete => writeln!(f, ": all that can be reached.")?,
            None => writeln!(f, "; faults may lie beyond them.")?,
        }
        if self.doubts_heap_bytes {
            writeln!(f, "The states may own heap memory; if they do, give `heap_bytes`.")?;
        }
        let checked = self.checked.join(", ");
        write!(f, "Checked: {}.", if checked.is_empty() { "nothing" } else { &checked })
    }
}

pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
