//! Expands a `subtree` node in place, with a scope of its own.

use super::{Compiler, OpenTree, node::Place};
use crate::{
    document::{Field, Json, Member, Shape, did_you_mean, quoted},
    expr::{Names, Value, Variable},
    tree::{Host, Key, Param, keys::KeyScope, nodes::Subtree, reader::Written},
};

impl<H: Host> Compiler<'_, H> {
    /// Compiles the tree that `call` names, under that node. Gives the index of its root.
    pub(super) fn subtree(&mut self, caller: &mut OpenTree, call: &Json, place: Place) -> Option<u32> {
        let reference = call.get("tree")?;
        let found = match reference.as_str() {
            Some(_) => Some(self.expansion.follow(reference, caller.document, self.problems, self.worst)?),
            None if reference.is_object() => None,
            None => return None,
        };
        let (document, tree) =
            found.as_deref().map_or((caller.document, reference), |found| (found, &found.root));
        let name = reference.as_str().or(tree.text_of("name"));
        let label = &mut self.output.labels[place.parent as usize];
        label.calls = name.map(Into::into);

        let mut scope = KeyScope { prefix: format!("{}/", label.id), ..KeyScope::default() };
        let with =
            call.get("with").map_or(&[][..], Json::members).iter().filter(|member| member.key != "note");
        let initial: Vec<_> =
            with.clone().filter_map(|m| Some((m, self.bind(caller, m, &mut scope)?))).collect();
        self.output.labels[place.parent as usize].shared_keys =
            scope.shared.iter().map(|(name, (key, _))| (name.clone(), *key)).collect();

        let mut inner = self.open(document, tree, scope)?;
        let root = self.root(&mut inner, tree, place.parent);

        for member in with.filter(|member| !inner.scope.used.contains(&member.key)) {
            let remedy = did_you_mean(&member.key, inner.scope.used.iter().map(String::as_str));
            self.report(caller).warning(
                member.key_span,
                format!("the subtree has no key {}", quoted(&member.key)),
                remedy,
            );
        }
        let mut subtree = Subtree::default();
        for (member, value) in initial {
            let slot = self.output.keys.intern(&format!("{}{}", inner.scope.prefix, member.key));
            // As a default too, so that editing the constant reaches agents that are inside the subtree.
            self.output.defaults.extend(value.constant().map(|constant| (slot, constant.clone())));
            subtree.initial.push((Key(Variable::Slot(slot)), value));
        }
        self.output.nodes[place.parent as usize].behavior = Box::new(subtree);
        root
    }

    /// Shares a `with` entry through `scope`, or gives the value that initialises it.
    fn bind(&mut self, caller: &mut OpenTree, member: &Member, scope: &mut KeyScope) -> Option<Param<Value>> {
        let mut reader = self.reader(caller, &member.value);
        if let Some(Written::Key(outer)) = member.value.as_str().map(Written::of) {
            match reader.names.resolve(outer) {
                Ok(shared) => _ = scope.shared.insert(member.key.clone(), shared),
                Err(fault) => fault.shifted(1).report(&member.value, &mut reader.report),
            }
            return None;
        }
        reader.param(&member.value, &Field { bindable: true, ..Field::optional("with", "", Shape::Value) })
    }
}
