//! Glassmind's behaviour trees in Bevy: trees are assets, an [`Agent`] runs one, and ordinary systems carry out its
//! leaves. With the feature `link`, `glassmind attach` watches and edits them in the running game.
//!
//! ```no_run
//! # use bevy_app::prelude::*;
//! # use bevy_asset::prelude::*;
//! # use bevy_ecs::prelude::*;
//! use glassmind_bevy::prelude::*;
//!
//! #[derive(Component)]
//! struct Stamina(f64);
//!
//! #[derive(Clone, PartialEq)]
//! struct Rest {
//!     until: f64,
//! }
//!
//! impl Action for Rest {
//!     const INFO: NodeInfo = NodeInfo::leaf("rest", "Body", "Regains stamina.");
//!     type Params = Param<f64>;
//!
//!     fn declare(params: &mut Params) -> Self::Params {
//!         params.number("until", "How much is enough.").or(100)
//!     }
//!
//!     fn read(until: &Self::Params, tick: &mut Tick<Mind>) -> Option<Self> {
//!         Some(Self { until: until.get(tick)? })
//!     }
//! }
//!
//! fn rest(mut resting: Query<(&mut Running<Rest>, &mut Stamina)>) {
//!     for (mut rest, mut stamina) in &mut resting {
//!         stamina.0 += 1.0;
//!         if stamina.0 >= rest.until {
//!             rest.succeed();
//!         }
//!     }
//! }
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn((Agent::new(assets.load("trees/guard.json")), Stamina(40.0)));
//! }
//!
//! # let mut app = App::new();
//! // After `DefaultPlugins`.
//! app.add_plugins(GlassmindPlugin)
//!     .add_tree_key("self.stamina", ValueType::Number, "From 0 to 100.", |it: &Stamina| it.0.into())
//!     .add_tree_action::<Rest>()
//!     .add_systems(Startup, spawn)
//!     .add_systems(FixedUpdate, rest);
//! ```
//!
//! The repository's `docs/bevy.md` is the manual, and `examples/guards.rs` is a whole program.

mod action;
mod agent;
mod asset;
mod entities;
#[cfg(feature = "link")]
mod link;
mod mind;
mod plugin;
mod think;

pub use glassmind_core;

#[cfg(feature = "link")]
pub use self::link::{EditorLink, LinkPlugin};
pub use self::{
    action::{Action, Cancelled, Running},
    agent::Agent,
    asset::BehaviorTree,
    entities::{entity_of, entity_value},
    mind::Mind,
    plugin::{GlassmindPlugin, ThinkSystems, TreeApp, TreeRegistry},
};

/// All that a game usually needs.
pub mod prelude {
    pub use glassmind_core::{
        Point, Value, ValueType,
        tree::{Behavior, Key, NodeInfo, Param, Params, Status, Tick},
    };

    pub use crate::{
        Action, Agent, BehaviorTree, Cancelled, GlassmindPlugin, Mind, Running, ThinkSystems, TreeApp,
        TreeRegistry, entity_of, entity_value,
    };
    #[cfg(feature = "link")]
    pub use crate::{EditorLink, LinkPlugin};
}
