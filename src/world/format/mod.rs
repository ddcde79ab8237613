//! The records of level and archetype files. A field's doc comment is its help text.

mod adventure;
mod circuits;
mod combat;
mod floors;
mod forces;
mod guide;
mod hud;
mod looks;
mod player;
mod puzzle;
mod senses;
mod sensors;

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

pub(crate) use self::{
    adventure::*, circuits::*, combat::*, floors::*, forces::*, guide::*, hud::*, looks::*, player::*,
    puzzle::*, senses::*, sensors::*,
};
pub(crate) use super::props::kinds::{LightFile, PropFile};
use crate::{
    document::{Described, Each, Field, FileKind, Shape, header_fields, limits, record, typed},
    geometry::Point,
    id::Id,
};

const RADIUS: Shape = Shape::metres(0.05, limits::BODY_RADIUS);
const REACH: Shape = Shape::metres(0.0, 64.0);
/// The most lights, props or floors in a level, each.
const PROPS: usize = 100_000;
const HEALTH: Shape = Shape::number(0.001, 1e9, "");

/// One of `item`, or a list of them.
pub(super) fn several(item: Shape) -> Shape {
    Shape::Several { item: Box::new(item), max: 10_000 }
}

/// Tags and the like.
pub(crate) fn words() -> Shape {
    Shape::Several { item: Box::new(Shape::Id), max: 64 }
}

/// The corners of a prop's area.
pub(super) fn outline() -> Shape {
    Shape::list(Shape::Point, 1_000)
}

record! {
    pub(crate) struct LevelFile: Record {
        /// One or two sentences that tell the player what to do.
        objective: Option<String>,
        /// Width and height. Left out: the size of the grid.
        size: Option<Point>,
        /// Decides every random choice.
        seed: u64 = 0,
        /// Walls drawn as text.
        grid: Option<GridFile>,
        /// Walls of any shape.
        walls: Each<WallFile> as (Shape::each(WallFile::shape(), limits::WALL_CORNERS / 4)) = [],
        /// The light that is everywhere. From 0.5 up, nothing is in shadow.
        ambient: f64 as (Shape::number(0.0, 1.0, "")) = 1,
        /// Point, spot and directional lights.
        lights: Each<LightFile> as (Shape::each(LightFile::shape(), PROPS)) = [],
        /// Doors, items, zones, levers, plates and the like.
        props: Each<PropFile> as (Shape::each(PropFile::shape(), PROPS)) = [],
        /// The circuits that run in it, each with the signals that it is bound to.
        circuits: Each<InstanceFile> as (Shape::each(InstanceFile::shape(), PROPS)) = [],
        /// Patterns on the ground, later ones over earlier ones.
        floors: Each<Floor> as (Shape::each(Floor::shape(), PROPS)) = [],
        /// How all that has no look of its own is drawn. Left out: the project's, or else moonlit.
        theme: Option<Theme> as (THEME),
        /// The look of the ground, the walls and the surroundings, and the scale of images.
        scenery: Scenery = {},
        /// How far each kind of sound carries.
        sounds: Loudness = {},
        /// What plays round and round: a file in assets/sounds, night for the built-in score, or none.
        music: String as (Shape::Id) = "night",
        /// The player. Left out: the level is watched, not played.
        #[untyped = "typed apart, as agents are"]
        player: Option<_> as (player_shape()),
        /// Everyone else.
        #[untyped = "each agent is typed apart, after its archetype is merged in"]
        agents: _ as (Shape::each(agent_shape(), limits::AGENTS)) = [],
        /// Many agents of one kind, spread evenly over open floor.
        #[untyped = "typed apart, as agents are"]
        scatter: _ as (Shape::each(scatter_shape(), 256)) = [],
        /// What the player can spawn, and at what cost.
        #[untyped = "typed apart, as agents are"]
        minions: Option<_> as (MinionsFile::shape()),
        /// Agents that come later.
        #[untyped = "typed apart, as agents are"]
        waves: _ as (Shape::each(WaveFile::shape(), 10_000)) = [],
        /// A director: a mind with no body, which knows everything.
        #[untyped = "followed in the document, which has the spans"]
        tree: Option<_> as (Shape::Reference(FileKind::Tree)),
        /// Named values and what they start as. Trees, goals and texts read one as var.NAME.
        #[untyped = "read in the document, which has their order and spans"]
        variables: _ as (Shape::map(Shape::Value)) = {},
        /// The variables that keep their values from a win into the next level.
        carry: Vec<Id> as (Shape::list(Shape::Id, 1_000)) = [],
        /// The archetypes that a spawn may name in a key or an expression. One that is named outright needs no entry.
        #[untyped = "followed in the document, which has the spans"]
        archetypes: _ as (Shape::list(Shape::Id, 1_000)) = [],
        /// The most agents that spawn nodes may have in the level at once, the fallen included.
        spawn_limit: usize as (Shape::Integer { min: 0, max: limits::AGENTS as u64 }) = 10000,
        /// Its wares, recipes, dialogues and quests.
        #[untyped = "followed in the document, which has the spans"]
        adventure: Option<_> as (Shape::Reference(FileKind::Adventure)),
        /// What readings from outside sensors do.
        sensors: Each<SensorFile> as (Shape::each(SensorFile::shape(), 256)) = [],
        /// Groups of teams that do not fight each other.
        allies: Vec<Vec<Id>> as (Shape::list(Shape::list(Shape::Id, 256), 256)) = [],
        /// An expression over signals: when it holds, the level is won.
        win: Option<String> as (Shape::Expression),
        /// The same, for losing. Left out: player.dead.
        lose: Option<String> as (Shape::Expression),
        /// Its place in the list of levels.
        #[untyped = "the list reads it without linking the level"]
        menu: Option<Listing>,
        /// Objectives, prompts, checkpoints and endings.
        guide: GuideFile = {},
        /// Makes it a puzzle, which is won by changing a mind.
        #[untyped = "read apart, with the graphs that it names"]
        puzzle: Option<PuzzleFile>,
        /// What is shown over the world.
        hud: HudFile = {},
        /// Written by glassmind import, which tells by it what the level was made from.
        #[untyped = "only an import reads it"]
        imported: Option<Id>,
    }
}

