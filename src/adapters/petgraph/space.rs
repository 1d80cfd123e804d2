//! A problem's states as a graph.

use petgraph::dot::Dot;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Limits, Monitor, SearchProblem, Stop};

/// States `S` as the nodes of a graph, with an edge for each step, weighted by its action `A` and
/// its cost `C`.
///
/// ```
/// use statewalk::Limits;
/// use statewalk::adapters::petgraph::StateSpace;
///
/// let clock = statewalk::from_fn(0, |&hour: &u8| [(hour + 5) % 12], |&hour| hour == 1);
/// let space = StateSpace::explore(&clock, &Limits::default());
/// assert_eq!((space.graph.node_count(), space.stop), (12, None));
/// assert!(space.to_dot(u8::to_string).starts_with("digraph"));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StateSpace<S, A, C> {
    /// The states in the order in which they were met, and the steps between them.
    pub graph: DiGraph<S, (A, C)>,
    /// The nodes that are starts.
    pub starts: Vec<NodeIndex>,
    /// The nodes that are goals.
    pub goals: Vec<NodeIndex>,
    /// The limit that cut the exploration short. The last nodes then lack their steps.
    pub stop: Option<Stop>,
}

impl<S: Clone + Eq + std::hash::Hash, A, C> StateSpace<S, A, C> {
    /// Everything that can be reached from the starts, nearest first, as far as `limits` allow.
    ///
    /// If the problem's successors can fail, ask its [`failure`](SearchProblem::failure) afterwards.
    pub fn explore<P>(problem: &P, limits: &Limits) -> Self
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
    {
        let mut mapper = Mapper::new(problem);
        mapper.space.stop = mapper.explore(&mut Monitor::new(limits)).err();
        mapper.finish()
    }

    /// Just `states` and the steps between them. With the states that an
    /// [`Observer`](crate::Observer) was shown, this is what one engine explored.
    pub fn among<P>(problem: &P, states: impl IntoIterator<Item = S>) -> Self
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
    {
        let mut mapper = Mapper::new(problem);
        for state in states {
            mapper.node(state);
        }
        for from in mapper.space.graph.node_indices() {
            let state = mapper.space.graph[from].clone();
            for (action, next) in problem.successors(&state) {
                if let Some(&to) = mapper.nodes.get(&next) {
                    mapper.join(from, action, to);
                }
            }
        }
        mapper.finish()
    }

    /// The graph in Graphviz's DOT language. Nodes show their `label` as plain text, and edges
    /// their cost. Starts are bold, and goals have a double border.
    pub fn to_dot(&self, label: impl Fn(&S) -> String) -> String
    where
        C: std::fmt::Debug,
    {
        let shown = self
            .graph
            .map(|_, state| dot_text(&label(state)), |_, (_, cost)| dot_text(&format!("{cost:?}")));
        let starts: FxHashSet<_> = self.starts.iter().collect();
        let goals: FxHashSet<_> = self.goals.iter().collect();
        let style = |_, (node, _)| {
            let start = if starts.contains(&node) { "style = bold " } else { "" };
            let goal = if goals.contains(&node) { "peripheries = 2 " } else { "" };
            [start, goal].concat()
        };
        Dot::with_attr_getters(&shown, &[], &|_, _| String::new(), &style).to_string()
    }
}

/// Escapes what petgraph leaves alone: Graphviz reads `&lt;` as an entity, and can't show
/// control characters.
fn dot_text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '&' => escaped.push_str("&amp;"),
            _ if symbol.is_control() && !matches!(symbol, '\n' | '\t') => {
                escaped.extend(symbol.escape_default());
            }
            _ => escaped.push(symbol),
        }
    }
    escaped
}

/// A space under construction.
struct Mapper<'p, P: SearchProblem> {
    problem: &'p P,
    space: StateSpace<P::State, P::Action, P::Cost>,
    nodes: FxHashMap<P::State, NodeIndex>,
}

impl<'p, P: SearchProblem> Mapper<'p, P> {
    fn new(problem: &'p P) -> Self {
        let space =
            StateSpace { graph: DiGraph::new(), starts: Vec::new(), goals: Vec::new(), stop: None };
        Self { problem, space, nodes: FxHashMap::default() }
    }

    /// Breadth first: the nodes that have not been expanded yet are the queue.
    fn explore(&mut self, monitor: &mut Monitor<'_, P>) -> Result<(), Stop> {
        let problem = self.problem;
        for start in problem.starts() {
            self.charged_node(start, monitor)?;
        }
        let mut from = NodeIndex::new(0);
        while let Some(state) = self.space.graph.node_weight(from).cloned() {
            monitor.expand(&state)?;
            for (action, next) in problem.successors(&state) {
                monitor.reserve(2 * size_of::<petgraph::graph::Edge<(P::Action, P::Cost)>>())?;
                let to = self.charged_node(next, monitor)?;
                self.join(from, action, to);
                // One state may have no end of successors.
                if self.space.graph.edge_count().is_multiple_of(1024) {
                    monitor.poll()?;
                }
            }
            from = NodeIndex::new(from.index() + 1);
        }
        Ok(())
    }

    /// A state is held twice, in tables that may be half empty and that double as they grow.
    fn charged_node(
        &mut self,
        state: P::State,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<NodeIndex, Stop> {
        if !self.nodes.contains_key(&state) {
            let slot = size_of::<petgraph::graph::Node<P::State>>();
            monitor.reserve(6 * slot + 2 * self.problem.heap_bytes(&state))?;
        }
        Ok(self.node(state))
    }

    fn node(&mut self, state: P::State) -> NodeIndex {
        let graph = &mut self.space.graph;
        *self.nodes.entry(state).or_insert_with_key(|state| graph.add_node(state.clone()))
    }

    fn join(&mut self, from: NodeIndex, action: P::Action, to: NodeIndex) {
        let graph = &mut self.space.graph;
        let cost = self.problem.cost(&graph[from], &action, &graph[to]);
        graph.add_edge(from, to, (action, cost));
    }

    fn finish(self) -> StateSpace<P::State, P::Action, P::Cost> {
        let Self { problem, mut space, nodes } = self;
        let starts = problem.starts().into_iter();
        space.starts.extend(starts.filter_map(|start| nodes.get(&start).copied()));
        let is_goal = |&node: &NodeIndex| problem.is_goal(&space.graph[node]);
        space.goals = space.graph.node_indices().filter(is_goal).collect();
        space
    }
}
