use super::*;
use crate::geometry::{Grid, direction};

fn end(path: &Path) -> Point {
    path.points[path.points.len() - 1]
}

/// A wall across the level at x = 10 to 11, with a doorway from y = 9 to 10.
fn wall_with_doorway() -> [Polygon; 2] {
    [rect(10.0, 0.0, 1.0, 9.0), rect(10.0, 10.0, 1.0, 10.0)]
}

#[test]
fn a_point_runs_along_a_wall_from_corner_to_corner() {
    let path =
        navigator(&[rect(5.0, 6.0, 2.0, 14.0)], &[]).find_path(at(2.0, 10.0), at(10.0, 10.0), 0.0, &[]);
    let points = vec![at(2.0, 10.0), at(5.0, 6.0), at(7.0, 6.0), at(10.0, 10.0)];
    assert_eq!(path, Some(Path { points, length: 12.0 }));
}

#[test]
fn a_body_keeps_half_a_metre_where_there_is_room() {
    let walls = [rect(5.0, 6.0, 2.0, 14.0)];
    for radius in [0.1, 0.4] {
        let path = navigator(&walls, &[]).find_path(at(2.0, 10.0), at(10.0, 10.0), radius, &[]).unwrap();
        let clearance = brute_force::BruteForce::new(walls.to_vec()).clearance_of(&path);
        assert!((clearance - 0.5).abs() < 1e-6, "{clearance}");
    }
}

#[test]
fn a_doorway_of_one_metre_admits_only_bodies_that_fit() {
    let navigator = navigator(&wall_with_doorway(), &[]);
    let passes = |radius| navigator.find_path(at(8.0, 2.0), at(13.0, 2.0), radius, &[]).is_some();
    assert_eq!([0.0, 0.4, 0.49, 0.51, 8.0].map(passes), [true, true, true, false, false]);
}

#[test]
fn a_gap_of_exactly_two_radii_is_closed_even_to_a_straight_line() {
    let both = wall_with_doorway();
    for wall_count in 0..=2 {
        let navigator = navigator(&both[..wall_count], &both[wall_count..]);
        for (radius, fits) in [(0.5, false), (0.4999, true), (0.495, true)] {
            for y in [9.5, 9.4] {
                let path = navigator.find_path(at(8.0, y), at(13.0, 9.5), radius, &[true; 2]);
                assert_eq!(path.is_some(), fits, "radius {radius} from y = {y}, {wall_count} walls");
            }
        }
    }
}

#[test]
fn a_body_that_touches_one_side_at_a_time_goes_straight() {
    let navigator = navigator(&[rect(2.0, 0.0, 4.0, 9.0), rect(8.0, 10.0, 4.0, 10.0)], &[]);
    let lines =
        [[at(3.0, 9.5), at(5.0, 9.5)], [at(3.0, 9.5), at(11.0, 9.5)], [at(19.5, 0.5), at(19.5, 19.5)]];
    for [from, to] in lines {
        assert_eq!(navigator.find_path(from, to, 0.5, &[]).unwrap().points, [from, to]);
    }
}

#[test]
fn thousands_of_radii_share_a_few_graphs_and_no_answer_depends_on_another() {
    let (shared, brute) =
        (navigator(&wall_with_doorway(), &[]), brute_force::BruteForce::new(wall_with_doorway().to_vec()));
    let ask = |navigator: &Navigator, radius| navigator.find_path(at(8.0, 2.0), at(13.0, 2.0), radius, &[]);
    for step in 0..2_000 {
        let radius = 0.300_05 + f64::from(step) * 1e-4;
        let path = ask(&shared, radius).unwrap();
        assert!(brute.clearance_of(&path) >= radius, "{radius}");
        if step % 200 == 0 {
            assert_eq!(ask(&navigator(&wall_with_doorway(), &[]), radius), Some(path));
        }
    }
    assert_eq!(shared.graph_count(), 25);
}

#[test]
fn nothing_passes_between_diagonal_cells_or_a_wall_and_the_edge() {
    let grid = Grid::new(1.0, 2, 2, vec![false, true, true, false]);
    let diagonal = Navigator::new(Arc::new(Solid::new(at(2.0, 2.0), Some(&grid), &[])), Vec::new());
    assert_eq!(diagonal.find_path(at(0.5, 0.5), at(1.5, 1.5), 0.0, &[]), None);
    assert_eq!(diagonal.find_path(at(0.0, 1.0), at(2.0, 1.0), 0.0, &[]), None);
    let spike = Polygon::new(vec![at(10.0, 0.0), at(11.0, 20.0), at(9.0, 20.0)]).unwrap();
    assert_eq!(navigator(&[spike], &[]).find_path(at(1.0, 0.0), at(19.0, 0.0), 0.0, &[]), None);
}

