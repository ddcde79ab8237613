//! Places a tree's cards: where its file says, or else in whichever arrangement shows them largest.

use std::collections::{BTreeSet, HashMap};

use egui::{Pos2, Rect, Vec2};

use super::cards::{self, Style};
use crate::{
    canvas::{Flow, Graph, USUAL_ROOM, tidy},
    document::Json,
    graph_edit::{self, id_of, states},
    kinds::{
        Library, View,
        cards::{add_notes, pinned},
    },
};

/// The depths from which children may be listed under their parents. The plainest come first.
const STACKS_FROM: [Option<usize>; 5] = [None, Some(3), Some(2), Some(1), Some(0)];
/// A tree that fits the usual room at this zoom needs no other arrangement.
const READABLE: f32 = 0.8;
/// How much larger an arrangement must be to take the place of a plainer one, and of the one on show.
const BETTER: f32 = 1.08;
const MUCH_BETTER: f32 = 1.25;

pub fn lay_out(tree: &Json, library: &dyn Library, view: &View) -> Graph {
    let is_passing = view.followed.is_some() || !view.entered.is_empty() || !view.opened.is_empty();
    let (pins, states) = (pinned(tree), states::charts(tree));
    let is_placed = |node: &Json| pins.contains_key(id_of(node)) && !states.contains_key(id_of(node));
    let is_by_hand = !is_passing && graph_edit::nodes(tree).any(is_placed);
    let arranged = |(flow, stacks_from), stacked: &BTreeSet<&str>| {
        let (mut graph, pins) = cards::build(tree, library, view, Style { flow, stacks_from, stacked });
        place(&mut graph, &pins, is_by_hand, is_passing);
        graph
    };
    let flow = graph_edit::flow(tree).filter(|_| view.followed.is_none());
    let mut graph = if is_by_hand {
        arranged((flow.unwrap_or_default(), None), &graph_edit::stacked(tree))
    } else {
        let flows = [Flow::Down, Flow::Right].into_iter().filter(|&it| flow.is_none_or(|flow| flow == it));
        let choices = STACKS_FROM.into_iter().flat_map(|depth| flows.clone().map(move |flow| (flow, depth)));
        best(choices.collect(), view.arrangement, |choice| arranged(choice, &BTreeSet::new()))
    };
    graph.bend_wires();
    if let Some(followed) = &view.followed {
        let running = graph.cards.iter().filter(|card| followed.contains(&card.id));
        graph.focus = running.map(|card| card.rect).reduce(Rect::union);
    }
    if !is_passing {
        add_notes(&mut graph, tree);
    }
    graph
}

type Arrangement = (Flow, Option<usize>);

fn best(
    mut choices: Vec<Arrangement>,
    last: Option<Arrangement>,
    arranged: impl Fn(Arrangement) -> Graph,
) -> Graph {
    let zoom_of = |graph: &Graph| (USUAL_ROOM / graph.bounds().size().max(Vec2::splat(1.0))).min_elem();
    choices.sort_by_key(|&choice| Some(choice) != last);
    let mut best = arranged(choices[0]);
    if zoom_of(&best) >= READABLE || best.wires.is_empty() {
        return best;
    }
    let mut to_beat = zoom_of(&best) * if Some(choices[0]) == last { MUCH_BETTER } else { BETTER };
    for &choice in &choices[1..] {
        let graph = arranged(choice);
        if zoom_of(&graph).min(1.0) > to_beat {
            to_beat = zoom_of(&graph) * BETTER;
            best = graph;
        }
    }
    best
}

/// Siblings that stand one above another get the same width.
fn align_columns(graph: &mut Graph) {
    let in_column = |graph: &Graph, card: usize| {
        graph.cards[card].is_wide
            && !graph.cards[card].is_box
            && (graph.flow == Flow::Right || graph.cards[card].is_stacked)
    };
    let links: Vec<_> =
        graph.wires.iter().map(|it| (it.from.card, it.to.card)).filter(|it| in_column(graph, it.1)).collect();
    let mut widest = vec![0.0_f32; graph.cards.len()];
    for &(parent, child) in &links {
        widest[parent] = widest[parent].max(graph.cards[child].rect.width());
    }
    for (parent, child) in links {
        graph.cards[child].rect.set_width(widest[parent]);
    }
}

/// A node with no place of its own keeps the offset from its parent that a tidy layout would give it. In a view
/// that `is_passing`, only states can be placed, and only among each other.
fn place(graph: &mut Graph, pins: &HashMap<String, Pos2>, is_by_hand: bool, is_passing: bool) {
    align_columns(graph);
    let free: Vec<usize> =
        (0..graph.cards.len()).filter(|&card| graph.cards[card].within.is_none()).collect();
    let mut stands = vec![false; graph.cards.len()];
    for &card in &free {
        stands[card] = graph.cards[card].is_box && graph.lay_out_chart(card, &|id| pins.get(id).copied());
    }
    let parents: HashMap<usize, usize> =
        graph.wires.iter().map(|wire| (wire.to.card, wire.from.card)).collect();
    let tidy = tidy(graph);
    for card in free {
        let automatic = parents
            .get(&card)
            .map_or(tidy[card], |&parent| graph.anchor(parent) + (tidy[card] - tidy[parent]));
        let pin =
            if stands[card] { Some(graph.anchor(card)) } else { pins.get(&graph.cards[card].id).copied() };
        let shift = pin.filter(|_| is_by_hand).unwrap_or(automatic) - graph.anchor(card);
        let shift = if graph.cards[card].is_box { shift.round() } else { shift };
        graph.shift(card, shift);
        if is_passing {
            let (is_own, members) = (graph.cards[card].source.is_none(), graph.members(card));
            graph.cards[card].offset = None;
            for state in &mut graph.cards[members] {
                state.offset = is_own.then_some(shift);
            }
        }
    }
}
