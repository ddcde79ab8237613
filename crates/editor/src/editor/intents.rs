//! Carries out what the panels have asked for.

use std::hash::BuildHasher;

use egui::Context;
use glassmind_core::Point;
use serde_json::Value as Plain;

use super::{Editor, Event};
use crate::{
    Intent, Place, Project,
    document::Json,
    expr::Value,
    graph_edit::{self, Refusal},
    link::{Edit, GraphSource, Request, Scope},
    panels::{dock::DockTab, picker::Picker},
    project::renamed,
    timeline,
    widgets::{number, take_refusal},
};

impl Editor {
    /// Carries out the [intents](Self::intents), and then a save that was waiting for a field. Call after the panels.
    pub fn carry_out(&mut self, context: &Context, project: &mut dyn Project) {
        for intent in std::mem::take(&mut self.intents) {
            self.act(context, project, intent);
        }
        self.sheet.follow(project, &self.link.snapshot);
        if let Some(why) = take_refusal(context) {
            self.notices.refuse(why);
        }
        self.notices.stamp(context.cumulative_pass_nr(), project.store().revision());
        self.do_what_is_due(context, project);
    }

    /// Carries out one intent now, or says why not.
    pub fn act(&mut self, context: &Context, project: &mut dyn Project, intent: Intent) {
        // A notice stands until a file changes, another graph is opened, or play goes on.
        let before = (project.store().revision(), self.sheet.name.clone(), self.link.snapshot.paused);
        let standing = std::mem::take(&mut self.notices);
        let result = self.try_to_act(context, project, intent);
        self.sheet.refresh(project);
        match result {
            Err(refusal) => self.notices.refuse(refusal),
            Ok(())
                if self.notices.shown().is_none()
                    && before
                        == (
                            project.store().revision(),
                            self.sheet.name.clone(),
                            self.link.snapshot.paused,
                        ) =>
            {
                self.notices = standing
            }
            Ok(()) => {}
        }
    }

    fn try_to_act(
        &mut self,
        context: &Context,
        project: &mut dyn Project,
        intent: Intent,
    ) -> Result<(), Refusal> {
        match intent {
            Intent::Perform(action) if self.commands(project).can(action) => {
                self.perform(context, project, action)?
            }
            Intent::Perform(_) => {}
            Intent::Open(name) => self.open(project, &name),
            Intent::Descend(name) => self.sheet.descend(project, &name)?,
            Intent::Reveal(id) => self.sheet.reveal(project, &id)?,
            Intent::RevealIn(name, id) => {
                self.sheet.descend(project, &name)?;
                self.sheet.reveal(project, &id)?;
            }
            Intent::RevealInAgent(id) => self.reveal_in_agent(project, &id)?,
            Intent::ShowProblems => self.dock.turn_to(DockTab::Problems, &mut self.panels),
            Intent::Apply(plan) => self.sheet.apply(project, plan)?,
            Intent::Move(by) => self.sheet.move_selection(project, by, None)?,
            Intent::MoveInto(machine, by) => self.sheet.move_selection(project, by, Some(&machine))?,
            Intent::Fold(id) => self.sheet.fold(project, &id)?,
            Intent::Palette(attachment, at) => {
                self.pick(Picker::of_node_types(&self.sheet, project, attachment, at)?)
            }
            Intent::Place(piece, pointer) => {
                self.sheet.place(project, &piece, pointer)?;
                self.dock.tab = DockTab::Node;
            }
            Intent::Create(type_name, attachment, at) => {
                self.sheet.create(project, &type_name, attachment, at)?;
                self.dock.tab = DockTab::Node;
            }
            Intent::Paste(text) => {
                self.sheet.paste(project, &text, self.sheet.creation_point())?;
                self.dock.tab = DockTab::Node;
            }
            Intent::Write(place, value) => self.write(project, place, value)?,
            Intent::PickPoint(place) => self.sheet.picking = Some(place),
            Intent::RenameGraph(name) => {
                let others = project.rename_graph(&self.sheet.name, &name)?;
                self.notices.tell(renamed(project.store(), &name, others));
                self.settle(project);
            }
            Intent::RenameNode(old, new) => {
                let others = project.rename_node(&self.sheet.name, &old, &new)?;
                if !others.is_empty() {
                    self.notices.tell(renamed(project.store(), &new, others));
                }
                self.watch.follow_node(&self.sheet.name, &old, &new);
                self.sheet.follow_node(&old, &new);
            }
            Intent::Choose(agent) => self.choose(agent),
            Intent::Assign(tree) => self.assign(project, &tree)?,
            Intent::WatchInstance(instance) => {
                self.watch.scopes.insert(self.sheet.name.clone(), Scope { instance, prefix: String::new() });
            }
            Intent::FollowKey(key) => {
                self.watch.key = key;
                self.sheet.canvas.selection.clear();
            }
            Intent::Plot(of) => {
                self.watch.toggle_plot(of)?;
                self.panels.set_folded(timeline::PANEL, false);
            }
            Intent::AskWhy => {
                // Another process may be serving others, who must not wait for a question.
                if !self.link.is_remote {
                    self.link.ask(Request::Pause(true));
                }
                self.dock.turn_to(DockTab::Why, &mut self.panels);
                self.watch.key = None;
                self.sheet.canvas.selection.clear();
                self.events.push(Event::AskedWhy);
            }
            Intent::UseDrafts => project.drafts_mut().1.apply_again(),
            Intent::Resolve(file, keeps_draft) => project.drafts_mut().0.resolve(file, keeps_draft),
            Intent::Refuse(why) => return Err(why),
            Intent::Ask(request) => self.link.ask(request),
        }
        Ok(())
    }

