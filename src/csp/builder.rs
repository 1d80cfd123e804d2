//! Making variables, and turning a description into a model.

use std::ops::{Bound, RangeBounds};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::domains::{Domains, Layout, Shape, Var, bits, mask, wide_word};
use super::network::{Constraint, ConstraintId, Network};
use super::propagators::Rule;
use super::ranges::{Ranges, Run};
use super::{Model, ModelError};

/// Collects the variables and constraints of a [`Model`].
///
/// No method fails: the first mistake is kept, and [`build`](Self::build) returns it.
#[derive(Debug)]
#[must_use]
pub struct ModelBuilder {
    layout: Layout,
    words: Vec<u64>,
    wide: Vec<Ranges>,
    network: Network,
    error: Option<ModelError>,
}

/// The first and last values of `range`. Ends beyond what `i64` holds are far beyond `Var::LIMIT`.
pub(super) fn ends(range: &impl RangeBounds<i64>) -> Run {
    let end = |bound: Bound<&i64>, inward: i64, open: i64| match bound {
        Bound::Included(&value) => value,
        Bound::Excluded(&value) => value.saturating_add(inward),
        Bound::Unbounded => open,
    };
    (end(range.start_bound(), 1, i64::MIN), end(range.end_bound(), -1, i64::MAX))
}

pub(super) fn is_within_limit(value: i64) -> bool {
    (-Var::LIMIT..=Var::LIMIT).contains(&value)
}

impl ModelBuilder {
    pub(super) fn new() -> Self {
        static MODELS: AtomicU32 = AtomicU32::new(0);
        // Room for a small puzzle, whose model would else spend its time growing vectors.
        const ROOM: usize = 32;
        let mut network = Network::default();
        network.constraints.reserve(ROOM);
        network.scopes.reserve(4 * ROOM);
        let model = MODELS.fetch_add(1, Ordering::Relaxed);
        Self {
            layout: Layout { model, shapes: Vec::with_capacity(ROOM) },
            words: Vec::with_capacity(ROOM),
            wide: Vec::new(),
            network,
            error: None,
        }
    }

    /// A variable over `range`, which lies within [`Var::LIMIT`] and may be of any size.
    #[inline]
    pub fn int(&mut self, range: impl RangeBounds<i64>) -> Var {
        self.variable(ends(&range))
    }

    /// `count` variables over `range`.
    pub fn ints(&mut self, count: usize, range: impl RangeBounds<i64>) -> Vec<Var> {
        let run = ends(&range);
        (0..count).map(|_| self.variable(run)).collect()
    }

    /// A variable over 0 and 1.
    pub fn bool(&mut self) -> Var {
        self.variable((0, 1))
    }

    /// `count` variables over 0 and 1.
    pub fn bools(&mut self, count: usize) -> Vec<Var> {
        self.ints(count, 0..=1)
    }

    /// A variable with one value, for a constraint that takes a variable where you have a number.
    pub fn constant(&mut self, value: i64) -> Var {
        self.variable((value, value))
    }

    /// A variable over the listed values.
    pub fn one_of(&mut self, values: impl IntoIterator<Item = i64>) -> Var {
        let mut values: Vec<i64> = values.into_iter().collect();
        values.sort_unstable();
        let (Some(&least), Some(&most)) = (values.first(), values.last()) else {
            return self.variable((1, 0));
        };
        let var = self.variable((least, most));
        if self.error.is_none() {
            for pair in values.windows(2).filter(|pair| pair[1] - pair[0] > 1) {
                let gap = (pair[0] + 1, pair[1] - 1);
                match self.layout.shapes[var.index()] {
                    Shape::Narrow { base } => self.words[var.index()] &= !mask(gap, base),
                    Shape::Wide(at) => self.wide[at].cut(gap, |_| {}),
                }
            }
        }
        var
    }

    /// The model, ready to solve. It has not yet propagated anything.
    ///
    /// # Errors
    /// The first mistake in the description. Constraints that cannot hold are no mistake: their
    /// model is unsolvable.
    pub fn build(self) -> Result<Model, ModelError> {
        let Self { layout, mut words, wide, mut network, error } = self;
        if let Some(error) = error {
            return Err(error);
        }
        for constraint in &mut network.constraints {
            constraint.rule.claim_words(&mut words);
        }
        if u32::try_from(words.len().max(network.scopes.len())).is_err() {
            return Err(ModelError::TooLarge);
        }
        let layout = Arc::new(layout);
        Ok(Model::new(network, Domains { words, wide, settled: 0, is_paused: false, layout }))
    }

    #[inline]
    fn variable(&mut self, (least, most): Run) -> Var {
        let index = self.words.len();
        if least > most {
            self.error.get_or_insert(ModelError::EmptyDomain(index));
            return self.stand_in();
        }
        if !is_within_limit(least) || !is_within_limit(most) {
            self.error.get_or_insert(ModelError::ValueTooLarge(index));
            return self.stand_in();
        }
        if most - least < 64 {
            self.layout.shapes.push(Shape::Narrow { base: least });
            self.words.push(mask((least, most), least));
        } else {
            let ranges = Ranges::new((least, most));
            self.layout.shapes.push(Shape::Wide(self.wide.len()));
            self.words.push(wide_word(&ranges));
            self.wide.push(ranges);
        }
        Var { index: index as u32, model: self.layout.model }
    }

    /// Lets the description go on after a mistake.
    #[cold]
    fn stand_in(&mut self) -> Var {
        self.constant(0)
    }

    /// The least and greatest values of `var`. A foreign one is reported when it is posted.
    pub(super) fn bounds(&self, var: Var) -> Run {
        if var.model != self.layout.model {
            return (0, 0);
        }
        match self.layout.shapes[var.index()] {
            Shape::Narrow { base } => (base, base + i64::from(self.words[var.index()].ilog2())),
            Shape::Wide(at) => (self.wide[at].min(), self.wide[at].max()),
        }
    }

    /// The values of `var`, unless it is foreign.
    pub(super) fn runs(&self, var: Var) -> Option<Vec<Run>> {
        (var.model == self.layout.model).then(|| match self.layout.shapes[var.index()] {
            Shape::Narrow { base } => bits(self.words[var.index()])
                .map(|bit| (base + bit as i64, base + bit as i64))
                .collect(),
            Shape::Wide(at) => self.wide[at].runs().to_vec(),
        })
    }

    /// Keeps a mistake in the constraint that is about to be added.
    pub(super) fn reject(&mut self, error: fn(usize) -> ModelError) -> ConstraintId {
        let id = self.network.constraints.len();
        self.error.get_or_insert(error(id));
        ConstraintId(id as u32)
    }

    #[inline]
    pub(super) fn add(&mut self, scope: &[Var], rule: Rule) -> ConstraintId {
        if scope.iter().any(|var| var.model != self.layout.model) {
            return self.reject(ModelError::ForeignVariable);
        }
        let Network { constraints, scopes, .. } = &mut self.network;
        let start = scopes.len() as u32;
        scopes.extend_from_slice(scope);
        constraints.push(Constraint { scope: start..scopes.len() as u32, rule });
        ConstraintId(constraints.len() as u32 - 1)
    }
}
