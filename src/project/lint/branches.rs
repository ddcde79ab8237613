//! Branches that can never run or never finish, found from the results that each node can give, and how soon.

use super::trees::Loose;
use crate::{
    document::{Json, JsonValue, Report, quoted},
    world::TICKS_PER_SECOND,
};

/// The soonest that a node may give a result.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pace {
    Never,
    /// Not on the tick that it starts.
    Later,
    AtOnce,
}

impl Pace {
    fn at_once_if(is_possible: bool) -> Self {
        if is_possible { Self::AtOnce } else { Self::Never }
    }
}

/// How a node may finish.
#[derive(Clone, Copy)]
pub(super) struct Results {
    succeeds: Pace,
    fails: Pace,
}

impl Results {
    pub const EITHER: Self = Self { succeeds: Pace::AtOnce, fails: Pace::AtOnce };

    /// Warns of what cannot run at or just under `node`. A subtree's one child is the root that it calls.
    pub fn of(node: &Json, type_name: &str, children: &[Self], report: &mut Report) -> Self {
        use Pace::{AtOnce, Later, Never};
        let verdict =
            |field| node.get(field).and_then(Loose::condition).and_then(|condition| condition.verdict());
        if verdict("while") == Some(false) {
            let message = "this node can never run: its \"while\" is always false";
            report.warning(
                node.span_of("while"),
                message,
                "change the condition, or move the node to \"detached\"",
            );
            return Self { succeeds: Never, fails: AtOnce };
        }
        // A parameter that reads a key fails its node if the key is unset.
        let if_bound = |field| Pace::at_once_if(node.text_of(field).is_some());
        let is_a_while =
            |seconds: &Json| seconds.as_f64().is_some_and(|seconds| seconds * TICKS_PER_SECOND > 1e-6);
        let timer = if node.get("seconds").is_none_or(is_a_while) { Later } else { AtOnce };
        let times = node.get("times").and_then(Json::as_f64);
        // A child starts at most once a tick.
        let laps = if times > Some(1.0) { Later } else { AtOnce };
        let child = children.first().copied().unwrap_or(Self::EITHER);
        let finishes = child.succeeds.max(child.fails);
        if let Some(order) =
            type_name.strip_prefix("reactive_").filter(|order| matches!(*order, "sequence" | "selector"))
        {
            check_restarts(node, children, order == "sequence", report);
        }
        let (succeeds, fails) = match type_name {
            "sequence" | "reactive_sequence" => in_order(node, children, true, report),
            "selector" | "reactive_selector" => in_order(node, children, false, report),
            "random_selector" | "utility_selector" => {
                (children.iter().map(|child| child.succeeds).max().unwrap_or(AtOnce), AtOnce)
            }
            "state_machine" if !node.items_of("children").iter().any(is_final) => (Never, Never),
            "parallel" => (enough_successes(node, children), AtOnce),
            "subtree" | "restart_on_change" => (child.succeeds, child.fails),
            "invert" => (child.fails, child.succeeds),
            "force_success" => (finishes, Never),
            "force_failure" => (Never, finishes),
            "repeat" | "retry" if times == Some(0.0) => {
                let message = "the node under this one can never run: \"times\" is 0";
                report.warning(node.span_of("times"), message, "raise it, or leave it out to go on for ever");
                (Pace::at_once_if(type_name == "repeat"), Pace::at_once_if(type_name == "retry"))
            }
            "repeat" if node.get("times").is_none() => (Never, child.fails),
            "retry" if node.get("times").is_none() => (child.succeeds, Never),
            "repeat" if times.is_some() => (child.succeeds.min(laps), child.fails),
            "retry" if times.is_some() => (child.succeeds, child.fails.min(laps)),
            "delay" => (child.succeeds.min(timer), child.fails.min(timer).max(if_bound("seconds"))),
            "timeout" => (child.succeeds, child.fails.max(timer)),
            "cooldown" => (child.succeeds, AtOnce),
            "check" => (
                Pace::at_once_if(verdict("if") != Some(false)),
                Pace::at_once_if(verdict("if") != Some(true)),
            ),
            "set" => (AtOnce, Never),
            "wait" => (timer, if_bound("seconds")),
            "wander" | "look_around" | "watch" => (timer, AtOnce),
            "attack" => (Later, AtOnce),
            "patrol" => (Never, if_bound("speed")),
            _ => (AtOnce, AtOnce),
        };
        let is_guarded = node.get("while").is_some() && verdict("while").is_none();
        Self { succeeds, fails: fails.max(Pace::at_once_if(is_guarded)) }
    }

