//! An item, which is on while it is carried.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, record},
    expr::ValueType,
    geometry::Point,
    id::Id,
    world::{
        Body, Handling, PLAYER, Prop, PropPlan, SoundKind,
        props::{
            kind::{Kind, KindInfo, Mobility, PropPin, SwitchSound, SwitchedBy},
            linking::Source,
            rules::LiveProp,
        },
    },
};

record! {
    pub(crate) struct ItemFile: Record {
        /// Where it lies.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Whether it is seen from afar even in shadow.
        glows: bool = false,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#f2d16b",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Item {
    pub glows: bool,
}

/// Whether the player is its carrier.
const HELD: PropPin = PropPin {
    name: "held",
    value_type: ValueType::Bool,
    read: |stage, item| {
        item.carrier.is_some_and(|body| stage.bodies[body as usize].id.as_str() == PLAYER).into()
    },
    drive: None,
    follows_on: true,
};

impl Kind for Item {
    type File = ItemFile;
    const INFO: KindInfo = KindInfo {
        is_visible: true,
        mobility: Mobility::Carried,
        pins: &[HELD],
        switched_by: SwitchedBy::Hands,
        switch_sound: Some(SwitchSound::Item),
        ..KindInfo::DEFAULT
    };

    fn read(file: ItemFile, _: &mut dyn Source) -> Option<PropPlan> {
        Some(PropPlan::new(Self { glows: file.glows }, file.id, file.at, false, file.color))
    }

    fn handling(&self, index: u32, item: &Prop) -> Option<Handling> {
        item.carrier.is_none().then_some(Handling::PickUp(index))
    }

    fn handle(&self, item: &mut LiveProp, actor: u32, _: Handling) {
        // Someone earlier in this tick may have taken it.
        if item.state().carrier.is_none() {
            item.stage.bodies[actor as usize].carrying.push(item.index);
            item.state_mut().carrier = Some(actor);
            item.set_on(true);
            item.make_sound(SoundKind::Item, actor);
        }
    }

    fn stands_out(&self) -> bool {
        self.glows
    }

    fn signpost(&self, index: u32, plan: &PropPlan, player: &Body) -> Option<String> {
        (self.glows && !player.carrying.contains(&index)).then(|| plan.spoken_name())
    }
}
