//! A state machine as a state chart: its arrows, how they light up, and what gestures on them mean.

use std::collections::HashMap;

use egui::{Pos2, Vec2};

use super::{marks::state_of, planner};
use crate::{
    Attachment, Intent, Layout, Plan,
    canvas::{Arrow, ArrowMarks, Card, Gesture, Graph, Marks, Row, Start, Symbol},
    document::Json,
    graph_edit::{self, children, id_of, states},
    kinds::cards::{summary, wrapped},
    link::{NodeState, Snapshot, Standing},
    theme,
};

const LABEL_CHARS: usize = 22;

/// `held` are the cards of a machine's own states.
pub fn mark_start(graph: &mut Graph, machine: &Json, held: &[usize]) {
    let initial =
        children(machine).position(|state| machine.text_of("initial").is_none_or(|it| it == id_of(state)));
    let has_history = machine.get("history").is_some_and(|it| it.to_plain() == true);
    if let Some(place) = initial {
        graph.cards[held[place]].start = Some(if has_history { Start::History } else { Start::Always });
    }
}

/// Each state of a machine and of those nested in it, with the id of the one that is drawn for it.
fn drawn_as<'a>(
    machine: &'a Json,
    folded: Option<usize>,
    cards: &HashMap<&str, usize>,
    found: &mut Vec<(&'a Json, usize)>,
) {
    for state in children(machine) {
        let Some(card) = cards.get(id_of(state)).copied().or(folded) else { continue };
        found.push((state, card));
        if states::is_machine(state) {
            drawn_as(state, Some(card), cards, found);
        }
    }
}

/// The arrows of an outermost machine. One to a state that is folded away ends on the card that hides it.
pub fn add_arrows(graph: &mut Graph, chart: usize, machine: &Json) {
    let cards: HashMap<&str, usize> =
        graph.members(chart).map(|card| (graph.cards[card].title.as_str(), card)).collect();
    let mut all = Vec::new();
    drawn_as(machine, None, &cards, &mut all);
    let targets: HashMap<&str, usize> = all.iter().map(|(state, card)| (id_of(state), *card)).collect();
    for (state, from) in all.into_iter().filter(|(state, _)| cards.contains_key(id_of(state))) {
        for (entry, transition) in state.items_of("transitions").iter().enumerate() {
            if let Some(&to) = transition.text_of("to").and_then(|to| targets.get(to)) {
                let id = states::arrow_id(&graph.cards[from].id, entry);
                graph.arrows.push(Arrow::new(id, [from, to], entry, label(transition)));
            }
        }
    }
}

/// All that a transition waits for.
fn label(transition: &Json) -> Vec<String> {
    let mut lines = Vec::new();
    for (field, word) in [("event", "event"), ("on", "on"), ("after", "after"), ("when", "when")] {
        if let Some(value) = transition.get(field) {
            let unit = if value.as_f64().is_some() { " s" } else { "" };
            lines.extend(wrapped(&format!("{word} {}{unit}", summary(value)), LABEL_CHARS, 3));
        }
    }
    if lines.is_empty() { vec!["at once".to_owned()] } else { lines }
}

/// Says what each active state is doing, and lights the arrow that each chart last took.
pub fn mark(graph: &Graph, snapshot: &Snapshot, marks: &mut [Marks]) {
    let mut latest = HashMap::new();
    for (index, card) in graph.cards.iter().enumerate().filter(|(_, card)| card.within.is_some()) {
        let Some(state) = state_of(snapshot, &card.id) else { continue };
        if let Some(since) = state.active_since.filter(|_| marks[index].tag.is_none()) {
            marks[index].tag = Some((snapshot.seconds(snapshot.tick.saturating_sub(since)), theme::RUNNING));
        }
        // A halt is how a state is usually left, and the lit arrow says so.
        marks[index].symbol.take_if(|(symbol, _)| *symbol == Symbol::Halted);
        if marks[index].glows && !card.hides.is_empty() {
            let status = status(card, state, snapshot);
            let rows = marks[index].rows.get_or_insert_with(|| card.rows.clone());
            rows.truncate(rows.len().saturating_sub(status.len()));
            rows.extend(status);
        }
        if let Some(fired) = state.fired {
            let last = latest.entry(graph.outermost(index)).or_insert((index, fired));
            if fired.tick > last.1.tick {
                *last = (index, fired);
            }
        }
    }
    for (chart, (from, fired)) in latest {
        let freshness = snapshot.freshness(fired.tick);
        // It stays lit, more faintly, for as long as it is the reason for the active state.
        if marks[chart].glows || freshness > 0.0 {
            let ago = snapshot.seconds(snapshot.tick.saturating_sub(fired.tick));
            let (strength, tag) = (0.3 + 0.7 * freshness, Some(format!("fired {ago} ago")));
            marks[from].arrows.push(ArrowMarks { entry: fired.index, color: theme::GOLD, strength, tag });
        }
    }
}

