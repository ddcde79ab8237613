//! What the pointer does in the view of the world: choosing, dragging, adding and removing.

use std::sync::Arc;

use egui::{CursorIcon, PointerButton, Response};

use super::{Mode, ToolsTab, blocker::Blocker};
use crate::{
    geometry::{Point, Rect, Segment},
    level_editor::dragging::{Stroke, side_handles, snapped},
    ui::projection::Projection,
    workspace::LevelDraft,
};

/// How near a handle the pointer must be, in screen points.
const REACH: f64 = 9.0;
/// A leg of a node set that is shorter than this on the screen has no room for a handle.
const SHORTEST_SPLIT: f64 = 36.0;
/// Drags move in steps of this many metres, which is also the least side that they leave a blocker.
pub(super) const STEP: f64 = 0.1;
/// The side of a blocker that is made with a click.
const USUAL_SIDE: f64 = 2.0;

/// What a press takes hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grip {
    Marker(usize),
    Node(usize),
    /// The middle of the leg that starts at this node.
    NewNode(usize),
    /// A corner or a side of the selected blocker's bounds: on each axis -1, 0 or 1.
    Handle(Point),
    Blocker(usize),
    NewBlocker,
    Floor,
}

pub(super) struct Drag {
    grip: Grip,
    from: Point,
    /// The selected blocker as it was at the press.
    before: Option<Arc<Blocker>>,
    gesture: u64,
}

/// The handles of a blocker and its node set, and where each is. `scale` is in screen points a metre.
pub(super) fn handles(blocker: &Blocker, scale: f64) -> Vec<(Grip, Point)> {
    let nodes = blocker.node_set();
    let splits =
        Segment::around(nodes).enumerate().filter(|(_, leg)| leg.a.distance(leg.b) * scale > SHORTEST_SPLIT);
    // They stand on the blocker, as its nodes are just outside it.
    let mut handles: Vec<_> =
        side_handles(blocker.bounds(), scale, 0.0).map(|(side, at)| (Grip::Handle(side), at)).collect();
    handles.extend(splits.map(|(index, leg)| (Grip::NewNode(index), leg.a.midpoint(leg.b))));
    handles.extend(nodes.iter().enumerate().map(|(index, &at)| (Grip::Node(index), at)));
    handles
}

impl ToolsTab {
    /// Gives what the pointer holds or is over.
    pub(super) fn follow_pointer(
        &mut self,
        draft: &mut LevelDraft,
        view: &Response,
        projection: Projection,
        gesture: u64,
    ) -> Option<Grip> {
        let (origin, latest) =
            view.ctx.input(|input| (input.pointer.press_origin(), input.pointer.latest_pos()));
        let (at, scale) = (projection.to_world(latest?), projection.scale);
        if let Some(origin) = origin.filter(|_| view.drag_started_by(PointerButton::Primary)) {
            self.press(projection.to_world(origin), scale, gesture);
        } else if view.clicked() {
            self.press(at, scale, gesture);
            self.click(draft, at);
        } else if let Some(Grip::Node(node)) = view.secondary_clicked().then(|| self.grip_at(at, scale)) {
            self.remove_node(draft, node);
        }
        match self.drag.as_ref().map(|drag| drag.grip) {
            Some(Grip::Floor) => self.pan += view.drag_delta(),
            Some(_) => self.drag_to(draft, at),
            None => {}
        }
        if !view.dragged_by(PointerButton::Primary) {
            self.drag = None;
        }
        let grip = self
            .drag
            .as_ref()
            .map(|drag| drag.grip)
            .or_else(|| view.hovered().then(|| self.grip_at(at, scale)))?;
        view.ctx.set_cursor_icon(match grip {
            _ if self.mode != Mode::Select => CursorIcon::Crosshair,
            Grip::Floor => CursorIcon::Default,
            Grip::Blocker(_) => CursorIcon::Move,
            _ => CursorIcon::PointingHand,
        });
        Some(grip)
    }

