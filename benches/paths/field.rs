//! The paths of a crowd: short walks on an open field of scattered walls, and on one with ten times as many.

use std::{error::Error, f64::consts::TAU};

use glassmind::{Point, world::Level};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use super::measure::{Ready, mean_times};

const RADIUS: f64 = 0.4;
const WALLS: [usize; 2] = [500, 5_000];
const SQUARE_METRES_PER_WALL: f64 = 160.0;
const WALLS_PER_DOOR: usize = 100;
const QUERIES: usize = 10_000;

type Walk = [Point; 2];

struct Field {
    ready: Ready,
    /// To open floor, 15 to 40 m away.
    walks: Vec<Walk>,
    /// As far, but to a goal inside a wall.
    partial_walks: Vec<Walk>,
}

impl Field {
    fn new(walls: usize) -> Result<Field, Box<dyn Error>> {
        let rng = &mut Pcg32::seed_from_u64(1);
        let side = (walls as f64 * SQUARE_METRES_PER_WALL).sqrt().round();
        let ready = Ready::measure(&level(walls, side, rng), RADIUS)?;
        let is_floor = |at: Point| ready.level.find_path(at, at, RADIUS).is_some();
        let mut walks_to = |floor: bool| {
            let is_wanted = |&[from, to]: &Walk| {
                to.min_element() > 0.0 && to.max_element() < side && is_floor(to) == floor && is_floor(from)
            };
            std::iter::repeat_with(|| walk(side, rng)).filter(is_wanted).take(QUERIES).collect()
        };
        Ok(Field { walks: walks_to(true), partial_walks: walks_to(false), ready })
    }
}

fn level(walls: usize, side: f64, rng: &mut Pcg32) -> Value {
    let mut rect = || {
        let (long, thick) = (rng.random_range(2.0..8.0), rng.random_range(0.6..2.0));
        let [width, height]: [f64; 2] = if rng.random() { [long, thick] } else { [thick, long] };
        [rng.random_range(0.0..side - width), rng.random_range(0.0..side - height), width, height]
    };
    let doors: Vec<_> =
        (0..walls / WALLS_PER_DOOR).map(|_| json!({ "type": "door", "rect": rect() })).collect();
    let walls: Vec<_> = (0..walls).map(|_| json!({ "rect": rect() })).collect();
    json!({ "kind": "level", "size": [side, side], "walls": walls, "props": doors })
}

fn walk(side: f64, rng: &mut Pcg32) -> Walk {
    let from = Point::new(rng.random_range(0.0..side), rng.random_range(0.0..side));
    [from, from + Point::from_angle(rng.random_range(0.0..TAU)) * rng.random_range(15.0..40.0)]
}

pub fn compare_sizes() -> Result<(), Box<dyn Error>> {
    let fields = [Field::new(WALLS[0])?, Field::new(WALLS[1])?];
    let [small, large] = &fields;
    let row = |name: &str, [small, large]: [f64; 2]| {
        println!("{name:<28} {small:>10.2} {large:>12.2} {:>6.2}", large / small);
    };
    let times = |walks: fn(&Field) -> &[Walk], find: fn(&Level, Point, Point, f64) -> Option<Vec<Point>>| {
        let on = |field: &Field, &[from, to]: &Walk| find(&field.ready.level, from, to, RADIUS).is_some();
        mean_times([walks(small), walks(large)], [&|walk| on(small, walk), &|walk| on(large, walk)])
    };
    println!("open field, radius {RADIUS}        {} walls   {} walls  ratio", WALLS[0], WALLS[1]);
    row("path of 15 to 40 m, µs", times(|field| &field.walks, Level::find_path));
    row("to a goal in a wall, µs", times(|field| &field.partial_walks, Level::find_path_near));
    row("ready in ms", fields.each_ref().map(|field| field.ready.seconds * 1e3));
    row("MB held", fields.each_ref().map(|field| field.ready.held_bytes as f64 / 1e6));
    row("MB at the peak", fields.each_ref().map(|field| field.ready.peak_bytes as f64 / 1e6));
    Ok(())
}
