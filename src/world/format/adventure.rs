//! The records of adventure files.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::several;
use crate::{
    document::{Described, Shape, header_fields, record},
    id::Id,
};

/// The most wares, recipes, dialogues or quests in an adventure, and lines in a dialogue.
const ENTRIES: usize = 1_000;
/// The most of one ware that the player holds.
pub(crate) const MOST_HELD: u64 = 1_000_000;
const COUNT: Shape = Shape::Integer { min: 1, max: MOST_HELD };

/// So many of each ware.
pub(crate) type Wares = BTreeMap<Id, u64>;

fn list_of<T: Described>(max: usize) -> Shape {
    Shape::list(T::shape(), max)
}

record! {
    #[derive(Default, Serialize)]
    pub(crate) struct Adventure: Record {
        /// What the player's inventory can hold.
        wares: Vec<Ware> as (list_of::<Ware>(ENTRIES)) = [],
        /// What can be made of them.
        recipes: Vec<Recipe> as (list_of::<Recipe>(ENTRIES)) = [],
        /// What agents and props have to say.
        dialogues: Vec<Dialogue> as (list_of::<Dialogue>(ENTRIES)) = [],
        /// What there is to do.
        quests: Vec<Quest> as (list_of::<Quest>(ENTRIES)) = [],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Icon {
    Pouch,
    Sticks,
    Sheet,
    Drop,
    Frame,
    Lantern,
    Candle,
    Dumplings,
    Key,
    Knife,
    Gem,
}

const ICONS: &[&str] =
    &["pouch", "sticks", "sheet", "drop", "frame", "lantern", "candle", "dumplings", "key", "knife", "gem"];

record! {
    #[derive(Serialize)]
    pub(crate) struct Ware: Record {
        /// Its name in files.
        id: Id,
        /// Its name on screen. Left out: its id.
        name: Option<String>,
        /// What the inventory says of it.
        text: String = "",
        /// Its picture.
        icon: Icon as (Shape::Keyword(ICONS)) = "pouch",
        /// Its colour on screen.
        color: String as (Shape::Color) = "#d9cba8",
        /// How many the player starts with.
        count: u64 as (Shape::Integer { min: 0, max: MOST_HELD }) = 0,
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Recipe: Record {
        /// The ware that it makes.
        makes: Id,
        /// Its name in input lines. Left out: that of the ware.
        id: Option<Id>,
        /// How many it makes.
        count: u64 as (COUNT) = 1,
        /// Its ingredients.
        needs: Vec<Ingredient> as (list_of::<Ingredient>(6)),
        /// It can be made only while this holds.
        r#if: Option<String> as (Shape::Expression),
        /// Says what is missing while that does not hold. Left out: the recipe is hidden until it does.
        hint: Option<String>,
        /// Signals that making it sets.
        set: BTreeMap<Id, bool> as (Shape::map(Shape::Bool)) = {},
        /// Buttons or signals that making it presses.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        press: Vec<Id> as (several(Shape::Text)) = [],
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Ingredient: Shorthand {
        /// The ware.
        ware: Id,
        /// Others that do as well.
        or: Vec<Id> as (Shape::list(Shape::Id, 4)) = [],
        /// How many, all of one of them.
        count: u64 as (COUNT) = 1,
        /// A tool, which is not used up.
        kept: bool = false,
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Dialogue: Record {
        /// Its name, for signals.
        id: Id,
        /// The agent or prop that the player talks to.
        with: Id,
        /// Who speaks. Left out: the id of that agent or prop.
        speaker: Option<String>,
        /// It opens with the first of these whose condition holds. Left out: with its first line.
        start: Vec<Opening> as (list_of::<Opening>(ENTRIES)) = [],
        /// All that can be said.
        lines: Vec<Line> as (list_of::<Line>(ENTRIES)),
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Opening: Shorthand {
        /// A line's id.
        line: Id,
        /// When to open with it.
        r#if: Option<String> as (Shape::Expression),
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Line: Record {
        /// Its name in this dialogue.
        id: Id,
        /// What is said.
        text: String,
        /// Who says it. Left out: the dialogue's speaker.
        speaker: Option<String>,
        /// The player's replies.
        options: Vec<Reply> as (list_of::<Reply>(9)) = [],
        /// The line that follows when no option is open. Left out: the talk ends.
        next: Option<Id>,
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Reply: Record {
        /// What the player says.
        text: String,
        /// It is open only while this holds.
        r#if: Option<String> as (Shape::Expression),
        /// Says what is missing while it is locked. Left out: it is hidden until it opens.
        hint: Option<String>,
        /// Whether it goes once it has been chosen.
        once: bool = false,
        /// Wares that it costs. It is locked without them.
        take: Wares as (Shape::map(COUNT)) = {},
        /// Wares that it gives.
        give: Wares as (Shape::map(COUNT)) = {},
        /// Signals that it sets.
        set: BTreeMap<Id, bool> as (Shape::map(Shape::Bool)) = {},
        /// Buttons or signals that it presses.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        press: Vec<Id> as (several(Shape::Text)) = [],
        /// The line that follows. Left out: the talk ends.
        next: Option<Id>,
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Quest: Record {
        /// Its name, for signals.
        id: Id,
        /// Its name on screen.
        title: String,
        /// What the log says of it.
        text: String = "",
        /// It begins once this holds. Left out: at once.
        start: Option<String> as (Shape::Expression),
        /// It is done once this holds. Left out: once any route is.
        goal: Option<String> as (Shape::Expression),
        /// It fails once this holds.
        fail: Option<String> as (Shape::Expression),
        /// The ways to do it.
        routes: Vec<Route> as (list_of::<Route>(16)) = [],
        /// Wares that it gives when it is done.
        give: Wares as (Shape::map(COUNT)) = {},
        /// Signals that it sets when it is done.
        set: BTreeMap<Id, bool> as (Shape::map(Shape::Bool)) = {},
        /// Buttons or signals that it presses when it is done.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        press: Vec<Id> as (several(Shape::Text)) = [],
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Route: Record {
        /// Its name in this quest, for signals.
        id: Id,
        /// Its name on screen.
        title: String,
        /// The log keeps it secret until this has held.
        reveal: Option<String> as (Shape::Expression),
        /// What it takes, in any order.
        steps: Vec<Step> as (list_of::<Step>(32)),
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Step: Record {
        /// What the log says to do.
        text: String,
        /// It is ticked off for good once this holds.
        done: String as (Shape::Expression),
    }
}

pub(crate) fn adventure_shape() -> Shape {
    Shape::Record(header_fields().into_iter().chain(Adventure::shape().fields().to_vec()).collect())
}
