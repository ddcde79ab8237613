use proptest::prelude::*;

use super::*;
use crate::geometry::{Point, Polygon, Segment};

fn corners(shape: &Value) -> Vec<Point> {
    match serde_json::from_value::<[f64; 4]>(shape["rect"].clone()) {
        Ok([x, y, width, height]) => {
            sketch::Figure::boxed(Point::new(x, y), Point::new(width, height)).points
        }
        Err(_) => serde_json::from_value(shape["polygon"].clone()).unwrap(),
    }
}

fn area(shapes: &Value) -> f64 {
    let one =
        |shape| Segment::around(&corners(shape)).map(|edge| edge.a.perp_dot(edge.b)).sum::<f64>().abs() / 2.0;
    shapes.as_array().unwrap().iter().map(one).sum()
}

fn drawn(kind: &str, points: &str) -> (Value, String) {
    objects(&format!(r#"<object id="7" type="{kind}"><polygon points="{points}"/></object>"#))
}

const BOW_TIE: &str = "0,0 32,32 32,0 0,32";
/// Both of its loops go the same way round.
const RING: &str = "0,0 48,0 48,48 0,48 0,0 16,16 32,16 32,32 16,32 16,16";

#[test]
fn a_room_drawn_as_one_outline_keeps_its_wall_and_its_floor() {
    let (level, notes) = case("room-outline.tmx");
    assert_eq!(area(&level["walls"]), 32.0);
    assert_eq!(level["player"]["at"], json!([5.5, 4.5]));
    assert!(notes.contains("repaired an object with no type or name (id 1): its outline touches"), "{notes}");
}

#[test]
fn a_tangled_wall_covers_what_tiled_fills() {
    let spiked = "0,0 32,0 48,0 32,0 32,32 0,32";
    let pinched = "0,0 32,0 32,32 16,0 0,32";
    for (points, expected) in [(BOW_TIE, 2.0), (RING, 8.0), (spiked, 4.0), (pinched, 2.0)] {
        let (level, notes) = drawn("wall", points);
        assert_eq!(area(&level["walls"]), expected, "{points}");
        assert!(notes.contains("repaired \"wall\" (id 7)") && !notes.contains("skipped"), "{notes}");
    }
}

#[test]
fn an_outline_with_no_area_is_a_thin_wall() {
    let (level, notes) = drawn("wall", "16,16 32,16 48,16 24,16");
    assert_eq!(level["walls"], json!([{ "rect": [0.95, 0.95, 2.1, 0.1] }]));
    assert!(notes.contains("(id 7): its outline has no area"), "{notes}");
}

#[test]
fn a_tangled_zone_or_door_stays_one_thing() {
    for (kind, points, expected) in [("zone", BOW_TIE, 2.0), ("door", RING, 8.0)] {
        let (level, notes) = drawn(kind, points);
        assert_eq!(level["props"].as_array().unwrap().len(), 1);
        assert!((area(&level["props"]) - expected).abs() < 0.02, "{level}");
        assert!(notes.contains("repaired"), "{notes}");
    }
}

#[test]
fn a_tiles_tangled_collision_shape_is_repaired_in_each_cell() {
    let shape = r#"<object><polygon points="0,0 16,16 16,0 0,16"/></object>"#;
    let map = tmx(&layer(r#"name="Rocks""#, "2,0,2,0, 0,0,0,0, 0,0,0,0"));
    let (level, notes) = plainly(&map.replace(r#"<object width="8" height="4"/>"#, shape));
    assert_eq!(area(&level["walls"]), 1.0);
    assert!(notes.contains("repaired a tile of the layer \"Rocks\""), "{notes}");
}

#[test]
fn walls_with_too_many_corners_are_refused_before_they_are_built() {
    let refusal =
        import(&case_path("many-ellipses.tmx"), &Options::default(), &project()).err().unwrap().to_string();
    assert!(
        refusal.contains("with this, the map is too detailed") && refusal.contains("1000000 corners"),
        "{refusal}"
    );

    // A star whose edges cross about a billion times.
    let corner = |step: u32| crate::geometry::direction(f64::from(step) * 179.3) * 2e4 + 2e4;
    let points: Vec<_> = (0..50_000).map(corner).map(|at| format!("{},{}", at.x, at.y)).collect();
    let star = format!(
        r#"<objectgroup name="Walls"><object><polygon points="{}"/></object></objectgroup>"#,
        points.join(" ")
    );
    assert!(error(&tmx(&star)).contains("more than the limit of 1000000 corners"));
}

fn is_filled(outline: &[Point], at: Point) -> bool {
    let is_passed = |Segment { a, b }: &Segment| {
        (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
    };
    Segment::around(outline).filter(is_passed).count() % 2 == 1
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    /// So coarse a lattice makes edges touch and overlap as often as they cross.
    #[test]
    fn any_outline_becomes_simple_polygons_that_fill_the_same_places(
        outline in prop::collection::vec((0..7u8, 0..7u8), 3..20),
    ) {
        let outline: Vec<_> = outline.into_iter().map(|(x, y)| Point::new(x.into(), y.into())).collect();
        let simple = |points| Polygon::new(points).unwrap();
        let pieces: Vec<_> = repair::pieces(&outline).into_iter().map(simple).collect();
        let whole = repair::whole(&outline).map(simple);
        let mut wrong_in_whole = 0;
        for step in 0..400 {
            let at = Point::new(f64::from(step % 20), f64::from(step / 20)) * 0.3 + Point::new(0.113_17, 0.071_39);
            if Segment::around(&outline).all(|edge| edge.a == edge.b || edge.distance(at) > 0.003) {
                let expected = is_filled(&outline, at);
                prop_assert_eq!(pieces.iter().any(|piece| piece.contains(at)), expected, "{}", at);
                wrong_in_whole += usize::from(whole.as_ref().is_some_and(|whole| whole.contains(at)) != expected);
            }
        }
        // A slit may pass through a sample.
        prop_assert!(wrong_in_whole <= 1, "{wrong_in_whole}");
    }
}
