//! Variables, events, tags, attacks and fields that trees name, and that the level does not have.

use std::collections::BTreeSet;

use super::trees::{CastTree, Warner, cast_trees};
use crate::{
    document::{FileKind, did_you_mean, nearest, quoted},
    id::Id,
    tree::{Mention, Mentioned, Naming},
    world::{ENGINE_EVENTS, FIELDS, Level, Stage, VARIABLE_PREFIX, format::Traits},
};

type Words<'a> = BTreeSet<&'a str>;

struct Vocabulary<'a> {
    /// Ids, teams and tags.
    things: Words<'a>,
    fields: Words<'a>,
    /// `None` if some are computed, and may be any.
    sent: Option<Words<'a>>,
    awaited: Option<Words<'a>>,
}

fn all_traits(level: &Level) -> impl Iterator<Item = &Traits> {
    level.bodies.iter().map(|body| &*body.traits).chain(level.rules.blueprints.iter().map(|it| &*it.traits))
}

impl<'a> Vocabulary<'a> {
    fn new(level: &'a Level, trees: &[CastTree<'a>]) -> Self {
        let (props, rules) = (&level.map.terrain.props, &level.rules);
        let ids = level.bodies.iter().map(|body| &body.id).chain(props.iter().map(|plan| &plan.id));
        let words = rules.tags.iter().chain(&rules.teams).chain(props.iter().flat_map(|plan| &plan.tags));
        let events = |naming| -> Option<Words> {
            let mentions = trees.iter().flat_map(|cast| &cast.tree.mentions);
            mentions
                .filter(|it| it.what == Mentioned::Declared(naming))
                .map(|it| it.name.as_deref())
                .collect()
        };
        let shown = all_traits(level).flat_map(|traits| &traits.shows).map(Id::as_str);
        Self {
            things: ids.chain(words).map(Id::as_str).collect(),
            fields: shown.chain(FIELDS.iter().copied()).collect(),
            sent: events(Naming::EventToSend).map(|sent| sent.into_iter().chain(ENGINE_EVENTS).collect()),
            awaited: events(Naming::EventToAwait),
        }
    }
}

/// The attacks of those who run a tree.
fn attacks_for<'a>(tree: &Id, level: &'a Level) -> Words<'a> {
    let placed = level.agents.iter().filter(|agent| agent.tree.name() == tree);
    let body = |body: u32| if level.rules.player_minds.contains(&body) { 0 } else { body as usize };
    let later = level.rules.blueprints.iter().filter(|blueprint| blueprint.tree == *tree);
    let traits = placed.map(|agent| &level.bodies[body(agent.body)].traits).chain(later.map(|it| &it.traits));
    traits.flat_map(|traits| traits.attacks.keys()).map(Id::as_str).collect()
}

/// The cause and the remedy.
fn fault(
    mention: &Mention,
    tree: &Id,
    words: &Vocabulary,
    level: &Level,
    stage: &Stage,
) -> Option<(String, String)> {
    let Some(name) = mention.name.as_deref() else {
        let is_spawn = mention.what == Mentioned::Declared(Naming::File(FileKind::Archetype));
        let remedy = "list those that it may be under the level's \"archetypes\"".to_owned();
        return is_spawn.then(|| {
            ("an archetype's name is computed, and the level loads none for that".to_owned(), remedy)
        });
    };
    let lacks = |known: &Words, lack: &str| {
        (!known.contains(name))
            .then(|| (format!("{lack} {}", quoted(name)), did_you_mean(name, known.iter().copied())))
    };
    match mention.what {
        Mentioned::KeyToRead | Mentioned::KeyToWrite if name.starts_with(VARIABLE_PREFIX) => {
            if stage.variables.contains_key(name) {
                return None;
            }
            let known = stage.variables.keys().map(Id::as_str);
            let fault = stage.check_signal(name, false).err();
            Some(fault.map_or_else(
                || (format!("the level has no variable {}", quoted(name)), did_you_mean(name, known)),
                |it| (it.message, it.remedy),
            ))
        }
        Mentioned::Field => lacks(&words.fields, "nothing has or shows the field"),
        Mentioned::Declared(Naming::Tag | Naming::Audience) => {
            lacks(&words.things, "nothing has the tag, team or id")
        }
        Mentioned::Declared(Naming::EventToAwait) => lacks(words.sent.as_ref()?, "nothing sends the event"),
        Mentioned::Declared(Naming::EventToSend) if words.awaited.as_ref()?.is_empty() => Some((
            format!("nothing waits for the event {}", quoted(name)),
            "add a wait_for_event, or a transition with that \"event\", to the tree that it is for"
                .to_owned(),
        )),
        Mentioned::Declared(Naming::EventToSend) => {
            lacks(words.awaited.as_ref()?, "nothing waits for the event")
        }
        Mentioned::Declared(Naming::Attack) => {
            lacks(&attacks_for(tree, level), "nobody who runs it has an attack named")
        }
        _ => None,
    }
}

pub(super) fn check(level: &Level, stage: &Stage, warner: &mut Warner) {
    let document = warner.level;
    let trees = cast_trees(level, &document.root);
    let words = Vocabulary::new(level, &trees);
    let has_list = document.root.get("archetypes").is_some();
    for cast in &trees {
        for mention in cast.tree.mentions.iter().filter(|mention| mention.name.is_some() || !has_list) {
            if let Some((cause, remedy)) = fault(mention, cast.tree.name(), &words, level, stage) {
                warner.warn(cast, mention, &cause, remedy);
            }
        }
    }
    // An archetype serves many levels, so only a near miss is a mistake.
    for word in all_traits(level).flat_map(|traits| &traits.knows).map(Id::as_str).collect::<Words>() {
        if let Some(meant) =
            nearest(word, words.things.iter().copied()).filter(|_| !words.things.contains(word))
        {
            let message = format!("an agent knows {}, but nothing has that tag, team or id", quoted(word));
            warner.about_level().warning(
                document.root.span_of("agents"),
                message,
                format!("did you mean {}?", quoted(meant)),
            );
        }
    }
}
