//! Reads from one tick of the world what there is to hear.

use std::sync::Arc;

use super::effect::{Effect, Walker};
use crate::{
    geometry::Point,
    world::{Cue, Event, News, Sound, SoundKind, SwitchSound, World},
};

/// On one tick, no more agents than this are looked at for a change of sign, and no more switched props.
const AGENTS_PER_TICK: usize = 512;
const PROPS_PER_TICK: usize = 32;

/// The radii, in metres, of what makes no sound that agents hear.
const SIGN_RADIUS: f64 = 8.0;
const DEATH_RADIUS: f64 = 8.0;
const SPAWN_RADIUS: f64 = 6.0;
const BLAST_RADIUS: f64 = 24.0;
const PLAYED_RADIUS: f64 = 10.0;
const DEVICE_RADIUS: f64 = 4.0;

#[derive(Clone, Debug)]
pub(super) struct Happening {
    pub effect: Effect,
    /// The name of an [`Effect::Own`].
    pub file: Option<Arc<str>>,
    /// None for what is told to the player, wherever they stand.
    pub at: Option<Point>,
    pub radius: f64,
}

impl Happening {
    fn new(effect: Effect, at: Point, radius: f64) -> Self {
        Self { effect, file: None, at: Some(at), radius }
    }

    fn told(effect: Effect) -> Self {
        Self { effect, file: None, at: None, radius: 0.0 }
    }
}

/// All but the changes of [`Signs`]. A door sounds from its side that is nearest `listener`.
pub(super) fn each(events: &[Event], world: &World, listener: Point, hear: &mut impl FnMut(Happening)) {
    let (stage, mut has_door_moved) = (&world.stage, false);
    for happening in switched_props(events, world, listener) {
        has_door_moved |= matches!(happening.effect, Effect::Door { .. });
        hear(happening);
    }
    for sound in stage.sounds.iter().rev().take_while(|sound| sound.tick == stage.tick) {
        let effect = match sound.kind {
            SoundKind::Step(stance) => Effect::Step(stance, walker(sound, world)),
            SoundKind::Swing => Effect::Swing,
            SoundKind::Throw => Effect::Throw,
            SoundKind::Land => Effect::Land,
            SoundKind::Break => Effect::Break,
            SoundKind::Alarm => Effect::Alarm,
            SoundKind::Call(_) => Effect::Call,
            SoundKind::Door if !has_door_moved => Effect::Locked,
            SoundKind::Shot => Effect::Shot,
            // Their events tell more.
            SoundKind::Door | SoundKind::Hit | SoundKind::Item | SoundKind::Blast | SoundKind::Noise => {
                continue;
            }
        };
        hear(Happening::new(effect, sound.at, sound.radius));
    }
    let player = world.player_body().map(|player| &player.id);
    for event in events {
        hear(match *event {
            Event::Hit { ref victim, .. } if Some(victim) == player => Happening::told(Effect::Hurt),
            Event::Hit { at, .. } => Happening::new(Effect::Hit, at, stage.rules.sounds.hit),
            Event::Died { at, .. } => Happening::new(Effect::Death, at, DEATH_RADIUS),
            Event::Spawned { at, by: None, .. } => Happening::new(Effect::Spawn, at, SPAWN_RADIUS),
            Event::Blast { at, .. } => Happening::new(Effect::Blast, at, BLAST_RADIUS),
            Event::Played { ref sound, at } => match Effect::named(sound) {
                Some(effect) => Happening::new(effect, at, PLAYED_RADIUS),
                None => Happening {
                    file: Some((**sound).into()),
                    ..Happening::new(Effect::Own, at, PLAYED_RADIUS)
                },
            },
            Event::Ended(outcome) => Happening::told(Effect::Ended(outcome)),
            _ => continue,
        });
    }
    // A tick late, as what a command brings about is dated before the step that obeys it.
    for (_, news) in stage.progress.news.iter().filter(|(tick, _)| tick + 1 == stage.tick) {
        hear(Happening::told(if matches!(news, News::Gained { .. }) {
            Effect::PickUp
        } else {
            Effect::Progress
        }));
    }
}

