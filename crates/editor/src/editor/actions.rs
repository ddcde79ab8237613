//! What each command does, and when it can be done.

use egui::Context;

use super::{Editor, Event, filing::Deed};
use crate::{
    Action, Attachment, Commands, Layout, Plan, Project,
    canvas::{Flow, ZOOM_STEP},
    commands::SelectedNode,
    document::{FileKind, Json},
    drafts::Way,
    graph_edit::{self, Refusal, states},
    kinds::kind_and_name,
    link::{Edit, Request, Scope},
    panels::{dock::DockTab, picker::Picker},
};

/// An edit that cannot fail, and that automatic layout follows.
fn surely(edit: impl FnOnce(&mut Json) + Send + Sync + 'static) -> Plan {
    Plan::new(Layout::Automatic, |root| {
        edit(root);
        Ok(())
    })
}

impl Editor {
    /// Which commands can be done now.
    pub fn commands(&self, project: &dyn Project) -> Commands {
        let (sheet, kind, store) = (&self.sheet, self.sheet.kind(), project.store());
        let draft = sheet.draft(project);
        let node = draft.zip(sheet.selected_node(project)).map(|(draft, node)| {
            let id = graph_edit::id_of(node);
            SelectedNode {
                place: graph_edit::parent_of(draft.root(), id)
                    .map(|(parent, place)| (place, parent.items_of("children").len())),
                is_linked: kind.is_linked(draft.root(), id),
                is_state: states::is_state(draft.root(), id),
                can_be_entered: sheet.can_enter(project, id),
                stands_for_a_graph: node.get(kind.reference_field()).is_some(),
            }
        });
        let card =
            sheet.selected().and_then(|id| sheet.graph.index_of(id)).map(|card| &sheet.graph.cards[card]);
        let has_children =
            sheet.selected_node(project).is_some_and(|it| graph_edit::children(it).next().is_some());
        let topic = self.home(project).map(|home| home.topic());
        let can_step = |way| topic.as_ref().is_some_and(|topic| store.can_step(topic, way));
        Commands {
            label: kind.traits().label,
            is_lesson: project.graphs().lesson().is_some(),
            has_circuits: project.kinds().contains(&FileKind::Circuit),
            can_undo: can_step(Way::Undo),
            can_redo: can_step(Way::Redo),
            is_dirty: self.is_subject_dirty(project),
            has_graph: draft.is_some(),
            // What an opened subtree shows belongs to another file.
            has_selection: sheet
                .canvas
                .selection
                .iter()
                .any(|id| !id.contains('/') || graph_edit::note_index(id).is_some()),
            node,
            can_fold: (has_children || card.is_some_and(|card| card.fold.is_some()))
                && !node.is_some_and(|node| node.can_be_entered),
            has_agent: self.link.snapshot.agent.is_some(),
            has_trail: !sheet.trail.is_empty(),
            has_breakpoints: !self.watch.breakpoints.is_empty(),
        }
    }

