//! Dijkstra's search over the whole graph, laid out to be run many times.

use std::collections::BinaryHeap;

use super::chart::Chart;
use super::frontier::Queued;
use super::graph::Graph;

/// Waypoints that are not due yet wait unsorted, in bands of distance, so that the heap stays small.
const BANDS: usize = 4096;
const BANDS_PER_LINK: f64 = 64.0;

pub(super) struct Ruler<'a> {
    chart: &'a Chart,
    /// Where each waypoint's links start, and where the last one's end.
    starts: Vec<u32>,
    ends: Vec<u32>,
    lengths: Vec<f64>,
    queue: Queue,
}

struct Queue {
    per_metre: f64,
    /// Those up to and with the band `current`.
    due: BinaryHeap<Queued>,
    current: u64,
    /// A ring of the bands after that. Any that lie beyond it are in `far`.
    bands: Vec<Vec<Queued>>,
    banded: usize,
    far: BinaryHeap<Queued>,
}

impl Queue {
    fn band_of(&self, queued: Queued) -> u64 {
        (queued.cost() * self.per_metre) as u64
    }

    #[inline]
    fn push(&mut self, queued: Queued) {
        let band = self.band_of(queued);
        if band <= self.current {
            self.due.push(queued);
        } else if band - self.current < BANDS as u64 {
            self.bands[band as usize % BANDS].push(queued);
            self.banded += 1;
        } else {
            self.far.push(queued);
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<Queued> {
        while self.due.is_empty() {
            self.current = if self.banded > 0 { self.current + 1 } else { self.band_of(*self.far.peek()?) };
            let band = &mut self.bands[self.current as usize % BANDS];
            self.banded -= band.len();
            self.due.extend(band.drain(..));
            while self.far.peek().is_some_and(|&next| self.band_of(next) <= self.current) {
                self.due.extend(self.far.pop());
            }
        }
        self.due.pop()
    }
}

impl<'a> Ruler<'a> {
    pub(super) fn new(chart: &'a Chart, graph: &Graph) -> Self {
        let (mut starts, count) = (vec![0], graph.link_count());
        let (mut ends, mut lengths) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for from in 0..chart.waypoints.len() as u32 {
            for (to, _) in graph.links(from) {
                ends.push(to);
                lengths.push(chart.place(from).distance(chart.place(to)));
            }
            starts.push(ends.len() as u32);
        }
        // A small graph has few waypoints to a band, and so is better off with wide ones.
        let bands_per_link = (count as f64).sqrt().min(1024.0) / 1024.0 * BANDS_PER_LINK;
        let per_metre = bands_per_link * count as f64 / lengths.iter().sum::<f64>().max(1e-9);
        let (due, far, bands) = (BinaryHeap::new(), BinaryHeap::new(), vec![Vec::new(); BANDS]);
        Self {
            chart,
            starts,
            ends,
            lengths,
            queue: Queue { per_metre, due, current: 0, bands, banded: 0, far },
        }
    }

    /// The distance to each waypoint from the nearest source: one free leg, then links.
    pub(super) fn measure_from(&mut self, sources: &[u32]) -> Vec<f64> {
        let Self { chart, starts, ends, lengths, queue } = self;
        let mut distances = vec![f64::INFINITY; chart.waypoints.len()];
        queue.current = 0;
        for &source in sources {
            let spot = &chart.spots[source as usize];
            for id in chart.seen_from(spot) {
                distances[id as usize] = spot.at.distance(chart.place(id));
                queue.push(Queued::new(distances[id as usize], id));
            }
        }
        while let Some(next) = queue.pop() {
            let from = next.waypoint() as usize;
            let so_far = distances[from];
            if next != Queued::new(so_far, next.waypoint()) {
                continue;
            }
            let links = starts[from] as usize..starts[from + 1] as usize;
            for (&to, length) in ends[links.clone()].iter().zip(&lengths[links]) {
                let distance = so_far + length;
                if distance < distances[to as usize] {
                    distances[to as usize] = distance;
                    queue.push(Queued::new(distance, to));
                }
            }
        }
        distances
    }
}
