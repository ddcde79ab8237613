//! Reads and changes the geometry in one thing's JSON. A number that stays the same keeps its spelling.

use glassmind_editor::widgets::number;
use serde_json::Value as Plain;

use crate::{
    document::{Field, Json, JsonValue},
    geometry::{Point, Rect, direction},
};

fn numbers<const N: usize>(json: &Json) -> Option<[f64; N]> {
    json.items().iter().map(Json::as_f64).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// `[x, y]`, or a route's stop.
pub(super) fn point(json: &Json) -> Option<Point> {
    numbers(json.get("at").unwrap_or(json)).map(Point::from_array)
}

/// Nothing if any is not a point, so that their numbers are always those of the list.
pub(super) fn points(json: &Json, field: &str) -> Vec<Point> {
    json.items_of(field).iter().map(point).collect::<Option<_>>().unwrap_or_default()
}

pub(super) fn rect(json: &Json) -> Option<Rect> {
    let [x, y, width, height] = numbers(json.get("rect")?)?;
    Some(Rect::around([Point::new(x, y), Point::new(x + width, y + height)]))
}

pub(super) fn corners(json: &Json) -> Option<Vec<Point>> {
    let polygon = || Some(points(json, "polygon")).filter(|corners| !corners.is_empty());
    rect(json).map(|rect| rect.corners().to_vec()).or_else(polygon)
}

/// A number field's value, or else its default.
pub(super) fn amount(json: &Json, fields: &[Field], name: &str) -> Option<f64> {
    let field = fields.iter().find(|field| field.name == name)?;
    json.get(name).and_then(Json::as_f64).or_else(|| field.default.as_ref()?.as_f64())
}

pub(super) fn has_field(fields: &[Field], name: &str) -> bool {
    fields.iter().any(|field| field.name == name)
}

/// Without the dust that arithmetic leaves on decimals.
pub(super) fn written(metres: f64) -> Plain {
    number((metres * 1e6).round() / 1e6)
}

pub(super) fn written_point(at: Point) -> Json {
    Plain::from(at.to_array().map(written)).into()
}

fn set_numbers(json: &mut Json, values: &[f64]) {
    if json.items().len() != values.len() {
        json.value = JsonValue::List(vec![Json::default(); values.len()]);
    }
    for (item, &value) in json.items_mut().into_iter().flatten().zip(values) {
        if item.as_f64().is_none_or(|old| (old - value).abs() > 1e-9) {
            item.value = Json::from(written(value)).value;
        }
    }
}

/// Of `[x, y]`, or of a route's stop.
pub(super) fn set_point(json: &mut Json, at: Point) {
    match json.get_mut("at") {
        Some(inner) => set_numbers(inner, &at.to_array()),
        None => set_numbers(json, &at.to_array()),
    }
}

pub(super) fn set_rect(json: &mut Json, Rect { min, max }: Rect) {
    let mut list = json.get("rect").cloned().unwrap_or_default();
    set_numbers(&mut list, &[min.x, min.y, max.x - min.x, max.y - min.y]);
    json.set("rect", list);
}

/// A list of points, which is added if it is missing and removed if it is left empty.
pub(super) fn edit_points(json: &mut Json, field: &str, edit: impl FnOnce(&mut Vec<Json>)) {
    let mut entries = json.items_of(field).to_vec();
    edit(&mut entries);
    if entries.is_empty() {
        json.remove(field);
    } else {
        json.set(field, JsonValue::List(entries));
    }
}

/// Writes its `rect` as a `polygon`, in the same place among its fields.
pub(super) fn make_polygon(json: &mut Json) {
    let Some(corners) = rect(json).map(|rect| rect.corners()) else { return };
    for member in json.members_mut().into_iter().flatten().filter(|it| it.key.eq_ignore_ascii_case("rect")) {
        member.key = "polygon".to_owned();
        member.value.value = JsonValue::List(corners.into_iter().map(written_point).collect());
    }
}

fn map_points(json: &mut Json, fields: &[&str], map: &impl Fn(Point) -> Point) {
    let carry = |json: &mut Json| {
        if let Some(at) = point(json) {
            set_point(json, map(at));
        }
    };
    for &field in fields {
        match (field, json.get_mut(field)) {
            ("at" | "from" | "to", Some(one)) => carry(one),
            (_, list) => {
                for item in list.and_then(Json::items_mut).into_iter().flatten() {
                    carry(item);
                }
            }
        }
    }
}

const OWN_POINTS: [&str; 5] = ["at", "from", "to", "polygon", "waypoints"];

/// Without `with_route`, only the stops that it stands on go along.
pub(super) fn shift(json: &mut Json, offset: Point, with_route: bool) {
    let home = json.get("at").and_then(point);
    map_points(json, &["route"], &|at| if with_route || Some(at) == home { at + offset } else { at });
    map_points(json, &OWN_POINTS, &|at| at + offset);
    if let Some(Rect { min, max }) = rect(json) {
        set_rect(json, Rect { min: min + offset, max: max + offset });
    }
}

/// Of its `rect` or its `polygon`.
pub(super) fn bounds(json: &Json) -> Option<Rect> {
    corners(json).map(Rect::around)
}

/// Moves and stretches it to fill `to`. Nodes that lie beyond it keep their distance.
pub(super) fn stretch(json: &mut Json, to: Rect) {
    let Some(from) = bounds(json) else { return };
    let scale =
        Point::select(from.max.cmpgt(from.min), (to.max - to.min) / (from.max - from.min), Point::ZERO);
    map_points(json, &["polygon", "waypoints"], &|point| {
        let inside = point.clamp(from.min, from.max);
        to.min + (inside - from.min) * scale + (point - inside)
    });
    if json.get("rect").is_some() {
        set_rect(json, to);
    }
}

/// Clockwise on the screen. A rectangle that ends aslant becomes a polygon, if its fields allow one.
pub(super) fn turn(json: &mut Json, fields: &[Field], centre: Point, degrees: f64) {
    if degrees % 360.0 == 0.0 {
        return;
    }
    let is_square = degrees % 90.0 == 0.0;
    let map = |at: Point| {
        let turned = centre + direction(degrees).rotate(at - centre);
        if is_square { turned } else { (turned * 1000.0).round() / 1000.0 }
    };
    match rect(json) {
        Some(old) if is_square => set_rect(json, Rect::around(old.corners().map(map))),
        Some(_) if has_field(fields, "polygon") => make_polygon(json),
        Some(Rect { min, max }) => shift(json, map(min.midpoint(max)) - min.midpoint(max), false),
        None => {}
    }
    map_points(json, &OWN_POINTS, &map);
    map_points(json, &["route"], &map);
    let turned = |facing: f64| written((facing + degrees).rem_euclid(360.0));
    if let Some(facing) = amount(json, fields, "facing") {
        json.set("facing", turned(facing));
    }
    for stop in json.get_mut("route").and_then(Json::items_mut).into_iter().flatten() {
        if let Some(facing) = stop.get("facing").and_then(Json::as_f64) {
            stop.set("facing", turned(facing));
        }
    }
}
