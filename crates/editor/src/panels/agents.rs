//! The list of agents, and the inspector for the chosen one.

use egui::{ComboBox, RichText, ScrollArea, SidePanel, Ui};

use super::{
    field::{Row, field_row, new_key_row},
    live,
};
use crate::{
    Id, Intent, Place,
    document::{Field, FileKind, Shape},
    expr::ValueType,
    link::{AgentState, Fact, KeyDescription, Plotted, Roster, RosterQuery},
    panel_context::PanelContext,
    theme,
    widgets::{Edge, PanelLayout, Resizable, clipped_label},
};

/// So many fit in the list, which then needs no search.
const FEW_AGENTS: usize = 8;
/// So many rows beyond those in sight are asked for, as the answer comes a frame later.
const SPARE_ROWS: usize = 60;
const ROW_HEIGHT: f32 = 22.0;
/// What the list is kept under.
const LIST: &str = "agent_list";

#[derive(Debug)]
pub struct AgentPanel {
    pub query: RosterQuery,
    /// Enter was pressed on a search whose result may be yet to come.
    takes_best: bool,
}

impl Default for AgentPanel {
    fn default() -> Self {
        Self { query: RosterQuery { filter: String::new(), rows: 0..SPARE_ROWS }, takes_best: false }
    }
}

impl AgentPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: PanelContext, panels: &mut PanelLayout, out: &mut Vec<Intent>) {
        // With nobody chosen, the list is all that there is to see.
        let has_list = !panels.is_folded(LIST) || cx.agent().is_none();
        if has_list {
            let width = ui.available_width();
            let usual = (width * 0.33).clamp(110.0, 220.0);
            let size = Resizable { name: LIST, edge: Edge::Right, usual, range: (80.0..=width * 0.6).into() };
            let frame = egui::Frame::NONE.inner_margin(egui::Margin { right: 6, ..egui::Margin::ZERO });
            let list = SidePanel::left(LIST).frame(frame).resizable(false);
            list.exact_width(panels.size(ui.ctx(), size)).show_inside(ui, |ui| {
                if let Some(roster) = &cx.snapshot.roster {
                    self.search(ui, roster, out);
                    self.list(ui, roster, cx.watch.agent.as_ref(), out);
                }
                panels.grip(ui, size, ui.clip_rect());
            });
        }
        let frame = egui::Frame::NONE
            .inner_margin(egui::Margin { left: 6 * i8::from(has_list), ..egui::Margin::ZERO });
        egui::CentralPanel::default().frame(frame).show_inside(ui, |ui| {
            if let Some(agent) = cx.agent() {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.horizontal(|ui| {
                    panels.fold_button(ui, LIST, "the list of agents", ["⏴", "⏵"]);
                    title(ui, cx, agent, out);
                });
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| inspector(ui, cx, agent, out));
            } else if let Some(id) = &cx.watch.agent {
                // Unless the snapshot is still of the agent before.
                if cx.snapshot.agent.is_none() {
                    let place = if cx.snapshot.history.is_trace { "trace" } else { "world" };
                    ui.colored_label(theme::FAINT, format!("{id} is not in the {place} on this tick."));
                }
            } else {
                ui.colored_label(
                    theme::FAINT,
                    "Each node shows how many agents are in it. Choose an agent to watch it think.",
                );
            }
        });
    }

    fn search(&mut self, ui: &mut Ui, roster: &Roster, out: &mut Vec<Intent>) {
        if std::mem::take(&mut self.takes_best) && roster.best.is_some() {
            out.push(Intent::Choose(roster.best.clone()));
        }
        if roster.total <= FEW_AGENTS && self.query.filter.is_empty() {
            return;
        }
        let field = egui::TextEdit::singleline(&mut self.query.filter).hint_text("Find an agent");
        let field = ui.add(field.desired_width(ui.available_width() - 8.0));
        field.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, "Find an agent"));
        let enters = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        self.takes_best = enters && !self.query.filter.trim().is_empty();
        field.on_hover_text("By a part of its id or its tree, or by a node that it is in.");
    }

    fn list(&mut self, ui: &mut Ui, roster: &Roster, chosen: Option<&Id>, out: &mut Vec<Intent>) {
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, roster.found + 1, |ui, rows| {
            self.query.rows = rows.start.saturating_sub(SPARE_ROWS)..rows.end + SPARE_ROWS;
            for row in rows {
                let agent = row.checked_sub(roster.first + 1).and_then(|place| roster.rows.get(place));
                let aside = match agent {
                    Some(agent) => {
                        agent.leaf.as_ref().and_then(|leaf| leaf.rsplit('/').next()).unwrap_or("").to_owned()
                    }
                    None if row > 0 => {
                        ui.add_space(ROW_HEIGHT + 1.0);
                        continue;
                    }
                    None if self.query.filter.trim().is_empty() => roster.total.to_string(),
                    None => format!("{} found", roster.found),
                };
                let id = agent.map(|agent| &agent.id);
                if agent_button(ui, id, aside, chosen == id) {
                    out.push(Intent::Choose(id.cloned()));
                }
            }
        });
    }
}

