//! The timeline: its buttons, its track, its keys, and the banner that says where in time this is.

pub(crate) mod banner;
mod bar;
mod colors;
pub mod keys;
mod plots;
mod scale;
mod signs;
mod track;

use egui::{Context, TopBottomPanel};

pub use self::track::Scrubber;
use crate::{
    Intent, Plugin,
    link::Request,
    panel_context::PanelContext,
    widgets::{Edge, PanelLayout, Resizable, contained, padded_frame},
};

/// What its panel is kept under.
pub(crate) const PANEL: &str = "timeline";
/// Of its buttons alone, and with the track.
const HEIGHTS: [f32; 2] = [34.0, 98.0];
/// What one plot usually adds, and what all do at most.
const PLOT_HEIGHTS: [f32; 2] = [58.0, 132.0];

#[derive(Debug, Default)]
pub(crate) struct TimelinePanel {
    pub scrubber: Scrubber,
    /// In the past, or paused at the end of it.
    is_rewinding: bool,
    /// A jump, forward if `true`, that waits for the track to be sent.
    jump: Option<bool>,
}

impl TimelinePanel {
    /// Branches keep their colours.
    pub fn enter_run(&mut self) {
        let colors = std::mem::take(&mut self.scrubber.colors);
        *self = Self::default();
        self.scrubber.colors = colors;
    }

    pub fn hear_keys(&mut self, context: &Context, cx: PanelContext, out: &mut Vec<Intent>) {
        let second = cx.snapshot.ticks_per_second.ceil() as i64;
        let strides = [
            (keys::TICK_BACK, -1),
            (keys::TICK_ON, 1),
            (keys::SECOND_BACK, -second),
            (keys::SECOND_ON, second),
        ];
        let mut ticks = None;
        for (hotkey, stride) in strides {
            for _ in 0..hotkey.take_presses(context) {
                *ticks.get_or_insert(0) += stride;
            }
        }
        out.extend(
            ticks.map(|ticks| Intent::Ask(Request::Seek(cx.snapshot.tick.saturating_add_signed(ticks)))),
        );
        for (hotkey, is_forward) in [(keys::PREVIOUS_TIME, false), (keys::NEXT_TIME, true)] {
            if hotkey.take_presses(context) > 0 {
                self.jump = Some(is_forward);
            }
        }
        if keys::WHY.take_press(context) {
            out.push(Intent::AskWhy);
        }
    }

    /// Call on every frame. It shows in the past whether it `is_wanted` or not.
    pub fn is_shown(&mut self, cx: PanelContext, is_wanted: bool, out: &mut Vec<Intent>) -> bool {
        if let Some(is_forward) = self.jump.take_if(|_| cx.snapshot.track.is_some()) {
            out.extend(bar::jump_target(cx, is_forward).map(|tick| Intent::Ask(Request::Seek(tick))));
        }
        self.is_rewinding = cx.snapshot.is_past() || (self.is_rewinding && cx.snapshot.paused);
        is_wanted || self.is_rewinding
    }

    /// Whether it needs the track even if it is not shown.
    pub fn awaits_track(&self) -> bool {
        self.jump.is_some()
    }

    pub fn show(
        &mut self,
        context: &Context,
        cx: PanelContext,
        is_asking: bool,
        panels: &mut PanelLayout,
        plugin: &mut dyn Plugin,
        out: &mut Vec<Intent>,
    ) {
        let (is_open, plots) = (!panels.is_folded(PANEL), cx.watch.plots.len() as f32);
        // Only plots have a use for more room.
        let size = (is_open && plots > 0.0).then(|| Resizable {
            name: PANEL,
            edge: Edge::Top,
            usual: HEIGHTS[1] + (plots * PLOT_HEIGHTS[0]).min(PLOT_HEIGHTS[1]),
            range: (HEIGHTS[1] + plots * plots::LEAST_HEIGHT..=context.available_rect().height() - 80.0)
                .into(),
        });
        let height = size.map_or(HEIGHTS[usize::from(is_open)], |size| panels.size(context, size));
        TopBottomPanel::bottom(PANEL).frame(padded_frame()).exact_height(height).show(context, |ui| {
            contained(ui, |ui| {
                ui.horizontal(|ui| bar::show(ui, cx, is_asking, panels, plugin, out));
                if is_open {
                    let tick = self.scrubber.show(ui, cx, out);
                    out.extend(tick.map(|tick| Intent::Ask(Request::Seek(tick))));
                }
            });
            if let Some(size) = size {
                panels.grip(ui, size, ui.clip_rect());
            }
        });
    }
}
