//! A trace must answer as the run itself does, and no data in one may make it panic.

use rand_pcg::{Pcg32, rand_core::Rng};

use super::{log::Cursor, *};
use crate::{
    Id, ValueType,
    debug::{AgentTrace, AgentView, Simulation, Watch},
    link::{Answer, Edit, Inspector, Interest, Link, Request, Run, Snapshot, Vocabulary},
    tree::{Behavior, Host, HostKey, Key, NodeInfo, Param, Params, Registry, Status, Task, Tick},
};

const TICKS: u64 = 90;
const TREE: &str = r#"{ "kind": "tree", "blackboard": { "hunger": 0.25 }, "root": {
    "id": "top", "type": "parallel", "children": [
        { "id": "stroll", "type": "stroll", "into": "steps", "pace": "=1 + random()" },
        { "id": "moods", "type": "state_machine", "children": [
            { "id": "calm", "type": "wait", "transitions": [{ "to": "tense", "when": "self.far > 30 and steps > 0" }] },
            { "id": "tense", "type": "wait", "transitions": [{ "to": "calm", "after": 0.7 }] }] },
        { "id": "pick", "type": "utility_selector", "children": [
            { "id": "flee", "type": "wait", "seconds": 9, "while": "self.far > 60", "score": 5 },
            { "id": "eat", "type": "wait", "seconds": 9, "considerations": [{ "input": "$hunger" }] }] },
        { "id": "call", "type": "subtree", "with": { "need": "$hunger" }, "tree": { "root": { "id": "plan", "type": "planner",
            "goals": [{ "id": "rest", "wants": { "rested": true } }, { "id": "fly", "wants": { "aloft": true }, "priority": 2 }],
            "children": [{ "id": "nap", "type": "wait", "seconds": 20, "gives": { "rested": true }, "cost": "=need * 4" }] } } }] } }"#;

#[derive(Clone, Default)]
struct Walker(f64);

impl Host for Walker {
    type World = ();
    const TICKS_PER_SECOND: f64 = 10.0;
    const KEYS: &[HostKey<Self>] =
        &[HostKey::new("self.far", ValueType::Number, "", |it: &Self, _| it.0.into())];
}

struct Stroll(Param<f64>, Key);

impl Behavior<Walker> for Stroll {
    const INFO: NodeInfo = NodeInfo::leaf("stroll", "Test", "");
    /// Its stand-in has none, and the machine's memory comes after this.
    type Memory = [f64; 2];

    fn new(params: &mut Params) -> Self {
        // A key that its stand-in does not know of, so that the slots differ too.
        params.candidate();
        Self(params.number("pace", "").or(1), params.key_to_write("into", "", ValueType::Number))
    }

    fn update(&self, [steps, _]: &mut [f64; 2], tick: &mut Tick<Walker>) -> Status {
        tick.host.0 += self.0.get(tick).unwrap_or(0.0);
        *steps += 1.0;
        tick.write(self.1, *steps);
        Status::Running
    }
}

fn registry() -> Registry<Walker> {
    Registry::new().add::<Stroll>().clone()
}

#[derive(Clone)]
struct Lane(u64, Id, Task<Walker>, Walker);

impl Lane {
    fn new() -> Self {
        Self(0, "ann".into(), Task::new(registry().compile("mind", TREE).unwrap(), 0), Walker::default())
    }
}

impl Simulation for Lane {
    type Host = Walker;
    type Command = Edit;
    type Event = ();
    type Observer = ();

    fn tick(&self) -> u64 {
        self.0
    }

    fn apply(&mut self, _: &[Edit]) -> Vec<()> {
        Vec::new()
    }

    fn step_watched(&mut self, _: &[Edit], _: Watch<Walker>) -> (Vec<()>, Vec<AgentTrace>) {
        self.0 += 1;
        let mut events = Vec::new();
        self.2.tick_watched(&mut self.3, &(), self.0, Some(&mut events));
        (Vec::new(), vec![AgentTrace { agent: 0, id: self.1.clone(), events }])
    }

    fn agent_count(&self) -> usize {
        1
    }

    fn agent_at(&self, _: usize) -> AgentView<'_, Walker> {
        AgentView { id: &self.1, task: &self.2, host: &self.3, world: &() }
    }
}

fn asking_about(node: Option<&str>) -> Request {
    Request::Watch(Box::new(Interest {
        is_open: true,
        graph: "mind".to_owned(),
        agent: Some("ann".into()),
        node: node.map(str::to_owned),
        expressions: vec!["steps + self.far".to_owned()],
        track: true,
        why: true,
        heat: true,
        ..Interest::default()
    }))
}

const QUESTIONS: [Option<&str>; 5] = [None, Some("calm"), Some("tense"), Some("flee"), Some("call")];

