//! A folder of maps, and a project that they are imported into.

use std::fs;

use super::*;
use crate::images::Pixels;

pub(super) struct Home(tempfile::TempDir);

impl Home {
    /// With `tiles.png`: four tiles of 16 pixels in a row, each in a red of its own.
    pub fn new() -> Self {
        let home = Self(tempfile::TempDir::new().unwrap());
        home.paint("tiles.png", 0);
        home
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn put(&self, file: &str, bytes: impl AsRef<[u8]>) {
        files::save_bytes(&self.path(file), bytes.as_ref()).unwrap();
    }

    pub fn paint(&self, file: &str, green: u8) {
        let rgba =
            (0..64 * 16).flat_map(|pixel| [50 * (1 + (pixel % 64 / 16) as u8), green, 0, 255]).collect();
        self.put(file, Pixels { size: [64, 16], rgba }.to_png().unwrap());
    }

    pub fn image(&self, name: &str) -> Pixels {
        Pixels::decode("", &fs::read(self.path(&format!("game/assets/images/{name}.png"))).unwrap(), 1 << 20)
            .unwrap()
    }

    pub fn text(&self, file: &str) -> String {
        fs::read_to_string(self.path(&format!("game/{file}.json"))).unwrap()
    }

    pub fn json(&self, file: &str) -> Value {
        crate::document::Document::from_text("", &self.text(file), &mut Problems::default())
            .unwrap()
            .root
            .to_plain()
    }

    pub fn edit(&self, file: &str, edit: impl FnOnce(&mut Value)) {
        let mut json = self.json(file);
        edit(&mut json);
        self.put(&format!("game/{file}.json"), json.to_string());
    }

    pub fn project(&self) -> Project {
        project().around(&self.path("game/levels/level.json"))
    }

    /// Gives the notes. The levels have to pass `check`.
    pub fn import_with(&self, map: &str, options: Options) -> Result<String, String> {
        let options = Options { out: Some(self.path("game")), ..options };
        let levels = import(&self.path(map), &options, &self.project()).map_err(|it| it.to_string())?;
        for level in &levels {
            let own = [(&level.path, level.text.as_bytes(), level.is_update || options.is_forced)];
            for (path, bytes, replaces) in
                level.others.iter().map(|it| (&it.path, &it.bytes[..], it.replaces)).chain(own)
            {
                let file = format!("game/{}", path.display());
                if self.path(&file).exists() && !replaces {
                    return Err(format!("{file} is in the way"));
                }
                self.put(&file, bytes);
            }
        }
        for level in &levels {
            let problems = self.project().check(self.path("game").join(&level.path));
            assert!(!problems.has_errors(), "{problems}");
        }
        Ok(levels.iter().flat_map(|level| level.notes.clone()).collect::<Vec<_>>().join("\n"))
    }

    /// Saves `yard.tmx` with this content, and imports it.
    pub fn import(&self, content: &str) -> String {
        self.put("yard.tmx", map(content));
        self.import_with("yard.tmx", Options::default()).unwrap()
    }
}

/// Four by three tiles of `tiles.png`, of which the last moves.
pub(super) fn map(content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>
<tile id="3"><animation><frame tileid="3" duration="200"/><frame tileid="0" duration="100"/></animation></tile></tileset>
{content}</map>"#
    )
}

pub(super) fn things(objects: &str) -> String {
    format!("<objectgroup>{objects}</objectgroup>")
}

/// Those of a list's entries.
pub(super) fn ids(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().map(|entry| entry["id"].as_str().unwrap()).collect()
}