#[test]
fn an_end_in_a_corner_is_reached_but_one_in_a_wall_is_not() {
    let navigator = navigator(&wall_with_doorway(), &[]);
    let path = navigator.find_path(at(9.9, 3.0), at(11.0, 20.0), 0.4, &[]).unwrap();
    assert_eq!((path.points[0], end(&path)), (at(9.9, 3.0), at(11.0, 20.0)));
    assert!(path.points[1].distance(at(9.6, 3.0)) < 1e-4);
    assert!(path.points[path.points.len() - 2].distance(at(11.4, 19.6)) < 1e-4);
    assert_eq!(navigator.find_path(at(2.0, 2.0), at(10.5, 3.0), 0.4, &[]), None);
    assert_eq!(navigator.find_path(at(-0.1, 2.0), at(2.0, 2.0), 0.4, &[]), None);
    assert_eq!(navigator.find_path_near(at(10.5, 3.0), at(2.0, 2.0), 0.4, &[]), None);
}

#[test]
fn a_path_to_where_the_body_stands_has_two_points_and_no_length() {
    let navigator = navigator(&[], &[]);
    for (here, radius) in
        [(at(5.0, 5.0), 0.4), (at(0.1, 0.1), 0.4), (at(0.0, 0.0), 0.0), (at(3.0, 3.0), 15.0)]
    {
        assert_eq!(
            navigator.find_path(here, here, radius, &[]),
            Some(Path { points: vec![here; 2], length: 0.0 })
        );
    }
}

#[test]
fn a_closed_door_seals_its_doorway_even_along_the_frame() {
    let navigator = navigator(&wall_with_doorway(), &[rect(10.0, 9.0, 1.0, 1.0)]);
    for (radius, y) in [(0.0, 9.0), (0.0, 9.5), (0.4, 9.5)] {
        let length =
            |closed| navigator.find_path(at(5.0, y), at(15.0, y), radius, &[closed]).map(|p| p.length);
        assert_eq!([false, true, false].map(length), [Some(10.0), None, Some(10.0)]);
    }
}

#[test]
fn a_free_standing_gate_is_walked_around_only_while_closed() {
    let navigator = navigator(&[], &[rect(5.0, 6.0, 2.0, 10.0)]);
    let length = |closed| navigator.find_path(at(2.0, 10.0), at(10.0, 10.0), 0.0, &[closed]).unwrap().length;
    assert_eq!([false, true].map(length), [8.0, 12.0]);
}

#[test]
fn a_partial_path_stops_at_the_door_the_wall_or_the_edge() {
    let navigator = navigator(&wall_with_doorway(), &[rect(10.2, 9.0, 0.6, 1.0)]);
    let stop = |to, closed| end(&navigator.find_path_near(at(2.0, 2.0), to, 0.4, &[closed]).unwrap());
    assert!(stop(at(15.0, 9.5), true).distance(at(9.75, 9.5)) < 0.06);
    assert!(stop(at(10.9, 15.0), true).distance(at(9.6, 15.0)) < 1e-4);
    assert!(stop(at(10.9, 15.0), false).distance(at(11.4, 15.0)) < 1e-4);
    assert!(stop(at(-1e300, 5.0), false).x < 0.41);
    assert_eq!(stop(at(15.0, 9.5), false), at(15.0, 9.5));
}

#[test]
fn absurd_input_gets_an_answer() {
    let huge = Polygon::new(vec![at(-1e300, 15.0), at(1e300, 15.0), at(0.0, 1e300)]).unwrap();
    let blockers = [huge, rect(3.0, 3.0, 0.0, 0.0), rect(4.0, 4.0, 1e-9, 5.0), rect(-50.0, 0.0, 1.0, 1.0)];
    for navigator in [navigator(&blockers, &[]), navigator(&[], &blockers)] {
        for radius in [-1.0, 0.0, 1e-300, 1e-6, 0.4, 1e300] {
            assert_eq!(navigator.find_path(at(1.0, 1.0), at(1e300, -1e300), radius, &[true; 9]), None);
            let path = navigator.find_path_near(at(1.0, 1.0), at(5.0, 18.0), radius, &[true; 9]).unwrap();
            assert!(end(&path).y <= 15.0);
        }
    }
    let nowhere = Navigator::new(Arc::new(Solid::new(Point::ZERO, None, &[])), Vec::new());
    assert_eq!(nowhere.find_path(Point::ZERO, Point::ONE, 0.4, &[]), None);
}

#[test]
fn threads_that_share_a_navigator_get_the_same_paths() {
    let (shared, fresh) = (navigator(&wall_with_doorway(), &[]), navigator(&wall_with_doorway(), &[]));
    let ask = |navigator: &Navigator| navigator.find_path(at(8.0, 2.0), at(13.0, 2.0), 0.4, &[]).unwrap();
    std::thread::scope(|scope| {
        for answer in [0; 4].map(|_| scope.spawn(|| ask(&shared))) {
            assert_eq!(answer.join().unwrap(), ask(&fresh));
        }
    });
}

#[test]
fn the_way_round_a_finely_divided_circle_is_two_tangents_and_an_arc() {
    let circle = (0..12_000).map(|i| at(10.0, 10.0) + direction(f64::from(i) * 0.03) * 4.0).collect();
    let navigator = navigator(&[Polygon::new(circle).unwrap()], &[]);
    let path = navigator.find_path(at(2.0, 10.0), at(18.0, 10.0), 0.0, &[]).unwrap();
    let expected = 2.0 * 48.0_f64.sqrt() + 4.0 * std::f64::consts::FRAC_PI_3;
    assert!((path.length - expected).abs() < 1e-5, "{}", path.length);
}
