//! The senses against a brute-force check that knows only the polygons as they were given.

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::{
    geometry::{Blockers, Grid, Point, Polygon, Rect, Segment, Solid, direction, heading},
    nav::Navigator,
    seeded,
};

const SIDE: f64 = 20.0;

struct Scene {
    solid: Arc<Solid>,
    navigator: Navigator,
    closed: Vec<bool>,
    /// The walls and the closed doors.
    blocking: Vec<Polygon>,
}

impl Scene {
    fn new(walls: Vec<Polygon>, doors: Vec<(Polygon, bool)>) -> Self {
        let solid = Arc::new(Solid::new(Point::splat(SIDE), None, &walls));
        let closed_doors = doors.iter().filter(|(_, is_closed)| *is_closed).map(|(door, _)| door.clone());
        let blocking = walls.into_iter().chain(closed_doors).collect();
        let (gates, closed) = doors.into_iter().unzip();
        Self { navigator: Navigator::new(solid.clone(), gates), solid, closed, blocking }
    }

    fn blockers(&self) -> Blockers<'_> {
        Blockers { walls: &self.solid, gates: self.navigator.gates(), closed: &self.closed }
    }

    fn is_free(&self, at: Point) -> bool {
        at.min_element() > 0.0
            && at.max_element() < SIDE
            && !self.blocking.iter().any(|shape| shape.contains(at))
    }

    fn has_line(&self, a: Point, b: Point) -> bool {
        let mut edges = self.blocking.iter().flat_map(|shape| Segment::around(shape.corners()));
        self.is_free(a) && self.is_free(b) && edges.all(|edge| edge.meeting(&Segment { a, b }).is_none())
    }

    fn sees(&self, view: View, at: Point) -> bool {
        let (start, angle) = view.cone.sweep();
        view.origin.distance(at) <= view.range
            && (heading(at - view.origin) - start).rem_euclid(360.0) <= angle
            && self.has_line(view.origin, at)
    }

    fn is_reached(&self, light: Light, at: Point) -> bool {
        match light {
            Light::Lamp(view) => self.sees(view, at),
            Light::Directional { facing, shadow } => self.has_line(at, at - direction(facing) * shadow),
        }
    }
}

fn rect(x: f64, y: f64, width: f64, height: f64) -> Polygon {
    Polygon::rect(Rect { min: Point::new(x, y), max: Point::new(x + width, y + height) })
}

fn point() -> impl Strategy<Value = Point> {
    (0.0..SIDE, 0.0..SIDE).prop_map(Point::from)
}

/// Star-shaped, so never self-crossing, and often concave.
fn polygon() -> impl Strategy<Value = Polygon> {
    (point(), 0.0..360.0, prop::collection::vec(0.3..2.5, 3..8)).prop_map(
        |(centre, turn, radii): (_, f64, Vec<f64>)| {
            let step = 360.0 / radii.len() as f64;
            let corners = radii
                .iter()
                .zip(0..)
                .map(|(radius, i)| centre + direction(turn + step * f64::from(i)) * radius);
            Polygon::new(corners.collect()).unwrap()
        },
    )
}

fn shapes() -> impl Strategy<Value = (Vec<Polygon>, Vec<(Polygon, bool)>)> {
    (prop::collection::vec(polygon(), 2..14), prop::collection::vec((polygon(), any::<bool>()), 0..5))
}

fn view() -> impl Strategy<Value = View> {
    let angle = prop_oneof![3 => 5.0..360.0, 1 => Just(360.0)];
    (point(), 0.0..360.0, angle, 2.0..16.0)
        .prop_map(|(origin, facing, angle, range)| View::new(origin, facing, angle, range))
}

fn light() -> impl Strategy<Value = Light> {
    let directional =
        (0.0..360.0, 0.5..8.0).prop_map(|(facing, shadow)| Light::Directional { facing, shadow });
    prop_oneof![3 => view().prop_map(Light::Lamp), 1 => directional]
}

fn is_covered(triangles: &[[Point; 3]], at: Point) -> bool {
    triangles.iter().any(|triangle| {
        let sides = [0, 1, 2].map(|i| (triangle[(i + 1) % 3] - triangle[i]).perp_dot(at - triangle[i]));
        sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
    })
}

