//! A problem behind a trait object, so that the checks are compiled once for each type of state.

use crate::problem::{Cost, DenseIndex, SearchProblem};
use crate::search::{Budget, Stop};

/// No list of starts or successors is read past this length, for it may have no end.
const LONGEST_LIST: usize = 100_000;

/// The starts of a problem, or the successors of a state, each with the cost of getting there.
pub(super) struct Listing<S, C> {
    pub(super) items: Vec<(S, C)>,
    /// False if there were too many to read.
    pub(super) whole: bool,
}

/// A dense index: its size, and the function that numbers states.
pub(super) type Numbering<'p, S> = (usize, Box<dyn Fn(&S) -> usize + 'p>);

/// The methods of [`SearchProblem`] that need no cursor, without the actions.
pub(super) trait Rules<S, C> {
    /// The successors of `from`, or the starts.
    fn list(&self, from: Option<&S>, budget: &Budget) -> Result<Listing<S, C>, Stop>;
    fn accepts(&self, state: &S) -> bool;
    fn estimate(&self, state: &S) -> C;
    fn owned_bytes(&self, state: &S) -> usize;
    fn numbering<'p>(&'p self) -> Option<Numbering<'p, S>>
    where
        S: 'p;
    fn dearest_step(&self) -> Option<C>;
    fn claims_tree(&self) -> bool;
}

impl<P: SearchProblem> Rules<P::State, P::Cost> for P {
    fn list(
        &self,
        from: Option<&P::State>,
        budget: &Budget,
    ) -> Result<Listing<P::State, P::Cost>, Stop> {
        let (mut starts, mut steps);
        let source: &mut dyn Iterator<Item = _> = if let Some(from) = from {
            steps = self.successors(from).into_iter().map(|(action, to)| {
                let cost = self.cost(from, &action, &to);
                (to, cost)
            });
            &mut steps
        } else {
            starts = self.starts().into_iter().map(|start| (start, P::Cost::ZERO));
            &mut starts
        };
        read(source, self, budget)
    }

    fn accepts(&self, state: &P::State) -> bool {
        self.is_goal(state)
    }

    fn estimate(&self, state: &P::State) -> P::Cost {
        self.heuristic(state)
    }

    fn owned_bytes(&self, state: &P::State) -> usize {
        self.heap_bytes(state)
    }

    fn numbering<'p>(&'p self) -> Option<Numbering<'p, P::State>>
    where
        P::State: 'p,
    {
        let dense = self.dense_index()?;
        Some((dense.size(), Box::new(move |state| dense.index(state))))
    }

    fn dearest_step(&self) -> Option<P::Cost> {
        self.max_step_cost()
    }

    fn claims_tree(&self) -> bool {
        self.is_tree()
    }
}

fn read<S, C>(
    source: &mut dyn Iterator<Item = (S, C)>,
    rules: &dyn Rules<S, C>,
    budget: &Budget,
) -> Result<Listing<S, C>, Stop> {
    let (mut items, mut bytes) = (Vec::new(), 0_usize);
    budget.poll()?;
    for item in source {
        budget.poll()?;
        if items.len() == LONGEST_LIST {
            return Ok(Listing { items, whole: false });
        }
        bytes = bytes.saturating_add(size_of::<(S, C)>() + rules.owned_bytes(&item.0));
        // A list is held beside its repeat, and then beside the table that it goes into.
        if bytes > budget.spare() / 4 {
            return Err(Stop::Memory);
        }
        items.push(item);
    }
    Ok(Listing { items, whole: true })
}
