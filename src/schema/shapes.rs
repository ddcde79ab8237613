//! From a descriptor to its schema.

use serde_json::{Map, Value as Plain, json};

use super::shape_of;
use crate::{
    document::{Field, FileKind, Shape, limits},
    project::Project,
};

pub(super) struct Writer<'a> {
    pub project: &'a Project,
    definitions: Map<String, Plain>,
    /// The kind being written, which says whose nodes a [`Shape::Node`] means.
    within: Option<FileKind>,
}

/// Adds the members of `more` to the object `schema`.
pub(super) fn extend(schema: &mut Plain, more: Plain) {
    if let (Plain::Object(schema), Plain::Object(more)) = (schema, more) {
        schema.extend(more);
    }
}

/// An object whose `type` chooses among schemas, each given with its name and help. Unlike `oneOf`,
/// this makes a validator complain about the chosen one alone.
pub(super) fn chosen_by_type(variants: Vec<(&str, &str, Plain)>) -> Plain {
    let names: Vec<_> = variants.iter().map(|&(name, ..)| name).collect();
    let help: Vec<_> = variants.iter().map(|&(_, help, _)| help).collect();
    let cases = variants.into_iter().map(|(name, help, mut schema)| {
        schema["properties"]["type"] = json!({ "const": name });
        if !help.is_empty() {
            schema["properties"]["type"]["description"] = help.into();
        }
        json!({ "if": { "properties": { "type": { "const": name } }, "required": ["type"] }, "then": schema })
    });
    let mut choice = json!({ "enum": names });
    if help.iter().any(|help| !help.is_empty()) {
        choice["enumDescriptions"] = help.into();
    }
    json!({ "type": "object", "required": ["type"], "properties": { "type": choice }, "allOf": cases.collect::<Plain>() })
}

