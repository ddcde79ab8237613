//! The editor's tabs, the panel that holds them, and what they ask for.

use egui::{Align, Context, Layout, TopBottomPanel, Ui};
use glassmind_editor::{
    Action, Intent, Plugin, Slot, Subject,
    drafts::FileId,
    kinds, theme,
    widgets::{Edge, Resizable, padded_frame},
};

use super::{Editor, Event, side};
use crate::{
    document::FileKind,
    geometry::Point,
    level_editor::{Ask, DebugLines, LevelTab, NameDialog, Named, ParticleTab, Review, TabContext, ToolsTab},
    playback::Playback,
    ui::controls::Bindings,
    workspace::{Workspace, references::Kind},
    world::guide::Control,
};

/// The least width that leaves the toolbar whole, and the least that is left to the world.
const NARROWEST: [f32; 2] = [600.0, 300.0];
/// The least width of a slim tab.
const SLIM: f32 = 390.0;
/// The width that the node graph's menus and the clock need to share a row with the tabs.
const MENUS_AND_CLOCK: f32 = 475.0;
/// The same for the clock alone.
const CLOCK: f32 = 250.0;

/// The tool that fills the editor.
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    NodeGraph,
    Tools,
    Graphics,
    Particles,
    Level,
}

impl Tab {
    const TITLED: &[(Self, &str)] = &[
        (Self::NodeGraph, "Node Graph"),
        (Self::Tools, "Tools"),
        (Self::Graphics, "Graphics"),
        (Self::Particles, "Particles"),
        (Self::Level, "Level"),
    ];

    /// What all the titles and the button that closes the editor need.
    fn row_width(context: &Context) -> f32 {
        let font = egui::TextStyle::Button.resolve(&context.style());
        let width = |title: &str| {
            context.fonts(|fonts| title.chars().map(|letter| fonts.glyph_width(&font, letter)).sum::<f32>())
        };
        Self::TITLED.iter().map(|(_, title)| width(title) + 15.0).sum::<f32>().ceil() + 42.0
    }

    /// Whether its work is in the view of the world, which it then leaves most of the window.
    pub fn is_slim(self) -> bool {
        matches!(self, Self::Tools | Self::Graphics | Self::Level)
    }
}

/// A way out of the open tab. It waits until a field there has taken what is typed in it.
#[derive(Clone, Copy)]
pub enum Move {
    Show(Tab),
    Close,
    /// Leaves the Level tab. Only with an edit or a starting place is the run a new one.
    Play(Option<Point>),
    PlayFromTheStart,
}

/// All but the node graph, which is an editor of its own.
pub struct Tabs {
    pub open: Tab,
    pub level: LevelTab,
    pub tools: ToolsTab,
    pub graphics: DebugLines,
    pub particles: ParticleTab,
    pub naming: Option<NameDialog>,
    /// Whether a phone has been asked for all of the editor.
    is_unfolded: bool,
    asks: Vec<Ask>,
}

impl Tabs {
    pub fn new(workspace: &mut Workspace) -> Self {
        Self {
            open: Tab::NodeGraph,
            level: LevelTab::default(),
            tools: ToolsTab::default(),
            graphics: DebugLines::default(),
            particles: ParticleTab::new(workspace),
            naming: None,
            is_unfolded: false,
            asks: Vec::new(),
        }
    }

    /// Whether there is room for no more than the graph and one row of buttons.
    pub fn is_plain(&self, context: &Context) -> bool {
        side::is_on_a_phone(context) && self.open == Tab::NodeGraph && !self.is_unfolded
    }

    /// The file that the open tab edits, unless that is the node graph.
    fn file(&self, workspace: &Workspace) -> Option<FileId> {
        match self.open {
            Tab::Level | Tab::Tools => workspace.level_file(),
            Tab::Particles => self.particles.file(),
            Tab::NodeGraph | Tab::Graphics => None,
        }
    }

    pub fn subject(&self, workspace: &Workspace) -> Subject {
        if self.open == Tab::NodeGraph {
            Subject::Graph
        } else {
            self.file(workspace).map_or(Subject::Nothing, Subject::File)
        }
    }

    /// Gives whether the open tab had a drag, a tool or a selection to back out of.
    pub fn back_out(&mut self, workspace: &mut Workspace) -> bool {
        workspace.level_mut().is_some_and(|mut draft| match self.open {
            Tab::Tools => self.tools.back_out(&mut draft),
            Tab::Level => self.level.back_out(&mut draft),
            _ => false,
        })
    }
}

/// A web page's item in the Graph menu.
struct FilesItem<'a>(&'a mut Vec<Event>);

impl Plugin for FilesItem<'_> {
    fn fills(&self, slot: Slot) -> bool {
        slot == Slot::GraphMenu && cfg!(target_arch = "wasm32")
    }

    fn show(&mut self, _: Slot, ui: &mut Ui) {
        if ui.button("Download and upload…").clicked() {
            self.0.push(Event::ShowFiles);
            ui.close_menu();
        }
    }
}

