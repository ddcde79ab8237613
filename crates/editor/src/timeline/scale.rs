//! Where ticks lie along the timeline.

use egui::{Rangef, Rect};

#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub ticks_per_second: f64,
    pub area: Rect,
    pub ticks: [f64; 2],
}

impl Scale {
    pub fn x(self, tick: u64) -> f32 {
        let share = (tick as f64 - self.ticks[0]) / (self.ticks[1] - self.ticks[0]);
        self.area.left() + self.area.width() * share.clamp(-1.0, 2.0) as f32
    }

    pub fn tick(self, x: f32) -> f64 {
        self.ticks[0]
            + f64::from((x - self.area.left()) / self.area.width()) * (self.ticks[1] - self.ticks[0])
    }

    /// "1:04.5".
    pub fn clock(self, tick: u64, decimals: usize) -> String {
        let tenths = (tick as f64 * 10.0 / self.ticks_per_second) as u64;
        let width = if decimals == 0 { 2 } else { 3 + decimals };
        format!("{}:{:0width$.decimals$}", tenths / 600, (tenths % 600) as f64 / 10.0)
    }

    pub fn row(self, [top, bottom]: [f32; 2]) -> Rangef {
        Rangef::new(self.area.top() + top, self.area.top() + bottom)
    }

    pub fn span(self, from: u64, to: u64, row: [f32; 2]) -> Rect {
        Rect::from_x_y_ranges(self.x(from)..=self.x(to).max(self.x(from) + 1.0), self.row(row))
    }
}