impl<'a> Writer<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, definitions: Map::new(), within: None }
    }

    pub fn into_definitions(self) -> Plain {
        self.definitions.into()
    }

    /// A reference to a definition, which is written on first use and may refer to itself.
    pub fn defined(&mut self, name: &str, write: impl FnOnce(&mut Self) -> Plain) -> Plain {
        if !self.definitions.contains_key(name) {
            self.definitions.insert(name.to_owned(), Plain::Null);
            let schema = write(self);
            self.definitions.insert(name.to_owned(), schema);
        }
        json!({ "$ref": format!("#/definitions/{name}") })
    }

    /// A file of this kind, or the same inline.
    pub fn content(&mut self, kind: FileKind) -> Plain {
        self.defined(kind.keyword(), |writer| {
            let outer = writer.within.replace(kind);
            let mut schema = writer.shape(&shape_of(kind));
            writer.within = outer;
            schema["properties"]["kind"]["const"] = kind.keyword().into();
            if kind == FileKind::Level {
                schema["anyOf"] = json!([{ "required": ["size"] }, { "required": ["grid"] }]);
            }
            schema
        })
    }

    pub fn shape(&mut self, shape: &Shape) -> Plain {
        match shape {
            Shape::Bool => json!({ "type": "boolean" }),
            Shape::Integer { min, max: u64::MAX } => json!({ "type": "integer", "minimum": min }),
            Shape::Integer { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
            Shape::Number { min, max, .. } if *min == f64::MIN && *max == f64::MAX => json!({ "type": "number" }),
            Shape::Number { min, max, .. } => json!({ "type": "number", "minimum": min, "maximum": max }),
            Shape::Text | Shape::Key => json!({ "type": "string" }),
            Shape::Keyword(words) => json!({ "enum": words }),
            Shape::Id => json!({ "type": "string", "pattern": "^[^./]+$", "maxLength": limits::ID_CHARS }),
            Shape::Color => json!({ "type": "string", "pattern": "^#[0-9a-fA-F]{6}$", "format": "color-hex" }),
            Shape::Point => self.coordinates("point", 2),
            Shape::Rect => self.coordinates("rect", 4),
            Shape::Curve => {
                let parts = [json!({ "type": "number" }), self.shape(&Shape::number(0.0, 1.0, ""))];
                let point = json!({ "type": "array", "items": parts, "minItems": 2, "maxItems": 2 });
                json!({ "type": "array", "items": point, "minItems": 2, "maxItems": limits::CURVE_POINTS })
            }
            Shape::Target => json!({ "anyOf": [self.shape(&Shape::Point), self.entity()] }),
            Shape::Value => self.defined("value", |writer| {
                let list = json!({ "type": "array", "items": writer.shape(&Shape::Value) });
                json!({ "anyOf": [{ "type": ["null", "boolean", "number", "string"] }, list, writer.entity()] })
            }),
            Shape::Expression => json!({ "type": ["string", "boolean", "number"] }),
            Shape::Reference(kind) => {
                let mut name = self.shape(&Shape::Id);
                name["examples"] = self.project.list(*kind).into_keys().collect();
                json!({ "anyOf": [name, self.content(*kind)] })
            }
            Shape::Node if self.within == Some(FileKind::Circuit) => self.circuit_node(),
            // A puzzle's palette, whose nodes are of either kind and have no children yet.
            Shape::Node if self.within == Some(FileKind::Level) => json!({ "type": "object", "required": ["id", "type"] }),
            Shape::Node => self.tree_node(),
            Shape::List { item, max } | Shape::Each { item, max } => self.list(item, *max),
            Shape::Several { item, max } => json!({ "anyOf": [self.shape(item), self.list(item, *max)] }),
            Shape::Map(entry) => {
                let entry = self.shape(entry);
                let note = json!({ "anyOf": [{ "type": "string" }, entry] });
                json!({ "type": "object", "properties": { "note": note }, "additionalProperties": entry })
            }
            Shape::Record(fields) => self.record(fields),
            Shape::Shorthand(fields) => {
                let mut forms = Vec::from_iter(fields.first().map(|first| self.shape(&first.shape)));
                forms.push(self.record(fields));
                json!({ "anyOf": forms })
            }
            Shape::Tagged(variants) => {
                chosen_by_type(variants.iter().map(|(name, shape)| (*name, "", self.shape(shape))).collect())
            }
        }
    }

    pub fn record(&mut self, fields: &[Field]) -> Plain {
        let note = Field::optional("note", "Text for the reader.", Shape::Text);
        let properties: Plain =
            fields.iter().chain([&note]).map(|field| (field.name, self.field(field))).collect();
        let mut schema = json!({ "type": "object", "properties": properties, "additionalProperties": false });
        let required: Vec<_> = fields.iter().filter(|field| field.required).map(|field| field.name).collect();
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        if ["rect", "polygon"].iter().all(|name| fields.iter().any(|field| field.name == *name)) {
            schema["oneOf"] = json!([{ "required": ["rect"] }, { "required": ["polygon"] }]);
        }
        schema
    }

    pub fn field(&mut self, field: &Field) -> Plain {
        let mut schema = self.shape(&field.shape);
        // A map's entries are bound one by one, and a value may be any text already.
        if field.bindable && !matches!(field.shape, Shape::Map(_) | Shape::Value) {
            let binding = self.defined("binding", |_| {
                let help = "\"$key\" reads a key, and \"=expression\" computes a value.";
                json!({ "type": "string", "pattern": "^[$=]", "description": help })
            });
            schema = json!({ "anyOf": [schema, binding] });
        } else if schema.get("$ref").is_some() {
            // Draft 7 ignores all that stands beside a reference.
            schema = json!({ "allOf": [schema] });
        }
        let description = match field.shape {
            Shape::Number { unit, .. } if !unit.is_empty() => format!("{} Unit: {unit}.", field.help),
            Shape::Point => format!("{} [x, y].", field.help),
            Shape::Rect => format!("{} [x, y, width, height], in metres.", field.help),
            _ => field.help.to_owned(),
        };
        schema["description"] = description.trim().into();
        if let Some(default) = &field.default {
            schema["default"] = default.clone();
        }
        schema
    }

    fn list(&mut self, item: &Shape, max: usize) -> Plain {
        let mut list = json!({ "type": "array", "items": self.shape(item) });
        if max < usize::MAX {
            list["maxItems"] = max.into();
        }
        list
    }

    fn coordinates(&mut self, name: &str, count: usize) -> Plain {
        self.defined(name, |writer| {
            let mut list = writer.list(&Shape::metres(-2.0 * limits::EXTENT, 2.0 * limits::EXTENT), count);
            list["minItems"] = count.into();
            list
        })
    }

    fn entity(&mut self) -> Plain {
        let id =
            Field { required: true, ..Field::optional("entity", "The id of a body or a prop.", Shape::Id) };
        self.defined("entity", |writer| writer.record(&[id]))
    }
}
