//! Lays out any graph in columns from left to right: each card after those that feed it, and level with them.

use egui::{Pos2, pos2};
use petgraph::{graph::DiGraph, visit::DfsPostOrder};

use super::Graph;

const COLUMN_GAP: f32 = 56.0;
const ROW_GAP: f32 = 38.0;

/// The anchor of each card. Those that `is_last` picks share the last column.
pub fn layers(graph: &Graph, is_last: impl Fn(usize) -> bool) -> Vec<Pos2> {
    let mut feeders = vec![Vec::new(); graph.cards.len()];
    for wire in graph.wires.iter() {
        feeders[wire.to.card].push(wire.from.card);
    }
    let mut depths: Vec<Option<usize>> = vec![None; graph.cards.len()];
    // A feeder that has no depth yet closes a cycle, and its wire runs backwards.
    for card in feeders_first(graph) {
        depths[card] = feeders[card].iter().filter_map(|&from| Some(depths[from]? + 1)).max().or(Some(0));
    }
    let mut columns = vec![Vec::new(); depths.iter().flatten().max().map_or(0, |deepest| deepest + 1)];
    for (card, depth) in depths.into_iter().enumerate() {
        let column = if is_last(card) { columns.len() - 1 } else { depth.unwrap_or(0) };
        columns[column].push(card);
    }

    let (mut anchors, mut left) = (vec![None::<Pos2>; graph.cards.len()], 0.0);
    for column in columns.iter().filter(|column| !column.is_empty()) {
        let level = |card: usize| {
            let levels: Vec<f32> = feeders[card].iter().filter_map(|&from| Some(anchors[from]?.y)).collect();
            levels.iter().sum::<f32>() / levels.len().max(1) as f32
        };
        let mut wanted: Vec<_> = column.iter().map(|&card| (card, level(card))).collect();
        wanted.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut floor = f32::MIN;
        let mut stack = |&(card, level): &(usize, f32)| {
            let half = graph.cards[card].rect.height() / 2.0;
            let middle = level.max(floor + half);
            floor = middle + half + ROW_GAP;
            middle
        };
        let middles: Vec<f32> = wanted.iter().map(&mut stack).collect();
        // Stacking only pushes down, so the column is lifted by the mean push.
        let push = middles.iter().zip(&wanted).map(|(middle, (_, level))| middle - level).sum::<f32>();
        for ((card, _), middle) in wanted.iter().zip(middles) {
            anchors[*card] = Some(pos2(left, middle - push / column.len() as f32).round());
        }
        left += column.iter().map(|&card| graph.cards[card].rect.width()).fold(0.0, f32::max) + COLUMN_GAP;
    }
    anchors.into_iter().map(Option::unwrap_or_default).collect()
}

/// Each card before all that it feeds, but for one wire of each cycle.
fn feeders_first(graph: &Graph) -> Vec<usize> {
    let mut wired = DiGraph::<(), ()>::new();
    for _ in graph.cards.iter() {
        wired.add_node(());
    }
    wired.extend_with_edges(graph.wires.iter().map(|wire| (wire.from.card as u32, wire.to.card as u32)));
    let (mut walk, mut order) = (DfsPostOrder::empty(&wired), Vec::new());
    for start in wired.externals(petgraph::Incoming).chain(wired.node_indices()) {
        walk.move_to(start);
        order.extend(std::iter::from_fn(|| walk.next(&wired)).map(|card| card.index()));
    }
    order.reverse();
    order
}
