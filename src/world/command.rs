//! All that enters a step, and all that it reports.

use serde::{Deserialize, Serialize};

use super::{ArchetypeSource, Bindings, Wall};
use crate::{circuit::CircuitSource, expr::Value, geometry::Point, id::Id, tree::TreeSource};

/// Something done to the world from outside. A command carries all the content that it needs, so a
/// list of them replays a run. One that cannot be carried out gives [`Event::Refused`].
///
/// Replays store commands as serde writes them in JSON, so that form is kept too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// The player moves this way until told otherwise. A length of 1 or more is full speed.
    Move(Point),
    /// The player keeps this stance until told otherwise.
    Stance(Stance),
    /// The player turns towards a point.
    Face(Point),
    /// The player swings, unless already swinging.
    Strike,
    /// The player throws a stone at a point, or as far towards it as a stone flies.
    Throw(Point),
    /// The player uses the nearest thing in reach, such as a door, an item, a lever, a terminal or
    /// someone to talk to, or else puts an item down.
    Interact,
    /// The player pays for minions, which appear at a point or as far towards it as range and walls allow.
    Spawn {
        /// The id of one of the level's types of minion.
        kind: Id,
        /// The group that they join, from 1 to 10.
        group: u8,
        /// Where the player aims.
        at: Point,
    },
    /// The player gives a group of minions a path, which those spawned into it later also take.
    Path {
        /// The id of one of the level's types of minion.
        kind: Id,
        /// From 1 to 10.
        group: u8,
        /// Where it leads.
        to: Point,
        /// Whether the point is added to the group's path, or replaces it.
        adds: bool,
    },
    /// The player picks an option of the line being said, by its place in the file, from 1.
    Choose(u32),
    /// The player goes on from a line that has no open option.
    Continue,
    /// The player leaves a talk or a terminal.
    Leave,
    /// The player makes something from wares in the inventory.
    Craft {
        /// The recipe's id.
        recipe: Id,
        /// Which to use, where ingredients have alternatives. For the rest, the first that will do.
        using: Vec<Id>,
    },
    /// The player writes in the crossword of the terminal in use.
    Write {
        /// The first square's column and row, from 0.
        at: [u32; 2],
        /// Whether the letters go across, and not down.
        across: bool,
        /// A letter for each square. `_` rubs one out.
        text: String,
    },
    /// A reading from an outside sensor, for the level's mappings.
    Sense {
        /// Its OSC address.
        address: String,
        /// Its arguments.
        values: Vec<f64>,
    },
    /// Opens or closes a door, locked or not, or turns a light, a lever or another device on or off.
    Switch {
        /// Its id.
        prop: Id,
        /// Open, shining or on.
        on: bool,
    },
    /// Replaces all of [`World::walls`]. Paths, sight and light follow, and a body or an item that a
    /// wall lands on moves to the nearest open floor.
    SetWalls(Vec<Wall>),
    /// Kills an agent or the player.
    Kill(Id),
    /// Every agent on the tree of this name moves to this version of it.
    EditTree(TreeSource),
    /// An agent leaves its tree for another, and keeps its blackboard.
    AssignTree {
        /// The agent's id.
        agent: Id,
        /// Its new tree.
        tree: TreeSource,
    },
    /// A tree takes another name, and its agents carry on.
    RenameTree {
        /// The name that it has.
        from: Id,
        /// The name that it takes.
        to: Id,
    },
    /// Every instance of the circuit of this name moves to this version of it. A node whose id and type
    /// are the same keeps its state.
    EditCircuit(CircuitSource),
    /// A circuit takes another name, and its instances carry on.
    RenameCircuit {
        /// The name that it has.
        from: Id,
        /// The name that it takes.
        to: Id,
    },
    /// Replaces the bindings of one of the level's circuits.
    BindCircuit {
        /// Its id in the level.
        instance: Id,
        /// The circuit that it runs from now on. With one, an id that is new adds an instance.
        graph: Option<CircuitSource>,
        /// All of its bindings.
        bindings: Bindings,
    },
    /// Takes the circuit with this id out of the level.
    RemoveCircuit(Id),
    /// Holds an input of one of the level's circuits on or off, whatever it is bound to.
    ForceInput {
        /// The circuit's id in the level.
        instance: Id,
        /// The id of an `input` node.
        input: Id,
        /// `None` frees it.
        on: Option<bool>,
    },
    /// Sets a signal as a tree does. On a pin that circuits drive, this is one more driver.
    SetSignal {
        /// `entity.pin`, or a bare id.
        signal: Id,
        /// Its value.
        on: bool,
    },
    /// Writes to an agent's blackboard.
    SetKey {
        /// The agent's id.
        agent: Id,
        /// The key to write.
        key: Id,
        /// Its new value.
        value: Value,
    },
    /// Makes a node of one agent give a result in place of running.
    Force {
        /// The agent's id.
        agent: Id,
        /// The node's id.
        node: Id,
        /// Whether it succeeds; `None` frees it.
        succeeds: Option<bool>,
    },
    /// As [`Self::AssignTree`], for all the scattered or spawned agents of one kind, and those still to come.
    AssignTreeToKind {
        /// What their ids start with: `raider` for `raider_7`.
        kind: Id,
        /// The name of their team.
        team: Id,
        /// Their new tree.
        tree: TreeSource,
    },
    /// The key of one of the player's actions goes down or up.
    Act {
        /// Its name under the player's `actions`.
        action: Id,
        /// Whether the key is now down.
        held: bool,
    },
    /// The pointer is at this place until told otherwise.
    Aim(Point),
    /// Writes one of the level's variables.
    SetVariable {
        /// With no `var.` before it.
        name: Id,
        /// Its new value.
        value: Value,
    },
    /// Lets `spawn` nodes make an archetype that no tree named when the level was loaded.
    AddArchetype(ArchetypeSource),
}

