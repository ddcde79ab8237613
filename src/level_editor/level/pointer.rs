//! What the pointer does in the view of the world, with each tool.

use std::sync::Arc;

use egui::{CursorIcon, Modifiers, PointerButton, Response};
use serde_json::json;

use super::{
    LevelTab, Tool,
    cells::Brush,
    handles::{Handle, Pull},
    letters::HeldLetters,
    palette::SNAPS,
    thing::{Family, Key, Thing, fields_of},
    wiring::Plug,
};
use crate::{
    document::{Json, JsonValue},
    geometry::{Point, Polygon, Rect, Segment},
    level_editor::{
        dragging::{Stroke, snapped},
        reshape::{edit_points, has_field, written_point},
    },
    ui::projection::Projection,
    workspace::LevelDraft,
    world::World,
};

/// How near a handle or a line the pointer must be, in screen points.
const REACH: f64 = 8.0;
/// The size to the pointer of a thing that is one point, in metres.
pub(super) const SPOT_RADIUS: f64 = 0.45;
/// What places snap to while snapping is off.
const FINEST: f64 = 0.01;

/// What the pointer is over, or what a press has taken hold of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Handle(Handle),
    Thing(Key),
    /// The far corner of the level.
    LevelSize,
    /// A drag on it selects what is in a box.
    Ground,
    /// What the drag is placing.
    NewThing,
    Cells(Brush),
    Wire,
}

pub(super) struct Drag {
    pub grip: Grip,
    /// For a stroke of cells, where it was on the last frame.
    pub from: Point,
    centre: Point,
    /// The selection as it was at the press.
    before: Vec<(Key, Json)>,
    letters: Arc<HeldLetters>,
    pub gesture: u64,
}

/// The pointer on one frame.
pub(super) struct Hand<'a> {
    pub world: &'a World,
    pub projection: Projection,
    pub modifiers: Modifiers,
}

impl Hand<'_> {
    pub fn level_size(&self) -> Point {
        self.world.stage.map.terrain.size
    }

    fn is_near(&self, a: Point, b: Point) -> bool {
        a.distance(b) * self.projection.scale <= REACH
    }
}

impl LevelTab {
    /// What places snap to, in metres.
    pub(super) fn step(&self, modifiers: Modifiers) -> f64 {
        if modifiers.command { FINEST } else { SNAPS[self.snap].max(FINEST) }
    }

    /// Gives what the pointer holds or is over.
    pub(super) fn follow_pointer(
        &mut self,
        draft: &mut LevelDraft,
        view: &Response,
        hand: &Hand,
    ) -> Option<Grip> {
        let (origin, latest) =
            view.ctx.input(|input| (input.pointer.press_origin(), input.pointer.latest_pos()));
        let at = hand.projection.to_world(latest?);
        if view.dragged_by(PointerButton::Secondary) {
            self.pan += view.drag_delta();
        }
        if let Some(origin) = origin.filter(|_| view.drag_started_by(PointerButton::Primary)) {
            self.press(draft, hand, hand.projection.to_world(origin), false);
        } else if view.clicked() {
            self.press(draft, hand, at, true);
        } else if view.secondary_clicked() {
            self.right_click(draft, hand, at);
        }
        if !view.clicked() {
            self.drag_to(draft, hand, at);
        }
        if let Some(drag) = self.drag.take_if(|_| !view.dragged_by(PointerButton::Primary)) {
            self.release(draft, hand, &drag, at);
        }
        self.pointer = (view.hovered() || self.drag.is_some()).then_some(at);
        let grip = self
            .drag
            .as_ref()
            .map(|drag| drag.grip)
            .or_else(|| Some(self.grip_at(draft, hand, self.pointer?)))?;
        view.ctx.set_cursor_icon(match grip {
            Grip::Thing(_) if self.tool == Tool::Select => CursorIcon::Move,
            Grip::Thing(_) | Grip::Handle(_) | Grip::LevelSize => CursorIcon::PointingHand,
            _ if self.tool == Tool::Select => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        });
        Some(grip)
    }

