//! What the menus are made of: a veil over the scene, headings, and rows that keys or the pointer choose.

use egui::{
    Align2, Color32, Context, CursorIcon, Key, Mesh, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui,
    WidgetInfo, WidgetType, pos2, vec2,
};
use glassmind_editor::{
    theme,
    widgets::{is_touched, take_presses},
};

use crate::{
    app::{adventure::VERMILION, typeface::game_font},
    ui::controls::Bindings,
    world::{TICKS_PER_SECOND, guide::Control},
};

/// The least that a row has on a touch screen.
const FINGER_HEIGHT: f32 = 42.0;
/// From a row's edge to its words.
pub(super) const INDENT: f32 = 22.0;

/// Whether one of these went down, which nothing else will then hear of.
pub(super) fn pressed(context: &Context, keys: &[Key]) -> bool {
    take_presses(context, keys, false) > 0
}

/// What the keyboard asks of a list on this frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Steering {
    pub down: i32,
    pub right: i32,
    pub enters: bool,
}

impl Steering {
    /// The arrows and Enter, and the player's own keys too.
    pub fn of_menu(context: &Context) -> Self {
        let keys = Bindings::of(context);
        let way = |arrow, control| {
            let own = keys.key(control).filter(|key| key.name().len() == 1);
            take_presses(context, &[arrow, own.unwrap_or(arrow)], true)
        };
        Self {
            down: way(Key::ArrowDown, Control::Down) - way(Key::ArrowUp, Control::Up),
            right: way(Key::ArrowRight, Control::Right) - way(Key::ArrowLeft, Control::Left),
            enters: pressed(context, &[Key::Enter]),
        }
    }

    /// While the world runs on, the player may still be holding the keys of the game.
    pub fn of_card(context: &Context) -> Self {
        let way = |key| take_presses(context, &[key], false);
        Self { down: way(Key::ArrowDown) - way(Key::ArrowUp), right: 0, enters: way(Key::Enter) > 0 }
    }
}

/// Which row of a list is chosen.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub row: usize,
    /// How many there were on the last frame.
    rows: usize,
}

impl Cursor {
    pub fn at(row: usize) -> Self {
        Self { row, rows: 0 }
    }
}

pub(super) struct List<'a> {
    cursor: &'a mut Cursor,
    steering: Steering,
    /// Whether to scroll to the chosen row.
    reveals: bool,
}

pub(super) struct Row {
    pub response: Response,
    /// Where its content goes.
    pub inside: Rect,
    pub is_chosen: bool,
    /// By a click or by Enter.
    pub is_pressed: bool,
    /// From the left and right keys.
    pub step: i32,
}

impl Row {
    pub fn ink(&self) -> Color32 {
        if self.is_chosen { theme::GOLD } else { theme::TEXT }
    }
}

impl<'a> List<'a> {
    pub fn new(cursor: &'a mut Cursor, steering: Steering) -> Self {
        let rows = std::mem::take(&mut cursor.rows) as i32;
        if rows > 0 {
            cursor.row = (cursor.row.min(rows as usize - 1) as i32 + steering.down).rem_euclid(rows) as usize;
        }
        Self { cursor, steering, reveals: steering.down != 0 || rows == 0 }
    }

    /// A row with nothing written on it. `label` is for screen readers.
    pub fn row(&mut self, ui: &mut Ui, label: &str, height: f32) -> Row {
        // It takes no focus, or egui would press it with the same keys.
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
        let index = self.cursor.rows;
        self.cursor.rows += 1;
        // A pointer that lies still must not fight the keys.
        let has_moved = has_settled(ui.ctx()) && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        if response.clicked() || (response.hovered() && has_moved) {
            self.cursor.row = index;
        }
        let is_chosen = self.cursor.row == index;
        if is_chosen {
            fade(ui.painter(), rect, theme::GOLD.gamma_multiply(0.17), theme::GOLD.gamma_multiply(0.02));
            ui.painter().rect_filled(rect.with_max_x(rect.left() + 4.0), 1.0, VERMILION);
            if self.reveals {
                response.scroll_to_me(None);
            }
        }
        let steering = if is_chosen { std::mem::take(&mut self.steering) } else { Steering::default() };
        Row {
            inside: rect.shrink2(vec2(INDENT, 0.0)),
            is_chosen,
            is_pressed: response.clicked() || steering.enters,
            step: steering.right,
            response: response.on_hover_cursor(CursorIcon::PointingHand),
        }
    }

    /// A row with its label on the left.
    pub fn labelled(&mut self, ui: &mut Ui, label: &str, size: f32) -> Row {
        let least = if is_touched(ui.ctx()) { FINGER_HEIGHT } else { 0.0 };
        let row = self.row(ui, label, (size * 1.95).round().max(least));
        write(ui.painter(), row.inside, Align2::LEFT_CENTER, label, size, row.ink());
        row
    }

