//! The overlay that shows each component's live memory, and each system's time per tick.

use std::{collections::VecDeque, path::Path};

use egui::{Align2, Color32, Context, Frame, Grid, RichText, Ui};
use egui_plot::{GridMark, HLine, Line, Plot, PlotPoints};
use glassmind_editor::theme;

use super::crowd_panel::figure;
use crate::{
    document::files,
    profile::{self, System, TickTimes},
};

/// Five seconds of play.
const TICKS_KEPT: usize = 300;
/// The ticks, and the frames, that the brief figures are means of.
const RECENT: usize = 60;
const WIDTH: f32 = 560.0;
const COLORS: [Color32; System::ALL.len()] = [
    theme::FAINT,
    Color32::from_rgb(0xb9, 0x8c, 0xff),
    theme::GOLD,
    Color32::from_rgb(0xff, 0x8f, 0xd0),
    theme::DANGER,
    theme::SUCCESS,
    Color32::from_rgb(0x4f, 0xd6, 0xb8),
    Color32::from_rgb(0xc6, 0xe8, 0x6a),
    Color32::from_rgb(0x5f, 0x82, 0xf0),
];

pub(super) struct Profiler {
    /// Oldest first.
    ticks: VecDeque<TickTimes>,
    /// How many seconds each frame took, and how many ticks it stepped.
    frames: VecDeque<(f64, u32)>,
}

impl Profiler {
    /// Starts timing this thread's steps, so that there is a history when the overlay opens.
    pub fn new() -> Self {
        profile::install_clock(macroquad::miniquad::date::now);
        Self { ticks: VecDeque::with_capacity(TICKS_KEPT), frames: VecDeque::with_capacity(RECENT) }
    }

    /// For a new run.
    pub fn forget(&mut self) {
        self.ticks.clear();
        self.frames.clear();
    }

    /// Call before a frame's steps, with the length of the frame before.
    pub fn note_frame(&mut self, seconds: f64) {
        // The steps that the timeline has run again since the last frame are no part of any tick.
        profile::take_times();
        if self.frames.len() == RECENT {
            self.frames.pop_front();
        }
        // The first frame of a run is the one that loaded it.
        self.frames.push_back((if self.ticks.is_empty() { 0.0 } else { seconds }, 0));
    }

    /// Call after each step.
    pub fn note_tick(&mut self) {
        if self.ticks.len() == TICKS_KEPT {
            self.ticks.pop_front();
        }
        self.ticks.push_back(profile::take_times());
        if let Some((_, ticks)) = self.frames.back_mut() {
            *ticks += 1;
        }
    }

    /// A row for each system, with a bar for its share of the step, and rows for the step and the frame.
    pub fn brief(&self, ui: &mut Ui) {
        let recent = || self.ticks.iter().rev().take(RECENT);
        let mean =
            |system: usize| recent().map(|times| times[system]).sum::<f64>() / recent().len().max(1) as f64;
        let whole: f64 = (0..System::ALL.len()).map(mean).sum();
        let time = |seconds: f64| RichText::new(format!("{:.2} ms", seconds * 1000.0)).monospace();
        for (system, (name, _)) in System::ALL.into_iter().enumerate() {
            let share = (mean(system) / whole.max(f64::MIN_POSITIVE)) as f32;
            let bar =
                egui::Rect::from_min_size(ui.cursor().min, egui::vec2(ui.available_width() * share, 16.0));
            ui.painter().rect_filled(bar, 2.0, COLORS[system].gamma_multiply(0.3));
            figure(ui, name, time(mean(system)));
        }
        ui.separator();
        let frames = || self.frames.iter().filter(|(seconds, _)| *seconds > 0.0);
        let (seconds, ticks) = frames().fold((0.0, 0), |sum, frame| (sum.0 + frame.0, sum.1 + frame.1));
        let rate = if seconds > 0.0 { f64::from(ticks) / seconds } else { 0.0 };
        figure(ui, "Whole step", time(whole).color(theme::GOLD));
        figure(ui, "Frame, with its steps", time(seconds / frames().count().max(1) as f64));
        figure(ui, "Ticks a second", RichText::new(format!("{rate:.0}")).monospace());
    }

    pub fn show(&self, context: &Context) {
        let area = egui::Area::new("profiler".into()).order(egui::Order::Tooltip).interactable(false);
        area.anchor(Align2::RIGHT_CENTER, [-12.0, 0.0]).fade_in(false).show(context, |ui| {
            Frame::popup(ui.style()).inner_margin(12).show(ui, |ui| {
                ui.set_width(WIDTH);
                (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 16.0);
                ui.colored_label(theme::GOLD, "Live memory");
                memory_rows(ui);
                ui.add_space(10.0);
                ui.colored_label(theme::GOLD, "Time per tick, in milliseconds");
                self.plot(ui);
                self.legend(ui);
            });
        });
    }

