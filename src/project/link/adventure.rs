//! Checks an adventure: first by itself, and then against the level that it is played in.

use std::{collections::BTreeSet, sync::Arc};

use super::{Cast, Loader};
use crate::{
    document::{
        Document, FileKind, Json, Problems, Report, check_header, did_you_mean, id_fault, quoted, read,
    },
    expr::Fault,
    id::Id,
    world::{
        Goal, PLAYER, PropKind, PropPlan,
        format::{Adventure, Sensors, adventure_shape},
    },
};

/// An adventure, and the JSON that it came from.
pub(super) struct Script {
    pub adventure: Adventure,
    document: Arc<Document>,
}

impl Loader<'_> {
    /// The adventure that `reference`, in a level, names or holds.
    pub(super) fn script(
        &mut self,
        level: &Document,
        reference: &Json,
        problems: &mut Problems,
    ) -> Option<Script> {
        let document = match reference.as_str() {
            Some(_) => self.follow(FileKind::Adventure, level, reference, problems)?,
            None => Arc::new(Document { source: level.source.clone(), root: reference.clone() }),
        };
        Some(Script { adventure: read_adventure(&document, reference.is_object(), problems)?, document })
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
    json.items_of("dialogues").iter().for_each(|dialogue| check_dialogue(dialogue, &wares, report));
    ids(json.items_of("quests"), &[], report);
    json.items_of("quests").iter().for_each(|quest| check_quest(quest, &wares, report));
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

fn check_effects(json: &Json, wares: &[&str], report: &mut Report) {
    let members =
        |field| json.get(field).map_or(&[][..], Json::members).iter().filter(|member| member.key != "note");
    for member in
        members("take").chain(members("give")).filter(|member| !wares.contains(&member.key.as_str()))
    {
        let remedy = did_you_mean(&member.key, wares.iter().copied());
        report.error(member.key_span, format!("there is no ware {}", quoted(&member.key)), remedy);
    }
    for member in members("set") {
        if let Some(fault) = id_fault(&member.key) {
            let message = format!("{} cannot be set: {fault}", quoted(&member.key));
            report.error(
                member.key_span,
                message,
                "write a bare name, such as \"asked\", and read it as signal.asked",
            );
        }
    }
}

fn check_recipes(recipes: &[Json], wares: &[&str], report: &mut Report) {
    ids(recipes, &[], report);
    for recipe in recipes {
        check_name(recipe.get("makes"), "ware", wares, report);
        check_not_empty(recipe, "needs", report);
        check_effects(recipe, wares, report);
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
    options.clone().for_each(|option| check_effects(option, wares, report));
    let openings = dialogue.items_of("start").iter().map(|opening| opening.get("line").unwrap_or(opening));
    let links: Vec<_> =
        lines.iter().chain(options).filter_map(|from| from.get("next")).chain(openings).collect();
    links.iter().for_each(|link| check_name(Some(link), "line", &known, report));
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
    routes.iter().for_each(|route| check_not_empty(route, "steps", report));
    if routes.is_empty() && quest.get("goal").is_none() {
        report.error(quest.span, "this quest can never be done", "give it \"routes\", or a \"goal\"");
    }
}

impl Script {
    /// Checks its ids against the level's, whom it talks with, and its conditions.
    pub fn check_in_level(
        &self,
        cast: &Cast,
        props: &[PropPlan],
        sensors: &Sensors,
        compile: &dyn Fn(&str) -> Result<Goal, Fault>,
        problems: &mut Problems,
    ) {
        let (json, report) = (&self.document.root, &mut problems.about(&self.document.source));
        let bodies = cast.bodies.iter().map(|body| body.id.as_str());
        let mut taken: BTreeSet<_> = (bodies.clone().chain(props.iter().map(|plan| plan.id.as_str())))
            .chain(
                cast.teams
                    .iter()
                    .chain(sensors.thresholds.iter().map(|threshold| &threshold.id))
                    .map(Id::as_str),
            )
            .collect();
        for entry in ["wares", "dialogues", "quests"].into_iter().flat_map(|list| json.items_of(list)) {
            if let Some(id) = entry.text_of("id").filter(|id| !taken.insert(id)) {
                let remedy =
                    "use another: wares, dialogues and quests share their ids with all else in the level";
                report.error(entry.span_of("id"), format!("the id {} is used twice", quoted(id)), remedy);
            }
        }
        let can_talk =
            |plan: &&PropPlan| !matches!(plan.kind, PropKind::Pickup { .. } | PropKind::Terminal { .. });
        let talkers = props.iter().filter(can_talk).map(|plan| plan.id.as_str());
        let talkers: Vec<_> = bodies.filter(|id| *id != PLAYER).chain(talkers).collect();
        let mut engaged = BTreeSet::new();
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
        check_conditions(json, &mut |condition| {
            let fault = condition.as_str().and_then(|text| compile(text).err());
            if let Some(fault) =
                fault.filter(|fault| cast.is_complete || !fault.message.starts_with(Goal::UNKNOWN_NAME))
            {
                fault.report(condition, report);
            }
        });
    }
}

/// Visits every expression. A dialogue's `start` is a list, and a quest's is an expression.
fn check_conditions(json: &Json, check: &mut dyn FnMut(&Json)) {
    ["if", "start", "goal", "fail", "reveal", "done"]
        .into_iter()
        .filter_map(|field| json.get(field))
        .for_each(&mut *check);
    let lists = ["recipes", "dialogues", "start", "lines", "options", "quests", "routes", "steps"];
    lists.into_iter().flat_map(|list| json.items_of(list)).for_each(|entry| check_conditions(entry, check));
}

/// Checks that each pickup's ware exists.
pub(super) fn check_pickups(level: &Json, adventure: &Adventure, report: &mut Report) {
    let wares: Vec<_> = adventure.wares.iter().map(|ware| ware.id.as_str()).collect();
    for ware in level.items_of("props").iter().filter_map(|prop| prop.get("ware")) {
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
