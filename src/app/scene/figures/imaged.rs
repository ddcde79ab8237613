//! A body that is drawn as an image, whose animation follows what it does.

use macroquad::prelude::{Color, WHITE};

use super::{figure::Figure, pose::Pose};
use crate::{
    app::scene::{
        art::Art,
        batch::{Batch, shaded},
        sprites::{self, Placing, Wish},
    },
    geometry::direction,
    images::Playhead,
    world::{
        Body, TICKS_PER_SECOND,
        format::{Depth, Sprite},
    },
};

/// The width that an image with no scale is given, in radii.
const WIDTH: f64 = 3.0;

/// The animations that would suit, the best first. `now` is in ticks.
fn wishes<'a>(body: &'a Body, pose: &Pose, sprite: &'a Sprite, now: f64) -> [Option<Wish<'a>>; 10] {
    let looping = Playhead::Looping(pose.clock / TICKS_PER_SECOND);
    let is_alive = body.is_alive();
    let chosen = body.animating.as_ref().filter(|it| is_alive && it.lasts_at(now.ceil() as u64));
    let swing = body
        .swing_start
        .filter(|_| is_alive)
        .map(|start| Playhead::Share((now - start as f64).max(0.0) / body.swing_ticks().1.max(1) as f64));
    let using = body.swing.using.and_then(|number| body.traits.attacks.keys().nth(number as usize));
    let is_moving = is_alive && pose.moving > 0.5;
    [
        (!is_alive).then_some(("die", Playhead::Once(pose.dead_ticks / TICKS_PER_SECOND))),
        chosen.map(|it| (it.name.as_str(), Playhead::Looping((now - it.since as f64) / TICKS_PER_SECOND))),
        sprites::fixed(sprite, pose.clock / TICKS_PER_SECOND),
        using.map(|name| name.as_str()).zip(swing),
        swing.map(|share| ("attack", share)),
        (is_alive && pose.flinch > 0.0).then_some(("hurt", Playhead::Share(1.0 - pose.flinch))),
        (pose.crouching > 0.5).then_some(("crouch", if is_moving { looping } else { Playhead::Once(0.0) })),
        (is_moving && pose.running > 0.5).then_some(("run", looping)),
        is_moving.then_some(("walk", looping)),
        Some((if is_moving { "run" } else { "idle" }, looping)),
    ]
}

/// What is left when the sheet has none of those: it stands on the first frame of a gait.
fn last_resorts(pose: &Pose) -> [Option<Wish<'static>>; 3] {
    let (looping, still) = (Playhead::Looping(pose.clock / TICKS_PER_SECOND), Playhead::Once(0.0));
    [Some(("idle", looping)), Some(("walk", still)), Some(("run", still))]
}

/// `flash` is from 0 to 1, and `now` in ticks.
pub(super) fn draw(batch: &mut Batch, art: &mut Art, figure: &Figure, color: Color, flash: f64, now: f64) {
    let Figure { body, pose, .. } = figure;
    let Some(sprite) = &body.traits.image else { return };
    let mut placing = Placing::new(figure.at, WIDTH * body.radius(), color);
    placing.facing = pose.facing;
    placing.flash = flash;
    placing.lift = if figure.is_player { 0.5 } else { 0.4 };
    placing.stands = figure.depth() == Depth::Standing;
    if !body.is_alive() && art.picture(sprite).sheet.animation("die", 0.0).is_none() {
        placing.tilt = -90.0 * direction(pose.facing).x.signum() * pose.fallen * pose.fallen;
        placing.shade = shaded(WHITE, 1.0 - 0.5 * pose.fallen);
    }
    let mut all = [None; 13];
    all[..10].copy_from_slice(&wishes(body, pose, sprite, now));
    all[10..].copy_from_slice(&last_resorts(pose));
    sprites::draw(batch, art, sprite, placing, &all, pose.clock / TICKS_PER_SECOND);
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{Problems, Project, images::Sheet, project::tests::folder, world::World};

    #[test]
    fn the_frame_follows_movement_facing_attack_death_and_the_tree() {
        let steps = json!([
            { "type": "wait", "seconds": 0.5 },
            { "type": "move_to", "target": [2, 10], "speed": 3 },
            { "type": "animate", "animation": "Wave", "seconds": 0.5 },
            { "type": "wait", "seconds": 1 },
            { "type": "attack", "using": "bow", "target": [2, 18] },
            { "type": "change_health", "by": -100 },
        ]);
        let agent = json!({ "at": [6, 10], "image": "any", "attacks": { "bow": { "projectile": {} } },
            "tree": { "root": { "type": "sequence", "children": steps } } });
        let folder =
            folder(&[("levels/yard.json", json!({ "kind": "level", "size": [20, 20], "agents": [agent] }))]);
        let problems = &mut Problems::default();
        let opened = Project::open(folder.path(), crate::registry()).open_level("yard", problems);
        let mut world = World::new(&opened.unwrap_or_else(|| panic!("{problems}")).level, 1);

        let names = ["idle", "walk_right", "wave", "attack", "bow_down", "die"];
        let mut sheet = Sheet::grid([6, 1], [1, 1]).unwrap();
        for (index, name) in names.into_iter().enumerate() {
            sheet.add(name, &[index], None, None).unwrap();
        }
        let (mut pose, mut seen) = (Pose::default(), Vec::new());
        for _ in 0..400 {
            world.step(&[]);
            let (body, now) = (&world.stage.bodies[0], world.tick() as f64);
            pose.follow(0, body, now, 1.0);
            let wishes = wishes(body, &pose, body.traits.image.as_ref().unwrap(), now);
            let (frame, is_mirrored) = sprites::choose(&sheet, &wishes, pose.facing, 0.0);
            seen.push((names[frame.rect[0] as usize], is_mirrored));
        }
        assert!(seen.contains(&("walk_right", true)));
        let mut seen = Vec::from_iter(seen.into_iter().map(|(name, _)| name));
        seen.dedup();
        seen.retain(|&name| name != "idle");
        assert_eq!(seen, ["walk_right", "wave", "bow_down", "die"]);
    }
}
