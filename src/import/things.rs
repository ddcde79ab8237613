//! A map's things as the player, agents, lights and props.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{
    fields::{self, Fields, field_name},
    ground::{BAD_SHAPE, BODY_ROOM, Ground, number, point, polygon, rounded, shape, thickened},
    names::{Names, snake},
    notes::Notes,
    record::{Ids, Naming},
    repair,
    roles::{Choice, Role},
    sketch::{Figure, Form, Property, Thing},
    walls::TANGLED,
    wiring::{self, Link},
};
use crate::{
    document::{Described, Shape, did_you_mean, quoted},
    geometry::{Point, Rect, count_crossings},
    project::Project,
    world::{
        PLAYER,
        format::{LightFile, PropFile, agent_shape, player_shape},
    },
};

/// Half the side of a crate, in metres.
const CRATE_ROOM: f64 = 0.45;
/// What a button or a lamp is given when it is moved out of a wall, in metres.
const PROP_ROOM: f64 = 0.2;
/// The corners of a door, a plate or a zone.
const MOST_CORNERS: usize = 1_000;

pub(super) struct Member {
    pub thing: usize,
    pub role: Role,
    /// What its role was guessed from.
    clue: Option<&'static str>,
    pub id: String,
    /// The id that it would have had on a first import.
    pub first_id: String,
    pub fields: Fields,
}

impl Member {
    pub fn new(thing: usize, choice: Choice) -> Self {
        Self {
            thing,
            role: choice.role,
            clue: choice.clue,
            id: String::new(),
            first_id: String::new(),
            fields: Fields::new(),
        }
    }

    pub fn set(&mut self, field: &str, value: impl Into<Value>) {
        self.fields.insert(field.to_owned(), value.into());
    }

    pub fn is_body(&self) -> bool {
        matches!(self.role, Role::Player | Role::Agent(_))
    }

    fn shape(&self) -> Shape {
        let variant = |shape, kind: &str| match shape {
            Shape::Tagged(variants) => {
                variants.into_iter().find(|(name, _)| *name == kind).map(|(_, shape)| shape)
            }
            _ => None,
        };
        match self.role {
            Role::Wall => None,
            Role::Player => Some(player_shape()),
            Role::Agent(_) => Some(agent_shape()),
            Role::Light(kind) => variant(LightFile::shape(), kind),
            Role::Prop(kind) => variant(PropFile::shape(), kind),
        }
        .unwrap_or(Shape::Record(Vec::new()))
    }

    /// Gives it the fields that say where it is, or else says why it has no place.
    fn locate(&mut self, thing: &Thing, ground: &mut Ground, notes: &mut Notes) -> Result<(), &'static str> {
        let (figure, points) = (&thing.figure, &thing.figure.points);
        let is_walk =
            matches!(self.role, Role::Agent(_)) && matches!(figure.form, Form::Line | Form::Polygon);
        match self.role {
            Role::Light("directional") => {}
            _ if !figure.bounds().overlaps(ground.bounds()) => return Err("it is outside the map"),
            Role::Prop(kind @ ("door" | "zone" | "plate" | "exit")) => {
                let area = area(thing, notes)?;
                let polygon = polygon(&area).ok_or(BAD_SHAPE)?;
                let (field, value) = shape(&area);
                self.set(field, value);
                if kind == "door" {
                    ground.add_door(polygon);
                }
            }
            Role::Prop("tripwire") => {
                let [from, to] = ends(figure).map(point);
                if from == to {
                    return Err("a tripwire needs a length");
                }
                self.set("from", from);
                self.set("to", to);
            }
            _ => {
                let (least, room) = match self.role {
                    Role::Player | Role::Agent(_) => (0.01, BODY_ROOM),
                    Role::Prop("crate") => (CRATE_ROOM, CRATE_ROOM),
                    _ => (0.01, PROP_ROOM),
                };
                let mut at = rounded(if is_walk { points[0] } else { figure.middle() });
                if !ground.has_room(at, least) {
                    let open = ground.room_near(at, room).ok_or("it is deep inside a wall")?;
                    let [from, to] = [at, open].map(point);
                    notes.tell("moved", &thing.subject(), format!(" from {from} to {to}, onto open floor"));
                    at = open;
                }
                self.set("at", point(at));
            }
        }
        let can_face =
            matches!(self.role, Role::Player | Role::Agent(_) | Role::Light("spot" | "directional"));
        if is_walk {
            self.set_route(points, figure.form);
        } else if can_face && thing.facing.rem_euclid(360.0) != 0.0 {
            self.set("facing", number(thing.facing.rem_euclid(360.0)));
        }
        if figure.form == Form::Round && matches!(self.role, Role::Light("point" | "spot")) {
            let reach = points.iter().map(|corner| corner.distance(figure.middle())).fold(0.01, f64::max);
            self.set("radius", number(reach.min(1024.0)));
        }
        Ok(())
    }

    fn set_route(&mut self, points: &[Point], form: Form) {
        self.set("route", points.iter().copied().map(point).collect::<Value>());
        if form == Form::Line {
            self.fields.entry("route_mode").or_insert(json!("back_and_forth"));
        }
    }
}

