//! Lays what has changed in a map over a level that its author has changed too. Where both have, the author wins.
//!
//! It is a three-way merge: `base` is what the last import made, `ours` is the author's file, and `theirs` is what the map makes now.

use std::collections::{BTreeMap, VecDeque};

use serde_json::{Value, json};

use super::{
    ground::{number, rounded},
    notes::Notes,
};
use crate::{
    document::{Json, JsonValue, quoted},
    geometry::Point,
};

/// The lists of a level whose entries are merged one by one.
pub(super) const LISTS: [&str; 5] = ["walls", "agents", "lights", "props", "circuits"];

/// The same for all spellings of one value, whatever the order of its fields.
fn canonical(json: &Json) -> String {
    match &json.value {
        JsonValue::Object(members) => {
            let fields: BTreeMap<_, _> =
                members.iter().map(|it| (it.key.to_lowercase(), canonical(&it.value))).collect();
            format!("{fields:?}")
        }
        JsonValue::List(items) => format!("[{}]", items.iter().map(canonical).collect::<Vec<_>>().join(",")),
        _ => json.as_f64().map_or_else(|| json.to_plain().to_string(), |it| number(it).to_string()),
    }
}

fn same(a: Option<&Json>, b: Option<&Json>) -> bool {
    a.map(canonical) == b.map(canonical)
}

/// For each entry of `base`, the index of the one in `other` that it has become: by its id, or else by its type and place.
pub(super) fn pair(base: &[Json], other: &[Json]) -> Vec<Option<usize>> {
    let id = |json: &Json| json.text_of("id").map(str::to_owned);
    let place = |json: &Json| {
        let place = ["at", "rect", "polygon", "from", "inputs"].iter().find_map(|field| json.get(field))?;
        Some(format!("{}{}", json.text_of("type").unwrap_or(""), canonical(place)))
    };
    let (mut partners, mut is_taken) = (vec![None; base.len()], vec![false; other.len()]);
    for key in [&id as &dyn Fn(&Json) -> Option<String>, &place] {
        let mut free = BTreeMap::<_, VecDeque<_>>::new();
        for (index, json) in other.iter().enumerate().filter(|&(index, _)| !is_taken[index]) {
            free.entry(key(json)).or_default().push_back(index);
        }
        free.remove(&None);
        for (json, partner) in base.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            *partner = free.get_mut(&key(json)).and_then(VecDeque::pop_front);
            if let Some(index) = *partner {
                is_taken[index] = true;
            }
        }
    }
    partners
}

/// Gives each thing in `base` the id that its author has given it, which the map's thing is given too.
pub(super) fn follow_renames(base: &mut Json, ours: &Json) {
    for list in LISTS {
        let (partners, ours) = (pair(base.items_of(list), ours.items_of(list)), ours.items_of(list));
        for (old, partner) in base.get_mut(list).and_then(Json::items_mut).into_iter().flatten().zip(partners)
        {
            if let Some(id) = partner.and_then(|index| ours[index].text_of("id"))
                && old.get("id").is_some()
                && list != "circuits"
            {
                old.set("id", id);
            }
        }
    }
}

pub(super) fn level(base: &Json, ours: &Json, theirs: &Json, notes: &mut Notes) -> Json {
    Merge { notes }.record([Some(base), Some(ours), Some(theirs)], "the level", true)
}

type Versions<'a> = [Option<&'a Json>; 3];

struct Merge<'a> {
    notes: &'a mut Notes,
}