impl Editor {
    pub(super) fn show_tab(&mut self, tab: Tab) {
        self.tabs.open = tab;
        self.nodes.put_tools_down();
        self.nodes.notices.clear();
    }

    /// Whether the Level tab has been laid out since it was opened. Until then the view has another tab's width.
    pub fn is_level_laid_out(&self) -> bool {
        self.tabs.level.is_shown
    }

    pub(super) fn panels(&mut self, context: &Context, playback: &Playback, hears_keys: bool) {
        let screen = context.screen_rect();
        let widest = (screen.width() - NARROWEST[1]).max(screen.width() / 2.0);
        let (name, usual, least) = if self.tabs.open.is_slim() {
            let least = SLIM.max(Tab::row_width(context));
            ("slim_editor", least, least)
        } else {
            ("editor", screen.width() * 0.64, NARROWEST[0].min(widest))
        };
        let size = side::placed(
            context,
            Resizable { name, edge: Edge::Left, usual, range: (least..=widest).into() },
        );
        let is_tall = size.edge == Edge::Top && self.tabs.is_unfolded;
        let size = if is_tall {
            Resizable { name: "unfolded_editor", usual: screen.height() * 0.68, ..size }
        } else {
            size
        };
        side::show(context, name, size, self.nodes.panels.size(context, size), |ui| {
            let area = ui.max_rect();
            ui.set_clip_rect(area);
            TopBottomPanel::top("toolbar").frame(padded_frame()).show_inside(ui, |ui| {
                if side::is_on_a_phone(context) && self.tabs.open == Tab::NodeGraph {
                    ui.horizontal(|ui| self.phone_buttons(ui, playback));
                }
                if !self.tabs.is_plain(context) {
                    self.toolbar(ui);
                }
            });
            self.open_tab(ui, playback, hears_keys);
            self.nodes.panels.grip(ui, size, area);
        });
        if self.tabs.open == Tab::NodeGraph {
            if !side::is_on_a_phone(context) {
                self.nodes.agent_panel(context, &self.workspace);
            }
            self.overlays(context, &playback.world);
        }
    }

    fn open_tab(&mut self, ui: &mut Ui, playback: &Playback, hears_keys: bool) {
        if self.tabs.open == Tab::NodeGraph {
            return self.nodes.canvas_and_dock(ui, &self.workspace);
        }
        let (tabs, nodes) = (&mut self.tabs, &mut self.nodes);
        let chosen = nodes.chosen().cloned();
        let cx = &mut TabContext {
            file: tabs.file(&self.workspace),
            commands: nodes.commands(&self.workspace),
            gesture: nodes.focus.gesture(),
            hears_keys: hears_keys && !nodes.focus.is_typing(),
            workspace: &mut self.workspace,
            notices: &mut nodes.notices,
            intents: &mut nodes.intents,
            asks: &mut tabs.asks,
        };
        match tabs.open {
            Tab::NodeGraph => {}
            Tab::Tools => tabs.tools.show(ui, cx, &playback.world),
            Tab::Graphics => tabs.graphics.show(ui, chosen.as_deref()),
            Tab::Particles => tabs.particles.show(ui, cx),
            Tab::Level => tabs.level.show(
                ui,
                cx,
                Review { problems: &self.reload.problems, sources: &self.reload.sources },
            ),
        }
    }