/// The shape of a door, a plate or a zone.
fn area(thing: &Thing, notes: &mut Notes) -> Result<Figure, &'static str> {
    const TOO_DETAILED: &str = "its shape has more corners than a door, a plate or a zone can";
    let figure = &thing.figure;
    match (figure.form, &figure.points[..]) {
        (Form::Point, &[at]) => return Ok(Figure::boxed(at - 0.5, Point::ONE)),
        (Form::Line | Form::Polygon, &[a, b]) if a != b => return Ok(thickened(a, b)),
        _ if figure.points.len() > MOST_CORNERS => return Err(TOO_DETAILED),
        _ if polygon(figure).is_some() => return Ok(figure.clone()),
        _ if figure.is_sliver() || !figure.is_within_reach() => return Err(BAD_SHAPE),
        _ => {}
    }
    if count_crossings([&figure.points[..]].into_iter(), &[], MOST_CORNERS) > MOST_CORNERS {
        return Err(TOO_DETAILED);
    }
    let points = repair::whole(&figure.points).ok_or("its outline does not make one area")?;
    if points.len() > MOST_CORNERS {
        return Err(TOO_DETAILED);
    }
    notes.tell("repaired", &thing.subject(), TANGLED.to_owned());
    Ok(Figure { form: Form::Polygon, points })
}

/// A line's ends, or those of the long axis of a box.
fn ends(figure: &Figure) -> [Point; 2] {
    match (figure.form, &figure.points[..]) {
        (Form::Line, &[first, .., last]) => [first, last],
        (_, &[a, b, c, d]) if a.distance(b) > b.distance(c) => [a.midpoint(d), b.midpoint(c)],
        (_, &[a, b, c, d]) => [a.midpoint(b), d.midpoint(c)],
        _ => {
            let Rect { min, max } = figure.bounds();
            [min, max]
        }
    }
}

fn wanted_by(thing: &Thing) -> &str {
    Some(thing.given_name()).filter(|name| !name.is_empty()).unwrap_or(&thing.class)
}

pub(super) struct Cast<'a> {
    pub things: &'a [Thing],
    /// By the index of their thing.
    pub members: BTreeMap<usize, Member>,
    /// The things that serve as routes.
    pub routes: BTreeSet<usize>,
    pub names: Names,
    pub ids: Ids,
    directory: Directory<'a>,
}

/// Finds the things that a property points to, by link or by name.
pub(super) struct Directory<'a> {
    handles: BTreeMap<&'a str, usize>,
    names: BTreeMap<String, usize>,
}

impl<'a> Directory<'a> {
    pub fn new(things: &'a [Thing]) -> Self {
        // Backwards, so that the first of a name stays.
        let all = || things.iter().enumerate().rev();
        Self {
            handles: all().map(|(index, thing)| (thing.handle.as_str(), index)).collect(),
            names: all()
                .map(|(index, thing)| (snake(thing.given_name()), index))
                .filter(|(name, _)| !name.is_empty())
                .collect(),
        }
    }