impl Merge<'_> {
    /// `None` if it is to be left out. `owner` and `field` say where it is.
    fn value(&mut self, versions: Versions, owner: &str, field: &str, is_top: bool) -> Option<Json> {
        let [base, ours, theirs] = versions;
        if same(base, theirs) || same(ours, theirs) {
            return ours.cloned();
        }
        let field_name = field.to_lowercase();
        if is_top && LISTS.contains(&field_name.as_str()) {
            let items = self.list(versions.map(|it| it.map_or(&[][..], Json::items)), field);
            return (!items.is_empty())
                .then(|| Json { value: JsonValue::List(items), ..ours.cloned().unwrap_or_default() });
        }
        let has_same_cells = ours.map(cell_of) == theirs.map(cell_of);
        if is_top && field_name == "grid" && ours.is_some() && (has_same_cells || !same(base, ours)) {
            return self.grid(versions);
        }
        if ours.is_some() && versions.iter().flatten().all(|json| json.is_object()) {
            let record = self.record(versions, &format!("{} of {owner}", quoted(field)), false);
            return Some(record).filter(|record| theirs.is_some() || !record.members().is_empty());
        }
        if same(base, ours) {
            return Some(Json { comments: ours.and_then(|it| it.comments.clone()), ..theirs?.clone() });
        }
        self.notes.add(format!("kept your {} of {owner}, which the map has changed too", quoted(field)));
        ours.cloned()
    }

    fn record(&mut self, versions: Versions, owner: &str, is_top: bool) -> Json {
        let [_, ours, theirs] = versions;
        let mut merged = ours.cloned().unwrap_or_else(|| json!({}).into());
        let members = || [ours, theirs].into_iter().flatten().flat_map(Json::members);
        let mut fields: Vec<&str> = Vec::new();
        for member in members() {
            if !fields.iter().any(|field| field.eq_ignore_ascii_case(&member.key)) {
                fields.push(&member.key);
            }
        }
        for field in fields {
            match self.value(versions.map(|it| it?.get(field)), owner, field, is_top) {
                Some(value) => merged.set(field, value),
                None => _ = merged.remove(field),
            }
        }
        merged
    }

    fn list(&mut self, [base, ours, theirs]: [&[Json]; 3], field: &str) -> Vec<Json> {
        let mut merged: Vec<_> = ours.iter().cloned().map(Some).collect();
        let mut is_new = vec![true; theirs.len()];
        for ((old, own), new) in base.iter().zip(pair(base, ours)).zip(pair(base, theirs)) {
            if let Some(new) = new {
                is_new[new] = false;
            }
            // What the author has deleted stays so.
            let Some(own) = own else { continue };
            let name = ours[own].text_of("id").map_or_else(|| format!("one of the {field}"), quoted);
            match new {
                Some(new) => {
                    merged[own] = Some(self.record([old, &ours[own], &theirs[new]].map(Some), &name, false))
                }
                None if same(Some(old), Some(&ours[own])) => merged[own] = None,
                None => {
                    self.notes.add(format!("kept {name}, which you have changed and the map no longer has"))
                }
            }
        }
        // A thing that the author kept while the map lacked it may have come back.
        for (new, own) in pair(theirs, ours).into_iter().enumerate() {
            let id = theirs[new].text_of("id");
            if let Some(own) = own.filter(|&own| is_new[new] && id.is_some() && ours[own].text_of("id") == id)
            {
                merged[own] = Some(self.record(
                    [None, Some(&ours[own]), Some(&theirs[new])],
                    &quoted(id.unwrap_or("")),
                    false,
                ));
                is_new[new] = false;
            }
        }
        let added = theirs.iter().zip(is_new).filter(|&(_, is_new)| is_new).map(|(json, _)| json.clone());
        merged.into_iter().flatten().chain(added).collect()
    }

    /// Cell by cell. Its legend is the author's alone.
    fn grid(&mut self, versions: Versions) -> Option<Json> {
        let (mut merged, [base, ours, theirs]) = (versions[1]?.clone(), versions.map(cells));
        let mut sides = versions.iter().flatten().map(|grid| cell_of(grid));
        if sides.any(|side| side != cell_of(&merged)) {
            self.notes.add("kept your grid, as the map's has cells of another size".to_owned());
            return Some(merged);
        }
        let mut rows = theirs;
        let at = |rows: &[Vec<char>], x: usize, y: usize| {
            rows.get(y).and_then(|row| row.get(x)).copied().filter(|&cell| cell != ' ').unwrap_or('.')
        };
        for y in 0..base.len().max(ours.len()) {
            let width = [&base, &ours].iter().filter_map(|rows| Some(rows.get(y)?.len())).max().unwrap_or(0);
            for x in (0..width).filter(|&x| at(&ours, x, y) != at(&base, x, y)) {
                rows.resize(rows.len().max(y + 1), Vec::new());
                let row = &mut rows[y];
                row.resize(row.len().max(x + 1), '.');
                row[x] = at(&ours, x, y);
            }
        }
        set_cells(&mut merged, &rows);
        Some(merged)
    }
}

