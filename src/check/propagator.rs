//! Holds a propagator to the plain definition of its constraint.

use std::collections::BTreeSet;

use super::{Fault, Verdict};
use crate::csp::{Domains, Model, ModelBuilder, Var};
use crate::support::random::Dice;
use crate::{Backtracking, Solver};

const TRIALS: usize = 400;
/// The most combinations of values in one trial, so that brute force stays quick.
const COMBINATIONS: usize = 256;

/// Compares a constraint with brute force on a few hundred random small domains.
///
/// Each trial gives `arity` variables some of `values` each, and calls `post` to constrain them.
/// The model's solutions must then be exactly the combinations for which `holds` is true. A
/// counterexample is shrunk until no value can be dropped from it. Every run makes the same trials.
///
/// ```
/// use statewalk::check::{self, Fault};
/// use statewalk::csp::{Store, Var};
///
/// // Meant as `x <= y`, but it also removes `x == y`.
/// fn at_most(scope: &[Var], store: &mut Store) -> Result<(), statewalk::csp::Conflict> {
///     store.at_most(scope[0], store.max(scope[1]) - 1)
/// }
///
/// let verdict = check::propagator(2, 0..5, |model, vars| model.post(vars, at_most), |v| v[0] <= v[1]);
/// assert!(verdict.finding(Fault::LostSolution).is_some());
/// ```
///
/// # Panics
/// If `values` is empty, or `post` makes a mistake that [`ModelBuilder::build`] reports.
pub fn propagator<R>(
    arity: usize,
    values: impl IntoIterator<Item = i64>,
    post: impl Fn(&mut ModelBuilder, &[Var]) -> R,
    holds: impl Fn(&[i64]) -> bool,
) -> Verdict {
    let values: Vec<i64> = values.into_iter().collect();
    assert!(!values.is_empty(), "a propagator cannot be checked without values");
    let subject = Subject { post: &|builder, vars| drop(post(builder, vars)), holds: &holds };
    let (mut verdict, mut dice) = (Verdict::default(), Dice::new(1));
    verdict.coverage.checked = vec!["no solution is removed", "nothing else is accepted"];
    for _ in 0..TRIALS {
        let domains = random_domains(arity, &values, &mut dice);
        let trial = subject.run(&domains);
        verdict.coverage.states += trial.combinations;
        verdict.coverage.steps += trial.steps;
        verdict.coverage.goals += trial.solutions;
        for (fault, message) in trial.faults {
            verdict.note(fault, || (subject.shrink(domains.clone(), fault, message), Vec::new()));
        }
    }
    verdict
}

type Post<'a> = dyn Fn(&mut ModelBuilder, &[Var]) + 'a;

struct Subject<'a> {
    post: &'a Post<'a>,
    holds: &'a dyn Fn(&[i64]) -> bool,
}

struct Trial {
    faults: Vec<(Fault, String)>,
    combinations: u64,
    steps: u64,
    solutions: u64,
}

impl Subject<'_> {
    fn run(&self, domains: &[Vec<i64>]) -> Trial {
        let mut builder = Model::builder();
        let vars: Vec<Var> = domains.iter().map(|values| builder.one_of(values.clone())).collect();
        (self.post)(&mut builder, &vars);
        let model = builder.build().unwrap_or_else(|error| panic!("cannot check: {error}"));
        let mut solver = Solver::new(Backtracking::default());
        let mut search = solver.solutions(&model);
        let project = |goal: Domains| goal.values_of(&vars);
        let found: BTreeSet<Vec<i64>> = search.goals().flatten().filter_map(project).collect();

        let all = combinations(domains);
        let wanted: BTreeSet<_> =
            all.iter().filter(|values| (self.holds)(values)).cloned().collect();
        let lost = wanted.difference(&found).next().map(|solution| {
            (
                Fault::LostSolution,
                format!("from the domains {domains:?}, the solution {solution:?} is lost"),
            )
        });
        let accepted = found.difference(&wanted).next().map(|values| {
            let cause = format!("{values:?} is accepted, though the constraint does not hold");
            (Fault::FalseSolution, format!("from the domains {domains:?}, {cause}"))
        });
        Trial {
            faults: lost.into_iter().chain(accepted).collect(),
            combinations: all.len() as u64,
            steps: search.stats().generated,
            solutions: wanted.len() as u64,
        }
    }

    /// Drops one value at a time for as long as `fault` stays, and returns the last message.
    fn shrink(&self, mut domains: Vec<Vec<i64>>, fault: Fault, mut message: String) -> String {
        loop {
            let open = (0..domains.len()).filter(|&var| domains[var].len() > 1);
            let mut drops = open.flat_map(|var| (0..domains[var].len()).map(move |at| (var, at)));
            let smaller = drops.find_map(|(var, at)| {
                let mut smaller = domains.clone();
                smaller[var].remove(at);
                let (_, message) =
                    self.run(&smaller).faults.into_iter().find(|it| it.0 == fault)?;
                Some((smaller, message))
            });
            let Some(smaller) = smaller else { return message };
            (domains, message) = smaller;
        }
    }
}

fn combinations(domains: &[Vec<i64>]) -> Vec<Vec<i64>> {
    domains.iter().fold(vec![Vec::new()], |heads, values| {
        let extend = |head| values.iter().map(move |&value| [head, &[value][..]].concat());
        heads.iter().map(Vec::as_slice).flat_map(extend).collect()
    })
}

/// Starts with one value each, and adds some here and there.
fn random_domains(arity: usize, values: &[i64], dice: &mut Dice) -> Vec<Vec<i64>> {
    let mut below = |bound: usize| dice.below(bound as u32) as usize;
    let mut domains: Vec<_> = (0..arity).map(|_| vec![values[below(values.len())]]).collect();
    for _ in 0..below(5 * arity + 1) {
        let (var, value) = (below(arity), values[below(values.len())]);
        let size: usize = domains.iter().map(Vec::len).product();
        let domain = &mut domains[var];
        if let Err(at) = domain.binary_search(&value)
            && size + size / domain.len() <= COMBINATIONS
        {
            domain.insert(at, value);
        }
    }
    domains
}
