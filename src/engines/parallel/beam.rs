//! Complete beam search in rounds: the hash-distributed beam of Kuroiwa and Beck.
//!
//! Each thread keeps its share of the width from the candidates that it owns. All select their next
//! layers in the same round, once none has a state left to expand.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::engine::{Parallel, SharedProblem};
use super::rounds::{self, Ending};
use super::shard::{Shard, Status};
use crate::engines::beam::{
    BeamSearch, BeamWorkspace, Candidates, CompleteBeam, Layers, Pass, pass, widen,
};
use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{Budget, Engine, Interrupt, Monitor, SearchResult};
use crate::store::{Halt, Id, Registry, Successor, with_registry};
use crate::support::threads::lock;

struct Part<'a, P: SearchProblem, R: Registry<P::State, P::Cost>> {
    beam: BeamSearch<'a, P, R>,
    goal: Option<(P::Cost, Id)>,
    /// For each thread, whether it has states of the present layer left. They are written with the
    /// statuses, so a barrier lies between each write and each read.
    busy: &'a [AtomicBool],
    me: usize,
    must_select: bool,
}

impl<P: SearchProblem, R: Registry<P::State, P::Cost>> Shard<P, P::Cost, P::Cost>
    for Part<'_, P, R>
{
    type Registry = R;

    const USES_DOMINANCE: bool = true;
    const ROOT: P::Cost = P::Cost::ZERO;

    #[inline(always)]
    fn registry(&self) -> &R {
        &self.beam.registry
    }

    #[inline(always)]
    fn extend(g: P::Cost, cost: P::Cost) -> P::Cost {
        g.plus(cost)
    }

    #[inline(always)]
    fn receive(
        &mut self,
        (_, state, node): Successor<'_, P::State, P::Cost>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        self.beam.propose(state, node, budget)
    }

    fn status(&mut self) -> Status<P::Cost> {
        let is_busy = !self.beam.layer.is_empty();
        self.busy[self.me].store(is_busy, Relaxed);
        // A pass runs until it has no states, whatever their costs.
        let least = (is_busy || self.beam.has_candidates()).then_some(P::Cost::ZERO);
        Status { least, goal: self.goal }
    }

    fn begin_round(&mut self, all: &Status<P::Cost>, _: &Budget) -> usize {
        if let Some((cost, _)) = all.goal {
            self.beam.pass.bound.incumbent = cost;
        }
        self.must_select = !self.busy.iter().any(|is_busy| is_busy.load(Relaxed));
        usize::MAX
    }

    #[inline(always)]
    fn pop(&mut self, budget: &mut Budget) -> Result<Option<(R::Handle, P::Cost)>, Halt> {
        let beam = &mut self.beam;
        if std::mem::take(&mut self.must_select) {
            beam.select(budget)?;
            if let Some(id) = beam.better_goal() {
                self.goal = Some((beam.pass.bound.incumbent, id));
            }
            beam.layer.reverse();
        }
        while let Some(handle) = beam.layer.pop() {
            if let Some(g) = beam.close(&handle, budget) {
                return Ok(Some((handle, g)));
            }
        }
        Ok(None)
    }
}

/// [`pass`] on several threads.
fn shared_pass<P: SharedProblem>(
    problem: &P,
    plan: Pass<P::Cost>,
    threads: usize,
    monitor: &mut Monitor<P>,
) -> Result<Pass<P::Cost>, Interrupt> {
    let busy: Vec<_> = (0..threads).map(|_| AtomicBool::new(false)).collect();
    let merged = Mutex::new(plan);
    let Ending { best, result, .. } =
        rounds::search(problem, threads, &mut monitor.budget, |tables, seat, budget| {
            let (me, shards) = seat.place();
            let share = Pass { width: plan.width.div_ceil(shards), ..plan };
            let candidates = &mut Candidates::default();
            with_registry!(tables.reopen(problem), &mut Layers::default(), |registry, layer| {
                let beam = BeamSearch::new((problem, registry), candidates, layer, share, budget)?;
                let mut part = Part { beam, goal: None, busy: &busy, me, must_select: false };
                seat.run(&mut part, budget)?;
                let Pass { bound, least_dropped, .. } = part.beam.finish();
                let mut merged = lock(&merged);
                merged.least_dropped = merged.least_dropped.least(least_dropped);
                merged.bound.incumbent = merged.bound.incumbent.least(bound.incumbent);
                merged.bound.overflowed |= bound.overflowed;
                Ok(())
            })
        })?;
    if let Some(solution) = best {
        monitor.improve(solution);
    }
    result.map(|()| *lock(&merged))
}

impl<P: SharedProblem> Engine<P> for Parallel<CompleteBeam> {
    type Workspace = BeamWorkspace<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        widen(monitor, |plan, monitor| {
            let is_small =
                plan.width / self.threads < monitor.budget.thresholds().beam_width_per_thread;
            if is_small || self.is_alone(monitor) {
                return pass(problem, workspace, plan, monitor);
            }
            *workspace = BeamWorkspace::default();
            shared_pass(problem, plan, self.threads, monitor)
        })
    }
}
