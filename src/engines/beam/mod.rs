//! Beam search: the loop in `search`, and the two engines in `presets`.

mod presets;
mod search;

pub use presets::{Beam, BeamWorkspace, CompleteBeam};
