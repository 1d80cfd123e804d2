//! Beam search: the loop in `search`, and the two engines in `presets`.

mod presets;
mod search;

pub use presets::{Beam, BeamWorkspace, CompleteBeam};
#[cfg(feature = "parallel")]
pub(super) use {
    presets::{pass, widen},
    search::{BeamSearch, Candidates, Layers, Pass},
};