fn walker(sound: &Sound, world: &World) -> Walker {
    let (Some(player), Some(source)) = (&world.player, sound.source) else { return Walker::Stranger };
    let body = |index: u32| &world.stage.bodies[index as usize];
    if source == player.body {
        Walker::Player
    } else if world.stage.rules.are_hostile(body(player.body), body(source)) {
        Walker::Stranger
    } else {
        Walker::Ally
    }
}

fn switched_props(events: &[Event], world: &World, listener: Point) -> Vec<Happening> {
    let stage = &world.stage;
    let ids = events
        .iter()
        .filter_map(|event| if let Event::Switched { id, .. } = event { Some(id) } else { None });
    let ids: Vec<_> = ids.take(PROPS_PER_TICK).collect();
    if ids.is_empty() {
        return Vec::new();
    }
    let switched = stage.props().filter(|(_, plan, prop)| {
        prop.changed.is_some_and(|tick| tick + 1 >= stage.tick) && !prop.is_broken && ids.contains(&&plan.id)
    });
    let happenings = switched.filter(|(_, plan, _)| plan.has_place()).filter_map(|(_, plan, prop)| {
        let (on, loudness) = (prop.on, &stage.rules.sounds);
        let (effect, radius) = match plan.kind.info().switch_sound? {
            SwitchSound::Door => (Effect::Door { opens: on }, loudness.door),
            SwitchSound::Item => (if on { Effect::PickUp } else { Effect::PutDown }, loudness.item),
            SwitchSound::Lamp => (Effect::Lamp { on }, DEVICE_RADIUS),
            SwitchSound::Chime if on => (Effect::Progress, DEVICE_RADIUS),
            SwitchSound::Lever => (Effect::Lever { on }, loudness.item),
            SwitchSound::Button if on => (Effect::Button, loudness.item),
            SwitchSound::Plate => (Effect::Plate { on }, DEVICE_RADIUS),
            SwitchSound::Tripwire if on => (Effect::Tripwire, DEVICE_RADIUS),
            SwitchSound::Chime | SwitchSound::Button | SwitchSound::Tripwire => return None,
        };
        // Just clear of a door, so that it does not muffle itself.
        let at = plan.nearest_point(prop, listener).move_towards(listener, 0.05);
        Some(Happening::new(effect, at, radius))
    });
    happenings.collect()
}

/// The sign that was over each agent when it was last looked at, if it has been.
#[derive(Default)]
pub(super) struct Signs {
    seen: Vec<Option<Option<Cue>>>,
    next: usize,
}

impl Signs {
    /// Takes them as they are next found, in silence.
    pub fn forget(&mut self) {
        self.seen.clear();
    }

    /// The agents of a crowd take turns.
    pub fn each_change(&mut self, world: &World, hear: &mut impl FnMut(Happening)) {
        let count = world.agents.len();
        self.seen.resize(count, None);
        for _ in 0..count.min(AGENTS_PER_TICK) {
            self.next = (self.next + 1) % count;
            let agent = &world.agents[self.next];
            let (mind, body) = (&agent.mind, world.body_of(agent));
            // As it is drawn: a tree with no cues of its own still shows that it has a target.
            let unprompted = mind.perception.target.filter(|_| body.squad.is_none()).map(|_| Cue::Alert);
            let sign = mind.cue.map(|shown| shown.cue).or(unprompted);
            let has_changed = self.seen[self.next].replace(sign).is_some_and(|before| before != sign);
            let is_foe =
                || world.player_body().is_none_or(|player| world.stage.rules.are_hostile(player, body));
            let effect = match sign.filter(|_| has_changed && body.is_alive() && is_foe()) {
                Some(Cue::Glance) => Effect::Glance,
                Some(Cue::Suspect) => Effect::Suspect,
                Some(Cue::Alert) => Effect::Alert,
                Some(Cue::GiveUp) => Effect::GiveUp,
                Some(Cue::Flee) => Effect::Flee,
                Some(Cue::Search | Cue::Hide) | None => continue,
            };
            hear(Happening::new(effect, body.at, SIGN_RADIUS));
        }
    }
}
