//! A circuit in the view of the world: choosing it by a prop, and lines to all that it is bound to.

use std::collections::BTreeSet;

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, Vec2};
use glassmind_editor::theme;

use crate::{
    circuit::Role,
    geometry::Point,
    id::Id,
    ui::projection::{Projection, arrow},
    world::{Instance, World},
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

/// The instance and the port that a prop is bound to. If one of several is `shown`, the next.
pub fn next_link<'a>(prop: &str, shown: Option<(&Id, &str)>, world: &'a World) -> Option<(&'a Instance, Id)> {
    let mut links = world.stage.links_to(prop);
    // What works it comes before what listens to it.
    links.sort_by_key(|link| (link.role == Role::Input, link.instance.clone()));
    links.dedup_by_key(|link| link.instance.clone());
    let place = links.iter().position(|link| shown == Some((&link.instance, link.port.as_str())));
    let link = place.and_then(|place| links.get(place + 1)).or(links.first())?;
    Some((world.stage.circuits.instance(&link.instance)?, link.port.clone()))
}

/// Each bound thing is joined to a plate with the circuit's id. A line is solid while it is on.
pub fn draw_links(
    painter: &Painter,
    projection: Projection,
    instance: &Instance,
    selection: &BTreeSet<String>,
    world: &World,
) {
    let links = world.stage.links_of(instance);
    let placed: Vec<_> =
        links.iter().filter_map(|link| Some((link, projection.to_screen(link.at?)))).collect();
    if placed.is_empty() {
        return;
    }
    let bounds = Rect::from_points(&placed.iter().map(|(_, at)| *at).collect::<Vec<_>>());
    let name = painter.layout_no_wrap(instance.id.to_string(), FontId::proportional(12.0), theme::TEXT);
    let size = name.size() + Vec2::new(12.0, 6.0);
    let room =
        painter.clip_rect().shrink2((size / 2.0 + Vec2::splat(8.0)).min(painter.clip_rect().size() / 2.0));
    let hub = room.clamp(bounds.center() - Vec2::Y * 36.0).round();
    for (link, at) in placed {
        let color = if link.on { theme::RUNNING } else { theme::TEXT };
        let ends = if link.role == Role::Input { [at, hub] } else { [hub, at] };
        arrow(painter, ends, color, link.on);
        let is_selected = selection.contains(link.port.as_str());
        painter.circle_stroke(at, 11.0, Stroke::new(if is_selected { 3.0 } else { 1.5 }, color));
        let font = FontId::proportional(12.0);
        painter.text((at + Vec2::Y * 14.0).round(), Align2::CENTER_TOP, &link.signal, font, Color32::WHITE);
    }
    let plate = Rect::from_center_size(hub, size);
    painter.rect(plate, 4.0, theme::PANEL, Stroke::new(1.0, theme::BLUE), StrokeKind::Inside);
    painter.galley((hub - name.size() / 2.0).round(), name, theme::TEXT);
}
