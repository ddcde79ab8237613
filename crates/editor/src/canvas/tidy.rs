//! Lays out a forest: each parent centred over its children, and branches as close as their outlines allow.

use egui::{Pos2, Rect, Vec2};

use super::{Flow, Graph, USUAL_ROOM};

/// Across the flow between siblings, and between separate branches.
const SIBLING_GAP: f32 = 14.0;
const BRANCH_GAP: f32 = 70.0;
/// Round an inset, with room for the word above it.
const INSET_GAP: Vec2 = Vec2::new(20.0, 34.0);
/// Between cards that stand one above another, and how far a list is set in from its parent.
const ROW_GAP: f32 = 6.0;
const INDENT: f32 = 35.0;
/// The room between a parent and its children.
pub const LEVEL_GAP: f32 = 44.0;
/// A parent moves up to this far to stand in line with a child.
const NEARLY: f32 = 22.0;
/// So many leaves in a row would be too wide to read, so every other one steps down a level.
const STAGGERED_LEAVES: usize = 7;
/// What a wire and its label take up, on their way to a card that has stepped down.
const PASSAGE: [f32; 2] = [-2.0, 2.0];

/// How far a branch reaches to either side of its top, at each depth.
type Outline = Vec<[f32; 2]>;

/// The anchor of each card but those in boxes. Parents must come before their children. The first top is at the
/// origin.
pub fn tidy(graph: &Graph) -> Vec<Pos2> {
    let (count, flow) = (graph.cards.len(), graph.flow);
    let (mut parents, mut children) = (vec![None; count], vec![Vec::new(); count]);
    for wire in &graph.wires {
        parents[wire.to.card] = Some(wire.from.card);
        children[wire.from.card].push(wire.to.card);
    }
    // From here on, a card and the list under it count as one leaf.
    let (extents, listed_at) = lists(graph, &children);
    for card in (0..count).filter(|&card| graph.cards[card].stacks) {
        children[card].clear();
    }
    let turned = |corner: Pos2| flow.vector(corner.x, corner.y);
    let gap = if flow == Flow::Down { SIBLING_GAP } else { ROW_GAP };
    let steps_down = if flow == Flow::Down { staggered(&children) } else { vec![false; count] };

    // Each card's offset from its parent, from the leaves up.
    let (mut offsets, mut outlines) = (vec![0.0; count], vec![Outline::new(); count]);
    for card in (0..count).rev() {
        let below = pack(&children[card], gap, &mut outlines, &mut offsets);
        let middle = children[card].last().map_or(0.0, |&last| offsets[last] / 2.0);
        // A wire that is nearly straight looks like a mistake.
        let mut in_line = children[card].iter().map(|&child| offsets[child]);
        let middle = in_line.find(|offset| (offset - middle).abs() < NEARLY).unwrap_or(middle);
        for &child in children[card].iter() {
            offsets[child] -= middle;
        }
        let own = [turned(extents[card].min).x, turned(extents[card].max).x];
        outlines[card] = (steps_down[card].then_some(PASSAGE).into_iter().chain([own]))
            .chain(below.into_iter().map(|reach| reach.map(|side| side - middle)))
            .collect();
    }
    let is_free = |&card: &usize| {
        let card = &graph.cards[card];
        card.within.is_none() && !card.is_stacked && !card.is_inset
    };
    let tops: Vec<_> = (0..count).filter(is_free).filter(|&card| parents[card].is_none()).collect();
    pack(&tops, BRANCH_GAP, &mut outlines, &mut offsets);

    let (mut depths, mut level_sizes) = (vec![0; count], Vec::<f32>::new());
    for card in (0..count).filter(is_free) {
        if let Some(parent) = parents[card] {
            depths[card] = depths[parent] + 1 + usize::from(steps_down[card]);
            offsets[card] += offsets[parent];
        }
        level_sizes.resize(level_sizes.len().max(depths[card] + 1), 0.0);
        level_sizes[depths[card]] = level_sizes[depths[card]].max(turned(extents[card].max).y);
    }
    let starts: Vec<f32> = level_sizes
        .iter()
        .scan(0.0, |end, size| Some(std::mem::replace(end, *end + size + LEVEL_GAP)))
        .collect();
    let in_level = |card: usize| flow.vector(offsets[card], starts[depths[card]]);
    let rooms = (0..count).filter(is_free).map(|card| extents[card].translate(in_level(card)));
    let mut taken = rooms.fold(Rect::NOTHING, Rect::union);
    let mut anchors: Vec<Pos2> = Vec::new();
    for card in 0..count {
        let anchor = match parents[card].filter(|_| graph.cards[card].is_stacked) {
            Some(parent) => anchors[parent] + listed_at[card],
            None if graph.cards[card].is_inset => {
                let room = next_to(taken, extents[card].size());
                taken = taken.union(room);
                room.min - extents[card].min.to_vec2()
            }
            None => in_level(card).to_pos2(),
        };
        anchors.push(anchor.round());
    }
    anchors
}

/// Room for an inset: to the right of what is `taken` or under it, whichever shows the two larger.
fn next_to(taken: Rect, size: Vec2) -> Rect {
    let right = Rect::from_min_size(taken.right_top() + Vec2::X * INSET_GAP.x, size);
    let under = Rect::from_min_size(taken.left_bottom() + Vec2::Y * INSET_GAP.y, size);
    let zoom_with = |room: Rect| (USUAL_ROOM / taken.union(room).size()).min_elem();
    if zoom_with(right) >= zoom_with(under) { right } else { under }
}

/// About each card's anchor, the room that it takes with the list under it. And for each card in a list, the way
/// from its parent's anchor to its own.
fn lists(graph: &Graph, children: &[Vec<usize>]) -> (Vec<Rect>, Vec<Vec2>) {
    let about_anchor = |card: usize| graph.cards[card].rect.translate(-graph.anchor(card).to_vec2());
    let mut extents: Vec<Rect> = (0..children.len()).map(about_anchor).collect();
    let mut listed_at = vec![Vec2::ZERO; children.len()];
    for card in (0..children.len()).rev().filter(|&card| graph.cards[card].stacks) {
        for &child in &children[card] {
            listed_at[child] = extents[card].left_bottom() + Vec2::new(INDENT, ROW_GAP) - extents[child].min;
            extents[card] = extents[card].union(extents[child].translate(listed_at[child]));
        }
    }
    (extents, listed_at)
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
