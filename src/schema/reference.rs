//! Generates `docs/level-fields.md` from the loader's descriptors, and checks that it is current.

use crate::{
    document::{Field, Shape, files, header_fields},
    world::format::{archetype_shape, level_shape},
};

const INTRODUCTION: &str = "\
# Level, archetype and tilemap fields

Generated from the descriptions that the loader checks files against. [Levels](levels.md) says how the parts work
together, and [Files](files.md#what-every-file-may-have) has the fields that every file takes.
";

/// What a list or a map holds in the end.
fn innermost(shape: &Shape) -> &Shape {
    match shape {
        Shape::List { item, .. } | Shape::Each { item, .. } | Shape::Map(item) => innermost(item),
        _ => shape,
    }
}

fn has_section(shape: &Shape) -> bool {
    matches!(shape, Shape::Record(_) | Shape::Shorthand(_) | Shape::Tagged(_))
}

fn anchor(title: &str) -> String {
    title.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}

struct Page {
    text: String,
    /// Every section so far, written or not. A record that is used twice has one.
    sections: Vec<(String, Shape)>,
    inherited: Vec<Field>,
}

impl Page {
    fn value(&mut self, field: &Field, owner: &str) -> String {
        let inner = innermost(&field.shape);
        let mut text = inner.description();
        if has_section(inner) {
            if self.sections.iter().all(|(_, known)| known != inner) {
                let is_taken = self.sections.iter().any(|(title, _)| *title == format!("`{}`", field.name));
                let of = if is_taken { format!(" of {owner}") } else { String::new() };
                self.sections.push((format!("`{}`{of}", field.name), inner.clone()));
            }
            let (title, _) = self.sections.iter().find(|(_, known)| known == inner).unwrap();
            text = format!("[an object](#{})", anchor(title));
        }
        let mut shape = &field.shape;
        let mut outer = String::new();
        while let Shape::List { item, .. } | Shape::Each { item, .. } | Shape::Map(item) = shape {
            outer += if matches!(shape, Shape::Map(_)) { "names, each with " } else { "a list, each " };
            shape = item;
        }
        outer + &text
    }

    fn table(&mut self, title: &str, fields: &[Field]) {
        let inherits = title != "Archetype" && self.inherited.iter().all(|field| fields.contains(field));
        self.text += "\n| Field | Value | Default | Meaning |\n|---|---|---|---|\n";
        for field in fields {
            if header_fields().contains(field) || (inherits && self.inherited.contains(field)) {
                continue;
            }
            let default = match field.default.as_ref().map(ToString::to_string) {
                Some(default) if default != "[]" && default != "{}" => format!("`{default}`"),
                _ => if field.required { "required" } else { "" }.to_owned(),
            };
            let value = self.value(field, title);
            self.text += &format!("| `{}` | {value} | {default} | {} |\n", field.name, field.help);
        }
        if inherits {
            self.text += "\nIt may also have any field of an [archetype](#archetype).\n";
        }
    }

    /// Writes a file's record, and then each record that is first used in it.
    fn file(&mut self, title: &str, shape: &Shape) {
        let mut next = self.sections.len();
        self.text += &format!("\n## {title}\n");
        self.table(title, shape.fields());
        while let Some((title, shape)) = self.sections.get(next).cloned() {
            next += 1;
            self.text += &format!("\n### {title}\n");
            match &shape {
                Shape::Tagged(variants) => {
                    for (name, variant) in variants {
                        self.text += &format!("\n#### `\"type\": \"{name}\"`\n");
                        self.table(name, variant.fields());
                    }
                }
                Shape::Shorthand(fields) => {
                    self.text +=
                        &format!("\nThe value of `{}` may stand alone in its place.\n", fields[0].name);
                    self.table(&title, fields);
                }
                _ => self.table(&title, shape.fields()),
            }
        }
    }
}

#[test]
fn the_reference_of_level_fields_is_current() {
    let inherited = archetype_shape().fields()[header_fields().len()..].to_vec();
    let mut page = Page { text: INTRODUCTION.to_owned(), sections: Vec::new(), inherited };
    page.file("Level", &level_shape());
    page.file("Archetype", &archetype_shape());
    page.file("Tilemap", &crate::tilemap::tilemap_shape());
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/level-fields.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        files::save(&path, &page.text).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(
        written == page.text,
        "docs/level-fields.md is out of date: run UPDATE_DOCS=1 cargo test reference"
    );
}
