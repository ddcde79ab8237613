//! Branches that can never run, found from the results that each node can give.

use super::trees::Loose;
use crate::document::{Json, Report, quoted};

/// How a node may finish.
#[derive(Clone, Copy)]
pub(super) struct Results {
    succeeds: bool,
    fails: bool,
}

impl Results {
    pub const EITHER: Self = Self { succeeds: true, fails: true };

    /// Warns of what cannot run at or just under `node`. A subtree's one child is the root that it calls.
    pub fn of(node: &Json, type_name: &str, children: &[Self], report: &mut Report) -> Self {
        let verdict =
            |field| node.get(field).and_then(Loose::condition).and_then(|condition| condition.verdict());
        if verdict("while") == Some(false) {
            let message = "this node can never run: its \"while\" is always false";
            report.warning(
                node.span_of("while"),
                message,
                "change the condition, or move the node to \"detached\"",
            );
            return Self { succeeds: false, fails: true };
        }
        // A parameter that reads a key fails its node if the key is unset.
        let is_bound = |field| node.text_of(field).is_some();
        let child = children.first().copied().unwrap_or(Self::EITHER);
        let finishes = child.succeeds || child.fails;
        let (succeeds, fails) = match type_name {
            "sequence" | "reactive_sequence" => in_order(node, children, true, report),
            "selector" | "reactive_selector" => in_order(node, children, false, report),
            "subtree" => (child.succeeds, child.fails),
            "invert" => (child.fails, child.succeeds),
            "force_success" => (finishes, false),
            "force_failure" => (false, finishes),
            "repeat" | "retry" if node.get("times").and_then(Json::as_f64) == Some(0.0) => {
                let message = "the node under this one can never run: \"times\" is 0";
                report.warning(node.span_of("times"), message, "raise it, or leave it out to go on for ever");
                (type_name == "repeat", type_name == "retry")
            }
            "repeat" if node.get("times").is_none() => (false, child.fails),
            "retry" if node.get("times").is_none() => (child.succeeds, false),
            "check" => (verdict("if") != Some(false), verdict("if") != Some(true)),
            "set" => (true, false),
            "wait" => (true, is_bound("seconds")),
            "patrol" => (false, is_bound("speed")),
            _ => (true, true),
        };
        Self { succeeds, fails: fails || (node.get("while").is_some() && verdict("while").is_none()) }
    }
}

/// Whether a sequence, or else a selector, may succeed and whether it may fail.
fn in_order(node: &Json, children: &[Results], is_sequence: bool, report: &mut Report) -> (bool, bool) {
    let goes_on = |child: &Results| if is_sequence { child.succeeds } else { child.fails };
    let stops = |child: &Results| if is_sequence { child.fails } else { child.succeeds };
    let last = children.iter().position(|child| !goes_on(child));
    if let Some([before, dead, ..]) = last.and_then(|last| node.items_of("children").get(last..)) {
        let name = before.text_of("id").or(before.text_of("type")).unwrap_or_default();
        let (result, remedy) = if is_sequence {
            ("succeeds", "move this before it, or run both under a parallel")
        } else {
            ("fails", "move this before it, or give that node a \"while\"")
        };
        let message =
            format!("this branch can never run: the node before it, {}, never {result}", quoted(name));
        report.warning(dead.span_of("type"), message, remedy);
    }
    let may_stop = children.iter().take(last.map_or(usize::MAX, |last| last + 1)).any(stops);
    if is_sequence { (last.is_none(), may_stop) } else { (may_stop, last.is_none()) }
}
