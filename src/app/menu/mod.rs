//! The title screen, the pause menu and their pages, and the card that ends a level. It needs only egui.

mod controls;
mod ending;
mod hotkeys;
mod levels;
mod look;
mod pause;
mod saves;
mod settings;
mod title;

use std::path::PathBuf;

use egui::{Align2, Context, Key, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};
use glassmind_editor::{theme, widgets::is_touched};

use self::{
    ending::Ending,
    hotkeys::HotkeyPage,
    look::{Cursor, INDENT, List, Steering, pressed},
    settings::Rebinding,
};
use super::{
    adventure::lacquer,
    audio::Click,
    catalogue::{self, Entry, catalogue},
    phrase::Phrase,
    saves::Saves,
    user_files::{Progress, Settings},
};
use crate::{
    editor::{PuzzleStatus, Standing},
    playback::Playback,
    project::Project,
    ui::controls::{Button, Device, Labels, hotkeys::HELP},
};

/// What the player asks of the game.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    Restart,
    /// From the last checkpoint.
    Retry,
    Rewind,
    Save,
    Load(PathBuf),
    Level(String),
    /// Open this puzzle in the whole editor.
    EditPuzzle,
    Title,
    Quit,
    /// The browser's list of saved files.
    Files,
}

/// A page cannot quit, and has no other way to its files.
const LAST_ROW: (&str, Choice) =
    if cfg!(target_arch = "wasm32") { ("Files", Choice::Files) } else { ("Quit", Choice::Quit) };

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Page {
    Title,
    Paused,
    Levels,
    Saves,
    Settings,
    Keys,
    Hotkeys,
    Controls,
}

/// What a page asks of the menu.
enum Request {
    Open(Page),
    Back,
    Choose(Choice),
}

/// What the menu needs to know on a frame.
pub(super) struct Situation<'a> {
    pub project: &'a Project,
    pub playback: &'a Playback,
    pub progress: &'a Progress,
    pub saves: &'a Saves,
    /// What progress knows the level by.
    pub level: &'a str,
    /// What the project opens it by, and saves know it by.
    pub level_reference: &'a str,
    /// The world's part of the window.
    pub view: Rect,
    /// The window's size before the interface is scaled.
    pub window: egui::Vec2,
    pub device: Device,
    /// Whether Esc and Enter are not the editor's, nor a panel's.
    pub has_keyboard: bool,
    /// Whether the player may open the editor.
    pub has_editor: bool,
    /// Whether a win does not count.
    pub is_test_run: bool,
    pub puzzle: Option<PuzzleStatus>,
    /// The level's name, if it is a puzzle that its author may edit.
    pub own_puzzle: Option<&'a str>,
    /// A key that went down, and its button if it has one.
    pub press: Option<Option<Button>>,
}

/// Differs whenever the menu has come to show something else.
#[derive(Default, PartialEq)]
pub(super) struct Showing {
    page: Option<Page>,
    messages: usize,
    has_ending: bool,
}

impl Showing {
    pub fn has_choices(&self) -> bool {
        *self != Self::default()
    }
}

/// Something that the player has to read before going on.
struct Message {
    title: &'static str,
    text: RichText,
}

#[derive(Default)]
pub(super) struct Menu {
    /// The last is on show, and Esc goes back to the one before.
    pages: Vec<(Page, Cursor)>,
    levels: Vec<Entry>,
    rebinding: Rebinding,
    hotkeys: HotkeyPage,
    messages: Vec<Message>,
    ending: Option<Ending>,
    /// What the title screen names, if not Glassmind itself.
    game: Option<title::Game>,
    /// What the last frame's keys and clicks should sound like.
    pub click: Option<Click>,
}

impl Menu {
    /// An open menu has the keyboard and the pointer.
    pub fn is_open(&self) -> bool {
        !self.pages.is_empty() || !self.messages.is_empty()
    }

