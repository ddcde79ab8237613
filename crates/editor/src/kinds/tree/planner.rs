//! A planner's card: its goals by priority, its plan as a chain, and its facts.

use std::collections::BTreeSet;

use crate::{
    canvas::{Bar, Row},
    document::Json,
    graph_edit::{children, id_of},
    kinds::cards::{chars_in, figure, wrapped},
    link::{GoalState, PlanState},
    theme,
    tree::Standing,
};

pub const WIDTH: f32 = 370.0;
const GOALS: &str = "Goals";
const MOST_GOALS: usize = 8;
const MOST_LINES: usize = 4;

fn fact(name: &str, holds: bool) -> String {
    if holds { name.to_owned() } else { format!("not {name}") }
}

/// "armed, not hurt".
fn conditions(facts: &Json) -> String {
    let members = facts.members().iter().filter(|member| member.key != "note");
    Vec::from_iter(members.map(|member| fact(&member.key, member.value.to_plain() != false))).join(", ")
}

/// What an action needs and gives.
pub fn action_rows(node: &Json, width: f32) -> Vec<Row> {
    let mut parts = Vec::new();
    for field in ["needs", "gives"] {
        parts.extend(node.get(field).map(|facts| format!("{field} {}", conditions(facts))));
    }
    if parts.iter().map(|part| part.chars().count() + 3).sum::<usize>() <= chars_in(width)
        && !parts.is_empty()
    {
        parts = vec![parts.join(";  ")];
    }
    let lines = parts.iter().flat_map(|part| wrapped(part, chars_in(width), 2));
    lines.map(|line| Row::Text(line, theme::kind::PLANNER)).collect()
}

/// As its file has it, with room for what [`live_rows`] will show.
pub fn rows(planner: &Json) -> Vec<Row> {
    let goals = planner.items_of("goals");
    let mut rows = vec![Row::Heading(GOALS, "by priority".to_owned())];
    for goal in goals.iter().take(MOST_GOALS) {
        let wants = goal.get("wants").map_or(String::new(), |facts| format!("wants {}", conditions(facts)));
        rows.push(Row::bar(id_of(goal), wants));
    }
    // A plan seldom has an action twice.
    let steps: Vec<String> = children(planner).map(|action| format!("✔ {}", id_of(action))).collect();
    let lines = Row::lines_for(steps.iter().map(String::as_str), true, WIDTH).min(MOST_LINES - 1);
    rows.push(Row::Heading("Plan", String::new()));
    rows.push(Row::Chips { chips: Vec::new(), is_chain: true, lines });

    let of_actions = children(planner).flat_map(|action| [action.get("needs"), action.get("gives")]);
    let maps = of_actions.chain(goals.iter().map(|goal| goal.get("wants"))).chain([planner.get("facts")]);
    let mut names: BTreeSet<&str> =
        maps.flatten().flat_map(Json::members).map(|it| it.key.as_str()).collect();
    names.remove("note");
    let longest: Vec<String> = names.iter().map(|name| fact(name, false)).collect();
    let lines = Row::lines_for(longest.iter().map(String::as_str), false, WIDTH).min(MOST_LINES);
    let chips = names.into_iter().map(|name| (name.to_owned(), theme::FAINT)).collect();
    rows.extend([Row::Heading("Facts", String::new()), Row::Chips { chips, is_chain: false, lines }]);
    rows
}

/// Fills in the rows of a card, if it has those of a planner.
pub fn live_rows(rows: &mut [Row], plan: &PlanState) {
    let Some(start) = rows.iter().position(|row| matches!(row, Row::Heading(GOALS, _))) else { return };
    let [
        goals @ ..,
        Row::Heading(_, remark),
        Row::Chips { chips: steps, lines, .. },
        _,
        Row::Chips { chips: facts, .. },
    ] = &mut rows[start + 1..]
    else {
        return;
    };
    let highest = plan.goals.iter().filter_map(|goal| goal.priority).fold(f64::MIN_POSITIVE, f64::max);
    for (row, goal) in goals.iter_mut().zip(&plan.goals) {
        *row = Row::Bar(goal_bar(goal, highest));
    }
    *remark = summary(plan);
    *steps = chain(plan, *lines);
    let mut known = plan.facts.clone();
    known.sort();
    let chip = |(name, holds): &(crate::Id, bool)| {
        (fact(name, *holds), if *holds { theme::SUCCESS } else { theme::FAINT })
    };
    *facts = known.iter().map(chip).collect();
}

fn goal_bar(goal: &GoalState, highest: f64) -> Bar {
    let (remark, color) = match goal.standing {
        Standing::Met => ("met".to_owned(), theme::SUCCESS),
        Standing::Pursued => ("pursued now".to_owned(), theme::RUNNING),
        Standing::Waiting => ("waits its turn".to_owned(), theme::FAINT),
        Standing::Unwanted => ("not wanted now".to_owned(), theme::EDGE),
        Standing::NoPlan => {
            (format!("no plan: {}", goal.trouble.as_deref().unwrap_or("").replace('`', "")), theme::DANGER)
        }
    };
    let share = goal.priority.map_or(0.0, |priority| (priority / highest) as f32);
    Bar { label: goal.id.to_string(), remark, value: figure(goal.priority), share, color }
}

fn summary(plan: &PlanState) -> String {
    let goal = plan.goals.iter().find(|goal| goal.standing == Standing::Pursued);
    match goal.filter(|_| !plan.steps.is_empty()) {
        Some(goal) => {
            let cost: Option<f64> = plan.steps.iter().map(|step| step.cost).sum();
            let cost = cost.map_or(String::new(), |cost| format!(", cost {}", figure(Some(cost))));
            let more = if plan.has_more { "+" } else { "" };
            format!(
                "for {}: step {} of {}{more}{cost}",
                goal.id,
                plan.steps.len().min(plan.step + 1),
                plan.steps.len()
            )
        }
        None => why_idle(plan).to_owned(),
    }
}

/// Why there is no plan.
pub fn why_idle(plan: &PlanState) -> &'static str {
    if plan.is_queued {
        "waits to search"
    } else if plan.goals.iter().any(|goal| goal.standing == Standing::NoPlan) {
        "none was found"
    } else {
        "none is needed"
    }
}

/// Steps that are done give way if the present one would not fit.
fn chain(plan: &PlanState, lines: usize) -> Vec<(String, egui::Color32)> {
    let chips = plan.steps.iter().enumerate().map(|(place, step)| match place.cmp(&plan.step) {
        std::cmp::Ordering::Less => (format!("✔ {}", step.action), theme::FAINT),
        std::cmp::Ordering::Equal => (format!("▶ {}", step.action), theme::RUNNING),
        std::cmp::Ordering::Greater => (step.action.to_string(), theme::TEXT),
    });
    let mut chips: Vec<_> = chips.collect();
    for _ in 0..plan.step.min(chips.len()) {
        if Row::lines_for(chips.iter().map(|(word, _)| word.as_str()), true, WIDTH) > lines {
            chips.remove(0);
        }
    }
    chips
}

/// What the plan has for an action, in a word or two.
pub fn tag(plan: &PlanState, action: &str) -> Option<(String, egui::Color32)> {
    if plan.resting.iter().any(|resting| resting.as_str() == action) {
        return Some(("failed, rests".to_owned(), theme::DANGER));
    }
    let place = plan.steps.iter().skip(plan.step).position(|step| step.action.as_str() == action)?;
    Some((format!("step {}", plan.step + place + 1), if place == 0 { theme::RUNNING } else { theme::TEXT }))
}
