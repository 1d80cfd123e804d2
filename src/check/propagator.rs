//! Holds a propagator to the plain definition of its constraint.

use std::collections::BTreeSet;

use super::{Fault, Verdict};
use crate::csp::{Domains, Learning, Model, ModelBuilder, Var, audit};
use crate::support::random::Dice;
use crate::{Backtracking, Limits, Solver};

const TRIALS: usize = 400;
/// Learning is slower, so it takes only one trial in this many.
const TRIALS_PER_LEARNING: usize = 4;
/// The most combinations of values in one trial, so that brute force stays quick.
const COMBINATIONS: usize = 256;
/// The random decisions whose consequences are explained, in one trial and in a whole model.
const DECISIONS_PER_TRIAL: usize = 8;
const DECISIONS: usize = 300;
/// The most solutions that a whole model's reasons are held to, and the nodes spent on finding them.
const SOLUTIONS: usize = 500;
const NODES: u64 = 100_000;
const REASONS: &str = "no reason or learnt clause forbids a solution";

/// Compares a constraint with brute force on a few hundred random small domains.
///
/// Each trial gives `arity` variables some of `values` each, and calls `post` to constrain them.
/// The model's solutions must then be exactly the combinations for which `holds` is true, under
/// backtracking and under learning, and its [`reasons`] must be right. A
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
    let mut subject =
        Subject { learns: false, post: &|builder, vars| drop(post(builder, vars)), holds: &holds };
    let (mut verdict, mut dice) = (Verdict::default(), Dice::new(1));
    verdict.coverage.checked = vec!["no solution is removed", "nothing else is accepted", REASONS];
    for trial in 0..TRIALS {
        subject.learns = trial % TRIALS_PER_LEARNING == 0;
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

/// Holds what learning is told, and what it learns, to the solutions that backtracking finds.
///
/// It makes a few hundred random decisions, asks for the reason of every consequence, and learns from
/// every conflict. A wrong [`explain`](crate::csp::Propagator::explain) shows as
/// [`Fault::LostSolution`]. The coverage counts clauses as states, reasons as steps and solutions as
/// goals. It is complete if all solutions were known, and lists "every constraint gives reasons" as
/// checked if none left that to the default.
///
/// ```
/// use statewalk::puzzles::queens::Queens;
///
/// let verdict = statewalk::check::reasons(&Queens::new(6).unwrap().model());
/// verdict.assert_ok();
/// assert!(verdict.coverage.complete && verdict.coverage.states > 0);
/// ```
#[inline]
pub fn reasons(model: &Model) -> Verdict {
    let mut solver = Solver::new(Backtracking::default()).limits(Limits::default().nodes(NODES));
    let listed: Vec<_> = solver.solutions(model).goals().take(SOLUTIONS).collect();
    let is_all = listed.len() < SOLUTIONS && listed.iter().all(Result::is_ok);
    let solutions: Vec<Domains> = listed.into_iter().flatten().collect();
    let mut verdict = Verdict::default();
    (verdict.coverage.checked, verdict.coverage.goals) = (vec![REASONS], solutions.len() as u64);
    match audit(model, &solutions, DECISIONS) {
        Ok(audit) => {
            (verdict.coverage.states, verdict.coverage.steps) = (audit.clauses, audit.reasons);
            verdict.coverage.complete = is_all;
            verdict
                .coverage
                .checked
                .extend((audit.fallbacks == 0).then_some("every constraint gives reasons"));
        }
        Err(message) => verdict.note(Fault::LostSolution, || (message, Vec::new())),
    }
    verdict
}

type Post<'a> = dyn Fn(&mut ModelBuilder, &[Var]) + 'a;

struct Subject<'a> {
    /// Whether trials try learning too.
    learns: bool,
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
    #[inline]
    fn run(&self, domains: &[Vec<i64>]) -> Trial {
        let mut builder = Model::builder();
        let vars: Vec<Var> = domains.iter().map(|values| builder.one_of(values.clone())).collect();
        (self.post)(&mut builder, &vars);
        let model = builder.build().unwrap_or_else(|error| panic!("cannot check: {error}"));
        let mut solver = Solver::new(Backtracking::default());
        let mut search = solver.solutions(&model);
        let goals: Vec<Domains> = search.goals().flatten().collect();
        let project = |goal: &Domains| goal.values_of(&vars);
        let found: BTreeSet<Vec<i64>> = goals.iter().filter_map(project).collect();
        let mut learner = Solver::new(Learning::default());
        let learnt: BTreeSet<Vec<i64>> = if self.learns {
            learner.solutions(&model).goals().flatten().filter_map(|it| project(&it)).collect()
        } else {
            found.clone()
        };

        let all = combinations(domains);
        let wanted: BTreeSet<_> =
            all.iter().filter(|values| (self.holds)(values)).cloned().collect();
        let lost =
            wanted.difference(&found).chain(wanted.difference(&learnt)).next().map(|solution| {
                (
                    Fault::LostSolution,
                    format!("from the domains {domains:?}, the solution {solution:?} is lost"),
                )
            });
        let accepted =
            found.union(&learnt).find(|&values| !wanted.contains(values)).map(|values| {
                let cause = format!("{values:?} is accepted, though the constraint does not hold");
                (Fault::FalseSolution, format!("from the domains {domains:?}, {cause}"))
            });
        // Reasons mean nothing unless the propagator itself is right.
        let audited =
            (self.learns && found == wanted).then(|| audit(&model, &goals, DECISIONS_PER_TRIAL));
        let misled = audited
            .and_then(Result::err)
            .map(|cause| (Fault::LostSolution, format!("from the domains {domains:?}, {cause}")));
        Trial {
            faults: misled.into_iter().chain(lost).chain(accepted).collect(),
            combinations: all.len() as u64,
            steps: search.stats().generated,
            solutions: wanted.len() as u64,
        }
    }

    /// Drops one value at a time for as long as `fault` stays, and returns the last message.
    #[inline]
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

#[inline]
fn combinations(domains: &[Vec<i64>]) -> Vec<Vec<i64>> {
    domains.iter().fold(vec![Vec::new()], |heads, values| {
        let extend = |head| values.iter().map(move |&value| [head, &[value][..]].concat());
        heads.iter().map(Vec::as_slice).flat_map(extend).collect()
    })
}

/// Starts with one value each, and adds some here and there.
#[inline]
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