/// Gives whether it was clicked.
fn agent_button(ui: &mut Ui, id: Option<&Id>, aside: String, is_chosen: bool) -> bool {
    let button = egui::Button::new(id.map_or("All agents", Id::as_str)).truncate().fill(if is_chosen {
        theme::BLUE
    } else {
        theme::PANEL
    });
    let room = (ui.available_width() / 6.5) as usize;
    let room = room.saturating_sub(id.map_or(10, |id| id.chars().count()) + 4);
    let aside = RichText::new(shortened(aside, room)).small();
    let button = button.shortcut_text(aside.color(if is_chosen { theme::TEXT } else { theme::FAINT }));
    ui.add(button.min_size([ui.available_width(), ROW_HEIGHT].into())).clicked()
}

/// Its id, its phase and its tree, on one line.
fn title(ui: &mut Ui, cx: PanelContext, agent: &AgentState, out: &mut Vec<Intent>) {
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() * 0.38);
        clipped_label(ui, RichText::new(agent.id.as_str()).color(theme::GOLD));
    });
    ui.label(RichText::new(&agent.phase).small().color(theme::FAINT)).on_hover_text("Its task's phase");
    tree_choice(ui, cx, &agent.tree, out);
}

fn inspector(ui: &mut Ui, cx: PanelContext, agent: &AgentState, out: &mut Vec<Intent>) {
    let field = Field::optional("", "", Shape::Value);
    for key in &agent.blackboard {
        let flash = key.changed.map_or(0.0, |tick| cx.snapshot.freshness(tick));
        let patch = ui.painter().add(egui::Shape::Noop);
        let top = ui.cursor().top();
        match &key.value {
            Ok(plain) => {
                let place = Place::Agent(agent.id.clone(), key.name.clone());
                field_row(
                    ui,
                    cx,
                    &Row {
                        label: &key.name,
                        field: &field,
                        value: Some(plain.clone()),
                        place,
                        highlight: None,
                    },
                    out,
                );
            }
            Err(words) => fact(
                ui,
                cx,
                &Fact { name: key.name.to_string(), help: String::new(), value: words.clone() },
                false,
                out,
            ),
        }
        let area = egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=ui.cursor().top() - 2.0);
        ui.painter()
            .set(patch, egui::Shape::rect_filled(area, 4.0, theme::GOLD.gamma_multiply(0.45 * flash)));
    }
    let is_set = |name: &str| {
        agent.blackboard.iter().any(|key| key.name == name && key.value != Ok(serde_json::Value::Null))
    };
    if let Some(key) = new_key_row(ui, "Add a key", out).filter(|key| !is_set(key)) {
        out.push(Intent::Write(Place::Agent(agent.id.clone(), key.into()), Some(true.into())));
    }

    ui.spacing_mut().interact_size.y = 16.0;
    if !agent.shared_keys.is_empty() {
        heading(ui, "Shared keys that its tree uses");
    }
    for key in &agent.shared_keys {
        let value = live::value(ui, cx, &format!("`{key}`")).unwrap_or("").to_owned();
        let is_number = value.parse::<f64>().is_ok();
        fact(ui, cx, &Fact { name: key.to_string(), help: key.to_string(), value }, is_number, out);
    }
    for section in agent.sections.iter().filter(|section| !section.facts.is_empty()) {
        heading(ui, &section.title);
        for it in &section.facts {
            let is_number = |key: &KeyDescription| key.name == it.name && key.value_type == ValueType::Number;
            fact(ui, cx, it, cx.project.vocabulary().keys.iter().any(is_number), out);
        }
    }
}

fn tree_choice(ui: &mut Ui, cx: PanelContext, current: &str, out: &mut Vec<Intent>) {
    let names = |ui: &mut Ui| {
        let mut trees = Vec::from_iter(cx.project.catalogue(FileKind::Tree));
        trees.retain(|(name, _)| !name.contains('#') || name == current);
        // The project's own would be lost among them.
        trees.sort_by_key(|(_, place)| *place == "built in");
        for (name, _) in trees {
            if ui.selectable_label(name == current, &name).clicked() {
                out.push(if name == current { Intent::Open(name) } else { Intent::Assign(name) });
            }
        }
    };
    let combo = ComboBox::from_id_salt("agent tree")
        .width(ui.available_width() - 2.0)
        .truncate()
        .selected_text(current)
        .show_ui(ui, names);
    combo.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Tree"));
    combo.response.on_hover_text("Its tree. Choose another to give it that.");
}

/// At most `room` characters, or nothing if too few would be left to mean anything.
fn shortened(text: String, room: usize) -> String {
    match room {
        _ if text.chars().count() <= room => text,
        0..5 => String::new(),
        _ => text.chars().take(room - 1).chain(['…']).collect(),
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().color(theme::FAINT));
}

/// One that `is_number` is a key, and can be plotted.
fn fact(ui: &mut Ui, cx: PanelContext, fact: &Fact, is_number: bool, out: &mut Vec<Intent>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        let width = (ui.available_width() * 0.55).min(124.0);
        let name = |ui: &mut Ui| {
            ui.set_min_width(width);
            clipped_label(ui, RichText::new(&fact.name).color(theme::FAINT)).on_hover_text(&fact.help);
        };
        ui.allocate_ui_with_layout(
            [width, 16.0].into(),
            egui::Layout::left_to_right(egui::Align::Center),
            name,
        );
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if is_number {
                live::plot_button(ui, cx, Plotted::Key(fact.name.as_str().into()), out);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                clipped_label(ui, &fact.value)
            });
        });
    });
}
