//! Properties to fields, judged by the descriptors that the loader uses.

use serde_json::{Map, Value};

use super::names::snake;
use crate::{
    document::{Field, Json, Problems, Shape, Source, check, quoted},
    project::Project,
};

pub(super) type Fields = Map<String, Value>;

/// These come from where a thing is and what it is.
const FIXED: [&str; 8] = ["id", "type", "at", "rect", "polygon", "from", "to", "image"];

/// The field that a property's name means.
pub(super) fn field_name(property: &str) -> String {
    match snake(property).as_str() {
        "life" | "hp" => "health",
        "colour" => "color",
        "open" | "opened" | "is_open" | "lit" => "on",
        "locked_with" => "key",
        "path" | "patrol" | "waypoints" => "route",
        "direction" => "facing",
        other => other,
    }
    .to_owned()
}

/// The names that lead to the field that a property means, and its shape.
pub(super) fn find<'a>(property: &str, mut fields: &'a [Field]) -> Option<(Vec<&'static str>, &'a Shape)> {
    let (mut path, mut shape) = (Vec::new(), None);
    for part in property.split('.') {
        let name = field_name(part);
        let field = fields.iter().find(|field| field.name == name && !FIXED.contains(&field.name))?;
        path.push(field.name);
        fields = field.shape.fields();
        shape = Some(&field.shape);
    }
    Some((path, shape?))
}

/// The value as a field of this shape takes it, or else why it cannot.
pub(super) fn fitted(value: &Value, shape: &Shape, project: &Project) -> Result<Value, String> {
    let fault = |value: &Value| {
        let (source, mut problems) = (Source::new("", String::new()), Problems::default());
        check(&Json::from(value.clone()), shape, "it", &mut problems.about(&source));
        problems.first_error().map(|error| error.message.clone())
    };
    let value = match (shape, value.as_str()) {
        // Tiled writes the opacity first.
        (Shape::Color, Some(text)) if text.len() == 9 && text.is_ascii() => format!("#{}", &text[3..]).into(),
        (Shape::Keyword(_), Some(text)) => snake(text).into(),
        (Shape::Reference(kind), Some(text)) => {
            let name = project.list(*kind).into_keys().find(|name| snake(name) == snake(text));
            name.ok_or_else(|| format!("there is no {} named {}", kind.keyword(), quoted(text)))?.into()
        }
        _ => value.clone(),
    };
    let Some(cause) = fault(&value) else { return Ok(value) };
    // A property is text unless its author chose a type.
    let parsed = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    parsed.filter(|parsed| fault(parsed).is_none()).ok_or(cause)
}

pub(super) fn set(fields: &mut Fields, path: &[&str], value: Value) {
    match path {
        [] => {}
        [name] => _ = fields.insert((*name).to_owned(), value),
        [name, rest @ ..] => {
            if let Value::Object(inner) = fields.entry(*name).or_insert_with(|| Fields::new().into()) {
                set(inner, rest, value);
            }
        }
    }
}
