//! Turns a tree's document into cards, wires and arrows, which have sizes and no places yet.

use std::collections::{BTreeSet, HashMap};

use egui::Pos2;

use super::{chart, looks, planner, utility};
use crate::{
    canvas::{Card, Flow, Graph, Pin, Route, Wire},
    document::{FileKind, Json},
    graph_edit::{self, branch, children, id_of, states},
    kinds::{
        Library, View,
        cards::{LEAST_WIDTH, NARROW, gate_rows, parameter_rows, pinned, summary},
        full_name,
    },
    link::NodeDescription,
    tree::{NodeKind, PLANNER, SUBTREE},
};

/// The widest that a card gets: alone in a column, in a list, and while the view follows what runs.
const WIDE: f32 = 530.0;
const LISTED: f32 = 250.0;
const FOLLOWED: f32 = 290.0;
/// How many subtrees deep a state looks for the leaf that it is running.
const CALLS_SEARCHED: usize = 3;

/// How the cards will be laid out, which decides their shapes.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub flow: Flow,
    pub stacks_from: Option<usize>,
    /// The nodes whose children are listed at any depth.
    pub stacked: &'a BTreeSet<&'a str>,
}

/// Where a node stands.
#[derive(Clone, Copy, Default)]
struct Spot<'a> {
    /// What its file's ids start with on the canvas: nothing, or `call/`.
    prefix: &'a str,
    /// The name of that file, if it is a subtree.
    source: Option<&'a str>,
    depth: usize,
    is_dim: bool,
    is_stacked: bool,
    within: Option<usize>,
    /// Whether it is a state that is drawn again, outside its chart, with its tree.
    is_inset: bool,
}

/// Also gives the places that files give the cards, by their ids on the canvas.
pub fn build(
    tree: &Json,
    library: &dyn Library,
    view: &View,
    style: Style,
) -> (Graph, HashMap<String, Pos2>) {
    let graph = Graph { flow: style.flow, stacks_from: style.stacks_from, ..Graph::default() };
    let collapsed = graph_edit::collapsed(tree);
    let mut builder = Builder { library, view, style, collapsed, graph, pins: HashMap::new() };
    builder.note_pins(tree, "");
    let state = view.entered.last().and_then(|id| graph_edit::find(tree, id));
    let first = state.map(|state| (state, "state")).or(tree.get("root").map(|root| (root, "root")));
    let loose = tree.items_of("detached").iter().map(|top| (top, "not linked"));
    for (top, prefix) in first.into_iter().chain(loose).filter(|(top, _)| top.is_object()) {
        let card = builder.add(top, Spot { is_dim: prefix == "not linked", ..Spot::default() });
        builder.graph.cards[card].prefix = Some(prefix);
    }
    (builder.graph, builder.pins)
}

struct Builder<'a> {
    library: &'a dyn Library,
    view: &'a View,
    style: Style<'a>,
    collapsed: BTreeSet<&'a str>,
    graph: Graph,
    pins: HashMap<String, Pos2>,
}

impl<'a> Builder<'a> {
    fn note_pins(&mut self, tree: &Json, prefix: &str) {
        self.pins.extend(pinned(tree).into_iter().map(|(id, at)| (format!("{prefix}{id}"), at)));
    }

