//! A lever, which each pull turns on or off.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, record},
    geometry::Point,
    id::Id,
    world::{
        Handling, Prop, PropPlan, SoundKind, Stage,
        props::{
            kind::{Kind, KindInfo, SwitchSound, SwitchedBy},
            linking::Source,
            rules::LiveProp,
        },
    },
};

record! {
    pub(crate) struct LeverFile: Record {
        /// Where it is.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Whether it is on at the start.
        on: bool = false,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#f2c66d",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Lever;

impl Kind for Lever {
    type File = LeverFile;
    const INFO: KindInfo = KindInfo {
        is_visible: true,
        can_be_switched: true,
        switched_by: SwitchedBy::Hands,
        switch_sound: Some(SwitchSound::Lever),
        ..KindInfo::DEFAULT
    };

    fn read(file: LeverFile, _: &mut dyn Source) -> Option<PropPlan> {
        Some(PropPlan::new(Self, file.id, file.at, file.on, file.color))
    }

    fn handling(&self, index: u32, _: &Prop) -> Option<Handling> {
        Some(Handling::Work(index))
    }

    fn handle(&self, lever: &mut LiveProp, actor: u32, _: Handling) {
        lever.state_mut().active = Some(lever.stage.tick);
        lever.set_on(!lever.state().on);
        lever.make_sound(SoundKind::Item, actor);
    }

    fn prompt(&self, _: &Stage) -> String {
        "pull the lever".to_owned()
    }
}
