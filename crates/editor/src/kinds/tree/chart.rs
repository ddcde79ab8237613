//! A state machine as a state chart: its arrows, how they light up, and what gestures on them mean.

use std::collections::HashMap;

use egui::{Pos2, Vec2};

use super::marks::state_of;
use crate::{
    Attachment, Intent, Layout, Plan,
    canvas::{Arrow, ArrowMarks, Gesture, Graph, Marks, Row, Start, Symbol},
    document::Json,
    graph_edit::{self, children, id_of, states},
    kinds::cards::{summary, wrapped},
    link::{PlanState, Snapshot, Standing},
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
        let is_running = |id: &&String| state_of(snapshot, id).is_some_and(|leaf| leaf.running > 0);
        if let Some(leaf) = card.hides.iter().find(is_running).filter(|_| marks[index].glows) {
            let rows = marks[index].rows.get_or_insert_with(|| card.rows.clone());
            rows.pop();
            let doing = state.plan.as_ref().and_then(step_and_goal);
            let doing = doing.as_deref().or(leaf.rsplit('/').next()).unwrap_or(leaf);
            rows.push(Row::Text(format!("▶ {doing}"), theme::RUNNING));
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

/// "bake, for be_fed".
fn step_and_goal(plan: &PlanState) -> Option<String> {
    let goal = plan.goals.iter().find(|goal| goal.standing == Standing::Pursued)?;
    Some(format!("{}, for {}", plan.steps.get(plan.step)?.action, goal.id))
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
