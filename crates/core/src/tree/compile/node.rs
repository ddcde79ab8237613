//! Compiles one node and its children.

use super::{Compiler, OpenTree};
use crate::{
    document::{Field, Json, Shape, check, check_members, did_you_mean, quoted},
    tree::{
        Host, NodeKind, Params,
        compiled::{Node, NodeLabel},
        format::NODE_FIELDS,
        machine,
        nodes::SUBTREE,
        registry::{NodeType, Registered},
        result_bits::{ChildResults, ResultBits},
    },
};

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub parent: u32,
    /// The fields that the parent reads from its children; `None` if the parent is not known.
    pub parent_fields: Option<&'a [Field]>,
    /// Whether the parent keeps a word on each child.
    pub is_marked: bool,
}

impl<'a, H: Host> Compiler<'a, H> {
    /// The node's index. After an error the output is never run, so it only has to stay safe to build on.
    pub(super) fn node(&mut self, file: &mut OpenTree, json: &Json, place: Place) -> Option<u32> {
        // Whoever holds the node has reported it if it is not an object.
        json.is_object().then_some(())?;
        let (local_id, id_is_generated) = self.id(file, json);
        let index = self.output.nodes.len() as u32;
        self.output.current = index;
        let guard = json.get("while").and_then(|guard| self.reader(file, json).condition(guard, "while"));
        let Some(Registered { node_type, build }) = self.node_type(file, json) else {
            self.children(file, json, Place { parent_fields: None, ..place });
            return None;
        };
        self.check_fields(file, json, node_type, place.parent_fields);
        self.check_child_count(file, json, node_type);

        self.output.memory_words += usize::from(place.is_marked);
        let (memory, concurrent) = (self.output.memory_words as u32, node_type.info.concurrent);
        let (dice_before, dice_word) = (file.scope.dice, memory + node_type.memory_words as u32);
        let mut reader = self.reader(file, json);
        reader.names.dice_word = Some(dice_word);
        let behavior = build(&mut Params::reading(reader), node_type);
        let has_dice = file.scope.dice > dice_before;
        let memory_words = node_type.memory_words + usize::from(has_dice);
        let guard = guard.map(Box::new);
        self.output.nodes.push(Node {
            behavior,
            guard,
            opening: None,
            screen: None,
            index,
            parent: place.parent,
            end: index + 1,
            children: Box::default(),
            result: ResultBits::default(),
            row: ChildResults::default(),
            memory,
            concurrent,
            has_dice,
        });
        self.output.memory_words += memory_words;
        self.output.labels.push(NodeLabel {
            id: format!("{}{local_id}", file.scope.prefix).into(),
            type_name: node_type.info.name,
            calls: None,
            shared_keys: Vec::new(),
            id_is_generated,
            signature: signature(json, node_type),
            memory_words,
            has_mark: place.is_marked,
        });

        let below = Place {
            parent: index,
            parent_fields: Some(&node_type.child_fields),
            is_marked: node_type.info.marks_children,
        };
        let mut children = self.children(file, json, below);
        if node_type.info.name == SUBTREE {
            children.extend(self.subtree(file, json, below));
        }
        let end = self.output.nodes.len() as u32;
        let node = &mut self.output.nodes[index as usize];
        node.children = children.into();
        node.end = end;
        if !(place.parent_fields.is_some()
            && place.is_marked
            && self.output.nodes[place.parent as usize].is_machine())
        {
            machine::link(
                &mut self.output.nodes,
                &self.output.labels,
                index,
                &mut self.problems.about(&file.document.source).at_worst(self.worst),
            );
        }
        Some(index)
    }

    fn children(&mut self, file: &mut OpenTree, json: &Json, place: Place) -> Vec<u32> {
        json.items_of("children").iter().filter_map(|child| self.node(file, child, place)).collect()
    }

