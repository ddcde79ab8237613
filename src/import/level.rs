//! A sketch to a level's JSON.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
    path::PathBuf,
    rc::Rc,
};

use glam::DAffine2;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Options, Output,
    exits::Entrance,
    fields::{self, Fields},
    gallery::{Copies, Gallery},
    goals,
    ground::{Ground, point},
    names::Names,
    notes::{Notes, Subject},
    overhead,
    past::Earlier,
    record::Ids,
    roles::{Choice, Role, Roles, Verdict},
    scenery::{Painter, Painting},
    sketch::{Figure, Properties, Property, Sketch, Thing},
    things::{Cast, Member},
    walls::Drawing,
    wiring::{self, Link},
};
use crate::{
    document::{VERSION, quoted},
    geometry::{Point, Rect},
    project::Project,
    world::format::level_shape,
};

/// The fields of a level that a map's own properties may set.
const SETTINGS: [&str; 5] = ["objective", "seed", "ambient", "win", "lose"];
/// In full daylight a map's lights would do nothing.
const AMBIENT_WITH_LIGHTS: f64 = 0.3;

/// A level as its map makes it, before it is joined to the others.
pub(super) struct Built {
    /// What the project calls it.
    pub name: String,
    pub fields: Fields,
    pub tilemap: Option<String>,
    pub notes: Notes,
    pub ground: Ground,
    /// In the map's pixels, with the pixels to a metre.
    pub bounds: Rect,
    pub scale: f64,
    /// What it covers of its world, in pixels, and on which storey.
    pub place: Option<(Rect, f64)>,
    pub has_own_player: bool,
    /// The ids that are taken.
    pub names: Names,
    pub ids: Ids,
    /// Those of its props and lights, by the index of their thing.
    pub prop_ids: BTreeMap<usize, String>,
    /// By the id of an exit.
    pub entrances: Vec<(String, Entrance)>,
    pub images: Copies,
    /// The images that it is the first to use.
    pub outputs: Vec<Output>,
    /// As its sketch has them.
    pub source: PathBuf,
    pub identity: String,
}

impl Built {
    /// The list is made if there is none.
    pub fn props(&mut self) -> &mut Vec<Value> {
        match self.fields.entry("props").or_insert_with(|| json!([])) {
            Value::Array(props) => props,
            _ => unreachable!("only a list is ever put there"),
        }
    }

    /// About the bytes of its files.
    pub fn size(&self) -> usize {
        self.fields.values().map(|it| it.to_string().len()).sum::<usize>()
            + self.tilemap.as_ref().map_or(0, String::len)
    }
}

pub(super) struct Builder<'a> {
    pub options: &'a Options,
    pub roles: &'a Roles,
    pub project: &'a Project,
    pub gallery: Gallery,
}

