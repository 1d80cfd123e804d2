//! Rebuilding a search tree and its frontier from the states that an engine expanded.
//!
//! Time is the number of expansions made. Engines do not say from where they reached a state of
//! their frontier, so its parent here is the expanded state that reaches it most cheaply. The
//! tree grows while the search runs, so the search's limits cover this work too.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::artist::{Artist, Look};
use super::cell::Place;
use crate::search::{Observer, Visit};

/// The frontier is drawn in part past this many successors of one state, or starts.
const MOST_CHILDREN: usize = 1000;

/// What a node takes while the page is written: its row of numbers, and the copies of their text.
const PAGE_BYTES_PER_NODE: usize = 200;

/// Hands over the successors of a state, or the starts, with their costs, for as long as the
/// receiver returns `true`. They are those of the reversed problem if the flag is set.
pub(super) type Children<'c, S> = &'c dyn Fn(bool, Option<&S>, &mut dyn FnMut(S, f64) -> bool);

/// How a node came into the tree. The page knows these by their numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Forward = 0,
    Backward = 1,
    DepthFirst = 2,
}

pub(super) struct Node<S> {
    pub(super) state: S,
    pub(super) parent: Option<usize>,
    /// When it joined the frontier.
    pub(super) born: usize,
    pub(super) origin: Origin,
    pub(super) label: u32,
    pub(super) look: Look,
    is_expanded: bool,
}

/// Where a fresh start of the search begins, in the steps and in the nodes.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Round {
    step: usize,
    node: usize,
}

pub(super) struct Tree<S> {
    pub(super) nodes: Vec<Node<S>>,
    /// The node of each expansion.
    pub(super) steps: Vec<usize>,
    pub(super) rounds: Vec<Round>,
    /// When each better solution was found.
    pub(super) improvements: Vec<usize>,
    /// The nodes of the solution.
    pub(super) path: Vec<usize>,
    /// Places along a solution that is too long for the tree.
    pub(super) outline: Vec<Place>,
    pub(super) has_whole_frontier: bool,
}

impl<S> Tree<S> {
    /// Draws every state afresh, for a picture that was set after the search.
    pub(super) fn redraw(&mut self, artist: &mut Artist<S>) {
        self.outline.clear();
        for node in &mut self.nodes {
            node.look = artist.place(&node.state);
        }
        for step in 0..self.steps.len() {
            let node = self.steps[step];
            self.draw_grid(node, self.nodes[node].parent, artist);
        }
        self.draw_ends(artist);
    }

    /// Draws the grid of `node` as changes to that of `base`, if the picture has a grid.
    fn draw_grid(&mut self, node: usize, base: Option<usize>, artist: &mut Artist<S>) {
        let before = base.map(|base| &self.nodes[base].state);
        if let Some(look) = artist.grid(before, &self.nodes[node].state) {
            self.nodes[node].look = look;
        }
    }

    /// Draws the start and the goal, which are on show even if they were never expanded.
    fn draw_ends(&mut self, artist: &mut Artist<S>) {
        if self.nodes.first().is_some_and(|start| !start.is_expanded) {
            self.draw_grid(0, None, artist);
        }
        if let Some((&goal, way)) = self.path.split_last() {
            let is_drawn = |&node: &usize| matches!(self.nodes[node].look, Look::Changes(_));
            if !is_drawn(&goal) {
                self.draw_grid(goal, way.iter().copied().rfind(is_drawn), artist);
            }
        }
    }
}

/// The cheapest known way to a state in one direction.
#[derive(Clone, Copy)]
struct Offer {
    node: usize,
    parent: Option<usize>,
    cost: f64,
}

