//! An inspector over a small world, with every message sent through JSON.

use serde::{Serialize, de::DeserializeOwned};

use super::*;
use crate::{
    Id,
    debug::{AgentTrace, AgentView, Simulation, Watch},
    tree::{Registry, Task, TreeSource},
};

#[derive(Clone)]
struct Room {
    tick: u64,
    agents: Vec<(Id, Task<()>, ())>,
}

impl Simulation for Room {
    type Host = ();
    type Command = Edit;
    type Event = ();
    type Observer = ();

    fn tick(&self) -> u64 {
        self.tick
    }

    fn apply(&mut self, edits: &[Edit]) -> Vec<()> {
        for edit in edits {
            edit.apply(
                &Registry::new(),
                &(),
                self.tick,
                self.agents.iter_mut().map(|(id, task, host)| (&*id, task, host)),
            );
        }
        Vec::new()
    }

    fn step_watched(&mut self, edits: &[Edit], is_watched: Watch<()>) -> (Vec<()>, Vec<AgentTrace>) {
        self.apply(edits);
        self.tick += 1;
        let mut traces = Vec::new();
        for (agent, (id, task, host)) in self.agents.iter_mut().enumerate() {
            let mut events = is_watched(agent, AgentView { id, task, host, world: &() }).then(Vec::new);
            task.tick_watched(host, &(), self.tick, events.as_mut());
            traces.extend(events.map(|events| AgentTrace { agent, id: id.clone(), events }));
        }
        self.agents.retain(|(_, task, _)| !task.blackboard().get("leaves").is_truthy());
        (Vec::new(), traces)
    }

    fn agent_count(&self) -> usize {
        self.agents.len()
    }

    fn agent_at(&self, index: usize) -> AgentView<'_, ()> {
        let (id, task, host) = &self.agents[index];
        AgentView { id, task, host, world: &() }
    }
}

fn sent<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(message: T) -> T {
    let received = serde_json::from_str(&serde_json::to_string(&message).unwrap()).unwrap();
    assert_eq!(message, received);
    received
}

/// It naps for so many seconds, and then works.
fn tree(nap: u32) -> TreeSource {
    let json = serde_json::json!({ "kind": "tree", "blackboard": { "mood": 1 }, "root": { "id": "day", "type": "sequence", "children": [
        { "id": "nap", "type": "wait", "seconds": nap }, { "id": "work", "type": "wait", "seconds": 100 }] } });
    Registry::<()>::new().compile("mind", &json.to_string()).unwrap().source().clone()
}

struct Link(Run<Room>, Inspector);

impl Link {
    fn new(interest: Interest) -> Self {
        let tree = Registry::new().compile_source(&tree(1)).unwrap();
        let agents = ["ann", "bob"].map(|id| (id.into(), Task::new(tree.clone(), 0), ())).into();
        let mut link = Self(Run::new(Room { tick: 0, agents }), Inspector::default());
        link.ask(Request::Watch(Box::new(Interest { is_open: true, graph: "mind".to_owned(), ..interest })));
        link
    }

    fn ask(&mut self, request: Request) -> Snapshot {
        self.1.serve(&mut self.0, sent(request));
        sent(self.1.snapshot(&mut self.0))
    }

    fn play(&mut self, tenths: u32) -> Snapshot {
        for _ in 0..tenths {
            self.0.play(0.1, &mut self.1, |_| Vec::new());
        }
        sent(self.1.snapshot(&mut self.0))
    }
}

fn running(snapshot: &Snapshot) -> Vec<(&str, usize)> {
    let nodes = snapshot.nodes.iter().filter(|(_, state)| state.running > 0);
    nodes.map(|(id, state)| (id.as_str(), state.running)).collect()
}

#[test]
fn a_vocabulary_comes_through_whole() {
    let vocabulary = sent(Vocabulary::of(&Registry::<()>::new()));
    assert_eq!(NodeDescription::find(&vocabulary.nodes, " WAIT").unwrap().fields[0].name, "seconds");
}

