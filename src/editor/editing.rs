//! The edits that take more than one call to `graph_edit`, or more than one tree.

use std::collections::BTreeSet;

use egui::{Pos2, Vec2};
use serde_json::{Value as Plain, json};

use super::{
    Editor,
    canvas::LEVEL_GAP,
    circuit::Splice,
    drafts::FileId,
    graph_edit::{self, Refusal, id_of},
    panels::DockTab,
    workspace::{full_name, kind_and_name, reference_field},
};
use crate::{
    document::{Document, Field, FileKind, Json, Problems, Shape},
    expr::Value,
    id::Id,
    playback::Playback,
    tree::{NodeKind, SUBTREE},
    world::{Command, World},
};

/// How a new node joins the tree.
#[derive(Clone, Debug, PartialEq)]
pub enum Attachment {
    Alone,
    Below(String),
    /// Between this node and its parent, with room made for it.
    Above(String),
    /// The same, at the place where a wire was dropped.
    ParentOf(String),
    /// In a circuit.
    Wired(Splice),
}

/// A value that a widget or a click in the world writes.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Place {
    /// A field of a node or a note.
    Node(String, Vec<String>),
    /// A field of the tree itself.
    Tree(Vec<String>),
    /// A key on an agent's blackboard.
    Agent(Id, Id),
}

/// A new node, with a starting value for each parameter that it cannot do without.
pub fn new_node(type_name: &str, fields: &[Field]) -> Json {
    let starter = |field: &Field| match field.shape {
        Shape::Key => json!("key"),
        Shape::Expression => json!("true"),
        Shape::Reference(FileKind::Circuit) => json!(""),
        Shape::Reference(_) => json!(crate::world::format::DEFAULT_TREE),
        Shape::Point | Shape::Target if field.bindable => json!("$self.home"),
        ref shape => super::panels::starting_value(shape),
    };
    let required = fields.iter().filter(|field| field.required).map(|field| (field.name, starter(field)));
    Plain::from_iter([("type", json!(type_name))].into_iter().chain(required)).into()
}

impl Editor {
    pub(super) fn edit_surely(&mut self, edit: impl FnOnce(&mut Json)) {
        self.edit(|tree| {
            edit(tree);
            Ok(())
        });
    }

    /// An edit after which the other nodes stay where they are, as automatic layout would move them.
    pub(super) fn rearrange<T>(&mut self, edit: impl FnOnce(&mut Json) -> Result<T, Refusal>) -> Option<T> {
        let graph = self.view.graph.clone();
        self.view.canvas.keeps_fitting = false;
        self.edit(|tree| {
            let original = tree.clone();
            let nodes = graph.cards.iter().filter(|card| card.badge.is_some());
            graph_edit::pin(tree, nodes.map(|card| (card.id.as_str(), graph.flow.anchor(card.rect))))?;
            let pinned = tree.clone();
            let result = edit(tree)?;
            if *tree == pinned {
                *tree = original;
            }
            Ok(result)
        })
    }

    pub(super) fn write(&mut self, place: &Place, value: Option<Plain>, playback: &mut Playback) {
        let gesture = Some(std::hash::BuildHasher::hash_one(
            &xxhash_rust::xxh3::Xxh3DefaultBuilder,
            (place, self.gesture),
        ));
        let json = value.clone().map(Json::from);
        let written = match place {
            Place::Node(id, path) => self
                .workspace
                .edit(&self.current, gesture, |tree| graph_edit::set_field(tree, id, &as_strs(path), json)),
            Place::Tree(path) => self
                .workspace
                .edit(&self.current, gesture, |tree| graph_edit::set_tree_field(tree, &as_strs(path), json)),
            Place::Agent(agent, key) => {
                let value = value.as_ref().map_or(Value::Null, Value::from_plain);
                return playback.command(Command::SetKey { agent: agent.clone(), key: key.clone(), value });
            }
        };
        self.accept(written);
    }