    fn giving(self, success: bool) -> Pace {
        if success { self.succeeds } else { self.fails }
    }
}

fn is_final(state: &Json) -> bool {
    state.get("final").is_some_and(|given| given.value == JsonValue::Bool(true))
}

fn name_of(node: &Json) -> String {
    quoted(node.text_of("id").or(node.text_of("type")).unwrap_or_default())
}

/// How soon a parallel may succeed.
fn enough_successes(node: &Json, children: &[Results]) -> Pace {
    let needed = node.get("successes").map_or(children.len(), |given| given.as_f64().unwrap_or(1.0) as usize);
    let mut paces: Vec<Pace> = children.iter().map(|child| child.succeeds).collect();
    paces.sort_unstable();
    paces.get(children.len().saturating_sub(needed)).copied().unwrap_or(Pace::AtOnce)
}

/// How soon a sequence, or else a selector, may succeed and fail.
fn in_order(node: &Json, children: &[Results], is_sequence: bool, report: &mut Report) -> (Pace, Pace) {
    let last = children.iter().position(|child| child.giving(is_sequence) == Pace::Never);
    if let Some([before, dead, ..]) = last.and_then(|last| node.items_of("children").get(last..)) {
        let (result, remedy) = if is_sequence {
            ("succeeds", "move this before it, or run both under a parallel")
        } else {
            ("fails", "move this before it, or give that node a \"while\"")
        };
        let message =
            format!("this branch can never run: the node before it, {}, never {result}", name_of(before));
        report.warning(dead.span_of("type"), message, remedy);
    }
    let mut goes_on = Pace::AtOnce;
    let mut stops = Pace::Never;
    for child in children {
        stops = stops.max(goes_on.min(child.giving(!is_sequence)));
        goes_on = goes_on.min(child.giving(is_sequence));
    }
    if is_sequence { (goes_on, stops) } else { (stops, goes_on) }
}

/// A child of a reactive node that takes time starts again on the tick after it ends, and so halts any later one.
fn check_restarts(node: &Json, children: &[Results], is_sequence: bool, report: &mut Report) {
    let reached = children.iter().take_while(|child| child.giving(is_sequence) != Pace::Never).count() + 1;
    let mut children = node.items_of("children").iter().zip(children).take(reached);
    let letter = if is_sequence { 'S' } else { 'F' };
    let restarts = |(json, results): &(&Json, &Results)| {
        results.giving(is_sequence) == Pace::Later || runs_after_each(json, letter)
    };
    let Some((first, _)) = children.find(restarts) else { return };
    let needs_time = |(_, results): &(&Json, &Results)| match results.succeeds {
        Pace::Never => results.fails != Pace::AtOnce,
        pace => pace == Pace::Later,
    };
    let Some((second, _)) = children.find(needs_time) else { return };
    let kind = if is_sequence { "sequence" } else { "selector" };
    let message = format!(
        "{} never finishes: a reactive_{kind} goes back to its first child on each tick, so {} restarts and halts it",
        name_of(second),
        name_of(first)
    );
    let remedy =
        format!("make the parent a {kind}, or put {} and all that follows it in one", name_of(first));
    report.warning(second.span_of("type"), message, remedy);
}

/// Whether this is a `scripted` node that gives this result, and always runs on the tick after.
fn runs_after_each(node: &Json, letter: char) -> bool {
    let is_scripted = node.text_of("type").is_some_and(|name| name.trim().eq_ignore_ascii_case("scripted"));
    let Some(results) = node.text_of("results").filter(|_| is_scripted) else { return false };
    let results = results.to_ascii_uppercase();
    let mut pairs = results.chars().zip(results.chars().cycle().skip(1));
    results.contains(letter) && pairs.all(|(result, next)| result != letter || next == 'R')
}
