//! Reads the explanations of random trees back, and holds each claim against a trace of the run.

use regex_lite::{Captures, Regex};

use super::*;
use crate::tree::{Happening, Status, Subject};

const TICKS: u64 = 14;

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
        const CONDITIONS: &[&str] = &["p > 0", "q < 2", "p == q", "p > 0 and q > 0"];
        let composites = [
            "sequence",
            "selector",
            "reactive_sequence",
            "reactive_selector",
            "parallel",
            "random_selector",
            "utility_selector",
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
        if count > 0 {
            node["children"] = children.into();
        }
        node
    }
}

/// What happened to each node on each tick, and which were left running.
#[derive(Default)]
struct Trace {
    events: Vec<(u64, String, Happening)>,
    running: Vec<(u64, String)>,
}

impl Trace {
    fn of(mut world: World) -> Self {
        let mut trace = Self::default();
        for tick in 1..=TICKS {
            let events = world.step_watched(&[], &|_, _| true).1.remove(0).events;
            let task = &world.agents[0].task;
            let id = |node: u32| task.tree().labels[node as usize].id.to_string();
            trace.events.extend(events.into_iter().map(|event| (tick, id(event.node), event.what)));
            trace.running.extend(task.active().map(|id| (tick, id.to_string())));
        }
        trace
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
        self.events.iter().any(|(at, _, what)| {
            matches!(what, Happening::Evaluated(evaluation) if *at == tick
                && matches!(&evaluation.subject, Subject::Condition { text, holds, .. }
                    if &**text == condition && holds.to_string() == verdict))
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
    (r"(?::|`,|`, and|turn because) `([^`]+)` was (true|false)", |trace, _, then, it| {
        trace.tested(then, &it[1], &it[2])
    }),
    (r"after `(\w+)`, which (succeeded|failed|is running|has not)", |trace, now, _, it| {
        trace.gave(now, &it[1], &it[2])
    }),
    (r"(?:gone on to|chose|drew|waits for) `(\w+)`", |trace, now, _, it| {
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
    for seed in 0..40 {
        let mut json = loner(Dice { seed, rolls: 0 }.node(3));
        json["agents"][0]["tree"]["blackboard"] = json!({ "p": 1, "q": 1 });
        let Timeline { recording, chronicle, .. } = studied(recorded(json.clone(), TICKS, &[]));
        let world = recording.world_at(0);
        let tree = world.agents[0].task.tree().clone();
        let trace = Trace::of(world);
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
                    assert!(!verdicts.is_empty(), "not understood: {}\n{}", line.text, context());
                    assert!(!verdicts.contains(&false), "untrue: {}\n{}", line.text, context());
                }
                if let Some(decider) = trace.decider(now, id, &tree) {
                    assert!(
                        answer.to_string().contains(&format!("`{decider}`")),
                        "no {decider}: {}",
                        context()
                    );
                }
            }
        }
    }
    assert!(uses.iter().filter(|&&count| count > 0).count() >= CLAIMS.len() - 2, "{uses:?}");
}
