//! Engines chosen at run time.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Engine, EngineInfo, Guarantee, Monitor, SearchResult};
use crate::problem::SearchProblem;

/// Any engine for problem `P` behind one type, at one virtual call per search.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], |&n| n == 10);
/// for engine in [AnyEngine::new(Bfs::default()), AnyEngine::new(IdaStar::default())] {
///     assert_eq!(engine.solve(&problem).solution().unwrap().cost(), 4, "{}", engine.name());
/// }
/// ```
pub struct AnyEngine<P: SearchProblem>(Arc<dyn Erased<P>>, Option<String>);

/// The buffers of whichever [`AnyEngine`] ran last.
#[derive(Debug, Default)]
pub struct AnyWorkspace(Option<Box<dyn Any>>);

impl<P: SearchProblem> AnyEngine<P> {
    /// Wraps `engine`.
    pub fn new(engine: impl Engine<P, Workspace: 'static> + Send + Sync + 'static) -> Self {
        Self(Arc::new(engine), None)
    }

    /// Sets its [`label`](Self::label), to tell it from other settings of the same engine.
    #[must_use]
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self(self.0, Some(label.into()))
    }

    /// What a comparison calls it: its name, unless it was [`labelled`](Self::labelled).
    pub fn label(&self) -> String {
        self.1.clone().unwrap_or_else(|| self.name())
    }
}

trait Erased<P: SearchProblem>: EngineInfo + Send + Sync {
    fn run(
        &self,
        problem: &P,
        slot: &mut AnyWorkspace,
        monitor: &mut Monitor<P>,
    ) -> SearchResult<P>;
}

impl<P: SearchProblem, E: Engine<P, Workspace: 'static> + Send + Sync> Erased<P> for E {
    fn run(
        &self,
        problem: &P,
        slot: &mut AnyWorkspace,
        monitor: &mut Monitor<P>,
    ) -> SearchResult<P> {
        let kept = slot.0.take().and_then(|kept| kept.downcast::<E::Workspace>().ok());
        let mut workspace = kept.unwrap_or_default();
        let result = self.search(problem, &mut workspace, monitor);
        slot.0 = Some(workspace);
        result
    }
}

impl<P: SearchProblem> EngineInfo for AnyEngine<P> {
    fn name(&self) -> String {
        self.0.name()
    }

    fn guarantee(&self) -> Guarantee {
        self.0.guarantee()
    }

    fn thread_count(&self) -> usize {
        self.0.thread_count()
    }
}

impl<P: SearchProblem> Engine<P> for AnyEngine<P> {
    type Workspace = AnyWorkspace;

    fn search(
        &self,
        problem: &P,
        workspace: &mut AnyWorkspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        self.0.run(problem, workspace, monitor)
    }
}

impl<P: SearchProblem> Clone for AnyEngine<P> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0), self.1.clone())
    }
}

impl<P: SearchProblem> fmt::Debug for AnyEngine<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyEngine").field(&self.name()).finish()
    }
}