#[test]
fn nodes_count_their_agents_and_the_list_is_searched() {
    let roster = Some(RosterQuery { filter: "BO".to_owned(), rows: 0..9 });
    let snapshot = Link::new(Interest { roster, ..Interest::default() }).play(2);
    assert_eq!(running(&snapshot), [("day", 2), ("nap", 2)]);
    let roster = snapshot.roster.unwrap();
    assert_eq!(
        (roster.total, roster.rows),
        (2, vec![AgentRow { id: "bob".into(), leaf: Some("nap".into()) }])
    );
}

#[test]
fn a_breakpoint_pauses_on_its_tick_and_is_told_once() {
    let breakpoint =
        Breakpoint { tree: "mind".to_owned(), node: "work".to_owned(), agent: Some("bob".into()) };
    let mut link = Link::new(Interest { breakpoints: vec![breakpoint], ..Interest::default() });
    let snapshot = link.play(30);
    assert_eq!((snapshot.tick, snapshot.paused, snapshot.stop.unwrap().agent), (61, true, "bob".into()));
    assert_eq!(snapshot.nodes["nap"].result.as_ref().unwrap().outcome, Outcome::Succeeded);
    assert_eq!(link.play(1).stop, None);
}

#[test]
fn an_edit_in_the_past_starts_a_what_if_that_no_later_edit_undoes() {
    let interest =
        Interest { agent: Some("ann".into()), track: true, why: true, heat: true, ..Interest::default() };
    let mut link = Link::new(interest);
    link.play(5);
    link.ask(Request::Edit(Edit::Graph(GraphSource::Tree(tree(2)))));
    assert_eq!(running(&link.play(25)), [("day", 1), ("work", 1)]);

    assert!(!link.ask(Request::Seek(10)).history.is_what_if);
    // A graph that the world has already is no edit.
    assert!(!link.ask(Request::Offer(GraphSource::Tree(tree(1)))).history.is_what_if);
    link.ask(Request::Edit(Edit::Graph(GraphSource::Tree(tree(50)))));
    let snapshot = link.ask(Request::Seek(u64::MAX));
    assert_eq!(running(&snapshot), [("day", 1), ("nap", 1)]);
    assert!(snapshot.history.difference.unwrap().text.contains("`nap`, and was in `work`"));
    let Some(Answer::Given { explanation, .. }) = snapshot.why else { panic!("{:?}", snapshot.why) };
    assert!(explanation.to_string().contains("`nap`"), "{explanation}");

    assert_eq!(running(&link.ask(Request::EndWhatIf { keeps_it: false })), [("day", 1), ("work", 1)]);
}

#[test]
fn keys_and_forced_results_reach_one_agent_alone() {
    let mut link = Link::new(Interest { agent: Some("bob".into()), ..Interest::default() });
    link.ask(Request::Edit(Edit::SetKey { agent: "bob".into(), key: "mood".into(), value: 7.into() }));
    link.ask(Request::Edit(Edit::Force { agent: "bob".into(), node: "nap".into(), succeeds: Some(true) }));
    let snapshot = link.play(1);
    assert_eq!(running(&snapshot), [("day", 1), ("work", 1)]);
    assert_eq!(snapshot.agent.unwrap().blackboard[0].value, Ok(7.0.into()));
    assert_eq!(link.0.world().agents[0].1.active().last().unwrap().as_str(), "nap");
}

#[test]
fn an_agent_that_leaves_after_its_turn_takes_nothing_from_another_and_is_shown_as_gone() {
    let interest =
        Interest { agent: Some("ann".into()), track: true, why: true, heat: true, ..Interest::default() };
    let mut link = Link::new(interest);
    link.play(5);
    link.ask(Request::Edit(Edit::SetKey { agent: "ann".into(), key: "leaves".into(), value: true.into() }));
    let snapshot = link.play(10);
    assert_eq!((snapshot.agent, snapshot.nodes.len()), (None, 0));
    assert_eq!(snapshot.why, Some(Answer::Refused("ann is not in the world on this tick".to_owned())));
    let lanes: Vec<_> =
        snapshot.track.unwrap().lanes.into_iter().map(|lane| (lane.start, lane.leaf)).collect();
    assert_eq!(lanes, [(1, Some("nap".into())), (31, None)]);
    assert_eq!(snapshot.heat.unwrap().tallies["work"].starts, 1);
}

