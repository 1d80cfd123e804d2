//! Beam search: the loop in `search`, and the two engines in `presets`.

mod presets;
mod search;

pub use presets::{Beam, BeamWorkspace, CompleteBeam};
#[cfg(feature = "parallel")]
pub(super) use {
    presets::{sweep, widen},
    search::{BeamSearch, Candidates, Layers, Sweep},
};
