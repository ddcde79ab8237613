//! A pickup, which adds wares to the player's inventory and is on once it is taken.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, record},
    geometry::Point,
    id::Id,
    world::{
        Handling, Prop, PropPlan, SoundKind, Stage, Thing,
        format::MOST_HELD,
        props::{
            kind::{Kind, KindInfo},
            linking::Source,
            rules::LiveProp,
        },
    },
};

record! {
    pub(crate) struct PickupFile: Record {
        /// Where it lies.
        at: Point,
        /// The ware that it adds to the inventory.
        ware: Id,
        /// How many.
        count: u64 as (Shape::Integer { min: 1, max: MOST_HELD }) = 1,
        /// Its name. Left out: one is made.
        id: Option<Id>,
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pickup {
    pub ware: Id,
    pub count: u64,
}

impl Kind for Pickup {
    type File = PickupFile;
    const INFO: KindInfo = KindInfo { talk: None, ..KindInfo::DEFAULT };

    fn read(file: PickupFile, _: &mut dyn Source) -> Option<PropPlan> {
        let pickup = Self { ware: file.ware, count: file.count };
        Some(PropPlan::new(pickup, file.id, file.at, false, String::new()))
    }

    fn handling(&self, index: u32, pickup: &Prop) -> Option<Handling> {
        (!pickup.on).then_some(Handling::Attend(Thing::Prop(index)))
    }

    fn handle(&self, pickup: &mut LiveProp, player: u32, _: Handling) {
        pickup.stage.gain(&self.ware, self.count);
        pickup.set_on(true);
        pickup.make_sound(SoundKind::Item, player);
    }

    fn prompt(&self, stage: &Stage) -> String {
        format!("take {}", stage.rules.adventure.amount_of(&self.ware, self.count))
    }
}
