//! What the tab draws over the world: the grid, outlines, routes, wires, handles and the tool's next step.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Painter, Pos2, Response, Shape, Stroke, StrokeKind, Vec2, vec2};
use glassmind_editor::theme;

use super::{
    Culprit, LevelTab, Tool,
    cells::{Cells, FLOOR, WALL},
    handles::Handle,
    pointer::{Grip, Hand, SPOT_RADIUS},
    thing::{Family, Key, Thing},
    wiring::Side,
};
use crate::{
    document::{Problem, Severity},
    geometry::{Point, Rect},
    level_editor::dragging::snapped,
    ui::projection::{Projection, arrow},
    workspace::LevelDraft,
    world::{Terrain, World},
};

/// With more things than this in view, their names would only be clutter.
const MOST_NAMES: usize = 45;
/// Paths are found for this many routes, and for those that are selected.
const MOST_WALKS: usize = 24;
const WIRE: Color32 = Color32::from_rgb(0x6f, 0xd3, 0xc0);

/// The ways that agents will take between their stops.
#[derive(Default)]
pub(super) struct Walks {
    found_for: Option<(Arc<Terrain>, Option<u64>, Option<Key>)>,
    /// Each with its agent, and whether there is a way at all.
    legs: Vec<(Key, Vec<Point>, bool)>,
}

fn small() -> FontId {
    FontId::proportional(12.0)
}

fn label(painter: &Painter, at: Pos2, text: &str, color: Color32) {
    let text = painter.layout_no_wrap(text.to_owned(), small(), color);
    let place = Align2::CENTER_TOP.anchor_size(at.round(), text.size());
    painter.rect_filled(place.expand2(vec2(3.0, 0.0)), 3.0, Color32::from_black_alpha(130));
    painter.galley(place.min.round(), text, color);
}

fn on_screen(projection: Projection, rect: Rect) -> egui::Rect {
    egui::Rect::from_two_pos(projection.to_screen(rect.min), projection.to_screen(rect.max))
}

impl LevelTab {
    /// Gives a line that says what the pointer would do.
    pub fn over_world(
        &mut self,
        draft: &mut LevelDraft,
        view: &Response,
        projection: Projection,
        world: &World,
        problems: &[(Problem, Culprit)],
    ) -> &'static str {
        let painter = &view.ctx.layer_painter(view.layer_id).with_clip_rect(view.rect);
        let hand = &Hand { world, projection, modifiers: view.ctx.input(|input| input.modifiers) };
        self.follow(draft);
        self.cells = Cells::of(draft, hand.level_size());
        self.centre = projection.to_world(view.rect.center()).round();
        let grip = self.follow_pointer(draft, view, hand);
        self.arrange_chips(painter, projection);
        self.find_walks(draft, world);
        self.find_signals(&view.ctx, draft, world);

