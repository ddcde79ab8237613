//! An alarm, which rings for agents to hear while it is on.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, record},
    geometry::Point,
    id::Id,
    world::{
        PropPlan, Sound, SoundKind,
        props::{
            kind::{Kind, KindInfo, SwitchedBy},
            linking::Source,
            rules::{LiveProp, interval_ticks},
            spawns::Spawns,
        },
    },
};

record! {
    pub(crate) struct AlarmFile: Record {
        /// Where it hangs.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Whether it rings at the start.
        on: bool = false,
        /// How far it is heard.
        radius: f64 as (Shape::metres(0.01, 1024.0)) = 25,
        /// The time between strokes. With 0 it rings once each time that it turns on.
        interval: f64 as (Shape::SECONDS) = 1,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#d9a441",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Alarm {
    pub radius: f64,
    /// In ticks. With 0 it acts once each time that it turns on.
    pub interval: u64,
}

impl Kind for Alarm {
    type File = AlarmFile;
    const INFO: KindInfo = KindInfo {
        is_visible: true,
        can_be_switched: true,
        switched_by: SwitchedBy::Wiring,
        ..KindInfo::DEFAULT
    };

    fn read(file: AlarmFile, _: &mut dyn Source) -> Option<PropPlan> {
        let alarm = Self { radius: file.radius, interval: interval_ticks(file.interval) };
        Some(PropPlan::new(alarm, file.id, file.at, file.on, file.color))
    }

    fn act(&self, alarm: &mut LiveProp, _: &mut Spawns) {
        if alarm.pulse(self.interval) {
            let (at, tick) = (alarm.state().at, alarm.stage.tick);
            alarm.stage.add_sound(Sound {
                kind: SoundKind::Alarm,
                at,
                radius: self.radius,
                source: None,
                tick,
            });
        }
    }
}
