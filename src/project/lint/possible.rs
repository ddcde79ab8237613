//! Works out who can get where in a level, and so which doors can open and which signals can change.

use std::sync::Arc;

use super::{inference::Inference, scripts::set_by_scripts};
use crate::{
    circuit::{Role, format::split_pin},
    expr::Value,
    geometry::{BoxTree, Point, Polygon, Rect, Solid},
    nav::{Room, Rooms, USUAL_RADIUS},
    tree::Tree,
    world::{
        Body, Detects, Footprint, GridPlan, Level, Map, Mind, PLAYER, Stage, SwitchedBy, format::Traits,
    },
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Who {
    /// The player's team.
    Player,
    /// Whoever can pick things up and work them.
    Hands,
    Anyone,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Area {
    Room(Room),
    /// Of a barred door, by its prop.
    Doorway(u32),
}

/// Something that may come about in play.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    /// Stands for all that is not looked into.
    Anything,
    Reaches(Who, Area),
    /// A hand gets to the prop.
    Touched(u32),
    /// The prop's `on` changes.
    Switched(u32),
    Unlocked(u32),
    /// A node of a circuit instance changes.
    Changed(usize, u32),
    /// `level.win` changes.
    Won,
}

pub(super) struct Possible<'a> {
    level: &'a Level,
    /// As the level opens.
    stage: &'a Stage,
    /// The doors that start shut, and locked or wired.
    pub barred: Vec<(u32, &'a Polygon)>,
    doorways: BoxTree,
    /// With those doors as walls, for the smallest body that moves.
    rooms: Rooms,
    facts: Inference<Fact>,
}

/// What stops bodies, if these doors stay shut.
pub(super) fn solid_with(map: &Map, doors: &[&Polygon]) -> Arc<Solid> {
    if doors.is_empty() {
        return map.solid.clone();
    }
    let walls = map.terrain.walls.iter().filter_map(|wall| Polygon::new(wall.corners.clone()).ok());
    let blockers: Vec<_> = walls.chain(doors.iter().copied().cloned()).collect();
    let grid = map.terrain.grid.as_ref().map(GridPlan::to_grid);
    Arc::new(Solid::new(map.terrain.size, grid.as_ref(), &blockers))
}

pub(super) fn barred_doors(stage: &Stage) -> Vec<(u32, &Polygon)> {
    let barred = stage.props().filter(|(.., door)| !door.on && (door.is_locked || door.is_wired));
    barred.filter_map(|(index, plan, _)| Some((index, plan.door_shape()?))).collect()
}

fn has_hands(tree: &Tree<Mind>) -> bool {
    tree.labels.iter().any(|label| label.type_name == "interact")
}

impl<'a> Possible<'a> {
    pub fn new(level: &'a Level, stage: &'a Stage) -> Self {
        let barred = barred_doors(stage);
        let shapes: Vec<_> = barred.iter().map(|&(_, shape)| shape).collect();
        let movers = Self::traits(level).filter(|traits| !traits.fixed);
        let radius = movers.map(|traits| traits.radius).reduce(f64::min).unwrap_or(USUAL_RADIUS);
        let mut possible = Self {
            level,
            stage,
            doorways: BoxTree::new(shapes.iter().map(|shape| shape.bounds())),
            rooms: Rooms::new(solid_with(&level.map, &shapes), radius),
            barred,
            facts: Inference::new(),
        };
        possible.facts.add([], Fact::Anything);
        possible.add_starts();
        possible.add_doors();
        possible.add_props();
        possible.add_circuits();
        possible.add_scripts();
        possible
    }

    pub fn knows(&self, fact: Fact) -> bool {
        self.facts.knows(fact)
    }

    /// Whether a signal may ever have another value than it opens with.
    pub fn can_change(&self, signal: &str) -> bool {
        self.knows(self.change_of(signal))
    }

    /// If `signal` is the death of a body or a team, one of them that no enemy can get to.
    pub fn safe_body(&self, signal: &str) -> Option<&'a Body> {
        let (id, pin) = split_pin(signal);
        let (rules, bodies) = (&self.level.rules, &self.level.bodies);
        let player = &bodies[self.level.player.as_ref()?.body as usize];
        let is_named =
            |body: &&Body| body.id.as_str() == id || rules.teams[body.team as usize].as_str() == id;
        // Minions are spawned from afar, and a third team fights on its own.
        let has_other_enemies = |body: &Body| {
            let is_enemy =
                |team| team != body.team && team != player.team && !rules.allies.contains(&(team, body.team));
            rules.minions.is_some() || (0..rules.teams.len() as u32).any(is_enemy)
        };
        let is_safe = |body: &&Body| {
            let reach = player.radius() + player.traits.longest_reach() + body.radius();
            let is_reached = |area| self.knows(Fact::Reaches(Who::Player, area));
            !has_other_enemies(body)
                && !self.in_reach_of(body.at, reach + self.rooms.border()).into_iter().any(is_reached)
        };
        if pin.is_none_or(|pin| !pin.eq_ignore_ascii_case("dead")) || self.stage.owners_named(id) != 1 {
            return None;
        }
        bodies.iter().filter(is_named).filter(|body| body.team != player.team).find(is_safe)
    }

    fn traits(level: &Level) -> impl Iterator<Item = &Traits> {
        let later = level.rules.blueprints.iter().map(|blueprint| &*blueprint.traits);
        level.bodies.iter().map(|body| &*body.traits).chain(later)
    }

    fn change_of(&self, name: &str) -> Fact {
        let Some(signal) = self.stage.find_signal(name) else { return Fact::Anything };
        let pin = self.stage.pin(signal).map_or("", |pin| pin.name);
        match (signal.prop(), signal.port()) {
            (Some(prop), _) if self.follows_on(prop, pin) => Fact::Switched(prop),
            (_, Some((instance, port))) => {
                Fact::Changed(instance, self.stage.circuits.instances[instance].circuit().ports[port].node)
            }
            _ if pin == "win" && split_pin(name).0 == "level" => Fact::Won,
            _ => Fact::Anything,
        }
    }

    /// Whether a prop's pin changes only if its `on` can.
    fn follows_on(&self, prop: u32, pin: &str) -> bool {
        let own_pins = self.stage.plan(prop).kind.info().pins;
        matches!(pin, "on" | "off") || own_pins.iter().any(|own| own.name == pin && own.follows_on)
    }

    /// What comes of setting a signal.
    fn effect_of(&self, name: &str) -> Fact {
        let is_lock = split_pin(name).1.is_some_and(|pin| pin.eq_ignore_ascii_case("locked"));
        let door = self.stage.find_signal(name).and_then(|signal| signal.prop()).filter(|_| is_lock);
        door.map_or_else(|| self.change_of(name), Fact::Unlocked)
    }

    fn areas(&self, rooms: Vec<Room>, around: Rect) -> Vec<Area> {
        let mut areas: Vec<_> = rooms.into_iter().map(Area::Room).collect();
        self.doorways.within(around, |door| {
            let (prop, shape) = self.barred[door];
            areas.extend(shape.bounds().overlaps(around).then_some(Area::Doorway(prop)));
        });
        areas
    }

    fn in_reach_of(&self, at: Point, reach: f64) -> Vec<Area> {
        self.areas(self.rooms.in_reach_of(at, reach), Rect::around([at]).grown(reach))
    }

    fn beside(&self, shape: &Polygon, margin: f64) -> Vec<Area> {
        self.areas(self.rooms.beside(shape, margin), shape.bounds().grown(margin))
    }

    fn add_reaching(&mut self, who: Who, areas: &[Area], conclusion: Fact) {
        for &area in areas.iter() {
            self.facts.add([Fact::Reaches(who, area)], conclusion);
        }
    }

    fn add_starts(&mut self) {
        let level = self.level;
        let body = |index: u32| &level.bodies[index as usize];
        let player = level.player.iter().map(|player| (body(player.body).at, body(player.body).team, true));
        let agents = level
            .agents
            .iter()
            .map(|agent| (body(agent.body).at, body(agent.body).team, has_hands(&agent.tree)));
        let waves = level.rules.waves.iter().flat_map(|wave| &wave.parties).map(|(party, _)| party);
        let spawners = level.map.terrain.props.iter().filter_map(|plan| plan.kind.party());
        let parties = waves.chain(spawners).map(|party| {
            let team = level.rules.blueprints[party.blueprint].team;
            (party.at, team, has_hands(&level.spawnable_trees[party.blueprint]))
        });
        for (at, team, has_hands) in player.chain(agents).chain(parties) {
            let is_players = level.rules.teams[team as usize].as_str() == PLAYER;
            for room in self.rooms.at(at) {
                for (who, is) in [(Who::Anyone, true), (Who::Hands, has_hands), (Who::Player, is_players)] {
                    if is {
                        self.facts.add([], Fact::Reaches(who, Area::Room(room)));
                    }
                }
            }
        }
    }

    fn add_doors(&mut self) {
        for (door, shape) in self.barred.clone() {
            let (areas, opens) = (self.beside(shape, self.rooms.border()), Fact::Switched(door));
            for &area in &areas {
                for who in [Who::Player, Who::Hands, Who::Anyone] {
                    let [outside, inside] = [area, Area::Doorway(door)].map(|area| Fact::Reaches(who, area));
                    self.facts.add([outside, opens], inside);
                    // The next doorway has a rule of its own, which waits for its door.
                    if matches!(area, Area::Room(_)) {
                        self.facts.add([inside], outside);
                    }
                }
            }
            self.add_reaching(Who::Hands, &areas, Fact::Touched(door));
            if !self.stage.props[door as usize].is_wired {
                self.facts.add([Fact::Unlocked(door)], opens);
                if let Some(key) = self.key_of(door) {
                    self.facts.add([Fact::Touched(door), Fact::Touched(key)], opens);
                }
            }
        }
    }

    pub fn key_of(&self, door: u32) -> Option<u32> {
        self.stage.find_signal(self.stage.plan(door).kind.key()?)?.prop()
    }

    fn add_props(&mut self) {
        let (level, stage) = (self.level, self.stage);
        let reach = Self::traits(level).map(|traits| traits.radius + traits.reach).fold(0.0, f64::max);
        let crates = level.map.terrain.props.iter().filter(|plan| plan.is_crate());
        let crate_size = crates.map(|plan| 2.0 * plan.radius).reduce(f64::max);
        for (index, plan, prop) in stage.props() {
            let switched = Fact::Switched(index);
            match plan.kind.info().switched_by {
                // It has rules of its own.
                _ if self.barred.binary_search_by_key(&index, |door| door.0).is_ok() => {}
                SwitchedBy::Anything => self.facts.add([], switched),
                SwitchedBy::Hands => {
                    self.add_reaching(Who::Hands, &self.in_reach_of(prop.at, reach), Fact::Touched(index));
                    self.facts.add([Fact::Touched(index)], switched);
                }
                SwitchedBy::Detection => self.add_detector(index, crate_size),
                SwitchedBy::Wiring => {}
            }
        }
    }

    /// `crate_size` is that of the largest, if there are any.
    fn add_detector(&mut self, index: u32, crate_size: Option<f64>) {
        let (level, stage) = (self.level, self.stage);
        let (plan, prop, switched) = (stage.plan(index), &stage.props[index as usize], Fact::Switched(index));
        let (shape, margin) = match plan.kind.footprint() {
            Footprint::Area(shape) => (shape.clone(), self.rooms.overshoot()),
            Footprint::Line(line) => (Polygon::rect(line.bounds().grown(0.01)), self.rooms.border()),
            // How far it feels is not known.
            Footprint::Spot | Footprint::Nowhere => return self.facts.add([], switched),
        };
        let areas = self.beside(&shape, margin);
        for &detects in plan.kind.detects() {
            let team = match detects {
                Detects::Body(body) => Some(level.bodies[body as usize].team),
                Detects::Team(team) => Some(team),
                _ => None,
            };
            match detects {
                Detects::Item(item) if !stage.plan(item).is_crate() && prop.on => {
                    self.facts.add([Fact::Touched(item)], switched);
                }
                Detects::Item(item) if !stage.plan(item).is_crate() => {
                    for &area in &areas {
                        self.facts.add([Fact::Touched(item), Fact::Reaches(Who::Hands, area)], switched);
                    }
                }
                // A crate is pushed, slid and reset into places where no body goes.
                Detects::Item(_) | Detects::Crates if !level.rules.sensors.tilts.is_empty() => {
                    self.facts.add([], switched);
                }
                Detects::Item(_) | Detects::Crates => {
                    let areas = crate_size.map(|size| self.beside(&shape, size + self.rooms.border()));
                    self.add_reaching(Who::Anyone, &areas.unwrap_or_default(), switched);
                }
                _ if team.is_some_and(|team| level.rules.teams[team as usize].as_str() == PLAYER) => {
                    self.add_reaching(Who::Player, &areas, switched);
                }
                _ => self.add_reaching(Who::Anyone, &areas, switched),
            }
        }
    }

    fn add_circuits(&mut self) {
        let stage = self.stage;
        for (index, instance) in stage.circuits.instances.iter().enumerate() {
            let changed = |node: u32| Fact::Changed(index, node);
            instance.board.influences(|causes, node| {
                self.facts.add(causes.iter().copied().map(changed), changed(node))
            });
            let is_on = |name: &str| stage.signal(name).as_ref().is_some_and(Value::is_truthy);
            for port in instance.circuit().ports.iter() {
                let (node, is_input) = (changed(port.node), port.role == Role::Input);
                let bindings = if is_input { &instance.bindings.inputs } else { &instance.bindings.outputs };
                let names = bindings.get(&port.name).map_or(&[][..], Vec::as_slice);
                // What a circuit has just set reaches an input on the next tick.
                let value = instance.board.value(port.node);
                if is_input && !names.is_empty() && names.iter().any(|name| is_on(name)) != value {
                    self.facts.add([], node);
                }
                for name in names {
                    let [cause, effect] =
                        if is_input { [self.change_of(name), node] } else { [node, self.effect_of(name)] };
                    let is_late = !is_input && value && matches!(effect, Fact::Changed(..)) && !is_on(name);
                    self.facts.add((!is_late).then_some(cause), effect);
                }
            }
        }
    }

    /// Trees, dialogues, recipes and quests are taken to set every signal that they name.
    fn add_scripts(&mut self) {
        let names = set_by_scripts(self.level);
        if names.contains(&None) {
            for (index, ..) in self.stage.props().filter(|(_, plan, _)| plan.kind.can_be_switched()) {
                self.facts.add([], Fact::Switched(index));
            }
            for (index, instance) in self.stage.circuits.instances.iter().enumerate() {
                for input in instance.circuit().ports_of(Role::Input) {
                    self.facts.add([], Fact::Changed(index, input.node));
                }
            }
            self.facts.add([], Fact::Won);
        }
        for name in names.into_iter().flatten() {
            self.facts.add([], self.effect_of(&name));
        }
    }
}