fn file_after(ticks: impl Iterator<Item = u64>, budget: usize) -> Vec<u8> {
    let (mut link, Lane(_, id, mut task, mut walker)) = (Link::new(&registry()), Lane::new());
    link.set_trace_budget(budget);
    for now in ticks {
        link.tick(&id, &mut task, &mut walker, &(), now);
        assert!(link.trace_bytes() <= budget);
    }
    let path = std::env::temp_dir().join(format!("{}-{budget}", crate::document::disk::unique_name()));
    link.write_trace(&path).unwrap();
    let bytes = std::fs::read(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    bytes
}

fn assert_answers_as_the_run(file: &[u8], ticks: u64) {
    let mut player = TracePlayer::from_bytes(file).unwrap();
    let (mut run, mut inspector) = (Run::new(Lane::new()), Inspector::default());
    while run.world().0 < ticks {
        run.play(0.1, &mut inspector, |_| Vec::new());
    }
    for (tick, node) in (1..=ticks).step_by(4).flat_map(|tick| QUESTIONS.map(|node| (tick, node))) {
        for request in [asking_about(node), Request::Seek(tick)] {
            inspector.serve(&mut run, request.clone());
            player.serve(request);
        }
        let (mut real, traced) = (inspector.snapshot(&mut run), player.snapshot());
        assert!(matches!(traced.why, Some(Answer::Given { .. })) && traced.values.len() == 1);
        real.history.is_trace = true;
        assert_eq!(real, traced);
    }
}

#[test]
fn a_trace_shows_and_explains_machines_scores_and_plans_as_the_run_itself_does() {
    assert_answers_as_the_run(&file_after(1..=TICKS, 1 << 20), TICKS);
}

/// If this fails, the encoding has changed: undo that, or raise `TRACE_VERSION` and add a sample of the new one.
#[test]
fn a_trace_of_this_version_from_an_earlier_build_opens() {
    let path = format!("{}/tests/samples/version_{TRACE_VERSION}.trace", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("ADD_SAMPLES").is_some() && !std::path::Path::new(&path).exists() {
        crate::document::disk::save_bytes(path.as_ref(), &file_after(1..=24, 1 << 21)).unwrap();
    }
    let mut player = TracePlayer::open(path).unwrap();
    player.serve(asking_about(None));
    let Snapshot { why: Some(Answer::Given { tick: 24, explanation }), .. } = player.snapshot() else {
        panic!()
    };
    let text = explanation.to_string();
    assert!(!player.has_left_out() && text.contains("`tense`") && text.contains("`aloft`"), "{text}");
}

#[test]
fn a_trace_keeps_its_newest_ticks_and_starts_again_when_time_does() {
    let span = |file: Vec<u8>| {
        let history = TracePlayer::from_bytes(&file).unwrap().snapshot().history;
        [history.start, history.end]
    };
    let [start, end] = span(file_after(1..=2000, 50_000));
    assert!(end == 2000 && (1800..1990).contains(&start), "{start}");
    assert_eq!(span(file_after((1..50).chain(5..20), 1 << 22)), [4, 19]);
    assert_eq!(span(file_after((0..50).step_by(7), 1 << 23)), [0, 49]);
}

#[test]
fn a_file_that_is_no_whole_trace_of_this_version_is_refused() {
    let file = file_after(1..9, 1 << 24);
    let fault = |bytes: &[u8]| TracePlayer::from_bytes(bytes).unwrap_err();
    assert!(fault(&file[..file.len() - 100]).contains("cut short"));
    assert!(fault(b"GLASSMIND-TRACE 99\n").contains("version 99") && fault(b"{}").contains("no trace"));
}

#[test]
fn no_change_to_an_entry_makes_the_player_panic() {
    let (mut recorder, mut lane) = (Recorder::default(), Lane::new());
    while lane.0 < 24 {
        let events = lane.step_watched(&[], &|_, _| true).1.remove(0).events;
        recorder.begin_step(lane.0);
        recorder.note(&lane.1, &lane.2, &lane.3, &(), &events);
    }
    let mut entries = Vec::new();
    Cursor::default().read(&recorder.log, usize::MAX, |entry| entries.push(entry.to_vec()));
    let (vocabulary, mut random, mut shown) = (Vocabulary::of(&registry()), Pcg32::new(1, 1), 0);
    let cases = std::env::var("MUTATIONS").map_or(150, |count| count.parse().unwrap());
    for _ in 0..cases {
        let mut player = TracePlayer::new(vocabulary.clone(), 10.0).unwrap();
        for (index, entry) in entries.iter().enumerate() {
            let mut entry = entry.clone();
            if index > 0 || random.next_u32() % 8 == 0 {
                // Small numbers are most often still valid, as tags and as indices.
                let place = random.next_u32() as usize % entry.len();
                entry[place] = (random.next_u32() % if index % 2 == 0 { 8 } else { 256 }) as u8;
            }
            _ = player.take(&entry);
        }
        for (tick, node) in
            [2, 12, 19, 21, 23].into_iter().flat_map(|tick| QUESTIONS.map(|node| (tick, node)))
        {
            player.serve(asking_about(node));
            player.serve(Request::Seek(tick));
            shown += usize::from(player.snapshot().agent.is_some());
        }
    }
    assert!(shown > cases, "nearly all were refused, so little was tried");
}

#[test]
fn a_value_that_is_nested_without_end_is_refused() {
    let list_of_one = postcard::to_stdvec(&crate::Value::List([crate::Value::Null].into())).unwrap();
    assert!(postcard::from_bytes::<crate::Value>(&list_of_one[..2].repeat(1_000_000)).is_err());
}
