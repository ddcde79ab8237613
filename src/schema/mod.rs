//! JSON Schemas for text editors, made from the descriptors that the loader checks files against.
//!
//! They are in draft 7, which every editor knows. They ask for field names and keywords in lower case,
//! and leave what needs another file or a whole level, such as whether a name exists, to `check`.

mod nodes;
mod shapes;

use serde_json::{Value as Plain, json};

use self::shapes::Writer;
use crate::{
    circuit,
    document::{Described, FileKind, Shape},
    history::scenario_shape,
    particles::Emitter,
    project::{Manifest, PROJECT_KIND, Project},
    tree,
    world::{
        format::{adventure_shape, archetype_shape, level_shape},
        input::InputLine,
    },
};

/// What there is a schema of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Content(FileKind),
    Project,
    Scenario,
    /// One line of recorded input.
    Input,
}

impl Subject {
    pub fn all() -> impl Iterator<Item = Self> {
        FileKind::ALL.into_iter().map(Self::Content).chain([Self::Project, Self::Scenario, Self::Input])
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Content(kind) => kind.keyword(),
            Self::Project => PROJECT_KIND,
            Self::Scenario => "scenario",
            Self::Input => "input",
        }
    }

    /// Where a project made by `glassmind new` keeps this schema.
    pub fn path_in_project(self) -> String {
        format!("schemas/{}.json", self.keyword())
    }

    /// With the node types of `project`, and its files' names as suggestions.
    pub fn schema(self, project: &Project) -> Plain {
        let mut writer = Writer::new(project);
        let body = match self {
            Self::Content(kind) => json!({ "allOf": [writer.content(kind)], "required": ["kind"] }),
            Self::Project => {
                let mut schema = writer.shape(&Manifest::file_shape());
                schema["properties"]["kind"]["const"] = PROJECT_KIND.into();
                schema["required"] = json!(["kind", "title"]);
                schema
            }
            Self::Scenario => scenario(&mut writer),
            Self::Input => writer.shape(&InputLine::shape()),
        };
        let mut schema = json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": format!("Glassmind {}", self.keyword()),
            "allowComments": true,
            "allowTrailingCommas": true,
        });
        shapes::extend(&mut schema, body);
        schema["definitions"] = writer.into_definitions();
        schema
    }

    pub fn text(self, project: &Project) -> String {
        format!("{:#}\n", self.schema(project))
    }
}

fn scenario(writer: &mut Writer) -> Plain {
    let mut schema = writer.shape(&scenario_shape());
    let lines = json!({ "type": "array", "items": writer.shape(&InputLine::shape()) });
    let graphs = [FileKind::Tree, FileKind::Circuit].map(|kind| writer.content(kind));
    let forms = [
        ("level", json!([{ "type": "string" }, writer.content(FileKind::Level)])),
        ("input", json!([{ "type": "string" }, lines])),
        ("solution", json!([{ "type": "object", "additionalProperties": { "anyOf": graphs } }])),
        ("commands", json!([{ "type": "array", "items": { "type": "object" } }])),
    ];
    for (name, forms) in forms {
        let field = &mut schema["properties"][name];
        *field = json!({ "anyOf": forms, "description": field["description"] });
    }
    schema["properties"]["kind"]["const"] = Subject::Scenario.keyword().into();
    schema["required"] = json!(["kind", "expect"]);
    schema["oneOf"] = json!([{ "required": ["level"] }, { "required": ["save"] }]);
    schema
}

fn shape_of(kind: FileKind) -> Shape {
    match kind {
        FileKind::Level => level_shape(),
        FileKind::Tree => tree::format::file_shape(),
        FileKind::Circuit => circuit::format::file_shape(),
        FileKind::Archetype => archetype_shape(),
        FileKind::Emitter => Emitter::file_shape(),
        FileKind::Adventure => adventure_shape(),
        FileKind::Tilemap => crate::tilemap::tilemap_shape(),
    }
}

#[cfg(test)]
mod reference;
#[cfg(test)]
mod tests;