    pub fn showing(&self) -> Showing {
        Showing {
            page: self.pages.last().map(|(page, _)| *page),
            messages: self.messages.len(),
            has_ending: self.ending.as_ref().is_some_and(|ending| !ending.is_put_away),
        }
    }

    /// Whether the next key is for a message, or is to be bound.
    pub fn needs_an_answer(&self) -> bool {
        !self.messages.is_empty() || self.waits_for_a_key()
    }

    fn waits_for_a_key(&self) -> bool {
        self.rebinding.waiting.is_some() || self.hotkeys.waiting.is_some()
    }

    pub fn is_for_a_game(&self) -> bool {
        self.game.is_some()
    }

    pub fn is_on_title(&self) -> bool {
        matches!(self.pages.first(), Some((Page::Title, _)))
    }

    pub fn open_title(&mut self, levels: Vec<Entry>, project: &Project) {
        self.game = title::Game::of(project);
        self.pages = vec![(Page::Title, Cursor::default())];
        self.levels = levels;
        self.ending = None;
    }

    pub fn pause(&mut self) {
        if !self.is_open() {
            self.pages.push((Page::Paused, Cursor::default()));
        }
    }

    /// Call once a choice has been carried out. One that fails leaves the menu where it was.
    pub fn close(&mut self) {
        self.pages = Vec::new();
        self.ending = None;
    }

    pub fn show_problems(&mut self, problems: String) {
        let text = RichText::new(problems).monospace();
        self.messages.push(Message { title: "The level cannot be opened", text });
    }

    pub fn show_notice(&mut self, notice: String) {
        self.messages
            .push(Message { title: "About your saved files", text: RichText::new(notice).size(15.0) });
    }

    pub fn show(&mut self, context: &Context, now: &Situation, settings: &mut Settings) -> Option<Choice> {
        let before = (self.chosen_row(), settings.clone());
        let was_waiting = self.waits_for_a_key();
        let buttons =
            [egui::PointerButton::Primary, egui::PointerButton::Secondary, egui::PointerButton::Middle];
        let click =
            buttons.into_iter().find(|&button| context.input(|input| input.pointer.button_clicked(button)));
        self.rebinding.hear(context, now.press, click, settings, &now.playback.world.stage.rules);
        self.hotkeys.hear(context, &mut settings.hotkeys);
        let hears_keys = self.messages.is_empty() && !was_waiting;
        let is_pressed = |key| hears_keys && pressed(context, &[key]);
        let page = self.pages.last().map(|(page, _)| *page);
        let mut request = if hears_keys && HELP.take_press(context) {
            Some(if page == Some(Page::Controls) { Request::Back } else { Request::Open(Page::Controls) })
        } else if (page.is_some() || now.has_keyboard) && is_pressed(Key::Escape) {
            Some(if page.is_some() { Request::Back } else { Request::Open(Page::Paused) })
        } else {
            None
        };
        if let Some(page) = page {
            let steering = if hears_keys { Steering::of_menu(context) } else { Steering::default() };
            request = self.screen(context, page, now, settings, steering).or(request);
        } else {
            request = self.ending(context, now, hears_keys && now.has_keyboard).or(request);
        }
        self.message(context);
        self.click = match request {
            Some(Request::Back) => Some(Click::Back),
            Some(_) => Some(Click::Select),
            None => (before.0 != self.chosen_row() || before.1 != *settings).then_some(Click::Move),
        };
        self.answer(request?, now)
    }

    fn chosen_row(&self) -> usize {
        let cursor = self.pages.last().map(|(_, cursor)| cursor);
        cursor.or(self.ending.as_ref().map(|ending| &ending.cursor)).map_or(0, |cursor| cursor.row)
    }

