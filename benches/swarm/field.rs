//! The level `swarm` at any size: its walls repeat or are cut off, so that the density stays the same.

use std::error::Error;

use glassmind::{Project, world::Level};
use serde_json::{Value, json};

/// x, y, width and height.
pub type Rect = [f64; 4];

pub struct Field {
    pub side: f64,
    pub walls: Vec<Rect>,
    file: Value,
}

impl Field {
    pub fn new(agents: usize) -> Result<Self, Box<dyn Error>> {
        let mut file: Value = serde_json::from_str(include_str!("../../levels/swarm.json"))?;
        let tile = file["size"][0].as_f64().ok_or("swarm has no size")?;
        let side = tile * (agents as f64 / 10_000.0).sqrt();
        let tiled = |list: &Value| -> Result<Vec<Rect>, serde_json::Error> {
            let rects = list.as_array().into_iter().flatten();
            let rects: Vec<Rect> =
                rects.map(|entry| serde_json::from_value(entry["rect"].clone())).collect::<Result<_, _>>()?;
            let starts = || (0..).map(|nth| f64::from(nth) * tile).take_while(|&start| start < side);
            let corners = starts().flat_map(|top| starts().map(move |left| (left, top)));
            let moved = corners
                .flat_map(|(left, top)| rects.iter().map(move |[x, y, w, h]| [x + left, y + top, *w, *h]));
            Ok(moved.filter(|[x, y, w, h]| x + w / 2.0 < side && y + h / 2.0 < side).collect())
        };
        let (walls, doors) = (tiled(&file["walls"])?, tiled(&file["props"])?);
        let door_id = |nth: usize| format!("gate_{nth}");
        file["size"] = json!([side, side]);
        file["walls"] = walls.iter().map(|rect| json!({ "rect": rect })).collect();
        let door = |(nth, rect)| json!({ "id": door_id(nth), "type": "door", "rect": rect });
        file["props"] = doors.iter().enumerate().map(door).collect();
        file["circuits"][0]["outputs"]["open"] = (0..doors.len()).map(door_id).collect();
        for team in file["scatter"].as_array_mut().into_iter().flatten() {
            team["count"] = (agents / 2).into();
        }
        Ok(Self { side, walls, file })
    }

    /// With one fixed body, of the team `posts`, for every fifty agents.
    pub fn with_posts(mut self, agents: usize) -> Self {
        let posts = json!({ "name": "post", "archetype": "brawler", "tree": "idle", "fixed": true, "team": "posts", "count": agents / 50 });
        if let Some(scatter) = self.file["scatter"].as_array_mut() {
            scatter.push(posts);
        }
        self.file["allies"] = json!([["red", "posts"], ["blue", "posts"]]);
        self
    }

    /// With these in place of its two teams.
    pub fn with_scatter(mut self, entries: Vec<Value>) -> Self {
        self.file["scatter"] = entries.into();
        self
    }

    /// With a player in one corner, who cannot die.
    pub fn with_player(mut self) -> Self {
        self.file["player"] = json!({ "at": [1, 1], "health": 1e9 });
        self
    }

    pub fn load(&self) -> Result<Level, Box<dyn Error>> {
        load(&self.file)
    }
}

pub fn load(file: &Value) -> Result<Level, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("level.json");
    std::fs::write(&path, file.to_string())?;
    Ok(Project::built_in(glassmind::registry()).load_level(&path.to_string_lossy())?)
}
