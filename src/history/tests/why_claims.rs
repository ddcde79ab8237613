//! Reads the explanations of random trees back, and holds each claim against a trace of the run.

use std::collections::BTreeMap;

use regex_lite::{Captures, Regex};

use super::*;
use crate::tree::{Entry, Happening, Status, Subject};

const TICKS: u64 = 14;
const CONDITIONS: &[&str] = &["p > 0", "q < 2", "p == q", "p > 0 and q > 0"];

struct Dice {
    seed: u64,
    rolls: u64,
}

impl Dice {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        self.rolls += 1;
        options[(crate::hash::of(&(self.seed, self.rolls)) % options.len() as u64) as usize]
    }

    fn node(&mut self, depth: usize) -> Plain {
        let composites = [
            "sequence",
            "selector",
            "reactive_sequence",
            "reactive_selector",
            "parallel",
            "random_selector",
            "utility_selector",
            "state_machine",
            "state_machine",
            "planner",
        ];
        let decorators = [
            "repeat",
            "repeat",
            "retry",
            "invert",
            "force_success",
            "timeout",
            "delay",
            "cooldown",
            "run_once",
            "restart_on_change",
        ];
        let (kinds, count) = match self.pick(&[0, 1, 2, 3]) {
            roll if depth == 0 || (roll == 0 && depth < 3) => (&["wait", "scripted", "check", "set"][..], 0),
            1 => (&decorators[..], 1),
            roll => (&composites[..], roll.max(2)),
        };
        let kind = self.pick(kinds);
        let mut node = json!({ "id": format!("n{}", self.rolls), "type": kind });
        match kind {
            "wait" | "timeout" | "delay" | "cooldown" => node["seconds"] = self.pick(&[0.03, 0.06]).into(),
            "scripted" => node["results"] = self.pick(&["RS", "RRF", "SF", "FRRS"]).into(),
            "check" => node["if"] = self.pick(CONDITIONS).into(),
            "set" | "restart_on_change" => node["key"] = self.pick(&["p", "q"]).into(),
            "utility_selector" => node["stickiness"] = self.pick(&[0, 2]).into(),
            _ => {}
        }
        if kind == "set" {
            node["value"] = self.pick(&["=(p + 1) % 3", "=(q + 2) % 3"]).into();
        }
        if self.pick(&[true, false, false, false, false]) {
            node["while"] = self.pick(CONDITIONS).into();
        }
        let mut children: Vec<_> = (0..count).map(|_| self.node(depth - 1)).collect();
        for child in children.iter_mut().filter(|_| kind == "utility_selector") {
            child["score"] = self.pick(&["=p", "=q", "=1.5"]).into();
        }
        if kind == "state_machine" {
            node["history"] = self.pick(&[true, false]).into();
            let ids: Vec<_> = children.iter().flat_map(states_of).collect();
            for child in &mut children {
                child["transitions"] = json!([self.transition(&ids), self.transition(&ids)]);
                child["final"] = self.pick(&[true, false, false, false]).into();
            }
        }
        if kind == "planner" {
            node["facts"] = json!({ "high": "p > 0", "level": "p == q", "low": "q < 2" });
            node["goals"] = json!([{ "id": "g", "wants": { "level": false } }, { "id": "h", "wants": { "high": false }, "priority": 2 }]);
            for child in &mut children {
                child["needs"] = json!({ self.pick(&["high", "low"]): self.pick(&[true, true, false]) });
                child["gives"] = json!({ self.pick(&["high", "level", "level", "low"]): false });
                child["cost"] = self.pick(&[1, 2, 4]).into();
            }
        }
        if count > 0 {
            node["children"] = children.into();
        }
        node
    }

    fn transition(&mut self, states: &[String]) -> Plain {
        let to = self.pick(&Vec::from_iter(states));
        match self.pick(&[0, 1, 2]) {
            0 => json!({ "to": to, "when": self.pick(CONDITIONS) }),
            1 => json!({ "to": to, "on": self.pick(&["success", "failure", "done"]) }),
            _ => json!({ "to": to, "after": 0.05 }),
        }
    }
}

/// A state, and those nested in it.
fn states_of(state: &Plain) -> Vec<String> {
    let inner = state["children"].as_array().filter(|_| state["type"] == "state_machine");
    inner.into_iter().flatten().flat_map(states_of).chain(state["id"].as_str().map(str::to_owned)).collect()
}

