//! Joins the levels of a map: where a thing says that it leads to another, and where two lie side by side.

use std::{collections::BTreeMap, path::Path};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    ground::{BODY_ROOM, point, shape},
    level::Built,
    names::{Names, head, leaf, same, snake},
    past::{Earlier, Past},
    roles::{Role, Roles, Verdict},
    sketch::{Figure, Property, Sketch, Thing},
};
use crate::{
    document::{FileKind, Json, quoted},
    geometry::{Point, Rect},
    project::Project,
};

/// The last words of the properties that name where a thing leads.
const LEADING: [&str; 6] = ["level", "map", "to", "destination", "dest", "exit"];
/// The same, for what the player arrives at.
const ARRIVING: [&str; 4] = ["entrance", "entry", "arrival", "spawn"];
/// Types of which any reference to another level is where they lead.
const PASSAGES: [&str; 9] =
    ["door", "gate", "exit", "entrance", "portal", "warp", "teleporter", "stairs", "ladder"];
/// How far an exit reaches in from a level's edge, and how far in the player arrives, in metres.
const DEPTH: f64 = 0.6;
const LANDING: f64 = 0.75;
/// Between the places along an edge that are tried.
const STEP: f64 = 0.25;

#[derive(Clone)]
pub(super) struct Lead {
    pub level: String,
    pub entrance: Option<Entrance>,
}

#[derive(Clone)]
pub(super) enum Entrance {
    /// By the index of its level, and its own.
    Thing([usize; 2]),
    /// In a level that is not in this import.
    Named(String),
}

struct Atlas<'a> {
    sketches: &'a [Sketch],
    /// What each becomes.
    names: &'a [String],
    /// LDtk's are unique in a project. Tiled's are numbers, and never leave their map.
    handles: BTreeMap<&'a str, [usize; 2]>,
    others: Vec<String>,
}

fn last_word_is(name: &str, words: &[&str]) -> bool {
    head(name, &[]).is_some_and(|word| words.contains(&word.as_str()))
}

impl Atlas<'_> {
    /// With the properties that say so.
    fn lead_of(&self, level: usize, thing: &Thing) -> Option<(Lead, Vec<String>)> {
        for (name, property) in &thing.properties {
            let is_leading = last_word_is(&leaf(name), &LEADING);
            match property {
                Property::Links(handles) => {
                    let found = handles.first().and_then(|handle| self.handles.get(handle.as_str()));
                    let Some(&[there, index]) = found.filter(|[there, _]| *there != level) else { continue };
                    let ends = [thing, &self.sketches[there].things[index]];
                    if is_leading || ends.iter().all(|end| last_word_is(end.label(), &PASSAGES)) {
                        let entrance = Some(Entrance::Thing([there, index]));
                        return Some((
                            Lead { level: self.names[there].clone(), entrance },
                            vec![name.clone()],
                        ));
                    }
                }
                Property::Plain(Value::String(text)) if is_leading => {
                    let Some((level, there)) = self.level_named(text) else { continue };
                    let arrival =
                        thing.properties.iter().find(|(name, _)| last_word_is(&leaf(name), &ARRIVING));
                    let arrival =
                        arrival.and_then(|(name, property)| Some((name, *property.names().first()?)));
                    let entrance = arrival.map(|(_, wanted)| self.entrance(there, wanted));
                    let used = [name].into_iter().chain(arrival.map(|(name, _)| name));
                    return Some((Lead { level, entrance }, used.cloned().collect()));
                }
                _ => {}
            }
        }
        None
    }

    /// With its index, if it is in this import. A map's file need not have been imported yet.
    fn level_named(&self, text: &str) -> Option<(String, Option<usize>)> {
        let text = text.trim().replace('\\', "/");
        let is_map = Path::new(&text)
            .extension()
            .is_some_and(|it| ["tmx", "tmj"].iter().any(|end| it.eq_ignore_ascii_case(end)));
        let stem = if is_map { Path::new(&text).file_stem()?.to_str()? } else { &text };
        if let Some(index) = self.sketches.iter().position(|sketch| same(&sketch.name, stem)) {
            return Some((self.names[index].clone(), Some(index)));
        }
        let known = self.others.iter().find(|name| same(name, stem)).cloned();
        Some((known.or_else(|| is_map.then(|| Names::default().claim_file(stem, "level")))?, None))
    }

    fn entrance(&self, level: Option<usize>, wanted: &str) -> Entrance {
        let find = |level: usize| {
            Some([
                level,
                self.sketches[level].things.iter().position(|thing| same(thing.given_name(), wanted))?,
            ])
        };
        level.and_then(find).map_or_else(|| Entrance::Named(snake(wanted)), Entrance::Thing)
    }
}