    fn grip_at(&self, draft: &LevelDraft, hand: &Hand, at: Point) -> Grip {
        let thing = |is_wanted: &dyn Fn(&Thing) -> bool| self.thing_at(hand, at, is_wanted).map(Grip::Thing);
        let found = match self.tool {
            Tool::Select => {
                let handles = self.handles(draft, hand.projection.scale).into_iter();
                let handles = handles.map(|(handle, place)| (Grip::Handle(handle), place));
                let near =
                    handles.chain([(Grip::LevelSize, hand.level_size())]).filter(|it| hand.is_near(it.1, at));
                let nearest = near.min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)));
                nearest.map(|(grip, _)| grip).or_else(|| thing(&|it| it.key.family != Family::Verdicts))
            }
            Tool::Wire(_) => thing(&|it| it.key.family.has_signals()),
            Tool::Route => thing(&|it| can_walk(draft, it.key) && !self.selection.contains(&it.key)),
            _ => None,
        };
        found.unwrap_or(Grip::Ground)
    }

    /// The smallest thing there, so that whatever lies on another can still be reached.
    pub(super) fn thing_at(&self, hand: &Hand, at: Point, is_wanted: &dyn Fn(&Thing) -> bool) -> Option<Key> {
        let (margin, on_screen) = (REACH / 2.0 / hand.projection.scale, hand.projection.to_screen(at));
        let rank = |thing: &Thing| {
            let Some(bounds) = thing.bounds() else {
                return self.chips.get(&thing.key)?.contains(on_screen).then_some(-2.0);
            };
            if !bounds.grown(SPOT_RADIUS + 2.0 * margin).contains(at) {
                return None;
            }
            if let [spot] = thing.outline[..] {
                let (gap, radius) = (spot.distance(at), SPOT_RADIUS.max(2.0 * margin));
                return (gap <= radius).then_some(gap / radius - 1.0);
            }
            let is_hit = Segment::around(&thing.outline).any(|side| side.distance(at) <= margin)
                || Polygon::new(thing.outline.clone()).is_ok_and(|shape| shape.contains(at));
            let area =
                if thing.outline.len() == 2 { 0.0 } else { (bounds.max - bounds.min).element_product() };
            is_hit.then_some(if thing.key.family == Family::Floors { area + 1e9 } else { area })
        };
        let hits = self.things.iter().rev().filter_map(|thing| Some((rank(thing)?, thing)));
        hits.filter(|(_, thing)| is_wanted(thing))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, thing)| thing.key)
    }

    fn press(&mut self, draft: &mut LevelDraft, hand: &Hand, at: Point, is_click: bool) {
        let (gesture, spot) = (self.begin_command(), snapped(at, self.step(hand.modifiers)));
        let grip = match (self.tool.clone(), self.grip_at(draft, hand, at)) {
            (Tool::Select, grip) => self.choose(grip, is_click, hand.modifiers.shift),
            (Tool::Place(template), _) => {
                self.place(draft, &template, spot, gesture);
                Grip::NewThing
            }
            (Tool::Cells(symbol), _) => {
                let brush = self.cells.brush(draft, symbol, at);
                self.paint_cells(draft, [at, at], brush, gesture);
                self.read(draft);
                Grip::Cells(brush)
            }
            (Tool::Wire(None), Grip::Thing(key)) => {
                self.tool = Tool::Wire(Some(Plug { key, port: None }));
                Grip::Wire
            }
            (Tool::Wire(Some(_)), Grip::Thing(key)) => return self.end_wire(draft, hand, key),
            (Tool::Wire(_), _) => return self.tool = Tool::Wire(None),
            (Tool::Route, Grip::Thing(key)) => return self.selection = [key].into(),
            (Tool::Route, _) => return self.add_stop(draft, spot),
            (Tool::Polygon(mut corners), _) => {
                if [corners.first(), corners.last()].into_iter().flatten().any(|&end| hand.is_near(end, spot))
                {
                    return self.close_polygon(draft);
                }
                corners.push(spot);
                return self.tool = Tool::Polygon(corners);
            }
            (Tool::Pick(widget), _) => {
                self.picked = Some((widget, spot));
                return self.tool = Tool::Select;
            }
        };
        let centre = self.selection_bounds().map_or(at, |bounds| bounds.min.midpoint(bounds.max));
        self.drag = Some(Drag {
            grip,
            from: at,
            centre,
            before: self.selected_json(draft),
            letters: self.held_letters(draft).into(),
            gesture,
        });
    }

    /// Changes the selection as a press on `grip` does, and gives what a drag then holds.
    fn choose(&mut self, grip: Grip, is_click: bool, adds: bool) -> Grip {
        let is_selected = |key| self.selection.contains(&key);
        match grip {
            // Floors cover much of a level, and would leave nowhere to start a box.
            Grip::Thing(key) if key.family == Family::Floors && !is_click && !is_selected(key) => {
                return self.choose(Grip::Ground, is_click, adds);
            }
            Grip::Thing(key) if adds && is_click && is_selected(key) => _ = self.selection.remove(&key),
            Grip::Thing(key) if adds => _ = self.selection.insert(key),
            Grip::Thing(key) if is_click || !is_selected(key) => self.selection = [key].into(),
            Grip::Ground if !adds => self.selection.clear(),
            _ => {}
        }
        grip
    }

    fn drag_to(&mut self, draft: &mut LevelDraft, hand: &Hand, at: Point) {
        let step = self.step(hand.modifiers);
        let Some(drag) = &mut self.drag else { return };
        let (from, gesture, mut changed) = (drag.from, drag.gesture, drag.before.clone());
        let stroke = Stroke { from, to: at, step };
        match (drag.grip, &self.tool) {
            (Grip::Thing(_), _) => {
                let with_route = changed.len() > 1;
                for (_, json) in &mut changed {
                    stroke.carry(json, with_route);
                }
                let (letters, steps) = (drag.letters.clone(), ((at - from) / self.cells.side).round());
                self.put_letters(draft, &letters, steps, false, gesture);
            }
            (Grip::Handle(handle), _) => {
                let angle_step = if step > FINEST { 15.0 } else { 1.0 };
                let pull = Pull { stroke, centre: drag.centre, angle_step };
                for (key, json) in changed.iter_mut() {
                    handle.pull(*key, json, &pull);
                }
            }
            (Grip::NewThing, Tool::Place(template)) => {
                let drawn = template.drawn(None, snapped(from, step), snapped(at, step), step.max(0.1));
                for (_, json) in &mut changed {
                    for it in drawn.members().iter().filter(|it| it.key != "id") {
                        json.set(&it.key, it.value.clone());
                    }
                }
            }
            (Grip::LevelSize, _) => {
                draft.set("size", Some(written_point(snapped(at, step).max(Point::ONE))), Some(gesture));
            }
            (Grip::Cells(brush), _) => {
                drag.from = at;
                self.paint_cells(draft, [from, at], brush, gesture);
            }
            _ => return,
        }
        self.put(draft, &changed, gesture);
    }

    fn release(&mut self, draft: &mut LevelDraft, hand: &Hand, drag: &Drag, at: Point) {
        match (drag.grip, &self.tool) {
            (Grip::Ground, _) => {
                let area = Rect::around([drag.from, at]);
                let is_inside = |thing: &&Thing| {
                    thing
                        .bounds()
                        .is_some_and(|bounds| area.contains(bounds.min) && area.contains(bounds.max))
                };
                self.selection.extend(self.things.iter().filter(is_inside).map(|thing| thing.key));
            }
            // Walls and floors are drawn many at a time. Anything else is next given its settings.
            (Grip::NewThing, Tool::Place(template))
                if template.family.has_signals() && !hand.modifiers.shift =>
            {
                self.tool = Tool::Select;
            }
            (Grip::Wire, Tool::Wire(Some(first))) => {
                if let Some(key) = self.thing_at(hand, at, &|it| it.key.family.has_signals())
                    && key != first.key
                {
                    self.end_wire(draft, hand, key);
                }
            }
            _ => {}
        }
    }

    fn paint_cells(&mut self, draft: &mut LevelDraft, stroke: [Point; 2], brush: Brush, gesture: u64) {
        self.selection.retain(|key| key.cell().is_none());
        if self.cells.paint(draft, stroke, brush, gesture) {
            self.message = Some("Cells that hold something else were left. Erase clears them.".to_owned());
        }
    }

    fn end_wire(&mut self, draft: &mut LevelDraft, hand: &Hand, key: Key) {
        if let Tool::Wire(Some(first)) = std::mem::take(&mut self.tool) {
            self.tool = if first.port.is_some() { Tool::Select } else { Tool::Wire(None) };
            self.wire(draft, hand.world, first, Plug { key, port: None });
        }
    }

    fn add_stop(&mut self, draft: &mut LevelDraft, at: Point) {
        let Some(walker) = self.selected().filter(|thing| can_walk(draft, thing.key)) else {
            return self.message = Some("Click the agent whose route this is first.".to_owned());
        };
        // A patrol comes back to where it began.
        let home = walker.centre().filter(|_| walker.key.family == Family::Agents && walker.route.is_empty());
        self.change_selected(draft, |_, json| {
            edit_points(json, "route", |stops| stops.extend(home.into_iter().chain([at]).map(written_point)));
        });
    }

    /// Makes a wall of the corners so far.
    pub(super) fn close_polygon(&mut self, draft: &mut LevelDraft) {
        let gesture = self.begin_command();
        let Tool::Polygon(corners) = &mut self.tool else { return };
        if Polygon::new(corners.clone()).is_err() {
            return self.message =
                Some("A wall needs three corners, and sides that do not cross.".to_owned());
        }
        let mut wall = Json::from(json!({}));
        wall.set("polygon", JsonValue::List(corners.drain(..).map(written_point).collect()));
        self.add(draft, Family::Walls, wall, gesture);
    }

    /// Removes a point, or puts the tool down.
    fn right_click(&mut self, draft: &mut LevelDraft, hand: &Hand, at: Point) {
        if let Grip::Handle(Handle::Point(field, index)) = self.grip_at(draft, hand, at) {
            let least = if field == "polygon" { 3 } else { 0 };
            self.change_selected(draft, |_, json| {
                if json.items_of(field).len() > least {
                    edit_points(json, field, |points| drop(points.remove(index)));
                }
            });
        }
        self.tool = Tool::Select;
    }
}

fn can_walk(draft: &LevelDraft, key: Key) -> bool {
    key.json(draft).is_some_and(|json| has_field(fields_of(key.family.shape(), json), "route"))
}