/// The observer that builds the tree of the beginning of a search.
pub(super) struct Builder<'c, S> {
    tree: Tree<S>,
    children: Children<'c, S>,
    artist: Artist<'c, S>,
    /// A depth-first cursor may branch otherwise than the successors do; then it shows no frontier.
    has_deep_frontier: bool,
    most_steps: usize,
    most_nodes: usize,
    /// Whether the next expansion begins a round.
    has_restarted: bool,
    /// Forward and backward.
    offers: [FxHashMap<S, Offer>; 2],
    /// The nodes of the depth-first path.
    stack: Vec<usize>,
    /// For each node of `stack`, where its children begin and end.
    broods: Vec<(usize, usize)>,
}

impl<S: Clone + Eq + Hash, C> Observer<S, C> for Builder<'_, S> {
    fn expanded(&mut self, state: &S, visit: Visit) {
        if !self.has_room() {
            return;
        }
        if std::mem::take(&mut self.has_restarted) {
            self.begin_round();
        }
        match visit {
            Visit::Forward => self.expand_frontier(state.clone(), Origin::Forward),
            Visit::Backward => self.expand_frontier(state.clone(), Origin::Backward),
            Visit::Depth(depth) => self.expand_deep(state.clone(), depth),
        }
    }

    fn restarted(&mut self) {
        self.has_restarted = !self.tree.steps.is_empty();
    }

    fn improved(&mut self, _: C) {
        if self.has_room() {
            self.tree.improvements.push(self.tree.steps.len());
        }
    }
}

impl<'c, S: Clone + Eq + Hash> Builder<'c, S> {
    pub(super) fn new(
        children: Children<'c, S>,
        artist: Artist<'c, S>,
        most_steps: usize,
        most_nodes: usize,
    ) -> Self {
        let tree = Tree {
            nodes: Vec::new(),
            steps: Vec::new(),
            rounds: vec![Round::default()],
            improvements: Vec::new(),
            path: Vec::new(),
            outline: Vec::new(),
            has_whole_frontier: true,
        };
        let (offers, stack, broods) = Default::default();
        Self {
            tree,
            children,
            has_deep_frontier: artist.easel.cells == 0,
            artist,
            most_steps,
            most_nodes,
            has_restarted: false,
            offers,
            stack,
            broods,
        }
    }

    /// The tree, and the bytes that it takes. A solution that does not fit is only outlined.
    pub(super) fn finish(mut self, solution: &[S]) -> (Tree<S>, usize) {
        self.artist.easel.open_reserve();
        let bytes = solution.iter().map(|state| self.node_bytes(state));
        let fits = solution.len() <= self.most_nodes && self.artist.easel.can_afford(bytes.sum());
        if fits {
            self.graft(solution);
        } else {
            self.tree.outline = self.artist.outline(solution);
        }
        if self.tree.nodes.is_empty() {
            self.offer_children(None, Origin::Forward, 0.0);
        }
        self.tree.draw_ends(&mut self.artist);
        (self.tree, self.artist.easel.spent())
    }

    fn has_room(&self) -> bool {
        self.tree.steps.len() < self.most_steps && self.artist.easel.can_afford(0)
    }

    /// Vectors and tables may be half empty, and the state is a key of `offers` too.
    fn node_bytes(&self, state: &S) -> usize {
        2 * (size_of::<Node<S>>() + size_of::<(S, Offer)>() + (self.artist.heap_bytes)(state))
            + PAGE_BYTES_PER_NODE
    }

    fn begin_round(&mut self) {
        self.tree.rounds.push(Round { step: self.tree.steps.len(), node: self.tree.nodes.len() });
        (self.offers, self.stack, self.broods) = Default::default();
    }

    fn add(&mut self, state: S, parent: Option<usize>, origin: Origin) -> usize {
        let born = self.tree.steps.len();
        self.artist.easel.charge(self.node_bytes(&state));
        let (label, look) = (self.artist.label(&state), self.artist.place(&state));
        self.tree.nodes.push(Node { state, parent, born, origin, label, look, is_expanded: false });
        self.tree.nodes.len() - 1
    }

    fn mark_expanded(&mut self, node: usize) {
        self.tree.nodes[node].is_expanded = true;
        self.tree.steps.push(node);
        self.tree.draw_grid(node, self.tree.nodes[node].parent, &mut self.artist);
    }