    /// Under the pointer, or if that has left the canvas, in its middle.
    pub(super) fn creation_point(&self) -> Pos2 {
        let canvas = &self.view.canvas;
        let point = self.view.menu_target.at.unwrap_or(canvas.pointer);
        let is_inside = self.view.menu_target.at.is_some()
            || (self.view.is_hovered && canvas.area.contains(canvas.to_screen(point)));
        if is_inside { point } else { canvas.to_graph(canvas.area.center()) }
    }

    fn takes_one_child(&self, id: &str) -> bool {
        let node = self.draft().and_then(|draft| graph_edit::find(draft.tree(), id));
        let node_type =
            node.and_then(|node| self.workspace.project.registry.node_type(node.text_of("type")?));
        node_type.is_some_and(|node_type| node_type.info.kind == NodeKind::Decorator)
    }

    /// The fields that parents read from their children.
    fn inherited_fields(&self) -> Vec<&'static str> {
        self.workspace
            .project
            .registry
            .node_types()
            .flat_map(|node_type| &node_type.child_fields)
            .map(|field| field.name)
            .collect()
    }

    /// A decorator's new child takes the place of its old one.
    pub(super) fn link(&mut self, parent: &str, child: &str) {
        let alone = self.takes_one_child(parent);
        self.rearrange(|tree| {
            graph_edit::link(tree, parent, child, alone)?;
            graph_edit::set_collapsed(tree, parent, false)
        });
    }

    /// The help and the parameters of a node type, for the kind of graph on the canvas.
    pub(super) fn about(&self, type_name: &str) -> Option<(&'static str, &[Field])> {
        let registry = &self.workspace.project.registry;
        if self.shows_circuit() {
            registry.gates().gate_type(type_name).map(|known| (known.info.help, &known.fields[..]))
        } else {
            registry.node_type(type_name).map(|known| (known.info.help, &known.fields[..]))
        }
    }

    pub(super) fn create(&mut self, type_name: &str, attachment: &Attachment, at: Pos2) {
        let Some(node) = self.about(type_name).map(|(_, fields)| new_node(type_name, fields)) else { return };
        let inherited = self.inherited_fields();
        let created = match attachment {
            Attachment::Alone => self.rearrange(|tree| graph_edit::add(tree, node, at)),
            Attachment::Wired(splice) => self.splice(node, splice, at),
            Attachment::Below(parent) => {
                let alone = self.takes_one_child(parent);
                self.rearrange(|tree| {
                    let id = graph_edit::add(tree, node, at)?;
                    graph_edit::set_collapsed(tree, parent, false)?;
                    graph_edit::link(tree, parent, &id, alone).map(|()| id)
                })
            }
            Attachment::Above(child) => {
                let flow = self.view.graph.flow;
                let room = flow.vector(0.0, flow.vector(160.0, 70.0).y + LEVEL_GAP);
                self.edit(|tree| graph_edit::wrap(tree, child, node, &inherited, room))
            }
            Attachment::ParentOf(child) => self.rearrange(|tree| {
                let id = graph_edit::wrap(tree, child, node, &inherited, Vec2::ZERO)?;
                graph_edit::pin(tree, [(id.as_str(), at)]).map(|()| id)
            }),
        };
        self.select(created);
    }

    pub(super) fn add_note(&mut self) {
        let at = self.creation_point();
        let note = self.rearrange(|tree| graph_edit::add_note(tree, "Note", at));
        self.has_new_note = note.is_some();
        self.select(note);
    }

    fn select(&mut self, ids: impl IntoIterator<Item = String>) {
        self.view.canvas.selection = ids.into_iter().collect();
        self.dock = DockTab::Node;
    }

    /// Selects a node and brings it into view, expanding whatever hides it.
    pub(super) fn reveal(&mut self, id: &str) {
        if self.view.graph.index_of(id).is_none() {
            self.edit(|tree| {
                let above: Vec<_> =
                    graph_edit::ancestors(tree, id).map(|node| id_of(node).to_owned()).collect();
                above.iter().try_for_each(|node| graph_edit::set_collapsed(tree, node, false))
            });
        }
        if let Some(card) = self.view.graph.index_of(id) {
            self.view.canvas.selection = [id.to_owned()].into();
            self.view.canvas.reveal(&self.view.graph.cards[card]);
        }
    }

    /// The selection, with all that its collapsed nodes hide.
    pub(super) fn whole_selection(&self) -> BTreeSet<String> {
        let mut ids = self.view.canvas.selection.clone();
        if let Some(tree) = self.draft().map(|draft| draft.tree()) {
            let folded =
                graph_edit::collapsed(tree).into_iter().filter(|id| self.view.canvas.selection.contains(*id));
            ids.extend(
                folded
                    .filter_map(|id| graph_edit::find(tree, id))
                    .flat_map(graph_edit::branch)
                    .map(|node| id_of(node).to_owned()),
            );
        }
        ids
    }

    pub(super) fn delete(&mut self) {
        let ids = self.whole_selection();
        self.rearrange(|tree| graph_edit::delete(tree, &ids));
        // A note's id is its place in the list, which another has now taken.
        self.view.canvas.selection.clear();
    }

    pub(super) fn copied(&mut self) -> Option<String> {
        let (mut tree, graph) = (self.draft()?.tree().clone(), &self.view.graph);
        let anchors = graph
            .cards
            .iter()
            .filter(|card| card.badge.is_some())
            .map(|card| (card.id.as_str(), graph.flow.anchor(card.rect)));
        let text = graph_edit::pin(&mut tree, anchors)
            .and_then(|()| graph_edit::copy(&tree, &self.whole_selection()));
        self.accept(text)
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.paste_at(text, self.creation_point());
    }

    fn paste_at(&mut self, text: &str, at: Pos2) {
        if let Some(ids) = self.rearrange(|tree| graph_edit::paste(tree, text, at)) {
            self.select(ids);
        }
    }

    pub(super) fn duplicate(&mut self) {
        let graph = self.view.graph.clone();
        let chosen = graph.cards.iter().filter(|card| self.view.canvas.selection.contains(&card.id));
        let rects: Vec<_> = chosen.map(|card| card.rect).collect();
        if let Some((first, text)) = rects.first().zip(self.copied()) {
            self.paste_at(&text, graph.flow.anchor(*first) + graph.way_to_free_room(&rects));
        }
    }

    /// Moves a branch into a tree of its own, which shares every key that the branch uses.
    pub(super) fn extract(&mut self, id: &str) {
        let Some(document) = self.document() else { return };
        let Some(mut branch) = graph_edit::find(&document.root, id).cloned() else { return };
        let inherited = self.inherited_fields();
        for field in inherited.iter() {
            branch.remove(field);
        }
        let Some(keys) = self.keys_used_by(&branch) else {
            self.accept::<()>(Err(
                "Mend this branch's problems first: it is not clear which keys it uses.".to_owned()
            ));
            return;
        };
        let gone: BTreeSet<_> =
            graph_edit::branch(&branch).into_iter().skip(1).map(|node| id_of(node).to_owned()).collect();
        let extracted = self.workspace.split(&self.current, id, |tree, name| {
            let mut call = json!({ "id": id, "type": SUBTREE, "tree": name });
            if !keys.is_empty() {
                call["with"] = keys.iter().map(|key| (key.as_str(), format!("${key}"))).collect();
            }
            graph_edit::replace(tree, id, call.into(), &inherited)?;
            graph_edit::set_collapsed(tree, id, false)?;
            graph_edit::delete(tree, &gone)?;
            let mut subtree = graph_edit::blank(FileKind::Tree, name);
            graph_edit::attach_top(&mut subtree, branch)?;
            Ok(subtree)
        });
        self.refresh_graph();
        if let Some(name) = self.accept(extracted) {
            self.tell(format!("The branch is now the tree {name}. Double-click the node to open it."));
        }
    }

    fn keys_used_by(&self, branch: &Json) -> Option<Vec<Id>> {
        let mut problems = Problems::default();
        let alone = Document::from_text(
            "branch",
            &json!({ "kind": "tree", "root": branch.to_plain() }).to_string(),
            &mut problems,
        )?;
        let tree = self.workspace.loader(&self.workspace.drafted()).tree_named(
            &self.current,
            &alone,
            &mut problems,
        )?;
        Some(tree.keys.names().iter().filter(|key| !key.contains('/')).cloned().collect())
    }

    /// Opens the graph that a node stands for. One written inline is first given a name of its own.
    pub(super) fn open_subtree(&mut self, id: &str, world: &World) {
        let (kind, field) = (self.kind(), reference_field(self.kind()));
        let Some(reference) =
            self.draft().and_then(|draft| graph_edit::find(draft.tree(), id)?.get(field)).cloned()
        else {
            return;
        };
        let is_inline = reference.is_object();
        let name = match reference.as_str() {
            Some(name) => Ok(full_name(kind, name)),
            None if is_inline => self.workspace.split(&self.current, id, |graph, name| {
                graph_edit::set_field(graph, id, &[field], Some(name.into()))?;
                let mut inner = Json::from(reference.value);
                graph_edit::set_tree_field(&mut inner, &["kind"], Some(kind.keyword().into()))?;
                Ok(inner)
            }),
            None => Err(format!("Give this node's {field} a name first.")),
        };
        let Some(name) = self.accept(name) else { return };
        self.watch_within(id, &name, world);
        self.descend(&name);
        if is_inline {
            self.tell(format!(
                "It was written inline, and is now the {} {}.",
                kind.keyword(),
                kind_and_name(&name).1
            ));
        }
    }

    pub(super) fn new_graph(&mut self, kind: FileKind) {
        let created = self.workspace.create(kind, "untitled");
        if let Some(name) = self.accept(created) {
            self.trail.clear();
            self.open(&name);
        }
    }

    pub(super) fn rename(&mut self, name: &str, playback: &mut Playback) {
        let renamed = self.workspace.rename_graph(&self.current, name);
        if let Some(others) = self.accept(renamed) {
            self.tell(self.renamed(name, others));
            self.settle(playback);
        }
    }

    pub(super) fn rename_node(&mut self, old: &str, new: &str) {
        let renamed = self.workspace.rename_node(&self.current, old, new);
        self.refresh_graph();
        let Some(others) = self.accept(renamed) else { return };
        if !others.is_empty() {
            self.tell(self.renamed(new, others));
        }
        self.view.canvas.selection = [new.to_owned()].into();
        if let Some(agent) = self.live.breakpoints.remove(&(self.current.clone(), old.to_owned())) {
            self.live.breakpoints.insert((self.current.clone(), new.to_owned()), agent);
        }
    }

    pub(super) fn renamed(&self, name: &str, others: BTreeSet<FileId>) -> String {
        let also = if others.is_empty() {
            String::new()
        } else {
            format!(", also in {}", self.workspace.listed(others))
        };
        format!("Renamed to {name}{also}. It is not saved yet.")
    }

    /// For the chosen agent, in every use of the tree on the canvas.
    pub(super) fn force(&mut self, id: &str, succeeds: Option<bool>, playback: &mut Playback) {
        let Some((agent, chosen)) = self.live.chosen_id().zip(self.live.chosen(&playback.world)) else {
            return;
        };
        let tree = chosen.task.tree().clone();
        let nodes: Vec<_> = tree.nodes_from(&self.current).filter(|(_, local)| *local == id).collect();
        for (node, _) in &nodes {
            playback.command(Command::Force {
                agent: agent.clone(),
                node: tree.labels[*node as usize].id.clone(),
                succeeds,
            });
        }
        if nodes.is_empty() {
            self.accept::<()>(Err(format!("{agent} is not running a tree with this node in it.")));
        }
    }
}

fn as_strs(path: &[String]) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}
