//! What a level shows over its world. None of it changes what is simulated.

use crate::document::{Each, Shape, record};

record! {
    pub(crate) struct HudFile: Record {
        /// Numbers, bars and timers, from the top down.
        readouts: Each<ReadoutFile> as (Shape::each(ReadoutFile::shape(), 16)) = [],
        /// Which of the game's own panels show. crowd sets the number of scattered agents, beside a profile.
        panels: Vec<String> as (Shape::list(Shape::Keyword(&["title", "health", "foes", "light", "keys", "crowd"]), 16)) = ["title", "health", "foes", "light", "keys"],
        /// What is drawn round agents. cones shows the sight of the player's foes, and all_cones that of everyone.
        overlays: Vec<String> as (Shape::list(Shape::Keyword(&["cones", "all_cones", "sounds", "cues", "wounds"]), 16)) = ["cones", "sounds", "cues", "wounds"],
        /// Whether the view follows the player, or shows the whole level.
        view: String as (Shape::Keyword(&["follow", "whole"])) = "follow",
    }
}

record! {
    pub(crate) struct ReadoutFile: Record {
        /// An expression over signals, such as var.score or wolf.count.
        value: String as (Shape::Expression),
        /// The words beside it.
        label: String = "",
        /// A timer shows seconds as minutes and seconds.
        r#as: String as (Shape::Keyword(&["number", "bar", "timer"])) = "number",
        /// The value that fills a bar.
        max: String as (Shape::Expression) = "1",
        /// Its colour on screen.
        color: String as (Shape::Color) = "#f2c66d",
        /// It shows while this holds. Left out: always.
        show: Option<String> as (Shape::Expression),
    }
}