/// Makes an exit of each thing that leads somewhere, or lays one over it. What one leads to becomes a zone, if nothing else.
pub(super) fn find_leads(sketches: &mut [Sketch], names: &[String], roles: &Roles, project: &Project) {
    let mut handles = BTreeMap::new();
    for (level, sketch) in sketches.iter().enumerate() {
        let things =
            sketch.things.iter().enumerate().filter(|(_, thing)| thing.handle.parse::<u32>().is_err());
        handles.extend(things.map(|(index, thing)| (thing.handle.as_str(), [level, index])));
    }
    let atlas = Atlas { sketches, names, handles, others: project.own_levels_by_name() };
    let verdicts: Vec<Vec<Verdict>> = sketches.iter().map(|it| roles.of_all(&it.things, it.cell)).collect();
    let mut leads = Vec::new();
    for (level, sketch) in sketches.iter().enumerate() {
        for (index, thing) in sketch.things.iter().enumerate() {
            if verdicts[level][index]
                .as_ref()
                .map_or(true, |it| matches!(it.role, Role::Prop("door" | "zone")))
            {
                leads.extend(atlas.lead_of(level, thing).map(|found| ([level, index], found)));
            }
        }
    }
    for (_, (lead, _)) in &leads {
        if let Some(Entrance::Thing([level, index])) = lead.entrance
            && verdicts[level][index].is_err()
        {
            sketches[level].things[index].role = Some(Role::Prop("zone"));
        }
    }
    for ([level, index], (lead, used)) in leads {
        let things = &mut sketches[level].things;
        things[index].properties.retain(|name, _| !used.contains(name));
        let mut exit = index;
        if verdicts[level][index].is_ok() {
            let Thing { handle, figure, layer, .. } = &things[index];
            let name = format!("to {}", lead.level);
            things.push(Thing {
                name,
                ..Thing::new(format!("{handle}, its exit"), figure.clone(), layer.clone())
            });
            exit = things.len() - 1;
        }
        things[exit].role = Some(Role::Prop("exit"));
        things[exit].lead = Some(lead);
    }
}

/// Gives each exit its entrance, and adds those at the edges that levels share.
pub(super) fn join(levels: &mut [Built], pasts: &[Past]) {
    let mut is_joined = false;
    for (here, past) in pasts.iter().enumerate() {
        let mut old = past.earlier.as_ref().map(edge_exits).unwrap_or_default();
        for (id, ..) in &old {
            levels[here].names.reserve(id);
        }
        for (id, entrance) in std::mem::take(&mut levels[here].entrances) {
            let entrance = match entrance {
                Entrance::Thing([there, thing]) => levels[there].prop_ids.get(&thing).cloned(),
                Entrance::Named(name) => Some(name).filter(|name| !name.is_empty()),
            };
            if let Some((exit, entrance)) =
                levels[here].props().iter_mut().find(|it| it["id"] == *id).zip(entrance)
            {
                exit["entrance"] = entrance.into();
            }
        }
        for there in (0..levels.len()).filter(|&there| there != here) {
            let (name, found) = (levels[there].name.clone(), crossings(&levels[here], &levels[there]));
            let level = &mut levels[here];
            if !found.is_empty() {
                level.notes.add(format!("added an exit to {} where the two levels meet", quoted(&name)));
            }
            for (area, shift) in found {
                // The author may have changed the exit that was here, or named it in a goal.
                let along = |rect: &Rect| rect.grown(DEPTH).overlaps(area);
                let kept =
                    old.iter().find(|(_, to, rect)| *to == name && along(rect)).map(|(id, ..)| id.clone());
                old.retain(|(id, ..)| Some(id) != kept.as_ref());
                let id = kept.unwrap_or_else(|| level.names.claim(&format!("to_{name}"), "exit"));
                let (field, area) = shape(&Figure::boxed(area.min, area.max - area.min));
                let mut exit =
                    json!({ "id": id, "type": "exit", field: area, "level": name, "shift": point(shift) });
                if level.tilemap.is_some() {
                    exit["look"] = "none".into();
                }
                level.props().push(exit);
            }
        }
        let props = levels[here].fields.get("props").and_then(Value::as_array);
        is_joined |= props.is_some_and(|props| props.iter().any(|prop| prop["type"] == "exit"));
    }
    if is_joined {
        share_the_player(levels, pasts);
    }
}

