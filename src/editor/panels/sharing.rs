//! Who else runs the graph on the canvas, and a copy of it for one of them alone.

use std::collections::BTreeSet;

use egui::{Button, RichText, Ui};

use crate::{
    editor::{
        Editor, theme,
        workspace::{Use, kind_and_name, listed},
    },
    id::Id,
    playback::Playback,
    project::name_of,
    world::World,
};

/// So many users are counted by name. A crowd is not worth going through on every frame.
const MOST_COUNTED: usize = 100;

#[derive(Default)]
pub struct Sharing {
    /// A graph, and the other levels that use it. Finding them reads the whole project.
    levels: Option<(String, Vec<String>)>,
    /// The graphs whose banner has been put away.
    dismissed: BTreeSet<String>,
}

impl Sharing {
    pub fn forget_levels(&mut self) {
        self.levels = None;
    }
}

/// The use of the graph that is being looked at.
enum Owner {
    Agent(Id),
    Instance(Id),
    Parent(String),
}

impl Owner {
    fn name(&self) -> &str {
        match self {
            Self::Agent(id) | Self::Instance(id) => id,
            Self::Parent(name) => kind_and_name(name).1,
        }
    }
}

impl Editor {
    /// In this level: the agents or circuits that run it, and the graphs that hold it.
    fn users_here(&self, world: &World) -> Vec<String> {
        let name = kind_and_name(&self.current).1;
        let mut users: Vec<String> = if self.shows_circuit() {
            let instances =
                world.stage.circuits.instances.iter().filter(|it| it.circuit().name().as_str() == name);
            instances.take(MOST_COUNTED).map(|instance| instance.id.to_string()).collect()
        } else {
            let agents = world.agents.iter().filter(|agent| agent.task.tree().name().as_str() == name);
            agents.take(MOST_COUNTED).map(|agent| world.body_of(agent).id.to_string()).collect()
        };
        let parents = self.workspace.graphs().filter(|it| it.holds(&self.current));
        users.extend(parents.map(|graph| format!("the {} {}", graph.kind().keyword(), graph.short_name())));
        users
    }

    fn other_levels(&mut self) -> &[String] {
        self.sharing.levels.take_if(|(graph, _)| *graph != self.current);
        let find = || {
            let paths = self.workspace.other_levels_with(&self.current);
            (self.current.clone(), paths.iter().filter_map(|path| name_of(path)).map(str::to_owned).collect())
        };
        &self.sharing.levels.get_or_insert_with(find).1
    }

    fn owner(&self, world: &World) -> Option<Owner> {
        let uses_it = |parent: &&String| self.workspace.get(parent).is_some_and(|it| it.holds(&self.current));
        if let Some(parent) = self.trail.last().filter(uses_it) {
            return Some(Owner::Parent(parent.clone()));
        }
        if let Some((instance, "")) = self.watched(world) {
            return Some(Owner::Instance(instance.id.clone()));
        }
        let agent =
            self.live.chosen(world).filter(|agent| agent.task.tree().name().as_str() == self.current)?;
        Some(Owner::Agent(world.body_of(agent).id.clone()))
    }

    pub(super) fn is_shareable(&self) -> bool {
        self.draft().is_some_and(|graph| !graph.name.contains('#'))
    }

    /// All who run it, in a sentence, if that is more than one.
    fn sharers(&mut self, world: &World) -> Option<String> {
        let mut users = self.users_here(world);
        let (is_crowd, count) = (users.len() >= MOST_COUNTED, users.len());
        if is_crowd {
            users.truncate(2);
            users.push("many more".to_owned());
        }
        let levels = self.other_levels().to_vec();
        let elsewhere =
            format!("the level{} {}", if levels.len() == 1 { "" } else { "s" }, listed(levels.clone()));
        match (count, levels.len()) {
            (0 | 1, 0) => None,
            (0, _) => Some(elsewhere),
            (_, 0) => Some(listed(users)),
            _ => Some(format!("{}, and also {elsewhere}", listed(users))),
        }
    }

    pub(super) fn sharing_menu(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let title = match self.users_here(&playback.world).len() {
            0 | 1 => "Used by…".to_owned(),
            count if count < MOST_COUNTED => format!("Shared by {count}"),
            _ => "Shared by many".to_owned(),
        };
        let button = Button::new(RichText::new(title).color(theme::FAINT)).small();
        egui::menu::menu_custom_button(ui, button, |ui| {
            ui.set_width(300.0);
            match self.sharers(&playback.world) {
                Some(sharers) => ui.label(format!("An edit to {} changes {sharers}.", self.current)),
                None => ui.label(format!("Nothing shares {}.", self.current)),
            };
            self.copy_button(ui, playback);
        });
    }

    /// What the banner says from the first edit to a shared graph.
    pub(super) fn sharing_warning(&mut self, world: &World) -> Option<String> {
        let is_edited = self.draft().is_some_and(|graph| graph.is_dirty() && !graph.has_errors());
        if !is_edited || !self.is_shareable() || self.sharing.dismissed.contains(&self.current) {
            return None;
        }
        Some(format!("Your edits change {}.", self.sharers(world)?))
    }

    pub(super) fn sharing_row(&mut self, ui: &mut Ui, warning: &str, playback: &mut Playback) {
        ui.label(warning);
        self.copy_button(ui, playback);
        if ui.small_button("As intended").clicked() {
            self.sharing.dismissed.insert(self.current.clone());
        }
    }

    fn copy_button(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let Some(owner) = self.owner(&playback.world) else { return };
        let (user, name) = match &owner {
            Owner::Agent(id) => (None, self.who_shares_an_entry(id, &playback.world)),
            Owner::Instance(id) => (None, id.to_string()),
            Owner::Parent(parent) => (Some(Use::Parent(parent.clone())), owner.name().to_owned()),
        };
        let help = "Gives it a graph of its own. Your unsaved edits go with the copy.";
        if !ui.small_button(format!("Copy for {name} alone")).on_hover_text(help).clicked() {
            return;
        }
        ui.close_menu();
        let user = user.map_or_else(|| self.entries_of(owner.name(), &playback.world).map(Use::Entries), Ok);
        let suffix = if name == owner.name() { &name } else { "spawned" };
        let copied = user.and_then(|user| self.workspace.copy_for(&user, &self.current, suffix));
        let Some((copy, has_moved_edits)) = self.accept(copied) else { return };
        let old = self.current.clone();
        self.open(&copy);
        self.sharing.forget_levels();
        let rest = if has_moved_edits { format!(" {old} is as it was saved.") } else { String::new() };
        self.tell(format!("{copy} is a copy for {name} alone.{rest}"));
    }
}
