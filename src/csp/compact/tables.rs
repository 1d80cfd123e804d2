//! Compiling constraints into rows of masks.

use smallvec::SmallVec;

use super::block::{Block, LANES};
use crate::csp::network::Network;
use crate::csp::propagators::{AllDifferent, Rule, Strength, Supports};
use crate::csp::state::bits::shifted;
use crate::csp::state::{Domains, Shape, Var};
use crate::support::bits::set_bits;

/// The first frame is inline: many small puzzles need no other, and aligned memory is slow to get.
pub(super) type Frames = SmallVec<[Block; 4]>;

/// A set of lanes.
pub(super) type Set = u128;

const NO_LANE: u8 = u8::MAX;

/// Permutations have a lane each, in this many blocks.
pub(super) const GROUP_BLOCKS: usize = 2;

/// One direction of a binary table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    from: u8,
    pub(super) to: u8,
    pub(super) relation: u32,
}

/// A small model's constraints, as the kernel reads them. A "row" has a lane for each variable.
#[derive(Debug)]
pub(in crate::csp) struct Tables {
    pub(super) variables: Set,
    /// The variable in each lane and the lane of each variable, or nothing if they are the same.
    vars: Vec<u32>,
    lanes: Vec<u8>,
    /// The value that bit zero stands for, in each lane.
    pub(super) bases: Vec<i64>,
    /// Blocks in a row, and in a frame.
    pub(super) blocks: usize,
    pub(super) stride: usize,
    /// A row for each variable. When it takes bit `b`, bit `k` of a lane forbids bit `b + k` there.
    pub(super) upward: Vec<Block>,
    /// The same, where bit `31 - k` forbids bit `b - k`. Empty if nothing needs it.
    pub(super) downward: Vec<Block>,
    /// The variables of each permutation: an all-different constraint that must use every value.
    pub(super) groups: Vec<Set>,
    /// Those as a row each, with all bits set in a member's lane.
    pub(super) scopes: Vec<Block>,
    /// For each variable, all bits set in the lanes of its permutations.
    pub(super) groups_of: Vec<Block>,
    group_values: [Block; GROUP_BLOCKS],
    /// Sorted by the variable that they leave, whose first is at `first_arc[variable]`.
    pub(super) arcs: Vec<Link>,
    first_arc: Vec<u32>,
    /// For each bit of an arc's target, the bits of its source that support it.
    pub(super) relations: Vec<[Block; 2]>,
    /// The constraints that are not wholly compiled, with their variables.
    pub(super) others: Vec<(usize, Set)>,
    /// Whether one of those keeps a state.
    pub(super) has_state: bool,
}

/// What decides a compiled relation: a table, and the bases of its two variables.
type RelationKey = (*const [Supports; 2], i64, i64);

impl Tables {
    /// With a lane for every variable. `None` if the model is too large, or has nothing to gain.
    #[inline]
    pub(in crate::csp) fn of_model(network: &Network, declared: &Domains) -> Option<Self> {
        Self::empty(declared, &mut declared.vars())?.compile(network, declared)
    }

    /// With lanes for the open variables of `fixpoint`, where the fixed ones have had their effect.
    #[inline]
    pub(in crate::csp) fn of_fixpoint(network: &Network, fixpoint: &Domains) -> Option<Self> {
        let mut tables = Self::empty(fixpoint, &mut fixpoint.open())?;
        tables.vars = fixpoint.open().map(|var| var.index).collect();
        tables.lanes = vec![NO_LANE; fixpoint.len()];
        (0..).zip(&tables.vars).for_each(|(lane, &var)| tables.lanes[var as usize] = lane);
        // The trail's events and priorities serve a model better that is mostly other constraints.
        tables
            .compile(network, fixpoint)
            .filter(|it| it.others.len() <= network.constraints.len() / 2)
    }

