use std::sync::Arc;

use glam::DVec3;
use proptest::prelude::*;
use serde_json::{Value as Plain, json};

use super::*;
use crate::{
    document::{Document, Problems},
    geometry::{Point, Rect, heading},
};

fn read(mut json: Plain) -> (Option<Emitter>, String) {
    json["kind"] = "emitter".into();
    let mut problems = Problems::default();
    let document = Document::from_text("e.json", &json.to_string(), &mut problems).unwrap();
    (Emitter::read(&document, &mut problems), problems.to_string())
}

/// 360 particles that live for 10 s and fly at 1 m/s from a radius of 2 m, unless `fields` says otherwise.
fn emitter(fields: Plain) -> Arc<Emitter> {
    let mut json = json!({ "batch_size": 360, "life_min": 10, "life_max": 10, "speed": 1, "radius": 2 });
    json.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let (emitter, problems) = read(json);
    Arc::new(emitter.unwrap_or_else(|| panic!("{problems}")))
}

fn specks(emitter: &Arc<Emitter>, age: f64) -> Vec<Speck> {
    let mut burst = Burst::new(emitter.clone(), 7);
    burst.seek(emitter, age);
    burst.specks().collect()
}

fn places(emitter: &Arc<Emitter>, age: f64) -> Vec<DVec3> {
    specks(emitter, age).iter().map(|speck| speck.offset).collect()
}

#[track_caller]
fn assert_spans(points: &[DVec3], measure: impl Fn(DVec3) -> f64, [min, max]: [f64; 2], slack: f64) {
    let values = || points.iter().map(|&point| measure(point));
    let found = [values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max)];
    assert!((found[0] - min).abs() <= slack && (found[1] - max).abs() <= slack, "spans {found:?}");
}

#[track_caller]
fn assert_all(points: &[DVec3], measure: impl Fn(DVec3) -> f64, expected: f64) {
    assert_spans(points, measure, [expected; 2], 1e-9);
}

fn from_axis(point: DVec3) -> f64 {
    point.truncate().length()
}

fn bearing(point: DVec3) -> f64 {
    heading(point.truncate())
}

#[test]
fn a_circle_is_flat_round_and_grows() {
    let circle = emitter(json!({ "shape": "circle" }));
    assert_all(&places(&circle, 0.0), from_axis, 2.0);
    assert_all(&places(&circle, 1.0), from_axis, 3.0);
    assert_all(&places(&circle, 1.0), |point| point.z, 0.0);
    assert_spans(&places(&circle, 1.0), bearing, [0.0, 359.0], 1e-9);
}

#[test]
fn a_sphere_is_covered_evenly_on_every_side() {
    let points = places(&emitter(json!({ "shape": "sphere" })), 1.0);
    assert_all(&points, DVec3::length, 3.0);
    for pole in [DVec3::X, DVec3::Y, DVec3::Z, -DVec3::X, -DVec3::Y, -DVec3::Z] {
        // A cap half a radius deep is a quarter of the surface.
        let in_cap = points.iter().filter(|point| point.dot(pole) > 1.5).count();
        assert!((84..=96).contains(&in_cap), "{in_cap} round {pole}");
    }
}

#[test]
fn a_torus_is_a_tube_round_a_hole() {
    for random in [false, true] {
        let torus = emitter(json!({ "shape": "torus", "thickness": 1, "random_placement": random }));
        let points = places(&torus, 0.0);
        assert_all(&points, |point| (from_axis(point) - 2.0).hypot(point.z), 0.5);
        assert_spans(&points, from_axis, [1.5, 2.5], 0.01);
        assert_spans(&points, |point| point.z, [-0.5, 0.5], 0.01);
        assert_spans(&points, bearing, [0.0, 360.0], 8.0);
        assert_eq!(points.is_sorted_by_key(|&point| bearing(point)), !random);
    }
}

