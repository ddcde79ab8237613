//! The link to `glassmind attach`. The editor pauses and steps the game through its virtual time.

use std::{
    fmt::Display,
    net::SocketAddr,
    ops::{Deref, DerefMut},
};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimeSystems, Virtual};
use glassmind_core::link::Link;

use crate::{
    Mind, ThinkSystems, TreeRegistry,
    agent::Brain,
    mind::ticks_per_second,
    think::{Agents, Ticks, with_brains},
};

/// Keeps a trace of what agents do, and lets `glassmind attach` in. Add it after [`GlassmindPlugin`](crate::GlassmindPlugin).
///
/// The default one only traces. If it cannot listen, it says why on stderr, and the game runs without.
#[derive(Default)]
pub struct LinkPlugin {
    address: Option<String>,
    token: Option<String>,
}

impl LinkPlugin {
    /// Listens at a port of this computer, or at an `ADDRESS:PORT`.
    pub fn listen(address: impl Display) -> Self {
        Self { address: Some(address.to_string()), token: None }
    }

    /// Lets in only an editor that has this token, which any address but this computer's own needs.
    pub fn with_token(self, token: impl Into<String>) -> Self {
        Self { token: Some(token.into()), ..self }
    }
}

/// The [`Link`], as a resource from `Startup` on. Use it to write the trace, or to say whom to trace.
#[derive(Resource, Debug)]
pub struct EditorLink {
    link: Link<Mind>,
    address: Option<SocketAddr>,
    /// While the editor has paused: whether the game had done so already.
    was_paused: Option<bool>,
    /// While the editor has set a speed: the game's own.
    own_speed: Option<f64>,
}

impl EditorLink {
    /// Where it listens, if it does.
    pub fn address(&self) -> Option<SocketAddr> {
        self.address
    }
}

impl Deref for EditorLink {
    type Target = Link<Mind>;

    fn deref(&self) -> &Link<Mind> {
        &self.link
    }
}

impl DerefMut for EditorLink {
    fn deref_mut(&mut self) -> &mut Link<Mind> {
        &mut self.link
    }
}

impl Plugin for LinkPlugin {
    fn build(&self, app: &mut App) {
        let (address, token) = (self.address.clone(), self.token.clone());
        // By then the game has added all its nodes.
        let open = move |mut commands: Commands, registry: Res<TreeRegistry>| {
            let mut link = Link::new(&registry.get());
            let listening = address.as_ref().map(|address| match &token {
                Some(token) => link.listen_with_token(address, token),
                None => link.listen(address),
            });
            let address =
                listening.and_then(|it| it.inspect_err(|error| eprintln!("glassmind: {error}")).ok());
            commands.insert_resource(EditorLink { link, address, was_paused: None, own_speed: None });
        };
        app.add_systems(PreStartup, open)
            .add_systems(First, (serve, follow_the_clock).chain().before(TimeSystems))
            .add_systems(FixedPreUpdate, stop_at_breakpoints.after(ThinkSystems));
    }
}

fn serve(world: &mut World, agents: &mut Agents) {
    world.try_resource_scope(|world, mut link: Mut<EditorLink>| {
        link.set_ticks_per_second(ticks_per_second(world));
        with_brains(world, agents, link.agents_wanted(), |world, brains| {
            let agents = brains.iter_mut().map(|(_, brain)| {
                let Brain { id, task, mind, .. } = &mut **brain;
                (id.as_str(), task, mind)
            });
            link.serve(world, world.resource::<Ticks>().0, agents);
        });
    });
}

fn follow_the_clock(
    mut link: ResMut<EditorLink>,
    mut time: ResMut<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
) {
    let link = &mut *link;
    if link.is_paused() {
        link.was_paused.get_or_insert(time.is_paused());
        time.pause();
        if link.take_step() {
            let step = fixed.timestep();
            fixed.accumulate_overstep(step);
        }
    } else if link.was_paused.take() == Some(false) {
        time.unpause();
    }
    if link.speed() != 1.0 {
        let own = *link.own_speed.get_or_insert(time.relative_speed_f64());
        time.set_relative_speed_f64(own * link.speed());
    } else if let Some(own) = link.own_speed.take() {
        time.set_relative_speed_f64(own);
    }
}

/// A frame may be owed several fixed steps. This one is finished, and the rest are not taken.
fn stop_at_breakpoints(mut link: ResMut<EditorLink>, mut fixed: ResMut<Time<Fixed>>) {
    link.end_step();
    if link.is_paused() {
        let owed = fixed.overstep();
        fixed.discard_overstep(owed);
    }
}

impl std::fmt::Debug for LinkPlugin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LinkPlugin").field("address", &self.address).finish_non_exhaustive()
    }
}
