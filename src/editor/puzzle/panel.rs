//! A puzzle's side of the window: its task, its buttons, its advice and its palette, round the canvas.

use egui::{
    Align, Button, Context, Frame, Key, Layout, Margin, Rect, RichText, Sense, Stroke, TopBottomPanel, Ui,
    vec2,
};
use glassmind_editor::{
    Action, Intent, Project as _, graph_edit,
    project::Lesson as _,
    theme, timeline,
    widgets::{Edge, Resizable, is_touched, padded_frame, prose, take_presses},
};

use super::{Ask, Attempt, Standing, pointer, trial::Trial};
use crate::{
    document::Json,
    editor::{Editor, Event, side},
    playback::Playback,
    ui::controls::{Device, Labels},
    world::format::{AdviceFile, PuzzleControl},
};

/// The advice has room for two lines at least, so that the canvas stays put as it changes.
const ADVICE_HEIGHT: f32 = 40.0;

/// Where the things are that advice can point at.
#[derive(Default)]
struct Targets {
    controls: Vec<(PuzzleControl, Rect)>,
    /// For a node that is not on the canvas: its button in the palette, or that of its graph.
    nodes: Vec<(String, Rect)>,
}

impl Editor {
    pub(in crate::editor) fn puzzle_panels(
        &mut self,
        context: &Context,
        playback: &Playback,
        hears_keys: bool,
    ) {
        let Some(mut attempt) = self.attempt.take() else { return };
        let is_free = hears_keys && !self.is_taking_text() && attempt.trial.standing != Standing::Solved;
        if is_free && take_presses(context, &[Key::Enter], false) > 0 {
            attempt.asks.push(Ask::Run);
        }
        let (width, mut targets) = (context.screen_rect().width(), Targets::default());
        let range = (width * 0.4..=width * 0.8).into();
        let size = Resizable { name: "puzzle", edge: Edge::Left, usual: (width * 0.57).max(580.0), range };
        let size = side::placed(context, size);
        side::show(context, "puzzle", size, self.nodes.panels.size(context, size), |ui| {
            let area = ui.max_rect();
            ui.set_clip_rect(area);
            TopBottomPanel::top("puzzle tools").frame(padded_frame()).show_inside(ui, |ui| {
                ui.horizontal(|ui| self.puzzle_buttons(ui, &mut attempt, &mut targets));
                advice(ui, &mut attempt, &mut targets);
                self.graph_row(ui, &mut attempt, &mut targets);
            });
            self.nodes.canvas_and_dock(ui, &self.workspace);
            self.nodes.panels.grip(ui, size, area);
        });
        TopBottomPanel::top("puzzle task")
            .frame(padded_frame())
            .show(context, |ui| task(ui, &attempt, playback));
        self.nodes.overlays(context, &self.workspace, &mut ());
        if hears_keys {
            self.point(context, &attempt, &targets);
        }
        self.attempt = Some(attempt);
    }

