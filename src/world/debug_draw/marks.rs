//! The debug view of each sense, worked out from the world as it stands.

use crate::{
    debug_draw::{DebugDraw, Figure, Layer, Tone},
    geometry::{Point, direction},
    nav::USUAL_RADIUS,
    sense::{Light, View},
    world::{
        Agent, Body, Stage, Thing, World, agents::notes::Decision, debug_draw::shapes, perception::Clue,
        ticks_in,
    },
};

/// In a crowd, only this many agents are marked. More could not be read.
const MOST_AGENTS: usize = 48;
/// The same for labels, paths and the lines of leaves.
const MOST_LABELS: usize = 400;

fn tone(is_good: bool) -> Tone {
    if is_good { Tone::Yes } else { Tone::No }
}

impl World {
    /// Changes nothing. With a `focus`, no other agent is marked.
    pub(crate) fn debug_draw(&self, focus: Option<&str>, draw: &mut DebugDraw) {
        let (stage, area) = (&self.stage, draw.area);
        let is_shown =
            |body: &Body| focus.map_or(area.grown(8.0).contains(body.at), |id| id == body.id.as_str());
        let shown = || self.living_agents().filter(|(_, body)| is_shown(body));
        let walker = shown().next().filter(|_| focus.is_some()).or(self.living_agents().next());
        shapes::mark_waypoints(stage, walker.map_or(USUAL_RADIUS, |(_, body)| body.radius()), draw);
        shapes::mark_bodies_and_walls(stage, focus, draw);
        mark_lights(stage, draw);
        mark_squads(stage, focus, draw);
        let stride = ticks_in(stage.rules.sounds.stride);
        for sound in stage.sounds.iter().filter(|sound| focus.is_none() && sound.tick + stride > stage.tick) {
            draw.add(Layer::Sounds, Tone::Plain, Figure::Circle(sound.at, sound.radius));
            draw.add(
                Layer::Sounds,
                Tone::Plain,
                Figure::Circle(sound.at, sound.radius * stage.rules.sounds.muffling),
            );
        }
        for (agent, body) in shown().take(MOST_LABELS) {
            mark_doings(agent, body, stage, draw);
        }
        for (agent, body) in shown().take(MOST_AGENTS) {
            mark_sight(agent, body, stage, draw);
            mark_memory(agent, body, stage, draw);
            mark_plans(agent, body, stage, draw);
            if let Some([earlier, Some(last)]) = agent.mind.places.as_ref().map(|places| &places.decisions) {
                let led_to_it = earlier.iter().filter(|earlier| earlier.tick == last.tick);
                for decision in led_to_it.chain([last]) {
                    mark_places(decision, draw);
                }
            }
        }
    }
}

fn mark_view(view: View, layer: Layer, stage: &Stage, draw: &mut DebugDraw) {
    if draw.shows(layer) && view.bounds().overlaps(draw.area) {
        let apex = (!view.cone.is_full()).then_some(view.origin);
        draw.add_lines(layer, Tone::Plain, apex.into_iter().chain(view.rim(stage.opaque())).chain(apex));
    }
}

fn mark_lights(stage: &Stage, draw: &mut DebugDraw) {
    let player = stage.bodies.first().filter(|body| body.id.as_str() == crate::world::PLAYER);
    for (_, plan, _) in stage.props().filter(|(.., prop)| prop.on) {
        let Some(light) = plan.kind.light() else { continue };
        if let Light::Lamp(view) = light {
            mark_view(view, Layer::Lights, stage, draw);
        }
        let Some(at) = player.map(|player| player.at) else { continue };
        let source = match light {
            Light::Lamp(view) if view.covers(at) => view.origin,
            Light::Lamp(_) => continue,
            Light::Directional { facing, shadow } => at - direction(facing) * shadow,
        };
        draw.add(Layer::Lights, tone(light.brightness(at, stage.opaque()) > 0.0), Figure::Line(source, at));
    }
}

/// Each squad's detection radius, and a link from its leader to each member.
fn mark_squads(stage: &Stage, focus: Option<&str>, draw: &mut DebugDraw) {
    for (number, squad) in &stage.squads.by_number {
        let has = |id| squad.members.iter().any(|&member| stage.bodies[member as usize].id.as_str() == id);
        if !focus.is_none_or(has) {
            continue;
        }
        let leader = &stage.bodies[squad.leader() as usize];
        let radius = leader.traits.squad.as_ref().map_or(0.0, |settings| settings.detection);
        draw.add(Layer::Squads, Tone::Plain, Figure::Circle(squad.centre, radius));
        draw.add(
            Layer::Squads,
            Tone::Plain,
            Figure::Text(squad.centre - Point::Y * (radius + 0.4), format!("squad {number}")),
        );
        for &member in &squad.members[1..] {
            draw.add(Layer::Squads, Tone::Plain, Figure::Line(leader.at, stage.bodies[member as usize].at));
        }
    }
}

