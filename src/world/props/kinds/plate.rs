//! A pressure plate, which is on while something rests on it, and for a while after.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, record},
    geometry::{Point, Polygon, Rect},
    id::Id,
    world::{
        Detects, PropPlan,
        format::{outline, several},
        props::{
            detection::{Field, Traffic},
            kind::{Footprint, Kind, KindInfo, SwitchSound, SwitchedBy},
            linking::{Names, Source},
            rules::LiveProp,
        },
        ticks_in,
    },
};

record! {
    pub(crate) struct PlateFile: Record {
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Its shape, as a rectangle.
        rect: Option<[f64; 4]> as (Shape::Rect),
        /// Its shape, as corners in either direction.
        polygon: Option<Vec<Point>> as (outline()),
        /// Who can press it: bodies, teams, items, crates, or "crates" for any. Left out: any living body or crate.
        #[untyped = "looked up in the document, once the bodies are known"]
        detects: Option<_> as (several(Shape::Id)),
        /// How long it stays on after it is left.
        hold: f64 as (Shape::SECONDS) = 0,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#6fd3c0",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Plate {
    pub shape: Polygon,
    pub detects: Vec<Detects>,
    /// In ticks.
    pub hold: u64,
}

impl Kind for Plate {
    type File = PlateFile;
    const INFO: KindInfo = KindInfo {
        switched_by: SwitchedBy::Detection,
        switch_sound: Some(SwitchSound::Plate),
        ..KindInfo::DEFAULT
    };

    fn read(file: PlateFile, source: &mut dyn Source) -> Option<PropPlan> {
        let shape = source.polygon(file.rect, file.polygon)?;
        let Rect { min, max } = shape.bounds();
        let plate = Self { shape, detects: Detects::ANY_WEIGHT.to_vec(), hold: ticks_in(file.hold) };
        let plan = PropPlan::new(plate, file.id, min.midpoint(max), false, file.color);
        Some(PropPlan { radius: min.distance(max) / 2.0, ..plan })
    }

    fn resolve(&mut self, names: &mut dyn Names) {
        if let Some(detects) = names.detected("detects") {
            self.detects = detects;
        }
    }

    fn sense(&self, plate: &mut LiveProp, traffic: &Traffic) {
        let field = Field::Area { shape: &self.shape, was_on: plate.state().on, feels_carried: false };
        plate.hold(plate.stage.feels(&field, &self.detects, traffic), self.hold);
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::Area(&self.shape)
    }

    fn detects(&self) -> &[Detects] {
        &self.detects
    }
}
