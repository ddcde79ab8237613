//! Finds a place for a node of a [lesson](Lesson)'s palette, so that one click or one drag adds it and links it.

use egui::{Pos2, Vec2};

use super::Sheet;
use crate::{
    Attachment, Intent, Layout, Plan, Project, Splice,
    canvas::{Gesture, Hit},
    document::Json,
    graph_edit::{self, Refusal, id_of, states, wires},
    kinds::Shown,
    project::{Lesson, Shelf},
    tree::NodeKind,
};

/// How far above and below the pointer a wire is looked for, in screen points.
const WIRE_REACH: [f32; 5] = [0.0, -14.0, 14.0, -28.0, 28.0];

impl Sheet {
    /// The lesson's node with this id.
    pub(super) fn piece(&self, lesson: &dyn Lesson, id: &str) -> Result<Json, Refusal> {
        let piece = lesson.palette(&self.name).iter().find(|piece| id_of(piece) == id);
        piece.cloned().ok_or_else(|| format!("{id} cannot be added here."))
    }

    /// `pointer` is where on the screen it was dropped, if it was.
    pub(crate) fn place(
        &mut self,
        project: &mut dyn Project,
        piece: &str,
        pointer: Option<Pos2>,
    ) -> Result<(), Refusal> {
        let lesson = project.graphs().lesson().ok_or("There is no palette.")?;
        let (node, root) = (self.piece(lesson, piece)?, project.graphs().require(&self.name)?.root());
        let shown = Shown { root, graph: &self.graph, library: &Shelf(project) };
        let plan = match wires::is_circuit(root) {
            true => self.in_circuit(shown, node, pointer),
            false => self.in_tree(shown, lesson, node, pointer)?,
        };
        self.apply(project, plan)?;
        self.canvas.keeps_fitting = true;
        Ok(())
    }

    /// Into the wire that it was dropped on, or else by itself.
    fn in_circuit(&self, shown: Shown, node: Json, pointer: Option<Pos2>) -> Plan {
        let below = self.graph.bounds().center_bottom() + Vec2::new(-55.0, 50.0);
        let at = pointer.map_or(below, |pointer| self.canvas.to_graph(pointer));
        let Some(splice) = pointer.and_then(|pointer| self.splice_near(shown, pointer)) else {
            return self.kind().attach(shown, node, Attachment::Alone, at);
        };
        let plan = self.kind().attach(shown, node, Attachment::Wired(splice), at);
        let edit = move |circuit: &mut Json| (plan.edit)(circuit).inspect(|_| graph_edit::tidy(circuit));
        Plan { layout: Layout::Automatic, edit: Box::new(edit) }
    }

    /// How a node would go into the wire that is near a point of the screen.
    fn splice_near(&self, shown: Shown, pointer: Pos2) -> Option<Splice> {
        let mut hits = WIRE_REACH.iter().map(|&down| self.canvas.hit(&self.graph, pointer + Vec2::Y * down));
        let wire = hits.find(|hit| matches!(hit, Hit::Wire(_)))?;
        match self.kind().interpret(shown, Gesture::Open(wire), Pos2::ZERO)? {
            Intent::Palette(Attachment::Wired(splice), _) => Some(splice),
            _ => None,
        }
    }

    /// In a lesson, a gate with no wires goes into the wire that it is dragged onto.
    pub(super) fn drop_on_wire(&self, project: &dyn Project) -> Option<Plan> {
        let (root, id) =
            (project.graphs().lesson().and(self.draft(project))?.root(), self.selected()?.to_owned());
        let card = self.graph.index_of(&id)?;
        if self.graph.wires.iter().any(|wire| wire.from.card == card || wire.to.card == card) {
            return None;
        }
        let shown = Shown { root, graph: &self.graph, library: &Shelf(project) };
        let Splice { from, to, replaces } =
            self.splice_near(shown, self.canvas.to_screen(self.canvas.pointer))?;
        let (from, to) = from.zip(to)?;
        Some(Plan::new(Layout::Automatic, move |circuit| {
            wires::cut(circuit, &replaces);
            wires::connect(circuit, &from, &id)?;
            wires::connect(circuit, &id, &to)?;
            graph_edit::tidy(circuit);
            Ok(())
        }))
    }