    /// The same with a fainter note on the right. Gives whether it was pressed.
    pub fn noted(&mut self, ui: &mut Ui, label: &str, note: &str, size: f32) -> bool {
        let row = self.labelled(ui, label, size);
        let font = game_font(ui.ctx(), size);
        let taken = ui.painter().layout_no_wrap(label.to_owned(), font, row.ink()).size().x;
        let rest = row.inside.with_min_x(row.inside.left() + taken + INDENT);
        write(ui.painter(), rest, Align2::RIGHT_CENTER, note, 14.0, theme::FAINT);
        row.is_pressed
    }
}

/// Whether the window has kept its size and scale for a while. A change to them moves it under the pointer.
fn has_settled(context: &Context) -> bool {
    const SECONDS: f64 = 0.7;
    let (screen, now) = context.input(|input| (input.screen_rect, input.time));
    context.data_mut(|data| {
        let seen = data.get_temp_mut_or("menu screen".into(), (screen, f64::MIN));
        if seen.0 != screen {
            *seen = (screen, now);
        }
        now > seen.1 + SECONDS
    })
}

/// One line, cut short if it is wider than `area`.
pub(super) fn write(painter: &Painter, area: Rect, anchor: Align2, text: &str, size: f32, color: Color32) {
    let mut job =
        egui::text::LayoutJob::simple_singleline(text.to_owned(), game_font(painter.ctx(), size), color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(area.width().max(0.0));
    let galley = painter.layout_job(job);
    painter.galley(anchor.align_size_within_rect(galley.size(), area).min.round(), galley, color);
}

/// Shades from left to right.
pub(super) fn fade(painter: &Painter, rect: Rect, left: Color32, right: Color32) {
    let mut mesh = Mesh::default();
    for (corner, color) in [
        (rect.left_top(), left),
        (rect.left_bottom(), left),
        (rect.right_top(), right),
        (rect.right_bottom(), right),
    ] {
        mesh.colored_vertex(corner, color);
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    painter.add(mesh);
}

/// Night, thick behind the menu as far as `edge`, and thinning to `rest` over the scene.
pub(super) fn veil(painter: &Painter, screen: Rect, edge: f32, rest: f32) {
    const STRIPS: u8 = 12;
    const WIDTH: f32 = 300.0;
    let night = |strip: u8| {
        let share = f32::from(strip) / f32::from(STRIPS);
        theme::CANVAS.gamma_multiply(egui::lerp(0.94..=rest, share * share * (3.0 - 2.0 * share)))
    };
    let x = |strip: u8| edge + WIDTH * f32::from(strip) / f32::from(STRIPS);
    let band = |from, to, left, right| fade(painter, screen.with_min_x(from).with_max_x(to), left, right);
    band(screen.left(), edge, night(0), night(0));
    for strip in 0..STRIPS {
        band(x(strip), x(strip + 1), night(strip), night(strip + 1));
    }
    band(x(STRIPS), screen.right().max(x(STRIPS)), night(STRIPS), night(STRIPS));
}

pub(super) fn heading(ui: &mut Ui, title: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 62.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, title));
    let inside = rect.shrink2(vec2(INDENT, 0.0));
    write(ui.painter(), inside, Align2::LEFT_TOP, title, 34.0, theme::TEXT);
    let rule =
        Rect::from_min_max(pos2(inside.left(), rect.top() + 48.0), pos2(inside.right(), rect.top() + 49.5));
    fade(ui.painter(), rule, theme::GOLD, Color32::TRANSPARENT);
}

/// A small title within a page.
pub(super) fn caption(ui: &mut Ui, text: &str) {
    let rect = ui.allocate_space(vec2(ui.available_width(), 26.0)).1.shrink2(vec2(INDENT, 4.0));
    write(ui.painter(), rect, Align2::LEFT_BOTTOM, &text.to_uppercase(), 12.0, theme::FAINT);
}

/// Lines of text, indented as the rows are.
pub(super) fn paragraph(ui: &mut Ui, text: &str, color: Color32) {
    let frame = egui::Frame::new().inner_margin(vec2(INDENT, 4.0));
    frame.show(ui, |ui| ui.add(egui::Label::new(egui::RichText::new(text).size(14.0).color(color)).wrap()));
}

/// A stamp in red ink, for a level that is won.
pub(super) fn seal(painter: &Painter, centre: Pos2, radius: f32) {
    let turn = egui::emath::Rot2::from_angle(-0.12);
    let at = |(x, y): (f32, f32)| centre + turn * vec2(x, y) * radius;
    let square = |side: f32| [(-side, -side), (side, -side), (side, side), (-side, side)].map(at).to_vec();
    painter.add(Shape::convex_polygon(square(1.0), VERMILION, Stroke::NONE));
    painter.add(Shape::closed_line(square(0.8), Stroke::new(1.0, theme::TEXT)));
    painter
        .line([(-0.45, 0.0), (-0.12, 0.36), (0.48, -0.38)].map(at).to_vec(), Stroke::new(2.2, theme::TEXT));
}

/// "1:04".
pub(super) fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

pub(super) fn clock_at(tick: u64) -> String {
    clock(tick as f64 / TICKS_PER_SECOND)
}
