//! The border of the space that a body's centre may be in, for finding the nearest place on it.

use super::chart::Chart;
use super::gates::is_closed;
use super::ring::MARGIN;
use crate::geometry::{BoxTree, Outline, Point, Segment};

/// Part of a ring that no other ring crosses.
#[derive(Clone, Copy)]
struct Piece {
    line: Segment,
    gate: Option<u32>,
    stretch: u32,
}

/// A place on the shore.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub at: Point,
    /// Places on the same stretch can be reached from each other, whichever gates are closed.
    pub stretch: u32,
}

pub(super) struct Shore {
    pieces: Vec<Piece>,
    tree: BoxTree,
}

impl Shore {
    /// The whole shore, and that of each of the mesh's components.
    pub(super) fn whole_and_by_component(chart: &Chart) -> (Shore, Vec<Shore>) {
        let mut by_component = vec![Vec::new(); chart.mesh.component_count()];
        let gates = chart.gates.outlines().iter().zip((0..).map(Some));
        let mut stretch = 0;
        for (outline, gate) in [(&*chart.walls, None)].into_iter().chain(gates) {
            for edges in outline.loops() {
                stretch += 1;
                for edge in edges {
                    let cuts = cuts(chart, edge, gate);
                    let mut a = edge.a;
                    for (b, is_cut) in cuts.into_iter().map(|cut| (cut, true)).chain([(edge.b, false)]) {
                        if a != b
                            && let Some(spot) = chart.mesh.locate(a.midpoint(b))
                            && let Some(component) = chart.mesh.components(&spot).next()
                        {
                            by_component[component as usize].push(Piece {
                                line: Segment { a, b },
                                gate,
                                stretch,
                            });
                        }
                        stretch += u32::from(is_cut);
                        a = b;
                    }
                }
            }
        }
        (Shore::new(by_component.concat()), by_component.into_iter().map(Shore::new).collect())
    }

    fn new(pieces: Vec<Piece>) -> Shore {
        Shore { tree: BoxTree::new(pieces.iter().map(|piece| piece.line.bounds())), pieces }
    }

    /// The nearest acceptable place within `reach` of `p` that no closed gate covers.
    pub(super) fn nearest(
        &self,
        chart: &Chart,
        p: Point,
        reach: f64,
        closed: &[bool],
        mut accept: impl FnMut(Landing) -> bool,
    ) -> Option<Point> {
        let mut nearest = None;
        self.tree.nearest(p, reach, |index, limit| {
            let Piece { line, gate, stretch } = self.pieces[index];
            let at = line.closest_point(p);
            if at.distance(p) < *limit
                && gate.is_none_or(|gate| is_closed(closed, gate))
                && !chart.gates.contains(line.a.midpoint(line.b), closed)
                && !chart.gates.contains(at, closed)
                && accept(Landing { at, stretch })
            {
                (nearest, *limit) = (Some(at), at.distance(p));
            }
        });
        nearest
    }
}

/// The places, in order, where rings other than its own meet an edge.
fn cuts(chart: &Chart, edge: &Segment, own_gate: Option<u32>) -> Vec<Point> {
    let mut cuts = Vec::new();
    let mut cut_by = |outline: &Outline| {
        outline.edges_along(*edge, MARGIN, |other| {
            cuts.extend(edge.meeting(other));
            // Rings that run together part at a corner, which rounding may put just off the edge.
            cuts.extend((edge.distance(other.a) < MARGIN / 4.0).then(|| edge.closest_point(other.a)));
        });
    };
    chart.gates.along(*edge, MARGIN, |gate, ring| {
        if Some(gate) != own_gate {
            cut_by(ring);
        }
    });
    if own_gate.is_some() {
        cut_by(&chart.walls);
    }
    cuts.sort_by(|a, b| a.distance_squared(edge.a).total_cmp(&b.distance_squared(edge.a)));
    cuts
}