#[test]
fn a_rename_reaches_every_tick_and_is_no_edit() {
    let mut link = Link::new(Interest { agent: Some("ann".into()), ..Interest::default() });
    link.play(5);
    link.ask(Request::Offer(GraphSource::Tree(tree(2))));
    link.play(25);
    link.ask(Request::Rename(Renames(vec![(
        crate::document::FileKind::Tree,
        "mind".into(),
        "brain".into(),
    )])));
    for (tick, leaf) in [(10, "nap"), (100, "nap"), (170, "work")] {
        let snapshot = link.ask(Request::Seek(tick));
        assert_eq!((snapshot.agent.unwrap().tree, snapshot.history.is_what_if), ("brain".into(), false));
        assert_eq!(link.0.world().agents[0].1.active().last().unwrap().as_str(), leaf);
    }
}

#[test]
fn a_snapshot_shows_active_states_closed_gates_scores_and_plans_also_inside_a_subtree() {
    let json = serde_json::json!({ "kind": "tree", "blackboard": { "fear": 1, "hunger": 0.25 }, "root": {
        "id": "top", "type": "parallel", "children": [
            { "id": "moods", "type": "state_machine", "children": [
                { "id": "calm", "type": "wait", "transitions": [{ "to": "calm", "when": "false" }, { "to": "tense", "after": 0.05 }] },
                { "id": "tense", "type": "check", "if": "true" }] },
            { "id": "pick", "type": "utility_selector", "children": [
                { "id": "flee", "type": "wait", "while": "fear > 2", "score": 5 },
                { "id": "eat", "type": "wait", "considerations": [{ "input": "$hunger" }, { "name": "luck", "input": 0.5 }] }] },
            { "id": "call", "type": "subtree", "tree": { "root": { "id": "plan", "type": "planner",
                "goals": [{ "id": "rest", "wants": { "rested": true } }, { "id": "fly", "wants": { "aloft": true }, "priority": 2 }],
                "children": [{ "id": "nap", "type": "wait", "gives": { "rested": true }, "cost": 3 }] } } }] } });
    let source = Registry::<()>::new().compile("mind", &json.to_string()).unwrap().source().clone();
    let mut link = Link::new(Interest { agent: Some("ann".into()), ..Interest::default() });
    link.ask(Request::Edit(Edit::Graph(GraphSource::Tree(source))));
    let Snapshot { nodes, inner, .. } = link.play(2);
    assert_eq!((nodes["tense"].running, nodes["tense"].active_since), (1, Some(4)));
    assert_eq!((nodes["calm"].fired, nodes["calm"].active_since), (Some(Fired { index: 1, tick: 4 }), None));
    let gate = nodes["flee"].result.as_ref().unwrap();
    assert_eq!((gate.outcome, gate.reason.as_deref()), (Outcome::Closed, Some("fear = 1")));
    let score = nodes["eat"].score.as_ref().unwrap();
    assert_eq!((score.value, score.held_down_by().unwrap().name.as_str()), (Some(0.125), "hunger"));
    let plan = inner["call/plan"].plan.as_ref().unwrap();
    assert_eq!(plan.steps, [StepState { action: "nap".into(), cost: Some(3.0) }]);
    let goals = Vec::from_iter(plan.goals.iter().map(|goal| (goal.standing, goal.trouble.as_deref())));
    assert_eq!(goals, [(Standing::NoPlan, Some("no action gives `aloft`")), (Standing::Pursued, None)]);

    link.play(40);
    assert_eq!(link.ask(Request::Seek(200)).nodes["calm"].fired, Some(Fired { index: 1, tick: 4 }));
}
