use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::brute_force::BruteForce;
use super::*;
use crate::geometry::{Grid, Segment, direction};

const SEEDS: Range<u64> = 0..60;

/// Odd seeds give blockers on round coordinates, full of seams and collinear corners; even ones, any shape.
fn blockers(rng: &mut Pcg32, seed: u64, count: usize) -> Vec<Polygon> {
    let blocker = || {
        let mut whole = |range: Range<i32>| f64::from(rng.random_range(range));
        let (x, y, width, height) = (2.0 * whole(0..10), 2.0 * whole(0..10), whole(1..9), whole(1..9));
        match seed % 6 {
            5 => Some(rect(x * 0.9, y * 0.9 + 0.1, width * 0.9, height * 0.3)),
            1 => Some(rect(x, y, width, height)),
            3 => Polygon::new(vec![
                at(x, y),
                at(x + width, y + whole(-4..5)),
                at(x + whole(-4..5), y + height),
            ])
            .ok(),
            _ => Polygon::new((0..4).map(|_| at(x, y) + (anywhere(rng) - SIDE / 2.0) * 0.6).collect()).ok(),
        }
    };
    std::iter::repeat_with(blocker).flatten().take(count).collect()
}

fn anywhere(rng: &mut Pcg32) -> Point {
    at(rng.random_range(0.0..SIDE), rng.random_range(0.0..SIDE))
}

/// A level with walls and gates, some of them closed, and two ends that keep a clearance.
struct Trial<'a> {
    navigator: &'a Navigator,
    brute: &'a BruteForce,
    closed: &'a [bool],
    from: Point,
    to: Point,
    name: String,
}

fn for_each_trial(clearance: f64, prepare: impl Fn(Navigator) -> Navigator, check: impl Fn(Trial)) {
    for seed in SEEDS {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let (walls, gates) = (blockers(rng, seed, 9), blockers(rng, seed, 5));
        let navigator = &prepare(navigator(&walls, &gates));
        for _ in 0..4 {
            let closed: &Vec<bool> = &gates.iter().map(|_| rng.random()).collect();
            let shut = gates.iter().zip(closed).filter(|(_, closed)| **closed).map(|(gate, _)| gate);
            let brute = &BruteForce::new(walls.iter().chain(shut).cloned().collect());
            let mut ends = (0..200).map(|_| anywhere(rng)).filter(|&p| brute.clearance(p, p) > clearance);
            if let (Some(from), Some(to)) = (ends.next(), ends.next()) {
                let name = format!("seed {seed}, {from} to {to}, {closed:?}");
                check(Trial { navigator, brute, closed, from, to, name });
            }
        }
    }
}

fn assert_is_shortest_for_a_point(Trial { navigator, brute, closed, from, to, name }: Trial) {
    let found = navigator.find_path(from, to, 0.0, closed).map(|path| path.length);
    let best = brute.shortest(from, to, 1e-5);
    assert!((found.unwrap_or(-1.0) - best.unwrap_or(-1.0)).abs() < 1e-3, "{name}: {found:?}, not {best:?}");
}

#[test]
fn a_point_takes_the_shortest_way() {
    for_each_trial(1e-3, |navigator| navigator, assert_is_shortest_for_a_point);
}

#[test]
fn a_point_takes_the_shortest_way_without_a_stored_graph() {
    for_each_trial(1e-3, |navigator| navigator.without_stored_graph(0.0), assert_is_shortest_for_a_point);
}

#[test]
fn a_body_keeps_its_radius_and_finds_a_short_way_if_there_is_one() {
    for radius in [0.05, 0.4, 0.7, 1.1] {
        let check = |Trial { navigator, brute, closed, from, to, name }: Trial| {
            let Some(path) = navigator.find_path(from, to, radius, closed) else {
                let roomy = brute.clearance(from, from).min(brute.clearance(to, to)) > radius * 1.03;
                assert!(
                    !roomy || brute.shortest(from, to, radius * 1.03).is_none(),
                    "{name}, radius {radius}"
                );
                return;
            };
            assert_eq!((path.points[0], path.points[path.points.len() - 1]), (from, to));
            assert!(brute.clearance_of(&path) > radius - 1e-6, "{name}, radius {radius}: {path:?}");
            let wide = brute.shortest(from, to, radius.max(0.5) * 1.09).unwrap_or(f64::INFINITY);
            assert!(path.length <= wide + 1e-6, "{name}, radius {radius}: {path:?} exceeds {wide}");
        };
        for_each_trial(radius, |navigator| navigator, check);
    }
}