#[test]
fn a_cone_fills_its_angle_round_its_facing() {
    let points = places(&emitter(json!({ "shape": "cone", "radius": 0, "angle": 30, "facing": 90 })), 2.0);
    assert_spans(&points, |point| point.angle_between(DVec3::Y).to_degrees(), [1.0, 29.0], 1.0);
    assert_spans(&points, |point| point.x, [-1.0, 1.0], 0.06);
    assert_spans(&points, |point| point.z, [-1.0, 1.0], 0.06);
}

#[test]
fn an_angle_ring_climbs_at_its_slope() {
    let ring = emitter(json!({ "shape": "angle_ring", "angle": 60 }));
    assert_all(&places(&ring, 0.0), from_axis, 2.0);
    assert_all(&places(&ring, 2.0), from_axis, 3.0);
    assert_all(&places(&ring, 2.0), |point| point.z, 3.0_f64.sqrt());
    assert_spans(&places(&ring, 2.0), bearing, [0.0, 359.0], 1e-9);
}

#[test]
fn a_heart_has_two_lobes_a_notch_and_a_tip_and_keeps_them() {
    let heart = emitter(json!({ "shape": "heart" }));
    let points = places(&heart, 0.0);
    for point in &points {
        assert!(points.iter().any(|other| other.distance(*point * DVec3::new(-1.0, 1.0, 1.0)) < 1e-9));
    }
    let by_y = |a: &&DVec3, b: &&DVec3| a.y.total_cmp(&b.y);
    let (lobe, tip) = (points.iter().min_by(by_y).unwrap(), points.iter().max_by(by_y).unwrap());
    let notch = points.iter().filter(|point| point.x.abs() < 1e-9).min_by(by_y).unwrap();
    assert!(tip.x.abs() < 1e-9 && tip.y > 1.9, "{tip}");
    assert!(lobe.x.abs() > 0.7 && lobe.y < notch.y - 0.5 && notch.y < 0.0, "{lobe} {notch}");
    assert!(points.iter().filter(|point| point.y > 1.6).all(|point| point.x.abs() < 0.2));
    assert!(
        places(&heart, 2.0).iter().zip(&points).all(|(later, first)| later.distance(*first * 2.0) < 1e-9)
    );
}

#[test]
fn a_firework_climbs_as_one_and_then_bursts_into_a_ball() {
    let firework = emitter(json!({ "shape": "firework", "angle": 20 }));
    assert_all(&places(&firework, 0.0), DVec3::length, 0.0);
    let (rocket, top) = (places(&firework, 2.0), places(&firework, 4.0)[0]);
    assert_all(&rocket, |point| point.distance(top * 0.75), 0.0);
    assert!((top.length() - 2.0).abs() < 1e-9 && top.angle_between(DVec3::Z).to_degrees() <= 20.0);
    let ball = places(&firework, 7.0);
    assert_all(&ball, |point| point.distance(top), 3.0);
    assert!((ball.iter().sum::<DVec3>() / 360.0).distance(top) < 0.05);
}

#[test]
fn an_arc_starts_at_the_facing_and_has_both_its_ends() {
    for shape in ["circle", "torus", "sphere", "angle_ring"] {
        let points = places(&emitter(json!({ "shape": shape, "arc": 90, "facing": 45 })), 0.0);
        assert_spans(&points, bearing, [45.0, 135.0], 1e-9);
    }
}

#[test]
fn the_interval_runs_from_the_first_of_a_batch_to_its_last() {
    let batches = emitter(json!({ "batch_count": 2, "batch_size": 5, "interval": 1, "pause": 2 }));
    let alive = [0.0, 0.5, 0.99, 1.0, 2.99, 3.0, 4.0, 9.0, 14.0].map(|age| specks(&batches, age).len());
    assert_eq!(alive, [1, 3, 4, 5, 5, 6, 10, 10, 0]);
    assert_eq!(specks(&emitter(json!({ "on": false })), 1.0), []);
}

