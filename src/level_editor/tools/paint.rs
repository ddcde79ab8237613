//! What the Tools tab draws over the world: node sets, handles, the graph, the markers and their path.

use egui::{Align2, Color32, FontId, Painter, Pos2, Response, Shape, Stroke, StrokeKind, Vec2};
use glassmind_editor::theme;

use super::{
    Mode, ToolsTab,
    blocker::Blocker,
    pointer::{Grip, handles},
};
use crate::{
    geometry::{Point, Rect, Segment},
    nav::{Path, Survey},
    playback::Playback,
    ui::projection::Projection,
    workspace::LevelDraft,
};

const DEFAULT_SET: Color32 = Color32::from_rgb(0x9f, 0xb4, 0xe8);
const EDITED_SET: Color32 = theme::GOLD;
const OUTLINE: Color32 = Color32::from_rgb(0x3f, 0xd6, 0xc6);
const PATH: Color32 = Color32::from_rgb(0xff, 0x4f, 0xd8);
const MARKERS: [(&str, Color32); 2] =
    [("A", Color32::from_rgb(0x8c, 0xe8, 0x4a)), ("B", Color32::from_rgb(0xff, 0x8a, 0x3c))];
/// With more than these in view, the rest would only make a blot.
const MOST_SETS: usize = 300;
const MOST_LINES: usize = 8_000;

/// A painter that takes metres.
struct Sheet {
    painter: Painter,
    projection: Projection,
    visible: Rect,
}

impl ToolsTab {
    /// Gives a hint to show at the foot of the view.
    pub fn over_world(
        &mut self,
        draft: &mut LevelDraft,
        view: &Response,
        projection: Projection,
        playback: &mut Playback,
        gesture: u64,
    ) -> &'static str {
        let grip = self.follow_pointer(draft, view, projection, gesture);
        self.apply(draft, playback);
        let stage = &playback.world.stage;
        self.probe.refresh(stage);

        let visible = Rect::around([view.rect.min, view.rect.max].map(|corner| projection.to_world(corner)));
        let painter = view.ctx.layer_painter(view.layer_id).with_clip_rect(view.rect);
        let sheet = Sheet { painter, projection, visible };
        if self.probe.graph.is_some() {
            stage.survey(self.probe.radius, |survey| sheet.graph(survey));
        } else {
            let in_view = self.blockers().iter().filter(|blocker| sheet.shows(blocker));
            for blocker in in_view.take(MOST_SETS) {
                sheet.node_set(blocker, false);
            }
        }
        if let Some(Grip::Blocker(index)) = grip
            && let Some(blocker) = self.blockers().get(index)
        {
            sheet.outline(&blocker.wall.corners, Stroke::new(1.5, theme::TEXT));
        }
        if let Some(Ok(path)) = &self.probe.path {
            sheet.path(path);
        }
        if let Some(blocker) = self.selected_blocker() {
            sheet.selection(&blocker, grip, self.selected_node);
        }
        for (at, (letter, color)) in self.probe.markers.iter().zip(MARKERS) {
            for &at in at.iter() {
                sheet.marker(at, letter, color);
            }
        }
        match (self.mode, grip) {
            (Mode::AddBlocker, _) => "Drag out a blocker, or click for a square. Esc cancels.",
            (Mode::PlaceMarker(0), _) => "Click where the path starts. Esc cancels.",
            (Mode::PlaceMarker(_), _) => "Click where the path ends. Esc cancels.",
            (_, Some(Grip::Marker(_))) => "Drag to move this marker.",
            (_, Some(Grip::Node(_))) => "Drag to move this node. Right click removes it.",
            (_, Some(Grip::NewNode(_))) => "Click or drag to add a node.",
            (_, Some(Grip::Handle(_) | Grip::NewBlocker)) => "Drag to scale this blocker.",
            (_, Some(Grip::Blocker(_))) => "Click to select this blocker, or drag to move it.",
            _ => "Click a blocker to edit it. Drag the floor to look around; the wheel zooms.",
        }
    }
}

impl Sheet {
    fn at(&self, point: Point) -> Pos2 {
        self.projection.to_screen(point)
    }

    fn shows(&self, blocker: &Blocker) -> bool {
        let drawn = Rect::around(blocker.wall.waypoints.iter().flatten().copied());
        blocker.bounds().grown(1.0).overlaps(self.visible) || drawn.overlaps(self.visible)
    }

    fn line(&self, line: &Segment, stroke: Stroke) {
        if line.bounds().overlaps(self.visible) {
            self.painter.line_segment([self.at(line.a), self.at(line.b)], stroke);
        }
    }

