//! What is under the pointer, and what a click or a drag on it asks for.

use std::collections::BTreeSet;

use egui::{Modifiers, PointerButton, Pos2, Rect, Response, Ui, Vec2};

use super::{Canvas, Card, Graph, LABEL_RADIUS, Pin, Wire, routes::distance_to};

/// How near to a pin or a wire the pointer must be, in screen points.
const GRAB: f32 = 9.0;
/// How far outside and inside a state's edge an arrow can be drawn from, in screen points.
const RIM: [f32; 2] = [7.0, 4.0];
/// How far beyond its box a card must be taken to leave it. Nearer than that, the box grows.
const LEAVING: f32 = 36.0;

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    /// A pin.
    Pin(Pin),
    /// The card with this index, or that box's heading.
    Card(usize),
    /// The edge of this card in a box, where arrows start.
    Rim(usize),
    /// The free room in this box.
    Inside(usize),
    /// The wire with this index.
    Wire(usize),
    /// The arrow with this index.
    Arrow(usize),
    /// Nothing.
    Grid,
}

impl Hit {
    /// The card that it is a part of.
    pub fn card(self) -> Option<usize> {
        match self {
            Self::Card(card) | Self::Rim(card) | Self::Pin(Pin { card, .. }) => Some(card),
            Self::Inside(_) | Self::Wire(_) | Self::Arrow(_) | Self::Grid => None,
        }
    }
}

/// What the user has done on the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// Move the selection.
    Move(Vec2),
    /// The same, into the box with this index.
    MoveInto(usize, Vec2),
    /// A wire was drawn between two pins.
    Link {
        /// The output.
        from: Pin,
        /// The input.
        to: Pin,
    },
    /// A wire from this pin was let go over the grid, here.
    Grow(Pin, Pos2),
    /// An Alt+click on a pin.
    Disconnect(Pin),
    /// An Alt+click on the wire with this index.
    Cut(usize),
    /// A wire's label was dragged to here.
    Slide(usize, Pos2),
    /// An arrow was drawn from the first card to the second.
    Connect(usize, usize),
    /// An arrow from the first card was let go over free room, for the box that is second.
    Sprout(usize, usize),
    /// The arrow with this index was dragged to that card.
    Retarget(usize, usize),
    /// An Alt+click on the arrow with this index.
    CutArrow(usize),
    /// A click on this card's switch.
    Switch(usize),
    /// A click on this card's fold button.
    Fold(usize),
    /// A double click.
    Open(Hit),
}

/// Points are on the graph, so that a gesture survives a zoom.
#[derive(Clone, Copy, Debug)]
pub(super) enum Drag {
    Move {
        from: Pos2,
    },
    Select {
        from: Pos2,
    },
    Wire(Pin),
    Slide(usize),
    /// A new arrow from a card, or the head of an `old` one.
    Arrow {
        from: usize,
        old: Option<usize>,
    },
}

