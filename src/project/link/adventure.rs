//! Checks an adventure: first by itself, and then against the level that it is played in.

use std::{collections::BTreeSet, sync::Arc};

use super::{Cast, Loader, wiring::report_signal};
use crate::{
    document::{
        Document, FileKind, Json, Member, Problems, Report, check_header, did_you_mean, quoted, read,
    },
    world::{
        Goal, PLAYER, PropPlan, Stage,
        format::{Adventure, adventure_shape},
    },
};

/// An adventure, and the JSON that it came from.
pub(super) struct Script {
    pub adventure: Arc<Adventure>,
    document: Arc<Document>,
}

impl Loader<'_> {
    /// The adventure that the level names or holds, if it has one with no errors.
    pub(super) fn script(&mut self, cast: &mut Cast, problems: &mut Problems) -> Option<Script> {
        let (level, mark) = (cast.document, problems.error_mark());
        let reference = level.root.get("adventure")?;
        let document = match reference.as_str() {
            Some(_) => self.follow(FileKind::Adventure, level, reference, problems),
            None => reference
                .is_object()
                .then(|| Arc::new(Document { source: level.source.clone(), root: reference.clone() })),
        };
        let adventure =
            document.as_ref().and_then(|file| read_adventure(file, reference.is_object(), problems));
        cast.is_complete &= adventure.is_some() && problems.error_mark() == mark;
        Some(Script { adventure: Arc::new(adventure?), document: document? })
    }
}

/// Checks all that does not depend on a level.
pub(in crate::project) fn read_adventure(
    document: &Document,
    inline: bool,
    problems: &mut Problems,
) -> Option<Adventure> {
    let (json, report) = (&document.root, &mut problems.about(&document.source));
    check_header(json, Some(FileKind::Adventure), inline, report)?;
    let adventure = read(json, &adventure_shape(), "the adventure", report)?;
    let wares = ids(json.items_of("wares"), &[], report);
    check_recipes(json.items_of("recipes"), &wares, report);
    ids(json.items_of("dialogues"), &[], report);
    for dialogue in json.items_of("dialogues").iter() {
        check_dialogue(dialogue, &wares, report);
    }
    ids(json.items_of("quests"), &[], report);
    for quest in json.items_of("quests").iter() {
        check_quest(quest, &wares, report);
    }
    Some(adventure)
}

/// The ids in a list, none of which may be given twice or be `reserved` for a pin.
fn ids<'a>(list: &'a [Json], reserved: &[&str], report: &mut Report) -> Vec<&'a str> {
    let mut ids = Vec::new();
    for json in list.iter().filter_map(|entry| entry.get("id").or(entry.get("makes"))) {
        let Some(id) = json.as_str() else { continue };
        if ids.contains(&id) {
            report.error(
                json.span,
                format!("the id {} is used twice", quoted(id)),
                "give this one another \"id\"",
            );
        } else if reserved.iter().any(|pin| pin.eq_ignore_ascii_case(id)) {
            report.error(json.span, format!("{} is already the name of a pin", quoted(id)), "use another id");
        }
        ids.push(id);
    }
    ids
}

fn check_name(json: Option<&Json>, what: &str, known: &[&str], report: &mut Report) {
    if let Some((name, json)) =
        json.and_then(Json::as_str).zip(json).filter(|(name, _)| !known.contains(name))
    {
        report.error(
            json.span,
            format!("there is no {what} {}", quoted(name)),
            did_you_mean(name, known.iter().copied()),
        );
    }
}

fn check_not_empty(json: &Json, field: &str, report: &mut Report) {
    if json.get(field).is_some() && json.items_of(field).is_empty() {
        report.error(json.span_of(field), format!("\"{field}\" is empty"), "add at least one");
    }
}

fn members_of<'a>(json: &'a Json, field: &str) -> impl Iterator<Item = &'a Member> {
    let members = json.get(field).map_or(&[][..], Json::members).iter();
    members.filter(|member| member.key != "note" || member.value.as_str().is_none())
}

fn check_effects(json: &Json, wares: &[&str], report: &mut Report) {
    let named = members_of(json, "take").chain(members_of(json, "give"));
    for member in named.filter(|member| !wares.contains(&member.key.as_str())) {
        let remedy = did_you_mean(&member.key, wares.iter().copied());
        report.error(member.key_span, format!("there is no ware {}", quoted(&member.key)), remedy);
    }
}

fn check_recipes(recipes: &[Json], wares: &[&str], report: &mut Report) {
    ids(recipes, &[], report);
    for recipe in recipes {
        check_name(recipe.get("makes"), "ware", wares, report);
        check_not_empty(recipe, "needs", report);
        for need in recipe.items_of("needs") {
            for ware in [need.get("ware").unwrap_or(need)].into_iter().chain(need.items_of("or")) {
                check_name(Some(ware), "ware", wares, report);
            }
        }
    }
}