fn cell_of(grid: &Json) -> f64 {
    grid.get("cell").and_then(Json::as_f64).unwrap_or(1.0)
}

fn cells(grid: Option<&Json>) -> Vec<Vec<char>> {
    let rows = grid.map_or(&[][..], |grid| grid.items_of("rows"));
    rows.iter().map(|row| row.as_str().unwrap_or("").chars().collect()).collect()
}

fn set_cells(grid: &mut Json, rows: &[Vec<char>]) {
    let mut old = grid.items_of("rows").iter().cloned();
    let row = |row: &Vec<char>| Json {
        value: JsonValue::Text(row.iter().collect()),
        ..old.next().unwrap_or_default()
    };
    let rows = rows.iter().map(row).collect();
    grid.set("rows", JsonValue::List(rows));
}

/// How far most of the things in a level have moved, if most have moved alike.
pub(super) fn common_move(base: &Json, theirs: &Json) -> Option<Point> {
    let place = |json: &Json| {
        let numbers = json.get("at").or(json.get("rect"))?.items();
        Some(Point::new(numbers.first()?.as_f64()?, numbers.get(1)?.as_f64()?))
    };
    let mut moves = Vec::new();
    for list in ["agents", "lights", "props"] {
        let (base, theirs) = (base.items_of(list), theirs.items_of(list));
        let pairs = base.iter().zip(pair(base, theirs)).filter(|(old, _)| old.get("shift").is_none());
        moves.extend(pairs.filter_map(|(old, new)| Some(rounded(place(&theirs[new?])? - place(old)?))));
    }
    moves.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    moves.chunk_by(|a, b| a == b).find(|alike| 2 * alike.len() > moves.len()).map(|alike| alike[0])
}

/// Moves all that has a place in a level, as when an infinite map grows up or to the left.
pub(super) fn shift(level: &mut Json, by: Point) {
    if let Some(grid) = level.get_mut("grid") {
        let [right, down] = (by / cell_of(grid)).round().to_array().map(|cells| cells as isize);
        let mut rows = cells(Some(grid));
        for row in &mut rows {
            slide(row, right, '.');
        }
        slide(&mut rows, down, Vec::new());
        set_cells(grid, &rows);
    }
    shift_places(level, by, false);
}

fn slide<T: Clone>(items: &mut Vec<T>, by: isize, blank: T) {
    let (cut, added) =
        ((-by).max(0) as usize, by.clamp(0, crate::document::limits::GRID_SIDE as isize) as usize);
    items.splice(..cut.min(items.len()), vec![blank; added]);
}

fn shift_places(json: &mut Json, by: Point, is_place: bool) {
    const PLACES: [&str; 8] = ["at", "from", "to", "rect", "polygon", "waypoints", "route", "backdrop"];
    for member in json.members_mut().into_iter().flatten() {
        let is_place = PLACES.iter().any(|place| member.key.eq_ignore_ascii_case(place));
        shift_places(&mut member.value, by, is_place);
    }
    for (index, item) in json.items_mut().into_iter().flatten().enumerate() {
        match item.as_f64() {
            Some(old) if is_place && index < 2 => item.value = Json::from(number(old + by[index])).value,
            _ => shift_places(item, by, is_place),
        }
    }
}

/// A value that came from text is compared as one that did not.
pub(super) fn plain_fingerprint(json: &Json) -> String {
    super::gallery::fingerprint(Value::to_string(&json.to_plain()).as_bytes())
}