    /// What is wrong with a wire, given as text, to a name that nothing has.
    fn stray(&self, name: &str, property: &Property, role: &Role) -> Option<String> {
        let is_wire = wiring::names_things(name) && !matches!(role, Role::Agent(_));
        let stray =
            property.names().into_iter().find(|name| is_wire && !self.names.contains_key(&snake(name)))?;
        let remedy = did_you_mean(&snake(stray), self.names.keys().map(String::as_str));
        Some(format!("nothing is named {}; {remedy}", quoted(stray.trim())))
    }

    /// `None` stands for one that is not in this level.
    pub fn find(&self, property: &Property) -> Vec<Option<usize>> {
        match property {
            Property::Links(handles) => {
                handles.iter().map(|handle| self.handles.get(handle.as_str()).copied()).collect()
            }
            _ => property.names().into_iter().map(|name| self.names.get(&snake(name)).copied()).collect(),
        }
    }
}

impl<'a> Cast<'a> {
    /// A thing keeps the id that it has in `earlier`, and no other takes one of the author's `own`.
    pub fn place(
        things: &'a [Thing],
        mut members: Vec<Member>,
        (earlier, own): (Ids, Vec<String>),
        ground: &mut Ground,
        notes: &mut Notes,
    ) -> Self {
        let (mut names, mut placed, mut has_player) = (Names::default(), BTreeMap::new(), false);
        // Signals go by these names.
        for reserved in [PLAYER, "level", "waves", "crates"] {
            names.claim(reserved, "");
        }
        let mut first_names = names.clone();
        let mut ids = super::ids::keep(things, &mut members, earlier, &own, &mut names);
        // Doors first, so that nobody is put inside one.
        // A player that is only guessed gives way to one that is not.
        members.sort_by_key(|member| {
            (member.role != Role::Prop("door"), member.role == Role::Player && member.clue.is_some())
        });
        for mut member in members {
            let thing = &things[member.thing];
            let mut name = |member: &mut Member, fallback: &str| {
                member.first_id = first_names.claim(wanted_by(thing), fallback);
                if member.id.is_empty() {
                    member.id = names.claim(wanted_by(thing), fallback);
                }
                if !thing.handle.is_empty() {
                    let (list, name) = (member.role.list().to_owned(), thing.given_name().to_owned());
                    ids.insert(thing.handle.clone(), Naming { list, name, id: member.id.clone() });
                }
                member.set("id", member.id.clone());
            };
            match member.role.clone() {
                Role::Player if has_player => {
                    notes.skip(&thing.subject(), "the level already has a player");
                    continue;
                }
                Role::Player | Role::Wall => member.id = PLAYER.to_owned(),
                Role::Agent(archetype) => {
                    name(&mut member, "agent");
                    member.set("archetype", archetype);
                }
                Role::Light(kind) | Role::Prop(kind) => {
                    name(&mut member, kind);
                    member.set("type", kind);
                }
            }
            match member.locate(thing, ground, notes) {
                Ok(()) => {
                    if let Some(clue) = member.clue {
                        notes.guess(&thing.subject(), &member.role.to_string(), clue);
                    }
                    if let Some(lead) = &thing.lead {
                        member.set("level", lead.level.as_str());
                    }
                    has_player |= member.role == Role::Player;
                    placed.insert(member.thing, member);
                }
                Err(why) => notes.skip(&thing.subject(), why),
            }
        }
        Self {
            things,
            members: placed,
            routes: BTreeSet::new(),
            names,
            ids,
            directory: Directory::new(things),
        }
    }