#[test]
fn no_reachable_place_is_nearer_than_where_a_partial_path_ends() {
    let slack = 1e-4;
    for radius in [0.0, 0.4] {
        let check = |Trial { navigator, brute, closed, from, to, name }: Trial| {
            for target in [to, to * 1.5 - 5.0] {
                let path = navigator.find_path_near(from, target, radius, closed).unwrap();
                let missed_by = path.points[path.points.len() - 1].distance(target);
                assert!(missed_by == 0.0 || brute.clearance_of(&path) > radius - 1e-6, "{name}: {path:?}");
                let circle = (0..90).map(|i| target + direction(f64::from(i) * 4.0) * (missed_by - slack));
                for nearer in circle.filter(|&p| missed_by > slack && brute.clearance(p, p) > radius * 1.4) {
                    let better = navigator.find_path(from, nearer, radius, closed);
                    assert!(better.is_none(), "{name}, radius {radius}, for {target}: {path:?}, {better:?}");
                }
            }
        };
        for_each_trial(0.6, |navigator| navigator, check);
    }
}

#[test]
fn a_body_pressed_against_a_wall_gets_wherever_it_could_from_beside_it() {
    let check = |Trial { navigator, brute, closed, from, to, name }: Trial| {
        let reachable = navigator.find_path(from, to, 0.4, closed).is_some();
        let way = (0..600).map(|step| from + direction(to.x * 18.0) * f64::from(step) * 0.05);
        let pressed = way.into_iter().find(|&p| brute.clearance(p, p) < 0.42).unwrap();
        if reachable {
            assert!(navigator.find_path(pressed, to, 0.4, closed).is_some(), "{name}: from {pressed}");
        }
    };
    for_each_trial(0.5, |navigator| navigator, check);
}

/// A wedge that reaches out of the level, with its tip at `tip`; flat if `spread` is 90°.
fn wedge(tip: Point, facing: f64, spread: f64) -> Polygon {
    let far = |angle: f64| tip + direction(facing + angle) * 60.0;
    Polygon::new(vec![tip, far(-spread), far(0.0) + direction(facing), far(spread)]).unwrap()
}

#[test]
fn a_gap_at_any_angle_is_passed_exactly_if_the_body_fits() {
    for seed in SEEDS.flat_map(|seed| 7 * seed..7 * seed + 7) {
        let rng = &mut Pcg32::seed_from_u64(seed);
        // The last two are rounded up the most.
        let radii = [0.0, 0.05, 0.4, 0.5, 1.3, 0.350_001, 1.750_001];
        let (angle, radius) = (rng.random_range(0.0..360.0), radii[seed as usize % 7]);
        let spreads =
            [rng.random_range(1.0..45.0), if rng.random() { 90.0 } else { rng.random_range(1.0..45.0) }];
        let (across, centre) = (direction(angle), Point::splat(SIDE / 2.0));
        let [from, to] = [6.0, -6.0].map(|side| centre + across.perp() * side + across * 3.0);
        for (gap, fits) in [(f64::max(2.1 * radius, 1e-4), true), (1.99 * radius, false)] {
            let first = wedge(centre + across * gap / 2.0, angle, spreads[0]);
            let second = wedge(centre - across * gap / 2.0, angle + 180.0, spreads[1]);
            let both = [first, second];
            for wall_count in 0..=2 {
                let navigator = navigator(&both[..wall_count], &both[wall_count..]);
                let path = navigator.find_path(from, to, radius, &[true, true]);
                assert_eq!(path.is_some(), fits, "seed {seed}, gap {gap}, {wall_count} walls: {path:?}");
            }
        }
    }
}

