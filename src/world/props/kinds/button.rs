//! A button, which is on for a while after each press.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, record},
    geometry::Point,
    id::Id,
    world::{
        Event, Handling, Prop, PropKind, PropPlan, SoundKind, Stage,
        props::{
            detection::Traffic,
            kind::{Kind, KindInfo, SwitchSound, SwitchedBy},
            linking::Source,
            rules::LiveProp,
        },
        ticks_in,
    },
};

record! {
    pub(crate) struct ButtonFile: Record {
        /// Where it is.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// How long it stays on after a press.
        hold: f64 as (Shape::SECONDS) = 0.5,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#e2574c",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Button {
    /// In ticks.
    pub hold: u64,
}

impl Kind for Button {
    type File = ButtonFile;
    const INFO: KindInfo = KindInfo {
        is_visible: true,
        switched_by: SwitchedBy::Hands,
        switch_sound: Some(SwitchSound::Button),
        ..KindInfo::DEFAULT
    };

    fn read(file: ButtonFile, _: &mut dyn Source) -> Option<PropPlan> {
        Some(PropPlan::new(Self { hold: ticks_in(file.hold) }, file.id, file.at, false, file.color))
    }

    fn sense(&self, button: &mut LiveProp, _: &Traffic) {
        // The tick of the press is the first of its time.
        button.hold(false, self.hold.saturating_sub(1));
    }

    fn handling(&self, index: u32, _: &Prop) -> Option<Handling> {
        Some(Handling::Work(index))
    }

    fn handle(&self, button: &mut LiveProp, actor: u32, _: Handling) {
        button.stage.press_button(button.index, button.events);
        button.make_sound(SoundKind::Item, actor);
    }

    fn prompt(&self, _: &Stage) -> String {
        "press the button".to_owned()
    }
}

impl PropPlan {
    pub fn is_button(&self) -> bool {
        matches!(self.kind, PropKind::Button(_))
    }
}

impl Stage {
    /// One that is still on goes off for this tick, so that the press is a rise to all that read it.
    pub(in crate::world) fn press_button(&mut self, index: u32, events: &mut Vec<Event>) {
        let button = &mut self.props[index as usize];
        if button.active.is_none_or(|pressed| pressed < self.tick) {
            let was_on = button.on;
            button.active = Some(self.tick + u64::from(was_on));
            self.set_on(index, !was_on, events);
        }
    }
}