        draw_grid(painter, projection, hand.level_size());
        self.draw_walks(painter, projection);
        for link in &self.links {
            let ends = [link.thing, link.circuit].map(|key| self.anchor(key, projection));
            let is_chosen = self.selection.contains(&link.circuit) || self.selection.contains(&link.thing);
            // Lines to the top of the view would cross everything.
            let is_shown = is_chosen || self.thing(link.thing).is_some_and(|thing| !thing.outline.is_empty());
            if let ([Some(thing), Some(circuit)], true) = (ends, is_shown) {
                let ends = if link.side == Side::Inputs { [thing, circuit] } else { [circuit, thing] };
                arrow(painter, ends, WIRE.gamma_multiply(if is_chosen { 1.0 } else { 0.6 }), is_chosen);
            }
        }
        self.draw_things(painter, projection, grip, problems);
        if self.tool == Tool::Select {
            self.draw_handles(painter, draft, hand, grip);
        }
        self.draw_tool(painter, hand);
        self.hint(grip)
    }

    /// Where a wire meets a thing.
    fn anchor(&self, key: Key, projection: Projection) -> Option<Pos2> {
        let placed = self.thing(key)?.centre().map(|centre| projection.to_screen(centre));
        placed.or_else(|| self.chips.get(&key).map(egui::Rect::center))
    }

    /// A circuit lies among the things that it joins. Anything else with no place goes along the top.
    fn arrange_chips(&mut self, painter: &Painter, projection: Projection) {
        let shelf = painter.clip_rect().shrink(8.0);
        let (mut chips, mut next) = (std::collections::BTreeMap::<Key, egui::Rect>::new(), shelf.min);
        let is_wiring = matches!(self.tool, Tool::Wire(_));
        for thing in self.things.iter().filter(|thing| thing.outline.is_empty()) {
            let width = painter.layout_no_wrap(thing.name.clone(), small(), theme::TEXT).size().x;
            let size = vec2(width + 14.0, 20.0);
            let links = self.links.iter().filter(|link| link.circuit == thing.key);
            let ends: Vec<_> = links.filter_map(|link| self.thing(link.thing)?.centre()).collect();
            if !ends.is_empty() {
                let bounds = on_screen(projection, Rect::around(ends));
                let lift = if bounds.size().max_elem() < size.x + 60.0 { 40.0 } else { 0.0 };
                let mut chip = egui::Rect::from_center_size((bounds.center() - Vec2::Y * lift).round(), size);
                while chips.values().any(|other| other.intersects(chip)) {
                    chip = chip.translate(Vec2::Y * -23.0);
                }
                chips.insert(thing.key, chip);
            } else if thing.key.family != Family::Verdicts || is_wiring || self.is_wired(thing) {
                if next.x + size.x > shelf.max.x {
                    next = Pos2::new(shelf.min.x, next.y + 24.0);
                }
                chips.insert(thing.key, egui::Rect::from_min_size(next, size));
                next.x += size.x + 4.0;
            }
        }
        self.chips = chips;
    }

    fn find_walks(&mut self, draft: &LevelDraft, world: &World) {
        let (terrain, chosen) = (&world.stage.map.terrain, self.selected().map(|thing| thing.key));
        let before = self.walks.found_for.replace((terrain.clone(), self.version, chosen));
        if before.is_some_and(|old| Arc::ptr_eq(&old.0, terrain) && (old.1, old.2) == (self.version, chosen))
        {
            return;
        }
        let walkers = self.things.iter().filter(|thing| !thing.route.is_empty()).enumerate();
        self.walks.legs.clear();
        for (_, thing) in walkers.filter(|(count, thing)| *count < MOST_WALKS || Some(thing.key) == chosen) {
            let body = world.agent(&thing.name).map(|agent| world.body_of(agent));
            let mode = thing.key.json(draft).and_then(|json| json.text_of("route_mode"));
            let loops = body.is_some() && mode.is_none_or(|mode| mode.eq_ignore_ascii_case("loop"));
            let back = thing.route.first().filter(|_| loops && thing.route.len() > 2);
            let stops: Vec<Point> = thing.outline.iter().chain(&thing.route).chain(back).copied().collect();
            for leg in stops.windows(2).filter(|leg| leg[0] != leg[1]) {
                let path = match body {
                    Some(body) => world.stage.path_for(body, leg[0], leg[1]),
                    None => world.stage.path_of_radius(leg[0], leg[1], crate::nav::USUAL_RADIUS),
                };
                let is_open = path.is_some();
                self.walks.legs.push((thing.key, path.map_or(leg.to_vec(), |path| path.points), is_open));
            }
        }
    }

    fn draw_walks(&self, painter: &Painter, projection: Projection) {
        for (key, points, is_open) in &self.walks.legs {
            let points: Vec<_> = points.iter().map(|&at| projection.to_screen(at)).collect();
            let color = if *is_open { theme::GOLD } else { theme::DANGER };
            let (width, strength) = if self.selection.contains(key) { (2.0, 1.0) } else { (1.5, 0.45) };
            if !is_open {
                label(painter, points[0].lerp(points[1], 0.35), "no way", color);
            }
            painter.add(Shape::line(points, Stroke::new(width, color.gamma_multiply(strength))));
        }
    }

    fn draw_things(
        &self,
        painter: &Painter,
        projection: Projection,
        grip: Option<Grip>,
        problems: &[(Problem, Culprit)],
    ) {
        let place = |thing: &Thing| {
            let spot = (SPOT_RADIUS * projection.scale) as f32 + 3.0;
            let grown = |bounds| {
                on_screen(projection, bounds).expand(if thing.outline.len() == 1 { spot } else { 0.0 })
            };
            thing.bounds().map(grown).or(self.chips.get(&thing.key).copied())
        };
        let in_view = self.things.iter().filter_map(|thing| Some((thing, place(thing)?)));
        let in_view: Vec<_> = in_view.filter(|(_, place)| place.intersects(painter.clip_rect())).collect();
        let is_named = |thing: &Thing| thing.key.family.has_signals();
        let has_names =
            projection.scale >= 18.0 && in_view.iter().filter(|it| is_named(it.0)).count() <= MOST_NAMES;
        let has_errors = problems.iter().any(|(problem, _)| problem.severity == Severity::Error);
        for (thing, place) in in_view {
            let worst =
                problems.iter().filter(|it| it.1.thing == Some(thing.key)).map(|it| it.0.severity).max();
            let is_selected = self.selection.contains(&thing.key);
            let is_marked = is_selected || grip == Some(Grip::Thing(thing.key));
            let stroke = match worst {
                Some(worst) => Stroke::new(2.0, theme::of_severity(worst)),
                None if is_selected => Stroke::new(2.0, theme::SUCCESS),
                None if is_marked => Stroke::new(1.5, Color32::WHITE),
                // With errors the world is out of date, and some props are not drawn in it at all.
                None if has_errors || is_named(thing) => Stroke::new(1.0, Color32::from_white_alpha(70)),
                None => continue,
            };
            match thing.outline.len() {
                0 => {
                    painter.rect(place, 5.0, theme::PANEL, stroke, StrokeKind::Inside);
                    painter.text(place.center().round(), Align2::CENTER_CENTER, &thing.name, small(), WIRE);
                    continue;
                }
                1 => painter.circle_stroke(place.center(), place.width() / 2.0, stroke),
                _ => {
                    let corners = thing.outline.iter().map(|&at| projection.to_screen(at)).collect();
                    painter.add(Shape::closed_line(corners, stroke))
                }
            };
            let under = place.center_bottom() + Vec2::Y * if is_selected { 10.0 } else { 3.0 };
            // The panel names the one selected thing, and here its name would be under its handles.
            let is_alone = is_selected && self.selection.len() == 1;
            let is_pointed_letter = thing.key.cell().is_some() && grip == Some(Grip::Thing(thing.key));
            if !is_alone && (is_pointed_letter || (is_named(thing) && (has_names || is_marked))) {
                label(painter, under, &thing.name, if is_marked { Color32::WHITE } else { theme::FAINT });
            } else if let Some(bounds) = thing.bounds().filter(|_| is_alone && thing.outline.len() > 1) {
                let size = ((bounds.max - bounds.min) * 100.0).round() / 100.0;
                label(painter, under, &format!("{} × {} m", size.x, size.y), Color32::WHITE);
            }
        }
    }

    fn draw_handles(&self, painter: &Painter, draft: &LevelDraft, hand: &Hand, grip: Option<Grip>) {
        let (projection, edge) = (hand.projection, Stroke::new(1.5, theme::CANVAS));
        let fill = |own: Grip, usual| if grip == Some(own) { Color32::WHITE } else { usual };
        let square = |at: Pos2, color: Color32| {
            painter.rect(
                egui::Rect::from_center_size(at, Vec2::splat(9.0)),
                1.0,
                color,
                edge,
                StrokeKind::Middle,
            )
        };
        square(projection.to_screen(hand.level_size()), fill(Grip::LevelSize, theme::FAINT));
        let Some(bounds) = self.selection_bounds().map(|bounds| on_screen(projection, bounds)) else {
            return;
        };
        let thin = Stroke::new(1.0, theme::SUCCESS.gamma_multiply(0.6));
        for (handle, at) in self.handles(draft, projection.scale) {
            let (at, color) = (projection.to_screen(at), fill(Grip::Handle(handle), theme::SUCCESS));
            match handle {
                Handle::Point("route", index) => {
                    painter.circle(at, 8.0, fill(Grip::Handle(handle), theme::GOLD), edge);
                    painter.text(at, Align2::CENTER_CENTER, index + 1, small(), theme::CANVAS);
                }
                Handle::NewPoint(..) => _ = painter.circle(at, 3.5, theme::CANVAS, Stroke::new(1.5, color)),
                Handle::Facing | Handle::Turn => {
                    let foot = if handle == Handle::Turn { bounds.center_top() } else { bounds.center() };
                    painter.line_segment([foot, at], thin);
                    painter.circle(at, 5.5, color, edge);
                }
                Handle::Radius => {
                    painter.circle_stroke(bounds.center(), bounds.center().distance(at), thin);
                    square(at, color);
                }
                Handle::Side(_) | Handle::Point(..) | Handle::End(_) => _ = square(at, color),
            }
        }
    }

    fn draw_tool(&self, painter: &Painter, hand: &Hand) {
        let (Some(at), projection) = (self.pointer, hand.projection) else { return };
        let (spot, stroke) = (snapped(at, self.step(hand.modifiers)), Stroke::new(1.5, theme::SUCCESS));
        let cursor = projection.to_screen(spot);
        let shade = |rect: Rect| {
            let fill = theme::SUCCESS.gamma_multiply(0.15);
            painter.rect(on_screen(projection, rect), 0.0, fill, stroke, StrokeKind::Middle);
        };
        match (&self.tool, &self.drag) {
            (Tool::Select, Some(drag)) if drag.grip == Grip::Ground => shade(Rect::around([drag.from, at])),
            (Tool::Cells(_), _) => {
                if let Some(square) = self.cells.square_at(at) {
                    shade(square);
                }
            }
            (Tool::Wire(Some(first)), _) => {
                let start = self.anchor(first.key, projection);
                if let Some(start) = start {
                    arrow(painter, [start, projection.to_screen(at)], WIRE, true);
                }
            }
            (Tool::Polygon(corners), _) => {
                let line: Vec<_> =
                    corners.iter().chain([&spot]).map(|&it| projection.to_screen(it)).collect();
                for &corner in line.iter() {
                    painter.circle_filled(corner, 4.0, theme::SUCCESS);
                }
                painter.add(Shape::line(line, stroke));
            }
            (Tool::Place(_) | Tool::Route | Tool::Pick(_), None) => {
                let walker = self.selected().filter(|_| self.tool == Tool::Route);
                if let Some(&last) = walker.and_then(|thing| thing.route.last().or(thing.outline.first())) {
                    painter.line_segment([projection.to_screen(last), cursor], Stroke::new(1.0, theme::GOLD));
                }
                painter.circle(cursor, 4.0, theme::SUCCESS, Stroke::new(1.5, theme::CANVAS));
            }
            _ => {}
        }
        let [x, y] = ((spot * 100.0).round() / 100.0 + 0.0).to_array();
        label(
            painter,
            painter.clip_rect().right_bottom() - vec2(44.0, 22.0),
            &format!("{x}, {y}"),
            theme::FAINT,
        );
    }

    fn hint(&self, grip: Option<Grip>) -> &'static str {
        match (&self.tool, grip) {
            (Tool::Select, Some(Grip::Handle(handle))) => handle.hint(),
            (Tool::Select, Some(Grip::LevelSize)) => "Drag to resize the level.",
            (Tool::Select, Some(Grip::Thing(_))) => {
                "Drag to move. Shift adds to the selection, and Ctrl does not snap."
            }
            (Tool::Select, _) => "Click a thing, or drag a box. Right-drag pans, and the wheel zooms.",
            (Tool::Place(template), _) if template.has("rect") || template.has("to") => {
                "Drag to draw it. Esc when done."
            }
            (Tool::Place(template), _) if template.has("facing") => {
                "Click to place it, or drag to aim it. Shift places more."
            }
            (Tool::Place(_), _) => "Click to place it. Shift places more.",
            (Tool::Polygon(_), _) => "Click each corner, then the first again.",
            (Tool::Cells(WALL), _) => "Drag to paint wall cells. Start on one to rub them out.",
            (Tool::Cells(FLOOR), _) => "Drag to clear cells of walls and letters.",
            (Tool::Cells(_), _) => "Drag to paint this letter. Start on one to rub them out.",
            (Tool::Route, _) => "Click an agent, then each stop of its route. Esc when done.",
            (Tool::Wire(None), _) => "Click a button, a lever, a plate, a zone or a circuit…",
            (Tool::Wire(Some(_)), _) => "…and now click the other end, such as a door or a light.",
            (Tool::Pick(_), _) => "Click the point. Esc cancels.",
        }
    }
}

