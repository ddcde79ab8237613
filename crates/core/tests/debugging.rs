//! The debugger on a world that is not the game's, through the public API alone.

#![cfg(test)]

use std::{collections::BTreeMap, sync::Arc};

use glassmind_core::{
    Id, Value, ValueType,
    debug::{
        AgentTrace, AgentView, Explanation, Question, Recording, Simulation, Tally, Timeline, Trace, Traced,
        Watch,
    },
    tree::{Host, HostKey, Registry, Status, Task, Tree},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

#[derive(Clone, Default)]
struct Bee {
    writes: Vec<(Id, Value)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Garden {
    is_raining: bool,
    hive: BTreeMap<Id, Value>,
}

impl Host for Bee {
    type World = Garden;
    const TICKS_PER_SECOND: f64 = 10.0;
    const KEYS: &[HostKey<Self>] =
        &[HostKey::new("sky.rain", ValueType::Bool, "", |_, garden: &Garden| garden.is_raining.into())];
    const SHARED_PREFIXES: &[&str] = &["hive."];

    fn read_shared(&self, garden: &Garden, key: &Id) -> Value {
        garden.hive.get(key).cloned().unwrap_or_default()
    }

    fn write_shared(&mut self, key: &Id, value: Value) {
        self.writes.push((key.clone(), value));
    }
}

#[derive(Clone)]
struct Meadow {
    tick: u64,
    garden: Garden,
    bees: Vec<(Id, Bee, Task<Bee>)>,
}

#[derive(Clone, Serialize)]
enum Command {
    Rain(bool),
    Remove(Id),
    EditTree(String),
}

impl Simulation for Meadow {
    type Host = Bee;
    type Command = Command;
    type Event = ();
    type Observer = ();

    fn tick(&self) -> u64 {
        self.tick
    }

    fn apply(&mut self, commands: &[Command]) -> Vec<()> {
        for command in commands {
            match command {
                Command::Rain(is_raining) => self.garden.is_raining = *is_raining,
                Command::Remove(gone) => self.bees.retain(|(id, ..)| id != gone),
                Command::EditTree(text) => {
                    for (_, bee, task) in &mut self.bees {
                        task.change_tree(compiled(text), bee, &self.garden, self.tick);
                    }
                }
            }
        }
        Vec::new()
    }

    fn step_watched(&mut self, commands: &[Command], is_watched: Watch<Bee>) -> (Vec<()>, Vec<AgentTrace>) {
        self.apply(commands);
        self.tick += 1;
        let mut traces = Vec::new();
        for (agent, (id, host, task)) in self.bees.iter_mut().enumerate() {
            let mut events =
                is_watched(agent, AgentView { id, task, host, world: &self.garden }).then(Vec::new);
            task.tick_watched(host, &self.garden, self.tick, events.as_mut());
            traces.extend(events.map(|events| AgentTrace { agent, id: id.clone(), events }));
        }
        self.garden.hive.extend(self.bees.iter_mut().flat_map(|(_, bee, _)| bee.writes.drain(..)));
        (Vec::new(), traces)
    }

    fn agent_count(&self) -> usize {
        self.bees.len()
    }

    fn agent_at(&self, index: usize) -> AgentView<'_, Bee> {
        let (id, host, task) = &self.bees[index];
        AgentView { id, task, host, world: &self.garden }
    }
}

/// A bee shelters while `condition` holds, and warns the hive. Otherwise it rolls a die now and then.
fn bee_tree(condition: &str) -> String {
    let warn = json!({ "id": "warn", "type": "set", "key": "hive.alarm", "value": true });
    let roll = json!({ "id": "roll", "type": "random_number", "into": "flower", "min": 0, "max": 9 });
    let wait = |id: &str, seconds: u32| json!({ "id": id, "type": "wait", "seconds": seconds });
    let children = json!([
        { "id": "shelter", "type": "sequence", "while": condition, "children": [warn, wait("hide", 99)] },
        { "id": "forage", "type": "sequence", "children": [roll, wait("sip", 2)] },
    ]);
    json!({ "kind": "tree", "root": { "id": "top", "type": "reactive_selector", "children": children } })
        .to_string()
}

fn compiled(text: &str) -> Arc<Tree<Bee>> {
    Registry::new().compile("bee", text).unwrap()
}

fn state(meadow: &Meadow) -> String {
    let tasks: Vec<_> = meadow.bees.iter().map(|(id, _, task)| (id, task.save())).collect();
    format!("{} {:?} {tasks:?}", meadow.tick, meadow.garden)
}

/// A hundred ticks, with the state at each. The script gives the inputs of the step that leaves a tick.
fn played(bees: u64, script: &[(u64, Command)]) -> (Timeline<Meadow>, Meadow, Vec<String>) {
    let tree = compiled(&bee_tree("sky.rain"));
    let bee = |seed| (format!("b{seed}").into(), Bee::default(), Task::new(tree.clone(), seed));
    let mut meadow = Meadow { tick: 0, garden: Garden::default(), bees: (0..bees).map(bee).collect() };
    let mut timeline = Timeline::new(Recording::new(&meadow));
    let mut states = vec![state(&meadow)];
    for now in 0..100 {
        let inputs: Vec<_> =
            script.iter().filter(|(tick, _)| *tick == now).map(|(_, it)| it.clone()).collect();
        timeline.step(&mut meadow, &inputs, &|_, _| false);
        states.push(state(&meadow));
    }
    (timeline, meadow, states)
}

const SHOWER: [(u64, Command); 2] = [(40, Command::Rain(true)), (70, Command::Rain(false))];

fn lines(answer: &Explanation) -> Vec<String> {
    answer.to_string().lines().map(str::to_owned).collect()
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[test]
fn a_rewind_gives_the_world_as_it_was_on_every_tick() {
    let (mut timeline, mut meadow, states) = played(2, &SHOWER);
    for tick in (0..=100).rev() {
        timeline.seek(&mut meadow, tick);
        assert_eq!(state(&meadow), states[tick as usize]);
    }
}

#[test]
fn why_follows_a_choice_back_to_a_host_key() {
    let (mut timeline, ..) = played(1, &SHOWER);
    let answer = timeline.why("b0", 50, &Question::Doing).unwrap();
    assert_eq!(
        lines(&answer),
        [
            "b0 is in `hide` (wait).",
            "  `shelter` started on tick 41 (0.9 s ago), in place of `forage`, and goes on because `sky.rain` was true.",
            "    `sky.rain` became true on tick 41 (0.9 s ago).",
            "  `hide` started on tick 41 (0.9 s ago).",
            "    `warn` succeeded on tick 41."
        ]
    );
    assert_eq!(through_json::<Explanation>(&answer), answer);
    let answer = timeline.why("b0", 90, &Question::Node("hide".into())).unwrap();
    assert_eq!(
        lines(&answer),
        [
            "`hide` did not run: it is inside `shelter`, and `sky.rain` was false.",
            "  `sky.rain` became false on tick 71 (1.9 s ago).",
            "  It last ran on tick 70 (2.0 s ago)."
        ]
    );
}

#[test]
fn why_names_all_who_wrote_a_shared_key() {
    let (mut timeline, ..) = played(2, &SHOWER);
    let mut ask =
        |tick| lines(&timeline.why("b0", tick, &Question::Keys(vec!["hive.alarm".into()])).unwrap());
    assert_eq!(
        ask(50),
        [
            "`hive.alarm` of b0 is true.",
            "  b0 and b1 each wrote `hive.alarm` on tick 41 (0.9 s ago), and b1's write stood, as it is the last of them in the world.",
            "    `hive.alarm` was set to true by `warn` of b1 on tick 41 (0.9 s ago).",
            "      For `shelter`, `sky.rain` was true.",
            "        `sky.rain` became true on tick 41 (0.9 s ago).",
            "    `warn` of b0 wrote true to `hive.alarm` on tick 41, which was overwritten."
        ]
    );
    assert_eq!(
        ask(20),
        [
            "`hive.alarm` of b0 is null.",
            "  No agent had written `hive.alarm`, as far as the recording goes back."
        ]
    );
}

#[test]
fn a_question_that_has_no_answer_says_what_is_wrong() {
    let (mut timeline, ..) = played(1, &[]);
    let mut fault = |agent, tick, question| timeline.why(agent, tick, &question).unwrap_err();
    assert_eq!(fault("b0", 101, Question::Doing), "the recording has ticks 0 to 100, and not 101");
    assert_eq!(fault("b1", 5, Question::Doing), "on tick 5 there is no agent \"b1\": did you mean \"b0\"?");
    assert!(fault("b0", 5, Question::Node("hyde".into())).ends_with("did you mean \"hide\"?"));
}

#[test]
fn an_answer_is_the_same_in_a_crowd_and_when_others_leave() {
    let alone = played(1, &SHOWER).0.why("b0", 50, &Question::Doing).unwrap().to_string();
    let mut script = SHOWER.to_vec();
    script.extend((0..10).map(|bee| (40, Command::Remove(format!("b{bee}").into()))));
    let (mut timeline, ..) = played(80, &script);
    // The second is moved into the first 64 places by those who leave, and the third never is.
    for bee in ["b20", "b70", "b79"] {
        assert_eq!(timeline.why(bee, 50, &Question::Doing).unwrap().to_string(), alone.replace("b0", bee));
    }
}

#[test]
fn a_what_if_keeps_later_inputs_finds_where_it_parts_and_can_be_dropped() {
    let (mut timeline, mut meadow, states) = played(1, &SHOWER);
    timeline.seek(&mut meadow, 10);
    timeline.edit(&mut meadow, Command::EditTree(bee_tree("sky.rain and flower < 0")));
    timeline.study_all(None);
    let difference = timeline.difference().unwrap();
    assert_eq!((difference.tick, difference.text.as_str()), (41, "b0 is in `sip`, and was in `hide`"));

    timeline.seek(&mut meadow, 50);
    assert!(meadow.garden.is_raining && meadow.garden.hive.is_empty());
    assert_eq!(state(timeline.ghost(&meadow).unwrap()), states[50]);
    assert_eq!(timeline.chronicle.heat("bee")["hide"].running, 0);

    timeline.end_what_if(&mut meadow, false);
    assert_eq!(state(&meadow), states[50]);
}

#[test]
fn a_what_if_that_only_removes_an_agent_differs_at_once() {
    let (mut timeline, mut meadow, _) = played(2, &[]);
    timeline.seek(&mut meadow, 10);
    timeline.edit(&mut meadow, Command::Remove("b0".into()));
    timeline.study_all(None);
    let difference = timeline.difference().unwrap();
    assert_eq!((difference.tick, difference.text.as_str()), (11, "the number of agents is 1, and was 2"));
}

#[test]
fn heat_sums_every_agent() {
    let (mut timeline, ..) = played(3, &SHOWER);
    timeline.study_all(None);
    let heat = timeline.chronicle.heat("bee");
    let Tally { lived, running, starts, halts, .. } = heat["hide"];
    assert_eq!([lived, running, starts, halts], [300, 90, 3, 3]);
    assert_eq!(through_json(&heat), heat);
}

#[test]
fn a_trace_gives_the_reason_for_a_failure_even_if_it_halts_the_node() {
    let mut task = Task::new(compiled(&bee_tree("sky.rain")), 0);
    let mut garden = Garden { is_raining: true, ..Garden::default() };
    let (status, trace) = task.tick_traced(&mut Bee::default(), &garden, 1);
    let write = Traced::Wrote { key: "hive.alarm".into(), value: true.into() };
    assert!(
        status == Status::Running && trace.entries.iter().any(|it| it.node == "warn" && it.what == write)
    );

    garden.is_raining = false;
    let (_, trace) = task.tick_traced(&mut Bee::default(), &garden, 2);
    let lines = "hide: halted\nshelter: halted\nshelter: Failure: `sky.rain` was false (sky.rain = false)\n";
    assert!(trace.to_string().starts_with(lines), "{trace}");
    assert_eq!(trace.failures().count(), 1);
    assert_eq!(through_json::<Trace>(&trace), trace);
}
