//! The colours and type of every panel and menu.

use egui::{Color32, Context, CornerRadius, FontId, Shadow, Stroke, TextStyle, Theme, Visuals, vec2};

use crate::document::Severity;

/// Behind a panel.
pub const PANEL: Color32 = Color32::from_rgb(0x17, 0x1c, 0x2b);
/// Behind a graph, and in a field.
pub const CANVAS: Color32 = Color32::from_rgb(0x0e, 0x12, 0x1d);
/// A button or a card.
pub const RAISED: Color32 = Color32::from_rgb(0x25, 0x2d, 0x43);
/// A border.
pub const EDGE: Color32 = Color32::from_rgb(0x3d, 0x48, 0x66);
/// Plain text.
pub const TEXT: Color32 = Color32::from_rgb(0xe4, 0xe8, 0xf4);
/// Text that matters less.
pub const FAINT: Color32 = Color32::from_rgb(0x98, 0xa3, 0xc0);
/// What is selected.
pub const BLUE: Color32 = Color32::from_rgb(0x40, 0x62, 0xbe);
/// A heading, a condition or a warning.
pub const GOLD: Color32 = Color32::from_rgb(0xf2, 0xc6, 0x6d);
/// Only what is running is this green.
pub const RUNNING: Color32 = Color32::from_rgb(0x3c, 0xf0, 0x78);
/// What went well.
pub const SUCCESS: Color32 = Color32::from_rgb(0x6c, 0xc8, 0xff);
/// What failed, or is an error.
pub const DANGER: Color32 = Color32::from_rgb(0xff, 0x6b, 0x66);

/// What differs from the first run.
pub const WHAT_IF: Color32 = Color32::from_rgb(0xd0, 0x9b, 0xff);

/// The colours of the kinds of node. None is the green of what runs, or the red of what fails.
pub mod kind {
    use egui::Color32;

    /// It chooses one child.
    pub const SELECTOR: Color32 = Color32::from_rgb(0xf0, 0xa3, 0x52);
    /// It runs its children in turn.
    pub const SEQUENCE: Color32 = Color32::from_rgb(0x5c, 0xae, 0xff);
    /// It runs them at once.
    pub const PARALLEL: Color32 = Color32::from_rgb(0x4f, 0xcf, 0xdc);
    /// It has one child.
    pub const DECORATOR: Color32 = Color32::from_rgb(0xae, 0x96, 0xf5);
    /// A leaf that does something, or a gate.
    pub const ACTION: Color32 = Color32::from_rgb(0xa6, 0xb2, 0xd2);
    /// It stands for another graph.
    pub const SUBTREE: Color32 = Color32::from_rgb(0xe6, 0x92, 0xc0);
    /// A state machine.
    pub const MACHINE: Color32 = Color32::from_rgb(0x86, 0x9c, 0xff);
    /// A planner.
    pub const PLANNER: Color32 = Color32::from_rgb(0xd9, 0xd4, 0x8a);
    /// A utility selector.
    pub const UTILITY: Color32 = Color32::from_rgb(0xff, 0xa8, 0x86);
}

/// How far one notch of the wheel scrolls.
pub const POINTS_PER_NOTCH: f32 = 50.0;

/// The colour of a problem.
pub fn of_severity(severity: Severity) -> Color32 {
    if severity == Severity::Error { DANGER } else { GOLD }
}

/// Gives a whole context these colours and this type. Call it once, before the first frame.
pub fn install(context: &Context) {
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Heading, FontId::proportional(22.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        style.visuals = visuals();
    });
}

fn visuals() -> Visuals {
    let mut visuals = Visuals::dark();
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = CANVAS;
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.menu_corner_radius = CornerRadius::same(6);
    let shadow = Shadow { offset: [3, 6], blur: 18, spread: 0, color: Color32::from_black_alpha(130) };
    visuals.window_shadow = shadow;
    visuals.popup_shadow = shadow;
    visuals.hyperlink_color = GOLD;
    visuals.text_cursor.stroke.color = GOLD;
    visuals.code_bg_color = RAISED;
    visuals.window_stroke = Stroke::new(1.0, EDGE);
    visuals.warn_fg_color = GOLD;
    visuals.error_fg_color = DANGER;
    visuals.selection.bg_fill = BLUE;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
    widgets.noninteractive.weak_bg_fill = EDGE;
    widgets.noninteractive.fg_stroke.color = TEXT;
    for (state, fill) in [
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, EDGE),
        (&mut widgets.active, BLUE),
        (&mut widgets.open, EDGE),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.fg_stroke.color = TEXT;
        state.corner_radius = CornerRadius::same(4);
    }
    // What the pointer is on catches the lantern light.
    widgets.hovered.bg_stroke = Stroke::new(1.0, GOLD.gamma_multiply(0.7));
    widgets.active.bg_stroke = Stroke::new(1.0, GOLD);
    visuals
}
