//! A zone, or trigger volume, which is on while what it detects is inside, even if that is carried.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, record},
    geometry::{Point, Polygon, Rect},
    id::Id,
    world::{
        Body, Detects, PropPlan,
        format::outline,
        props::{
            detection::{Field, Traffic},
            kind::{Footprint, Kind, KindInfo, SwitchedBy},
            linking::{Names, Source},
            rules::LiveProp,
        },
    },
};

record! {
    pub(crate) struct ZoneFile: Record {
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Its shape, as a rectangle.
        rect: Option<[f64; 4]> as (Shape::Rect),
        /// Its shape, as corners in either direction.
        polygon: Option<Vec<Point>> as (outline()),
        /// The body, team, item or crate that turns it on by being inside. Left out: any living body.
        #[untyped = "looked up in the document, once the bodies are known"]
        detects: Option<Id>,
        /// A word or two to show on it. Left out: the zone is not drawn.
        label: Option<String>,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#d9503f",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Zone {
    pub shape: Polygon,
    pub detects: Detects,
    pub label: Option<String>,
}

impl Kind for Zone {
    type File = ZoneFile;
    const INFO: KindInfo = KindInfo { switched_by: SwitchedBy::Detection, ..KindInfo::DEFAULT };

    fn read(file: ZoneFile, source: &mut dyn Source) -> Option<PropPlan> {
        let shape = source.polygon(file.rect, file.polygon)?;
        let Rect { min, max } = shape.bounds();
        let zone = Self { shape, detects: Detects::Anyone, label: file.label };
        Some(PropPlan::new(zone, file.id, min.midpoint(max), false, file.color))
    }

    fn resolve(&mut self, names: &mut dyn Names) {
        if let Some(&[detects]) = names.detected("detects").as_deref() {
            self.detects = detects;
        }
    }

    fn sense(&self, zone: &mut LiveProp, traffic: &Traffic) {
        let field = Field::Area { shape: &self.shape, was_on: zone.state().on, feels_carried: true };
        zone.set_on(zone.stage.feels(&field, self.detects(), traffic));
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::Area(&self.shape)
    }

    fn detects(&self) -> &[Detects] {
        std::slice::from_ref(&self.detects)
    }

    fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// While the player carries what it waits for.
    fn signpost(&self, _: u32, _: &PropPlan, player: &Body) -> Option<String> {
        let Detects::Item(item) = self.detects else { return None };
        self.label.as_ref().filter(|_| player.carrying.contains(&item)).cloned()
    }
}