impl Builder<'_> {
    /// An error completes "the level …".
    pub fn build(
        &mut self,
        [key, name]: [&str; 2],
        sketch: Sketch,
        earlier: Option<&Earlier>,
    ) -> Result<Built, String> {
        let Sketch {
            bounds,
            cell,
            cells,
            mut walls,
            mut things,
            properties,
            art,
            place,
            source,
            identity,
            mut notes,
            ..
        } = sketch;
        let (scale, project) = (self.options.scale.unwrap_or(sketch.scale), self.project);
        let to_metres =
            DAffine2::from_scale(Point::splat(1.0 / scale)) * DAffine2::from_translation(-bounds.min);
        walls.transform(to_metres);
        for thing in &mut things {
            convert(thing, to_metres);
        }

        let verdicts = self.roles.of_all(&things, cell / scale);
        let roles: Vec<_> =
            verdicts.iter().map(|verdict| verdict.as_ref().ok().map(|choice| choice.role.clone())).collect();
        // They are all that is used of a wall, and may be many.
        let solids: Vec<_> = things.iter_mut().map(|thing| mem::take(&mut thing.solids)).collect();
        let links = wiring::links(&things, &roles);
        let (members, unknown) =
            sort_out(&things, verdicts.into_iter().zip(solids), &links, &mut walls, &mut notes)?;
        let [left, top] = (bounds.min / cell).to_array().map(|side| side.round() as i64);
        let cells = cells.into_iter().map(|[x, y]| [i64::from(x) - left, i64::from(y) - top]);
        let mut ground =
            Ground::new((bounds.max - bounds.min) / scale, cell.x / scale, cells, walls, &mut notes)?;
        if ground.is_bare {
            notes.add("found no walls: name the layers that hold them with --walls".into());
        }

        let mut cast = Cast::place(
            &things,
            members,
            earlier.map(Earlier::ids).unwrap_or_default(),
            &mut ground,
            &mut notes,
        );
        cast.apply_properties(&links, project, &mut notes);
        let circuits = wiring::circuits(&links, &mut cast, project, &mut notes);
        tell_of_unknown(unknown, &cast, &mut notes);
        let mut settings = settings(&properties, project, &mut notes);
        goals::adapt(&mut settings, &mut cast, &mut notes);
        let painter = Painter::new(&art, &mut self.gallery, bounds, scale);
        let is_body = |thing: usize| cast.members.get(&thing).is_some_and(Member::is_body);
        let overhead = overhead::of(&art.layers, &self.options.overhead, is_body, &mut notes);
        let painting = dress(&mut cast, painter, key, &overhead, scale, &mut notes);
        let list = |wanted: fn(&Role) -> bool| -> Vec<Value> {
            cast.members
                .values()
                .filter(|member| wanted(&member.role))
                .map(|member| member.fields.clone().into())
                .collect()
        };
        let lights = list(|role| matches!(role, Role::Light(_)));
        let player = list(|role| *role == Role::Player).pop();
        let has_own_player = player.is_some();
        let player = player.or_else(|| added_player(&cast, &ground, &mut notes));

        let mut level = Fields::new();
        level.extend([
            ("version".into(), json!(VERSION)),
            ("kind".into(), json!("level")),
            ("name".into(), json!(key)),
            ("imported".into(), json!(key)),
        ]);
        if let Some(painting) = &painting {
            level.extend([("theme".into(), json!("plain")), ("scenery".into(), painting.scenery.clone())]);
        }
        if !lights.is_empty() {
            level.insert("ambient".into(), json!(AMBIENT_WITH_LIGHTS));
        }
        level.extend(settings);
        level.append(&mut ground.fields);
        level.extend(player.map(|player| ("player".to_owned(), player)));
        let agents = list(|role| matches!(role, Role::Agent(_)));
        let props = list(|role| matches!(role, Role::Prop(_)));
        for (field, entries) in
            [("agents", agents), ("lights", lights), ("props", props), ("circuits", circuits)]
        {
            if !entries.is_empty() {
                level.insert(field.to_owned(), entries.into());
            }
        }
        let props = cast.members.iter().filter(|(_, member)| !member.is_body());
        let entrance = |(&thing, member): (&usize, &Member)| {
            Some((member.id.clone(), things[thing].lead.clone()?.entrance?))
        };
        Ok(Built {
            source,
            identity,
            outputs: mem::take(&mut self.gallery.outputs),
            name: name.to_owned(),
            fields: level,
            tilemap: painting.map(|painting| painting.text),
            notes,
            ground,
            bounds,
            scale,
            place: place.map(|(at, storey)| (Rect { min: at + bounds.min, max: at + bounds.max }, storey)),
            has_own_player,
            prop_ids: props.map(|(&thing, member)| (thing, member.id.clone())).collect(),
            entrances: cast.members.iter().filter_map(entrance).collect(),
            names: cast.names,
            ids: cast.ids,
            images: mem::take(&mut self.gallery.used),
        })
    }
}

/// A thing that has no role, by its index, and why.
type Unknown = (usize, String);

