use std::{f64::consts::TAU, fs, path::Path};

use serde_json::{Value as Plain, json};
use tempfile::TempDir;

use super::Clip;
use crate::{Project, Severity};

/// Two seconds at 22,050 Hz and half of full scale: 440 Hz on the left, and 660 Hz on the right. From `oggenc -q 9`.
pub(crate) const OGG: &[u8] = include_bytes!("two_tones.ogg");

/// WAV's format tag, and the bits in a sample.
pub(crate) type Encoding = (u16, u16);
pub(crate) const SHORT: Encoding = (1, 16);

/// A tone in each channel, at half of full scale. One of 0 Hz is silence.
pub(crate) fn wav(rate: u32, (tag, bits): Encoding, tones: &[f64], seconds: f64) -> Vec<u8> {
    let mut data = Vec::new();
    for frame in 0..(f64::from(rate) * seconds) as u32 {
        for hz in tones {
            let sample = 0.5 * (TAU * hz * f64::from(frame) / f64::from(rate)).sin();
            let whole = ((sample * f64::from(i32::MAX)) as i32).to_le_bytes();
            match (tag, bits) {
                (3, 32) => data.extend((sample as f32).to_le_bytes()),
                (3, _) => data.extend(sample.to_le_bytes()),
                (_, 8) => data.push(whole[3] ^ 0x80),
                _ => data.extend(&whole[4 - usize::from(bits / 8)..]),
            }
        }
    }
    let (channels, size) = (tones.len() as u16, data.len() as u32);
    let block = channels * bits / 8;
    let parts: [&[u8]; 13] = [
        b"RIFF",
        &(36 + size).to_le_bytes(),
        b"WAVEfmt ",
        &16u32.to_le_bytes(),
        &tag.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &size.to_le_bytes(),
        &data,
    ];
    parts.concat()
}

/// Its header and its last page are whole, and a page in between is not.
pub(crate) fn scratched_ogg() -> Vec<u8> {
    let mut bytes = OGG.to_vec();
    let pages: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"OggS")).collect();
    bytes[pages[pages.len() - 1] - 20] ^= 0xff;
    bytes
}

pub(crate) fn put(project: &Path, file: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(project.join("assets/sounds")).unwrap();
    fs::write(project.join("assets/sounds").join(file), bytes).unwrap();
}

/// A project whose one level, `yard`, has these fields.
pub(crate) fn project_with(mut level: Plain) -> (TempDir, Project) {
    level["kind"] = "level".into();
    level["size"] = json!([40, 40]);
    let folder = crate::project::tests::folder(&[("levels/yard.json", level)]);
    let project = Project::open(folder.path(), crate::registry());
    (folder, project)
}

/// An agent that plays these sounds as the level starts.
pub(crate) fn playing(at: [f64; 2], sounds: &[&str]) -> Plain {
    let mut children: Vec<_> = sounds.iter().map(|sound| json!({ "type": "play", "sound": sound })).collect();
    children.push(json!({ "type": "wait", "seconds": 600 }));
    json!({ "at": at, "team": "player", "tree": { "root": { "type": "sequence", "children": children } } })
}

fn fault_of(bytes: Vec<u8>) -> Option<String> {
    Clip::open("it".to_owned(), bytes).and_then(|clip| clip.verify()).err().map(|fault| fault.message)
}