/// What happened to each node on each tick, and which were left running.
#[derive(Default)]
struct Trace {
    events: Vec<(u64, String, Happening)>,
    running: Vec<(u64, String)>,
    /// Each test of a transition: its tick, its state, its target, and whether it fired.
    transitions: Vec<(u64, String, String, bool)>,
    /// Each action's cost, by its id.
    costs: BTreeMap<String, u64>,
}

impl Trace {
    fn of(mut world: World) -> Self {
        let mut trace = Self::default();
        for tick in 1..=TICKS {
            let events = world.step_watched(&[], &|_, _| true).1.remove(0).events;
            let task = &world.agents[0].task;
            let id = |node: u32| task.tree().labels[node as usize].id.to_string();
            for event in &events {
                if let Happening::Transition(test) = &event.what {
                    trace.transitions.push((tick, id(event.node), id(test.to), test.fired));
                }
            }
            trace.events.extend(events.into_iter().map(|event| (tick, id(event.node), event.what)));
            trace.running.extend(task.active().map(|id| (tick, id.to_string())));
        }
        trace
    }

    fn note_costs(&mut self, node: &Plain) {
        self.costs.extend(node["id"].as_str().map(str::to_owned).zip(node["cost"].as_u64()));
        for child in node["children"].as_array().into_iter().flatten() {
            self.note_costs(child);
        }
    }

    fn cost_of(&self, plan: &str) -> u64 {
        plan.split('`').filter_map(|id| self.costs.get(id)).sum()
    }

    fn transition(&self, tick: u64, from: Option<&str>, to: &str, fired: bool) -> bool {
        self.transitions
            .iter()
            .any(|it| it.0 == tick && from.is_none_or(|from| it.1 == from) && it.2 == to && it.3 == fired)
    }

    fn anyone(&self, tick: u64, what: Happening) -> bool {
        self.events.iter().any(|event| event.0 == tick && event.2 == what)
    }

    fn any(&self, tick: u64, id: &str, test: impl Fn(&Happening) -> bool) -> bool {
        self.events.iter().any(|event| event.0 == tick && event.1 == id && test(&event.2))
    }

    fn has(&self, tick: u64, id: &str, what: Happening) -> bool {
        self.any(tick, id, |known| *known == what)
    }

    fn gave(&self, tick: u64, id: &str, verb: &str) -> bool {
        let status = match verb {
            "succeeded" => Status::Success,
            "failed" => Status::Failure,
            _ => Status::Running,
        };
        self.has(tick, id, Happening::Returned(status))
    }

    fn runs(&self, tick: u64, id: &str) -> bool {
        self.running.contains(&(tick, id.to_owned()))
    }

    fn tested(&self, tick: u64, condition: &str, verdict: &str) -> bool {
        let evaluations =
            self.events.iter().filter(|event| event.0 == tick).flat_map(|event| match &event.2 {
                Happening::Evaluated(evaluation) => Some(&**evaluation),
                Happening::Transition(test) => test.when.as_ref(),
                _ => None,
            });
        evaluations.into_iter().any(|evaluation| {
            matches!(&evaluation.subject, Subject::Condition { text, holds, .. } if &**text == condition && holds.to_string() == verdict)
        })
    }

    /// The values that `p` and `q` had in the course of a tick.
    fn values(&self, tick: u64) -> Vec<[f64; 2]> {
        let mut values = vec![[1.0; 2]];
        for (at, _, what) in self.events.iter().filter(|event| event.0 <= tick) {
            if let Happening::Wrote { slot, value } = what {
                let mut next = values[values.len() - 1];
                next[*slot as usize] = value.as_number().unwrap();
                if *at < tick {
                    values.clear();
                }
                values.push(next);
            }
        }
        values
    }

    fn had_fact(&self, tick: u64, fact: &str, value: bool) -> bool {
        self.values(tick).into_iter().any(|[p, q]| match fact {
            "high" => (p > 0.0) == value,
            "level" => (p == q) == value,
            _ => (q < 2.0) == value,
        })
    }

    fn wrote(&self, tick: u64, id: &str, wanted: &str) -> bool {
        self.any(
            tick,
            id,
            |what| matches!(what, Happening::Wrote { value, .. } if value.to_string() == wanted),
        )
    }

