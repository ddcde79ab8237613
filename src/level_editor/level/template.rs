//! New things and new values, made from the loader's descriptors.

use glassmind_editor::widgets::starting_value;
use serde_json::json;

use super::thing::{Family, fields_of};
use crate::{
    document::{Field, FileKind, Json, JsonValue, Member, Shape},
    geometry::{Point, Rect, heading},
    level_editor::reshape::{has_field, set_rect, written, written_point},
};

/// A drag shorter than this, in metres, does not turn what it places.
const LEAST_AIM: f64 = 0.6;

/// What a button of the palette places.
#[derive(Clone, PartialEq)]
pub(super) struct Template {
    pub family: Family,
    /// The fields that say which kind it is.
    pub kind: Json,
}

impl Template {
    pub fn new(family: Family, kind: serde_json::Value) -> Self {
        Self { family, kind: kind.into() }
    }

    pub fn has(&self, field: &str) -> bool {
        has_field(fields_of(self.family.shape(), &self.kind), field)
    }

    pub fn has_place(&self) -> bool {
        ["at", "rect", "from"].into_iter().any(|field| self.has(field))
    }

    /// As a drag draws it. For a click, `from` is `to`. No side is shorter than `least`.
    pub fn drawn(&self, id: Option<&str>, from: Point, to: Point, least: f64) -> Json {
        let mut json = Json::from(json!({}));
        if let Some(id) = id.filter(|_| self.has("id")) {
            json.set("id", id);
        }
        if self.has("rect") {
            let Rect { min, max } = Rect::around([from, to]);
            let least = if from == to { 1.0 } else { least };
            if let Some(tag) = self.kind.get("type") {
                json.set("type", tag.clone());
            }
            set_rect(&mut json, Rect { min, max: max.max(min + least) });
        }
        for member in self.kind.members().iter() {
            json.set(&member.key, member.value.clone());
        }
        complete(&mut json, fields_of(self.family.shape(), &self.kind), from);
        if self.has("to") && from != to {
            json.set("to", written_point(to));
        } else if self.has("facing") && from.distance(to) > LEAST_AIM {
            json.set("facing", written(((heading(to - from) / 15.0).round() * 15.0).rem_euclid(360.0)));
        }
        json
    }
}

/// Gives a record what it must have. Whatever has a place is put at `near`.
pub(super) fn complete(json: &mut Json, fields: &[Field], near: Point) {
    let needs_shape = has_field(fields, "rect") && json.get("polygon").is_none();
    for field in fields.iter().filter(|field| field.required || (needs_shape && field.name == "rect")) {
        if json.get(field.name).is_none() {
            let near = if field.name == "to" { near + Point::new(2.0, 0.0) } else { near };
            let is_word = matches!(field.shape, Shape::Text | Shape::Id);
            json.set(field.name, if is_word { field.name.into() } else { blank(&field.shape, near) });
        }
    }
}

/// Makes a tagged record one of another type, keeping the fields that both have.
pub(super) fn retype(json: &mut Json, shape: &Shape, tag: &str, near: Point) {
    json.set("type", tag);
    let fields = fields_of(shape, json);
    let stays = |member: &Member| {
        let name = member.key.to_lowercase();
        name == "type" || name == "note" || has_field(fields, &name)
    };
    if let Some(members) = json.members_mut() {
        members.retain(stays);
    }
    complete(json, fields, near);
}

/// The value that a field starts with when it has no default.
pub(super) fn blank(shape: &Shape, near: Point) -> Json {
    let mut json = Json::from(json!({}));
    match shape {
        Shape::Point | Shape::Target => return written_point(near),
        Shape::Rect => return json!([written(near.x), written(near.y), 1, 1]).into(),
        Shape::Color => return "#ffffff".into(),
        Shape::Reference(FileKind::Archetype) => return "monster".into(),
        Shape::List { .. } | Shape::Each { .. } | Shape::Several { .. } => {
            return JsonValue::List(Vec::new()).into();
        }
        Shape::Shorthand(fields) if !fields.is_empty() => return blank(&fields[0].shape, near),
        Shape::Record(fields) => complete(&mut json, fields, near),
        Shape::Tagged(records) if !records.is_empty() => retype(&mut json, shape, records[0].0, near),
        Shape::Map(_) => {}
        _ => return starting_value(shape).into(),
    }
    json
}
