use super::*;
use crate::{
    Id,
    debug::{AgentTrace, AgentView, Simulation, Watch},
    link::{Edit, Inspector, Run, TracePlayer},
};

#[derive(Clone)]
struct Shaft {
    tick: u64,
    id: Id,
    task: Task<Miner>,
    miner: Miner,
}

impl Simulation for Shaft {
    type Host = Miner;
    type Command = Edit;
    type Event = ();
    type Observer = ();

    fn tick(&self) -> u64 {
        self.tick
    }

    fn apply(&mut self, edits: &[Edit]) -> Vec<()> {
        for edit in edits {
            edit.apply(&registry(), &(), self.tick, [(&self.id, &mut self.task, &mut self.miner)]);
        }
        Vec::new()
    }

    fn step_watched(&mut self, _: &[Edit], is_watched: Watch<Miner>) -> (Vec<()>, Vec<AgentTrace>) {
        self.tick += 1;
        let mut events = is_watched(0, self.agent_at(0)).then(Vec::new);
        self.task.tick_watched(&mut self.miner, &(), self.tick, events.as_mut());
        (
            Vec::new(),
            Vec::from_iter(events.map(|events| AgentTrace { agent: 0, id: self.id.clone(), events })),
        )
    }

    fn agent_count(&self) -> usize {
        1
    }

    fn agent_at(&self, _: usize) -> AgentView<'_, Miner> {
        AgentView { id: &self.id, task: &self.task, host: &self.miner, world: &() }
    }
}

#[test]
fn a_simulation_is_rewound_and_changed_and_runs_on_when_the_editor_goes() {
    let mut run =
        Run::new(Shaft { tick: 0, id: "ann".into(), task: Task::new(tree(1), 0), miner: Miner::default() });
    let (mut link, mut inspector) = (Link::new(&registry()), Inspector::default());
    let mut editor = Client::new(link.listen(0).unwrap(), None);
    let mut frame = |run: &mut Run<Shaft>| {
        run.play(0.05, &mut inspector, |_| Vec::new());
        link.serve_run(run, &mut inspector);
    };
    let mut until_seen = |run: &mut Run<Shaft>, request, holds: fn(&Snapshot) -> bool| {
        editor.serve(request);
        eventually(|| {
            frame(run);
            Some(editor.snapshot()).filter(holds)
        })
    };
    until_seen(&mut run, Request::Watch(Box::new(watching(Some("ann")))), |seen| seen.tick > 30);
    until_seen(&mut run, Request::Seek(10), |seen| seen.tick == 10);
    assert_eq!(run.world().miner.gold, 10.0);
    let tire = Request::Edit(Edit::SetKey { agent: "ann".into(), key: "tired".into(), value: true.into() });
    let seen = until_seen(&mut run, tire, |seen| seen.history.difference.is_some());
    assert_eq!(seen.history.difference.unwrap().text, "ann is in `nap`, and was in `work`");

    drop(editor);
    eventually(|| {
        frame(&mut run);
        (run.world().tick > seen.history.end).then_some(())
    });
    assert_eq!(run.world().miner.gold, 10.0);

    let path = std::env::temp_dir().join(crate::document::disk::unique_name());
    link.write_trace_of(&run.timeline.recording, &path).unwrap();
    let mut player = TracePlayer::open(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    player.serve(Request::Watch(Box::new(watching(Some("ann")))));
    eventually(|| why(&player.snapshot()).contains("`nap` started on tick 11").then_some(()));
}