fn nearest(distances: impl Iterator<Item = f32>) -> Option<usize> {
    let near = distances.enumerate().filter(|(_, distance)| *distance <= GRAB);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

impl Canvas {
    pub(crate) fn hit(&self, graph: &Graph, position: Pos2) -> Hit {
        let rect = |card: usize| self.screen_rect(&graph.cards[card]);
        let near: Vec<_> =
            (0..graph.cards.len()).rev().filter(|&it| rect(it).expand(GRAB).contains(position)).collect();
        // Zoomed out, pins and rims would cover their cards.
        let scale = self.zoom.min(1.0);
        let mut pins = near.iter().flat_map(|&card| graph.pins(card));
        if let Some(pin) = pins.find(|&pin| self.screen_pin(graph, pin).distance(position) <= GRAB * scale) {
            return Hit::Pin(pin);
        }
        let arrows: Vec<_> = graph.arrows.iter().map(|arrow| self.screen_arrow(graph, arrow)).collect();
        if let Some(arrow) = arrows.iter().rposition(|(_, label)| label.contains(position)) {
            return Hit::Arrow(arrow);
        }
        for &index in &near {
            let (card, rect) = (&graph.cards[index], rect(index));
            let is_on_rim =
                rect.expand(RIM[0]).contains(position) && !rect.shrink(RIM[1] * scale).contains(position);
            if is_on_rim && card.within.is_some() && card.source.is_none() {
                return Hit::Rim(index);
            }
            if rect.contains(position) && position.y <= rect.top() + card.text_height() * self.zoom + 1.0 {
                return Hit::Card(index);
            }
        }
        let arrow = nearest(arrows.iter().map(|(line, _)| distance_to(line, position)));
        let wire = || nearest(graph.wires.iter().map(|wire| self.distance_to_wire(graph, wire, position)));
        let inside = || near.iter().copied().find(|&card| rect(card).contains(position));
        arrow
            .map(Hit::Arrow)
            .or_else(|| wire().map(Hit::Wire))
            .or_else(|| inside().map(Hit::Inside))
            .unwrap_or(Hit::Grid)
    }

    fn distance_to_wire(&self, graph: &Graph, wire: &Wire, position: Pos2) -> f32 {
        let to_label = self.label_position(graph, wire).distance(position);
        if wire.label.is_some() && to_label <= LABEL_RADIUS * self.zoom + 1.0 {
            return -1.0;
        }
        // Where wires run together, the one that ends nearest is meant.
        distance_to(&self.screen_wire(graph, wire), position) + to_label * 1e-4
    }

    pub(super) fn drag(&mut self, ui: &Ui, graph: &Graph, response: &Response) -> Option<Gesture> {
        let (origin, modifiers) = ui.input(|input| (input.pointer.press_origin(), input.modifiers));
        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            // A passing view lays itself out, so it has no places to hold still.
            self.keeps_fitting &= graph.is_passing();
            let drag = self.start_drag(graph, origin, modifiers);
            let pans = matches!(drag, Drag::Select { .. }) && crate::widgets::is_touched(ui.ctx());
            self.gesture = (!pans).then_some(drag);
        }
        let is_in_view = self.area.contains(self.to_screen(self.pointer));
        match self.gesture.filter(|_| response.drag_stopped())? {
            Drag::Move { from } => {
                let by = self.pointer - from;
                Some(self.receiving_box(graph).map_or(Gesture::Move(by), |it| Gesture::MoveInto(it, by)))
            }
            Drag::Slide(wire) => Some(Gesture::Slide(wire, self.pointer)),
            Drag::Select { from } => {
                if !(modifiers.shift || modifiers.command) {
                    self.selection.clear();
                }
                let area = Rect::from_two_pos(from, self.pointer);
                let is_caught = |card: &&Card| match card.is_box {
                    true => area.contains_rect(card.rect),
                    false => area.intersects(card.rect),
                };
                self.selection.extend(graph.cards.iter().filter(is_caught).map(|card| card.id.clone()));
                None
            }
            Drag::Arrow { from, old } => match (self.arrow_end(graph, from), old) {
                (Some(to), Some(arrow)) => Some(Gesture::Retarget(arrow, to)),
                (Some(to), None) => Some(Gesture::Connect(from, to)),
                (None, None) if is_in_view && self.hovered.card().is_none() => {
                    let chart = graph.outermost(from);
                    let holder = graph.box_at(self.pointer).filter(|&it| graph.outermost(it) == chart);
                    Some(Gesture::Sprout(from, holder.unwrap_or(chart)))
                }
                (None, _) => None,
            },
            Drag::Wire(start) if matches!(self.hovered, Hit::Grid | Hit::Wire(_)) => {
                is_in_view.then_some(Gesture::Grow(start, self.pointer))
            }
            Drag::Wire(start) => {
                let end = self.wire_end(graph, start)?;
                let (from, to) = if start.is_output { (start, end) } else { (end, start) };
                Some(Gesture::Link { from, to })
            }
        }
    }

    fn start_drag(&mut self, graph: &Graph, origin: Pos2, modifiers: Modifiers) -> Drag {
        let from = self.to_graph(origin);
        let id = |card: usize| graph.cards[card].id.clone();
        match self.hit(graph, origin) {
            Hit::Pin(pin) => Drag::Wire(pin),
            Hit::Rim(card) => Drag::Arrow { from: card, old: None },
            Hit::Arrow(arrow) if graph.cards[graph.arrows[arrow].from].source.is_none() => {
                self.selection = [graph.arrows[arrow].id.clone()].into();
                Drag::Arrow { from: graph.arrows[arrow].from, old: Some(arrow) }
            }
            Hit::Wire(wire) if graph.wires[wire].label.is_some() => Drag::Slide(wire),
            Hit::Card(card) if graph.cards[card].is_inset => Drag::Select { from },
            Hit::Card(card) => {
                self.select_unless_selected(&graph.cards[card].id);
                if modifiers.shift {
                    self.selection.extend(graph.downstream(card).into_iter().map(id));
                }
                let selected = self.selection.iter().filter_map(|id| graph.index_of(id));
                self.carried = selected.flat_map(|card| card..graph.members(card).end).map(id).collect();
                Drag::Move { from }
            }
            Hit::Wire(_) | Hit::Arrow(_) | Hit::Inside(_) | Hit::Grid => Drag::Select { from },
        }
    }

    /// The box that the cards being moved would go into if they were let go now, unless they are in it.
    pub(super) fn receiving_box(&self, graph: &Graph) -> Option<usize> {
        let first = graph.cards.iter().position(|card| self.carried.contains(&card.id))?;
        let (holder, below) = (graph.cards[first].within, graph.downstream(first));
        let takes = |&index: &usize| {
            let card = &graph.cards[index];
            let reach = if Some(index) == holder { LEAVING } else { 0.0 };
            let stays = !self.carried.contains(&card.id) && !below.contains(&index);
            card.is_box && card.source.is_none() && stays && card.rect.expand(reach).contains(self.pointer)
        };
        (0..graph.cards.len()).rfind(takes).filter(|&index| Some(index) != holder)
    }

    /// The card that an arrow from `from` would point to if it were let go now. The free room of a box that `from`
    /// is in counts as no card.
    pub(super) fn arrow_end(&self, graph: &Graph, from: usize) -> Option<usize> {
        graph.members(graph.outermost(from)).rfind(|&index| {
            let card = &graph.cards[index];
            let is_round_it = card.is_box && (index..graph.members(index).end).contains(&from);
            let bottom = if is_round_it { card.rect.top() + card.text_height() } else { card.rect.bottom() };
            // A short slip of the hand on a card's edge makes no arrow to itself.
            let reach = if index == from { -RIM[1] - 2.0 } else { RIM[0] };
            card.rect.with_max_y(bottom).expand(reach / self.zoom.max(1.0)).contains(self.pointer)
        })
    }

    /// The pin that a wire from `start` would join if it were let go now. Anywhere on a card will do.
    pub(super) fn wire_end(&self, graph: &Graph, start: Pin) -> Option<Pin> {
        let card = if let Hit::Inside(card) = self.hovered { card } else { self.hovered.card()? };
        let card = graph.outermost(card);
        let distance = |pin: &Pin| self.screen_pin(graph, *pin).distance(self.to_screen(self.pointer));
        let fitting = graph.pins(card).filter(|pin| pin.is_output != start.is_output && card != start.card);
        fitting.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(super) fn click(&mut self, ui: &Ui, graph: &Graph, response: &Response) -> Option<Gesture> {
        let modifiers = ui.input(|input| input.modifiers);
        let id = match self.hovered {
            Hit::Wire(wire) => Some(&graph.cards[graph.wires[wire].to.card].id),
            Hit::Arrow(arrow) => Some(&graph.arrows[arrow].id),
            other => other.card().map(|card| &graph.cards[card].id),
        };
        if let Some(id) = id.filter(|_| response.secondary_clicked()) {
            self.select_unless_selected(id);
        }
        if !response.clicked() {
            return None;
        }
        let is_on = |card: usize, part: fn(&Card, Rect) -> Option<Rect>| {
            let part = part(&graph.cards[card], self.screen_rect(&graph.cards[card]));
            part.is_some_and(|part| part.expand(3.0 * self.zoom).contains(self.to_screen(self.pointer)))
        };
        let is_detailed = self.zoom >= super::paint::DETAIL_ZOOM;
        match (self.hovered, id) {
            (Hit::Card(card), _) if is_on(card, Card::switch) => return Some(Gesture::Switch(card)),
            (Hit::Card(card), _) if is_detailed && is_on(card, Card::fold_button) => {
                return Some(Gesture::Fold(card));
            }
            (Hit::Pin(pin), _) if modifiers.alt => return Some(Gesture::Disconnect(pin)),
            (Hit::Wire(wire), _) if modifiers.alt => return Some(Gesture::Cut(wire)),
            (Hit::Arrow(arrow), _) if modifiers.alt => return Some(Gesture::CutArrow(arrow)),
            (_, Some(id)) if modifiers.shift || modifiers.command => {
                if !self.selection.remove(id) {
                    self.selection.insert(id.clone());
                }
            }
            _ => {
                let selection: BTreeSet<_> = id.into_iter().cloned().collect();
                // egui calls any two quick clicks a double click, even on different things.
                let is_again = std::mem::replace(&mut self.selection, selection.clone()) == selection;
                return (response.double_clicked() && is_again).then_some(Gesture::Open(self.hovered));
            }
        }
        None
    }

    fn select_unless_selected(&mut self, id: &str) {
        if !self.selection.contains(id) {
            self.selection = [id.to_owned()].into();
        }
    }
}
