//! What a level may ask for, beside the limits of any file. `docs/files.md` lists them.

pub(crate) use glassmind_core::document::limits::*;

/// The sum over a level's circuits of their nodes.
pub const LEVEL_CIRCUIT_NODES: usize = 5_000_000;
pub const GRID_SIDE: usize = 8_192;
pub const WALL_CORNERS: usize = 1_000_000;
pub const AGENTS: usize = 250_000;
/// The sum over all agents of their trees' nodes and keys, which is what their tasks' memory follows.
pub const AGENT_NODES: usize = 100_000_000;
/// Metres.
pub const BODY_RADIUS: f64 = 8.0;
/// Projectiles in the air at once. Past it, an attack shoots nothing.
pub const SHOTS: usize = 100_000;
/// The actions of the player.
pub const ACTIONS: usize = 32;

/// Pixels along a side of an image, which every graphics card in use can hold.
pub(crate) const IMAGE_SIDE: u32 = 4096;
/// Pixels in all the images of a level.
pub(crate) const IMAGE_PIXELS: u64 = 64 << 20;
/// Frames in an image.
pub(crate) const IMAGE_FRAMES: usize = 16_384;
/// Tags in a sheet from Aseprite.
pub(crate) const IMAGE_ANIMATIONS: usize = 256;
