//! A spawner, which brings agents while it is on.

use serde::{Deserialize, Serialize};

use crate::{
    document::{FileKind, Shape, limits, record},
    geometry::Point,
    id::Id,
    world::{
        Party, PropPlan,
        format::Stop,
        props::{
            kind::{Kind, KindInfo, SwitchedBy},
            linking::{Need, Source, Supply},
            rules::{LiveProp, interval_ticks},
            spawns::Spawns,
        },
    },
};

record! {
    pub(crate) struct SpawnerFile: Record {
        /// The middle of where agents appear.
        at: Point,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// What its agents are.
        #[untyped = "followed in the document, which has the spans"]
        archetype: _ as (Shape::Reference(FileKind::Archetype)),
        /// Their mind. Left out: their archetype's.
        #[untyped = "followed in the document, which has the spans"]
        tree: Option<_> as (Shape::Reference(FileKind::Tree)),
        /// Whether it is on at the start.
        on: bool = false,
        /// How many appear at a time.
        count: usize as (Shape::Integer { min: 1, max: 1000 }) = 1,
        /// The time between spawnings. With 0 it spawns once each time that it turns on.
        interval: f64 as (Shape::SECONDS) = 0,
        /// It spawns no more while this many of their team are alive.
        most: usize as (Shape::Integer { min: 1, max: limits::AGENTS as u64 }) = 100,
        /// Their self.route.
        route: Vec<Stop> as (Shape::list(Stop::shape(), limits::VALUE_ITEMS)) = [],
        /// Its colour on screen.
        color: String as (Shape::Color) = "#b06cd9",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Spawner {
    /// `None` only while the level is being linked.
    pub party: Option<Party>,
    /// In ticks. With 0 it acts once each time that it turns on.
    pub interval: u64,
    /// Of the living of its party's team.
    pub most: usize,
}

impl Kind for Spawner {
    type File = SpawnerFile;
    const INFO: KindInfo =
        KindInfo { can_be_switched: true, switched_by: SwitchedBy::Wiring, ..KindInfo::DEFAULT };

    fn read(file: SpawnerFile, source: &mut dyn Source) -> Option<PropPlan> {
        source.need(Need::Party { count: file.count, route: file.route });
        let spawner = Self { party: None, interval: interval_ticks(file.interval), most: file.most };
        Some(PropPlan::new(spawner, file.id, file.at, file.on, file.color))
    }

    fn supply(&mut self, supply: Supply) {
        if let Supply::Party(party) = supply {
            self.party = Some(party);
        }
    }

    fn act(&self, spawner: &mut LiveProp, spawns: &mut Spawns) {
        if spawner.pulse(self.interval)
            && let Some(party) = &self.party
        {
            spawns.add(party.clone(), self.most);
        }
    }

    fn party(&self) -> Option<&Party> {
        self.party.as_ref()
    }
}
