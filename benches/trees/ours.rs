//! The rules as a Glassmind tree, loaded from JSON.

use std::sync::Arc;

use glassmind::{
    Problems,
    ValueType::Number,
    tree::{Behavior, Host, HostKey, Migration, NodeInfo, Param, Params, Registry, Status, Task, Tick, Tree},
};
use serde_json::{Value as Json, json};

use crate::work::{AMMO, Agent, BRANCHES, Check, ENEMY_RANGE, ENERGY, HEALTH, HUNGER, NAMES, NOISE, Senses};

/// Where an agent keeps its numbers.
pub trait Keys: Default + 'static {
    const PREFIX: &str;
    const HOST_KEYS: &[HostKey<Body<Self>>];

    fn store(thinker: &mut Thinker<Self>, senses: &Senses);
}

#[derive(Default)]
pub struct InHost(Senses);

impl Keys for InHost {
    const PREFIX: &str = "self.";
    const HOST_KEYS: &[HostKey<Body<Self>>] = &[
        HostKey::new("self.health", Number, "", |body, _| body.keys.0[HEALTH].into()),
        HostKey::new("self.ammo", Number, "", |body, _| body.keys.0[AMMO].into()),
        HostKey::new("self.enemy_range", Number, "", |body, _| body.keys.0[ENEMY_RANGE].into()),
        HostKey::new("self.noise", Number, "", |body, _| body.keys.0[NOISE].into()),
        HostKey::new("self.hunger", Number, "", |body, _| body.keys.0[HUNGER].into()),
        HostKey::new("self.energy", Number, "", |body, _| body.keys.0[ENERGY].into()),
    ];

    fn store(thinker: &mut Thinker<Self>, senses: &Senses) {
        thinker.body.keys.0 = *senses;
    }
}

#[derive(Default)]
pub struct OnBlackboard;

impl Keys for OnBlackboard {
    const PREFIX: &str = "";
    const HOST_KEYS: &[HostKey<Body<Self>>] = &[];

    fn store(thinker: &mut Thinker<Self>, senses: &Senses) {
        for (name, &value) in NAMES.iter().zip(senses) {
            thinker.task.blackboard_mut().set(name, value);
        }
    }
}

#[derive(Default)]
pub struct Body<K> {
    keys: K,
    pub action: Option<u8>,
}

impl<K: Keys> Host for Body<K> {
    type World = ();
    const KEYS: &[HostKey<Self>] = K::HOST_KEYS;
}

pub struct Act(Param<u64>);

impl<K: Keys> Behavior<Body<K>> for Act {
    const INFO: NodeInfo = NodeInfo::leaf("act", "Benchmark", "Does an action, and never finishes.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.count("action", "Which one.", 0).required())
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Body<K>>) -> Status {
        tick.host.action = self.0.get(tick).map(|action| action as u8);
        Status::Running
    }
}

pub struct Thinker<K: Keys> {
    task: Task<Body<K>>,
    body: Body<K>,
}

impl<K: Keys> Thinker<K> {
    pub fn new(tree: &Shared<K>, seed: usize) -> Self {
        Self { task: Task::new(tree.clone(), seed as u64), body: Body::default() }
    }

    pub fn migrate(&mut self, migration: &Migration<Body<K>>, now: u64) {
        migration.apply(&mut self.task, &mut self.body, &(), now);
    }
}

impl<K: Keys> Agent for Thinker<K> {
    fn sense(&mut self, senses: &Senses) {
        K::store(self, senses);
    }

    fn think(&mut self, now: u64) {
        self.task.tick(&mut self.body, &(), now);
    }

    fn take_action(&mut self) -> Option<u8> {
        self.body.action.take()
    }
}

type Shared<K> = Arc<Tree<Body<K>>>;

fn root<K: Keys>() -> Json {
    let check = |&Check { sense, is_above, limit }: &Check| {
        let sign = if is_above { '>' } else { '<' };
        json!({ "type": "check", "if": format!("{}{} {sign} {limit}", K::PREFIX, NAMES[sense]) })
    };
    let branches = BRANCHES.iter().zip(0..).map(|((name, checks), action)| {
        let leaves = checks.iter().map(check).chain([json!({ "type": "act", "action": action })]);
        json!({ "id": name, "type": "reactive_sequence", "children": leaves.collect::<Json>() })
    });
    json!({ "id": "top", "type": "reactive_selector", "children": branches.collect::<Json>() })
}

fn compile<K: Keys>(root: Json) -> Result<Shared<K>, Problems> {
    Registry::new().add::<Act>().compile("soldier", &json!({ "kind": "tree", "root": root }).to_string())
}

pub fn tree<K: Keys>() -> Result<Shared<K>, Problems> {
    compile(root::<K>())
}

/// Versions of the tree, from the smallest change to the largest.
pub fn edits() -> Result<[(&'static str, Shared<OnBlackboard>); 4], Problems> {
    let with_first_check = |text: &str| {
        let mut root = root::<OnBlackboard>();
        root["children"][0]["children"][0]["if"] = text.into();
        compile(root)
    };
    let wrapped = json!({ "type": "timeout", "seconds": 60, "children": [root::<OnBlackboard>()] });
    Ok([
        ("A number changes", with_first_check("enemy_range < 75")?),
        ("A key is added", with_first_check("fear > 1")?),
        ("The root gets a parent", compile(wrapped)?),
        ("Every node and key goes", compile(json!({ "type": "wait" }))?),
    ])
}
