//! The node canvas: view, selection and gestures. It changes no graph, and reports what the user asked for.

mod graph;
mod layers;
mod overview;
mod paint;
mod tidy;

use std::collections::BTreeSet;

use egui::{Key, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2};
pub use graph::{Card, Flow, Graph, Marks, Pin, Symbol, Wire};
pub use layers::layers;
pub use tidy::{LEVEL_GAP, tidy};

use super::theme::POINTS_PER_NOTCH;

const ZOOM_RANGE: std::ops::RangeInclusive<f32> = 0.003..=2.0;
/// How much one notch of the wheel zooms.
pub const ZOOM_STEP: f32 = 1.15;
/// How near to a pin or a wire the pointer must be, in screen points.
const GRAB: f32 = 9.0;
/// A graph that would have to be smaller than this to fit has no readable text.
const LEAST_READABLE_ZOOM: f32 = 0.25;
const LABEL_RADIUS: f32 = 10.0;

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    /// A pin.
    Pin(Pin),
    /// The card with this index.
    Card(usize),
    /// The wire with this index.
    Wire(usize),
    /// Nothing.
    Grid,
}

/// What the user has done on the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// Move the selection.
    Move(Vec2),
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
    /// A click on this card's switch.
    Switch(usize),
    /// A double click.
    Open(Hit),
}

/// Points are on the graph, so that a gesture survives a zoom.
#[derive(Clone, Copy, Debug)]
enum Drag {
    Move { from: Pos2 },
    Select { from: Pos2 },
    Wire(Pin),
    Slide(usize),
}

/// A view of a [`Graph`], which can be panned, zoomed and selected in.
#[derive(Debug)]
pub struct Canvas {
    /// The ids of the selected cards.
    pub selection: BTreeSet<String>,
    /// The canvas on screen.
    pub area: Rect,
    /// The point of the graph at the middle of the area.
    centre: Pos2,
    zoom: f32,
    /// Until the user pans, zooms or edits, the whole graph is kept in view.
    pub keeps_fitting: bool,
    /// Whether it has yet to be shown.
    is_new: bool,
    /// How much of its top banners hide.
    pub covered: f32,
    gesture: Option<Drag>,
    /// The pointer's last place on the graph.
    pub pointer: Pos2,
    /// What is under it.
    pub hovered: Hit,
}

impl Default for Canvas {
    fn default() -> Self {
        let area = Rect::from_min_size(Pos2::ZERO, Vec2::splat(500.0));
        Self {
            selection: BTreeSet::new(),
            area,
            centre: Pos2::ZERO,
            zoom: 1.0,
            keeps_fitting: true,
            is_new: true,
            covered: 0.0,
            gesture: None,
            pointer: Pos2::ZERO,
            hovered: Hit::Grid,
        }
    }
}

impl Canvas {
    /// Where a point of the graph is drawn.
    pub fn to_screen(&self, point: Pos2) -> Pos2 {
        self.area.center() + (point - self.centre) * self.zoom
    }

    /// The point of the graph that is drawn at a position.
    pub fn to_graph(&self, position: Pos2) -> Pos2 {
        self.centre + (position - self.area.center()) / self.zoom
    }