/// What `test` says of a point, unless it says otherwise within a centimetre.
fn clear_verdict(at: Point, test: impl Fn(Point) -> bool) -> Option<bool> {
    let verdict = test(at);
    (0..8).all(|i| test(at + direction(45.0 * f64::from(i)) * 0.01) == verdict).then_some(verdict)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn sight_agrees_with_brute_force((walls, doors) in shapes(), view in view(), targets in prop::collection::vec(point(), 120)) {
        let scene = Scene::new(walls, doors);
        for at in targets {
            prop_assert_eq!(view.sees_point(at, scene.blockers()), scene.sees(view, at), "{}", at);
        }
    }

    #[test]
    fn a_disc_is_seen_if_much_of_it_shows_and_never_if_none_does((walls, doors) in shapes(), view in view(), centres in prop::collection::vec(point(), 25)) {
        const RADIUS: f64 = 0.4;
        let scene = Scene::new(walls, doors);
        let fits = |&at: &Point| scene.blockers().clearance(at, RADIUS) >= RADIUS && at.distance(view.origin) > RADIUS;
        for centre in centres.into_iter().filter(fits) {
            let rim = (0..120).map(|i| centre + direction(3.0 * f64::from(i)) * RADIUS);
            let shown = rim.filter(|&at| scene.sees(view, at)).count();
            let is_seen = view.sees_disc(centre, RADIUS, scene.blockers());
            let outlook = view.outlook(scene.blockers());
            prop_assert_eq!(view.may_cover(centre, RADIUS) && view.sees_disc_in(centre, RADIUS, &outlook), is_seen);
            prop_assert!(if is_seen { shown > 0 } else { shown < 30 }, "{shown} of 120 show at {centre}");
        }
    }

    #[test]
    fn in_the_open_a_disc_of_any_size_is_seen_if_any_of_it_is_in_view(view in view(), discs in prop::collection::vec((point(), 0.1..5.0), 25)) {
        for (centre, radius) in discs {
            let shows = |radius: f64| {
                centre.distance(view.origin) <= radius
                    || (0..720).any(|i| view.covers(centre + direction(0.5 * f64::from(i)) * radius))
            };
            if shows(radius - 0.05) == shows(radius + 0.05) {
                prop_assert_eq!(view.covers_disc(centre, radius), shows(radius + 0.05), "{} at {}", radius, centre);
            }
            for point in view.sight_lines(centre, radius) {
                prop_assert!(point.distance(centre) <= radius + 1e-6 && point.distance(view.origin) <= view.range + 1e-6);
            }
        }
    }

    #[test]
    fn light_agrees_with_brute_force((walls, doors) in shapes(), lights in prop::collection::vec((light(), any::<bool>()), 0..12), places in prop::collection::vec(point(), 60)) {
        let scene = Scene::new(walls, doors);
        let lighting = Lighting::new(0.1, (0..).zip(lights.iter().map(|&(light, _)| light)));
        for at in places {
            let brightness = lighting.brightness(at, scene.blockers(), |light| lights[light as usize].1);
            let is_reached = lights.iter().any(|&(light, is_on)| is_on && scene.is_reached(light, at));
            prop_assert_eq!(brightness >= LIT, is_reached, "{}", at);
        }
    }

    #[test]
    fn the_drawn_cone_covers_what_sight_sees((walls, doors) in shapes(), view in view(), places in prop::collection::vec(point(), 150)) {
        let scene = Scene::new(walls, doors);
        let fan: Vec<_> = view.rim(scene.blockers()).windows(2).map(|pair| [view.origin, pair[0], pair[1]]).collect();
        for at in places {
            if let Some(is_seen) = clear_verdict(at, |at| view.sees_point(at, scene.blockers())) {
                prop_assert_eq!(is_covered(&fan, at), is_seen, "{}", at);
            }
        }
    }

    #[test]
    fn the_drawn_light_covers_the_floor_that_is_lit((walls, doors) in shapes(), light in light(), places in prop::collection::vec(point(), 100)) {
        let scene = Scene::new(walls, doors);
        let area = light.lit_area(scene.blockers());
        for at in places.into_iter().filter(|&at| scene.is_free(at)) {
            if let Some(is_lit) = clear_verdict(at, |at| light.brightness(at, scene.blockers()) >= LIT) {
                prop_assert_eq!(is_covered(&area, at), is_lit, "{}", at);
            }
        }
    }
}

fn sees_across(scene: &Scene, from: [f64; 2], to: [f64; 2]) -> bool {
    let view = View::new(from.into(), 0.0, 360.0, 30.0);
    let drawn_reach = view.rim(scene.blockers()).iter().any(|at| at.x > 11.5 && at.y > 9.5);
    assert_eq!(drawn_reach, view.sees_disc(to.into(), 0.4, scene.blockers()));
    drawn_reach
}