/// Those that a level has or had at its edges, each with its id, the level that it leads to, and its area.
fn edge_exits(earlier: &Earlier) -> Vec<(String, String, Rect)> {
    let (mut base, ours) = (earlier.base(), &earlier.document.root);
    super::merge::follow_renames(&mut base, ours);
    let read = |exit: &Json| {
        let [x, y, width, height] =
            <[f64; 4]>::deserialize(exit.get("shift").and(exit.get("rect"))?.to_plain()).ok()?;
        let rect = Rect { min: Point::new(x, y), max: Point::new(x + width, y + height) };
        Some((exit.text_of("id")?.to_owned(), exit.text_of("level")?.to_owned(), rect))
    };
    base.items_of("props").iter().chain(ours.items_of("props")).filter_map(read).collect()
}

/// The one who walks from level to level is the one that the map has, with what the author has given it.
fn share_the_player(levels: &mut [Built], pasts: &[Past]) {
    let Some((level, past)) = levels.iter().zip(pasts).find(|(level, _)| level.has_own_player) else {
        return;
    };
    let player_of_map = level.fields["player"].clone();
    let mut player = player_of_map.clone();
    if let Some(earlier) = &past.earlier {
        let [base, ours] =
            [&earlier.base(), &earlier.document.root].map(|it| it.get("player").cloned().unwrap_or_default());
        player = super::merge::level(&base, &ours, &player.into(), &mut Default::default()).to_plain();
    }
    let mut traits = player.as_object().cloned().unwrap_or_default();
    // The rest of what the author gave it may name things that only its own level has.
    traits.retain(|field, _| {
        ["archetype", "image", "look", "color"].contains(&field.as_str())
            || player_of_map.get(field).is_some_and(|_| field != "at" && field != "facing")
    });
    for level in levels.iter_mut().filter(|level| !level.has_own_player) {
        if let Some(Value::Object(player)) = level.fields.get_mut("player") {
            player.extend(traits.clone());
        }
    }
}

/// The stretches of one level's edge that have open floor beyond them in the other, each with the shift that leads there.
fn crossings(here: &Built, there: &Built) -> Vec<(Rect, Point)> {
    let (Some((own, depth)), Some((other, other_depth))) = (here.place, there.place) else {
        return Vec::new();
    };
    let touches = |axis: usize| {
        let [before, after] = [own.min[axis] - other.max[axis], other.min[axis] - own.max[axis]];
        [(before, -1.0), (after, 1.0)]
            .into_iter()
            .find(|(gap, _)| gap.abs() < 0.5)
            .map(|(_, way)| (axis, way))
    };
    let side = touches(0).or_else(|| touches(1)).filter(|_| depth == other_depth);
    let Some((axis, way)) = side else { return Vec::new() };
    let (out, along) = (Point::AXES[axis] * way, Point::AXES[1 - axis]);
    let size = (own.max - own.min) / here.scale;
    let corner = if way > 0.0 { size * Point::AXES[axis] } else { Point::ZERO };
    let edge = |step: u32| corner + along * STEP * f64::from(step);
    let beyond = |at: Point| (own.min + at * here.scale - other.min) / there.scale + out * LANDING;
    let is_open = |step: u32| {
        here.ground.is_clear(edge(step) - out * (DEPTH - 0.1), BODY_ROOM)
            && there.ground.is_clear(beyond(edge(step)), BODY_ROOM)
    };
    let open: Vec<u32> = (0..=(size[1 - axis] / STEP) as u32).filter(|&step| is_open(step)).collect();
    let crossing = |run: &[u32]| {
        let [first, last] = [run[0], run[run.len() - 1]].map(edge);
        let middle = first.midpoint(last);
        let area = Rect::around([first - along * STEP, last + along * STEP - out * DEPTH]);
        (area, beyond(middle) - (middle - out * DEPTH))
    };
    open.chunk_by(|a, b| a + 1 == *b).map(crossing).collect()
}

impl Project {
    fn own_levels_by_name(&self) -> Vec<String> {
        let levels = self.list(FileKind::Level).into_iter();
        levels
            .filter(|(_, origin)| matches!(origin, crate::project::Origin::Disk(_)))
            .map(|(name, _)| name)
            .collect()
    }
}