    fn list(&mut self, parent: Option<usize>, origin: Origin) -> Vec<(S, f64)> {
        let state = parent.map(|node| &self.tree.nodes[node].state);
        let room = MOST_CHILDREN.min(self.most_nodes.saturating_sub(self.tree.nodes.len()));
        let (mut children, mut bytes, mut has_all) = (Vec::new(), 0, true);
        (self.children)(origin == Origin::Backward, state, &mut |child, cost| {
            bytes += self.node_bytes(&child);
            has_all = children.len() < room && self.artist.easel.can_afford(bytes);
            children.extend(has_all.then_some((child, cost)));
            has_all
        });
        self.tree.has_whole_frontier &= has_all;
        children
    }

    fn expand_frontier(&mut self, state: S, origin: Origin) {
        if self.offers[origin as usize].is_empty() {
            self.offer_children(None, origin, 0.0);
        }
        let offer = self.offers[origin as usize].get(&state).copied();
        let node = match offer {
            Some(offer) if !self.tree.nodes[offer.node].is_expanded => offer.node,
            _ => self.add(state, offer.and_then(|offer| offer.parent), origin),
        };
        self.mark_expanded(node);
        self.offer_children(Some(node), origin, offer.map_or(0.0, |offer| offer.cost));
    }

    fn offer_children(&mut self, parent: Option<usize>, origin: Origin, so_far: f64) {
        for (state, step) in self.list(parent, origin) {
            let cost = so_far + step;
            match self.offers[origin as usize].get_mut(&state) {
                // Sums of the same steps in another order differ by rounding alone.
                Some(known) if cost < known.cost * (1.0 - 1e-9) => {
                    *known = Offer { parent, cost, ..*known };
                    let node = &mut self.tree.nodes[known.node];
                    if !node.is_expanded {
                        node.parent = parent;
                    }
                }
                Some(_) => {}
                None => {
                    let node = self.add(state.clone(), parent, origin);
                    self.offers[origin as usize].insert(state, Offer { node, parent, cost });
                }
            }
        }
    }

    fn expand_deep(&mut self, state: S, depth: usize) {
        self.stack.truncate(depth);
        self.broods.truncate(depth);
        let parent = self.stack.last().copied();
        let (first, end) = self.broods.last().copied().unwrap_or_default();
        let nodes = &self.tree.nodes;
        let waiting = (first..end).find(|&id| !nodes[id].is_expanded && nodes[id].state == state);
        let node = waiting.unwrap_or_else(|| self.add(state, parent, Origin::DepthFirst));
        self.mark_expanded(node);
        let first = self.tree.nodes.len();
        if self.has_deep_frontier {
            for (child, _) in self.list(Some(node), Origin::DepthFirst) {
                if parent.is_none_or(|parent| self.tree.nodes[parent].state != child) {
                    self.add(child, Some(node), Origin::DepthFirst);
                }
            }
        }
        self.stack.push(node);
        self.broods.push((first, self.tree.nodes.len()));
    }

    /// Follows the solution down the last round's tree, and adds the nodes that the tree lacks.
    fn graft(&mut self, solution: &[S]) {
        let first = self.tree.rounds.last().map_or(0, |round| round.node);
        let mut families: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (id, node) in self.tree.nodes.iter().enumerate().skip(first) {
            if node.origin != Origin::Backward {
                families.entry(node.parent).or_default().push(id);
            }
        }
        let mut parent = None;
        for state in solution {
            let children = families.get(&parent).into_iter().flatten().copied();
            let same = children.filter(|&id| self.tree.nodes[id].state == *state);
            let node =
                same.max_by_key(|&id| self.tree.nodes[id].is_expanded).unwrap_or_else(|| {
                    let node = self.add(state.clone(), parent, Origin::Forward);
                    self.tree.nodes[node].born += usize::from(node > 0);
                    node
                });
            self.tree.path.push(node);
            parent = Some(node);
        }
    }
}