    pub fn apply_properties(&mut self, links: &[Link], project: &Project, notes: &mut Notes) {
        let wired: BTreeSet<_> = links.iter().map(|link| (link.holder, link.property)).collect();
        let known: BTreeMap<_, _> = self
            .members
            .iter()
            .map(|(&index, member)| (index, (member.id.clone(), member.role.clone())))
            .collect();
        for member in self.members.values_mut() {
            let thing = &self.things[member.thing];
            if thing.properties.is_empty() {
                continue;
            }
            let shape = member.shape();
            for (name, property) in &thing.properties {
                let is_name = matches!(property, Property::Plain(value) if *value == thing.given_name())
                    && matches!(&*snake(name), "id" | "name" | "type");
                let is_wire = wired.contains(&(member.thing, name.as_str()));
                if is_name || is_wire || name == "playable" || wiring::chooses_circuit(name, &member.role) {
                    continue;
                }
                let found = self.directory.find(property);
                let outcome = if matches!(member.role, Role::Agent(_)) && field_name(name) == "route" {
                    self.routes.extend(found.iter().flatten());
                    route(property, &found, self.things).map(|(points, form)| member.set_route(&points, form))
                } else if let Some(stray) = self.directory.stray(name, property, &member.role) {
                    Err(stray)
                } else {
                    let found: Option<Vec<_>> = found.into_iter().map(|index| known.get(&index?)).collect();
                    assign(member, &shape, name, property, found, project)
                };
                if let Err(why) = outcome {
                    notes.skip(&thing.property_subject(name), &why);
                }
            }
        }
    }
}

const ELSEWHERE: &str = "it points to something that is not in this level";

fn route(
    property: &Property,
    found: &[Option<usize>],
    things: &[Thing],
) -> Result<(Vec<Point>, Form), String> {
    let figures: Option<Vec<_>> = found.iter().map(|index| Some(&things[(*index)?].figure)).collect();
    match (property, figures.as_deref()) {
        (Property::Places(places), _) => Ok((places.clone(), Form::Polygon)),
        (_, None) => Err(ELSEWHERE.to_owned()),
        (_, Some([])) => Err("a route is a line, a polygon or a list of points".to_owned()),
        (_, Some([figure])) if figure.form != Form::Point => Ok((figure.points.clone(), figure.form)),
        (_, Some(figures)) => Ok((figures.iter().map(|figure| figure.middle()).collect(), Form::Polygon)),
    }
}

/// `found` is the id and role of each thing that the property points to, if all of them are in the level.
fn assign(
    member: &mut Member,
    shape: &Shape,
    name: &str,
    property: &Property,
    found: Option<Vec<&(String, Role)>>,
    project: &Project,
) -> Result<(), String> {
    let one_or_all =
        |mut values: Vec<Value>| if values.len() == 1 { values.remove(0) } else { values.into() };
    let key = snake(name);
    let (path, shape): (Vec<&str>, _) = match fields::find(name, shape.fields()) {
        Some(field) => field,
        None if matches!(member.role, Role::Agent(_)) && key.starts_with(char::is_alphabetic) => {
            (vec!["blackboard", &key], &Shape::Value)
        }
        None if found.is_none() && matches!(property, Property::Links(_)) => return Err(ELSEWHERE.to_owned()),
        None => return Err("no field has this name".to_owned()),
    };
    let value = match (property, found.as_deref()) {
        (_, Some([(id, Role::Prop("item"))])) if path == ["key"] => json!(id),
        _ if path == ["key"] => {
            return Err("its key is not an item in this level, so it needs none".to_owned());
        }
        (Property::Places(places), _) => one_or_all(places.iter().copied().map(point).collect()),
        (Property::Links(_), None) => return Err(ELSEWHERE.to_owned()),
        (Property::Links(_), Some(found)) if *shape == Shape::Value => {
            one_or_all(found.iter().map(|(id, _)| json!({ "entity": id })).collect())
        }
        (Property::Plain(value), found) if path != ["detects"] || found.is_none_or(<[_]>::is_empty) => {
            value.clone()
        }
        (_, found) => one_or_all(found.into_iter().flatten().map(|(id, _)| json!(id)).collect()),
    };
    fields::set(&mut member.fields, &path, fields::fitted(&value, shape, project)?);
    Ok(())
}