    fn milliseconds(&self, system: usize) -> impl Iterator<Item = f64> {
        self.ticks.iter().map(move |times| times[system] * 1000.0)
    }

    fn plot(&self, ui: &mut Ui) {
        let height = (ui.ctx().screen_rect().height() - 520.0).clamp(90.0, 260.0);
        let top =
            round_above(self.ticks.iter().flatten().fold(0.0, |most, &seconds| seconds.max(most)) * 1000.0);
        let plot = Plot::new("tick times").height(height).show_x(false).show_y(false).show_grid(false);
        let plot = plot.include_x(-(TICKS_KEPT as f64)).include_x(0.0).include_y(0.0).include_y(top);
        let marks = |step: f64, count: i32| {
            move |_| {
                (0..=count)
                    .map(|mark| GridMark { value: f64::from(mark) * step, step_size: step.abs() })
                    .collect()
            }
        };
        let plot =
            plot.x_grid_spacer(marks(-100.0, 3)).y_grid_spacer(marks(top / 2.0, 2)).y_axis_min_width(38.0);
        let plot = plot.y_axis_formatter(|mark, _| format!("{} ", mark.value as f32));
        let plot = plot.x_axis_formatter(|mark, _| match -mark.value {
            0.0 => "now".to_owned(),
            ticks => format!("{ticks} ticks ago"),
        });
        plot.show(ui, |plot| {
            for level in [top / 2.0, top] {
                plot.hline(HLine::new("", level).color(theme::EDGE));
            }
            let first = 1.0 - self.ticks.len() as f64;
            for (system, (name, _)) in System::ALL.into_iter().enumerate() {
                let points =
                    self.milliseconds(system).enumerate().map(|(tick, time)| [first + tick as f64, time]);
                plot.line(Line::new(name, points.collect::<PlotPoints>()).color(COLORS[system]).width(1.3));
            }
        });
    }

    fn legend(&self, ui: &mut Ui) {
        let mean = |system| self.milliseconds(system).sum::<f64>() / self.ticks.len().max(1) as f64;
        Grid::new("systems").spacing([28.0, 2.0]).show(ui, |ui| {
            for (system, (name, _)) in System::ALL.into_iter().enumerate() {
                ui.label(
                    RichText::new(format!("{name:<13}{:>7.3}", mean(system)))
                        .monospace()
                        .color(COLORS[system]),
                );
                if system % 3 == 2 {
                    ui.end_row();
                }
            }
        });
        let whole: f64 = (0..System::ALL.len()).map(mean).sum();
        let worst = self.ticks.iter().map(|times| times.iter().sum::<f64>() * 1000.0).fold(0.0, f64::max);
        let ticks = self.ticks.len();
        footnote(
            ui,
            format!(
                "Means of the last {ticks} ticks. A whole tick: {whole:.3} ms, and {worst:.3} ms at worst."
            ),
        );
    }
}

/// The next of 1, 2, 5, 10, 20…, so that the plot's scale changes seldom.
fn round_above(milliseconds: f64) -> f64 {
    let decade = 10_f64.powf(milliseconds.max(0.01).log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|step| step * decade)
        .find(|&top| top >= milliseconds)
        .unwrap_or(10.0 * decade)
}

fn memory_rows(ui: &mut Ui) {
    let Some(rows) = profile::memory() else {
        ui.label("The counting allocator is not installed in this program.");
        return footnote(ui, "Make glassmind::profile::Allocator its #[global_allocator].".to_owned());
    };
    let line = |name: &str, allocations: usize, bytes: usize| {
        let (allocations, bytes) = (grouped(allocations), grouped(bytes));
        RichText::new(format!("{name:<13}   Alloc Count: {allocations:>7}   Memory used: {bytes:>11} bytes"))
            .monospace()
    };
    for row in &rows {
        ui.add(egui::Label::new(line(row.name, row.allocations, row.bytes)).extend());
    }
    ui.separator();
    let (allocations, bytes) =
        rows.iter().fold((0, 0), |sum, row| (sum.0 + row.allocations, sum.1 + row.bytes));
    ui.add(egui::Label::new(line("Process total", allocations, bytes).color(Color32::WHITE)).extend());
    let resident = resident_bytes().map_or(String::new(), |bytes| {
        format!(" With code, stacks and the graphics driver: {} MiB resident.", bytes >> 20)
    });
    footnote(ui, format!("All of Rust's heap.{resident}"));
}

fn footnote(ui: &mut Ui, text: String) {
    ui.label(RichText::new(text).small().color(theme::FAINT));
}

/// What the operating system holds in RAM for this process. Only Linux is asked.
fn resident_bytes() -> Option<u64> {
    let status = files::read(Path::new("/proc/self/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

/// With a comma between thousands.
pub(super) fn grouped(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}
