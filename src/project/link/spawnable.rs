//! Links the archetypes that `spawn` nodes name, and those that their trees name in turn.

use std::{collections::HashSet, sync::Arc};

use super::{Cast, Forces};
use crate::{
    document::{Document, FileKind, Json, Problems, Severity},
    id::Id,
    project::Loader,
    tree::{Mention, Mentioned, Naming, Tree},
    world::{Blueprint, Mind},
};

/// What a mention of a file would be in a level: its name, or its content.
fn reference_of(mention: &Mention) -> Option<Json> {
    let name = mention.name.as_deref()?;
    Some(mention.inline.as_deref().cloned().unwrap_or_else(|| Json { span: mention.span, ..name.into() }))
}

impl Forces<'_> {
    pub fn read_spawnable(&mut self, cast: &mut Cast, loader: &mut Loader, problems: &mut Problems) {
        let level = cast.document;
        let mut names = HashSet::new();
        for reference in level.root.items_of("archetypes") {
            if let Some(name) = reference.as_str().filter(|name| names.insert(name.to_ascii_lowercase())) {
                self.add_spawnable(name.into(), level, reference, name, cast, loader, problems);
            }
        }
        let mut seen = HashSet::new();
        let mut pending: Vec<_> = cast
            .agents
            .iter()
            .map(|agent| &agent.tree)
            .chain(&self.trees)
            .filter(|tree| seen.insert(tree.name().clone()))
            .cloned()
            .collect();
        // An editor has to be able to open a level whose tree is half made.
        let found = &mut Problems::default();
        let mut next = 0;
        while let Some(tree) = pending.get(next).cloned() {
            next += 1;
            loader.check_emitters(&tree, level, found);
            loader.note_sounds(&tree, level, found);
            for mention in tree
                .mentions
                .iter()
                .filter(|it| it.what == Mentioned::Declared(Naming::File(FileKind::Archetype)))
            {
                let Some((name, reference)) = mention.name.clone().zip(reference_of(mention)) else {
                    continue;
                };
                if !names.insert(name.to_ascii_lowercase()) {
                    continue;
                }
                let (file, owner) = (loader.document_of(mention), owner_of(&tree, mention));
                let added = self.add_spawnable(
                    name,
                    file.as_deref().unwrap_or(level),
                    &reference,
                    &owner,
                    cast,
                    loader,
                    found,
                );
                cast.is_complete &= added.is_some();
                pending.extend(added.filter(|tree| seen.insert(tree.name().clone())));
            }
        }
        cast.is_complete &= !loader.has_broken_tree;
        problems.absorb(std::mem::take(found), loader.worst_for_graphs());
    }

    /// Gives its tree.
    #[expect(clippy::too_many_arguments, reason = "three are the linker's state")]
    fn add_spawnable(
        &mut self,
        name: Id,
        document: &Document,
        reference: &Json,
        owner: &str,
        cast: &mut Cast,
        loader: &mut Loader,
        problems: &mut Problems,
    ) -> Option<Arc<Tree<Mind>>> {
        let archetype = cast.archetype(loader, document, reference, owner, problems)?;
        let (traits, tree, blackboard) = cast.inherit_from(
            &archetype,
            loader,
            &archetype.fields,
            &Json::default(),
            &owner.into(),
            problems,
        );
        let (team, tree) = (cast.team_of(&traits), tree?);
        let stem = if reference.is_object() {
            traits.tags.first().cloned().unwrap_or("agent".into())
        } else {
            name.clone()
        };
        self.blueprints.push(Blueprint {
            stem,
            team,
            traits,
            tree: tree.name().clone(),
            blackboard,
            archetype: Some(name),
        });
        self.trees.push(tree.clone());
        loader.blueprint_spans.push(None);
        Some(tree)
    }
}

/// What an inline archetype's tree is named after.
fn owner_of(tree: &Tree<Mind>, mention: &Mention) -> String {
    let holder = tree.name().rsplit('#').next().unwrap_or_default();
    format!("{holder}.{}", tree.labels[mention.node as usize].id.replace('/', "."))
}

impl Loader<'_> {
    /// For a tree that is checked with no level. `home` is its file.
    pub(in crate::project) fn check_named_files(
        &mut self,
        tree: &Tree<Mind>,
        home: &Document,
        problems: &mut Problems,
    ) {
        self.check_emitters(tree, home, problems);
        self.note_sounds(tree, home, problems);
        for mention in tree
            .mentions
            .iter()
            .filter(|it| it.what == Mentioned::Declared(Naming::File(FileKind::Archetype)))
        {
            let (file, Some(reference)) = (self.document_of(mention), reference_of(mention)) else {
                continue;
            };
            let document = file.as_deref().unwrap_or(home);
            if reference.is_object() {
                self.archetype(document, &reference, Some(&owner_of(tree, mention)), problems);
            } else {
                self.follow(FileKind::Archetype, document, &reference, problems);
            }
        }
    }

    /// With none, only the particles are missing.
    fn check_emitters(&mut self, tree: &Tree<Mind>, home: &Document, problems: &mut Problems) {
        let found = &mut Problems::default();
        for mention in
            tree.mentions.iter().filter(|it| it.what == Mentioned::Declared(Naming::File(FileKind::Emitter)))
        {
            if let Some(reference) = reference_of(mention) {
                self.follow(
                    FileKind::Emitter,
                    self.document_of(mention).as_deref().unwrap_or(home),
                    &reference,
                    found,
                );
            }
        }
        problems.absorb(std::mem::take(found), Severity::Warning);
    }
}
