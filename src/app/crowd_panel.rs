//! The panel of a level that scatters its agents: how many there are, and what they cost.

use egui::{Align, Align2, Context, Frame, Layout, Rect, RichText, Slider, Ui, vec2};
use glassmind_editor::theme;

use super::{
    hud::MARGIN,
    profiler::{Profiler, grouped},
};
use crate::world::{Level, World};

/// More than this is slow to start on any machine.
const MOST_OFFERED: usize = 100_000;
/// The slider stops at this share of a full floor. Each agent sees more of a denser crowd, so the cost grows with the square.
const FULLEST: usize = 4;
const FEWEST_OFFERED: usize = 10;
const WIDTH: f32 = 226.0;

pub(super) struct CrowdPanel {
    /// What the run started with, and where the slider stands.
    running: usize,
    chosen: usize,
    most: usize,
    /// The agents that are not scattered.
    placed: usize,
}

impl CrowdPanel {
    pub fn of(level: &Level) -> Option<Self> {
        let running = level.scattered();
        (running > 0 && level.guide.hud.shows("crowd")).then(|| Self {
            running,
            chosen: running,
            most: (level.most_scattered() / FULLEST).min(MOST_OFFERED).max(running),
            placed: level.agents.len(),
        })
    }

    /// For a run that was loaded, and may have started with another count.
    pub fn adopt(&mut self, world: &World) {
        self.running = world.agents.len().saturating_sub(self.placed);
        self.chosen = self.running;
        self.most = self.most.max(self.running);
    }

    /// Gives a count to start again with, once the slider is let go.
    pub fn show(
        &mut self,
        context: &Context,
        view: Rect,
        alive: usize,
        profiler: &Profiler,
    ) -> Option<usize> {
        let area = egui::Area::new("crowd".into()).order(egui::Order::Background).pivot(Align2::RIGHT_TOP);
        let frame = Frame::new().fill(theme::PANEL).corner_radius(6).inner_margin(12);
        let mut is_held = false;
        area.fixed_pos(view.right_top() + vec2(-MARGIN, MARGIN)).show(context, |ui| {
            frame.show(ui, |ui| {
                ui.set_width(WIDTH);
                figure(ui, "Agents", RichText::new(grouped(self.chosen)).size(17.0).color(theme::GOLD));
                (ui.spacing_mut().slider_width, ui.visuals_mut().selection.bg_fill) = (WIDTH, theme::GOLD);
                let slider = Slider::new(&mut self.chosen, FEWEST_OFFERED.min(self.running)..=self.most);
                let slider = ui.add(slider.logarithmic(true).show_value(false).trailing_fill(true));
                is_held = slider.is_pointer_button_down_on() || slider.dragged();
                slider.on_hover_text("The level starts again when you let go.");
                (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 16.0);
                figure(ui, "Alive", RichText::new(grouped(alive)).monospace());
                ui.separator();
                profiler.brief(ui);
            })
        });
        (!is_held && self.chosen != self.running).then(|| {
            self.running = self.chosen;
            self.chosen
        })
    }
}

/// A name on the left, and its value on the right.
pub(super) fn figure(ui: &mut Ui, name: &str, value: RichText) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(name).size(13.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(value));
    });
}

#[cfg(test)]
mod tests {
    use egui::{Event, PointerButton, accesskit::Role, pos2};
    use egui_kittest::{Harness, kittest::Queryable};

    use super::*;

    #[test]
    fn the_slider_asks_for_one_restart_when_it_is_let_go() {
        let mut panel = CrowdPanel { running: 1000, chosen: 1000, most: MOST_OFFERED, placed: 0 };
        let profiler = Profiler::new();
        let frame = |context: &Context, asked: &mut Vec<usize>| {
            asked.extend(panel.show(context, context.screen_rect(), 990, &profiler));
        };
        let mut harness = Harness::builder().with_size([800.0, 600.0]).build_state(frame, Vec::new());
        let track = harness.get_by_role(Role::Slider).raw_bounds().unwrap();
        let [middle, end] =
            [track.x0.midpoint(track.x1), track.x1].map(|x| pos2(x as f32, track.y0 as f32 + 9.0));
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        for event in
            [Event::PointerMoved(middle), button(middle, true), Event::PointerMoved(end), button(end, false)]
        {
            assert!(harness.state().is_empty());
            harness.input_mut().events.push(event);
            harness.run_steps(2);
        }
        assert_eq!(harness.state(), &[MOST_OFFERED]);
    }
}
