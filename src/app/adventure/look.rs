//! What the adventure's panels share: lacquer, gold trim, rows and icons.

use egui::{
    Align, Align2, Area, Color32, Frame, Key, Layout, Painter, Pos2, Rect, Response, RichText, Sense, Shape,
    Stroke, StrokeKind, Ui, UiBuilder, vec2,
};
use glassmind_editor::theme;

use super::Keys;
use crate::{app::icons::facets, world::format::Ware};

pub(in crate::app) const VERMILION: Color32 = Color32::from_rgb(0xc8, 0x4a, 0x3a);
pub(in crate::app) const PAPER: Color32 = Color32::from_rgb(0xee, 0xe6, 0xd0);
pub(super) const JADE: Color32 = Color32::from_rgb(0x7f, 0xd6, 0xb0);
pub(super) const MARGIN: f32 = 20.0;
const NARROW: f32 = 500.0;

/// A dark panel with gold corners.
pub(in crate::app) fn lacquer<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> egui::InnerResponse<R> {
    let frame = Frame::popup(ui.style()).corner_radius(6).inner_margin(MARGIN);
    let shown = frame.stroke(Stroke::new(1.0, theme::GOLD.gamma_multiply(0.45))).show(ui, content);
    let trim = shown.response.rect.shrink(6.0);
    for corner in [trim.left_top(), trim.right_top(), trim.left_bottom(), trim.right_bottom()] {
        let inward =
            vec2((trim.center().x - corner.x).signum(), (trim.center().y - corner.y).signum()) * 13.0;
        let bend = vec![corner + vec2(inward.x, 0.0), corner, corner + vec2(0.0, inward.y)];
        ui.painter().line(bend, Stroke::new(1.5, theme::GOLD));
    }
    shown
}

/// A titled panel in the middle of the view, as near `size` as fits. False once the player closes it.
pub(super) fn sheet(
    keys: Keys,
    view: Rect,
    size: egui::Vec2,
    title: &str,
    help: &str,
    content: impl FnOnce(&mut Ui),
) -> bool {
    // Its halves lie one over the other there.
    let size = if view.width() < NARROW { vec2(size.x, 2.0 * size.y) } else { size };
    let size =
        size.min(view.size() - vec2(2.0 * MARGIN + 16.0, 2.0 * MARGIN + 100.0)).max(vec2(240.0, 120.0));
    let mut closes = keys.pressed(&[Key::Escape]);
    let close = keys.help(["Close (Esc)", "Close (B)", "Close"]);
    let area =
        Area::new(egui::Id::new(("sheet", title))).pivot(Align2::CENTER_CENTER).fixed_pos(view.center());
    area.show(keys.context, |ui| {
        lacquer(ui, |ui| {
            ui.set_width(size.x);
            ui.horizontal(|ui| {
                let seal = ui.allocate_space(vec2(6.0, 24.0)).1;
                ui.painter().rect_filled(seal, 2.0, VERMILION);
                ui.label(RichText::new(title).size(24.0).color(theme::GOLD));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    closes |= ui.button(close).clicked()
                });
            });
            ui.add_space(8.0);
            let body = ui.allocate_space(size).1;
            content(&mut part(ui, body));
            ui.add_space(4.0);
            ui.label(faint(help));
        })
    });
    !closes
}

/// Part of a panel, which nothing spills out of.
pub(super) fn part(ui: &mut Ui, rect: Rect) -> Ui {
    let id = egui::Id::new(rect.min != ui.max_rect().min);
    let mut part =
        ui.new_child(UiBuilder::new().id_salt(id).max_rect(rect).layout(Layout::top_down(Align::Min)));
    part.shrink_clip_rect(rect.expand(3.0));
    part
}

/// The left and the right of a panel, with a rule between them. On an upright phone, the top and the bottom.
pub(super) fn halves(ui: &mut Ui, left_share: f32) -> [Ui; 2] {
    if ui.ctx().screen_rect().width() < NARROW {
        let (top, bottom) = ui.max_rect().split_top_bottom_at_fraction(left_share.max(0.4));
        ui.painter().hline(top.x_range(), top.bottom(), Stroke::new(1.0, theme::RAISED));
        return [
            part(ui, top.with_max_y(top.bottom() - 8.0)),
            part(ui, bottom.with_min_y(bottom.top() + 8.0)),
        ];
    }
    let (left, right) = ui.max_rect().split_left_right_at_fraction(left_share);
    ui.painter().vline(left.right(), left.y_range(), Stroke::new(1.0, theme::RAISED));
    [part(ui, left.with_max_x(left.right() - 14.0)), part(ui, right.with_min_x(right.left() + 14.0))]
}

pub(super) fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).size(13.0).color(theme::FAINT)
}

/// A line of a list, which is clicked as a whole.
pub(super) fn row(ui: &mut Ui, is_chosen: bool, content: impl FnOnce(&mut Ui)) -> Response {
    let scope = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let is_lit = is_chosen || ui.response().hovered();
        let frame = Frame::new().corner_radius(4).inner_margin(vec2(10.0, 4.0));
        let shown = frame.fill(if is_lit { theme::RAISED } else { Color32::TRANSPARENT }).show(ui, |ui| {
            ui.set_width(ui.available_width());
            content(ui);
        });
        let rect = shown.response.rect;
        if is_chosen {
            ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 2.0, theme::GOLD);
        }
    });
    scope.response
}

pub(super) fn paint_icon(painter: &Painter, ware: &Ware, centre: Pos2, radius: f32, opacity: f32) {
    let color = Color32::from_hex(&ware.color).unwrap_or(PAPER);
    for (corners, shade) in facets(ware.icon) {
        let corners = corners.iter().map(|corner| centre + vec2(corner.x as f32, corner.y as f32) * radius);
        let fill = color.lerp_to_gamma(if shade < 0.0 { theme::CANVAS } else { Color32::WHITE }, shade.abs());
        painter.add(Shape::convex_polygon(
            corners.collect(),
            theme::PANEL.lerp_to_gamma(fill, opacity),
            Stroke::NONE,
        ));
    }
}

/// A ware's picture in a well.
pub(super) fn slot(ui: &mut Ui, ware: Option<&Ware>, side: f32, opacity: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
    ui.painter().rect(rect, 5.0, theme::CANVAS, Stroke::new(1.0, theme::RAISED), StrokeKind::Inside);
    if let Some(ware) = ware {
        paint_icon(ui.painter(), ware, rect.center(), side * 0.34, opacity);
    }
    response
}