    /// The node's id in its file, and whether that was generated.
    fn id(&mut self, file: &mut OpenTree, json: &Json) -> (String, bool) {
        let given = json.get("id").and_then(|id| check(id, &Shape::Id, "\"id\"", &mut self.report(file)));
        let given = given.as_ref().and_then(|id| id.as_str());
        let id = given.map_or_else(|| file.new_ids.id_for(json), str::to_owned);
        let span = json.span_of("id");
        let first = *file.ids.entry(id.clone()).or_insert(span);
        if first != span {
            let remedy =
                format!("rename this node or the one on line {}", file.document.source.line_of(first));
            self.report(file).error(span, format!("duplicate id {}", quoted(&id)), remedy);
        }
        (id, given.is_none())
    }

    fn node_type(&mut self, file: &OpenTree, json: &Json) -> Option<&'a Registered<H>> {
        let registry = self.registry;
        let mut report = self.report(file);
        let Some(given) = json.get("type") else {
            report.error(json.span, "this node has no \"type\"", "add one, such as \"type\": \"sequence\"");
            return None;
        };
        check(given, &Shape::Text, "\"type\"", &mut report)?;
        let name = given.as_str()?;
        let found = registry.find(name);
        if found.is_none() {
            let remedy = did_you_mean(name, registry.node_types().map(|known| known.info.name));
            report.error(given.span, format!("unknown node type {}", quoted(name)), remedy);
        }
        found
    }

    fn check_fields(
        &mut self,
        file: &OpenTree,
        json: &Json,
        node_type: &NodeType,
        parent_fields: Option<&[Field]>,
    ) {
        let registry = self.registry;
        let mut report = self.report(file);
        let mut known: Vec<&str> =
            node_type.fields.iter().map(|field| field.name).chain(NODE_FIELDS).collect();
        known.extend(parent_fields.into_iter().flatten().map(|field| field.name));
        for field in parent_fields.into_iter().flatten() {
            if node_type.fields.iter().any(|own| own.name == field.name) && json.get(field.name).is_some() {
                let message = format!("both this node and its parent would read \"{}\"", field.name);
                report.error(json.span_of(field.name), message, "put this node under a sequence of its own");
            }
        }
        // A node that is moved keeps the weight or score that its old parent read.
        for parent in registry.node_types() {
            for field in &parent.child_fields {
                let Some(given) = json.get(field.name).filter(|_| !known.contains(&field.name)) else {
                    continue;
                };
                known.push(field.name);
                if parent_fields.is_some() {
                    let remedy = format!("remove it, or put this node under a {}", parent.info.name);
                    report.warning(given.span, format!("\"{}\" has no effect here", field.name), remedy);
                }
            }
        }
        check_members(
            json,
            &mut known.into_iter(),
            &format!("this {} node", node_type.info.name),
            &mut report,
        );
    }

    fn check_child_count(&mut self, file: &OpenTree, json: &Json, node_type: &NodeType) {
        let mut report = self.report(file);
        let list = Shape::each(Shape::Node, usize::MAX);
        if json
            .get("children")
            .is_some_and(|children| check(children, &list, "\"children\"", &mut report).is_none())
        {
            return;
        }
        let (name, count) = (node_type.info.name, json.items_of("children").len());
        let (message, remedy) = match (node_type.info.kind, count) {
            (NodeKind::Leaf, 1..) => {
                (format!("{name} is a leaf, and takes no children"), "put them beside it in a sequence")
            }
            (NodeKind::Decorator, 0) => {
                (format!("{name} is a decorator, and needs exactly one child"), "give it a child")
            }
            (NodeKind::Decorator, 2..) => (
                format!("{name} is a decorator, and takes exactly one child, not {count}"),
                "put them in a sequence under it",
            ),
            (NodeKind::Composite, 0) => {
                (format!("{name} is a composite, and needs at least one child"), "give it a child")
            }
            _ => return,
        };
        report.error(json.span_of("type"), message, remedy);
    }
}

fn signature(json: &Json, node_type: &NodeType) -> u64 {
    let names = node_type.fields.iter().map(|field| field.name).chain(["while"]);
    // A subtree is a name in its file and inline in a command, and must be the same node in both.
    let values: Vec<_> =
        names.filter(|&name| name != "tree").map(|name| json.get(name).map(Json::to_plain)).collect();
    crate::hash::of(&values)
}
