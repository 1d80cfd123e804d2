//! Compiling constraints into rows of masks.

use smallvec::SmallVec;

use super::simd::{Block, Kernel, LANES};
use super::{Frames, Set, members};
use crate::csp::domains::{Shape, shifted};
use crate::csp::network::Network;
use crate::csp::propagators::{AllDifferent, Rule, Supports};
use crate::csp::{Domains, Strength, Var};

/// Permutations have a lane each, in this many blocks.
pub(super) const GROUP_BLOCKS: usize = 2;

/// One direction of a binary table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    from: u8,
    pub(super) to: u8,
    pub(super) relation: u32,
}

/// A small model's constraints, as the kernel reads them. A "row" has a lane for each variable.
#[derive(Debug)]
pub(in crate::csp) struct Tables {
    pub(super) kernel: Kernel,
    pub(super) variables: Set,
    /// The value that bit zero stands for, in each lane.
    pub(super) bases: Vec<i64>,
    /// Blocks in a row, and in a frame.
    blocks: usize,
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
    pub(super) arcs: Vec<Arc>,
    first_arc: Vec<u32>,
    /// For each bit of an arc's target, the bits of its source that support it.
    pub(super) relations: Vec<[Block; 2]>,
    /// The constraints that are not wholly compiled, with their variables.
    pub(super) others: Vec<(usize, Set)>,
}

/// What decides a compiled relation: a table, and the bases of its two variables.
type RelationKey = (*const [Supports; 2], i64, i64);

impl Tables {
    /// `None` if the model is too large, or has nothing to gain.
    pub(in crate::csp) fn compile(network: &Network, declared: &Domains) -> Option<Self> {
        let mut tables = Self::empty(declared)?;
        let (mut gains, mut latest) = (false, None);
        for (id, constraint) in network.constraints.iter().enumerate() {
            let scope = network.scope(constraint);
            let set = || scope.iter().fold(0, |set: Set, var| set | 1 << var.index);
            let is_whole = match &constraint.rule {
                // Nothing would ever wake it.
                _ if scope.is_empty() => return None,
                Rule::AllDifferent(rule) => {
                    gains = true;
                    tables.add_all_different(rule, scope, set(), declared)
                }
                Rule::Table(table) if let Some(supports) = table.supports() => {
                    gains = true;
                    tables.add_arcs(supports, scope, &mut latest);
                    true
                }
                _ => false,
            };
            if !is_whole {
                tables.others.push((id, set()));
            }
        }
        tables.index_arcs();
        tables.stride = tables.blocks + if tables.groups.is_empty() { 0 } else { GROUP_BLOCKS };
        gains.then_some(tables)
    }