    fn answer(&mut self, request: Request, now: &Situation) -> Option<Choice> {
        match request {
            Request::Choose(choice) => return Some(choice),
            Request::Open(Page::Levels) => {
                self.levels = catalogue(now.project);
                let played =
                    self.levels.iter().position(|level| level.key == now.level && !self.is_on_title());
                let row = played.unwrap_or_else(|| title::next_to_play(&self.levels, now));
                self.pages.push((Page::Levels, Cursor::at(row)));
            }
            Request::Open(page) => self.pages.push((page, Cursor::default())),
            Request::Back if self.pages.is_empty() => {
                for it in self.ending.iter_mut() {
                    it.is_put_away = true;
                }
            }
            Request::Back => _ = self.pages.pop_if(|(page, _)| *page != Page::Title),
        }
        self.rebinding = Rebinding::default();
        self.hotkeys = HotkeyPage::default();
        None
    }

    fn ending(&mut self, context: &Context, now: &Situation, hears_keys: bool) -> Option<Request> {
        // In the past, the card would hide what one has come back to see.
        let is_over = !now.playback.is_past() && now.puzzle.is_none_or(|it| it.standing == Standing::Solved);
        let outcome = now.playback.world.outcome().filter(|_| is_over);
        self.ending.take_if(|ending| Some(ending.outcome) != outcome);
        let outcome = outcome?;
        let ending = self.ending.get_or_insert_with(|| Ending {
            outcome,
            cursor: Cursor::default(),
            later: catalogue::after(catalogue(now.project), now.level),
            best: now.progress.best(now.level),
            is_put_away: false,
        });
        if ending.is_put_away {
            return None;
        }
        let steering = if hears_keys { Steering::of_card(context) } else { Steering::default() };
        ending.show(context, now, steering)
    }

    /// A page in a column on the left, over the veiled scene.
    fn screen(
        &mut self,
        context: &Context,
        page: Page,
        now: &Situation,
        settings: &mut Settings,
        steering: Steering,
    ) -> Option<Request> {
        let screen = context.screen_rect();
        let margin =
            vec2((screen.width() * 0.055).min(120.0), ((screen.height() - 420.0) / 7.0).clamp(8.0, 120.0));
        let width: f32 = match page {
            Page::Title | Page::Paused => 410.0,
            Page::Saves | Page::Settings | Page::Keys | Page::Hotkeys => 520.0,
            Page::Levels => 600.0,
            Page::Controls => 860.0,
        };
        let room = screen.shrink2(margin.round());
        let column = room.with_max_x(room.left() + width.min(room.width()));
        let edge = context.animate_value_with_time("veil".into(), column.right() - 60.0, 0.15);
        let area = egui::Area::new("menu".into()).order(egui::Order::Foreground).fade_in(false);
        let content = |ui: &mut Ui| {
            ui.allocate_rect(screen, Sense::CLICK | Sense::DRAG);
            look::veil(ui.painter(), screen, edge, if self.is_on_title() { 0.0 } else { 0.55 });
            let (body, foot) = column.split_top_bottom_at_y(column.bottom() - 30.0);
            let goes_back = footer(ui, foot, page, self.game.is_none());
            let ui = &mut ui.new_child(UiBuilder::new().id_salt(page).max_rect(body));
            ui.spacing_mut().item_spacing.y = 1.0;
            self.page(ui, now, settings, steering).or(goes_back.then_some(Request::Back))
        };
        area.fixed_pos(screen.min).constrain(false).show(context, content).inner
    }

