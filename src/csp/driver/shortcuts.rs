//! The usual questions about a model, each in one call.

use super::answers::{Optimum, Uniqueness};
use super::portfolio::Method;
use super::search::Search;
use crate::csp::model::Model;
use crate::csp::state::{Domains, Var};
use crate::search::{Interrupt, Limits};

impl Model {
    /// Begins a [`Search`], which has every setting: the method, limits, threads and an observer.
    #[inline]
    pub fn search(&self) -> Search<'_> {
        Search::new(self)
    }

    /// A model with a branching of its own keeps the order of its solutions. Any other may learn.
    #[inline]
    fn usual_search(&self, limits: &Limits) -> Search<'_> {
        let method = if self.strategy.is_chosen { Method::Backtracking } else { Method::Automatic };
        self.search().method(method).limits(limits)
    }

    /// A solution, or `None` if there is none.
    ///
    /// It turns to clause learning if backtracking thrashes, unless the model was given a branching or a
    /// value order. So do `uniqueness`, `minimize` and `maximize`. Use [`search`](Self::search) to choose.
    ///
    /// # Panics
    /// If the system runs out of memory.
    #[inline]
    pub fn solve(&self) -> Option<Domains> {
        let mut answer = self.usual_search(&Limits::default()).solve();
        assert!(answer.interrupt.is_none(), "only lack of memory stops a search without limits");
        answer.solutions.pop()
    }

    /// Looks for a solution and then for a second.
    ///
    /// # Errors
    /// If `limits` stop the search first.
    #[inline]
    pub fn uniqueness(&self, limits: &Limits) -> Result<Uniqueness, Interrupt> {
        self.usual_search(limits).count_up_to(2).uniqueness()
    }

    /// The solution with the least value of `objective`, or the best so far if `limits` stop the
    /// search. Each solution found bounds the rest of it.
    ///
    /// ```
    /// use statewalk::Limits;
    /// use statewalk::csp::Model;
    ///
    /// // The fewest coins of 1, 7 and 10 that pay 24.
    /// let mut builder = Model::builder();
    /// let [ones, sevens, tens, coins] = [(); 4].map(|()| builder.int(0..=24));
    /// builder.linear([(1, ones), (7, sevens), (10, tens)], 24..=24);
    /// builder.linear([(1, ones), (1, sevens), (1, tens), (-1, coins)], 0..=0);
    /// let optimum = builder.build()?.minimize(coins, &Limits::default());
    /// assert_eq!(optimum.best.unwrap().value(coins), Some(3));
    /// # Ok::<(), statewalk::csp::ModelError>(())
    /// ```
    #[inline]
    pub fn minimize(&self, objective: Var, limits: &Limits) -> Optimum {
        self.usual_search(limits).minimize(objective)
    }

    /// Like [`minimize`](Self::minimize), for the greatest value.
    #[inline]
    pub fn maximize(&self, objective: Var, limits: &Limits) -> Optimum {
        self.usual_search(limits).maximize(objective)
    }
}
