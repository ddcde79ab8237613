//! The moments that the timeline marks.

use std::sync::Arc;

use super::words::{self, named};
use crate::{
    id::Id,
    world::{Event, PLAYER, SoundKind, World},
};

/// Of one kind on one tick. A battle would otherwise fill the memory with them.
const MOST_ALIKE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MarkKind {
    Sound,
    Signal,
    Sighting,
    Death,
    Ending,
}

#[derive(Debug)]
pub(crate) struct Mark {
    pub tick: u64,
    pub kind: MarkKind,
    /// The agent that saw or heard.
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window uses it"))]
    pub witness: Option<Id>,
    /// The body that was seen, or died.
    pub subject: Option<Id>,
    pub text: Arc<str>,
}

/// What a step has to be compared with.
#[derive(Debug, Default)]
pub(super) struct Lookout {
    targets: Vec<Option<u32>>,
}

impl Lookout {
    pub fn new(world: &World) -> Self {
        Self { targets: world.agents.iter().map(|agent| agent.mind.perception.target).collect() }
    }

    /// `world` has taken the step that gave `events`.
    pub fn marks(&self, world: &World, events: &[Event]) -> Vec<Mark> {
        let (stage, tick) = (&world.stage, world.tick());
        let id_of = |body: u32| &stage.bodies[body as usize].id;
        let is_player = |id: Option<&Id>| id.is_some_and(|id| id.as_str() == PLAYER);
        let mut marks = Vec::<Mark>::new();
        let mut mark = |kind, witness: Option<&Id>, subject: Option<&Id>, text: String| {
            let is_alike =
                |mark: &&Mark| (mark.kind, is_player(mark.subject.as_ref())) == (kind, is_player(subject));
            if marks.iter().filter(is_alike).count() < MOST_ALIKE {
                let (witness, subject) = (witness.cloned(), subject.cloned());
                marks.push(Mark { tick, kind, witness, subject, text: words::opening(&text).into() });
            }
        };
        // What the player senses is no news to the player, least of all once for each action.
        for (index, agent) in world.agents.iter().enumerate().filter(|(_, it)| !it.mind.is_the_players()) {
            let (me, perception) = (&world.body_of(agent).id, &agent.mind.perception);
            let old_target = self.targets.get(index).copied().flatten();
            if let Some(seen) = perception.target.filter(|&target| old_target != Some(target)).map(id_of) {
                mark(MarkKind::Sighting, Some(me), Some(seen), format!("{me} sees {}", named(seen)));
            }
            // Footsteps are marked only when they are heard, a tick after they fall.
            let heard = perception.heard.filter(|clue| clue.tick + 1 == tick);
            let sound = heard.and_then(|clue| {
                stage.sounds.iter().rfind(|sound| (sound.tick, sound.at) == (clue.tick, clue.at))
            });
            if let Some(sound) = sound {
                mark(MarkKind::Sound, Some(me), None, format!("{me} hears {}", words::sound(sound, stage)));
            }
        }
        for sound in stage.sounds.iter().rev().take_while(|sound| sound.tick == tick) {
            if !matches!(sound.kind, SoundKind::Step(_)) {
                mark(MarkKind::Sound, None, None, words::sound(sound, stage));
            }
        }
        for event in events {
            match event {
                Event::Died { id, .. } => {
                    mark(MarkKind::Death, None, Some(id), format!("{} dies", named(id)))
                }
                Event::Switched { id, on } => {
                    mark(MarkKind::Signal, None, None, format!("{id} turns {}", words::on_or_off(*on)))
                }
                Event::Ended(outcome) => {
                    mark(MarkKind::Ending, None, None, format!("the level is {}", words::outcome(*outcome)))
                }
                _ => {}
            }
        }
        marks
    }
}
