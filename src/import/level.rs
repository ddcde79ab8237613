//! A sketch to a level's JSON.

use std::{collections::BTreeSet, mem, rc::Rc};

use glam::DAffine2;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    fields::{self, Fields},
    goals,
    ground::{Ground, point},
    notes::{Notes, Subject},
    roles::{Choice, Role, Roles},
    sketch::{Property, Sketch, Thing},
    things::{Cast, Member},
    wiring,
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

/// An error completes "the level …".
pub(super) fn build(
    name: &str,
    sketch: Sketch,
    scale: Option<f64>,
    roles: &Roles,
    project: &Project,
) -> Result<(Value, Notes), String> {
    let Sketch { bounds, cell, cells, mut walls, mut things, properties, mut notes, .. } = sketch;
    let scale = scale.unwrap_or(sketch.scale);
    let to_metres = DAffine2::from_scale(Point::splat(1.0 / scale)) * DAffine2::from_translation(-bounds.min);
    for block in &mut walls.blocks {
        *block = Rect::around([block.min, block.max].map(|corner| to_metres.transform_point2(corner)));
    }
    for (figure, _) in &mut walls.outlines {
        figure.transform(to_metres);
    }
    for thing in &mut things {
        convert(thing, to_metres);
    }

    let verdicts = roles.of_all(&things, cell / scale);
    let roles: Vec<_> =
        verdicts.iter().map(|verdict| verdict.as_ref().ok().map(|choice| choice.role.clone())).collect();
    // They are all that is used of a wall, and may be many.
    let solids: Vec<_> = things.iter_mut().map(|thing| mem::take(&mut thing.solids)).collect();
    let links = wiring::links(&things, &roles);
    let driven: BTreeSet<_> = links.iter().map(|link| link.target).collect();
    let (mut members, mut unknown) = (Vec::new(), Vec::new());
    for (index, (verdict, solids)) in verdicts.into_iter().zip(solids).enumerate() {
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
    let [left, top] = (bounds.min / cell).to_array().map(|side| side.round() as i64);
    let cells = cells.into_iter().map(|[x, y]| [i64::from(x) - left, i64::from(y) - top]);
    let mut ground =
        Ground::new((bounds.max - bounds.min) / scale, cell.x / scale, cells, walls, &mut notes)?;
    if ground.is_bare {
        notes.add("found no walls: name the layers that hold them with --walls".into());
    }

    let mut cast = Cast::place(&things, members, &mut ground, &mut notes);
    cast.apply_properties(&links, project, &mut notes);
    let circuits = wiring::circuits(&links, &mut cast, project, &mut notes);
    for (index, why) in unknown {
        if !cast.routes.contains(&index) {
            notes.skip(&things[index].subject(), &why);
        }
    }
    let mut settings = Fields::new();
    let shape = level_shape();
    for (name, property) in &properties {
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
    goals::adapt(&mut settings, &mut cast, &mut notes);
    let list = |wanted: fn(&Role) -> bool| -> Vec<Value> {
        cast.members
            .values()
            .filter(|member| wanted(&member.role))
            .map(|member| member.fields.clone().into())
            .collect()
    };
    let lights = list(|role| matches!(role, Role::Light(_)));
    let player = list(|role| *role == Role::Player).pop().or_else(|| {
        // Anywhere else may be behind the very door that the switch opens.
        let switches =
            cast.members.values().filter(|member| matches!(member.role, Role::Prop("button" | "lever")));
        let mut places = switches.filter_map(|member| Point::deserialize(member.fields.get("at")?).ok());
        let at = point(places.find_map(|at| ground.beside(at)).or_else(|| ground.entrance())?);
        notes.add(format!("added a player at {at}: the map has none"));
        Some(json!({ "at": at }))
    });

    let mut level = Fields::new();
    level.extend([
        ("version".into(), json!(VERSION)),
        ("kind".into(), json!("level")),
        ("name".into(), json!(name)),
    ]);
    if !lights.is_empty() {
        level.insert("ambient".into(), json!(AMBIENT_WITH_LIGHTS));
    }
    level.extend(settings);
    level.extend(ground.fields);
    level.extend(player.map(|player| ("player".to_owned(), player)));
    let agents = list(|role| matches!(role, Role::Agent(_)));
    let props = list(|role| matches!(role, Role::Prop(_)));
    for (field, entries) in [("agents", agents), ("lights", lights), ("props", props), ("circuits", circuits)]
    {
        if !entries.is_empty() {
            level.insert(field.to_owned(), entries.into());
        }
    }
    Ok((level.into(), notes))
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