    fn grip_at(&self, at: Point, scale: f64) -> Grip {
        match self.mode {
            Mode::AddBlocker => return Grip::NewBlocker,
            Mode::PlaceMarker(marker) => return Grip::Marker(marker),
            Mode::Select => {}
        }
        let markers = self
            .probe
            .markers
            .iter()
            .enumerate()
            .filter_map(|(index, at)| Some((Grip::Marker(index), (*at)?)));
        let handles = self.selected_blocker().map(|blocker| handles(&blocker, scale)).unwrap_or_default();
        let near = markers.chain(handles).filter(|(_, place)| place.distance(at) * scale <= REACH);
        let handle = near.min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at))).map(|(grip, _)| grip);
        // Where blockers overlap, the selected one wins, and then the last.
        let mut order = self.selected.into_iter().chain((0..self.blockers().len()).rev());
        let blocker =
            order.find(|&index| self.blockers().get(index).is_some_and(|blocker| blocker.contains(at)));
        handle.or(blocker.map(Grip::Blocker)).unwrap_or(Grip::Floor)
    }

    fn press(&mut self, at: Point, scale: f64, gesture: u64) {
        let grip = self.grip_at(at, scale);
        match grip {
            Grip::Blocker(index) => self.select(Some(index)),
            Grip::NewBlocker => self.select(Some(self.blockers().len())),
            Grip::Node(node) => self.selected_node = Some(node),
            Grip::NewNode(leg) => self.selected_node = Some(leg + 1),
            Grip::Marker(_) | Grip::Handle(_) | Grip::Floor => {}
        }
        self.mode = if self.mode == Mode::PlaceMarker(0) { Mode::PlaceMarker(1) } else { Mode::Select };
        self.drag = Some(Drag { grip, from: at, before: self.selected_blocker(), gesture });
    }

    /// For most grips, a click is a drag of no length.
    fn click(&mut self, draft: &mut LevelDraft, at: Point) {
        match self
            .drag
            .take_if(|drag| matches!(drag.grip, Grip::Floor | Grip::NewBlocker))
            .map(|drag| drag.grip)
        {
            Some(Grip::Floor) => self.select(None),
            Some(_) => self.put(
                draft,
                Blocker::rect(Rect::around([snapped(at, STEP)]).grown(USUAL_SIDE / 2.0)),
                None,
            ),
            None => {}
        }
    }

    fn drag_to(&mut self, draft: &mut LevelDraft, at: Point) {
        let Some(Drag { grip, from, before, gesture }) = &self.drag else { return };
        let stroke = Stroke { from: *from, to: at, step: STEP };
        let offset = stroke.offset();
        let changed = match (*grip, before) {
            (Grip::Marker(marker), _) => return self.probe.markers[marker] = Some(at),
            (Grip::NewBlocker, _) => {
                let Rect { min, max } = Rect::around([snapped(*from, STEP), snapped(at, STEP)]);
                Blocker::rect(Rect { min, max: max.max(min + STEP) })
            }
            (Grip::Blocker(_), Some(before)) => before.changed(|json| stroke.carry(json, false)),
            (Grip::Handle(side), Some(before)) => before.changed(|json| stroke.pull_side(json, side)),
            (Grip::Node(_), Some(before)) if offset == Point::ZERO => Ok(Blocker::clone(before)),
            (Grip::Node(node), Some(before)) => before.with_nodes(|nodes| nodes[node] += offset),
            (Grip::NewNode(leg), Some(before)) => before.with_nodes(|nodes| {
                nodes.insert(leg + 1, nodes[leg].midpoint(nodes[(leg + 1) % nodes.len()]) + offset);
            }),
            _ => return,
        };
        self.put(draft, changed, Some(*gesture));
    }

    /// Gives whether there was a drag.
    pub(super) fn cancel_drag(&mut self, draft: &mut LevelDraft) -> bool {
        let Some(drag) = self.drag.take() else { return false };
        draft.cancel(drag.gesture);
        true
    }
}