fn mark_sight(agent: &Agent, me: &Body, stage: &Stage, draw: &mut DebugDraw) {
    let (view, sight) = (me.view(), &me.traits.sight);
    if sight.through_walls {
        draw.add(Layer::Cones, Tone::Plain, Figure::Circle(me.at, sight.range));
    } else {
        mark_view(view, Layer::Cones, stage, draw);
        mark_view(View { range: sight.shadow_range.min(sight.range), ..view }, Layer::Cones, stage, draw);
        for other in
            stage.bodies.iter().filter(|other| other.is_alive() && stage.rules.are_hostile(me, other))
        {
            let is_too_dark =
                !other.is_lit() && other.at.distance(me.at) - other.radius() > sight.shadow_range;
            for point in view.sight_lines(other.at, other.radius()) {
                let end = stage.opaque().reach(me.at, point);
                draw.add(Layer::SightRays, tone(end == point && !is_too_dark), Figure::Line(me.at, end));
            }
        }
    }
    for percept in agent.mind.perception.in_sight() {
        let radius = stage.radius_of(percept.thing) + 0.15;
        draw.add(Layer::SightRays, Tone::Yes, Figure::Circle(percept.at, radius));
    }
}

fn mark_memory(agent: &Agent, me: &Body, stage: &Stage, draw: &mut DebugDraw) {
    let perception = &agent.mind.perception;
    for percept in perception.percepts() {
        if !percept.is_in_sight && matches!(percept.thing, Thing::Body(_)) {
            draw.add(Layer::Memory, Tone::Plain, Figure::Circle(percept.at, stage.radius_of(percept.thing)));
        }
    }
    let clues = [
        ("seen", Layer::Memory, perception.last_seen),
        ("heard", Layer::Sounds, perception.heard),
        ("called", Layer::Sounds, perception.called),
    ];
    for (name, layer, clue) in clues {
        let Some((at, age)) = clue.and_then(Clue::place).zip(clue.and_then(|clue| clue.age(stage.tick)))
        else {
            continue;
        };
        draw.add(layer, Tone::Plain, Figure::Line(me.at, at));
        draw.add(layer, Tone::Plain, Figure::Text(me.at.lerp(at, 0.7), format!("{name} {age:.1} s ago")));
    }
}

fn mark_doings(agent: &Agent, me: &Body, stage: &Stage, draw: &mut DebugDraw) {
    let (mind, perception) = (&agent.mind, &agent.mind.perception);
    let ahead = mind.route.iter().flat_map(|route| route.ahead(stage.tick));
    draw.add_lines(Layer::Paths, Tone::Plain, std::iter::once(me.at).chain(ahead));
    for figure in mind.drawn_on(stage.tick) {
        draw.add(Layer::LeafLines, Tone::Plain, figure.clone());
    }
    let leaf = agent.task.active().last().map_or("", |id| id.as_str());
    let awareness = (perception.awareness > 0.0).then(|| format!(" ({:.0}%)", 100.0 * perception.awareness));
    let label = format!("{}: {leaf}{}", me.id, awareness.unwrap_or_default());
    draw.add(Layer::Labels, Tone::Plain, Figure::Text(me.at + Point::Y * (me.radius() + 0.5), label));
}

fn mark_plans(agent: &Agent, me: &Body, stage: &Stage, draw: &mut DebugDraw) {
    let mind = &agent.mind;
    for stop in mind.patrol.plan.stops.iter().filter(|_| mind.patrol.plan.stops.len() > 1) {
        draw.add(Layer::Paths, Tone::Plain, Figure::Circle(stop.at, 0.2));
    }
    if let Some(reading) = mind.area {
        for (end, hits) in me.traits.area_detection.probe().cast(reading.centre, stage.solid()) {
            draw.add(Layer::AreaRays, tone(!hits), Figure::Line(reading.centre, end));
        }
    }
}

fn mark_places(decision: &Decision, draw: &mut DebugDraw) {
    /// With more than this many, scores are shown by colour alone.
    const MOST_NUMBERS: usize = 40;
    let scores =
        || decision.candidates.iter().filter(|candidate| candidate.is_kept).map(|candidate| candidate.score);
    let (worst, best) = (scores().fold(f64::MAX, f64::min), scores().fold(f64::MIN, f64::max));
    let shows_numbers = scores().count() <= MOST_NUMBERS;
    for candidate in &decision.candidates {
        let share = if best > worst { (candidate.score - worst) / (best - worst) } else { 1.0 };
        let tone = if candidate.is_kept { Tone::Score(share) } else { Tone::No };
        draw.add(Layer::Places, tone, Figure::Dot(candidate.at));
        if candidate.is_kept && (shows_numbers || candidate.at == decision.chosen) {
            let below = candidate.at + Point::Y * 0.4;
            draw.add(Layer::Places, tone, Figure::Text(below, format!("{:.1}", candidate.score)));
        }
    }
    draw.add(Layer::Places, Tone::Yes, Figure::Circle(decision.chosen, 0.5));
}