    fn puzzle_buttons(&mut self, ui: &mut Ui, attempt: &mut Attempt, targets: &mut Targets) {
        let (label, fill) = match attempt.trial.standing {
            Standing::Changed => ("▶ Run it", theme::BLUE),
            Standing::Lost => ("▶ Try again", theme::RAISED),
            Standing::Running | Standing::Solved => ("▶ Restart", theme::RAISED),
        };
        let run = if is_touched(ui.ctx()) {
            ui.spacing_mut().button_padding.y = 9.0;
            self.events.extend(ui.button("Menu").clicked().then_some(Event::Menu));
            ui.add(Button::new(label).fill(fill))
        } else {
            let key = RichText::new("Enter").small().color(theme::TEXT);
            ui.add(Button::new(label).shortcut_text(key).fill(fill).min_size(vec2(128.0, 0.0)))
        };
        targets.controls.push((PuzzleControl::Run, run.rect));
        attempt
            .asks
            .extend(run.on_hover_text("Plays the level from its start.").clicked().then_some(Ask::Run));
        self.nodes.commands(&self.workspace).button(ui, Action::Undo, "Undo", &mut self.nodes.intents);
        let reset = ui.add_enabled(attempt.edits > 0, Button::new("Reset"));
        attempt.asks.extend(reset.on_hover_text("Takes back every edit.").clicked().then_some(Ask::Reset));
        if let Some((_, edits)) = &attempt.best {
            let help = format!("Brings back your solution of {}.", crate::puzzle::count_of_edits(*edits));
            attempt.asks.extend(ui.button("Best").on_hover_text(help).clicked().then_some(Ask::Best));
        }
        if attempt.puzzle.offers_why() {
            let why = ui.button("Why?").on_hover_text(format!(
                "Pauses, and explains this moment.  {}",
                timeline::keys::WHY.text(ui.ctx())
            ));
            targets.controls.push((PuzzleControl::Why, why.rect));
            self.nodes.intents.extend(why.clicked().then_some(Intent::AskWhy));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if side::is_on_a_phone(ui.ctx()) {
                self.nodes.commands(&self.workspace).button(ui, Action::Pause, "⏸▶", &mut self.nodes.intents);
            } else {
                self.nodes.clock(ui, &self.workspace);
            }
        });
    }

    /// Whose graph this is, the way to the puzzle's others, and the palette.
    fn graph_row(&mut self, ui: &mut Ui, attempt: &mut Attempt, targets: &mut Targets) {
        let (puzzle, shown) = (attempt.puzzle.clone(), self.nodes.sheet.name.clone());
        let palette = puzzle.palette(&shown);
        if puzzle.graph(&shown).is_none() || puzzle.graphs.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                if puzzle.graph(&shown).is_none() {
                    ui.colored_label(theme::FAINT, "You can read this one, but not change it. Go back to");
                }
                for (index, graph) in puzzle.graphs.iter().enumerate() {
                    let button = Button::new(graph.freedoms.of.as_str()).selected(graph.full_name() == shown);
                    let button = ui.add(button);
                    if graph.full_name() != shown {
                        targets.nodes.extend(graph.node_ids().map(|id| (id.to_owned(), button.rect)));
                    }
                    attempt.asks.extend(button.clicked().then_some(Ask::Show(index)));
                }
            });
        }
        if !palette.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(theme::FAINT, "Add");
                for piece in palette {
                    targets.nodes.push((graph_edit::id_of(piece).to_owned(), self.piece_button(ui, piece)));
                }
            });
        }
    }

    /// It is clicked, or dragged onto the canvas. Gives where it is.
    fn piece_button(&mut self, ui: &mut Ui, piece: &Json) -> Rect {
        let id = graph_edit::id_of(piece);
        let button = Button::new(id).stroke(Stroke::new(1.0, theme::FAINT)).sense(Sense::click_and_drag());
        let response = ui.add(button.wrap_mode(egui::TextWrapMode::Extend));
        let (pointer, rect) = (response.interact_pointer_pos(), response.rect);
        if let Some(at) = pointer.filter(|_| response.dragged()) {
            let area =
                egui::Area::new("dragged piece".into()).order(egui::Order::Tooltip).interactable(false);
            let area = area.pivot(egui::Align2::CENTER_CENTER).fixed_pos(at).fade_in(false);
            area.show(ui.ctx(), |ui| {
                ui.add(Button::new(id).fill(theme::BLUE).wrap_mode(egui::TextWrapMode::Extend))
            });
        }
        let drop = pointer.filter(|&at| response.drag_stopped() && self.nodes.sheet.canvas.area.contains(at));
        if response.clicked() || drop.is_some() {
            self.nodes.intents.push(Intent::Place(id.to_owned(), drop));
        }
        let node_type = self.nodes.sheet.kind().type_of(self.workspace.vocabulary(), piece);
        if response.hovered() && !response.dragged() {
            response.show_tooltip_ui(|ui| {
                ui.set_max_width(300.0);
                ui.label(piece.text_of("note").or(node_type.map(|it| it.help.as_str())).unwrap_or(id));
                for field in ["needs", "gives"] {
                    for fact in piece.get(field).into_iter().flat_map(Json::members) {
                        let not = if fact.value.to_plain() == false { "not " } else { "" };
                        ui.colored_label(theme::GOLD, format!("{field} {not}{}", fact.key));
                    }
                }
            });
        }
        rect
    }

    fn point(&self, context: &Context, attempt: &Attempt, targets: &Targets) {
        let (sheet, file, screen) = (&self.nodes.sheet, &attempt.puzzle.file, context.screen_rect());
        if let Some(graph) = attempt.puzzle.graph(&sheet.name) {
            pointer::mark_open_cards(context, sheet, graph);
        }
        if attempt.trial.standing == Standing::Solved {
            return;
        }
        let points = |advice: &&AdviceFile| advice.node.is_some() || advice.control.is_some();
        let hint = attempt.coach.hint(file).map(|(_, hint)| hint).filter(points);
        let step = attempt.coach.step(file);
        let advice = hint.or(step);
        if let Some(id) = advice.and_then(|advice| advice.node.as_deref()) {
            let piece = targets.nodes.iter().find(|(piece, _)| piece == id).map(|(_, rect)| (*rect, screen));
            if let Some((rect, clip)) =
                pointer::card_of(sheet, id).map(|it| (it, sheet.canvas.area)).or(piece)
            {
                pointer::point_at(context, rect, clip);
            }
        }
        let is_free = step.is_none_or(|step| step.edits.is_none() && step.node.is_none());
        let is_due = is_free && attempt.trial.standing == Standing::Changed;
        let control = step.and_then(|step| step.control).or(hint.and_then(|hint| hint.control));
        let control = control.or(is_due.then_some(PuzzleControl::Run));
        let timeline = self.nodes.scrubber().area().map(|area| (PuzzleControl::Timeline, area.shrink(4.0)));
        for (_, rect) in targets.controls.iter().chain(&timeline).filter(|(it, _)| Some(*it) == control) {
            pointer::point_at(context, *rect, screen);
        }
    }
}