    pub(super) fn perform(
        &mut self,
        context: &Context,
        project: &mut dyn Project,
        action: Action,
    ) -> Result<(), Refusal> {
        let node = self.sheet.selected().unwrap_or_default().to_owned();
        let (at, sheet) = (self.sheet.creation_point(), &mut self.sheet);
        match action {
            Action::New | Action::NewCircuit => {
                let name = project.create(
                    if action == Action::New { FileKind::Tree } else { FileKind::Circuit },
                    "untitled",
                )?;
                self.open(project, &name);
            }
            Action::Open => self.pick(Picker::of_graphs(&self.sheet, project)),
            Action::Save => self.filing.defer(Deed::Save),
            Action::SaveAll => self.filing.defer(Deed::SaveAll),
            Action::Revert => self.revert(project),
            Action::Clear => {
                sheet.apply(project, surely(graph_edit::clear))?;
                self.notices.tell("Cleared. Undo brings it back.".to_owned());
            }
            Action::Validate => {
                self.dock.turn_to(DockTab::Problems, &mut self.panels);
                self.notices.tell(match sheet.draft(project).map_or(0, |draft| draft.findings.len()) {
                    0 => format!("{} is valid.", sheet.name),
                    count => format!("Problems: {count}. Click one to go to it."),
                });
            }
            Action::Undo => self.step_history(project, Way::Undo)?,
            Action::Redo => self.step_history(project, Way::Redo)?,
            Action::Copy => context.copy_text(sheet.copied(project)?),
            Action::Cut => {
                context.copy_text(sheet.copied(project)?);
                sheet.delete(project)?;
            }
            Action::Paste => {
                context.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
                self.events.push(Event::WantsClipboard);
            }
            Action::Duplicate => {
                sheet.duplicate(project)?;
                self.dock.tab = DockTab::Node;
            }
            Action::Delete => sheet.delete(project)?,
            Action::SelectAll => {
                sheet.canvas.selection = sheet.graph.cards.iter().map(|card| card.id.clone()).collect()
            }
            Action::SelectBranch => sheet.select_downstream(),
            Action::Create => {
                let attachment = sheet.machine_at(at).map_or(Attachment::Alone, Attachment::Below);
                self.pick(Picker::of_node_types(&self.sheet, project, attachment, at)?)
            }
            Action::InsertDecorator => {
                self.pick(Picker::of_node_types(&self.sheet, project, Attachment::Above(node), at)?)
            }
            Action::AddNote if sheet.graph.is_passing() => {
                return Err(
                    "Notes show on the whole graph, with no subtree open and nothing followed.".to_owned()
                );
            }
            Action::AddNote => {
                sheet.apply(
                    project,
                    Plan::creating(Layout::Kept, move |root| graph_edit::add_note(root, "Note", at)),
                )?;
                self.dock.tab = DockTab::Node;
                self.dock.node.has_new_note = true;
            }
            Action::Unlink => sheet.apply(project, sheet.kind().unlink(node))?,
            Action::MakeRoot => {
                sheet.edit(project, Layout::Kept, |tree| graph_edit::make_root(tree, &node))?
            }
            Action::MakeInitial => {
                sheet.edit(project, Layout::Kept, |tree| states::make_initial(tree, &node))?
            }
            Action::Earlier | Action::Later => sheet.edit(project, Layout::Automatic, |tree| {
                let place = graph_edit::parent_of(tree, &node).map_or(0, |(_, place)| place);
                graph_edit::reorder(
                    tree,
                    &node,
                    if action == Action::Later { place + 1 } else { place.saturating_sub(1) },
                )
            })?,
            Action::Extract => {
                let name = sheet.extract(project, &node)?;
                let is_moved = |id: &str| {
                    sheet.draft(project).is_some_and(|draft| graph_edit::find(draft.root(), id).is_none())
                };
                self.watch.follow_extraction(&sheet.name, &name, is_moved);
                let was_forced =
                    self.link.snapshot.nodes.iter().any(|(id, state)| state.forced.is_some() && is_moved(id));
                let freed = if was_forced { " Its nodes are no longer forced." } else { "" };
                self.notices.tell(format!(
                    "The branch is now the tree {name}. Double-click the node to open it.{freed}"
                ));
            }
            Action::OpenSubtree => self.open_within(project, &node)?,
            Action::OpenState => sheet.enter(&node),
            Action::Back => sheet.back(project)?,
            Action::Collapse => sheet.fold(project, &node)?,
            Action::Follow => sheet.toggle_following(),
            Action::Find => self.pick(Picker::of_nodes(&self.sheet, project)),
            Action::Tidy => {
                sheet.start_afresh();
                sheet.apply(project, surely(graph_edit::tidy))?;
            }
            Action::Turn => {
                sheet.start_afresh();
                let flow = if sheet.graph.flow == Flow::Down { Flow::Right } else { Flow::Down };
                sheet.apply(
                    project,
                    surely(move |tree| {
                        graph_edit::tidy(tree);
                        graph_edit::set_flow(tree, flow);
                    }),
                )?;
            }
            Action::Fit => sheet.canvas.keeps_fitting = true,
            Action::ZoomIn => sheet.canvas.zoom_by(ZOOM_STEP, sheet.canvas.area.center()),
            Action::ZoomOut => sheet.canvas.zoom_by(1.0 / ZOOM_STEP, sheet.canvas.area.center()),
            Action::Pause => self.link.ask(Request::Pause(!self.link.snapshot.paused)),
            Action::Step => self.link.ask(Request::Step),
            Action::Breakpoint => self.watch.toggle_breakpoint(&sheet.name, &node, self.watch.agent.clone()),
            Action::BreakpointForAny => self.watch.toggle_breakpoint(&sheet.name, &node, None),
            Action::ClearBreakpoints => self.watch.breakpoints.clear(),
            Action::ForceSuccess => self.force(Some(true))?,
            Action::ForceFailure => self.force(Some(false))?,
            Action::Unforce => self.force(None)?,
        }
        Ok(())
    }

    /// Opens the graph that a node stands for. One written inline is first given a name of its own.
    fn open_within(&mut self, project: &mut dyn Project, id: &str) -> Result<(), Refusal> {
        let (name, was_inline) = self.sheet.graph_within(project, id)?;
        // Of a circuit, it is that very copy which is watched.
        match self.link.snapshot.circuit.as_ref().and_then(|circuit| circuit.scope.clone()) {
            Some(outer) => self
                .watch
                .scopes
                .insert(name.clone(), Scope { prefix: format!("{}{id}/", outer.prefix), ..outer }),
            None => self.watch.scopes.remove(&name),
        };
        self.sheet.descend(project, &name)?;
        if was_inline {
            let (kind, short) = kind_and_name(&name);
            self.notices.tell(format!("It was written inline, and is now the {} {short}.", kind.keyword()));
        }
        Ok(())
    }

    /// The selected node, for the chosen agent, in every use of the tree on the canvas.
    fn force(&mut self, succeeds: Option<bool>) -> Result<(), Refusal> {
        let Some((agent, nodes)) =
            self.link.snapshot.agent.as_ref().map(|it| (it.id.clone(), it.selected.clone()))
        else {
            return Ok(());
        };
        if nodes.is_empty() {
            return Err(format!("{agent} is not running a tree with this node in it."));
        }
        for node in nodes {
            self.link.ask(Request::Edit(Edit::Force { agent: agent.clone(), node, succeeds }));
        }
        Ok(())
    }
}