/// How a body moves, from the quietest to the loudest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Hash)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stance {
    /// Slowly.
    Crouch,
    /// At the usual pace.
    #[default]
    Walk,
    /// Fast.
    Run,
}

/// How a level ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Hash)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// Its `win` held.
    Won,
    /// Its `lose` held.
    Lost,
}

/// Something that happened in a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A strike, a shot, a blast or another's `change_health` hurt a body.
    #[non_exhaustive]
    Hit {
        /// Who struck.
        by: Id,
        /// Who was hit.
        victim: Id,
        /// Where the victim stood.
        at: Point,
        /// The health taken.
        damage: f64,
    },
    /// An agent joined the level: a minion, one of a wave, or one that a tree made.
    #[non_exhaustive]
    Spawned {
        /// Its id.
        id: Id,
        /// Where it appeared.
        at: Point,
        /// The agent whose tree made it.
        by: Option<Id>,
    },
    /// A body's health ran out.
    #[non_exhaustive]
    Died {
        /// Whose.
        id: Id,
        /// Where it fell.
        at: Point,
    },
    /// A prop's `on` changed.
    #[non_exhaustive]
    Switched {
        /// Whose.
        id: Id,
        /// What it is now.
        on: bool,
    },
    /// A stone broke a light or another prop.
    #[non_exhaustive]
    Broke {
        /// Which.
        id: Id,
        /// Where it stood.
        at: Point,
    },
    /// A node that has `notify` settled on its first value, or changed.
    #[non_exhaustive]
    Notified {
        /// The id in the level of the circuit that it is in.
        circuit: Id,
        /// Its own id.
        node: Id,
        /// What it is now.
        on: bool,
    },
    /// An `emitter` prop or a `play` node played particles.
    #[non_exhaustive]
    Emitted {
        /// The particle emitter's name.
        emitter: Id,
        /// Where.
        at: Point,
    },
    /// A tree healed a body, or took health from its own.
    #[non_exhaustive]
    HealthChanged {
        /// Whose tree.
        by: Id,
        /// Whose health.
        id: Id,
        /// By how much.
        change: f64,
    },
    /// A tree took a body or a prop out of the world.
    #[non_exhaustive]
    Removed {
        /// Which.
        id: Id,
        /// Where it was.
        at: Point,
    },
    /// A blast went off.
    #[non_exhaustive]
    Blast {
        /// Its middle.
        at: Point,
        /// In metres.
        radius: f64,
    },
    /// A `play` node played a sound.
    #[non_exhaustive]
    Played {
        /// Its name.
        sound: Id,
        /// Where.
        at: Point,
    },
    /// The level was won or lost.
    Ended(Outcome),
    /// A command could not be carried out, for this reason, and changed nothing.
    Refused(String),
}
