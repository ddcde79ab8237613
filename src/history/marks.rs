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

/// Those of one tick.
struct Marks {
    tick: u64,
    list: Vec<Mark>,
}

impl Marks {
    fn has_room(&self, kind: MarkKind, subject: Option<&Id>) -> bool {
        let is_player = |id: Option<&Id>| id.is_some_and(|id| id.as_str() == PLAYER);
        let is_alike =
            |mark: &&Mark| mark.kind == kind && is_player(mark.subject.as_ref()) == is_player(subject);
        self.list.iter().filter(is_alike).count() < MOST_ALIKE
    }

    fn add(
        &mut self,
        kind: MarkKind,
        witness: Option<&Id>,
        subject: Option<&Id>,
        text: impl FnOnce() -> String,
    ) {
        if self.has_room(kind, subject) {
            let (witness, subject, text) =
                (witness.cloned(), subject.cloned(), words::opening(&text()).into());
            self.list.push(Mark { tick: self.tick, kind, witness, subject, text });
        }
    }
}

/// What a step has to be compared with.
#[derive(Debug, Default)]
pub(super) struct Lookout {
    targets: Vec<Option<u32>>,
}

impl Lookout {
    /// Call before each step.
    pub fn look(&mut self, world: &World) {
        self.targets.clear();
        self.targets.extend(world.agents.iter().map(|agent| agent.mind.perception.target));
    }

    /// `world` has taken the step that gave `events`.
    pub fn marks(&self, world: &World, events: &[Event]) -> Vec<Mark> {
        let (stage, tick) = (&world.stage, world.tick());
        let id_of = |body: u32| &stage.bodies[body as usize].id;
        let mut marks = Marks { tick, list: Vec::new() };
        // What the player senses is no news to the player, least of all once for each action.
        for (index, agent) in world.agents.iter().enumerate().filter(|(_, it)| !it.mind.is_the_players()) {
            let (me, perception) = (&world.body_of(agent).id, &agent.mind.perception);
            let old_target = self.targets.get(index).copied().flatten();
            if let Some(seen) = perception.target.filter(|&target| old_target != Some(target)).map(id_of) {
                marks.add(MarkKind::Sighting, Some(me), Some(seen), || format!("{me} sees {}", named(seen)));
            }
            // Footsteps are marked only when they are heard, a tick after they fall.
            if let Some(clue) = perception.heard.filter(|clue| clue.tick + 1 == tick)
                && marks.has_room(MarkKind::Sound, None)
                && let Some(sound) = stage.sounds.iter().rfind(|it| (it.tick, it.at) == (clue.tick, clue.at))
            {
                let text = || format!("{me} hears {}", words::sound(sound, stage));
                marks.add(MarkKind::Sound, Some(me), None, text);
            }
        }
        for sound in stage.sounds.iter().rev().take_while(|sound| sound.tick == tick) {
            if !matches!(sound.kind, SoundKind::Step(_)) {
                marks.add(MarkKind::Sound, None, None, || words::sound(sound, stage));
            }
        }
        for event in events {
            match event {
                Event::Died { id, .. } => {
                    marks.add(MarkKind::Death, None, Some(id), || format!("{} dies", named(id)))
                }
                Event::Switched { id, on } => marks
                    .add(MarkKind::Signal, None, None, || format!("{id} turns {}", words::on_or_off(*on))),
                Event::Ended(outcome) => marks.add(MarkKind::Ending, None, None, || {
                    format!("the level is {}", words::outcome(*outcome))
                }),
                _ => {}
            }
        }
        marks.list
    }
}