    /// Where a card is drawn, which during a drag is not yet where the graph has it.
    pub fn screen_rect(&self, card: &Card) -> Rect {
        let rect = match self.gesture {
            Some(Drag::Move { from }) if self.selection.contains(&card.id) => {
                card.rect.translate(self.pointer - from)
            }
            _ => card.rect,
        };
        Rect::from_min_max(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    /// Where a pin is drawn.
    pub fn screen_pin(&self, graph: &Graph, pin: Pin) -> Pos2 {
        graph.pin_position(pin, self.screen_rect(&graph.cards[pin.card]))
    }

    /// Where a wire's curve gives way to its tail.
    fn curve_end(&self, graph: &Graph, wire: &Wire) -> Pos2 {
        let is_dragged = |pin: Pin| {
            matches!(self.gesture, Some(Drag::Move { .. }))
                && self.selection.contains(&graph.cards[pin.card].id)
        };
        let tail = if is_dragged(wire.from) == is_dragged(wire.to) { wire.tail } else { 0.0 };
        self.screen_pin(graph, wire.to) - graph.flow.vector(0.0, tail) * self.zoom
    }

    /// Just before the curve's end, where it is clear which card it is for.
    fn label_position(&self, graph: &Graph, wire: &Wire) -> Pos2 {
        self.curve_end(graph, wire) - graph.flow.vector(0.0, 19.0) * self.zoom
    }

    /// Whether a drag is under way.
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// A gesture names cards by index, which an edit from elsewhere may change.
    pub fn cancel_gesture(&mut self) {
        self.gesture = None;
        self.hovered = Hit::Grid;
    }

    /// Brings a part of the graph into view, whole.
    pub fn fit(&mut self, bounds: Rect) {
        let room = (self.area.size() - Vec2::new(24.0, 52.0 + self.covered)).max(Vec2::splat(1.0));
        self.zoom = (room / bounds.size().max(Vec2::splat(1.0))).min_elem().clamp(*ZOOM_RANGE.start(), 1.15);
        self.centre = bounds.center() - Vec2::Y * (10.0 + self.covered / 2.0) / self.zoom;
    }

    /// Brings a card into view at a size that can be read.
    pub fn reveal(&mut self, card: &Card) {
        if self.zoom < 0.55 || !self.area.contains_rect(self.screen_rect(card)) {
            self.centre = card.rect.center();
            self.zoom = self.zoom.max(0.8);
            self.keeps_fitting = false;
        }
    }

    /// Pans down just enough to show a card that the foot of the canvas has come up over.
    pub fn uncover(&mut self, card: &Card) {
        self.centre.y += (self.screen_rect(card).bottom() + 8.0 - self.area.bottom()).max(0.0) / self.zoom;
    }

    /// Keeps what is under `about` where it is.
    pub fn zoom_by(&mut self, factor: f32, about: Pos2) {
        let before = self.to_graph(about);
        self.zoom = (self.zoom * factor).clamp(*ZOOM_RANGE.start(), *ZOOM_RANGE.end());
        self.centre += before - self.to_graph(about);
        self.keeps_fitting = false;
    }

    /// `marks` has an entry for each card.
    pub fn show(&mut self, ui: &mut Ui, graph: &Graph, marks: &[Marks]) -> (Response, Option<Gesture>) {
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::click_and_drag());
        // The graph stays put on screen when the panel below is resized, and keeps its middle when the split is.
        if response.rect.width() == self.area.width() {
            self.centre = self.to_graph(response.rect.center());
        }
        self.area = response.rect;
        if self.keeps_fitting {
            self.fit(graph.bounds());
        }
        if std::mem::take(&mut self.is_new) && self.zoom < LEAST_READABLE_ZOOM {
            let running = graph.cards.iter().zip(marks).rfind(|(_, marks)| marks.glows);
            if let Some(card) = running.map(|(card, _)| card).or(graph.cards.first()) {
                self.reveal(card);
            }
        }
        self.steer(ui, &response);
        if let Some(position) = response.interact_pointer_pos().or(response.hover_pos()) {
            self.pointer = self.to_graph(position);
            self.hovered = self.hit(graph, position);
        }
        let request = self.drag(ui, graph, &response).or_else(|| self.click(ui, graph, &response));
        paint::paint(self, &ui.painter_at(self.area), graph, marks, response.hovered() || response.dragged());
        self.overview(ui, graph, marks);
        if response.drag_stopped() || ui.input(|input| input.key_pressed(Key::Escape)) {
            self.gesture = None;
        }
        (response, request)
    }

    fn steer(&mut self, ui: &Ui, response: &Response) {
        let scroll = ui.input(|input| input.smooth_scroll_delta);
        let mut pan = Vec2::ZERO;
        if let Some(about) = response.hover_pos().filter(|_| scroll != Vec2::ZERO) {
            self.zoom_by(ZOOM_STEP.powf(scroll.y / POINTS_PER_NOTCH), about);
            pan.x = scroll.x;
        }
        if response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary) {
            pan = response.drag_delta();
        }
        // Dragging past the edge scrolls, to reach what is out of view.
        if let Some(position) = response.interact_pointer_pos().filter(|_| self.is_busy()) {
            pan = (self.area.clamp(position) - position).clamp(Vec2::splat(-60.0), Vec2::splat(60.0))
                * 10.0
                * ui.input(|input| input.stable_dt.min(0.1));
        }
        self.centre -= pan / self.zoom;
        self.keeps_fitting &= pan == Vec2::ZERO;
    }