    fn empty(declared: &Domains) -> Option<Self> {
        let count = declared.len();
        let (blocks, kernel) = match count.div_ceil(LANES) {
            1 => (1, Kernel::available::<1>().next()?),
            2 => (2, Kernel::available::<2>().next()?),
            3..=6 => (6, Kernel::available::<6>().next()?),
            7..=8 => (8, Kernel::available::<8>().next()?),
            _ => return None,
        };
        let has_totals = declared.words.len() > count;
        if has_totals || !declared.wide.is_empty() || declared.words.iter().any(|w| w >> 32 != 0) {
            return None;
        }
        let base = |shape: &Shape| if let Shape::Narrow { base } = *shape { base } else { 0 };
        Some(Self {
            kernel,
            variables: Set::MAX >> (128 - count),
            bases: declared.layout.shapes.iter().map(base).collect(),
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
    fn add_all_different(
        &mut self,
        rule: &AllDifferent,
        scope: &[Var],
        set: Set,
        declared: &Domains,
    ) -> bool {
        // The sum that bit zero stands for, at each position.
        let starts: SmallVec<[i64; 32]> = scope
            .iter()
            .enumerate()
            .map(|(at, var)| self.bases[var.index()] + rule.offset(at))
            .collect();
        let is_aligned = starts.iter().all(|&start| start == starts[0]);
        if !is_aligned || set.count_ones() as usize != scope.len() {
            self.exclude_shifted(scope, &starts);
            return rule.strength == Strength::Value;
        }

        let mut row = [Block::ZERO; 8];
        members(set).for_each(|var| *Block::lane_mut(&mut row, var) = u32::MAX);
        let row = &row[..self.blocks];
        for var in members(set) {
            let patterns = &mut self.upward[var * self.blocks..];
            let own = Block::lane(patterns, var);
            for (block, &row) in patterns.iter_mut().zip(row) {
                *block = block.zip(row, |pattern, is_in| pattern | is_in & 1);
            }
            *Block::lane_mut(patterns, var) = own;
        }

        let values = members(set).fold(0, |values, var| values | declared.words[var] as u32);
        let is_permutation = values.count_ones() == set.count_ones();
        if rule.strength != Strength::Value && is_permutation && self.add_group(set, row, values) {
            return rule.strength == Strength::Places;
        }
        rule.strength == Strength::Value
    }

    fn exclude_shifted(&mut self, scope: &[Var], starts: &[i64]) {
        self.downward.resize(self.upward.len(), Block::ZERO);
        for (at, var) in scope.iter().enumerate() {
            for (other_at, other) in scope.iter().enumerate().filter(|other| other.0 != at) {
                let (table, bit) = match starts[at] - starts[other_at] {
                    distance @ 0..32 => (&mut self.upward, distance),
                    distance @ -31..0 => (&mut self.downward, 31 + distance),
                    _ => continue,
                };
                *Block::lane_mut(&mut table[var.index() * self.blocks..], other.index()) |=
                    1 << bit;
            }
        }
    }

    /// Returns whether a lane was free for it.
    fn add_group(&mut self, set: Set, row: &[Block], values: u32) -> bool {
        let group = self.groups.len();
        if group == GROUP_BLOCKS * LANES {
            return false;
        }
        self.groups.push(set);
        self.scopes.extend(row);
        self.groups_of.resize(self.blocks * LANES * GROUP_BLOCKS, Block::ZERO);
        for var in members(set) {
            *Block::lane_mut(&mut self.groups_of[var * GROUP_BLOCKS..], group) = u32::MAX;
        }
        *Block::lane_mut(&mut self.group_values, group) = values;
        true
    }

    /// A run of constraints with one table shares its two relations, which `latest` names.
    fn add_arcs(
        &mut self,
        supports: &[Supports; 2],
        scope: &[Var],
        latest: &mut Option<RelationKey>,
    ) {
        let ends = [scope[0].index(), scope[1].index()];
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
        self.arcs.push(Arc { from: x, to: y, relation });
        self.arcs.push(Arc { from: y, to: x, relation: relation + 1 });
    }

    fn index_arcs(&mut self) {
        if !self.arcs.is_empty() {
            self.arcs.sort_unstable_by_key(|arc| arc.from);
            self.first_arc = vec![0; self.bases.len() + 1];
            self.arcs.iter().for_each(|arc| self.first_arc[usize::from(arc.from) + 1] += 1);
            (0..self.bases.len()).for_each(|var| self.first_arc[var + 1] += self.first_arc[var]);
        }
    }

    #[inline(always)]
    pub(super) fn arcs_from(&self, var: usize) -> &[Arc] {
        &self.arcs[self.first_arc[var] as usize..self.first_arc[var + 1] as usize]
    }

    /// The lanes of `domains`, with no value counted as placed yet.
    pub(super) fn first_frame(&self, domains: &Domains) -> Frames {
        let mut frame = Frames::from_elem(Block([1; LANES]), self.stride);
        for (block, words) in frame.iter_mut().zip(domains.words.chunks(LANES)) {
            block.0.iter_mut().zip(words).for_each(|(lane, &word)| *lane = word as u32);
        }
        if !self.groups.is_empty() {
            frame[self.blocks..].copy_from_slice(&self.group_values);
        }
        frame
    }
}
