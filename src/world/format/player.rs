//! The player, and the actions that a level gives them.

use serde::Serialize;

use super::inherited_fields;
use crate::{
    document::{Described, Field, FileKind, Shape, record},
    geometry::Point,
    id::Id,
};

/// The game's own controls that a level can leave out.
pub(crate) const PLAYER_CONTROLS: &[&str] = &["move", "run", "crouch", "strike", "throw", "use"];

pub(crate) const ACTION_KEYS: &[&str] = &[
    "click",
    "right_click",
    "middle_click",
    "space",
    "shift",
    "a",
    "b",
    "c",
    "d",
    "e",
    "f",
    "g",
    "h",
    "i",
    "j",
    "k",
    "l",
    "m",
    "n",
    "o",
    "p",
    "q",
    "r",
    "s",
    "t",
    "u",
    "v",
    "w",
    "x",
    "y",
    "z",
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "7",
    "8",
    "9",
];

record! {
    /// The rest of its fields are those of an archetype.
    pub(crate) struct PlayerFile: Record {
        /// Where the player starts.
        at: Point,
        /// The way the player faces at first.
        facing: f64 as (Shape::DEGREES) = 0,
        /// Where the player takes defaults from.
        #[untyped = "followed in the document, which has the spans"]
        archetype: Option<_> as (Shape::Reference(FileKind::Archetype)),
        /// The speed of each stance. With no `walk`, that is `speed` if one is given.
        speeds: Speeds = {},
        /// Which of the game's own controls work.
        controls: Vec<Id> as (Shape::list(Shape::Keyword(PLAYER_CONTROLS), 16)) = ["move", "run", "crouch", "strike", "throw", "use"],
        /// Actions of your own, by name.
        #[untyped = "their trees are followed in the document"]
        actions: _ as (Shape::map(ActionFile::shape())) = {},
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Speeds: Record {
        /// While crouching.
        crouch: f64 as (Shape::SPEED) = 1.5,
        /// While walking.
        walk: f64 as (Shape::SPEED) = 3.5,
        /// While running.
        run: f64 as (Shape::SPEED) = 6,
    }
}

record! {
    pub(crate) struct ActionFile: Record {
        /// Its key until the player chooses another: a letter, a digit, Space, Shift or a button of the pointer.
        key: String as (Shape::Keyword(ACTION_KEYS)),
        /// What the HUD calls it. Left out: its name.
        hint: Option<String>,
        /// Whether it starts again for as long as its key is held.
        hold: bool = false,
        /// What it runs, with the player's body.
        #[untyped = "followed in the document, which has the spans"]
        tree: _ as (Shape::Reference(FileKind::Tree)),
    }
}

/// Where the player's defaults are not an agent's.
pub(crate) fn player_defaults() -> serde_json::Value {
    serde_json::json!({ "team": "player", "radius": 0.35, "health": 100, "color": "#5f8af0" })
}

pub(crate) fn player_shape() -> Shape {
    let defaults = player_defaults();
    let inherited = inherited_fields().map(|field| match field.name {
        "tree" => Field::optional("tree", "A tree that always runs, with the player's body.", field.shape),
        name => Field { default: defaults.get(name).cloned().or(field.default), ..field },
    });
    Shape::Record(PlayerFile::shape().fields().iter().cloned().chain(inherited).collect())
}
