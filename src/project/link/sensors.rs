//! Checks a level's sensor mappings.

use super::Cast;
use crate::{
    document::{Each, Json, Report, did_you_mean, quoted},
    id::Id,
    world::format::{SensorFile, Sensors},
};

/// Call once the cast is whole.
pub(super) fn read(level: &Json, files: Each<SensorFile>, cast: &mut Cast, report: &mut Report) -> Sensors {
    let mut sensors = Sensors::default();
    for (_, file, json) in files.beside(level.items_of("sensors")) {
        let address = json.text_of("address").unwrap_or_default();
        let is_bad_part =
            |part: &str| part != "*" && part.contains([' ', '*', '?', '#', ',', '[', ']', '{', '}']);
        if !address.starts_with('/') || address.split('/').any(is_bad_part) {
            let remedy = "write it as the sender does, such as \"/accelerometer\"; a whole part may be *";
            report.error(
                json.span_of("address"),
                format!("{} is not an OSC address", quoted(address)),
                remedy,
            );
        }
        match file {
            SensorFile::Threshold(threshold) => {
                cast.claim_id(&threshold.id, json.span_of("id"), report);
                if threshold.above.zip(threshold.below).is_some_and(|(above, below)| above >= below) {
                    let remedy = "make \"above\" the smaller, or use two sensors and an `or` gate";
                    report.error(json.span_of("below"), "no value is both above and below these", remedy);
                }
                sensors.thresholds.push(threshold);
            }
            SensorFile::Key(feed) => {
                let agents = cast.agents.iter().map(|spawn| &cast.bodies[spawn.body as usize].id);
                let known = agents.chain(&cast.teams);
                if let Some(id) = feed
                    .agents
                    .as_ref()
                    .filter(|&id| cast.is_complete && known.clone().all(|known| known != id))
                {
                    let message = format!("the level has no agent or team named {}", quoted(id));
                    report.error(json.span_of("agents"), message, did_you_mean(id, known.map(Id::as_str)));
                }
                sensors.keys.push(feed);
            }
            SensorFile::Tilt(tilt) => sensors.tilts.push(tilt),
        }
    }
    cast.is_complete &= sensors.addresses().count() == level.items_of("sensors").len();
    sensors
}
