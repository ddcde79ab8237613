//! What a level tells its player. None of it changes what is simulated.

use crate::{
    document::{Each, Shape, record},
    geometry::Point,
    world::guide::Control,
};

/// The most objectives, prompts, checkpoints or endings in a level, each.
const ENTRIES: usize = 64;

record! {
    pub(crate) struct Listing: Record {
        /// Lower numbers come first. Left out: after those that have one, by name.
        order: Option<f64>,
        /// The heading that it is listed under.
        group: Option<String>,
        /// One line on what the level shows.
        blurb: Option<String>,
        /// The title screen plays the first level in the list that has this, and looks at this point.
        backdrop: Option<Point>,
    }
}

record! {
    pub(crate) struct GuideFile: Record {
        /// What to do, listed on the HUD and ticked off.
        objectives: Each<ObjectiveFile> as (Shape::each(ObjectiveFile::shape(), ENTRIES)) = [],
        /// Advice. The first that applies is shown.
        prompts: Each<PromptFile> as (Shape::each(PromptFile::shape(), ENTRIES)) = [],
        /// Moments to try again from.
        checkpoints: Each<CheckpointFile> as (Shape::each(CheckpointFile::shape(), ENTRIES)) = [],
        /// Lines for the screen that ends the level. The first that applies is shown.
        endings: Each<EndingFile> as (Shape::each(EndingFile::shape(), ENTRIES)) = [],
    }
}

record! {
    pub(crate) struct ObjectiveFile: Record {
        /// Its words. A control in braces is shown as its key, and a signal as its value.
        text: String,
        /// It is listed from when this first holds. Left out: from the start.
        show: Option<String> as (Shape::Expression),
        /// It is ticked off when this first holds. Left out: when the level is won.
        done: Option<String> as (Shape::Expression),
        /// A place that the HUD points to until it is done.
        at: Option<Point>,
    }
}

record! {
    pub(crate) struct PromptFile: Record {
        /// Its words. A control in braces is shown as its key, and a signal as its value.
        text: String,
        /// It applies while this holds. Left out: always.
        show: Option<String> as (Shape::Expression),
        /// It is over when this first holds, whether it was shown or not.
        done: Option<String> as (Shape::Expression),
        /// It is over when this control is pressed while it is shown.
        press: Option<String> as (Shape::Keyword(Control::NAMES)),
        /// It is over when it has been shown for this long.
        seconds: Option<f64> as (Shape::SECONDS),
        /// Whether it applies while the editor is open, and not while it is closed.
        in_editor: bool = false,
    }
}

record! {
    pub(crate) struct CheckpointFile: Record {
        /// It is the first tick on which this holds.
        when: String as (Shape::Expression),
    }
}

record! {
    pub(crate) struct EndingFile: Record {
        /// The outcome that it is for.
        outcome: String as (Shape::Keyword(&["won", "lost"])),
        /// It applies if this holds as the level ends. Left out: always.
        when: Option<String> as (Shape::Expression),
        /// Its words. A control in braces is shown as its key, and a signal as its value.
        text: String,
    }
}
