//! The node canvas: view, selection and gestures. It changes no graph, and reports what the user asked for.

mod arrows;
mod card;
mod chart;
mod gestures;
mod graph;
mod layers;
mod look;
mod overview;
mod paint;
mod routes;
mod tidy;

use std::collections::BTreeSet;

pub use arrows::Arrow;
pub use card::{ArrowMarks, Bar, Card, Marks, Row, Start, Symbol};
use egui::{Key, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2};
use gestures::Drag;
pub use gestures::{Gesture, Hit};
pub use graph::{Flow, Graph, Pin, Route, Wire};
pub use layers::layers;
pub use look::{Icon, Look, Outline};
pub use tidy::{LEVEL_GAP, tidy};

use super::theme::POINTS_PER_NOTCH;

const ZOOM_RANGE: std::ops::RangeInclusive<f32> = 0.003..=2.0;
/// How much one notch of the wheel zooms.
pub const ZOOM_STEP: f32 = 1.15;
/// The canvas in a small window. Layouts are chosen to fill this, so that they are the same on every screen.
pub const USUAL_ROOM: Vec2 = Vec2::new(790.0, 530.0);
/// A graph's focus is shown no smaller than this, if that leaves all of it in view.
const FOCUS_ZOOM: f32 = 0.75;
/// A graph that would have to be smaller than this to fit has no readable text.
const LEAST_READABLE_ZOOM: f32 = 0.25;
/// How much of its top the buttons in its corner hide.
const CORNER_BUTTONS: f32 = 22.0;
const LABEL_RADIUS: f32 = 9.0;

/// A view of a [`Graph`], which can be panned, zoomed and selected in.
#[derive(Debug)]
pub struct Canvas {
    /// The ids of the selected cards and arrows.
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
    /// The ids of the cards that a drag is moving.
    carried: BTreeSet<String>,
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
            carried: BTreeSet::new(),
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

    fn rect_on_screen(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    /// How far a drag has taken a card from where the graph has it.
    fn carried_by(&self, card: &Card) -> Vec2 {
        match self.gesture {
            Some(Drag::Move { from }) if self.carried.contains(&card.id) && !card.is_inset => {
                self.pointer - from
            }
            _ => Vec2::ZERO,
        }
    }

    /// Where a card is drawn, which during a drag is not yet where the graph has it.
    pub fn screen_rect(&self, card: &Card) -> Rect {
        self.rect_on_screen(card.rect.translate(self.carried_by(card)))
    }

    /// Where a pin is drawn.
    pub fn screen_pin(&self, graph: &Graph, pin: Pin) -> Pos2 {
        graph.pin_position(pin, self.screen_rect(&graph.cards[pin.card]))
    }

    /// The points that a wire is drawn through.
    pub fn screen_wire(&self, graph: &Graph, wire: &Wire) -> Vec<Pos2> {
        let ends = [wire.from, wire.to].map(|pin| self.screen_pin(graph, pin));
        let [start, end] = [wire.from, wire.to].map(|pin| self.carried_by(&graph.cards[pin.card]));
        let bends = match &wire.route {
            Route::Curve(bow) => return self.curve(graph, ends, *bow),
            Route::Bends(bends) if start == end => {
                bends.iter().map(|&bend| self.to_screen(bend + start)).collect()
            }
            Route::Bends(_) => {
                let headings = [wire.from, wire.to].map(|pin| graph.heading(pin));
                routes::elbow(ends, headings, routes::APPROACH * self.zoom)
            }
        };
        routes::rounded(&[&ends[..1], &bends, &ends[1..]].concat(), 9.0 * self.zoom)
    }

    fn curve(&self, graph: &Graph, [from, to]: [Pos2; 2], bow: f32) -> Vec<Pos2> {
        let curve = graph.flow.curve(from, to, bow * self.zoom);
        let steps = (from.distance(to) / 6.0).clamp(3.0, 32.0) as u16;
        (0..=steps).map(|step| curve.sample(f32::from(step) / f32::from(steps))).collect()
    }

    /// The points that an arrow is drawn through, and where its label is.
    pub fn screen_arrow(&self, graph: &Graph, arrow: &Arrow) -> (Vec<Pos2>, Rect) {
        let [from, to] = [arrow.from, arrow.to].map(|card| &graph.cards[card]);
        let [from, to] = [from, to].map(|card| card.rect.translate(self.carried_by(card)));
        let (line, label) = arrow.shape(from, to);
        (line.into_iter().map(|point| self.to_screen(point)).collect(), self.rect_on_screen(label))
    }

    /// Just before a wire's end, where it is clear which card it is for.
    pub fn label_position(&self, graph: &Graph, wire: &Wire) -> Pos2 {
        self.screen_pin(graph, wire.to) - graph.heading(wire.to) * 18.0 * self.zoom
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

    /// Brings the whole graph into view, or else as much round its focus as can be read.
    fn fit(&mut self, graph: &Graph) {
        let covered = self.covered.max(CORNER_BUTTONS);
        let room = (self.area.size() - Vec2::new(24.0, 24.0 + covered)).max(Vec2::splat(1.0));
        let largest = (self.area.height() / 520.0).clamp(1.15, 1.6);
        let zoom_for = |part: Rect| (room / part.size().max(Vec2::splat(1.0))).min_elem();
        let whole = graph.bounds();
        let focus = graph.focus.unwrap_or(whole);
        self.zoom = zoom_for(whole).max(zoom_for(focus).min(FOCUS_ZOOM)).clamp(*ZOOM_RANGE.start(), largest);
        let slack = (room / self.zoom - focus.size()).max(Vec2::ZERO);
        self.centre = Rect::from_center_size(focus.center(), slack).clamp(whole.center());
        self.centre.y -= covered / 2.0 / self.zoom;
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
            self.fit(graph);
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
        let is_slid = crate::widgets::is_touched(ui.ctx()) && !self.is_busy() && !response.drag_started();
        if response.dragged() && (is_slid || !response.dragged_by(PointerButton::Primary)) {
            pan = response.drag_delta();
        }
        // Dragging past the edge scrolls, to reach what is out of view.
        if let Some(position) =
            response.interact_pointer_pos().filter(|_| self.is_busy() && response.dragged())
        {
            pan = (self.area.clamp(position) - position).clamp(Vec2::splat(-60.0), Vec2::splat(60.0))
                * 10.0
                * ui.input(|input| input.stable_dt.min(0.1));
        }
        self.centre -= pan / self.zoom;
        self.keeps_fitting &= pan == Vec2::ZERO;
    }
}
