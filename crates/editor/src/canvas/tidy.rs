//! Lays out a forest: each parent centred over its children, and branches as close as their outlines allow.

use egui::{Pos2, Vec2};

use super::{Flow, Graph};

/// Across the flow between siblings and between separate branches, and along it between levels.
const SIBLING_GAP: f32 = 14.0;
const BRANCH_GAP: f32 = 70.0;
/// The room between a parent and its children.
pub const LEVEL_GAP: f32 = 44.0;
/// So many leaves in a row would be too wide to read, so every other one steps down a level.
const STAGGERED_LEAVES: usize = 7;
/// What a wire and its label take up, on their way to a card that has stepped down.
const PASSAGE: [f32; 2] = [-2.0, 2.0];

/// How far a branch reaches to either side of its top, at each depth.
type Outline = Vec<[f32; 2]>;

/// The anchor of each card. Parents must come before their children. The first top is at the origin.
pub fn tidy(graph: &Graph) -> Vec<Pos2> {
    let count = graph.cards.len();
    let (mut parents, mut children) = (vec![None; count], vec![Vec::new(); count]);
    for wire in &graph.wires {
        parents[wire.to.card] = Some(wire.from.card);
        children[wire.from.card].push(wire.to.card);
    }
    let sizes: Vec<Vec2> =
        graph.cards.iter().map(|card| graph.flow.vector(card.rect.width(), card.rect.height())).collect();
    let gap = if graph.flow == Flow::Down { SIBLING_GAP } else { SIBLING_GAP + 6.0 };

    let steps_down = if graph.flow == Flow::Down { staggered(&children) } else { vec![false; count] };

    // Each card's offset from its parent, from the leaves up.
    let (mut offsets, mut outlines) = (vec![0.0; count], vec![Outline::new(); count]);
    for card in (0..count).rev() {
        let below = pack(&children[card], gap, &mut outlines, &mut offsets);
        let middle = children[card].last().map_or(0.0, |&last| offsets[last] / 2.0);
        for &child in children[card].iter() {
            offsets[child] -= middle;
        }
        let own = [-sizes[card].x / 2.0, sizes[card].x / 2.0];
        outlines[card] = (steps_down[card].then_some(PASSAGE).into_iter().chain([own]))
            .chain(below.into_iter().map(|reach| reach.map(|side| side - middle)))
            .collect();
    }
    let tops: Vec<_> = (0..count).filter(|&card| parents[card].is_none()).collect();
    pack(&tops, BRANCH_GAP, &mut outlines, &mut offsets);

    let (mut depths, mut level_sizes) = (vec![0; count], Vec::<f32>::new());
    for card in 0..count {
        if let Some(parent) = parents[card] {
            depths[card] = depths[parent] + 1 + usize::from(steps_down[card]);
            offsets[card] += offsets[parent];
        }
        level_sizes.resize(level_sizes.len().max(depths[card] + 1), 0.0);
        level_sizes[depths[card]] = level_sizes[depths[card]].max(sizes[card].y);
    }
    let starts: Vec<f32> = level_sizes
        .iter()
        .scan(0.0, |end, size| Some(std::mem::replace(end, *end + size + LEVEL_GAP)))
        .collect();
    (0..count).map(|card| graph.flow.vector(offsets[card], starts[depths[card]]).round().to_pos2()).collect()
}

/// Which cards step down: never two neighbours, and never one with children.
fn staggered(children: &[Vec<usize>]) -> Vec<bool> {
    let mut steps_down = vec![false; children.len()];
    let is_leaf = |card: usize| children[card].is_empty();
    for row in children {
        if row.iter().filter(|&&card| is_leaf(card)).count() >= STAGGERED_LEAVES {
            for pair in row.windows(2) {
                steps_down[pair[1]] = is_leaf(pair[1]) && !steps_down[pair[0]];
            }
        }
    }
    steps_down
}

/// Sets branches side by side, the first at 0, and gives their joint outline.
fn pack(branches: &[usize], gap: f32, outlines: &mut [Outline], offsets: &mut [f32]) -> Outline {
    let mut joint = Outline::new();
    for &branch in branches {
        let outline = std::mem::take(&mut outlines[branch]);
        let offset =
            joint.iter().zip(&outline).map(|(placed, next)| placed[1] + gap - next[0]).fold(0.0, f32::max);
        offsets[branch] = offset;
        for (depth, [low, high]) in outline.into_iter().enumerate() {
            match joint.get_mut(depth) {
                Some(reach) => reach[1] = high + offset,
                None => joint.push([low + offset, high + offset]),
            }
        }
    }
    joint
}
