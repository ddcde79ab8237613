//! Who else runs the graph on the canvas, and a copy of it for one of them alone.

use std::collections::BTreeSet;

use egui::{Align2, Button, Context, RichText, Ui};
use glassmind_editor::{Plugin, Sheet, Slot, kinds::kind_and_name, theme, words::listed};

use super::{
    Editor,
    casting::{use_of, who_shares_an_entry},
    circuits::watched,
};
use crate::{
    document::FileKind,
    id::Id,
    project::name_of,
    workspace::{Use, Workspace},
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

    /// All who run a graph, in a sentence, if that is more than one.
    fn sharers(&mut self, graph: &str, workspace: &Workspace, world: &World) -> Option<String> {
        let mut users = users_here(graph, workspace, world);
        let count = users.len();
        if count >= MOST_COUNTED {
            users.truncate(2);
            users.push("many more".to_owned());
        }
        self.levels.take_if(|(known, _)| known != graph);
        let (_, levels) = self.levels.get_or_insert_with(|| {
            let paths = workspace.other_levels_with(graph);
            (graph.to_owned(), paths.iter().filter_map(|path| name_of(path)).map(str::to_owned).collect())
        });
        let elsewhere =
            format!("the level{} {}", if levels.len() == 1 { "" } else { "s" }, listed(levels.clone()));
        match (count, levels.len()) {
            (0 | 1, 0) => None,
            (0, _) => Some(elsewhere),
            (_, 0) => Some(listed(users)),
            _ => Some(format!("{}, and also {elsewhere}", listed(users))),
        }
    }

    /// The button in the canvas's corner.
    fn menu(
        &mut self,
        context: &Context,
        sheet: &Sheet,
        workspace: &Workspace,
        world: &World,
        offer: &mut Offer,
    ) {
        let title = match users_here(&sheet.name, workspace, world).len() {
            0 | 1 => "Used by…".to_owned(),
            count if count < MOST_COUNTED => format!("Shared by {count}"),
            _ => "Shared by many".to_owned(),
        };
        let area = egui::Area::new("sharing".into()).pivot(Align2::RIGHT_TOP).fade_in(false);
        area.fixed_pos(sheet.canvas.area.shrink(8.0).right_top()).show(context, |ui| {
            egui::menu::menu_custom_button(
                ui,
                Button::new(RichText::new(title).color(theme::FAINT))
                    .small()
                    .wrap_mode(egui::TextWrapMode::Extend),
                |ui| {
                    ui.set_width(300.0);
                    match self.sharers(&sheet.name, workspace, world) {
                        Some(sharers) => ui.label(format!("An edit to {} changes {sharers}.", sheet.name)),
                        None => ui.label(format!("Nothing shares {}.", sheet.name)),
                    };
                    offer.copy_button(ui);
                },
            );
        });
    }
}

/// In this level: the agents or circuits that run a graph, and the graphs that hold it.
fn users_here(graph: &str, workspace: &Workspace, world: &World) -> Vec<String> {
    let mut users: Vec<String> = match kind_and_name(graph) {
        (FileKind::Circuit, name) => {
            let instances =
                world.stage.circuits.instances.iter().filter(|it| it.circuit().name().as_str() == name);
            instances.take(MOST_COUNTED).map(|instance| instance.id.to_string()).collect()
        }
        (_, name) => {
            let agents = world.agents.iter().filter(|agent| agent.task.tree().name().as_str() == name);
            agents.take(MOST_COUNTED).map(|agent| world.body_of(agent).id.to_string()).collect()
        }
    };
    let parents = workspace.graphs.iter().filter(|it| it.holds(graph));
    users.extend(
        parents.map(|parent| format!("the {} {}", parent.kind().file_kind().keyword(), parent.short_name())),
    );
    users
}

/// The use of the graph that is being looked at.
enum Owner {
    /// An agent, or a circuit of the level.
    Entry(Id),
    /// The graph of this full name.
    Parent(String),
}

