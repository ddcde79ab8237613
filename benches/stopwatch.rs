//! Time by the clock, and processor time, which other programs on the machine disturb less.

use std::{fmt, ops::AddAssign, time::Instant};

/// In seconds.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub wall: f64,
    /// Of all threads, and of the children that have ended. NaN where the system does not tell.
    pub cpu: f64,
}

/// Linux counts in hundredths of a second.
fn cpu_seconds() -> Option<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let fields = stat.rsplit_once(')')?.1.split_whitespace();
    fields.skip(11).take(4).map(|hundredths| Some(hundredths.parse::<f64>().ok()? / 100.0)).sum()
}

impl Cost {
    pub fn of<T>(work: impl FnOnce() -> T) -> (Self, T) {
        let (cpu, start) = (cpu_seconds(), Instant::now());
        let result = work();
        let wall = start.elapsed().as_secs_f64();
        (Self { wall, cpu: cpu_seconds().zip(cpu).map_or(f64::NAN, |(now, then)| now - then) }, result)
    }

    pub fn ratio_to(self, other: Self) -> String {
        format!("{:6.3} × by the clock, {:6.3} × in CPU time", self.wall / other.wall, self.cpu / other.cpu)
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.wall += other.wall;
        self.cpu += other.cpu;
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:6.2} s, {:6.2} s of CPU", self.wall, self.cpu)
    }
}