#[test]
fn ends_on_corners_and_edges_get_the_same_length_both_ways() {
    for seed in SEEDS {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let solid = Arc::new(Solid::new(Point::splat(SIDE), None, &blockers(rng, seed, 14)));
        let navigator = Navigator::new(Arc::clone(&solid), Vec::new());
        let lazy = Navigator::new(Arc::clone(&solid), Vec::new()).without_stored_graph(0.0);
        for _ in 0..30 {
            let [from, to] = [0; 2].map(|_| {
                let Segment { a, b } = solid.edges()[rng.random_range(0..solid.edges().len())];
                a.lerp(b, f64::from(rng.random_range(0..3)) / 3.0)
            });
            let (there, back) = (navigator.find_path(from, to, 0.0, &[]), lazy.find_path(to, from, 0.0, &[]));
            let length = |path: &Option<Path>| path.as_ref().map_or(-1.0, |path| path.length);
            assert!((length(&there) - length(&back)).abs() < 1e-5, "seed {seed}: {there:?}, {back:?}");
            for leg in there.iter().flat_map(|path| path.points.windows(2)) {
                assert!(solid.is_clear(leg[0], leg[1], 0.0), "seed {seed}: {leg:?}");
            }
        }
    }
}

#[test]
fn closed_gates_in_a_grid_act_as_walls_do() {
    for seed in SEEDS {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let (cell, radius) =
            [(1.0, 0.0), (1.0, 0.4), (0.3, 0.0), (0.3, 0.1), (700.1, 0.0)][seed as usize % 5];
        let grid = Grid::new(cell, 16, 16, (0..256).map(|_| rng.random_bool(0.2)).collect());
        let solid = |walls: &[Polygon]| Arc::new(Solid::new(Point::splat(16.0 * cell), Some(&grid), walls));
        let mut any_cell = || at(rng.random_range(0..16).into(), rng.random_range(0..16).into()) * cell;
        let gates: Vec<Polygon> = (0..40).map(|_| any_cell()).map(|p| rect(p.x, p.y, cell, cell)).collect();
        let (walled, gated) =
            (Navigator::new(solid(&gates[..25]), Vec::new()), Navigator::new(solid(&[]), gates));
        for _ in 0..20 {
            let [from, to] = [0; 2].map(|_| any_cell() + cell / 2.0);
            let expected = walled.find_path(from, to, radius, &[]).map_or(-1.0, |path| path.length);
            let found = gated.find_path(from, to, radius, &[true; 25]).map_or(-1.0, |path| path.length);
            // A body's arcs also make room for gates that are open, so its lengths may differ.
            let agrees = if radius > 0.0 {
                (found < 0.0) == (expected < 0.0)
            } else {
                (found - expected).abs() < 1e-4
            };
            assert!(agrees, "seed {seed}, {from} to {to}: {found}, not {expected}");
            let miss =
                |path: Option<Path>| path.map_or(0.0, |path| path.points[path.points.len() - 1].distance(to));
            if walled.find_path(from, from, radius, &[]).is_some() {
                let expected = miss(walled.find_path_near(from, to, radius, &[]));
                let found = miss(gated.find_path_near(from, to, radius, &[true; 25]));
                assert!(
                    (found - expected).abs() < 1e-4 + radius,
                    "seed {seed}, {from} to {to}: {found}, not {expected}"
                );
            }
        }
    }
}

/// Only here are ends far enough apart for the landmarks to guide a search. Without a stored graph there are none.
#[test]
fn near_and_far_paths_across_a_field_are_as_short_with_a_stored_graph_as_without() {
    for (seed, radius) in [(1, 0.0), (2, 0.4)] {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let mut wall = || {
            let (corner, size) = (anywhere(rng) * 4.0, anywhere(rng) / 4.0 + 0.3);
            rect(corner.x, corner.y, size.x, size.y)
        };
        let [walls, gates] = [140, 12].map(|count| Vec::from_iter((0..count).map(|_| wall())));
        let solid = Arc::new(Solid::new(Point::splat(4.0 * SIDE), None, &walls));
        let stored = Navigator::new(Arc::clone(&solid), gates.clone());
        let lazy = Navigator::new(solid, gates).without_stored_graph(radius);
        for _ in 0..80 {
            let closed: Vec<bool> = (0..12).map(|_| rng.random()).collect();
            let [from, to] = [0; 2].map(|_| anywhere(rng) * 4.0);
            let [found, expected] = [&stored, &lazy].map(|navigator| {
                navigator.find_path_near(from, to, radius, &closed).map_or(-1.0, |path| path.length)
            });
            assert!((found - expected).abs() < 1e-7, "seed {seed}, {from} to {to}: {found}, not {expected}");
        }
    }
}