/// The offer of a copy, and the user's answer.
#[derive(Default)]
struct Offer {
    /// What the banner says from the first edit to a shared graph.
    warning: Option<String>,
    /// Whom the copy would be for, and what to call them.
    owner: Option<(Owner, String)>,
    is_taken: bool,
    is_declined: bool,
}

impl Offer {
    fn copy_button(&mut self, ui: &mut Ui) {
        let Some((_, name)) = &self.owner else { return };
        let help = "Gives it a graph of its own. Your unsaved edits go with the copy.";
        if ui.small_button(format!("Copy for {name} alone")).on_hover_text(help).clicked() {
            ui.close_menu();
            self.is_taken = true;
        }
    }
}

impl Plugin for Offer {
    fn fills(&self, slot: Slot) -> bool {
        slot == Slot::CanvasFoot && self.warning.is_some()
    }

    fn show(&mut self, _: Slot, ui: &mut Ui) {
        ui.label(self.warning.as_deref().unwrap_or_default());
        self.copy_button(ui);
        self.is_declined = ui.small_button("As intended").clicked();
    }
}

impl Editor {
    /// What floats over the canvas, with the game's word on who shares the graph.
    pub(super) fn overlays(&mut self, context: &Context, world: &World) {
        let name = self.nodes.sheet.name.clone();
        let Some(graph) = self.workspace.graphs.get(&name).filter(|graph| !graph.name.contains('#')) else {
            return self.nodes.overlays(context, &self.workspace, &mut ());
        };
        let mut offer = Offer { owner: self.owner(world), ..Offer::default() };
        if graph.is_dirty() && !graph.has_errors() && !self.sharing.dismissed.contains(&name) {
            offer.warning = self
                .sharing
                .sharers(&name, &self.workspace, world)
                .map(|it| format!("Your edits change {it}."));
        }
        self.sharing.menu(context, &self.nodes.sheet, &self.workspace, world, &mut offer);
        self.nodes.overlays(context, &self.workspace, &mut offer);
        if offer.is_declined {
            self.sharing.dismissed.insert(name);
        }
        if let Some((owner, name)) = offer.owner.filter(|_| offer.is_taken) {
            self.copy_for(owner, &name, world);
        }
    }

    fn owner(&self, world: &World) -> Option<(Owner, String)> {
        let sheet = &self.nodes.sheet;
        let uses_it =
            |parent: &&String| self.workspace.graphs.get(parent).is_some_and(|it| it.holds(&sheet.name));
        if let Some(parent) = sheet.trail.last().filter(uses_it) {
            return Some((Owner::Parent(parent.clone()), kind_and_name(parent).1.to_owned()));
        }
        if let Some((instance, "")) = watched(self.inspector.interest(), world) {
            return Some((Owner::Entry(instance.id.clone()), instance.id.to_string()));
        }
        let agent = self.chosen(world).filter(|agent| agent.task.tree().name().as_str() == sheet.name)?;
        Some((Owner::Entry(world.body_of(agent).id.clone()), who_shares_an_entry(agent, world)))
    }

    fn copy_for(&mut self, owner: Owner, name: &str, world: &World) {
        let (user, suffix) = match owner {
            Owner::Parent(parent) => (Ok(Use::Parent(parent)), name),
            Owner::Entry(id) => {
                (use_of(&id, &self.workspace, world), if id == name { name } else { "spawned" })
            }
        };
        let old = self.nodes.sheet.name.clone();
        let copied = user.and_then(|user| self.workspace.copy_for(&user, &old, suffix));
        let Some((copy, has_moved_edits)) = self.nodes.notices.accept(copied) else { return };
        // The way back stays, as the copy has taken the original's place in its parent.
        let trail = std::mem::take(&mut self.nodes.sheet.trail);
        self.nodes.open(&mut self.workspace, &copy);
        self.nodes.sheet.trail = trail;
        self.sharing.forget_levels();
        let rest = if has_moved_edits { format!(" {old} is as it was saved.") } else { String::new() };
        self.nodes.notices.tell(format!("{copy} is a copy for {name} alone.{rest}"));
    }
}