    #[inline]
    fn compile(mut self, network: &Network, domains: &Domains) -> Option<Self> {
        let (mut gains, mut latest) = (false, None);
        for (number, constraint) in network.constraints.iter().enumerate() {
            let scope = network.scope(constraint);
            let lanes = scope.iter().map(|var| self.lane_of(var.index()));
            let (mut set, mut is_partial): (Set, _) = (0, false);
            for lane in lanes {
                if lane == usize::from(NO_LANE) { is_partial = true } else { set |= 1 << lane }
            }
            let is_whole = match &constraint.rule {
                // Nothing would ever wake it.
                _ if scope.is_empty() => return None,
                _ if set == 0 => true,
                Rule::AllDifferent(rule) => {
                    gains = true;
                    self.add_all_different(rule, scope, set, domains)
                }
                Rule::Pairs(_) if is_partial => true,
                Rule::Pairs(pairs) if pairs.0[0].width == 1 => {
                    gains = true;
                    self.add_arcs(&pairs.0, scope, &mut latest);
                    true
                }
                rule if rule.propagator().follows_fixes() => return None,
                _ => false,
            };
            if !is_whole {
                self.others.push((number, set));
                self.has_state |= constraint.own_words.0 < constraint.own_words.1;
            }
        }
        self.index_arcs();
        self.stride = self.blocks + if self.groups.is_empty() { 0 } else { GROUP_BLOCKS };
        gains.then_some(self)
    }

    #[inline(always)]
    pub(super) fn var_of(&self, lane: usize) -> usize {
        self.vars.get(lane).map_or(lane, |&var| var as usize)
    }

    #[inline(always)]
    pub(super) fn lane_of(&self, var: usize) -> usize {
        self.lanes.get(var).map_or(var, |&lane| lane.into())
    }

    #[inline]
    fn empty(domains: &Domains, vars: &mut dyn Iterator<Item = Var>) -> Option<Self> {
        let mut bases = Vec::with_capacity(domains.len().min(Set::BITS as usize));
        for var in vars.take(Set::BITS as usize + 1) {
            match domains.shape(var) {
                Shape::Narrow { base } if domains.words[var.index()] >> 32 == 0 => bases.push(base),
                _ => return None,
            }
        }
        let count = bases.len();
        // The sizes that the kernel is compiled for.
        let blocks =
            [1, 2, 6, 8].into_iter().find(|blocks| (1..=blocks * LANES).contains(&count))?;
        Some(Self {
            variables: Set::MAX >> (128 - count),
            vars: Vec::new(),
            lanes: Vec::new(),
            has_state: false,
            bases,
            blocks,
            stride: blocks,
            upward: vec![Block::ZERO; count * blocks],
            downward: Vec::new(),
            groups: Vec::new(),
            scopes: Vec::new(),
            groups_of: Vec::new(),
            group_values: [Block::ZERO; GROUP_BLOCKS],
            arcs: Vec::new(),
            first_arc: Vec::new(),
            relations: Vec::new(),
            others: Vec::new(),
        })
    }

    /// Returns whether the kernel now does all that `rule` does.
    #[inline]
    fn add_all_different(
        &mut self,
        rule: &AllDifferent,
        scope: &[Var],
        set: Set,
        declared: &Domains,
    ) -> bool {
        // Each lane, and the sum that its bit zero stands for.
        let lanes = scope.iter().map(|var| self.lane_of(var.index())).enumerate();
        let starts: SmallVec<[(usize, i64); 32]> = lanes
            .filter(|&(_, lane)| lane != usize::from(NO_LANE))
            .map(|(at, lane)| (lane, self.bases[lane] + rule.offset(at)))
            .collect();
        let is_aligned = starts.iter().all(|start| start.1 == starts[0].1);
        if !is_aligned || set.count_ones() as usize != starts.len() {
            self.exclude_shifted(&starts);
            return rule.strength == Strength::Value;
        }

        let mut row = [Block::ZERO; 8];
        set_bits(set).for_each(|var| *Block::lane_mut(&mut row, var) = u32::MAX);
        let row = &row[..self.blocks];
        for var in set_bits(set) {
            let patterns = &mut self.upward[var * self.blocks..];
            let own = Block::lane(patterns, var);
            for (block, &row) in patterns.iter_mut().zip(row) {
                *block = block.zip(row, |pattern, is_in| pattern | is_in & 1);
            }
            *Block::lane_mut(patterns, var) = own;
        }

        let values =
            set_bits(set).fold(0, |values, var| values | declared.words[self.var_of(var)] as u32);
        let is_permutation = values.count_ones() == set.count_ones();
        let seeks_singles = matches!(rule.strength, Strength::Places | Strength::Domain);
        if seeks_singles && is_permutation && self.add_group(set, row, values) {
            return rule.strength == Strength::Places;
        }
        rule.strength == Strength::Value
    }