    /// The node whose own answer became this one's last on this tick: the first of an unbroken run of such answers.
    fn decider(&self, tick: u64, id: &str, tree: &crate::tree::Tree<crate::world::Mind>) -> Option<&str> {
        let is_answer = |event: &(u64, String, Happening)| matches!(event.2, Happening::Returned(_));
        let mut place =
            self.events.iter().rposition(|event| event.0 == tick && event.1 == id && is_answer(event))?;
        if self.events[place].2 == Happening::Returned(Status::Running) {
            return None;
        }
        loop {
            // A parallel halts its other children before it answers.
            let earlier = self.events[..place].iter().rposition(|event| event.2 != Happening::Halted)?;
            let (answer, before) = (&self.events[place], &self.events[earlier]);
            if before.2 != answer.2 || tree.parent_of(tree.index_of(&before.1)?) != tree.index_of(&answer.1) {
                return Some(&answer.1);
            }
            place = earlier;
        }
    }
}

/// Is given the trace, the tick that is asked about, and the tick that the line is about.
type Claim = fn(&Trace, u64, u64, &Captures) -> bool;

const CLAIMS: &[(&str, Claim)] = &[
    (r"^`(\w+)` is running", |trace, now, _, it| trace.runs(now, &it[1])),
    (r"`(\w+)` \(\w+\)(?:\.$|,| and)", |trace, now, _, it| trace.runs(now, &it[1])),
    (r"is in no node", |trace, now, _, _| trace.running.iter().all(|(tick, _)| *tick != now)),
    (r"^`(\w+)` started", |trace, now, then, it| {
        trace.has(then, &it[1], Happening::Started) && (then..=now).all(|tick| trace.runs(tick, &it[1]))
    }),
    (r"in place of `(\w+)`", |trace, _, then, it| trace.has(then, &it[1], Happening::Halted)),
    (r"^`(\w+)`(?: scored best, and)? (succeeded|failed)", |trace, _, then, it| {
        trace.gave(then, &it[1], &it[2])
    }),
    (r"(succeeded|failed) at `(\w+)`", |trace, _, then, it| trace.gave(then, &it[2], &it[1])),
    (r"^`(\w+)`(?: scored best, but)? was stopped", |trace, _, then, it| {
        trace.has(then, &it[1], Happening::Halted)
    }),
    (r"^`(\w+)`(?: scored best, but)? did not run", |trace, _, then, it| {
        trace.has(then, &it[1], Happening::Overruled) || !trace.has(then, &it[1], Happening::Entered)
    }),
    (r"goes on because `([^`]+)` was (\w+)", |trace, now, _, it| trace.tested(now, &it[1], &it[2])),
    (r"^(The fact)?.*?(?::|`,|`, and|turn because) `([^`]+)` was (true|false)", |trace, _, then, it| {
        it.get(1).is_some() || trace.tested(then, &it[2], &it[3])
    }),
    (r"(?:by|this tick|stopped:) the transition from `(\w+)` to `(\w+)`", |trace, _, then, it| {
        trace.transition(then, Some(&it[1]), &it[2], true)
    }),
    (r"transition from `(\w+)` to `(\w+)` did not", |trace, now, _, it| {
        trace.transition(now, Some(&it[1]), &it[2], false)
    }),
    (r"has not gone on to `(\w+)`", |trace, now, _, it| trace.transition(now, None, &it[1], false)),
    (r"(?:fire|fired|`): `(\w+)` (succeeded|failed)(?:\.| and the)", |trace, _, then, it| {
        trace.gave(then - 1, &it[1], &it[2])
    }),
    (r"`(\w+)` has been active for ([\d.]+) s", |trace, _, then, it| {
        let ticks = (it[2].parse::<f64>().unwrap() * 60.0).round() as u64;
        trace.any(then - ticks, &it[1], |what| matches!(what, Happening::StateEntered(_)))
    }),
    (r"`(\w+)` had been active for at least 0.05 s", |trace, _, then, it| {
        !(then - 2..then)
            .any(|tick| trace.any(tick, &it[1], |what| matches!(what, Happening::StateEntered(_))))
    }),
    (r"so `(\w+)` keeps starting afresh", |trace, _, then, it| {
        (then..=then + 1).all(|tick| trace.transition(tick, None, &it[1], true))
    }),
    (r"as the state that `\w+` starts in", |trace, _, then, _| {
        trace.anyone(then, Happening::StateEntered(Entry::Initial))
    }),
    (r"has history and was last", |trace, _, then, _| {
        trace.anyone(then, Happening::StateEntered(Entry::History))
    }),
    (r"is in the state `(\w+)`", |trace, now, _, it| trace.has(now, &it[1], Happening::Entered)),
    (r"^`(\w+)` can be reached from `(\w+)`", |trace, now, _, it| {
        !trace.transition(now, Some(&it[2]), &it[1], false)
    }),
    (r"^No transition from another state leads to `(\w+)`", |trace, _, _, it| {
        trace
            .transitions
            .iter()
            .all(|test| test.2 != it[1] || trace.has(test.0 - 1, &it[1], Happening::Entered))
    }),
    (r"`(\w+)` has ended in a final", |trace, now, _, it| {
        trace.gave(now, &it[1], "failed") || trace.gave(now, &it[1], "succeeded")
    }),
    (r"^The plan of `\w+` for the goal `\w` is `(\w+)`.* at step 1", |trace, _, then, it| {
        trace.has(then, &it[1], Happening::Entered)
    }),
    (
        r"^The plan of `\w+` for the goal `\w` is `(\w+)`.* (?:at step [2-9]|those steps)",
        |trace, _, then, it| (1..=then).any(|tick| trace.gave(tick, &it[1], "succeeded")),
    ),
    (r"^It was made .* at a cost of (\d+)", |trace, _, then, _| {
        trace.events.iter().any(|event| event.0 == then && matches!(event.2, Happening::Deliberated(_)))
    }),
    (r"as `(\w+)` had failed", |trace, _, then, it| trace.gave(then - 1, &it[1], "failed")),
    (r"^`(\w+)` is left out of plans", |trace, _, then, it| {
        (1..=then).filter(|&tick| trace.gave(tick, &it[1], "failed")).count() >= 2
    }),
    (r"^The next best plan was (.*), at a cost of (\d+)", |trace, _, _, it| {
        trace.cost_of(&it[1]).to_string() == it[2]
    }),
    (r"^`(\w+)` costs (\d+)", |trace, _, _, it| trace.cost_of(&it[1]).to_string() == it[2]),
    (r"^The fact `(\w+)` was (\w+)", |trace, _, then, it| trace.had_fact(then, &it[1], &it[2] == "true")),
    (r"(?:lacks|lacked|led to|gives|give) (not )?`(high|level|low)`", |trace, _, then, it| {
        trace.had_fact(then, &it[2], it.get(1).is_some())
    }),
    (r"^The goal `(\w)` .* is met", |trace, _, then, it| {
        trace.had_fact(then, if &it[1] == "g" { "level" } else { "high" }, false)
    }),
    (r"^No plan could do without|no order of actions", |trace, _, then, _| {
        trace.events.iter().any(|event| event.0 == then && matches!(event.2, Happening::Deliberated(_)))
    }),
    (r"after `(\w+)`, which (succeeded|failed|is running|has not)", |trace, now, _, it| {
        trace.gave(now, &it[1], &it[2])
    }),
    (r"(?:has gone on to|chose|drew|waits for) `(\w+)`", |trace, now, _, it| {
        trace.has(now, &it[1], Happening::Entered)
    }),
    (r"`(\w+)` ended `(\w+)`", |trace, now, _, it| {
        [&it[1], &it[2]].iter().all(|id| trace.gave(now, id, "failed") || trace.gave(now, id, "succeeded"))
    }),
    (r"^`(\w+)` scored (\d+(?:\.\d+)?)", |trace, _, then, it| {
        trace.has(then, &it[1], Happening::Scored(it[2].parse().ok()))
    }),
    (r"`(\w+)`(?: scored [^a-z]+(?:\(.*\))?, and)? kept its turn by", |trace, _, then, it| {
        trace.runs(then - 1, &it[1])
    }),
    (r"was set to (\d) by `(\w+)`", |trace, _, then, it| trace.wrote(then, &it[2], &it[1])),
    (r"^`(\w+)` wrote (\d)", |trace, _, then, it| trace.wrote(then, &it[1], &it[2])),
    (r"^For `(\w+)`, its value was (\d)", |trace, _, then, it| trace.wrote(then, &it[1], &it[2])),
    (r"^Its value was (\d)", |trace, _, then, it| {
        trace.events.iter().any(|event| trace.wrote(then, &event.1, &it[1]))
    }),
    (r"^No node has written `(\w)`", |trace, now, _, it| {
        let slot = u32::from(&it[1] == "q");
        let writes =
            |what: &Happening| matches!(what, Happening::Wrote { slot: known, .. } if *known == slot);
        !trace.events.iter().any(|event| event.0 <= now && writes(&event.2))
    }),
    (r"^When it was read, no node had written `(\w)`", |trace, _, then, it| {
        let slot = u32::from(&it[1] == "q");
        let writes =
            |what: &Happening| matches!(what, Happening::Wrote { slot: known, .. } if *known == slot);
        !trace.events.iter().any(|event| event.0 < then && writes(&event.2))
    }),
];

