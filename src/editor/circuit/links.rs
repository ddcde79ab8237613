//! A circuit in the view of the world: choosing it by a prop, and lines to all that it is bound to.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};

use crate::{
    circuit::Role,
    document::FileKind,
    editor::{Editor, Projection, panels::Tab, theme, workspace::full_name},
    geometry::Point,
    id::Id,
    world::World,
};

/// How near to a prop the pointer must be, in screen points.
const REACH: f64 = 14.0;

/// The wired prop under the pointer, and where it is.
pub fn wired_prop_at(point: Point, projection: Projection, world: &World) -> Option<(Id, Point)> {
    let gaps = world.stage.props().filter(|(_, plan, _)| plan.has_place()).map(|(_, plan, prop)| {
        let gap = plan.nearest_point(prop, point).distance(point) - plan.radius.min(0.7);
        let is_inside = plan.door_shape().is_some_and(|shape| shape.contains(point));
        (if is_inside { 0.0 } else { gap }, &plan.id, prop.at)
    });
    let near =
        gaps.filter(|(gap, id, _)| gap * projection.scale < REACH && !world.stage.links_to(id).is_empty());
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id, at)| (id.clone(), at))
}

impl Editor {
    /// Shows a circuit that the prop is bound to. Choosing it again shows the next.
    pub(in crate::editor) fn choose_prop(&mut self, prop: &str, world: &World) {
        let mut links = world.stage.links_to(prop);
        // What works it comes before what listens to it.
        links.sort_by_key(|link| (link.role == Role::Input, link.instance.clone()));
        links.dedup_by_key(|link| link.instance.clone());
        let shown = self.watched(world).map(|(instance, _)| instance.id.clone()).zip(self.selected());
        let is_shown = |place: &usize| {
            shown.as_ref().is_some_and(|(id, node)| {
                links[*place].instance == *id && links[*place].port.as_str() == node
            })
        };
        let Some(link) =
            (0..links.len()).find(is_shown).and_then(|place| links.get(place + 1)).or(links.first())
        else {
            return;
        };
        let Some(instance) = world.stage.circuits.instance(&link.instance) else { return };
        self.trail.clear();
        self.open(&full_name(FileKind::Circuit, instance.circuit().name()));
        self.watch(&instance.id);
        self.tab = Tab::NodeGraph;
        self.view.canvas.selection = [link.port.to_string()].into();
        self.live.is_followed = false;
    }

    /// Each bound thing is joined to a plate with the circuit's id. A line is solid while it is on.
    pub(in crate::editor) fn draw_links(&self, painter: &Painter, projection: Projection, world: &World) {
        let Some((instance, _)) = self.watched(world).filter(|_| self.tab == Tab::NodeGraph) else { return };
        let links = world.stage.links_of(instance);
        let placed: Vec<_> =
            links.iter().filter_map(|link| Some((link, projection.to_screen(link.at?)))).collect();
        if placed.is_empty() {
            return;
        }
        let bounds = Rect::from_points(&placed.iter().map(|(_, at)| *at).collect::<Vec<_>>());
        let name = painter.layout_no_wrap(instance.id.to_string(), FontId::proportional(12.0), theme::TEXT);
        let size = name.size() + Vec2::new(12.0, 6.0);
        let room = painter
            .clip_rect()
            .shrink2((size / 2.0 + Vec2::splat(8.0)).min(painter.clip_rect().size() / 2.0));
        let hub = room.clamp(bounds.center() - Vec2::Y * 36.0).round();
        for (link, at) in placed {
            let color = if link.on { theme::RUNNING } else { theme::TEXT };
            let ends = if link.role == Role::Input { [at, hub] } else { [hub, at] };
            arrow(painter, ends, color, link.on);
            let is_selected = self.view.canvas.selection.contains(link.port.as_str());
            painter.circle_stroke(at, 11.0, Stroke::new(if is_selected { 3.0 } else { 1.5 }, color));
            let font = FontId::proportional(12.0);
            painter.text(
                (at + Vec2::Y * 14.0).round(),
                Align2::CENTER_TOP,
                &link.signal,
                font,
                Color32::WHITE,
            );
        }
        let plate = Rect::from_center_size(hub, size);
        painter.rect(plate, 4.0, theme::PANEL, Stroke::new(1.0, theme::BLUE), StrokeKind::Inside);
        painter.galley((hub - name.size() / 2.0).round(), name, theme::TEXT);
    }
}

pub fn arrow(painter: &Painter, [from, to]: [Pos2; 2], color: Color32, is_solid: bool) {
    let stroke = Stroke::new(if is_solid { 2.5 } else { 1.5 }, color);
    painter.line_segment([from, to], Stroke::new(stroke.width + 2.0, Color32::from_black_alpha(110)));
    // Dashes along a line that runs far off the screen would be many, and unseen.
    if is_solid || from.distance(to) > 4000.0 {
        painter.line_segment([from, to], stroke);
    } else {
        painter.extend(Shape::dashed_line(&[from, to], stroke, 6.0, 5.0));
    }
    let (middle, way) = (from.lerp(to, 0.5), (to - from).normalized() * 6.0);
    let head = vec![middle + way, middle - way - way.rot90() * 0.8, middle - way + way.rot90() * 0.8];
    painter.add(Shape::convex_polygon(head, color, Stroke::NONE));
}
