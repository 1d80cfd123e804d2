//! The values of a list of variables spell a word that an automaton accepts.
//!
//! This is Pesant's algorithm on sets of bits. A pass forward finds the states that each prefix can
//! reach, and a pass back keeps the values that lead on to an accepting state. Transitions that add
//! the same number to the state are taken together by one rotation, so a nonogram's line costs a few
//! instructions for each cell.

use std::sync::Arc;

use crate::csp::propagator::Propagator;
use crate::csp::state::bits::{insert, intersects, unite};
use crate::csp::state::{Conflict, Domains, Literal, Reason, Run, Store, Var};

/// A finite automaton, for a [`regular`](crate::csp::ModelBuilder::regular) constraint. It need not
/// be deterministic. Clones share the transitions.
///
/// ```
/// use statewalk::csp::{Automaton, Model};
/// use statewalk::prelude::*;
///
/// // No two ones in a row. The state is the last value.
/// let spaced = Automaton::new(0, [0, 1], [(0, 0, 0), (0, 1, 1), (1, 0, 0)]);
/// let mut builder = Model::builder();
/// let row = builder.bools(5);
/// builder.regular(&row, &spaced);
/// assert_eq!(Solver::new(Backtracking::default()).count(&builder.build()?).count, 13);
/// # Ok::<(), statewalk::csp::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "DFA", alias = "NFA")]
pub struct Automaton(Arc<Transitions>);

#[derive(Debug)]
struct Transitions {
    start: Vec<u64>,
    accepting: Vec<u64>,
    /// Each value that it can read, in rising order.
    symbols: Vec<Symbol>,
}

#[derive(Debug)]
struct Symbol {
    value: i64,
    moves: Vec<Move>,
}

/// The `states` in one word of a set, each of which goes to another word by the same rotation.
#[derive(Debug)]
struct Move {
    from: u32,
    to: u32,
    rotation: u32,
    states: u64,
}

impl Symbol {
    #[inline(always)]
    fn add_successors(&self, states: &[u64], next: &mut [u64]) {
        for step in &self.moves {
            next[step.to as usize] |=
                (states[step.from as usize] & step.states).rotate_left(step.rotation);
        }
    }

    /// Adds to `before` the `reached` states that lead into `after`, and returns whether there are any.
    #[inline(always)]
    fn add_predecessors(&self, reached: &[u64], after: &[u64], before: &mut [u64]) -> bool {
        let mut any = 0;
        for step in &self.moves {
            let from = step.from as usize;
            let found =
                after[step.to as usize].rotate_right(step.rotation) & step.states & reached[from];
            before[from] |= found;
            any |= found;
        }
        any != 0
    }
}

impl Automaton {
    /// The automaton with these `transitions`, each a state, the value read there, and the next
    /// state. States may have any numbers.
    pub fn new(
        start: usize,
        accepting: impl IntoIterator<Item = usize>,
        transitions: impl IntoIterator<Item = (usize, i64, usize)>,
    ) -> Self {
        let transitions: Vec<_> = transitions.into_iter().collect();
        let mut names: Vec<usize> =
            transitions.iter().flat_map(|it| [it.0, it.2]).chain([start]).collect();
        names.sort_unstable();
        names.dedup();
        let set_of = |states: &mut dyn Iterator<Item = usize>| {
            let mut set = vec![0; names.len().div_ceil(64)];
            states
                .filter_map(|name| names.binary_search(&name).ok())
                .for_each(|it| insert(&mut set, it));
            set
        };
        let step = |&(from, value, to): &(usize, i64, usize)| {
            let [from, to] = [from, to].map(|name| names.partition_point(|&it| it < name) as u32);
            ((value, from / 64, to / 64, to.wrapping_sub(from) % 64), 1_u64 << (from % 64))
        };
        let mut steps: Vec<_> = transitions.iter().map(step).collect();
        steps.sort_unstable();
        let symbols = steps.chunk_by(|a, b| a.0.0 == b.0.0).map(|steps| {
            let moves = steps.chunk_by(|a, b| a.0 == b.0).map(|alike| {
                let (_, from, to, rotation) = alike[0].0;
                Move { from, to, rotation, states: alike.iter().fold(0, |all, step| all | step.1) }
            });
            Symbol { value: steps[0].0.0, moves: moves.collect() }
        });
        Self(Arc::new(Transitions {
            start: set_of(&mut [start].into_iter()),
            accepting: set_of(&mut accepting.into_iter()),
            symbols: symbols.collect(),
        }))
    }
}

