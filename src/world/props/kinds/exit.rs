//! An exit, which leads to another level. It is on while the player is inside, and the window does the rest.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Shape, name_fault, record},
    geometry::{Point, Polygon, Rect},
    id::Id,
    world::{
        Detects, PropPlan,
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
    pub(crate) struct ExitFile: Record {
        /// The level that it leads to.
        level: Id,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Its shape, as a rectangle.
        rect: Option<[f64; 4]> as (Shape::Rect),
        /// Its shape, as corners in either direction.
        polygon: Option<Vec<Point>> as (outline()),
        /// The id of the prop in that level at which the player arrives. Left out: where its player starts.
        entrance: Option<Id>,
        /// Instead, for levels that lie side by side: the player arrives at their own place plus this.
        shift: Option<Point>,
        /// A word or two to show on it.
        label: Option<String>,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#7fd6ff",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Exit {
    pub shape: Polygon,
    pub level: Id,
    pub entrance: Option<Id>,
    pub shift: Option<Point>,
    pub label: Option<String>,
    /// The player, if the level has one.
    pub detects: Option<Detects>,
}

impl Kind for Exit {
    type File = ExitFile;
    const INFO: KindInfo = KindInfo { switched_by: SwitchedBy::Detection, ..KindInfo::DEFAULT };

    fn read(file: ExitFile, source: &mut dyn Source) -> Option<PropPlan> {
        let ExitFile { level, entrance, shift, label, .. } = file;
        if let Some(fault) = name_fault(&level) {
            source.error("level", &format!("this cannot name a level: {fault}"), "write its file's name");
            return None;
        }
        if entrance.is_some() && shift.is_some() {
            source.error("shift", "an exit cannot have both \"entrance\" and \"shift\"", "remove one");
            return None;
        }
        let shape = source.polygon(file.rect, file.polygon)?;
        let Rect { min, max } = shape.bounds();
        let exit = Self { shape, level, entrance, shift, label, detects: None };
        Some(PropPlan::new(exit, file.id, min.midpoint(max), false, file.color))
    }

    fn resolve(&mut self, names: &mut dyn Names) {
        self.detects = names.player();
    }

    fn sense(&self, exit: &mut LiveProp, traffic: &Traffic) {
        let field = Field::Area { shape: &self.shape, was_on: exit.state().on, feels_carried: false };
        exit.set_on(exit.stage.feels(&field, self.detects(), traffic));
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::Area(&self.shape)
    }

    fn detects(&self) -> &[Detects] {
        self.detects.as_slice()
    }

    fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }
}
