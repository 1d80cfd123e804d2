//! Instances of any problem type, one after another.

use std::fmt;

use super::header::Header;
use super::task::Task;
use super::{Failure, Instance};
use crate::{Interrupt, SharedProblem};

/// An [`Instance`] of any problem type, so that a puzzle can choose the type from its input. Make
/// one with `into`.
pub struct AnyInstance {
    pub(super) header: Header,
    /// Missing if the instance is settled without a problem to search.
    pub(super) task: Option<Box<dyn Task>>,
}

impl AnyInstance {
    /// An instance so plainly unsolvable that there is no problem to search. Where there is one,
    /// prefer [`Instance::unsolvable`], which `compare`, `trace` and `check` can still run.
    pub fn unsolvable(name: impl Into<String>, reason: impl Into<String>) -> Self {
        let (name, unsolvable) = (Some(name.into()), Some(reason.into()));
        Self { header: Header { name, unsolvable, ..Header::new("none", true) }, task: None }
    }

    /// An instance whose preparation, such as building a table, was stopped or failed. It is
    /// reported like a search that ended so, and the command goes on to the next.
    pub fn interrupted(name: impl Into<String>, interrupt: impl Into<Interrupt>) -> Self {
        let (name, interrupt) = (Some(name.into()), Some(interrupt.into()));
        Self { header: Header { name, interrupt, ..Header::new("none", false) }, task: None }
    }
}

impl<P: SharedProblem + 'static> From<Instance<P>> for AnyInstance {
    fn from(Instance { header, body }: Instance<P>) -> Self {
        Self { header, task: Some(Box::new(body)) }
    }
}

impl fmt::Debug for AnyInstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyInstance").field("name", &self.header.name).finish_non_exhaustive()
    }
}

/// The instances of one command, in order. Convert one instance with `into`, `collect` several,
/// or build them as their turns come with [`lazy`](Self::lazy).
#[must_use]
pub struct Instances(Box<dyn ExactSizeIterator<Item = Result<AnyInstance, Failure>>>);

impl Instances {
    /// One instance for each of `items`, built when its turn comes and dropped after it, so that a
    /// long file never holds more than one problem in memory.
    ///
    /// Parse first, and leave only the building to `build`: its failure ends the command.
    pub fn lazy<T: 'static, I: Into<AnyInstance>>(
        items: Vec<T>,
        mut build: impl FnMut(T) -> Result<I, Failure> + 'static,
    ) -> Self {
        Self(Box::new(items.into_iter().map(move |item| build(item).map(Into::into))))
    }

    /// Each instance, with its number as its name if it has no other.
    pub(super) fn named(
        self,
    ) -> Result<impl ExactSizeIterator<Item = Result<AnyInstance, Failure>>, Failure> {
        if self.0.len() == 0 {
            return Err(Failure::new("the input holds no instance"));
        }
        Ok(self.0.enumerate().map(|(index, instance)| {
            let mut instance = instance?;
            instance.header.name.get_or_insert_with(|| format!("instance {}", index + 1));
            Ok(instance)
        }))
    }
}

impl<I: Into<AnyInstance>> FromIterator<I> for Instances {
    fn from_iter<T: IntoIterator<Item = I>>(instances: T) -> Self {
        Self::lazy(instances.into_iter().map(Into::into).collect(), Ok::<AnyInstance, _>)
    }
}

impl From<AnyInstance> for Instances {
    fn from(instance: AnyInstance) -> Self {
        Self::from_iter([instance])
    }
}

impl<P: SharedProblem + 'static> From<Instance<P>> for Instances {
    fn from(instance: Instance<P>) -> Self {
        AnyInstance::from(instance).into()
    }
}

impl fmt::Debug for Instances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instances").field("left", &self.0.len()).finish()
    }
}