    #[inline]
    fn exclude_shifted(&mut self, starts: &[(usize, i64)]) {
        self.downward.resize(self.upward.len(), Block::ZERO);
        for (at, &(lane, start)) in starts.iter().enumerate() {
            for (_, &(other, other_start)) in
                starts.iter().enumerate().filter(|other| other.0 != at)
            {
                let (table, bit) = match start - other_start {
                    distance @ 0..32 => (&mut self.upward, distance),
                    distance @ -31..0 => (&mut self.downward, 31 + distance),
                    _ => continue,
                };
                *Block::lane_mut(&mut table[lane * self.blocks..], other) |= 1 << bit;
            }
        }
    }

    /// Returns whether a lane was free for it.
    #[inline]
    fn add_group(&mut self, set: Set, row: &[Block], values: u32) -> bool {
        let group = self.groups.len();
        if group == GROUP_BLOCKS * LANES {
            return false;
        }
        self.groups.push(set);
        self.scopes.extend(row);
        self.groups_of.resize(self.blocks * LANES * GROUP_BLOCKS, Block::ZERO);
        for var in set_bits(set) {
            *Block::lane_mut(&mut self.groups_of[var * GROUP_BLOCKS..], group) = u32::MAX;
        }
        *Block::lane_mut(&mut self.group_values, group) = values;
        true
    }

    /// A run of constraints with one table shares its two relations, which `latest` names.
    #[inline]
    fn add_arcs(
        &mut self,
        supports: &[Supports; 2],
        scope: &[Var],
        latest: &mut Option<RelationKey>,
    ) {
        let ends = [0, 1].map(|at| self.lane_of(scope[at].index()));
        let bases = ends.map(|var| self.bases[var]);
        let key = Some((std::ptr::from_ref(supports), bases[0], bases[1]));
        if std::mem::replace(latest, key) != key {
            self.arcs.reserve(2 * self.bases.len());
            self.relations.extend([(0, 1), (1, 0)].map(|(from, to)| {
                let mut relation = [Block::ZERO; 2];
                for bit in 0..32 {
                    let needs = supports[to].beside_value(bases[to] + bit as i64);
                    *Block::lane_mut(&mut relation, bit) =
                        shifted(needs, supports[from].start - bases[from]) as u32;
                }
                relation
            }));
        }
        let (relation, [x, y]) = (self.relations.len() as u32 - 2, ends.map(|var| var as u8));
        self.arcs.push(Link { from: x, to: y, relation });
        self.arcs.push(Link { from: y, to: x, relation: relation + 1 });
    }

    #[inline]
    fn index_arcs(&mut self) {
        if !self.arcs.is_empty() {
            self.arcs.sort_unstable_by_key(|arc| arc.from);
            self.first_arc = vec![0; self.bases.len() + 1];
            self.arcs.iter().for_each(|arc| self.first_arc[usize::from(arc.from) + 1] += 1);
            (0..self.bases.len()).for_each(|var| self.first_arc[var + 1] += self.first_arc[var]);
        }
    }

    #[inline(always)]
    pub(super) fn arcs_from(&self, var: usize) -> &[Link] {
        &self.arcs[self.first_arc[var] as usize..self.first_arc[var + 1] as usize]
    }

    /// The lanes of `domains`, with no value counted as placed yet.
    #[inline]
    pub(super) fn first_frame(&self, domains: &Domains) -> Frames {
        let mut frame = Frames::from_elem(Block([1; LANES]), self.stride);
        if self.vars.is_empty() {
            for (block, words) in frame.iter_mut().zip(domains.words[..domains.len()].chunks(LANES))
            {
                block.0.iter_mut().zip(words).for_each(|(lane, &word)| *lane = word as u32);
            }
        }
        for (lane, &var) in self.vars.iter().enumerate() {
            *Block::lane_mut(&mut frame, lane) = domains.words[var as usize] as u32;
        }
        if !self.groups.is_empty() {
            frame[self.blocks..].copy_from_slice(&self.group_values);
        }
        frame
    }

    /// Copies the lanes of `frame`, of which `open` are not fixed, to `domains`.
    #[inline]
    pub(super) fn export(&self, frame: &[Block], open: Set, domains: &mut Domains) {
        let count = domains.len();
        if self.vars.is_empty() {
            let words = domains.words[..count].iter_mut();
            words.zip(Block::lanes(frame)).for_each(|(word, &lane)| *word = lane.into());
        }
        for (&var, &lane) in self.vars.iter().zip(Block::lanes(frame)) {
            domains.words[var as usize] = lane.into();
        }
        domains.settled =
            if open == 0 { count } else { self.var_of(open.trailing_zeros() as usize) };
    }
}