    /// The few that are needed to watch a mind, at the size of a finger.
    fn phone_buttons(&mut self, ui: &mut Ui, playback: &Playback) {
        ui.spacing_mut().button_padding = egui::vec2(11.0, 10.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Close").clicked() {
                self.deferred.ask(Move::Close);
            }
            ui.toggle_value(&mut self.tabs.is_unfolded, "More");
            if self.tabs.is_unfolded {
                return;
            }
            let (commands, intents) = (self.nodes.commands(&self.workspace), &mut self.nodes.intents);
            if commands.can(Action::Undo) {
                commands.button(ui, Action::Undo, "Undo", intents);
            }
            intents.extend(ui.button("Why?").clicked().then_some(Intent::AskWhy));
            commands.button(
                ui,
                Action::Pause,
                if playback.clock.paused { "▶ Resume" } else { "⏸ Pause" },
                intents,
            );
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name = self.nodes.chosen().map_or(self.nodes.sheet.name.as_str(), |agent| agent.as_str());
                ui.add(egui::Label::new(egui::RichText::new(name).size(17.0).color(theme::GOLD)).truncate());
            });
        });
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        let has_menus = self.tabs.open == Tab::NodeGraph;
        let (mut menus_fit, mut clock_fits) = (true, true);
        egui::menu::bar(ui, |ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.spacing_mut().item_spacing.x = 3.0;
            for &(tab, title) in Tab::TITLED {
                if ui.selectable_label(self.tabs.open == tab, title).clicked() && self.tabs.open != tab {
                    self.deferred.ask(Move::Show(tab));
                }
            }
            menus_fit = ui.available_width() >= MENUS_AND_CLOCK;
            if has_menus && menus_fit {
                ui.separator();
                self.nodes.menus(ui, &self.workspace, &mut FilesItem(&mut self.events));
            }
            clock_fits = (has_menus && menus_fit) || ui.available_width() >= CLOCK;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.set_style(ui.ctx().style());
                let key = Bindings::of(ui.ctx())[Control::Minds];
                if ui.button("×").on_hover_text(format!("Close  {key}")).clicked() {
                    self.deferred.ask(Move::Close);
                }
                if clock_fits {
                    self.clock(ui);
                }
            });
        });
        if !clock_fits {
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.clock(ui)));
        }
        if has_menus {
            if !menus_fit {
                egui::menu::bar(ui, |ui| {
                    self.nodes.menus(ui, &self.workspace, &mut FilesItem(&mut self.events))
                });
            }
            self.nodes.file_row(ui, &self.workspace);
        }
    }

    fn clock(&mut self, ui: &mut Ui) {
        if self.tabs.open == Tab::Level {
            self.tabs.level.toolbar(ui, &mut self.tabs.asks);
        } else {
            self.nodes.clock(ui, &self.workspace);
        }
    }

    /// Does what the panels have asked for on this frame.
    pub(super) fn carry_out(&mut self, context: &Context, playback: &mut Playback) {
        if self.tabs.open == Tab::Particles
            && self.nodes.is_about_to_save()
            && let Err(why) = self.tabs.particles.finish_naming(&mut self.workspace)
        {
            self.nodes.notices.refuse(why);
        }
        self.nodes.set_subject(self.tabs.subject(&self.workspace));
        self.nodes.carry_out(context, &mut self.workspace);
        for ask in std::mem::take(&mut self.tabs.asks) {
            match ask {
                Ask::OpenGraph(name) => {
                    self.deferred.ask(Move::Show(Tab::NodeGraph));
                    self.is_view_stale = false;
                    self.nodes.open(&mut self.workspace, &name);
                }
                Ask::NameLevel(dialog) => self.tabs.naming = Some(dialog),
                Ask::PlayFromTheStart => self.deferred.ask(Move::PlayFromTheStart),
                Ask::ShowWholeLevel => self.events.push(Event::ShowWholeLevel),
                Ask::TryEmitter(name) => self.events.push(Event::TryEmitter(name)),
            }
        }
        match self.deferred.take_due(context, &self.nodes.focus, &self.nodes.notices) {
            Some(Ok(Move::Show(tab))) => {
                self.show_tab(tab);
                if tab == Tab::NodeGraph {
                    self.find_a_graph(&playback.world);
                }
            }
            Some(Ok(Move::Close)) => self.toggle(&playback.world),
            Some(Ok(Move::Play(from))) => self.play_level(from, from.is_some()),
            Some(Ok(Move::PlayFromTheStart)) => self.play_level(None, true),
            Some(Err(_)) | None => {}
        }
        self.serve(playback);
    }

    pub fn dialogs(&mut self, context: &Context, playback: &mut Playback) {
        let Some(dialog) = &mut self.tabs.naming else {
            self.nodes.dialogs(context, &mut self.workspace);
            self.serve(playback);
            return;
        };
        let Some(named) = dialog.show(context, &mut self.workspace) else { return };
        self.tabs.naming = None;
        match named {
            Named::Unchanged => {}
            Named::Renamed(news) => self.nodes.notices.tell(news),
            Named::Started(receipt) => {
                self.begin_level(playback);
                self.show_tab(Tab::Level);
                self.nodes.report(&self.workspace, Ok(receipt));
            }
        }
    }

    /// Shows something of what has come back: a graph, or else this level, another, or an emitter.
    pub(super) fn show_restored(&mut self, files: &[FileId], playback: &mut Playback) {
        let workspace = &self.workspace;
        let rank = |&file: &FileId| match workspace.kind_of(file) {
            _ if !workspace.store[file].now().exists => None,
            Kind::File(kind) if kinds::of_file(kind).is_some() => Some((0, Tab::NodeGraph, file)),
            Kind::LEVEL => Some((if Some(file) == workspace.level_file() { 1 } else { 2 }, Tab::Level, file)),
            Kind::File(FileKind::Emitter) => Some((3, Tab::Particles, file)),
            _ => None,
        };
        let Some((_, mut tab, file)) = files.iter().filter_map(rank).min_by_key(|(rank, ..)| *rank) else {
            return;
        };
        let notices = std::mem::take(&mut self.nodes.notices);
        if tab == Tab::Particles {
            self.tabs.particles.follow(&mut self.workspace, true);
            self.tabs.particles.choose(self.workspace.store[file].name());
        } else if tab == Tab::Level {
            if Some(file) != self.workspace.level_file() {
                self.workspace.switch_level(file);
                self.begin_level(playback);
            }
            let inline =
                self.workspace.graphs.iter().find(|graph| graph.home.file == file && graph.is_dirty());
            if let Some(name) = inline.map(|graph| graph.name.clone()) {
                self.nodes.open(&mut self.workspace, &name);
                tab = Tab::NodeGraph;
            }
        }
        self.is_open = true;
        self.is_view_stale &= tab != Tab::NodeGraph;
        self.show_tab(tab);
        self.nodes.notices = notices;
    }
}