    fn hit(&self, graph: &Graph, position: Pos2) -> Hit {
        let near = |card: &usize| self.screen_rect(&graph.cards[*card]).expand(GRAB).contains(position);
        let cards = (0..graph.cards.len()).rev().filter(near);
        // Zoomed out, pins would cover their cards.
        let reach = GRAB.min(10.0 * self.zoom);
        let pin = cards
            .clone()
            .flat_map(|card| graph.pins(card))
            .find(|&pin| self.screen_pin(graph, pin).distance(position) <= reach);
        let card = || cards.clone().find(|&card| self.screen_rect(&graph.cards[card]).contains(position));
        let wire = || {
            let distances = graph.wires.iter().map(|wire| self.distance_to_wire(graph, wire, position));
            distances
                .enumerate()
                .filter(|(_, distance)| *distance <= GRAB)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(wire, _)| wire)
        };
        pin.map(Hit::Pin)
            .or_else(|| card().map(Hit::Card))
            .or_else(|| wire().map(Hit::Wire))
            .unwrap_or(Hit::Grid)
    }

    fn distance_to_wire(&self, graph: &Graph, wire: &Wire, position: Pos2) -> f32 {
        if wire.label.is_some()
            && self.label_position(graph, wire).distance(position) <= LABEL_RADIUS * self.zoom + 1.0
        {
            return 0.0;
        }
        let curve_end = self.curve_end(graph, wire);
        let to_tail =
            Rect::from_two_pos(curve_end, self.screen_pin(graph, wire.to)).distance_to_pos(position);
        let curve = graph.flow.curve(self.screen_pin(graph, wire.from), curve_end, wire.bow * self.zoom);
        if !Rect::from_points(&curve.points).expand(GRAB).contains(position) {
            return to_tail;
        }
        let steps = (curve.points[0].distance(curve.points[3]) / 4.0).clamp(8.0, 400.0) as u16;
        (0..=steps)
            .map(|step| curve.sample(f32::from(step) / f32::from(steps)).distance(position))
            .fold(to_tail, f32::min)
    }

    fn drag(&mut self, ui: &Ui, graph: &Graph, response: &Response) -> Option<Gesture> {
        let (origin, modifiers) = ui.input(|input| (input.pointer.press_origin(), input.modifiers));
        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            let from = self.to_graph(origin);
            self.keeps_fitting = false;
            self.gesture = Some(match self.hit(graph, origin) {
                Hit::Pin(pin) => Drag::Wire(pin),
                Hit::Wire(wire) if graph.wires[wire].label.is_some() => Drag::Slide(wire),
                Hit::Card(card) => {
                    self.select_unless_selected(&graph.cards[card]);
                    if modifiers.shift {
                        self.selection.extend(
                            graph.downstream(card).into_iter().map(|card| graph.cards[card].id.clone()),
                        );
                    }
                    Drag::Move { from }
                }
                Hit::Wire(_) | Hit::Grid => Drag::Select { from },
            });
        }
        match (self.gesture.filter(|_| response.drag_stopped())?, self.hovered) {
            (Drag::Move { from }, _) => Some(Gesture::Move(self.pointer - from)),
            (Drag::Slide(wire), _) => Some(Gesture::Slide(wire, self.pointer)),
            (Drag::Select { from }, _) => {
                if !(modifiers.shift || modifiers.command) {
                    self.selection.clear();
                }
                let area = Rect::from_two_pos(from, self.pointer);
                self.selection.extend(
                    graph.cards.iter().filter(|card| area.intersects(card.rect)).map(|card| card.id.clone()),
                );
                None
            }
            (Drag::Wire(start), Hit::Grid | Hit::Wire(_)) => {
                self.area.contains(self.to_screen(self.pointer)).then_some(Gesture::Grow(start, self.pointer))
            }
            (Drag::Wire(start), _) => {
                let end = self.wire_end(graph, start)?;
                Some(if start.is_output {
                    Gesture::Link { from: start, to: end }
                } else {
                    Gesture::Link { from: end, to: start }
                })
            }
        }
    }

    /// The pin that a wire from `start` would join if it were let go now. Anywhere on a card will do.
    fn wire_end(&self, graph: &Graph, start: Pin) -> Option<Pin> {
        let (Hit::Card(card) | Hit::Pin(Pin { card, .. })) = self.hovered else { return None };
        let distance = |pin: &Pin| self.screen_pin(graph, *pin).distance(self.to_screen(self.pointer));
        let fitting = graph.pins(card).filter(|pin| pin.is_output != start.is_output && card != start.card);
        fitting.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn click(&mut self, ui: &Ui, graph: &Graph, response: &Response) -> Option<Gesture> {
        let modifiers = ui.input(|input| input.modifiers);
        let card = match self.hovered {
            Hit::Card(card) | Hit::Pin(Pin { card, .. }) => Some(&graph.cards[card]),
            Hit::Wire(wire) => Some(&graph.cards[graph.wires[wire].to.card]),
            Hit::Grid => None,
        };
        if let Some(card) = card.filter(|_| response.secondary_clicked()) {
            self.select_unless_selected(card);
        }
        if !response.clicked() {
            return None;
        }
        let switch = card.and_then(|card| card.switch(self.screen_rect(card)));
        let is_on_switch =
            switch.is_some_and(|switch| switch.expand(3.0).contains(self.to_screen(self.pointer)));
        match (self.hovered, card) {
            (Hit::Card(card), _) if is_on_switch => return Some(Gesture::Switch(card)),
            (Hit::Pin(pin), _) if modifiers.alt => return Some(Gesture::Disconnect(pin)),
            (Hit::Wire(wire), _) if modifiers.alt => return Some(Gesture::Cut(wire)),
            (_, Some(card)) if modifiers.shift || modifiers.command => {
                if !self.selection.remove(&card.id) {
                    self.selection.insert(card.id.clone());
                }
            }
            _ => {
                let selection: BTreeSet<_> = card.iter().map(|card| card.id.clone()).collect();
                // egui calls any two quick clicks a double click, even on different things.
                let is_again = std::mem::replace(&mut self.selection, selection.clone()) == selection;
                return (response.double_clicked() && is_again).then_some(Gesture::Open(self.hovered));
            }
        }
        None
    }

    fn select_unless_selected(&mut self, card: &Card) {
        if !self.selection.contains(&card.id) {
            self.selection = [card.id.clone()].into();
        }
    }
}
