//! The title screen's own page: the emblem, the name, and the way in.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, Galley, Painter, Pos2, Rect, Sense, Stroke, TextFormat, TextureHandle,
    TextureOptions, Ui, text::LayoutJob, vec2,
};
use glassmind_editor::theme;

use super::{
    Choice, LAST_ROW, Page, Request, Situation,
    look::{INDENT, List},
    saves,
};
use crate::app::{
    adventure::{PAPER, VERMILION},
    catalogue::Entry,
};
use crate::{app::typeface::game_font, images::Pixels, project::Project};

/// What a project's manifest puts on the title screen.
pub(super) struct Game {
    title: String,
    tagline: String,
    /// Until it is first drawn.
    icon: Option<Pixels>,
    texture: Option<TextureHandle>,
}

impl Game {
    pub fn of(project: &Project) -> Option<Self> {
        let manifest = project.manifest()?;
        let icon = project.icon().map(|icon| icon.squared(256));
        Some(Self {
            title: manifest.title,
            tagline: manifest.tagline.unwrap_or_default(),
            icon,
            texture: None,
        })
    }

    fn paint_icon(&mut self, painter: &Painter, rect: Rect) {
        if let Some(Pixels { size, rgba }) = self.icon.take() {
            let image = ColorImage::from_rgba_unmultiplied(size.map(|side| side as usize), &rgba);
            self.texture = Some(painter.ctx().load_texture("icon", image, TextureOptions::LINEAR));
        }
        if let Some(texture) = &self.texture {
            painter.image(
                texture.id(),
                rect,
                Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }
}

/// Of the levels that suit the device, the first that has a player and is not won, or else the first.
pub(super) fn next_to_play(levels: &[Entry], now: &Situation) -> usize {
    let suits = |level: &Entry| level.suits(now.device);
    let is_open = |level: &Entry| suits(level) && level.is_played && now.progress.best(&level.key).is_none();
    levels.iter().position(is_open).or_else(|| levels.iter().position(suits)).unwrap_or(0)
}

/// Each row's label, its note, and what it asks for.
fn rows(levels: &[Entry], now: &Situation) -> Vec<(&'static str, String, Request)> {
    let mut rows = Vec::new();
    if let Some(save) = now.saves.own.first().filter(|save| !now.progress.has_won_after(&save.key())) {
        rows.push((
            "Continue",
            format!("{}  ·  {}", saves::title(save), saves::time(save)),
            saves::load(save),
        ));
    }
    if let Some(level) = levels.get(next_to_play(levels, now)) {
        rows.push(("Play", level.title.clone(), Request::Choose(Choice::Level(level.name.clone()))));
    }
    if !now.saves.is_empty() {
        rows.push(("Load", String::new(), Request::Open(Page::Saves)));
    }
    for (label, asked) in [
        ("Levels", Request::Open(Page::Levels)),
        ("Settings", Request::Open(Page::Settings)),
        ("Controls", Request::Open(Page::Controls)),
        (LAST_ROW.0, Request::Choose(LAST_ROW.1)),
    ] {
        rows.push((label, String::new(), asked));
    }
    rows
}

pub(super) fn show(
    ui: &mut Ui,
    list: &mut List,
    levels: &[Entry],
    mut game: Option<&mut Game>,
    now: &Situation,
) -> Option<Request> {
    let rows = rows(levels, now);
    // The emblem gives way to the rows, and in a low window they are smaller too.
    let row_height = ((ui.available_height() - 170.0) / rows.len() as f32).clamp(30.0, 40.0).floor();
    let spare = ui.available_height() - 130.0 - row_height * rows.len() as f32;
    let radius = (spare / 3.0).clamp(20.0, 78.0);
    ui.add_space(((spare - 2.0 * radius - 20.0) / 2.0).max(0.0));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * radius + 130.0), Sense::hover());
    let (painter, corner) = (&ui.ctx().layer_painter(ui.layer_id()), rect.min + vec2(INDENT, 0.0));
    if game.is_none() {
        emblem(painter, corner + vec2(radius, radius), radius, ui.input(|input| input.time));
    }
    let (title, tagline) = match &game {
        Some(game) => (game.title.as_str(), game.tagline.as_str()),
        None => ("GLASSMIND", "Watch them think. Change their minds."),
    };
    let width = rect.width() - INDENT;
    let has_picture = game.as_ref().is_none_or(|game| game.icon.is_some() || game.texture.is_some());
    let name =
        fitted(painter, title, width, if has_picture { 72.0 } else { 2.0 * radius + 64.0 }, game.is_none());
    let foot = corner + vec2(0.0, 2.0 * radius + 76.0);
    // The font has one weight, so the name is thickened by hand.
    for shift in [0.0, 1.0] {
        painter.galley((foot + vec2(shift - 3.0, -name.size().y)).round(), name.clone(), PAPER);
    }
    let mut line = LayoutJob::simple(tagline.to_owned(), game_font(painter.ctx(), 17.0), theme::GOLD, width);
    line.wrap.max_rows = 2;
    painter.galley(foot + vec2(0.0, 4.0), painter.layout_job(line), theme::GOLD);
    if let Some(game) = &mut game {
        game.paint_icon(painter, Rect::from_min_size(corner, vec2(2.0, 2.0) * radius));
    }

