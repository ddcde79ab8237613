//! The list of agents, and the inspector for the chosen one.

use egui::{ComboBox, RichText, ScrollArea, SidePanel, Ui};

use super::field::{Row, row_label};
use crate::{
    document::{Field, FileKind, Shape},
    editor::{Editor, clipped_label, editing::Place, theme},
    id::Id,
    playback::Playback,
    tree::Host,
    world::{Agent, Mind, Thing, World},
};

/// So many fit in the list, which then needs no search.
const FEW_AGENTS: usize = 8;

impl Editor {
    pub(super) fn agent_panel(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let width = (ui.available_width() * 0.36).clamp(110.0, 220.0);
        let frame = egui::Frame::NONE.inner_margin(egui::Margin { right: 6, ..egui::Margin::ZERO });
        SidePanel::left("agent list")
            .frame(frame)
            .resizable(false)
            .exact_width(width)
            .show_inside(ui, |ui| self.agent_list(ui, playback));
        let frame = egui::Frame::NONE.inner_margin(egui::Margin { left: 8, ..egui::Margin::ZERO });
        egui::CentralPanel::default().frame(frame).show_inside(ui, |ui| match self.live.chosen_id().cloned() {
            Some(id) => _ = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.agent_inspector(ui, &id, playback)),
            None => _ = ui.colored_label(theme::FAINT, "Each node shows how many agents are in it. Choose an agent, here or in the world, to watch it think."),
        });
    }

    fn agent_list(&mut self, ui: &mut Ui, playback: &Playback) {
        const ROW_HEIGHT: f32 = 22.0;
        let (world, all) = (&playback.world, &playback.census.living);
        let mut takes_first = false;
        if all.len() > FEW_AGENTS || !self.agent_filter.is_empty() {
            let field = egui::TextEdit::singleline(&mut self.agent_filter).hint_text("Find an agent");
            let field = ui.add(field.desired_width(ui.available_width() - 8.0));
            field
                .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, "Find an agent"));
            takes_first = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            field.on_hover_text("By a part of its id or its tree, or by a node that it is in.");
        }
        let wanted = self.agent_filter.trim().to_owned();
        let is_wanted = |index: &u32| {
            world.agents.get(*index as usize).is_some_and(|agent| is_found(agent, world, &wanted))
        };
        let id_of = |index: u32| &world.body_of(&world.agents[index as usize]).id;
        let found = (!wanted.is_empty()).then(|| {
            let mut found: Vec<u32> = all.iter().copied().filter(is_wanted).collect();
            // So that blue_7 comes before blue_77.
            found.sort_by_key(|&index| id_of(index).len());
            found
        });
        if let Some(&first) = found.iter().flatten().next().filter(|_| takes_first) {
            self.choose(Some(id_of(first).clone()), world);
        }
        let living = found.as_ref().unwrap_or(all);
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, living.len() + 1, |ui, rows| {
            for row in rows {
                let agent = row.checked_sub(1).and_then(|row| world.agents.get(living[row] as usize));
                let agent = agent.map(|agent| (agent, world.body_of(agent)));
                let id = agent.map(|(_, body)| &body.id);
                let leaf = agent
                    .and_then(|(agent, _)| agent.task.active().last())
                    .and_then(|leaf| leaf.rsplit('/').next());
                let is_chosen = self.live.chosen_id() == id;
                let aside = leaf.map_or_else(
                    || match (agent, &found) {
                        (Some(_), _) => String::new(),
                        (None, Some(found)) => format!("{} found", found.len()),
                        (None, None) => all.len().to_string(),
                    },
                    str::to_owned,
                );
                let button = egui::Button::new(id.map_or("All agents", Id::as_str))
                    .truncate()
                    .fill(if is_chosen { theme::BLUE } else { theme::PANEL });
                let room = (ui.available_width() / 6.5) as usize;
                let room = room.saturating_sub(id.map_or(10, |id| id.chars().count()) + 4);
                let aside = RichText::new(shortened(aside, room)).small();
                let button =
                    button.shortcut_text(aside.color(if is_chosen { theme::TEXT } else { theme::FAINT }));
                if ui.add(button.min_size([ui.available_width(), ROW_HEIGHT].into())).clicked() {
                    self.choose(id.cloned(), world);
                }
            }
        });
    }

    fn agent_inspector(&mut self, ui: &mut Ui, id: &Id, playback: &mut Playback) {
        let Some(agent) = self.live.chosen(&playback.world).cloned() else { return };
        ui.spacing_mut().item_spacing.y = 3.0;
        let body = playback.world.body_of(&agent);
        let phase = if body.is_alive() { format!("{:?}", agent.task.phase()) } else { "Dead".to_owned() };
        ui.horizontal(|ui| {
            row_label(ui, id, theme::GOLD);
            ui.label(phase).on_hover_text("Its task's phase");
        });
        self.tree_choice(ui, id, &agent, playback);

        heading(ui, "Blackboard");
        let field = Field::optional("", "", Shape::Value);
        for (key, value) in agent.task.blackboard().iter() {
            let flash = self.live.flash(key, &playback.world);
            let patch = ui.painter().add(egui::Shape::Noop);
            let top = ui.cursor().top();
            match value.to_plain() {
                Some(plain) => {
                    let row = Row {
                        label: key,
                        field: &field,
                        value: Some(plain),
                        place: Place::Agent(id.clone(), key.clone()),
                        highlight: None,
                    };
                    self.field_row(ui, &row, playback);
                }
                None => fact(ui, key, "", &value.to_string()),
            }
            let area = egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=ui.cursor().top() - 3.0);
            ui.painter()
                .set(patch, egui::Shape::rect_filled(area, 4.0, theme::GOLD.gamma_multiply(0.45 * flash)));
        }
        if let Some(key) = self
            .new_key_row(ui, "Add a key")
            .filter(|key| *agent.task.blackboard().get(key) == crate::Value::Null)
        {
            self.write(&Place::Agent(id.clone(), key.into()), Some(true.into()), playback);
        }
        if let Some(squad) = playback.world.stage.squad_of(playback.world.body_of(&agent)) {
            heading(ui, "Squad blackboard");
            for (key, value) in squad.blackboard.iter() {
                fact(ui, key, key, &value.to_string());
            }
        }
        senses(ui, &agent, &playback.world);
    }

    fn tree_choice(&mut self, ui: &mut Ui, id: &Id, agent: &Agent, playback: &mut Playback) {
        let current = agent.task.tree().name();
        ui.horizontal(|ui| {
            row_label(ui, "Tree", theme::TEXT)
                .on_hover_text("Gives this agent another tree. It is an edit to the level.");
            let names = |ui: &mut Ui| {
                self.workspace
                    .catalogue(FileKind::Tree)
                    .into_keys()
                    .filter(|name| !name.contains('#') || name == current.as_str())
                    .filter(|name| ui.selectable_label(name == current.as_str(), name).clicked())
                    .last()
            };
            let combo = ComboBox::from_id_salt("agent tree")
                .width(ui.available_width() - 2.0)
                .truncate()
                .selected_text(current.as_str())
                .show_ui(ui, names);
            combo
                .response
                .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Tree"));
            match combo.inner.flatten() {
                Some(name) if name == current.as_str() => self.open(&name),
                Some(name) => self.assign(id, &name, &playback.world),
                None => {}
            }
        });
    }
}