/// The step, the newest hint, and the button for another.
fn advice(ui: &mut Ui, attempt: &mut Attempt, targets: &mut Targets) {
    let puzzle = attempt.puzzle.clone();
    let (step, hint) = (attempt.coach.step(&puzzle.file), attempt.coach.hint(&puzzle.file));
    let text = match (attempt.trial.standing, step) {
        (Standing::Solved, _) => "Solved. You can go on changing it.",
        _ if Labels::of(ui.ctx()).device == Device::Gamepad => {
            "A puzzle needs a mouse or a finger. Press Start and choose Levels for one that a gamepad plays."
        }
        (_, Some(step)) => &step.text,
        (Standing::Changed, None) => "Your change is in. Run it to see if it wins from the start.",
        (Standing::Lost, None) => "Not yet. Change something and run it again, or ask for a hint.",
        (Standing::Running, None) => "Green shows what is running now.",
    };
    let frame = Frame::new().fill(theme::CANVAS).corner_radius(6).inner_margin(Margin::symmetric(10, 6));
    frame.stroke(Stroke::new(1.0, theme::GOLD.gamma_multiply(0.6))).show(ui, |ui| {
        let room = vec2(ui.available_width(), ADVICE_HEIGHT);
        ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Min), |ui| {
            if !puzzle.file.hints.is_empty() {
                let label = hint
                    .map_or("Hint".to_owned(), |(it, _)| format!("Hint {it}/{}", puzzle.file.hints.len()));
                let button = ui.add(Button::new(label).min_size(vec2(72.0, 0.0)));
                targets.controls.push((PuzzleControl::Hint, button.rect));
                attempt.asks.extend(button.clicked().then_some(Ask::Hint));
            }
            ui.vertical(|ui| {
                ui.set_min_height(ADVICE_HEIGHT);
                ui.label(prose(text, theme::TEXT, 15.5));
                if let Some((_, hint)) = hint {
                    ui.label(prose(&hint.text, theme::GOLD, 14.5));
                }
            });
        });
    });
}

/// Over the world: what is wanted, and how the solution stands.
fn task(ui: &mut Ui, attempt: &Attempt, playback: &Playback) {
    let (rules, file) = (&playback.world.stage.rules, &attempt.puzzle.file);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let budget = file.budget.map_or(String::new(), |budget| format!(" of {budget}"));
            let par = file.par.map_or(String::new(), |par| format!("  ·  par {par}"));
            ui.colored_label(theme::FAINT, format!("Edits {}{budget}{par}", attempt.edits)).on_hover_text(
                "How far your graph is from the one that you were given. Par is a good solution's count.",
            );
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(RichText::new(&rules.name).size(20.0).color(theme::GOLD)).truncate());
            });
        });
    });
    if let Some(objective) = &rules.objective {
        ui.label(RichText::new(objective).size(14.5).color(theme::TEXT));
    }
    if attempt.trial.seeds > 1 {
        ui.horizontal(|ui| rounds(ui, &attempt.trial));
    }
}

/// A light for each seed.
fn rounds(ui: &mut Ui, trial: &Trial) {
    ui.colored_label(theme::FAINT, format!("Run {} of {}", trial.round + 1, trial.seeds));
    for round in 0..trial.seeds {
        let centre = ui.allocate_space(vec2(14.0, 14.0)).1.center();
        let fill = match trial.standing {
            _ if trial.has_won(round) => theme::RUNNING,
            Standing::Lost if round == trial.round => theme::DANGER,
            _ => theme::CANVAS,
        };
        let edge = if round == trial.round { theme::TEXT } else { theme::EDGE };
        ui.painter().circle(centre, 6.0, fill, Stroke::new(1.5, edge));
    }
}
