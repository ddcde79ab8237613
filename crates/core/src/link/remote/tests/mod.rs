//! Both ends over loopback. A test drives them in turn until something holds, so none depends on timing.

mod guards;
mod live;
mod rewinding;

use std::{
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use super::*;
use crate::{
    ValueType,
    link::{Interest, Request, RosterQuery, Snapshot},
    tree::{Behavior, Host, HostKey, NodeInfo, Params, Registry, Status, Task, Tick, Tree},
};

#[derive(Clone, Default)]
struct Miner {
    gold: f64,
}

impl Host for Miner {
    type World = ();
    const KEYS: &[HostKey<Self>] =
        &[HostKey::new("self.gold", ValueType::Number, "What it has dug.", |it: &Self, _| it.gold.into())];
}

struct Dig(f64);

impl Behavior<Miner> for Dig {
    const INFO: NodeInfo = NodeInfo::leaf("dig", "Mine", "Digs for ever.");
    type Memory = [u64; 3];

    fn new(params: &mut Params) -> Self {
        let rate = params.number("rate", "Gold a tick.").fixed().or(1).constant().copied().unwrap_or(0.0);
        if rate == 13.0 {
            params.refuse("rate", "13 is unlucky", "use 12");
        }
        Self(rate)
    }

    fn update(&self, _: &mut [u64; 3], tick: &mut Tick<Miner>) -> Status {
        tick.host.gold += self.0;
        Status::Running
    }
}

fn registry() -> Registry<Miner> {
    Registry::new().add::<Dig>().clone()
}

fn tree(rate: u32) -> Arc<Tree<Miner>> {
    let json = serde_json::json!({ "kind": "tree", "blackboard": { "tired": false }, "root": {
        "id": "day", "type": "reactive_selector", "children": [
            { "id": "nap", "type": "wait", "seconds": 1e6, "while": "tired" },
            { "id": "work", "type": "dig", "rate": rate, "while": "self.gold >= 0" }] } });
    registry().compile("miner", &json.to_string()).unwrap()
}

struct Mine {
    link: Link<Miner>,
    address: SocketAddr,
    miners: Vec<(String, Task<Miner>, Miner)>,
    now: u64,
}

impl Mine {
    fn new(count: usize) -> Self {
        let mut link = Link::new(&registry());
        let (address, tree) = (link.listen(0).unwrap(), tree(1));
        let miner = |index| (format!("miner_{index}"), Task::new(tree.clone(), 0), Miner::default());
        Self { link, address, miners: (0..count).map(miner).collect(), now: 0 }
    }

    fn frame(&mut self) {
        self.link.serve(&(), self.now, self.miners.iter_mut().map(|(id, task, host)| (&*id, task, host)));
        while self.link.take_step() {
            self.now += 1;
            for (id, task, host) in &mut self.miners {
                self.link.tick(id, task, host, &(), self.now);
            }
        }
    }

    fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        eventually(|| {
            self.frame();
            holds(self).then_some(())
        });
    }

    fn until_seen(&mut self, editor: &mut Client, holds: impl Fn(&Snapshot) -> bool) -> Snapshot {
        eventually(|| {
            self.frame();
            Some(editor.snapshot()).filter(&holds)
        })
    }

    fn attach(&mut self, interest: Interest) -> Client {
        let mut editor = Client::new(self.address, None);
        editor.serve(Request::Watch(Box::new(interest)));
        self.until_seen(&mut editor, |seen| seen.roster.is_some() && !seen.sources.is_empty());
        editor
    }
}

#[track_caller]
fn eventually<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(30), "it never came to that");
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn watching(agent: Option<&str>) -> Interest {
    Interest {
        is_open: true,
        graph: "miner".to_owned(),
        agent: agent.map(Into::into),
        roster: Some(RosterQuery { filter: String::new(), rows: 0..9 }),
        track: true,
        why: true,
        heat: true,
        ..Interest::default()
    }
}

fn agents_in(snapshot: &Snapshot, node: &str) -> usize {
    snapshot.nodes.get(node).map_or(0, |state| state.running)
}

/// The answer about the tick on show, or nothing.
fn why(snapshot: &Snapshot) -> String {
    match &snapshot.why {
        Some(crate::link::Answer::Given { tick, explanation }) if *tick == snapshot.tick => {
            explanation.to_string()
        }
        _ => String::new(),
    }
}
