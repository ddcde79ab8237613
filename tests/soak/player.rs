//! A player who presses everything, and walks up to things so that the presses matter.

use glassmind::{
    Id, Point,
    world::{Command, Level, Stance},
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value as Json;

use crate::ground::{corners, items, point};

/// On average, in ticks.
const BETWEEN_PRESSES: u32 = 12;
const BETWEEN_WHIMS: u32 = 400;

pub struct Player {
    random: Pcg32,
    size: Point,
    sights: Vec<Point>,
    minions: Vec<String>,
    recipes: Vec<String>,
    wares: Vec<String>,
    sensors: Vec<String>,
    /// The points still to walk to, the next one last.
    way: Vec<Point>,
}

/// The first of `fields` that each entry has, and a name that no level knows.
fn names(list: &Json, fields: &[&str]) -> Vec<String> {
    let names = items(list).iter().filter_map(|entry| fields.iter().find_map(|field| entry[field].as_str()));
    names.chain(["nonesuch"]).map(str::to_owned).collect()
}

impl Player {
    pub fn new(level: &Json, seed: u64) -> Self {
        let adventure = match level["adventure"].as_str() {
            Some(name) => crate::read(&format!("assets/adventures/{name}.json")),
            None => level["adventure"].clone(),
        };
        let place = |thing: &Json| {
            let corners = corners(thing);
            point(&thing["at"])
                .or((!corners.is_empty()).then(|| corners.iter().sum::<Point>() / corners.len() as f64))
        };
        let size = point(&level["size"]).unwrap();
        let things = ["props", "agents", "lights"].into_iter().flat_map(|list| items(&level[list]));
        Self {
            random: Pcg32::seed_from_u64(seed),
            size,
            sights: things.filter_map(place).chain([size / 2.0]).collect(),
            minions: names(&level["minions"]["types"], &["id"]),
            recipes: names(&adventure["recipes"], &["id", "makes"]),
            wares: names(&adventure["wares"], &["id"]),
            sensors: names(&level["sensors"], &["address"]),
            way: Vec::new(),
        }
    }

    /// What it does on seeing this state line.
    pub fn act(&mut self, state: &Json, level: &Level, gives_up: bool) -> Vec<Command> {
        let at = point(&state["player"]["at"]).unwrap_or(self.size / 2.0);
        let mut commands = Vec::from_iter(gives_up.then(|| Command::Kill("player".into())));
        if self.random.random_ratio(1, BETWEEN_WHIMS)
            || (self.way.is_empty() && self.random.random_ratio(1, 90))
        {
            let sight = pick(&mut self.random, &self.sights);
            self.way = level.find_path_near(at, sight, 0.4).unwrap_or_default();
            self.way.reverse();
            // Doors do not stop it from trying.
            self.way.insert(0, sight);
        }
        if let Some(&next) = self.way.last() {
            commands.push(Command::Move((next - at).normalize_or_zero()));
            if at.distance(next) < 0.3 {
                self.way.pop();
                commands.extend(self.way.is_empty().then_some(Command::Interact));
            }
        }
        while self.random.random_ratio(1, BETWEEN_PRESSES) {
            commands.push(self.press(at));
        }
        commands
    }

    fn press(&mut self, at: Point) -> Command {
        let random = &mut self.random;
        let offset = Point::new(random.random_range(-1.0..1.0), random.random_range(-1.0..1.0));
        // The pointer may also be right on the player, or off the map.
        let aim = pick(random, &[at, at + 8.0 * offset, at + 8.0 * offset, self.size * (0.5 + 0.6 * offset)]);
        let (kind, group) = (Id::from(pick(random, &self.minions)), random.random_range(1..=10));
        match random.random_range(0..18) {
            0 => Command::Move(1.5 * offset),
            1 => Command::Stance(pick(random, &[Stance::Crouch, Stance::Walk, Stance::Run])),
            2 => Command::Face(aim),
            3 | 4 => Command::Strike,
            5 => Command::Throw(aim),
            6..=8 => Command::Interact,
            9 => Command::Spawn { kind, group, at: aim },
            10 => Command::Path { kind, group, to: aim, adds: random.random() },
            11 | 12 => Command::Choose(random.random_range(1..=4)),
            13 => Command::Continue,
            14 => Command::Leave,
            15 => {
                let using =
                    (0..random.random_range(0..2)).map(|_| pick(random, &self.wares).into()).collect();
                Command::Craft { recipe: pick(random, &self.recipes).into(), using }
            }
            16 => Command::Write {
                at: [random.random_range(0..10), random.random_range(0..10)],
                across: random.random(),
                text: pick(random, &["A", "E", "_", "MOON"]).to_owned(),
            },
            _ => Command::Sense {
                address: pick(random, &self.sensors),
                values: (0..3).map(|_| random.random_range(-25.0..25.0)).collect(),
            },
        }
    }
}

fn pick<T: Clone>(random: &mut Pcg32, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())].clone()
}