    /// In a lesson, Delete takes the wire of a circuit that is pointed at, and not the node that it enters.
    pub(super) fn cut_hovered_wire(&self, project: &dyn Project) -> Option<Plan> {
        let root = project.graphs().lesson().and(self.draft(project))?.root();
        let Hit::Wire(wire) = self.canvas.hovered else { return None };
        let entry = self.graph.wires.get(wire).filter(|_| self.is_hovered && wires::is_circuit(root))?.entry;
        Some(Plan::new(Layout::Kept, move |circuit| {
            wires::cut(circuit, &[entry].into());
            Ok(())
        }))
    }

    /// Under the nearest node that takes it, starting from the one that it was dropped on or the selected one.
    fn in_tree(
        &self,
        shown: Shown,
        lesson: &dyn Lesson,
        node: Json,
        pointer: Option<Pos2>,
    ) -> Result<Plan, Refusal> {
        let (tree, at) = (shown.root, pointer.map(|pointer| self.canvas.to_graph(pointer)));
        let kind_of = |node| self.kind().type_of(shown.library.vocabulary(), node).and_then(|it| it.kind);
        let dropped_on = pointer.and_then(|pointer| self.canvas.hit(&self.graph, pointer).card());
        let start = dropped_on.map(|card| self.graph.cards[card].id.as_str()).or(self.selected_owner());
        let start = start.and_then(|id| graph_edit::find(tree, id));
        let above = |child: &Json, node| {
            self.kind().attach(shown, node, Attachment::Above(id_of(child).to_owned()), Pos2::ZERO)
        };
        let may_move = |child: &&Json| lesson.is_loose(&self.name, id_of(child));
        if let Some(child) = start.filter(may_move).filter(|_| kind_of(&node) == Some(NodeKind::Decorator)) {
            return Ok(above(child, node));
        }
        let has_room = |parent: &&Json| {
            let is_empty = graph_edit::children(parent).next().is_none();
            let holds = match self.kind().type_of(shown.library.vocabulary(), parent).and_then(|it| it.kind) {
                Some(NodeKind::Composite) => true,
                Some(NodeKind::Decorator) => is_empty,
                _ => false,
            };
            holds && lesson.takes_children(&self.name, id_of(parent))
        };
        let upward =
            start.into_iter().flat_map(|it| [it].into_iter().chain(graph_edit::ancestors(tree, id_of(it))));
        if let Some(parent) = upward.chain(graph_edit::nodes(tree)).find(has_room) {
            return Ok(self.below(shown, parent, node, at));
        }
        match tree.get("root") {
            Some(root) if lesson.is_added(&self.name, id_of(root)) => match kind_of(&node) {
                Some(NodeKind::Leaf) => {
                    Err(format!("{} cannot hold other nodes. Add one that can.", id_of(root)))
                }
                _ => Ok(above(root, node)),
            },
            // The tree has only a stand-in so far.
            root => {
                let old = root.map(|root| id_of(root).to_owned()).into_iter().collect();
                Ok(Plan::creating(Layout::Automatic, move |tree| {
                    graph_edit::delete(tree, &old)?;
                    graph_edit::add(tree, node, Pos2::ZERO)
                }))
            }
        }
    }

    /// Among the children where it was dropped, or else last.
    fn below(&self, shown: Shown, parent: &Json, node: Json, at: Option<Pos2>) -> Plan {
        let (graph, id) = (&self.graph, id_of(parent).to_owned());
        if let Some(at) = at.filter(|_| states::is_machine(parent)) {
            return self.kind().attach(shown, node, Attachment::Below(id), at);
        }
        let own = graph.wires.iter().filter(|wire| graph.cards[wire.from.card].id == id);
        let is_on_parent =
            |at: &Pos2| graph.index_of(&id).is_some_and(|it| graph.cards[it].rect.contains(*at));
        let place = at.filter(|at| !is_on_parent(at)).map(|at| {
            let is_before = |wire: &&crate::canvas::Wire| {
                (at - graph.cards[wire.to.card].rect.center()).dot(graph.heading(wire.to).yx()) > 0.0
            };
            own.filter(is_before).count()
        });
        Plan::creating(Layout::Automatic, move |tree| {
            let child = graph_edit::add(tree, node, Pos2::ZERO)?;
            graph_edit::link(tree, &id, &child, false)?;
            graph_edit::reorder(tree, &child, place.unwrap_or(usize::MAX))?;
            graph_edit::tidy(tree);
            Ok(child)
        })
    }
}
