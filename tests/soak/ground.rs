//! Where a body may not be, worked out with none of the engine's geometry.

use glassmind::{Point, world::World};
use serde_json::Value as Json;

/// Metres. A crowd may press a body against a wall, but never bring its centre this near.
const TOO_NEAR: f64 = 0.1;

pub struct Ground {
    size: Point,
    blocks: Vec<Block>,
}

struct Block {
    /// `None` for a wall.
    door: Option<String>,
    corners: Vec<Point>,
    bounds: [Point; 2],
}

/// `None` if it is not two finite numbers.
pub fn point(json: &Json) -> Option<Point> {
    Some(Point::new(json[0].as_f64()?, json[1].as_f64()?))
}

pub fn items(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// Of a `rect` or a `polygon`; none if it has neither.
pub fn corners(shape: &Json) -> Vec<Point> {
    match serde_json::from_value::<[f64; 4]>(shape["rect"].clone()) {
        Ok([x, y, w, h]) => [[x, y], [x + w, y], [x + w, y + h], [x, y + h]].map(Point::from).into(),
        Err(_) => items(&shape["polygon"]).iter().filter_map(point).collect(),
    }
}

impl Ground {
    pub fn of(level: &Json, world: &World) -> Self {
        assert!(level["grid"].is_null(), "the soak cannot see the walls of a grid");
        let walls = world.walls().iter().map(|wall| Block::new(None, wall.corners().to_vec()));
        let doors = items(&level["props"]).iter().filter(|prop| prop["type"] == "door");
        let doors =
            doors.map(|door| Block::new(Some(door["id"].as_str().unwrap().to_owned()), corners(door)));
        Self { size: point(&level["size"]).unwrap(), blocks: walls.chain(doors).collect() }
    }

    /// Judges every living body of a state line.
    pub fn judge(&self, state: &Json) -> Result<(), String> {
        for body in items(&state["agents"]).iter().chain(Some(&state["player"]).filter(|it| it.is_object())) {
            let id = body["id"].as_str().unwrap_or("the player");
            let at = point(&body["at"]).ok_or_else(|| format!("the place of {id} is not finite"))?;
            if at.min(self.size - at).min_element() < TOO_NEAR {
                return Err(format!("{id} is outside the level, at {at}"));
            }
            let is_solid =
                |block: &&Block| block.door.as_ref().is_none_or(|id| state["props"][id]["on"] != true);
            if let Some(block) = self.blocks.iter().filter(|block| block.holds(at)).find(is_solid) {
                return Err(format!("{id} is inside {}, at {at}", block.door.as_deref().unwrap_or("a wall")));
            }
        }
        Ok(())
    }
}

impl Block {
    fn new(door: Option<String>, corners: Vec<Point>) -> Self {
        let least = corners.iter().copied().reduce(Point::min).unwrap() - TOO_NEAR;
        let most = corners.iter().copied().reduce(Point::max).unwrap() + TOO_NEAR;
        Self { door, corners, bounds: [least, most] }
    }

    fn holds(&self, at: Point) -> bool {
        let [least, most] = &self.bounds;
        if at.x < least.x || at.x > most.x || at.y < least.y || at.y > most.y {
            return false;
        }
        let mut is_inside = false;
        for (&a, &b) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            let along = ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
            if at.distance(a.lerp(b, along)) < TOO_NEAR {
                return true;
            }
            is_inside ^=
                (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
        }
        is_inside
    }
}
