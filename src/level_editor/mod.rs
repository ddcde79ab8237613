//! The tabs that edit a level: Level, Tools, Graphics and Particles.
//!
//! Each owns its state and is given a [`TabContext`]. `reshape` and `dragging` are the geometry that the first two
//! share, `naming` asks for a level's name, and `sources` follows the files that a level is made from.

mod context;
mod dragging;
mod graphics;
mod level;
mod naming;
mod particles;
mod reshape;
mod sources;
mod tools;

pub(crate) use self::{
    context::{Ask, TabContext},
    graphics::DebugLines,
    level::{Culprit, LevelTab, Review},
    naming::{NameDialog, Named},
    particles::ParticleTab,
    sources::{Essence, Sources},
    tools::ToolsTab,
};
