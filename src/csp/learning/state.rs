//! The moves of the learning search: decide, propagate, learn and backjump.

use super::activity::Activity;
use super::analysis::Analysis;
use super::graph::ImplicationGraph;
use super::literals::Lit;
use super::loading::{load, ordered};
use super::reasons::Explainer;
use crate::csp::branching::{Brancher, Strategy};
use crate::csp::network::{Network, Subscriptions};
use crate::csp::propagation::{Halt, PropagationQueue};
use crate::csp::state::{Change, Domains, Mark, Memory, Store};
use crate::search::{Budget, Stop};

/// Past this many changes, propagation follows only fixed variables, so creeping bounds end.
const LONGEST_HISTORY: usize = 1 << 20;
/// The memory of an atom: its meaning, truth, moment, activity and two lists of watches.
const BYTES_PER_ATOM: usize = 160;

/// Where a decision level begins.
pub(super) struct Level {
    mark: Mark,
    changes: usize,
    literals: usize,
    /// `Lit::TRUE` for an assumption that held already.
    pub(super) decision: Lit,
}

pub(super) struct State<'m> {
    network: &'m Network,
    subscriptions: Subscriptions,
    pub(super) store: Store,
    pub(super) queue: PropagationQueue,
    pub(super) graph: ImplicationGraph<'m>,
    pub(super) analysis: Analysis<'m>,
    pub(super) activity: Activity,
    /// Picks a variable when no open atom has any activity.
    pub(super) brancher: Brancher<'m>,
    pub(super) levels: Vec<Level>,
    /// Whether there is no solution, whatever is assumed.
    pub(super) is_refuted: bool,
}

impl<'m> State<'m> {
    /// `root` is a fixpoint of the constraints. Optional clauses take at most half of `spare_bytes`.
    #[inline]
    pub(super) fn new(
        network: &'m Network,
        strategy: &'m Strategy,
        root: Domains,
        spare_bytes: usize,
    ) -> Self {
        let explainer = Explainer::new(network, &root, ordered(network, &root));
        let store = Store::new(root.clone(), Memory::History);
        let mut graph = ImplicationGraph::new(network, root);
        let (subscriptions, units) =
            load(network, &mut graph, &store, spare_bytes / 2 / BYTES_PER_ATOM);
        let mut state = Self {
            network,
            subscriptions,
            brancher: Brancher::new(strategy, store.len()),
            store,
            queue: PropagationQueue::new(network, false),
            graph,
            analysis: Analysis::new(network, explainer),
            activity: Activity::new(),
            levels: Vec::new(),
            is_refuted: false,
        };
        for unit in units {
            state.know(unit);
        }
        state
    }

    /// Makes `lit` hold for good.
    #[inline]
    pub(super) fn know(&mut self, lit: Lit) {
        self.backjump(0);
        match self.graph.literals.truth(lit) {
            Some(holds) => self.is_refuted |= !holds,
            None => self.graph.imply(lit, None, &mut self.store),
        }
    }

    /// Opens a level in which `lit`, which is not false, holds.
    #[inline]
    pub(super) fn decide(&mut self, lit: Lit) {
        let is_open = self.graph.literals.truth(lit).is_none();
        self.levels.push(Level {
            mark: self.store.mark(),
            changes: self.store.history.len(),
            literals: self.graph.literals.trail.len(),
            decision: if is_open { lit } else { Lit::TRUE },
        });
        self.graph.level += 1;
        if is_open {
            self.graph.imply(lit, None, &mut self.store);
        }
    }

    /// Runs one round. After a failure, the conflict is in `analysis.facts`.
    #[inline]
    pub(super) fn propagate(&mut self) -> Result<(), Halt> {
        let Self { network, subscriptions, store, queue, graph, analysis, .. } = self;
        queue.is_hurried = store.history.len() > LONGEST_HISTORY;
        let result = queue.run(network, subscriptions, store, graph);
        if let Err(Halt::Failed(culprit)) = result {
            queue.clear(store);
            if let Some(number) = culprit {
                analysis.explainer.of_failure(number, graph, store, &mut analysis.facts);
            } else if let Some(clause) = graph.violated {
                graph.clauses.touch(clause, analysis.conflicts);
                analysis.facts.extend(graph.clauses.literals(clause).iter().map(|&lit| !lit));
            }
            return result;
        }
        store.domains.settle();
        if self.levels.is_empty() {
            graph.commit(store);
            self.brancher.shorten_trail(store, Store::commit);
        }
        result
    }

    /// Learns a clause from the conflict, backjumps, and lets the clause imply its first literal.
    /// If a limit stops that, it goes back to level zero.
    #[inline]
    pub(super) fn learn(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let learnt = self.analysis.learn(&mut self.graph, &self.store, &mut self.activity, budget);
        let Some(level) = learnt.inspect_err(|_| self.backjump(0))? else {
            self.analysis.facts.clear();
            self.is_refuted = true;
            return Ok(());
        };
        self.activity.decay();
        self.backjump(level as usize);
        let Analysis { clause, glue, conflicts, .. } = &self.analysis;
        let stored = (clause.len() > 1).then(|| self.graph.clauses.add(clause, *glue, *conflicts));
        self.graph.imply(clause[0], stored, &mut self.store);
        Ok(())
    }

    #[inline]
    pub(super) fn backjump(&mut self, level: usize) {
        let Some(&Level { mark, changes, literals, .. }) = self.levels.get(level) else { return };
        let Self { store, graph, activity, .. } = self;
        self.queue.clear(store);
        graph.backjump((level as u32, changes, literals), store, |lit| activity.reopen(lit));
        self.brancher.undo(store, mark);
        self.levels.truncate(level);
    }

    /// At a fixpoint of level zero, deletes all but `kept` learnt clauses.
    #[inline]
    pub(super) fn reduce(&mut self, kept: usize) {
        let is_used = self.graph.clauses.reduce(kept, &self.graph.literals);
        self.graph.literals.collect_garbage(|atom| is_used[atom]);
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.graph.clauses.bytes()
            + BYTES_PER_ATOM * self.graph.literals.atoms()
            + 2 * size_of::<Change>() * self.store.history.capacity()
    }

    /// Roughly how many variables and watches it has read.
    #[inline]
    pub(super) fn work(&self) -> u64 {
        self.queue.work + self.graph.work / 2 + 2 * self.analysis.explainer.work
    }
}