/// `wanted` is not empty.
fn is_found(agent: &Agent, world: &World, wanted: &str) -> bool {
    let has = |name: &str| {
        name.as_bytes().windows(wanted.len()).any(|part| part.eq_ignore_ascii_case(wanted.as_bytes()))
    };
    has(&world.body_of(agent).id) || has(agent.task.tree().name()) || agent.task.active().any(|id| has(id))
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

fn fact(ui: &mut Ui, name: &str, help: &str, value: &str) {
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        let width = (ui.available_width() * 0.55).min(124.0);
        let name = |ui: &mut Ui| {
            ui.set_min_width(width);
            clipped_label(ui, RichText::new(name).color(theme::FAINT)).on_hover_text(help);
        };
        ui.allocate_ui_with_layout(
            [width, 16.0].into(),
            egui::Layout::left_to_right(egui::Align::Center),
            name,
        );
        clipped_label(ui, value);
    });
}

/// What it sees, and every value that the engine gives its tree.
fn senses(ui: &mut Ui, agent: &Agent, world: &World) {
    heading(ui, "Senses");
    ui.spacing_mut().interact_size.y = 16.0;
    let mut seen: Vec<_> = agent.mind.perception.in_sight().map(|percept| percept.thing).collect();
    // The line is cut short, and a body matters more than a lamp.
    seen.sort_by_key(|thing| matches!(thing, Thing::Prop(_)));
    let seen: Vec<_> = seen.into_iter().map(|thing| world.stage.id_of(thing).as_str()).collect();
    fact(
        ui,
        "sees",
        "What is in sight now.",
        &if seen.is_empty() { "nothing".to_owned() } else { seen.join(", ") },
    );
    let (senses, own): (Vec<_>, Vec<_>) = Mind::KEYS.iter().partition(|key| key.name.starts_with("sense."));
    for key in senses.into_iter().chain(own) {
        fact(ui, key.name, key.help, &(key.read)(&agent.mind, &world.stage).to_string());
    }
}