#[test]
fn lives_sizes_colours_and_drag_are_as_given() {
    let varied = emitter(json!({ "life_min": 1, "life_max": 3, "size_min": 0.5, "size_max": 1 }));
    let [young, middling, old] = [0.99, 2.0, 3.0].map(|age| specks(&varied, age).len());
    assert!(young == 360 && (150..210).contains(&middling) && old == 0);
    let sizes: Vec<_> = specks(&varied, 0.0).iter().map(|speck| DVec3::splat(speck.size)).collect();
    assert_spans(&sizes, |size| size.x, [0.51, 0.99], 0.01);
    let fading = emitter(json!({ "color": "#c80000", "end_color": "#0000C8", "drag": 10, "speed": -10 }));
    assert_eq!(specks(&fading, 5.0)[0].color, [100, 0, 100]);
    assert_all(&places(&fading, 5.0), from_axis, 1.0);
}

#[test]
fn a_bad_emitter_is_told_what_is_wrong() {
    for (json, is_usable, expected) in [
        (json!({ "shape": "angle ring" }), false, "angle_ring"),
        (json!({ "batch_size": 0 }), false, "from 1 to 2000"),
        (json!({ "colour": "#ffffff" }), false, "\"color\""),
        (json!({ "life_min": 2 }), false, "\"life_min\" is 2, which is more than \"life_max\", 1"),
        (json!({ "size_max": 0.05 }), false, "more than \"size_max\", 0.05"),
        (json!({ "shape": "heart", "angle": 5 }), true, "\"angle\" has no effect"),
    ] {
        let (emitter, problems) = read(json);
        assert!(emitter.is_some() == is_usable && problems.contains(expected), "{problems}");
    }
}

#[test]
fn one_bad_field_hides_no_other_fault_and_invents_none() {
    let (_, problems) = read(json!({ "life_min": 2, "colour": "#ff0000" }));
    assert!(problems.contains("\"color\"") && problems.contains("which is more than"), "{problems}");
    for json in [
        json!({ "life_min": 2, "life_max": "3" }),
        json!({ "life_min": 2, "life_mx": 3 }),
        json!({ "shape": "con", "angle": 5 }),
    ] {
        let (emitter, problems) = read(json);
        assert!(
            emitter.is_none() && !problems.contains("which is more") && !problems.contains("no effect"),
            "{problems}"
        );
    }
}

#[test]
fn a_show_draws_what_is_in_view_from_the_newest_emitter_until_it_ends() {
    let mut show = Show::default();
    show.emit("Ring", Point::ZERO, 1.0);
    show.emit("ring", Point::new(500.0, 0.0), 1.0);
    show.emit("unknown", Point::ZERO, 1.0);
    let mut drawn = |size: u64, now| {
        let emitters = [("ring".to_owned(), emitter(json!({ "batch_size": size })))].into();
        let mut count = 0;
        show.play(&emitters, now, Rect { min: Point::splat(-9.0), max: Point::splat(9.0) }, |_, _| {
            count += 1
        });
        count
    };
    assert_eq!([drawn(8, 0.5), drawn(8, 2.0), drawn(5, 2.0), drawn(5, 11.0), drawn(5, 2.0)], [0, 8, 5, 0, 0]);
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn an_effect_keeps_its_bounds_and_does_not_depend_on_the_frame_rate(
        shape in prop::sample::select(&["torus", "cone", "firework", "heart", "sphere", "angle_ring", "circle"][..]),
        most in 1..60_usize,
        interval in 0.0..1.0,
        random: bool,
        ages in prop::collection::vec(0.0..4.0, 1..12),
    ) {
        let emitter = emitter(json!({
            "shape": shape, "max_particles": most, "interval": interval, "random_placement": random,
            "batch_count": 4, "batch_size": 30, "life_min": 0.3, "life_max": 1,
        }));
        let mut burst = Burst::new(emitter.clone(), 7);
        for age in ages {
            burst.seek(&emitter, age);
            prop_assert_eq!(burst.specks().collect::<Vec<_>>(), specks(&emitter, age));
            prop_assert!(burst.specks().len() <= most);
            prop_assert!(burst.specks().all(|speck| speck.offset.length() <= emitter.reach() + 1e-9));
        }
    }
}
