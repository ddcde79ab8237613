//! The handles of the selection, and what dragging each one does.

use super::{
    LevelTab,
    thing::{Family, Key, fields_of},
};
use crate::{
    document::Json,
    geometry::{Point, Rect, Segment, direction, heading},
    level_editor::{
        dragging::{Stroke, side_handles, snapped},
        reshape::{self, amount, edit_points, set_point, written, written_point},
    },
    workspace::LevelDraft,
};

/// How far the knob that turns a thing stands from it, in screen points.
const ARM: f64 = 30.0;
/// A leg that is shorter than this on the screen has no room for a handle in its middle.
const SHORTEST_SPLIT: f64 = 40.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Handle {
    /// A corner or a side of a rectangle: on each axis -1, 0 or 1.
    Side(Point),
    /// An entry of `polygon` or `route`.
    Point(&'static str, usize),
    /// The middle of a leg, which becomes the entry with this number.
    NewPoint(&'static str, usize),
    /// `from` or `to`.
    End(&'static str),
    Facing,
    Radius,
    /// Turns the whole selection.
    Turn,
}

/// Where a drag has got to.
pub(super) struct Pull {
    pub stroke: Stroke,
    /// The middle of the selection when it began.
    pub centre: Point,
    /// What angles snap to, in degrees.
    pub angle_step: f64,
}

impl LevelTab {
    /// Each with its place. `scale` is in screen points a metre.
    pub(super) fn handles(&self, draft: &LevelDraft, scale: f64) -> Vec<(Handle, Point)> {
        let Some(Rect { min, max }) = self.selection_bounds() else { return Vec::new() };
        let centre = min.midpoint(max);
        let turn = (Handle::Turn, Point::new(centre.x, min.y - ARM / scale));
        let mut handles = Vec::from_iter((min != max && !self.has_only_letters()).then_some(turn));
        let Some((thing, json)) = self.selected().and_then(|thing| Some((thing, thing.key.json(draft)?)))
        else {
            return handles;
        };
        let mut add_points = |field, points: &[Point]| {
            let legs = Segment::around(points).enumerate();
            let long = legs.filter(|(_, leg)| leg.a.distance(leg.b) * scale > SHORTEST_SPLIT);
            handles
                .extend(long.map(|(index, leg)| (Handle::NewPoint(field, index + 1), leg.a.midpoint(leg.b))));
            // A stop under its agent would leave nothing to move the agent by.
            let clear = points.iter().enumerate().filter(|(_, at)| thing.outline != [**at]);
            handles.extend(clear.map(|(index, &at)| (Handle::Point(field, index), at)));
        };
        add_points("route", &thing.route);
        add_points("polygon", &reshape::points(json, "polygon"));
        if json.get("rect").is_some() {
            // They stand a little outside, so that a thin wall can still be taken by its middle.
            handles.extend(
                side_handles(Rect { min, max }, scale, 4.0).map(|(side, at)| (Handle::Side(side), at)),
            );
        }
        for end in ["from", "to"] {
            handles.extend(json.get(end).and_then(reshape::point).map(|at| (Handle::End(end), at)));
        }
        let fields = fields_of(thing.key.family.shape(), json);
        let facing = amount(json, fields, "facing");
        handles
            .extend(facing.map(|facing| (Handle::Facing, centre + direction(facing) * (0.4 + ARM / scale))));
        let is_body = matches!(thing.key.family, Family::Agents | Family::Player);
        let radius = amount(json, fields, "radius").filter(|radius| !is_body && radius * scale > 12.0);
        let way = direction(facing.unwrap_or_default());
        handles.extend(radius.map(|radius| (Handle::Radius, centre + way * radius)));
        handles
    }
}

impl Handle {
    /// Changes a thing from how it was when the drag began.
    pub fn pull(self, key: Key, json: &mut Json, pull: &Pull) {
        let (to, aim) = (snapped(pull.stroke.to, pull.stroke.step), heading(pull.stroke.to - pull.centre));
        let angle = |degrees: f64| ((degrees / pull.angle_step).round() * pull.angle_step).rem_euclid(360.0);
        match self {
            Self::Side(side) => pull.stroke.pull_side(json, side),
            Self::Point(field, index) => edit_points(json, field, |points| set_point(&mut points[index], to)),
            Self::NewPoint(field, index) => {
                edit_points(json, field, |it| it.insert(index, written_point(to)))
            }
            Self::End(field) => {
                if let Some(end) = json.get_mut(field) {
                    set_point(end, to);
                }
            }
            Self::Facing => json.set("facing", written(angle(aim))),
            Self::Radius => {
                let steps = (pull.stroke.to.distance(pull.centre) / pull.stroke.step).round().max(1.0);
                json.set("radius", written(steps * pull.stroke.step));
            }
            Self::Turn => {
                let degrees = angle(aim - heading(pull.stroke.from - pull.centre));
                reshape::turn(json, fields_of(key.family.shape(), json), pull.centre, degrees);
            }
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Side(_) | Self::Radius => "Drag to resize.",
            Self::Point(..) => "Drag to move this point. Right-click removes it.",
            Self::NewPoint(..) => "Drag to add a point.",
            Self::End(_) => "Drag to move this end.",
            Self::Facing | Self::Turn => "Drag to turn. Ctrl turns freely.",
        }
    }
}