    fn page(
        &mut self,
        ui: &mut Ui,
        now: &Situation,
        settings: &mut Settings,
        steering: Steering,
    ) -> Option<Request> {
        let (page, cursor) = self.pages.last_mut()?;
        let list = &mut List::new(cursor, steering);
        let heading = match page {
            Page::Title => return title::show(ui, list, &self.levels, self.game.as_mut(), now),
            Page::Paused => "Paused",
            Page::Levels => "Levels",
            Page::Saves => "Load",
            Page::Settings => "Settings",
            Page::Keys => "Key bindings",
            Page::Hotkeys => "Editor keys",
            Page::Controls => "Controls",
        };
        look::heading(ui, heading);
        match page {
            Page::Keys => self.rebinding.advice(ui),
            Page::Hotkeys => self.hotkeys.advice(ui),
            _ => {}
        }
        let rows = |ui: &mut Ui| {
            match page {
                Page::Title | Page::Paused => return pause::show(ui, list, now),
                Page::Saves => return saves::show(ui, list, now.saves),
                Page::Levels => return levels::show(ui, list, &self.levels, now.progress),
                Page::Settings => return settings::show(ui, list, settings, now.window),
                Page::Keys => {
                    self.rebinding.show(ui, list, settings, &now.playback.world.stage.rules.actions)
                }
                Page::Hotkeys => self.hotkeys.show(ui, list, &mut settings.hotkeys),
                Page::Controls => {
                    ui.scroll_with_delta(vec2(0.0, -60.0 * steering.down as f32));
                    controls::show(ui, now);
                }
            }
            None
        };
        let scroll = ScrollArea::vertical()
            .drag_to_scroll(is_touched(ui.ctx()))
            .animated(false)
            .auto_shrink([false, true]);
        scroll.show(ui, rows).inner
    }

    fn message(&mut self, context: &Context) {
        let Some(message) = self.messages.first() else { return };
        let room = (context.screen_rect().size() - vec2(80.0, 170.0)).max(vec2(120.0, 40.0));
        let mut closes = pressed(context, &[Key::Escape, Key::Enter]);
        let area = egui::Modal::default_area("message".into()).order(egui::Order::Tooltip);
        egui::Modal::new("message".into()).area(area).frame(egui::Frame::NONE).show(context, |ui| {
            lacquer(ui, |ui| {
                ui.set_width(room.x.min(720.0));
                ui.label(RichText::new(message.title).size(24.0).color(theme::GOLD));
                let scroll = ScrollArea::vertical().max_height(room.y.min(360.0));
                scroll.show(ui, |ui| ui.add(egui::Label::new(message.text.clone()).wrap()));
                ui.add_space(8.0);
                let mut cursor = Cursor::default();
                closes |= List::new(&mut cursor, Steering::default()).labelled(ui, "Go on", 17.0).is_pressed;
            })
        });
        if closes {
            self.messages.remove(0);
        }
    }
}

/// The keys of a page. Gives whether its way back was clicked.
fn footer(ui: &Ui, foot: Rect, page: Page, has_version: bool) -> bool {
    let foot = foot.shrink2(vec2(INDENT, 0.0));
    let mut corner = foot.left_bottom() - vec2(0.0, 20.0);
    let (mut goes_back, device) = (false, Labels::of(ui.ctx()).device);
    let [back_key, arrows, enter] = match device {
        Device::Keyboard => ["Esc", "Arrows", "Enter"],
        Device::Gamepad => ["B", "Stick", "A"],
        Device::Touch => ["⏴", "", ""],
    };
    if page != Page::Title {
        let rect = Rect::from_min_size(corner, vec2(76.0, 20.0));
        let back = ui.interact(
            rect.expand(if device == Device::Touch { 14.0 } else { 6.0 }),
            "back".into(),
            Sense::CLICK,
        );
        back.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, "Back"));
        let color = if back.hovered() { theme::GOLD } else { theme::TEXT };
        Phrase::default()
            .hint(back_key, "Back")
            .lay_out(ui.painter(), 13.0, color, f32::MAX)
            .paint(ui.painter(), corner);
        corner.x = rect.right() + 10.0;
        goes_back = back.clicked();
    }
    if page != Page::Controls && device != Device::Touch {
        let keys = Phrase::default().hint(arrows, "Choose").hint(enter, "Select");
        keys.lay_out(ui.painter(), 13.0, theme::FAINT, f32::MAX).paint(ui.painter(), corner);
    }
    if page == Page::Title && has_version {
        look::write(ui.painter(), foot, Align2::RIGHT_BOTTOM, env!("CARGO_PKG_VERSION"), 13.0, theme::FAINT);
    }
    goes_back
}

#[cfg(test)]
mod tests;