record! {
    pub(crate) struct GridFile: Record {
        /// The side of a cell.
        cell: f64 as (Shape::metres(0.01, 1024.0)) = 1,
        /// From the top down: # is a wall, a dot or a space is floor, and a letter of the legend is an agent on floor.
        rows: Vec<String> as (Shape::list(Shape::Text, limits::GRID_SIDE)),
        /// For each letter, the agent that starts in the middle of each of its cells.
        #[untyped = "typed apart, as agents are"]
        legend: _ as (Shape::map(legend_shape())) = {},
    }
}

record! {
    /// The rest of its fields are those of an archetype.
    pub(crate) struct LegendFile: Record {
        /// Where they take their defaults from.
        #[untyped = "followed in the document, which has the spans"]
        archetype: Option<_> as (Shape::Reference(FileKind::Archetype)),
        /// The id of the one agent, or what the ids of several start with. Left out: they are named after the archetype.
        id: Option<Id>,
        /// The way they face at first.
        facing: f64 as (Shape::DEGREES) = 0,
    }
}

fn legend_shape() -> Shape {
    Shape::Shorthand(LegendFile::shape().fields().iter().cloned().chain(inherited_fields()).collect())
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Material {
    Stone,
    Glass,
}

record! {
    pub(crate) struct WallFile: Record {
        /// A name for it.
        id: Option<Id>,
        /// Its shape, as a rectangle.
        rect: Option<[f64; 4]> as (Shape::Rect),
        /// Its shape, as corners in either direction.
        polygon: Option<Vec<Point>> as (Shape::list(Shape::Point, limits::WALL_CORNERS)),
        /// Glass stops bodies, but not sight.
        material: Material as (Shape::Keyword(&["stone", "glass"])) = "stone",
        /// Its node set: a loop for paths to go round. Left out: they keep 0.5 m from its corners.
        waypoints: Option<Vec<Point>> as (Shape::list(Shape::Point, limits::WALL_CORNERS)),
        /// What it is drawn as. Left out: plain if it has a colour, an image or a height, or else as the scenery says.
        look: Option<WallLook> as (WALL_LOOK),
        /// The colour of a plain wall.
        color: Option<String> as (Shape::Color),
        /// An image that is repeated over its top.
        image: Option<Arc<Sprite>> as (Sprite::shape()),
        /// An image that is repeated along its front. Left out: its top's, darker.
        face: Option<Arc<Sprite>> as (Sprite::shape()),
        /// How tall the front of a plain wall is drawn. Left out: 0.5 with a face, or else 0.
        height: Option<f64> as (WALL_HEIGHT),
    }
}

record! {
    /// What is one agent's alone. The rest of its fields are those of an archetype.
    pub(crate) struct AgentFile: Record {
        /// Its name. Left out: one is made from its archetype's.
        id: Option<Id>,
        /// Where it takes its defaults from.
        #[untyped = "followed in the document, which has the spans"]
        archetype: Option<_> as (Shape::Reference(FileKind::Archetype)),
        /// Where it starts, and its self.home.
        at: Point,
        /// The way it faces at first.
        facing: f64 as (Shape::DEGREES) = 0,
        /// Its self.route.
        route: Vec<Stop> as (Shape::list(Stop::shape(), limits::VALUE_ITEMS)) = [],
        /// What it does at the end of its route. Left out, a built-in squad stays there.
        route_mode: RouteMode as (Shape::Keyword(&["loop", "back_and_forth"])) = "loop",
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Stop: Shorthand {
        /// Where it is.
        at: Point,
        /// How long to stand there.
        wait: f64 as (Shape::SECONDS) = 0,
        /// The way to face meanwhile.
        facing: Option<f64> as (Shape::DEGREES),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RouteMode {
    Loop,
    BackAndForth,
}

record! {
    /// What an archetype gives a body, and an agent may override.
    #[derive(Serialize)]
    pub(crate) struct Traits: Record {
        /// Different teams are hostile, unless the level makes them allies. The team "neutral" is hostile to none.
        team: Id = "enemies",
        /// Words by which it can be found, counted and sent events.
        #[serde(default)]
        tags: Vec<Id> as (words()) = [],
        /// With false it blocks nobody, and no body or crate blocks it. Walls still do.
        #[serde(default = "is_so")]
        solid: bool = true,
        /// Tags, teams or ids whose bearers it always knows of, wherever they are.
        #[serde(default)]
        knows: Vec<Id> as (words()) = [],
        /// The keys of its blackboard that those who know of it can read with get.
        #[serde(default)]
        shows: Vec<Id> as (words()) = [],
        /// The body's radius.
        radius: f64 as (RADIUS) = 0.4,
        /// Health at the start.
        health: f64 as (HEALTH) = 50,
        /// How long after its death it rises again where it fell, with full health. Left out: it stays dead.
        revive: Option<f64> as (Shape::SECONDS),
        /// How long it is invulnerable after another has hurt it.
        #[serde(default)]
        grace: f64 as (Shape::SECONDS) = 0,
        /// Its pace, where a node gives none.
        speed: f64 as (Shape::SPEED) = 3,
        /// Its top speed while it crouches.
        crouch_speed: f64 as (Shape::SPEED) = 1.5,
        /// How fast it turns. Left out: at once.
        turn_rate: Option<f64> as (Shape::number(1.0, 36_000.0, "°/s")),
        /// What it can see.
        sight: Sight = {},
        /// What it can hear.
        hearing: Hearing = {},
        /// How it grows sure of what it sees, and forgets.
        awareness: Awareness = {},
        /// Level of detail: makes it think less often while it is far from the player. Left out: on every tick.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        lod: Option<Lod>,
        /// How it tells a tight space from an open one.
        area_detection: AreaDetection = {},
        /// Its strike.
        attack: Attack = {},
        /// More attacks, by name, for an attack node's `using`.
        #[serde(default)]
        attacks: BTreeMap<Id, Attack> as (Shape::map(Attack::shape())) = {},
        /// Its stones.
        throw: Throw = {},
        /// The largest gap across which it can use a door or an item.
        reach: f64 as (REACH) = 1.2,
        /// Whether its paths lead through unlocked doors, which it opens as it comes to them.
        opens_doors: bool = false,
        /// Whether other bodies push it aside and are never pushed by it.
        yields: bool = false,
        /// Whether it is a structure: nothing moves it, and the HUD shows its health.
        fixed: bool = false,
        /// Makes it loose, as a ball or a barrel is: it does not walk, and bodies, hits and blasts set it moving.
        #[serde(default)]
        physics: Option<Physics>,
        /// How it groups with others of its kind. Left out: it joins no squad.
        squad: Option<SquadSettings>,
        /// Its figure on screen. The default is the theme's. Given alone, it replaces its archetype's image.
        look: Look as (BODY_LOOK) = "default",
        /// An image to draw instead.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        image: Option<Arc<Sprite>> as (Sprite::shape()),
        /// Its colour on screen.
        color: String as (Shape::Color) = "#9a8fb8",
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Lod: Record {
        /// It is far when the player is further off than this.
        distance: f64 as (Shape::metres(0.0, limits::EXTENT)) = 40,
        /// Ticks from one thought to the next while it is far.
        interval: u64 as (Shape::Integer { min: 1, max: 600 }) = 10,
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Physics: Record {
        /// A body that walks weighs 70 kg at a radius of 0.4 m.
        mass: f64 as (Shape::number(0.01, 1e6, "kg")) = 30,
        /// How hard the ground brakes it, as a share of its weight. A ball is about 0.1.
        friction: f64 as (Shape::number(0.0, 10.0, "")) = 0.6,
        /// The share of its speed that it keeps in a collision.
        bounce: f64 as (Shape::number(0.0, 1.0, "")) = 0.3,
    }
}

/// For a field that older saves lack.
fn is_so() -> bool {
    true
}

impl Traits {
    pub fn defaults() -> Self {
        typed(serde_json::json!({}), &Self::shape())
    }

    /// By its place among `attacks`, or else the plain one.
    pub fn attack_numbered(&self, number: Option<u32>) -> &Attack {
        number.and_then(|number| self.attacks.values().nth(number as usize)).unwrap_or(&self.attack)
    }

    pub fn longest_reach(&self) -> f64 {
        self.attacks.values().fold(self.attack.reach, |longest, attack| longest.max(attack.reach))
    }
}

/// The tree of an agent that names none.
pub(crate) const DEFAULT_TREE: &str = "idle";

fn inherited_fields() -> impl Iterator<Item = Field> {
    let tree = Field::optional("tree", "Its mind.", Shape::Reference(FileKind::Tree));
    let blackboard =
        Field::optional("blackboard", "Starting values, over those of its tree.", Shape::map(Shape::Value));
    [Field { default: Some(DEFAULT_TREE.into()), ..tree }, blackboard]
        .into_iter()
        .chain(Traits::shape().fields().to_vec())
}

pub(crate) fn agent_shape() -> Shape {
    Shape::Record(AgentFile::shape().fields().iter().cloned().chain(inherited_fields()).collect())
}

pub(crate) fn archetype_shape() -> Shape {
    Shape::Record(header_fields().into_iter().chain(inherited_fields()).collect())
}

pub(crate) fn level_shape() -> Shape {
    Shape::Record(header_fields().into_iter().chain(LevelFile::shape().fields().to_vec()).collect())
}