/// A line for each metre, or for each five or twenty-five where those would crowd.
fn draw_grid(painter: &Painter, projection: Projection, size: Point) {
    let level = on_screen(projection, Rect { min: Point::ZERO, max: size });
    let shown = level.intersect(painter.clip_rect());
    let step =
        [1.0, 5.0, 25.0, 125.0].into_iter().find(|step| step * projection.scale >= 10.0).unwrap_or(625.0);
    let (first, last) = (projection.to_world(shown.min) / step, projection.to_world(shown.max) / step);
    let stroke =
        |line: i64| Stroke::new(1.0, Color32::WHITE.gamma_multiply(if line % 5 == 0 { 0.11 } else { 0.045 }));
    let place = |line: i64| projection.to_screen(Point::splat(line as f64 * step)).round() + Vec2::splat(0.5);
    for line in (first.x.ceil() as i64..=last.x as i64).filter(|_| shown.is_positive()) {
        painter.vline(place(line).x, shown.y_range(), stroke(line));
    }
    for line in (first.y.ceil() as i64..=last.y as i64).filter(|_| shown.is_positive()) {
        painter.hline(shown.x_range(), place(line).y, stroke(line));
    }
    painter.rect_stroke(level, 0.0, Stroke::new(1.0, theme::EDGE), StrokeKind::Outside);
}
