//! Sight, light, hearing and area detection, as geometry. Nothing here knows of entities.
//! `docs/senses.md` has the rules and the settings.

mod area;
mod hearing;
mod light;
mod view;

#[cfg(test)]
mod tests;

#[cfg(feature = "app")]
pub(crate) use light::merge_areas;
pub(crate) use {
    area::{AreaProbe, Pattern},
    hearing::Acoustics,
    light::{LIT, Light, Lighting},
    view::View,
};
