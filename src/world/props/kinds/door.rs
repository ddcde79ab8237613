//! A door, which is on while it is open.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, record},
    geometry::{Point, Polygon, Rect},
    id::Id,
    world::{
        Handling, Prop, PropPlan, SoundKind,
        format::outline,
        props::{
            detection::Traffic,
            kind::{Footprint, Kind, KindInfo, SwitchSound},
            linking::{Names, Source},
            rules::LiveProp,
        },
    },
};

record! {
    pub(crate) struct DoorFile: Record {
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Its shape, as a rectangle.
        rect: Option<[f64; 4]> as (Shape::Rect),
        /// Its shape, as corners in either direction.
        polygon: Option<Vec<Point>> as (outline()),
        /// Whether it is open at the start.
        on: bool = false,
        /// Whether it cannot be moved by hand. Left out: only if it has a key.
        locked: Option<bool>,
        /// The id of the item whose carrier can unlock it.
        key: Option<Id>,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#d9cba8",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Door {
    pub shape: Polygon,
    pub key: Option<Id>,
}

impl Kind for Door {
    type File = DoorFile;
    const INFO: KindInfo = KindInfo {
        is_visible: true,
        is_door: true,
        can_be_switched: true,
        switch_sound: Some(SwitchSound::Door),
        ..KindInfo::DEFAULT
    };

    fn read(file: DoorFile, source: &mut dyn Source) -> Option<PropPlan> {
        let shape = source.polygon(file.rect, file.polygon)?;
        let Rect { min, max } = shape.bounds();
        let is_locked = file.locked.unwrap_or(file.key.is_some());
        let mut plan =
            PropPlan::new(Self { shape, key: file.key }, file.id, min.midpoint(max), file.on, file.color);
        plan.radius = min.distance(max) / 2.0;
        plan.start.is_locked = is_locked;
        Some(plan)
    }

    fn resolve(&mut self, names: &mut dyn Names) {
        if let Some(key) = &self.key {
            names.check_item("key", key);
        }
    }

    fn sense(&self, door: &mut LiveProp, _: &Traffic) {
        if door.state().is_closing {
            door.stage.switch(door.index, false, door.events);
        }
    }

    fn handling(&self, index: u32, door: &Prop) -> Option<Handling> {
        Some(if door.on && !door.is_closing { Handling::Close(index) } else { Handling::Open(index) })
    }

    fn handle(&self, door: &mut LiveProp, actor: u32, handling: Handling) {
        let body = &door.stage.bodies[actor as usize];
        let at = body.at;
        if door.stage.can_move_door(body, door.index) {
            door.state_mut().is_locked = false;
            door.stage.switch(door.index, handling == Handling::Open(door.index), door.events);
        }
        door.stage.make_sound(SoundKind::Door, actor, at);
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::Area(&self.shape)
    }

    fn key(&self) -> Option<&Id> {
        self.key.as_ref()
    }
}
