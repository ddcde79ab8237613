//! The timeline: its buttons, its track, its keys, and the banner that says where in time this is.

pub(crate) mod banner;
mod bar;
mod signs;
mod track;

use egui::{Context, Key, Modifiers, TopBottomPanel};

pub use self::track::Scrubber;
use crate::{Intent, Plugin, link::Request, panel_context::PanelContext, widgets::padded_frame};

/// Of its panel.
pub(crate) const HEIGHT: f32 = 98.0;

#[derive(Debug, Default)]
pub(crate) struct TimelinePanel {
    pub scrubber: Scrubber,
    /// In the past, or paused at the end of it.
    is_rewinding: bool,
    /// A jump, forward if `true`, that waits for the track to be sent.
    jump: Option<bool>,
}

impl TimelinePanel {
    pub fn hear_keys(&mut self, context: &Context, cx: PanelContext, out: &mut Vec<Intent>) {
        let pressed =
            |modifiers, key| context.input_mut(|input| input.count_and_consume_key(modifiers, key)) as i64;
        let mut ticks = None;
        // With Shift first, since a plain shortcut also matches with it.
        for (modifiers, stride) in
            [(Modifiers::SHIFT, 1), (Modifiers::NONE, cx.snapshot.ticks_per_second.ceil() as i64)]
        {
            let (back, on) = (pressed(modifiers, Key::OpenBracket), pressed(modifiers, Key::CloseBracket));
            if back + on > 0 {
                *ticks.get_or_insert(0) += (on - back) * stride;
            }
            if pressed(modifiers, Key::F3) > 0 {
                self.jump = Some(modifiers.is_none());
            }
        }
        out.extend(
            ticks.map(|ticks| Intent::Ask(Request::Seek(cx.snapshot.tick.saturating_add_signed(ticks)))),
        );
        if pressed(Modifiers::NONE, Key::F2) > 0 {
            out.push(Intent::AskWhy);
        }
    }

    /// It shows in the past whether it `is_wanted` or not. Gives whether it needs the track.
    pub fn show(
        &mut self,
        context: &Context,
        cx: PanelContext,
        is_wanted: bool,
        is_asking: bool,
        plugin: &mut dyn Plugin,
        out: &mut Vec<Intent>,
    ) -> bool {
        if let Some(is_forward) = self.jump.take_if(|_| cx.snapshot.track.is_some()) {
            out.extend(bar::jump_target(cx, is_forward).map(|tick| Intent::Ask(Request::Seek(tick))));
        }
        self.is_rewinding = cx.snapshot.is_past() || (self.is_rewinding && cx.snapshot.paused);
        if !is_wanted && !self.is_rewinding {
            return self.jump.is_some();
        }
        TopBottomPanel::bottom("timeline").frame(padded_frame()).exact_height(HEIGHT).show(context, |ui| {
            ui.horizontal(|ui| bar::show(ui, cx, is_asking, plugin, out));
            let tick = self.scrubber.show(ui, cx.snapshot, cx.watch.agent.as_ref());
            out.extend(tick.map(|tick| Intent::Ask(Request::Seek(tick))));
        });
        true
    }
}
