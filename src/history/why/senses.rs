//! What there was to see and hear, and why an agent did or did not.

use glassmind_core::debug::why::Detail;

use super::{Inquiry, Thought, unknowns::nothing_sensed};
use crate::{
    expr::Value,
    geometry::{Point, heading, turn_between},
    history::words::{self, named},
    sense::View,
    tree::Happening,
    world::{Body, SoundKind, Stage},
};

/// Whether `me` sees `other`, and why in words.
pub(in crate::history) fn sight_of(stage: &Stage, me: &Body, other: &Body) -> (bool, String) {
    let (sight, view, distance) = (&me.traits.sight, me.view(), me.at.distance(other.at));
    let radius = other.radius();
    let is_in_cone = view.covers_disc(other.at, radius);
    let away = format!("{distance:.1} m away");
    let (is_seen, place) = if sight.range == 0.0 || distance - radius > sight.range {
        (false, format!("{away}, beyond its sight of {} m", sight.range))
    } else if !is_in_cone {
        let angle = turn_between(me.facing, heading(other.at - me.at)).abs();
        (false, format!("outside the cone, {angle:.0}° from straight ahead and {away}"))
    } else if sight.through_walls {
        (true, format!("in the cone, {away}"))
    } else if !view.sees_disc(other.at, radius, stage.opaque()) {
        (false, format!("in the cone but behind a wall or door, {away}"))
    } else if other.is_lit() {
        (true, format!("in the cone and in light, {away}"))
    } else if (View { range: sight.shadow_range, ..view }).sees_disc(other.at, radius, stage.opaque()) {
        (true, format!("in shadow, but only {away}"))
    } else {
        (false, format!("in the cone but in shadow, {away}"))
    };
    (is_seen, format!("{} was {place}", named(&other.id)))
}

/// Explains a sense key that last changed on the tick `changed`. False if it is no key that this knows.
pub(super) fn sensed(
    why: &mut Inquiry,
    depth: usize,
    thought: &Thought,
    key: &str,
    value: &Value,
    changed: Option<u64>,
    detail: Detail,
) -> bool {
    let Some(sense) = key.strip_prefix("sense.") else { return false };
    let sense = sense.trim_end_matches("_age").trim_end_matches("_kind");
    let perception = &thought.agent().host.perception;
    let clue = match sense {
        "last_seen" => perception.last_seen,
        "glimpse" => perception.glimpse,
        "heard" => perception.heard,
        "called" => perception.called,
        // A blow lands after the agent has thought.
        "struck" => thought.agent_before().host.perception.struck,
        "near_miss" => thought.agent_before().host.perception.near_miss,
        _ => None,
    };
    if clue.is_none() && detail == Detail::Full {
        nothing_sensed(why, depth, key, sense, value);
    }
    let key = &format!("sense.{sense}");
    match (sense, clue, changed) {
        (_, Some(clue), _) if *value == Value::Null => {
            // Cleared on the tick that it was sensed, the key never seemed to change. Sound takes a tick.
            let sensed = clue.tick + u64::from(matches!(sense, "heard" | "called"));
            dismissal(why, depth, sense, [changed.map_or(sensed, |tick| tick.max(sensed)), thought.tick])
        }
        ("struck" | "near_miss" | "oddity" | "crouching" | "touching", ..) => return false,
        ("target_distance", ..) if *value != Value::Null => return false,
        ("heard" | "called", Some(clue), _) => {
            hearing(why, depth, key, clue.at, clue.tick, sense == "called")
        }
        ("heard", None, _) => silence(why, depth, thought, detail),
        ("called", None, _) => {}
        (_, Some(clue), _) => look(why, depth, clue.tick, Some(key), Some(clue.at)),
        ("target", _, Some(tick)) if *value != Value::Null => look(why, depth, tick, Some(key), None),
        ("target" | "target_distance" | "awareness" | "sees" | "last_seen" | "glimpse", ..) => {
            let recorded = perception.last_look().filter(|&look| look > why.recording.start());
            look(why, depth, recorded.unwrap_or(thought.tick), None, None)
        }
        _ => return false,
    }
    true
}