#[test]
fn nothing_is_seen_through_a_seam_a_t_junction_or_a_door_frame() {
    let (upper, lower) = (|| rect(10.0, 0.0, 1.0, 10.0), || rect(10.0, 10.0, 1.0, 10.0));
    let seam = Scene::new(vec![upper(), lower()], vec![]);
    let junction = Scene::new(vec![rect(0.0, 0.0, 20.0, 10.0), lower()], vec![]);
    let door = |is_closed| Scene::new(vec![upper()], vec![(lower(), is_closed)]);
    let sees =
        [seam, junction, door(true), door(false)].map(|scene| sees_across(&scene, [5.0, 10.0], [15.0, 10.0]));
    assert_eq!(sees, [false, false, false, true]);
}

#[test]
fn nothing_is_seen_between_walls_or_doors_that_touch_at_a_corner() {
    let (left, right) = (|| rect(0.0, 10.0, 10.0, 10.0), || rect(10.0, 0.0, 10.0, 10.0));
    let mut cells = Scene::new(vec![], vec![]);
    let grid = Grid::new(10.0, 2, 2, vec![false, true, true, false]);
    cells.solid = Arc::new(Solid::new(Point::splat(SIDE), Some(&grid), &[]));
    let with_door = Scene::new(vec![left()], vec![(right(), true)]);
    for scene in [cells, Scene::new(vec![left(), right()], vec![]), with_door] {
        assert!(!sees_across(&scene, [5.0, 5.0], [15.0, 15.0]));
    }
}

#[test]
fn a_body_half_behind_a_corner_or_half_in_the_cone_is_seen() {
    let scene = Scene::new(vec![rect(8.0, 0.0, 1.0, 10.0)], vec![]);
    let view = View::new(Point::new(2.0, 10.0), 0.0, 90.0, 15.0);
    let sees = |x, y| {
        let at = Point::new(x, y);
        (view.sees_point(at, scene.blockers()), view.sees_disc(at, 0.4, scene.blockers()))
    };
    assert_eq!([sees(12.0, 9.7), sees(12.0, 9.5)], [(false, true), (false, false)]);
    assert_eq!([sees(7.0, 15.5), sees(7.0, 15.6)], [(false, true), (false, false)]);
}

/// The least radius, to 10 cm, at which a sound at [8, 5] reaches [12, 5].
fn radius_needed(scene: &Scene) -> f64 {
    let acoustics =
        Acoustics { blockers: scene.blockers(), navigator: &scene.navigator, muffling: 1.0 / 3.0 };
    let carries = |&tenths: &u32| {
        acoustics.carries(Point::new(8.0, 5.0), f64::from(tenths) / 10.0 + 1e-6, Point::new(12.0, 5.0))
    };
    f64::from((0..999).find(carries).unwrap()) / 10.0
}

#[test]
fn sound_is_muffled_by_each_wall_and_goes_round_corners_and_through_open_doors() {
    let wall = |x| rect(x, 0.0, 0.5, SIDE);
    let doorway = |is_closed| {
        let walls = vec![rect(9.5, 0.0, 1.0, 7.0), rect(9.5, 8.0, 1.0, 12.0)];
        Scene::new(walls, vec![(rect(9.5, 7.0, 1.0, 1.0), is_closed)])
    };
    let scenes = [
        Scene::new(vec![], vec![]),
        Scene::new(vec![wall(10.0)], vec![]),
        Scene::new(vec![wall(9.0), wall(10.0)], vec![]),
        doorway(false),
        doorway(true),
    ];
    assert_eq!(scenes.map(|scene| radius_needed(&scene)), [4.0, 12.0, 36.0, 6.0, 12.0]);
}

#[test]
fn a_space_is_tight_once_the_share_of_hits_is_reached() {
    let corridor = Scene::new(vec![rect(0.0, 8.0, 20.0, 1.0), rect(0.0, 11.0, 20.0, 1.0)], vec![]);
    let verdicts = |pattern| {
        let probe = AreaProbe { rays: 4, pattern, range: 3.0 };
        [0.25, 0.5, 0.75].map(|share| probe.is_tight(Point::splat(10.0), share, corridor.blockers()))
    };
    assert_eq!(verdicts(Pattern::Radial), [true, true, false], "two of four rays hit");
    assert_eq!(verdicts(Pattern::Square), [true, true, true], "all four diagonals hit");
}

#[test]
fn square_rays_end_evenly_along_a_square() {
    let (open, centre) = (Scene::new(vec![], vec![]), Point::splat(10.0));
    let ends = AreaProbe { rays: 8, pattern: Pattern::Square, range: 2.0 }.cast(centre, open.blockers());
    let expected = [[2, 2], [0, 2], [-2, 2], [-2, 0], [-2, -2], [0, -2], [2, -2], [2, 0]];
    assert_eq!(ends.map(|(end, _)| (end - centre).as_ivec2().to_array()).collect::<Vec<_>>(), expected);
}