    let mut request = None;
    for (label, note, asked) in rows {
        if list.noted(ui, label, &note, (row_height - 1.0) / 1.95) {
            request = Some(asked);
        }
    }
    request
}

/// A title in the largest letters that fit the room, with no word broken.
fn fitted(painter: &Painter, title: &str, width: f32, height: f32, is_spaced: bool) -> Arc<Galley> {
    let laid = |text: &str, size: f32, width: f32| {
        let extra_letter_spacing = if is_spaced { 7.0 } else { 1.0 };
        let format =
            TextFormat { extra_letter_spacing, ..TextFormat::simple(game_font(painter.ctx(), size), PAPER) };
        let mut job = LayoutJob::single_section(text.to_owned(), format);
        job.wrap.max_width = width;
        painter.layout_job(job)
    };
    let fits = |&size: &f32| {
        title.split(' ').all(|word| laid(word, size, f32::INFINITY).size().x <= width)
            && laid(title, size, width).size().y <= height
    };
    laid(title, [54.0, 44.0, 34.0, 26.0].into_iter().find(fits).unwrap_or(20.0), width)
}

/// The moon with a behaviour tree in it, whose running branch changes now and then.
fn emblem(painter: &Painter, centre: Pos2, radius: f32, seconds: f64) {
    /// Each node's place and parent. The last four are the leaves.
    const NODES: [(f32, f32, usize); 7] = [
        (0.0, -0.56, 0),
        (-0.36, -0.08, 0),
        (0.36, -0.08, 0),
        (-0.56, 0.42, 1),
        (-0.19, 0.42, 1),
        (0.19, 0.42, 2),
        (0.56, 0.42, 2),
    ];
    for ring in 1..=14_u8 {
        painter.circle_filled(centre, radius * (1.0 + 0.03 * f32::from(ring)), PAPER.gamma_multiply(0.012));
    }
    painter.circle_filled(centre, radius, PAPER);
    let leaf = [5, 3, 6, 4][(seconds / 1.7) as usize % 4];
    let is_running = |node| node == 0 || node == leaf || node == NODES[leaf].2;
    let ink = |node| if is_running(node) { VERMILION } else { theme::PANEL };
    let place = |node: usize| centre + vec2(NODES[node].0, NODES[node].1) * radius;
    for (node, (.., parent)) in NODES.into_iter().enumerate() {
        let width = radius * if is_running(node) { 0.06 } else { 0.025 };
        painter.line_segment([place(node), place(parent)], Stroke::new(width, ink(node)));
    }
    for node in 0..NODES.len() {
        let fill = if is_running(node) { VERMILION } else { PAPER };
        painter.circle(place(node), radius * 0.1, fill, Stroke::new(radius * 0.03, ink(node)));
    }
}
