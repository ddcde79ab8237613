//! The plots under the lanes: a strip for each key, or for the scores of one node's children.

use egui::{
    Align2, Color32, FontId, Painter, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::{colors::BranchColors, scale::Scale};
use crate::{
    Intent,
    expr::Value,
    link::{Plot, PlotLine, Plotted},
    panel_context::PanelContext,
    theme,
};

/// Of a strip.
pub(super) const LEAST_HEIGHT: f32 = 30.0;
/// Of the line of names and values at its top.
const LEGEND_HEIGHT: f32 = 14.0;

#[derive(Clone, Copy)]
pub(super) struct Strips<'a> {
    pub area: Rect,
    pub scale: Scale,
    pub colors: &'a BranchColors,
}

fn font() -> FontId {
    FontId::proportional(11.0)
}

fn in_words(value: Option<f64>) -> String {
    value.map_or("–".to_owned(), |number| Value::from((number * 1e3).round() / 1e3).to_string())
}

fn short_name<'a>(plot: &Plot, line: &'a PlotLine) -> &'a str {
    match plot.of {
        Plotted::Key(_) => &line.name,
        Plotted::Scores(_) => line.name.rsplit('/').next().unwrap_or(&line.name),
    }
}

impl Strips<'_> {
    fn color(self, plot: &Plot, line: &PlotLine) -> Color32 {
        match plot.of {
            Plotted::Key(_) => theme::SUCCESS,
            Plotted::Scores(_) => self.colors.bright(&line.name),
        }
    }

    pub fn show(self, ui: &Ui, cx: PanelContext, out: &mut Vec<Intent>) {
        let height = self.area.height() / cx.watch.plots.len().max(1) as f32;
        let sent = cx.snapshot.track.as_ref().map_or(&[][..], |track| &track.plots);
        for (place, of) in cx.watch.plots.iter().enumerate() {
            let top = self.area.top() + height * place as f32;
            let strip = Rect::from_x_y_ranges(self.scale.area.x_range(), top + 3.0..=top + height);
            let painter = &ui.painter_at(strip);
            painter.rect_filled(strip, 3.0, theme::CANVAS);
            let (Plotted::Key(name) | Plotted::Scores(name)) = of;
            let legend = strip.with_max_y(strip.top() + LEGEND_HEIGHT).shrink2(vec2(4.0, 0.0));
            let chart = strip.with_min_y(legend.bottom()).shrink2(vec2(0.0, 2.0));
            match sent.iter().find(|plot| plot.of == *of && !plot.lines.is_empty()) {
                Some(plot) => {
                    self.lines(painter, chart, plot, cx.snapshot.history.studied);
                    self.legend(
                        &painter.with_clip_rect(legend.with_max_x(legend.right() - 14.0)),
                        legend,
                        plot,
                    );
                }
                None => {
                    let why = if cx.watch.agent.is_some() { "no number so far" } else { "choose an agent" };
                    painter.text(
                        legend.left_center(),
                        Align2::LEFT_CENTER,
                        format!("{name}: {why}"),
                        font(),
                        theme::FAINT,
                    );
                }
            }
            painter.vline(
                self.scale.x(cx.snapshot.tick),
                chart.expand(2.0).y_range(),
                Stroke::new(1.0, Color32::WHITE),
            );

            let corner = legend.with_min_x(legend.right() - 12.0);
            let close = ui.interact(corner.expand(2.0), ui.id().with(of), Sense::click());
            close.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Button, true, format!("Close the plot of {name}"))
            });
            let color = if close.hovered() { theme::GOLD } else { theme::FAINT };
            painter.text(corner.center(), Align2::CENTER_CENTER, "×", FontId::proportional(14.0), color);
            if close.clicked() {
                out.push(Intent::Plot(of.clone()));
            }
        }
    }

    /// Each line's value on the tick on show. If they do not all fit, the highest come first.
    fn legend(self, painter: &Painter, area: Rect, plot: &Plot) {
        let entry = |line: &PlotLine| {
            let text = format!("{} {}", short_name(plot, line), in_words(line.now));
            let galley = painter.layout_no_wrap(text, font(), self.color(plot, line));
            // In steps, so that a number that changes does not shake the rest.
            let width = ((galley.size().x + 8.0) / 24.0).ceil() * 24.0;
            (line.now.unwrap_or(f64::MIN), width, galley)
        };
        let mut entries: Vec<_> = plot.lines.iter().map(entry).collect();
        if entries.iter().map(|(_, width, _)| width).sum::<f32>() > area.width() {
            entries.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        let mut x = area.left();
        for (_, width, galley) in entries {
            painter.galley(pos2(x, area.top() + 1.0).round(), galley, theme::TEXT);
            x += width;
        }
    }

    /// A value holds until it changes, so they are drawn in steps.
    fn lines(self, painter: &Painter, chart: Rect, plot: &Plot, studied: u64) {
        let numbers = plot.lines.iter().flat_map(|line| &line.series.0).filter_map(|(_, number)| *number);
        let Some(high) = numbers.clone().reduce(f64::max) else { return };
        // Scores are compared with nothing, which rules an option out.
        let low = numbers.fold(if matches!(plot.of, Plotted::Scores(_)) { 0.0 } else { high }, f64::min);
        let y = |number: f64| {
            let share = if high > low { (number - low) / (high - low) } else { 0.5 };
            chart.bottom() - chart.height() * share as f32
        };
        for line in &plot.lines {
            let changes = &line.series.0;
            let ends = changes.iter().skip(1).map(|(tick, _)| *tick).chain([studied]);
            let steps: Vec<_> = changes.iter().zip(ends).collect();
            for run in steps.split(|((_, number), _)| number.is_none()) {
                let mut points = Vec::new();
                for &(&(from, number), to) in run {
                    let (level, [from, to]) =
                        (y(number.unwrap_or(low)), [from, to].map(|tick| self.scale.x(tick)));
                    points.push(pos2(from, level));
                    points.extend((to > from + 2.0).then_some(pos2(to, level)));
                }
                points.dedup();
                // As segments, since a sharp corner of a path is drawn with a spike.
                let stroke = Stroke::new(1.5, self.color(plot, line));
                painter.extend(points.windows(2).map(|ends| Shape::line_segment([ends[0], ends[1]], stroke)));
                if let [only] = points[..] {
                    painter.circle_filled(only, 1.2, stroke.color);
                }
            }
        }
        if high > low && chart.height() >= 2.0 * LEGEND_HEIGHT - 4.0 {
            for (number, corner) in [(high, Align2::LEFT_TOP), (low, Align2::LEFT_BOTTOM)] {
                let text =
                    painter.layout_no_wrap(in_words(Some(number)), FontId::proportional(10.0), theme::FAINT);
                let place = corner.align_size_within_rect(text.size(), chart.shrink2(vec2(4.0, 0.0)));
                painter.rect_filled(place, 2.0, theme::CANVAS.gamma_multiply(0.8));
                painter.galley(place.min, text, theme::FAINT);
            }
        }
    }

    /// For the timeline's tooltip.
    pub fn values_at(self, ui: &mut Ui, plots: &[Plot], tick: u64) {
        for plot in plots {
            for line in &plot.lines {
                let text = format!("{} {}", short_name(plot, line), in_words(line.series.at(tick)));
                ui.colored_label(self.color(plot, line), text);
            }
        }
    }
}
