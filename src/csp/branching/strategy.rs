//! A model's settings for branching.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::decision::Decision;
use super::orders::{Branching, ValueOrder};
use crate::csp::state::{Domains, Literal, Var};

type Chooser = dyn Fn(&Domains) -> Option<Decision> + Send + Sync;

/// Variables that are branched on before the rest.
#[derive(Clone, Debug)]
pub(in crate::csp) struct Phase {
    pub(in crate::csp) vars: Arc<[Var]>,
    pub(in crate::csp) branching: Branching,
    pub(in crate::csp) values: ValueOrder,
}

#[derive(Clone, Default)]
pub(in crate::csp) struct Strategy {
    pub(in crate::csp) custom: Option<Arc<Chooser>>,
    pub(in crate::csp) phases: Vec<Phase>,
    pub(in crate::csp) branching: Branching,
    pub(in crate::csp) values: ValueOrder,
    /// Whether the user set any of it, and so may rely on the order of the solutions.
    pub(in crate::csp) is_chosen: bool,
    weighted: OnceLock<Arc<Self>>,
}

impl Strategy {
    /// Whether it needs the weights of failures.
    #[inline]
    pub(in crate::csp) fn is_weighted(&self) -> bool {
        let mut all = self.phases.iter().map(|phase| phase.branching).chain([self.branching]);
        all.any(|branching| branching == Branching::FailureWeighted)
    }

    /// Lets the user change it.
    #[inline]
    pub(in crate::csp) fn choose(&mut self) -> &mut Self {
        (self.is_chosen, self.weighted) = (true, OnceLock::new());
        self
    }

    /// The same, with the order `new` wherever it has `old`.
    #[inline]
    pub(in crate::csp) fn replacing(&self, old: Branching, new: Branching) -> Self {
        let mut other = Self { weighted: OnceLock::new(), ..self.clone() };
        let all =
            other.phases.iter_mut().map(|phase| &mut phase.branching).chain([&mut other.branching]);
        all.filter(|it| **it == old).for_each(|it| *it = new);
        other
    }

    /// The strategy for a search that restarts, which needs weights to gain by that.
    #[inline]
    pub(in crate::csp) fn weighted(&self) -> &Self {
        self.weighted.get_or_init(|| {
            Arc::new(self.replacing(Branching::FirstFail, Branching::FailureWeighted))
        })
    }

    /// The user's own decision, if it makes progress.
    #[inline]
    pub(in crate::csp) fn ask(&self, domains: &Domains) -> Option<Literal> {
        self.custom.as_ref()?(domains).filter(|decision| decision.splits(domains))?.literal()
    }

    /// Scans the first phase that has an open variable.
    #[inline]
    pub(in crate::csp) fn pick_in_phases(
        &self,
        domains: &Domains,
        weights: &[f32],
    ) -> Option<(Var, ValueOrder)> {
        self.phases.iter().find_map(|phase| {
            let open = phase.vars.iter().copied().filter(|&var| !domains.is_fixed(var));
            Some((phase.branching.pick(open, domains, weights)?, phase.values))
        })
    }

    #[inline]
    pub(in crate::csp) fn pick(
        &self,
        domains: &Domains,
        weights: &[f32],
    ) -> Option<(Var, ValueOrder)> {
        let rest = || Some((self.branching.pick(domains.open(), domains, weights)?, self.values));
        self.pick_in_phases(domains, weights).or_else(rest)
    }

    /// The guess to try first without any weights, or `None` if every variable is fixed.
    #[inline]
    pub(in crate::csp) fn decide(&self, domains: &Domains) -> Option<Literal> {
        self.ask(domains)
            .or_else(|| self.pick(domains, &[]).map(|(var, order)| order.decide(var, domains)))
    }

    /// The same orders, but with all of `vars`, which are sorted, before any other variable.
    #[inline]
    pub(in crate::csp) fn beginning_with(&self, vars: &[Var]) -> Self {
        let within = |phase: &Phase| {
            let vars = phase.vars.iter().copied().filter(|var| vars.binary_search(var).is_ok());
            Phase { vars: vars.collect(), ..*phase }
        };
        let rest = Phase { vars: vars.into(), branching: self.branching, values: self.values };
        let phases =
            self.phases.iter().map(within).chain([rest]).chain(self.phases.iter().cloned());
        Self { custom: None, phases: phases.collect(), weighted: OnceLock::new(), ..*self }
    }
}

impl fmt::Debug for Strategy {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { branching, values, custom, .. } = self;
        write!(f, "{}{branching:?}, {values:?}", if custom.is_some() { "custom, " } else { "" })
    }
}
