//! One instance with its engines.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::hash::Hash;

use super::all_engines;
use super::entrant::{Entrant, Found};
use super::fingerprint::{self, Fingerprint};
use crate::{AnyEngine, SearchProblem, SharedProblem, SolutionOf};

/// One instance of a [`Comparison`](super::Comparison), with the engines to run on it. Cases of
/// different problem types can stand in one comparison.
#[must_use]
pub struct Case<'p> {
    pub(super) name: String,
    pub(super) variant: Option<String>,
    pub(super) objective: Option<String>,
    pub(super) parameters: BTreeMap<String, String>,
    pub(super) input: Option<String>,
    pub(super) ignores_paths: bool,
    pub(super) entrants: Vec<Entrant<'p>>,
    /// Whether a stored solution still solves the problem, if that can be in doubt.
    pub(super) is_solved_by: Option<Box<Recheck<'p>>>,
}

type Recheck<'p> = dyn Fn(&Fingerprint) -> bool + 'p;

impl<'p> Case<'p> {
    /// A case for [every engine](all_engines) that can run `problem`.
    pub fn new<P: SharedProblem<State: 'static, Cost: 'static>>(
        name: impl Into<String>,
        problem: &'p P,
    ) -> Self {
        Self::with_engines(name, problem, all_engines(problem))
    }

    /// A case for these engines, which may be [named](super::engines) or your own.
    ///
    /// They are told apart by their [labels](AnyEngine::label) and their threads. Where both are
    /// the same, the later ones get `#2`, `#3` and so on.
    pub fn with_engines<P: SearchProblem>(
        name: impl Into<String>,
        problem: &'p P,
        engines: impl IntoIterator<Item = AnyEngine<P>>,
    ) -> Self {
        let present = move |solution: &SolutionOf<P>| Found {
            fingerprint: Fingerprint::of(problem, solution),
            ..Found::plain::<P>(solution)
        };
        let entrants =
            engines.into_iter().map(|engine| Entrant::new(problem, engine, present, Some(1.0)));
        Self {
            is_solved_by: Some(Box::new(move |fingerprint| fingerprint.solves(problem))),
            ..Self::of(name.into(), entrants.collect())
        }
    }

    pub(crate) fn of(name: String, mut entrants: Vec<Entrant<'p>>) -> Self {
        let mut uses: HashMap<_, usize> = HashMap::new();
        for entrant in &mut entrants {
            let uses = uses.entry((entrant.name.clone(), entrant.threads)).or_default();
            *uses += 1;
            if *uses > 1 {
                entrant.name = format!("{} #{uses}", entrant.name);
            }
        }
        Self {
            name,
            variant: None,
            objective: None,
            parameters: BTreeMap::new(),
            input: None,
            ignores_paths: false,
            entrants,
            is_solved_by: None,
        }
    }

    /// Marks it as one form of its instance, such as a choice of heuristic. Cases that share a
    /// name and differ in their variants are compared with each other.
    pub fn variant(self, label: impl Into<String>) -> Self {
        Self { variant: Some(label.into()), ..self }
    }

    /// Says what its costs measure, such as `moves` or `pushes`. Variants with different objectives
    /// have their own gaps, and cannot disagree. Without a variant, this is its variant too.
    pub fn objective(self, name: impl Into<String>) -> Self {
        let name = name.into();
        Self { variant: self.variant.or_else(|| Some(name.clone())), objective: Some(name), ..self }
    }

    /// Describes the instance by a size, a seed or anything else, for
    /// [`Results::group_by`](super::Results::group_by) and the plots of growth.
    pub fn parameter(mut self, name: impl Into<String>, value: impl fmt::Display) -> Self {
        self.parameters.insert(name.into(), value.to_string());
        self
    }

    /// Declares what the problem was made from, such as its file's text or its size and seed.
    /// [`Comparison::resume`](super::Comparison::resume) then runs the case again whenever that
    /// differs. Only a hash is stored.
    pub fn input(self, input: impl Hash) -> Self {
        let input = format!("{:016x}", fingerprint::digest(&input));
        Self { input: Some(input), is_solved_by: None, ..self }
    }

    /// Leaves out costs and steps, which mean nothing when only the goal matters, as in a
    /// constraint model. Engines must then agree only on whether there is a solution.
    pub fn ignore_paths(self) -> Self {
        Self { ignores_paths: true, ..self }
    }
}

impl fmt::Debug for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut case = f.debug_struct("Case");
        case.field("name", &self.name).field("variant", &self.variant).finish_non_exhaustive()
    }
}
