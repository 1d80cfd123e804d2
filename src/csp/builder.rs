//! Making variables, and turning a description into a model.

use std::ops::{Bound, RangeBounds};
use std::sync::atomic::{AtomicU32, Ordering};

use super::branching::Strategy;
use super::error::ModelError;
use super::model::Model;
use super::network::{Constraint, ConstraintId, Network};
use super::propagators::Rule;
use super::state::bits::{mask, runs_of};
use super::state::{Domains, Ranges, Run, Shape, Var, Wide, is_within_limit};
use super::walker::Rules;

/// Collects the variables and constraints of a [`Model`].
///
/// No method fails: the first mistake is kept, and [`build`](Self::build) returns it.
#[derive(Debug)]
#[must_use]
pub struct ModelBuilder {
    model: u32,
    shapes: Vec<Shape>,
    words: Vec<u64>,
    /// The values of each wide variable. `build` lays them out.
    wide: Vec<Ranges>,
    network: Network,
    posted: u32,
    /// How many propagators have asked for a memo.
    pub(super) memos: u32,
    error: Option<ModelError>,
}

/// Where a builder keeps the values of a wide variable.
fn number(wide: Wide) -> usize {
    wide.list().unwrap_or_default()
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

impl Model {
    /// Begins a description.
    pub fn builder() -> ModelBuilder {
        ModelBuilder::new()
    }
}

impl ModelBuilder {
    fn new() -> Self {
        static MODELS: AtomicU32 = AtomicU32::new(0);
        // Room for a small puzzle, whose model would else spend its time growing vectors.
        const ROOM: usize = 32;
        let mut network = Network::default();
        network.constraints.reserve(ROOM);
        network.scopes.reserve(4 * ROOM);
        let model = MODELS.fetch_add(1, Ordering::Relaxed);
        Self {
            model,
            shapes: Vec::with_capacity(ROOM),
            posted: 0,
            memos: 0,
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
                match self.shapes[var.index()] {
                    Shape::Narrow { base } => self.words[var.index()] &= !mask(gap, base),
                    Shape::Wide(wide) => self.wide[number(wide)].cut(gap, |_| {}),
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
    #[inline]
    pub fn build(self) -> Result<Model, ModelError> {
        let Self { model, mut shapes, mut words, wide, mut network, error, .. } = self;
        if let Some(error) = error {
            return Err(error);
        }
        let mut lists = Vec::new();
        for (var, shape) in shapes.iter_mut().enumerate() {
            if let Shape::Wide(place) = shape {
                let values = &wide[number(*place)];
                words[var] = Wide::word_of_size(values.size());
                *place = Wide::lay_out(values, &mut words, &mut lists);
            }
        }
        (network.variables, network.pause_words) = (shapes.len(), words.len());
        words.resize(words.len() + shapes.len().div_ceil(64), 0);
        for constraint in &mut network.constraints {
            if let Rule::Other(propagator) = &constraint.rule {
                let first = words.len() as u32;
                words.extend(propagator.initial_state());
                constraint.own_words = (first, words.len() as u32);
            }
        }
        if u32::try_from(words.len().max(network.scopes.len())).is_err() {
            return Err(ModelError::TooLarge);
        }
        let declared =
            Domains { words, lists, settled: 0, is_paused: false, model, shapes: shapes.into() };
        let (rules, strategy) = (Rules::new(network, &declared), Strategy::default());
        Ok(Model { rules, declared, emptied: false, strategy })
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
            self.shapes.push(Shape::Narrow { base: least });
            self.words.push(mask((least, most), least));
        } else {
            let ranges = Ranges::new((least, most));
            self.shapes.push(Shape::Wide(Wide::listed(self.wide.len())));
            self.words.push(0);
            self.wide.push(ranges);
        }
        Var { index: index as u32, model: self.model }
    }

    /// Lets the description go on after a mistake.
    #[cold]
    fn stand_in(&mut self) -> Var {
        self.constant(0)
    }

    /// The least and greatest values of `var`. A foreign one is reported when it is posted.
    #[inline]
    pub(super) fn bounds(&self, var: Var) -> Run {
        if var.model != self.model {
            return (0, 0);
        }
        match self.shapes[var.index()] {
            Shape::Narrow { base } => (base, base + i64::from(self.words[var.index()].ilog2())),
            Shape::Wide(wide) => (self.wide[number(wide)].min(), self.wide[number(wide)].max()),
        }
    }

    /// The values of `var`, unless it is foreign.
    pub(super) fn runs(&self, var: Var) -> Option<Vec<Run>> {
        (var.model == self.model).then(|| match self.shapes[var.index()] {
            Shape::Narrow { base } => {
                runs_of(self.words[var.index()]).map(|run| (base + run.0, base + run.1)).collect()
            }
            Shape::Wide(wide) => self.wide[number(wide)].runs().to_vec(),
        })
    }

    /// Keeps a mistake in the constraint that is about to be added.
    pub(super) fn reject(&mut self, error: fn(usize) -> ModelError) -> ConstraintId {
        self.error.get_or_insert(error(self.posted as usize));
        ConstraintId(self.posted)
    }

    /// Adds a constraint of one propagator.
    #[inline]
    pub(super) fn add(&mut self, scope: &[Var], rule: Rule) -> ConstraintId {
        self.attach(scope, rule);
        self.finish()
    }

    /// Gives one more propagator to the constraint that [`finish`](Self::finish) will name.
    pub(super) fn attach(&mut self, scope: &[Var], rule: Rule) {
        if scope.iter().any(|var| var.model != self.model) {
            self.reject(ModelError::ForeignVariable);
            return;
        }
        let Network { constraints, scopes, .. } = &mut self.network;
        let (id, start) = (ConstraintId(self.posted), scopes.len() as u32);
        // One that follows fixes keeps a running total, and seldom makes a pass.
        let is_incremental = matches!(&rule, Rule::Other(it) if it.follows_fixes());
        let cost = if is_incremental { scope.len().min(32) } else { scope.len() } as u32;
        scopes.extend_from_slice(scope);
        constraints.push(Constraint {
            id,
            scope: start..scopes.len() as u32,
            own_words: (0, 0),
            cost,
            rule,
        });
    }

    #[inline]
    pub(super) fn finish(&mut self) -> ConstraintId {
        self.posted += 1;
        ConstraintId(self.posted - 1)
    }
}
