//! The project's font: first choice in the game's own text, and a fallback everywhere else.

use std::{path::PathBuf, sync::Arc};

use egui::{Context, FontData, FontDefinitions, FontFamily, FontId};

use crate::{
    assets::{Fault, Stamp},
    fonts,
    project::Project,
};

/// egui's name for the font, and for the family that starts with it.
const NAME: &str = "game";
/// How often the files are looked at.
const POLL_SECONDS: f64 = 0.5;

type Stamped = Option<(PathBuf, Stamp)>;

#[derive(Default)]
pub(super) struct Typeface {
    manifest: Stamped,
    /// The manifest's `font`.
    name: Option<String>,
    /// What was last installed or refused.
    loaded: Option<(String, Stamped)>,
    next_poll: f64,
}

impl Typeface {
    /// Call once a frame. A fault is given once, and the built-in font is then used.
    pub fn keep_up(&mut self, context: &Context, project: &Project) -> Result<(), Fault> {
        let now = context.input(|input| input.time);
        if now < self.next_poll {
            return Ok(());
        }
        self.next_poll = now + POLL_SECONDS;
        let manifest = project.manifest_path().map(stamped);
        if manifest != self.manifest {
            self.manifest = manifest;
            self.name = project.manifest().and_then(|manifest| manifest.font);
        }
        let folder = fonts::folder(project.folder());
        let wanted =
            self.name.as_ref().map(|name| (name.clone(), folder.find(name).map(PathBuf::from).map(stamped)));
        if wanted == self.loaded {
            return Ok(());
        }
        self.loaded = wanted;
        let mut definitions = FontDefinitions::default();
        let font =
            self.name.as_ref().map(|name| fonts::read(&folder, name).map(|it| add(&mut definitions, it)));
        context.set_fonts(definitions);
        font.unwrap_or(Ok(()))
    }
}

fn stamped(path: PathBuf) -> (PathBuf, Stamp) {
    let stamp = Stamp::of(&path);
    (path, stamp)
}

fn add(definitions: &mut FontDefinitions, bytes: Vec<u8>) {
    definitions.font_data.insert(NAME.to_owned(), Arc::new(FontData::from_owned(bytes)));
    let mut game = definitions.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    game.insert(0, NAME.to_owned());
    for family in definitions.families.values_mut() {
        family.push(NAME.to_owned());
    }
    definitions.families.insert(FontFamily::Name(NAME.into()), game);
}

fn family(context: &Context) -> FontFamily {
    let own = FontFamily::Name(NAME.into());
    if context.fonts(|fonts| fonts.families().contains(&own)) { own } else { FontFamily::Proportional }
}

/// For text that the game paints.
pub(super) fn game_font(context: &Context, size: f32) -> FontId {
    FontId::new(size, family(context))
}

/// For the game's windows and their widgets, which take their font from the style.
pub(super) fn in_game_font<T>(context: &Context, show: impl FnOnce() -> T) -> T {
    let (before, family) = (context.style(), family(context));
    if family == FontFamily::Proportional {
        return show();
    }
    context.style_mut(|style| {
        for font in style.text_styles.values_mut().filter(|font| font.family == FontFamily::Proportional) {
            font.family = family.clone();
        }
    });
    let shown = show();
    context.set_style(before);
    shown
}

#[cfg(test)]
mod tests {
    use std::fs;

    use serde_json::json;

    use super::*;

    /// One that egui brings, in which all letters are as wide.
    fn monospaced() -> Vec<u8> {
        FontDefinitions::default().font_data["Hack"].font.to_vec()
    }

    /// With these bytes at this place in one of its tables.
    fn altered(table: &[u8; 4], at: usize, bytes: &[u8]) -> Vec<u8> {
        let mut font = monospaced();
        let entry = font.windows(4).position(|tag| tag == table).unwrap();
        let start = u32::from_be_bytes(font[entry + 8..entry + 12].try_into().unwrap()) as usize + at;
        font[start..start + bytes.len()].copy_from_slice(bytes);
        font
    }

    #[test]
    fn the_game_follows_its_font_and_a_bad_one_is_told_and_passed_over() {
        let manifest = json!({ "kind": "project", "title": "Fox", "font": "Type" });
        let folder =
            crate::project::tests::folder(&[("project.json", manifest), ("levels/a.json", json!({}))]);
        let (project, context) = (Project::open(folder.path(), crate::registry()), Context::default());
        let (mut typeface, mut time) = (Typeface::default(), 0.0);
        // Gives what was told, and whether the game's paint, its widgets and the editor are monospaced.
        let mut look = || {
            let (mut told, mut is_even) = (Vec::new(), [false; 3]);
            for _ in 0..2 {
                time += 1.0;
                let _ = context.run(egui::RawInput { time: Some(time), ..Default::default() }, |context| {
                    told.extend(typeface.keep_up(context, &project).err().map(|fault| fault.message));
                    let body = || egui::TextStyle::Body.resolve(&context.style());
                    is_even = [game_font(context, 14.0), in_game_font(context, body), body()].map(|font| {
                        context.fonts(|it| it.glyph_width(&font, 'i') == it.glyph_width(&font, 'W'))
                    });
                });
            }
            (told, is_even)
        };
        let file = folder.path().join("assets/fonts/type.ttf");
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        let faults = [
            (None, "there is no font named"),
            (Some(b"not a font".to_vec()), "is damaged"),
            (Some(monospaced()[..2000].to_vec()), "type.ttf"),
            (Some(altered(b"head", 18, &[0, 0])), "is damaged"),
            (Some(altered(b"hhea", 4, &[0x80, 0])), "no usable height"),
        ];
        for (bytes, words) in faults {
            if let Some(bytes) = bytes {
                fs::write(&file, bytes).unwrap();
            }
            let (told, is_even) = look();
            assert!(matches!(&told[..], [only] if only.contains(words)), "{words}: {told:?}");
            assert_eq!(is_even, [false; 3]);
            let problems = project.check(folder.path().join("project.json"));
            let (error, text) = (
                problems.first_error().unwrap(),
                fs::read_to_string(folder.path().join("project.json")).unwrap(),
            );
            let line = text.lines().nth(error.line - 1).unwrap();
            assert!(
                error.message == told[0] && line[error.column - 1..].starts_with("\"Type\""),
                "{problems}"
            );

            fs::write(&file, monospaced()).unwrap();
            assert_eq!(look(), (Vec::new(), [true, true, false]));
            assert!(project.check(folder.path().join("project.json")).is_empty());
            fs::remove_file(&file).unwrap();
            look();
        }
    }

    #[test]
    fn the_editor_falls_back_on_it() {
        let has_box = |definitions| {
            let fonts = egui::text::Fonts::new(1.0, 2048, definitions);
            fonts.has_glyph(&FontId::proportional(14.0), '╬')
        };
        let mut definitions = FontDefinitions::default();
        add(&mut definitions, monospaced());
        assert!(has_box(definitions) && !has_box(FontDefinitions::default()));
    }
}