#[test]
fn check_places_each_fault_of_a_sound_and_the_level_still_loads() {
    let faults = [
        ("belll", "did you mean \"Bell\"?"),
        ("chim", "did you mean \"chime\"?"),
        ("torn", "torn.wav is damaged"),
        ("cut", "cut.ogg is cut short"),
        ("scratched", "scratched.ogg is damaged"),
        ("song", "song.wav is neither WAV nor Ogg"),
        ("opus", "other than Vorbis"),
        ("twice", "more than one stream"),
        ("empty", "holds no sound"),
        ("slow", "sample rate of 10 Hz"),
        ("long", "longer than 30 minutes"),
        ("huge", "larger than 64 MiB"),
        ("theme", "save it as assets/sounds/theme.wav or .ogg"),
    ];
    let mut played: Vec<_> = faults[..faults.len() - 1].iter().map(|(name, _)| *name).collect();
    played.extend(["BELL", "tones", "Chime"]);
    let (folder, project) =
        project_with(json!({ "music": "theme", "agents": [playing([5.0, 5.0], &played)] }));
    let (root, bell) = (folder.path(), wav(8000, SHORT, &[440.0], 1.0));
    put(root, "Bell.WAV", &bell);
    put(root, "tones.ogg", OGG);
    put(root, "torn.wav", &bell[..4000]);
    put(root, "cut.ogg", &OGG[..OGG.len() - 100]);
    put(root, "scratched.ogg", scratched_ogg());
    put(root, "song.wav", "ID3 and so on");
    put(root, "opus.ogg", [&OGG[..28], b"OpusHead", &OGG[36..]].concat());
    put(root, "twice.ogg", OGG.repeat(2));
    put(root, "empty.wav", wav(8000, SHORT, &[440.0], 0.0));
    put(root, "slow.wav", wav(10, SHORT, &[1.0], 1.0));
    // Only its header says so, which shows that it is refused before it is decoded.
    let [whole, data] = [40_000_036u32, 40_000_000].map(u32::to_le_bytes);
    put(root, "long.wav", [&bell[..4], &whole, &bell[8..40], &data].concat());
    fs::File::create(root.join("assets/sounds/huge.wav")).unwrap().set_len(65 << 20).unwrap();
    put(root, "step.wav", &bell[..30]);

    let path = root.join("levels/yard.json");
    let (problems, text) = (project.check(&path), fs::read_to_string(&path).unwrap());
    let errors: Vec<_> = problems.iter().filter(|it| it.severity == Severity::Error).collect();
    for (name, words) in faults {
        let is_it = |it: &&&crate::Problem| {
            let line = text.lines().nth(it.line.saturating_sub(1)).unwrap();
            let place = line.get(it.column.saturating_sub(1)..).unwrap();
            place.starts_with(&format!("\"{name}\"")) && it.file.ends_with("yard.json")
        };
        let error = errors.iter().find(is_it).unwrap_or_else(|| panic!("{name}: {problems}"));
        assert!(format!("{} {}", error.message, error.remedy).contains(words), "{name}: {problems}");
    }
    assert!(errors.iter().any(|it| it.file.ends_with("step.wav")), "{problems}");
    assert_eq!(errors.len(), faults.len() + 1, "{problems}");
    project.load_level("yard").unwrap();
}

#[test]
fn a_wav_file_that_does_not_know_its_length_is_measured() {
    let mut bytes = wav(8000, SHORT, &[440.0], 1.0);
    bytes[4..8].fill(0xff);
    bytes[40..44].fill(0xff);
    let clip = Clip::open("it".to_owned(), bytes).unwrap();
    assert!((8000..9200).contains(&clip.frames) && clip.verify().is_ok(), "{}", clip.frames);
}

#[test]
fn no_change_to_a_header_is_worse_than_a_fault() {
    let good = wav(8000, SHORT, &[440.0, 660.0], 0.05);
    let mut refused = 0;
    for (at, byte) in (0..44).flat_map(|at| [0, 1, 2, 17, 0x80, 0xff].map(|byte| (at, byte))) {
        let mut bytes = good.clone();
        bytes[at] = byte;
        let fault = fault_of(bytes);
        refused += usize::from(fault.is_some());
        // In a browser a panic cannot be caught.
        assert!(fault.is_none_or(|fault| !fault.contains("the decoder failed")), "{at} {byte}");
    }
    assert!(refused > 100, "{refused}");
    for end in (0..OGG.len()).step_by(97) {
        assert!(fault_of(OGG[..end].to_vec()).is_some(), "{end}");
    }
}

#[test]
fn neither_music_nor_files_change_a_run() {
    let hash = |music: &str, has_files: bool| {
        let (folder, project) =
            project_with(json!({ "music": music, "agents": [playing([5.0, 5.0], &["bell"])] }));
        if has_files {
            put(folder.path(), "bell.ogg", OGG);
        }
        let mut world = crate::world::World::new(&project.load_level("yard").unwrap(), 1);
        for _ in 0..30 {
            world.step(&[]);
        }
        world.hash()
    };
    assert_eq!(hash("bell", true), hash("none", false));
}