/// One word of state tells whether the values that the automaton never reads have been removed.
pub(in crate::csp) struct Regular(pub(in crate::csp) Automaton);

impl Transitions {
    /// Fills `reached` with a set of states for each prefix of the scope, and two spare sets.
    #[inline(always)]
    fn forward(&self, width: usize, scope: &[Var], domains: &Domains, reached: &mut Vec<u64>) {
        reached.clear();
        reached.extend_from_slice(&self.start);
        reached.resize(width * (scope.len() + 3), 0);
        for (at, &var) in scope.iter().enumerate() {
            let (states, next) = reached[at * width..][..2 * width].split_at_mut(width);
            for symbol in self.symbols.iter().filter(|it| domains.contains(var, it.value)) {
                symbol.add_successors(states, next);
            }
        }
    }

    #[inline(always)]
    fn narrow(
        &self,
        width: usize,
        scope: &[Var],
        store: &mut Store,
        sets: &mut Vec<u64>,
    ) -> Result<(), Conflict> {
        self.forward(width, scope, store, sets);
        let (reached, spare) = sets.split_at_mut(width * (scope.len() + 1));
        if !intersects(&reached[width * scope.len()..], &self.accepting) {
            return Err(Conflict);
        }
        let (mut after, mut before) = spare[..2 * width].split_at_mut(width);
        after.copy_from_slice(&self.accepting);
        for (at, &var) in scope.iter().enumerate().rev() {
            before.fill(0);
            for symbol in &self.symbols {
                if store.contains(var, symbol.value)
                    && !symbol.add_predecessors(&reached[at * width..][..width], after, before)
                {
                    store.remove(var, symbol.value)?;
                }
            }
            (after, before) = (before, after);
        }
        Ok(())
    }
}

impl Propagator for Regular {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let automaton = &*self.0.0;
        if store.state(0) == 0 {
            let alphabet: Vec<Run> =
                automaton.symbols.iter().map(|it| (it.value, it.value)).collect();
            scope.iter().try_for_each(|&var| store.keep_runs(var, &alphabet))?;
            store.set_state(0, 1);
        }
        let mut sets = std::mem::take(&mut store.scratch);
        // The usual width is spelt out, so that its loops are compiled away.
        let result = match automaton.start.len() {
            1 => automaton.narrow(1, scope, store, &mut sets),
            width => automaton.narrow(width, scope, store, &mut sets),
        };
        store.scratch = sets;
        result
    }

    #[inline]
    fn is_idempotent(&self) -> bool {
        true
    }

    #[inline]
    fn initial_state(&self) -> Vec<u64> {
        vec![0]
    }

    /// Goes back from the accepting states, and lets every missing value in again unless it would
    /// join them to a state that is reached. What is left is a minimal reason.
    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let (automaton, mut reached) = (&*self.0.0, Vec::new());
        let width = automaton.start.len();
        automaton.forward(width, scope, domains, &mut reached);
        if intersects(&reached[width * scope.len()..], &automaton.accepting) {
            return false;
        }
        let (anywhere, mut after) = (vec![u64::MAX; width], automaton.accepting.clone());
        let (mut before, mut sources) = (vec![0; width], vec![0; width]);
        for (at, &var) in scope.iter().enumerate().rev() {
            let (known, root) = (reason.literals.len(), reason.root);
            before.fill(0);
            for symbol in automaton.symbols.iter().filter(|it| root.contains(var, it.value)) {
                sources.fill(0);
                symbol.add_predecessors(&anywhere, &after, &mut sources);
                if intersects(&sources, &reached[at * width..])
                    || reason.is_subject(var) && !domains.contains(var, symbol.value)
                {
                    reason.add(Literal::NotEqual(var, symbol.value));
                } else {
                    unite(&mut before, &sources);
                }
            }
            reason.shorten(var, known);
            std::mem::swap(&mut after, &mut before);
        }
        true
    }
}
