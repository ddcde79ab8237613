//! The fields that start every file: `version`, `kind`, `name` and `$schema`.

use serde::{Deserialize, Serialize};

use super::{Field, Json, Report, Shape, did_you_mean, quoted};

/// The format version that this build writes, and the newest that it reads.
pub const VERSION: u64 = 1;

/// What a content file holds, as its `kind` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum FileKind {
    /// A level.
    Level,
    /// A behaviour tree.
    Tree,
    /// A circuit.
    Circuit,
    /// The defaults for a kind of agent.
    Archetype,
    /// A particle effect.
    Emitter,
    /// Dialogue, quests and recipes.
    Adventure,
    /// Layers of tiles, which are drawn under or over a level.
    Tilemap,
}

impl FileKind {
    /// Every kind.
    pub const ALL: [Self; 7] = [
        Self::Level,
        Self::Tree,
        Self::Circuit,
        Self::Archetype,
        Self::Emitter,
        Self::Adventure,
        Self::Tilemap,
    ];

    /// Its `kind` in a file.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Tree => "tree",
            Self::Circuit => "circuit",
            Self::Archetype => "archetype",
            Self::Emitter => "emitter",
            Self::Adventure => "adventure",
            Self::Tilemap => "tilemap",
        }
    }

    /// Where a project keeps files of this kind.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Level => "levels",
            Self::Tree => "graphs/trees",
            Self::Circuit => "graphs/circuits",
            Self::Archetype => "assets/archetypes",
            Self::Emitter => "assets/particles",
            Self::Adventure => "assets/adventures",
            Self::Tilemap => "assets/tilemaps",
        }
    }

    /// "a tree", or "an emitter".
    pub fn with_article(self) -> String {
        format!(
            "{} {}",
            if matches!(self, Self::Archetype | Self::Emitter | Self::Adventure) { "an" } else { "a" },
            self.keyword()
        )
    }

    /// The kind that `json` says it is.
    pub fn of(json: &Json) -> Option<Self> {
        let keyword = json.text_of("kind")?.trim();
        Self::ALL.into_iter().find(|kind| kind.keyword().eq_ignore_ascii_case(keyword))
    }
}

/// The descriptors of the fields that any file may have.
pub fn header_fields() -> [Field; 4] {
    [
        Field::optional("$schema", "A JSON Schema for text editors.", Shape::Text),
        Field::optional("version", "The format's version.", Shape::Integer { min: 1, max: VERSION }),
        Field::optional("kind", "What the file holds.", Shape::Text),
        Field::optional(
            "name",
            "A name to show. Other files refer to this one by its file name.",
            Shape::Text,
        ),
    ]
}

/// The file's kind, if the rest of it is worth checking. Inline content may leave out `kind`.
pub fn check_header(
    json: &Json,
    expected: Option<FileKind>,
    inline: bool,
    report: &mut Report,
) -> Option<FileKind> {
    let example = format!("\"kind\": \"{}\"", expected.unwrap_or(FileKind::Level).keyword());
    if !json.is_object() {
        if !json.is_broken() {
            let message = format!("the file must hold one object, not {}", json.description());
            report.error(json.span, message, format!("write {{ {example}, … }}"));
        }
        return None;
    }
    // A newer file would drown this one message in unknown fields.
    if let Some(version) =
        json.get("version").and_then(Json::as_f64).filter(|&version| version >= (VERSION + 1) as f64)
    {
        let message =
            format!("this is format version {version}, and this Glassmind reads up to version {VERSION}");
        report.error(json.span_of("version"), message, "open it with a newer Glassmind");
        return None;
    }
    let Some(kind) = json.get("kind") else {
        if !inline {
            report.error(
                json.span,
                "the file does not say what kind it is",
                format!("add {example}, or the kind it is"),
            );
        }
        return expected;
    };
    match (FileKind::of(json), expected) {
        (Some(found), Some(expected)) if found != expected => {
            let message =
                format!("this is {}, but {} is needed", found.with_article(), expected.with_article());
            report.error(kind.span, message, format!("name a file with {example}"));
            None
        }
        (Some(found), _) => Some(found),
        (None, _) => {
            let word = kind.as_str().map_or_else(|| kind.to_plain().to_string(), str::to_owned);
            let remedy = did_you_mean(&word, FileKind::ALL.map(FileKind::keyword));
            report.error(kind.span, format!("unknown kind of file {}", quoted(&word)), remedy);
            // Reading on in what is plainly something else would only bury this.
            expected.filter(|kind| super::nearest(&word, [kind.keyword()]).is_some())
        }
    }
}
