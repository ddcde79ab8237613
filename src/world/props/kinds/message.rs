//! A message, which the player reads when it turns on.

use serde::{Deserialize, Serialize};

#[cfg(feature = "app")]
use crate::world::PropKind;
use crate::{
    document::{Shape, record},
    geometry::Point,
    id::Id,
    world::{
        PropPlan, Stage,
        props::{
            kind::{Footprint, Kind, KindInfo, SwitchedBy},
            linking::Source,
            rules::interval_ticks,
        },
    },
};

record! {
    pub(crate) struct MessageFile: Record {
        /// What the player reads.
        text: String,
        /// Its name. Left out: one is made.
        id: Option<Id>,
        /// Whether it is on at the start.
        on: bool = false,
        /// How long it shows after it turns on. With 0 it shows for as long as it is on.
        seconds: f64 as (Shape::SECONDS) = 4,
        /// The colour of its text.
        color: String as (Shape::Color) = "#f0e6cf",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Message {
    pub text: String,
    /// With 0 it shows for as long as it is on.
    pub ticks: u64,
}

impl Kind for Message {
    type File = MessageFile;
    const INFO: KindInfo =
        KindInfo { can_be_switched: true, switched_by: SwitchedBy::Wiring, ..KindInfo::DEFAULT };

    fn read(file: MessageFile, _: &mut dyn Source) -> Option<PropPlan> {
        let message = Self { text: file.text, ticks: interval_ticks(file.seconds) };
        Some(PropPlan::new(message, file.id, Point::ZERO, file.on, file.color))
    }

    fn footprint(&self) -> Footprint<'_> {
        Footprint::Nowhere
    }
}

impl Stage {
    /// The messages that the player should see now, each with its colour, oldest first.
    #[cfg(feature = "app")]
    pub(crate) fn messages(&self) -> Vec<(&str, &str)> {
        let shown = self.props().filter_map(|(_, plan, prop)| {
            let PropKind::Message(Message { text, ticks }) = &plan.kind else { return None };
            let since = prop.rose.or(plan.start.on.then_some(0))?;
            let is_shown = if *ticks == 0 { prop.on } else { since.saturating_add(*ticks) > self.tick };
            is_shown.then_some((since, text.as_str(), plan.color.as_str()))
        });
        let mut shown: Vec<_> = shown.collect();
        shown.sort_by_key(|&(since, ..)| since);
        shown.into_iter().map(|(_, text, color)| (text, color)).collect()
    }
}