/// Adds the things that are walls to `walls`, and gives the rest. Each verdict comes with its thing's solids.
fn sort_out(
    things: &[Thing],
    verdicts: impl Iterator<Item = (Verdict, Vec<Figure>)>,
    links: &[Link],
    walls: &mut Drawing,
    notes: &mut Notes,
) -> Result<(Vec<Member>, Vec<Unknown>), String> {
    let driven: BTreeSet<_> = links.iter().map(|link| link.target).collect();
    let (mut members, mut unknown) = (Vec::new(), Vec::new());
    for (index, (verdict, solids)) in verdicts.enumerate() {
        let thing = &things[index];
        match verdict {
            Ok(Choice { role: Role::Wall, .. }) if driven.contains(&index) => {
                let door = Choice { role: Role::Prop("door"), clue: Some("the switch that opens it") };
                members.push(Member::new(index, door));
            }
            Ok(Choice { role: Role::Wall, clue }) => {
                let owner = Rc::new(thing.subject());
                if let Some(clue) = clue {
                    notes.guess(&owner, "a wall", clue);
                }
                let figures = if solids.is_empty() { vec![thing.figure.clone()] } else { solids };
                for figure in figures {
                    walls.add(figure, &owner)?;
                }
            }
            Ok(choice) => members.push(Member::new(index, choice)),
            Err(why) => unknown.push((index, why)),
        }
    }
    Ok((members, unknown))
}

fn tell_of_unknown(unknown: Vec<Unknown>, cast: &Cast, notes: &mut Notes) {
    for (index, why) in unknown {
        let thing = &cast.things[index];
        match thing.tile {
            _ if cast.routes.contains(&index) => {}
            None => notes.skip(&thing.subject(), &why),
            Some(_) if thing.label().is_empty() => {}
            Some(_) => notes.tell("kept only the picture of", &thing.subject(), format!(": {why}")),
        }
    }
}

/// For a map that has none.
fn added_player(cast: &Cast, ground: &Ground, notes: &mut Notes) -> Option<Value> {
    // Anywhere else may be behind the very door that the switch opens.
    let switches =
        cast.members.values().filter(|member| matches!(member.role, Role::Prop("button" | "lever")));
    let mut places = switches.filter_map(|member| Point::deserialize(member.fields.get("at")?).ok());
    let at = point(places.find_map(|at| ground.beside(at)).or_else(|| ground.entrance())?);
    notes.add(format!("added a player at {at}: the map has none"));
    Some(json!({ "at": at }))
}

/// The fields that a map's own properties give.
fn settings(properties: &Properties, project: &Project, notes: &mut Notes) -> Fields {
    let mut settings = Fields::new();
    let shape = level_shape();
    for (name, property) in properties {
        let field = fields::find(name, shape.fields()).filter(|(path, _)| SETTINGS.contains(&path[0]));
        let outcome = match (field, property) {
            (Some((path, shape)), Property::Plain(value)) => {
                fields::fitted(value, shape, project).map(|value| fields::set(&mut settings, &path, value))
            }
            _ => Err("a level has no such setting".to_owned()),
        };
        if let Err(why) = outcome {
            notes.skip(&Subject::new(format!("the map's property {}", quoted(name))), &why);
        }
    }
    settings
}

/// Gives each member its tile as an image, and makes a tilemap of the rest.
fn dress(
    cast: &mut Cast,
    mut painter: Painter,
    name: &str,
    overhead: &[bool],
    scale: f64,
    notes: &mut Notes,
) -> Option<Painting> {
    for (&thing, member) in &mut cast.members {
        let tile = cast.things[thing].tile.filter(|_| member.role != Role::Light("directional"));
        if let Some(image) =
            tile.and_then(|(tile, width)| painter.portrait(tile, width / scale, member.is_body(), notes))
        {
            member.set("image", image);
        }
    }
    let painting = painter.finish(name, overhead, |thing| cast.members.contains_key(&thing), notes)?;
    // The art shows where these are, if the player is to know.
    for member in cast.members.values_mut().filter(|it| matches!(it.role, Role::Prop("zone" | "exit"))) {
        if !["image", "label"].iter().any(|field| member.fields.contains_key(*field)) {
            member.fields.entry("look").or_insert(json!("none"));
        }
    }
    Some(painting)
}

fn convert(thing: &mut Thing, to_metres: DAffine2) {
    for figure in thing.solids.iter_mut().chain([&mut thing.figure]) {
        figure.transform(to_metres);
    }
    for property in thing.properties.values_mut() {
        if let Property::Places(places) = property {
            for place in places.iter_mut() {
                *place = to_metres.transform_point2(*place);
            }
        }
    }
}
