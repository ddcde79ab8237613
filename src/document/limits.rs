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

/// Cells in all the layers of a tilemap.
pub(crate) const TILES: usize = 16 << 20;
/// Rows in one of those layers.
pub(crate) const TILE_ROWS: usize = 65_536;
pub(crate) const TILE_LAYERS: usize = 1_000;
pub(crate) const TILESETS: usize = 10_000;
/// The tiles of a layer that keep to no cell.
pub(crate) const STAMPS: usize = 250_000;

/// Bytes in a sound's file.
pub(crate) const SOUND_BYTES: usize = 64 << 20;
/// The length of a sound.
pub(crate) const SOUND_MINUTES: u64 = 30;
/// A sound's frames a second.
pub(crate) const SOUND_RATES: std::ops::RangeInclusive<u32> = 1_000..=384_000;
/// Enough for 7.1.
pub(crate) const SOUND_CHANNELS: usize = 8;

/// Bytes in a font's file.
pub(crate) const FONT_BYTES: usize = 32 << 20;
/// A glyph's side, over the size of its text. A larger one in a title might not fit in egui's texture.
pub(crate) const GLYPH_EMS: f32 = 8.0;