    pub(super) fn pick(&mut self, picker: Picker) {
        self.focus.has_keyboard = true;
        self.picker = Some(picker);
    }

    /// Call when the world is clicked. Gives whether the editor was waiting for a point, and has taken it.
    pub fn pick_point(&mut self, point: Point) -> bool {
        let Some(place) = self.sheet.picking.take() else { return false };
        let rounded = point.to_array().map(|it| number((it * 10.0).round() / 10.0));
        self.intents.push(Intent::Write(place, Some(rounded.into())));
        true
    }

    fn write(
        &mut self,
        project: &mut dyn Project,
        place: Place,
        value: Option<Plain>,
    ) -> Result<(), Refusal> {
        let gesture = Some(xxhash_rust::xxh3::Xxh3DefaultBuilder.hash_one((&place, self.focus.gesture())));
        let (store, graphs) = project.drafts_mut();
        let (node, path) = match place {
            Place::Node(id, path) => (Some(id), path),
            Place::Graph(path) => (None, path),
            Place::Agent(agent, key) => {
                let value = value.as_ref().map_or(Value::Null, Value::from_plain);
                self.link.ask(Request::Edit(Edit::SetKey { agent, key, value }));
                return Ok(());
            }
        };
        let (path, json) = (Vec::from_iter(path.iter().map(String::as_str)), value.map(Json::from));
        graphs.edit(store, &self.sheet.name, gesture, |root| match &node {
            Some(id) => graph_edit::set_field(root, id, &path, json),
            None => graph_edit::set_tree_field(root, &path, json),
        })
    }

    fn assign(&mut self, project: &mut dyn Project, name: &str) -> Result<(), Refusal> {
        let Some(agent) = self.watch.agent.clone() else { return Ok(()) };
        self.sheet.open(project, name)?;
        let valid = self
            .sheet
            .draft(project)
            .filter(|graph| !graph.has_errors())
            .and_then(|graph| graph.last_valid.clone());
        let Some(GraphSource::Tree(tree)) = valid else {
            return Err(format!("{name} has problems, so {agent} keeps its tree."));
        };
        self.link.ask(Request::Edit(Edit::Assign { agent, tree }));
        Ok(())
    }

    fn reveal_in_agent(&mut self, project: &mut dyn Project, mut id: &str) -> Result<(), Refusal> {
        let Some(agent) = &self.link.snapshot.agent else { return Ok(()) };
        while let Some((call, inner)) = id.rsplit_once('/') {
            if let Some(file) = agent.calls.get(call).filter(|file| project.graphs().get(file).is_some()) {
                self.sheet.descend(project, file)?;
                return self.sheet.reveal(project, inner);
            }
            // An inline subtree has no canvas of its own.
            id = call;
        }
        self.sheet.open(project, &agent.tree)?;
        self.sheet.reveal(project, id)
    }
}