    fn type_of(&self, node: &Json) -> Option<&'a NodeDescription> {
        NodeDescription::find(&self.library.vocabulary().nodes, node.text_of("type")?)
    }

    /// The document of the tree that a `subtree` node runs.
    fn called<'b>(&self, node: &'b Json) -> Option<&'b Json>
    where
        'a: 'b,
    {
        let tree =
            node.get("tree").filter(|_| self.type_of(node).is_some_and(|known| known.name == SUBTREE))?;
        let tree =
            tree.as_str().map_or(Some(tree), |name| self.library.graph(&full_name(FileKind::Tree, name)));
        tree.filter(|tree| tree.get("root").is_some_and(Json::is_object))
    }

    /// Whether what lies below a node is shown.
    fn is_open(&self, node: &Json, id: &str, spot: Spot) -> bool {
        let is_first = spot.depth == 0 && !spot.is_dim;
        let is_entered = is_first && !self.view.entered.is_empty();
        match &self.view.followed {
            _ if spot.within.is_some() && !states::is_machine(node) => false,
            Some(followed) => {
                is_first || spot.within.is_some() || followed.contains(id) || self.view.opened.contains(id)
            }
            None if self.called(node).is_some() => is_entered || self.view.opened.contains(id),
            None => !self.collapsed.contains(id),
        }
    }

    fn add(&mut self, node: &Json, spot: Spot) -> usize {
        let id = format!("{}{}", spot.prefix, id_of(node));
        let is_open = self.is_open(node, &id, spot);
        let (index, card) = (self.graph.cards.len(), self.card(node, id, spot, is_open));
        let (id, is_box) = (card.id.clone(), card.is_box);
        let within = is_box.then_some(index);
        let below = Spot { depth: spot.depth + 1, is_stacked: card.stacks, within, is_inset: false, ..spot };
        self.graph.cards.push(card);
        if !is_open {
            return index;
        }
        if is_box {
            let held: Vec<usize> = children(node).map(|state| self.add(state, below)).collect();
            chart::mark_start(&mut self.graph, node, &held);
            if spot.within.is_none() {
                chart::add_arrows(&mut self.graph, index, node);
                self.add_insets(node, Spot { depth: 1, is_stacked: false, is_inset: true, ..spot });
            }
            return index;
        }
        let is_composite = self.type_of(node).is_some_and(|known| known.kind == Some(NodeKind::Composite));
        let is_numbered = is_composite || children(node).count() > 1;
        for (entry, child) in children(node).enumerate() {
            let card = self.add(child, below);
            self.wire([index, card], entry, is_numbered);
        }
        if let Some(mut tree) = self.called(node).cloned() {
            // One that is written inline has no ids yet.
            graph_edit::give_ids(&mut tree);
            let prefix = format!("{id}/");
            self.note_pins(&tree, &prefix);
            let source = Some(node.text_of("tree").unwrap_or(""));
            if let Some(root) = tree.get("root") {
                let card = self.add(root, Spot { prefix: &prefix, source, ..below });
                self.wire([index, card], 0, false);
            }
        }
        index
    }

    /// Shows the tree of each state that the view follows. Inside its box, it would rearrange the chart at each transition.
    fn add_insets(&mut self, machine: &Json, spot: Spot) {
        let Some(followed) = &self.view.followed else { return };
        for state in children(machine) {
            if !followed.contains(&format!("{}{}", spot.prefix, id_of(state))) {
                continue;
            }
            if states::is_machine(state) {
                self.add_insets(state, spot);
            } else if self.has_tree(state) {
                let card = self.add(state, spot);
                self.graph.cards[card].prefix = Some("state");
            }
        }
    }

    fn has_tree(&self, state: &Json) -> bool {
        children(state).next().is_some() || self.called(state).is_some()
    }

    fn wire(&mut self, [from, to]: [usize; 2], entry: usize, is_numbered: bool) {
        self.graph.wires.push(Wire {
            from: Pin { card: from, is_output: true, index: 0 },
            to: Pin { card: to, is_output: false, index: 0 },
            label: is_numbered.then(|| (entry + 1).to_string()),
            entry,
            route: Route::Bends(Vec::new()),
        });
    }

    fn card(&self, node: &Json, id: String, spot: Spot, is_open: bool) -> Card {
        let known = self.type_of(node);
        let (child_count, is_call) = (children(node).count(), self.called(node).is_some());
        let (is_box, is_state) = (is_open && states::is_machine(node), spot.within.is_some());
        let has_pins = !is_state && spot.source.is_none();
        let is_listing = self.style.stacks_from.is_some_and(|depth| spot.depth >= depth);
        // A leaf that a file gave children needs the pin, for them to be cut from.
        let takes_children = known.is_none_or(|known| known.kind != Some(NodeKind::Leaf)) || child_count > 0;
        let mut card = Card {
            look: Some(looks::of(known)),
            title: id_of(node).to_owned(),
            inputs: usize::from(has_pins && !spot.is_inset),
            outputs: usize::from(has_pins && takes_children && !is_box),
            is_dim: spot.is_dim,
            stacks: !is_box
                && !is_state
                && (spot.is_stacked
                    || spot.is_inset
                    || is_listing
                    || self.style.stacked.contains(id.as_str())),
            is_stacked: spot.is_stacked,
            is_box,
            within: spot.within,
            is_inset: spot.is_inset,
            is_final: is_state && node.get("final").is_some_and(|it| it.to_plain() == true),
            source: spot.source.map(str::to_owned),
            ..Card::blank(id)
        };
        card.fold = match () {
            () if child_count == 0 && !is_call => None,
            () if is_state && !states::is_machine(node) => spot.source.is_none().then(|| "⏵".to_owned()),
            () if !is_open && is_call => Some("+".to_owned()),
            () if !is_open => Some(format!("+{}", branch(node).len() - 1)),
            () => self.view.opened.contains(&card.id).then(|| "−".to_owned()),
        };
        self.write(&mut card, node, spot, is_open);
        card
    }

    /// Gives a card its text, and the size for that.
    fn write(&self, card: &mut Card, node: &Json, spot: Spot, is_open: bool) {
        let type_name =
            self.type_of(node).map_or(node.text_of("type").unwrap_or("no type"), |known| &known.name);
        let (gate, is_state) = (node.get("while"), card.within.is_some());
        let named = node.text_of("tree").filter(|_| type_name == SUBTREE).unwrap_or(type_name);
        card.subtitle = if named == card.title && gate.is_none() { String::new() } else { named.to_owned() };
        let is_following = self.view.followed.is_some() && !is_state;
        if is_following && !is_open {
            card.is_wide = true;
            card.subtitle = gate.map_or(card.subtitle.clone(), |gate| format!("while {}", summary(gate)));
            return card.size_to_fit([if gate.is_some() { FOLLOWED } else { LEAST_WIDTH }, FOLLOWED]);
        }
        let has_board = !is_state && [PLANNER, looks::UTILITY].contains(&type_name);
        let is_last_in_row = self.style.flow == Flow::Right && children(node).next().is_none();
        let is_listed = card.is_stacked || (card.stacks && children(node).next().is_some());
        let mut widths = match () {
            () if has_board && type_name == PLANNER => [planner::WIDTH; 2],
            () if has_board => [utility::WIDTH; 2],
            () if card.is_box => [LEAST_WIDTH, WIDE],
            () if is_state => [LEAST_WIDTH, NARROW],
            () if is_following && spot.depth > 0 => [LEAST_WIDTH, FOLLOWED],
            () if is_last_in_row => [if gate.is_some() { FOLLOWED } else { LEAST_WIDTH }, WIDE],
            () if is_listed && gate.is_none() => [LEAST_WIDTH, LISTED],
            () => [LEAST_WIDTH, NARROW],
        };
        card.is_wide = widths[1] > NARROW;
        card.rows = gate_rows(node, widths[1]);
        let mut shown_otherwise = vec!["transitions", "final", "needs", "gives", "considerations"];
        shown_otherwise.extend(match type_name {
            SUBTREE if node.text_of("tree").is_some() => &["tree", "with"][..],
            SUBTREE => &["tree"],
            PLANNER => &["goals", "facts"],
            _ if states::is_machine(node) => &["initial", "history"],
            _ => &[],
        });
        card.rows.extend(planner::action_rows(node, widths[1]));
        card.rows.extend(parameter_rows(node, widths[1], &shown_otherwise));
        card.rows.extend(utility::option_rows(node));
        if has_board {
            card.rows.extend(if type_name == PLANNER { planner::rows(node) } else { utility::rows(node) });
        }
        if is_state && !is_open && self.has_tree(node) {
            self.leaves(node, spot.prefix, CALLS_SEARCHED, &mut card.hides);
            let needed = chart::add_status_rows(card, node, type_name == PLANNER).min(WIDE);
            widths = widths.map(|width| width.max(needed));
        }
        card.size_to_fit(widths);
    }

    /// The ids of the leaves below a node, in order, looking into this many levels of subtree.
    fn leaves(&self, top: &Json, prefix: &str, calls: usize, found: &mut Vec<String>) {
        for leaf in branch(top).into_iter().filter(|node| children(node).next().is_none()) {
            let id = format!("{prefix}{}", id_of(leaf));
            let Some(mut tree) = self.called(leaf).filter(|_| calls > 0).cloned() else {
                found.push(id);
                continue;
            };
            graph_edit::give_ids(&mut tree);
            if let Some(root) = tree.get("root") {
                self.leaves(root, &format!("{id}/"), calls - 1, found);
            }
        }
    }
}