/// The look on `tick`, at the hostile body that mattered most. That look wrote the key `wrote`.
fn look(why: &mut Inquiry, depth: usize, tick: u64, wrote: Option<&str>, near: Option<Point>) {
    let Some(thought) = why.thought(tick) else { return };
    let (stage, mind) = (&thought.before.stage, thought.agent().host);
    let me = mind.body(stage);
    let hostile =
        stage.bodies.iter().zip(0..).filter(|(body, _)| body.is_alive() && stage.rules.are_hostile(me, body));
    let rank = |&(body, index): &(&Body, u32)| match near {
        Some(place) => (false, 0.0, body.at.distance(place)),
        None => (
            mind.perception.target != Some(index),
            -mind.perception.awareness_of(index),
            body.at.distance(me.at),
        ),
    };
    let Some((body, index)) =
        hostile.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))
    else {
        why.say_once(depth, "Nobody hostile was alive.".to_owned(), None);
        return;
    };
    let (is_seen, mut text) = sight_of(stage, me, body);
    let awareness = mind.perception.awareness_of(index);
    if awareness < 1.0 && (is_seen || awareness > 0.0) {
        text += &format!(
            ", and its awareness had {} {awareness:.2} of 1",
            if is_seen { "risen to" } else { "fallen to" }
        );
    }
    match wrote {
        Some(key) => {
            why.say_once(depth, format!("Its sight wrote `{key}` {}: {text}.", why.when(tick)), Some(tick))
        }
        None => why.say_once(depth, text + ".", None),
    };
    if let Some(foe) = mind.passed_over(stage) {
        let text = format!("It had found no way to {}, which was nearer.", named(stage.id_of(foe)));
        why.say_once(depth, text, None);
    }
}

fn hearing(why: &mut Inquiry, depth: usize, key: &str, place: Point, made: u64, is_call: bool) {
    let Some(thought) = why.thought(made + 1) else { return };
    let (stage, me) = (&thought.after.stage, thought.agent().host.body(&thought.before.stage));
    let mut sounds = stage.sounds.iter().filter(|sound| sound.tick == made);
    let sound =
        sounds.find(|sound| if is_call { sound.kind == SoundKind::Call(place) } else { sound.at == place });
    let what = sound.map_or(String::new(), |sound| {
        let noise = words::sound(sound, stage);
        let reach = sound.radius * me.traits.hearing.acuity;
        format!(": {noise} was {:.1} m away, and carries {reach:.1} m", sound.at.distance(me.at))
    });
    let text = format!("Its hearing wrote `{key}` {}{what}.", why.when(thought.tick));
    why.say_once(depth, text, Some(thought.tick));
}

/// Why the nearest of the hostile sounds of the last moments went unheard.
fn silence(why: &mut Inquiry, depth: usize, thought: &Thought, detail: Detail) {
    let stage = &thought.before.stage;
    let me = thought.agent().host.body(stage);
    let acuity = me.traits.hearing.acuity;
    let hostile = stage.sounds.iter().filter(|sound| {
        sound.source.is_none_or(|source| stage.rules.are_hostile(me, &stage.bodies[source as usize]))
    });
    let shortfall = |sound: &&crate::world::Sound| sound.at.distance(me.at) - sound.radius * acuity;
    let text = match hostile.min_by(|a, b| shortfall(a).total_cmp(&shortfall(b))) {
        _ if acuity == 0.0 => "It is deaf.".to_owned(),
        Some(sound) => {
            // Where it stood when the sound reached it, or would have.
            let then = why.thought(sound.tick + 1);
            let at = then.map_or(me.at, |then| then.agent().host.body(&then.before.stage).at);
            let (distance, reach) = (sound.at.distance(at), sound.radius * acuity);
            let noise = words::sound(sound, stage);
            let cause = if distance - me.radius() > reach {
                format!("carries only {reach:.1} m")
            } else {
                "walls muffled it".to_owned()
            };
            format!("{noise} on tick {} was {distance:.1} m away, and {cause}.", sound.tick)
        }
        None if detail == Detail::Full => {
            "It remembers no hostile sound, and none has just been made.".to_owned()
        }
        None => return,
    };
    why.say_once(depth, text, None);
}

/// Names the node that cleared a sense on the first of `ticks` on which one did.
fn dismissal(why: &mut Inquiry, depth: usize, sense: &str, ticks: [u64; 2]) {
    let clears =
        |what: &Happening| matches!(what, Happening::Forgot(word) if [sense, "clues"].contains(&&**word));
    for tick in ticks {
        let Some(thought) = why.thought(tick) else { continue };
        if let Some(event) = thought.events.iter().find(|event| clears(&event.what)) {
            let node = thought.id(event.node);
            let text = format!("`{node}` cleared `sense.{sense}` {}.", why.when(tick));
            if why.is_news(&text) {
                let line = why.say(depth, text);
                line.tick = Some(tick);
                line.node = Some(node.clone());
            }
            return;
        }
    }
    why.say_once(depth, format!("Its tree had cleared `sense.{sense}`."), None);
}