/// Whether a line about the past of the node that was asked about is true. `None` for any other line.
fn past_holds(text: &str, trace: &Trace, id: &str, now: u64, then: u64) -> Option<bool> {
    let ran = |tick: u64| trace.gave(tick, id, "running") || trace.gave(tick, id, "succeeded");
    let started = (1..=now).any(|tick| trace.has(tick, id, Happening::Started));
    match text {
        "It has not run so far." => Some(!started),
        "Whenever it was tried, it failed at once." => Some(started && !(1..=now).any(ran)),
        _ if text.starts_with("It last ran") => Some(ran(then) && !(then + 1..=now).any(ran)),
        _ => None,
    }
}

#[test]
fn each_claim_about_a_random_tree_is_true_of_its_trace_and_the_deciding_node_is_named() {
    let patterns: Vec<_> = CLAIMS.iter().map(|(pattern, _)| Regex::new(pattern).unwrap()).collect();
    let mut uses = vec![0; CLAIMS.len()];
    let mut faults = Vec::new();
    for seed in 0..80 {
        let mut json = loner(Dice { seed, rolls: 0 }.node(3));
        json["agents"][0]["tree"]["blackboard"] = json!({ "p": 1, "q": 1 });
        let Timeline { recording, chronicle, .. } = studied(recorded(json.clone(), TICKS, &[]));
        let world = recording.world_at(0);
        let tree = world.agents[0].task.tree().clone();
        // Seeking finds the worlds of an unbroken run.
        let mut onward = world.clone();
        for tick in 1..=TICKS {
            onward.step(&[]);
            assert_eq!(onward.hash(), recording.world_at(tick).hash(), "seed {seed}");
        }
        let mut trace = Trace::of(world);
        trace.note_costs(&json["agents"][0]["tree"]["root"]);
        for now in [3, 7, TICKS] {
            for node in tree.labels.iter().map(|label| Some(&label.id)).chain([None]) {
                let question = node.map_or(Question::Doing, |id| Question::Node(id.clone()));
                let answer = explain(&recording, &chronicle, &"a".into(), now, &question).unwrap();
                let context = || format!("seed {seed}, tick {now}, {question:?}\n{answer}{json}");
                let id = node.unwrap_or(&tree.labels[0].id);
                for line in &answer.lines {
                    let then = line.tick.unwrap_or(now);
                    let mut verdicts = Vec::from_iter(past_holds(&line.text, &trace, id, now, then));
                    for (index, pattern) in patterns.iter().enumerate() {
                        for found in pattern.captures_iter(&line.text) {
                            verdicts.push(CLAIMS[index].1(&trace, now, then, &found));
                            uses[index] += 1;
                        }
                    }
                    if verdicts.is_empty() || verdicts.contains(&false) {
                        faults.push(format!("{verdicts:?} for: {}\n{}", line.text, context()));
                    }
                }
                if let Some(decider) = trace.decider(now, id, &tree) {
                    let is_named = answer.to_string().contains(&format!("`{decider}`"));
                    faults.extend((!is_named).then(|| format!("no {decider} for: {}", context())));
                }
            }
        }
    }
    assert!(faults.is_empty(), "untrue, or not understood:\n{}", faults.join("\n\n"));
    assert!(uses.iter().filter(|&&count| count > 0).count() >= CLAIMS.len() - 4, "{uses:?}");
}