fn check_dialogue(dialogue: &Json, wares: &[&str], report: &mut Report) {
    check_not_empty(dialogue, "lines", report);
    let lines = dialogue.items_of("lines");
    let known = ids(lines, &["talking"], report);
    let options = lines.iter().flat_map(|line| line.items_of("options"));
    for option in options.clone() {
        check_effects(option, wares, report);
    }
    let openings = dialogue.items_of("start").iter().map(|opening| opening.get("line").unwrap_or(opening));
    let links: Vec<_> =
        lines.iter().chain(options).filter_map(|from| from.get("next")).chain(openings).collect();
    for link in links.iter() {
        check_name(Some(link), "line", &known, report);
    }
    let linked: BTreeSet<_> = links.iter().map(|link| link.as_str()).collect();
    for line in lines.iter().skip(1).filter(|line| !linked.contains(&line.text_of("id"))) {
        report.warning(
            line.span_of("id"),
            "nothing leads to this line",
            "name it in a \"next\", or in \"start\"",
        );
    }
}

fn check_quest(quest: &Json, wares: &[&str], report: &mut Report) {
    check_effects(quest, wares, report);
    let routes = quest.items_of("routes");
    ids(routes, &["done", "active", "failed"], report);
    for route in routes.iter() {
        check_not_empty(route, "steps", report);
    }
    if routes.is_empty() && quest.get("goal").is_none() {
        report.error(quest.span, "this quest can never be done", "give it \"routes\", or a \"goal\"");
    }
}

impl Script {
    /// Checks its ids against the level's, whom it talks with, and the signals that it names.
    pub fn check_in_level(&self, cast: &Cast, stage: &Stage, problems: &mut Problems) {
        let (json, report) = (&self.document.root, &mut problems.about(&self.document.source));
        for entry in ["wares", "dialogues", "quests"].into_iter().flat_map(|list| json.items_of(list)) {
            if let Some(id) = entry.text_of("id").filter(|id| stage.owners_named(id) > 1) {
                let remedy =
                    "use another: wares, dialogues and quests share their ids with all else in the level";
                report.error(entry.span_of("id"), format!("the id {} is used twice", quoted(id)), remedy);
            }
        }
        let can_talk = |plan: &&PropPlan| plan.has_place() && plan.kind.info().talk.is_some();
        let props = stage.props().map(|(_, plan, _)| plan).filter(can_talk).map(|plan| plan.id.as_str());
        let agents = cast.bodies.iter().map(|body| body.id.as_str()).filter(|id| *id != PLAYER);
        let (talkers, mut engaged): (Vec<_>, _) = (agents.chain(props).collect(), BTreeSet::new());
        for with in json.items_of("dialogues").iter().filter_map(|dialogue| dialogue.get("with")) {
            if !engaged.insert(with.as_str()) {
                report.error(
                    with.span,
                    "another dialogue is already with this",
                    "join the two, and choose in \"start\"",
                );
            } else if cast.is_complete {
                check_name(Some(with), "agent or prop to talk with named", &talkers, report);
            }
        }
        check_signals(json, cast, stage, report);
    }
}

/// At every depth. A dialogue's `start` is a list, and a quest's is an expression.
fn check_signals(json: &Json, cast: &Cast, stage: &Stage, report: &mut Report) {
    for condition in
        ["if", "start", "goal", "fail", "reveal", "done"].into_iter().filter_map(|field| json.get(field))
    {
        if let Some(Err(fault)) = condition.as_str().map(|text| Goal::compile(text, Some(stage))) {
            report_signal(fault, condition, cast, report);
        }
    }
    for member in members_of(json, "set").filter(|_| cast.is_complete) {
        if let Err(fault) = stage.check_signal(&member.key, true) {
            report.error(member.key_span, fault.message, fault.remedy);
        }
    }
    for json in json.get("press").into_iter().flat_map(|press| press.items().iter().chain([press])) {
        let name = json.as_str().filter(|name| stage.button_named(name).is_none());
        if let Some(Err(fault)) = name.map(|name| stage.check_signal(name, true)) {
            report_signal(fault, json, cast, report);
        }
    }
    let lists = ["recipes", "dialogues", "start", "lines", "options", "quests", "routes", "steps"];
    for entry in lists.into_iter().flat_map(|list| json.items_of(list)) {
        check_signals(entry, cast, stage, report);
    }
}

/// Checks that each pickup's ware exists.
pub(super) fn check_pickups(cast: &Cast, adventure: &Adventure, report: &mut Report) {
    let wares: Vec<_> = adventure.wares.iter().map(|ware| ware.id.as_str()).collect();
    for ware in cast
        .document
        .root
        .items_of("props")
        .iter()
        .filter_map(|prop| prop.get("ware"))
        .filter(|_| cast.is_complete)
    {
        if wares.is_empty() {
            report.error(
                ware.span,
                "the level has no wares",
                "list it under \"wares\" in the level's \"adventure\"",
            );
        } else {
            check_name(Some(ware), "ware", &wares, report);
        }
    }
}