    fn outline(&self, corners: &[Point], stroke: Stroke) {
        for edge in Segment::around(corners) {
            self.line(&edge, stroke);
        }
    }

    fn node_set(&self, blocker: &Blocker, is_selected: bool) {
        let color = if blocker.is_hand_edited() { EDITED_SET } else { DEFAULT_SET };
        let (color, width) = if is_selected { (color, 1.8) } else { (color.gamma_multiply(0.6), 1.0) };
        for leg in Segment::around(blocker.node_set()).filter(|leg| leg.bounds().overlaps(self.visible)) {
            self.line(&leg, Stroke::new(width, color));
            let (a, b) = (self.at(leg.a), self.at(leg.b));
            self.painter.circle_filled(a, 2.0, color);
            if a.distance(b) > 30.0 {
                // Off the middle, where the handle for a new node is.
                let (centre, way) = (a.lerp(b, 0.27), (b - a).normalized() * (2.5 + 1.5 * width));
                let corners =
                    vec![centre + way, centre - way + way.rot90() * 0.8, centre - way - way.rot90() * 0.8];
                self.painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
            }
        }
    }

    fn selection(&self, blocker: &Blocker, grip: Option<Grip>, selected_node: Option<usize>) {
        self.outline(&blocker.bounds().corners(), Stroke::new(1.0, theme::FAINT));
        self.outline(&blocker.wall.corners, Stroke::new(2.0, Color32::WHITE));
        self.node_set(blocker, true);
        let color = if blocker.is_hand_edited() { EDITED_SET } else { DEFAULT_SET };
        for (handle, place) in handles(blocker, self.projection.scale) {
            let (at, size) = (self.at(place), if grip == Some(handle) { 5.5 } else { 4.0 });
            match handle {
                Grip::Node(node) if selected_node == Some(node) => {
                    self.painter.circle(at, 6.0, Color32::WHITE, Stroke::new(2.0, theme::BLUE));
                }
                Grip::Node(_) => {
                    _ = self.painter.circle(at, size + 0.5, color, Stroke::new(1.0, theme::CANVAS))
                }
                Grip::NewNode(_) => {
                    self.painter.circle(at, size + 1.5, theme::CANVAS, Stroke::new(1.0, color));
                    for arm in [Vec2::X * 3.0, Vec2::Y * 3.0] {
                        self.painter.line_segment([at - arm, at + arm], Stroke::new(1.2, color));
                    }
                }
                _ => {
                    let square = egui::Rect::from_center_size(at, Vec2::splat(2.0 * size));
                    self.painter.rect(
                        square,
                        1.0,
                        Color32::WHITE,
                        Stroke::new(1.0, theme::CANVAS),
                        StrokeKind::Outside,
                    );
                }
            }
        }
    }

    fn graph(&self, survey: &Survey) {
        for link in survey.links_in(self.visible).take(MOST_LINES) {
            self.line(&link, Stroke::new(1.0, OUTLINE.gamma_multiply(0.2)));
        }
        survey.outline_edges(self.visible, |edge| self.line(edge, Stroke::new(1.5, OUTLINE)));
        for at in survey.waypoints_in(self.visible).take(MOST_LINES) {
            self.painter.circle_filled(self.at(at), 2.5, OUTLINE);
        }
    }

    fn path(&self, path: &Path) {
        let legs = || path.points.windows(2).map(|leg| Segment { a: leg[0], b: leg[1] });
        for stroke in [Stroke::new(6.0, theme::CANVAS), Stroke::new(3.5, PATH)] {
            for leg in legs() {
                self.line(&leg, stroke);
            }
        }
        for &bend in path.points.iter() {
            self.painter.circle_filled(self.at(bend), 3.0, PATH);
        }
        let Some(&goal) = path.points.last() else { return };
        let text = self.painter.layout_no_wrap(
            format!("{:.2} m", path.length),
            FontId::proportional(14.0),
            theme::TEXT,
        );
        let area = Align2::CENTER_BOTTOM.anchor_size(self.at(goal) - Vec2::Y * 17.0, text.size());
        self.painter.rect_filled(area.expand2(Vec2::new(5.0, 2.0)), 4.0, theme::CANVAS);
        self.painter.galley(area.min.round(), text, theme::TEXT);
    }

    fn marker(&self, at: Point, letter: &str, color: Color32) {
        let at = self.at(at).round();
        self.painter.circle(at, 10.0, color, Stroke::new(1.5, theme::CANVAS));
        self.painter.text(at, Align2::CENTER_CENTER, letter, FontId::proportional(14.0), theme::CANVAS);
    }
}