fn running_row(id: &str) -> Row {
    Row::Text(format!("▶ {}", id.rsplit('/').next().unwrap_or(id)), theme::RUNNING)
}

fn goal_row(id: &str) -> Row {
    Row::Text(format!("for {id}"), theme::RUNNING)
}

/// Ends the card of a state that has a tree with the rows whose place its [`status`] takes. Gives the width that
/// the longest status needs.
pub fn add_status_rows(card: &mut Card, state: &Json, is_planner: bool) -> f32 {
    let counted = |count: usize, one: &str, several: &str| {
        Row::Text(format!("{count} {}", if count == 1 { one } else { several }), theme::FAINT)
    };
    if !is_planner {
        card.rows.push(counted(card.hides.len(), "leaf", "leaves"));
        return Card::width_for(card.hides.iter().map(|leaf| running_row(leaf)));
    }
    let goals = state.items_of("goals");
    card.rows.push(counted(children(state).count(), "action", "actions"));
    card.rows.push(counted(goals.len(), "goal", "goals"));
    let steps = children(state).map(|action| running_row(id_of(action)));
    Card::width_for(steps.chain(goals.iter().map(|goal| goal_row(id_of(goal)))))
}

/// The leaf that an active state is running, or a planner's step and goal.
fn status(card: &Card, state: &NodeState, snapshot: &Snapshot) -> Vec<Row> {
    let Some(plan) = &state.plan else {
        let is_running = |id: &&String| state_of(snapshot, id).is_some_and(|leaf| leaf.running > 0);
        return Vec::from_iter(card.hides.iter().find(is_running).map(|leaf| running_row(leaf)));
    };
    let goal = plan.goals.iter().find(|goal| goal.standing == Standing::Pursued);
    match plan.steps.get(plan.step).zip(goal) {
        Some((step, goal)) => vec![running_row(&step.action), goal_row(&goal.id)],
        None => {
            ["no plan:", planner::why_idle(plan)].map(|line| Row::Text(line.to_owned(), theme::TEXT)).into()
        }
    }
}

/// The pointer is `at`.
pub fn interpret(graph: &Graph, gesture: Gesture, at: Pos2) -> Option<Intent> {
    let id = |card: usize| graph.cards[card].id.clone();
    Some(match gesture {
        Gesture::Connect(from, to) => {
            let (from, to) = (id(from), id(to));
            Intent::Apply(Plan::creating(Layout::Kept, move |tree| states::connect(tree, &from, &to)))
        }
        Gesture::Sprout(from, machine) => {
            Intent::Palette(Attachment::Target { machine: id(machine), from: id(from) }, at - Vec2::Y * 20.0)
        }
        Gesture::Retarget(arrow, to) => {
            let (from, entry, to) = (id(graph.arrows[arrow].from), graph.arrows[arrow].entry, id(to));
            Intent::Apply(Plan::new(Layout::Kept, move |tree| states::retarget(tree, &from, entry, &to)))
        }
        Gesture::CutArrow(arrow) => {
            let ids = [graph.arrows[arrow].id.clone()].into();
            Intent::Apply(Plan::new(Layout::Kept, move |tree| graph_edit::delete(tree, &ids)))
        }
        _ => return None,
    })
}
