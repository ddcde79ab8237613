//! A world as plain data, and its hash.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Agent, Army, Body, Circuits, Conditions, Detects, Goal, Map, Mind, Outcome, Player, Prop, RestoredAgent,
    Rules, Shot, Sound, Squads, Stage, Stone, Terrain, World,
    adventure::Progress,
    agents::spawning::Numbering,
    agents::{body::Presence, player::Input},
    props::Doors,
    sensors::Sensed,
    sharing::mail::Mail,
    stored::sharing::StoredClaims,
    wiring::SavedCircuits,
};
use crate::{
    document::Problems,
    expr::Value,
    id::Id,
    tree::{Registry, Task, TaskState, TreeSource},
};

/// A whole world, with its walls and trees, ready to serialise. It needs no files to be restored.
///
/// Its layout follows the engine's, so restore it with the same version that took it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    terrain: Arc<Terrain>,
    state: State,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct State {
    rules: Arc<Rules>,
    seed: u64,
    tick: u64,
    win: Option<String>,
    lose: Option<String>,
    outcome: Option<Outcome>,
    trees: Vec<TreeSource>,
    bodies: Vec<Body>,
    props: Vec<Prop>,
    sounds: Vec<Sound>,
    fresh_sounds: usize,
    stones: Vec<Stone>,
    squads: Squads,
    army: Army,
    circuits: SavedCircuits,
    numbering: Numbering,
    progress: Progress,
    sensed: Sensed,
    player: Option<Player>,
    agents: Vec<AgentState>,
    #[serde(default)]
    shots: Vec<Shot>,
    #[serde(default)]
    variables: BTreeMap<Id, Value>,
    #[serde(default)]
    claims: StoredClaims,
    #[serde(default)]
    mail: Mail,
    #[serde(default)]
    input: Input,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct AgentState {
    pub mind: Mind,
    pub tree: Id,
    pub task: TaskState,
}

impl Snapshot {
    /// Puts back what [`World::snapshot_without_rows`] left out. The agents may come in any order.
    pub(crate) fn add_rows(&mut self, mut agents: Vec<RestoredAgent>, sounds: Vec<Sound>) {
        agents.sort_unstable_by_key(|agent| agent.state.mind.body);
        self.state.bodies.reserve_exact(agents.len());
        self.state.agents.reserve_exact(agents.len());
        for RestoredAgent { body, state } in agents {
            self.state.bodies.push(body);
            self.state.agents.push(state);
        }
        self.state.sounds = sounds;
    }
}

impl World {
    /// A hash of all simulation state: equal for equal worlds, in any process of the same version.
    pub fn hash(&self) -> u64 {
        let mut state = self.state();
        // Mending a typo in a title must not change a recorded hash.
        let rules = Arc::make_mut(&mut state.rules);
        rules.name = Default::default();
        rules.objective = Default::default();
        for action in &mut rules.actions {
            action.key.clear();
            action.hint.clear();
        }
        crate::hash::of(&(self.stage.map.hash(), state))
    }

    /// The world as data. To keep a copy in memory, `clone` is much cheaper.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { terrain: self.stage.map.terrain.clone(), state: self.state() }
    }

    /// The same without the agents, their bodies and the sounds.
    pub(crate) fn snapshot_without_rows(&self) -> Snapshot {
        let mut state = self.state_of_every(usize::MAX);
        state.bodies.truncate(self.first_agents_body());
        state.agents.clear();
        state.sounds.clear();
        Snapshot { terrain: self.stage.map.terrain.clone(), state }
    }

    /// About how many bytes a clone takes, erring high. It shares its walls and trees.
    pub(crate) fn footprint(&self) -> usize {
        const MOST_WEIGHED: usize = 500;
        let stride = self.agents.len().div_ceil(MOST_WEIGHED).max(1);
        let mut state =
            State { trees: Vec::new(), circuits: Circuits::default().save(), ..self.state_of_every(stride) };
        let sample = (std::mem::take(&mut state.bodies), std::mem::take(&mut state.agents));
        let data = crate::hash::size_of_data(&state) + stride * crate::hash::size_of_data(&sample);
        let arrays = size_of_val(&self.stage.bodies[..])
            + size_of_val(&self.agents[..])
            + size_of_val(&state.props[..]);
        // Data is packed more tightly than what lies on the heap.
        size_of::<Self>() + self.stage.circuits.footprint() + arrays + 2 * data
    }

    fn state(&self) -> State {
        self.state_of_every(1)
    }

    /// With only one in `stride` of the bodies and the agents.
    fn state_of_every(&self, stride: usize) -> State {
        // Taken apart in full, so that a new field cannot be left out of snapshots unnoticed.
        let World {
            stage:
                Stage {
                    tick,
                    bodies,
                    props,
                    doors: _,
                    obstacles: _,
                    sounds,
                    fresh_sounds,
                    stones,
                    squads,
                    army,
                    circuits,
                    progress,
                    sensed,
                    shots,
                    variables,
                    claims,
                    mail,
                    input,
                    numbering,
                    vacant: _,
                    spawned: _,
                    roster: _,
                    tracks: _,
                    map: _,
                    rules,
                },
            aftermath: _,
            sleep: _,
            player,
            agents,
            trees,
            registry: _,
            conditions: _,
            seed,
            win,
            lose,
            outcome,
        } = self;
        let text = |goal: &Option<Arc<Goal>>| goal.as_ref().map(|goal| goal.text.clone());
        let agent = |Agent { mind, task }: &Agent| AgentState {
            mind: mind.clone(),
            tree: task.tree().name().clone(),
            task: task.save(),
        };
        State {
            rules: rules.clone(),
            seed: *seed,
            tick: *tick,
            win: text(win),
            lose: text(lose),
            outcome: *outcome,
            trees: trees.values().map(|tree| tree.source().clone()).collect(),
            bodies: bodies.iter().step_by(stride).cloned().collect(),
            props: props.clone(),
            sounds: sounds.clone(),
            fresh_sounds: *fresh_sounds,
            stones: stones.clone(),
            squads: squads.clone(),
            army: army.clone(),
            circuits: circuits.save(),
            numbering: numbering.clone(),
            progress: progress.clone(),
            sensed: sensed.clone(),
            player: player.clone(),
            agents: agents.iter().step_by(stride).map(agent).collect(),
            shots: shots.clone(),
            variables: variables.clone(),
            claims: claims.into(),
            mail: mail.clone(),
            input: input.clone(),
        }
    }

    /// A world that continues exactly as the one that gave `snapshot`. `registry` must have the same nodes.
    pub fn restore(snapshot: Snapshot, registry: impl Into<Arc<Registry<Mind>>>) -> Result<Self, Problems> {
        let damaged = |what: &str| {
            let mut problems = Problems::default();
            problems.about_file(
                "snapshot",
                format!("the snapshot is damaged: {what}"),
                "take it again with this version",
            );
            problems
        };
        let State {
            rules,
            seed,
            tick,
            win,
            lose,
            outcome,
            trees,
            bodies,
            props,
            sounds,
            fresh_sounds,
            stones,
            squads,
            army,
            circuits,
            numbering,
            progress,
            sensed,
            player,
            agents,
            shots,
            variables,
            claims,
            mail,
            input,
        } = snapshot.state;
        let registry = registry.into();
        let trees = trees.iter().map(|source| Ok((source.name.clone(), registry.compile_source(source)?)));
        let trees: BTreeMap<_, _> = trees.collect::<Result<_, Problems>>()?;

        let exists = |body: u32| (body as usize) < bodies.len();
        let agent = |AgentState { mind, tree, task }: AgentState| {
            let task = Task::restore(trees.get(&tree)?.clone(), task)?;
            (exists(mind.body) && exists(mind.acts_as) && mind.perception.fits(bodies.len(), props.len()))
                .then_some(Agent { mind, task })
        };
        let agents = agents
            .into_iter()
            .map(agent)
            .collect::<Option<Vec<_>>>()
            .ok_or_else(|| damaged("an agent does not fit its tree or its body"))?;
        let owned = player.iter().map(|player| player.body).chain(agents.iter().map(|agent| agent.mind.body));
        if !owned.eq(0..bodies.len() as u32) {
            return Err(damaged("its bodies are not the player's and then the agents', in order"));
        }
        let plans = &snapshot.terrain.props;
        let is_prop = |prop: u32| (prop as usize) < plans.len();
        let actors = sounds
            .iter()
            .filter_map(|sound| sound.source)
            .chain(stones.iter().map(|stone| stone.thrower))
            .chain(shots.iter().map(|shot| shot.shooter));
        let zones_fit = plans.iter().flat_map(|plan| plan.kind.detects()).all(|detects| match *detects {
            Detects::Body(body) => exists(body),
            Detects::Item(item) => is_prop(item),
            _ => true,
        });
        let spawners_fit = plans
            .iter()
            .filter_map(|plan| plan.kind.party())
            .all(|party| party.blueprint < rules.blueprints.len());
        let fits = zones_fit
            && spawners_fit
            && props.len() == plans.len()
            && (rules.player_minds.is_empty() || (player.is_some() && exists(rules.player_minds.end - 1)))
            && fresh_sounds <= sounds.len()
            && actors.chain(props.iter().filter_map(|prop| prop.carrier)).all(exists)
            && bodies.iter().flat_map(|body| &body.carrying).all(|&item| is_prop(item));
        if !fits {
            return Err(damaged("its props, sounds or stones do not fit its bodies"));
        }
        if !(squads.fit(&bodies) && rules.is_whole()) {
            return Err(damaged("its squads, minions or waves name what it does not have"));
        }
        let goal = |text: Option<String>| {
            let goal = text.map(|text| Goal::compile(&text, None).map(Arc::new));
            goal.transpose().map_err(|fault| damaged(&fault.message))
        };
        let (win, lose) = (goal(win)?, goal(lose)?);
        let conditions = Conditions::compile(&rules.adventure);
        let conditions = Arc::new(conditions.map_err(|fault| damaged(&fault.message))?);
        let map = Arc::new(Map::new(snapshot.terrain));
        let doors = Doors::new(&map.doors, &props);
        let mut stage = Stage {
            shots,
            variables,
            claims: claims.restore(tick),
            mail,
            input,
            numbering,
            vacant: Default::default(),
            spawned: bodies.iter().filter(|body| body.is_spawned && body.is_present()).count(),
            roster: Default::default(),
            tracks: Default::default(),
            tick,
            bodies: bodies.into(),
            props,
            doors,
            obstacles: Arc::default(),
            sounds,
            fresh_sounds,
            stones,
            squads,
            army,
            circuits: Circuits::default(),
            progress,
            sensed,
            map,
            rules,
        };
        stage.index_obstacles();
        stage.restore_circuits(circuits, registry.gates()).map_err(|fault| damaged(&fault))?;
        let newcomers = (0..).zip(&stage.bodies).skip(stage.circuits.named_bodies);
        stage.vacant = newcomers
            .filter(|(_, body)| body.presence == Presence::Removed)
            .map(|(index, _)| index)
            .collect();
        let (agents, aftermath, sleep) = (agents.into(), Default::default(), Default::default());
        Ok(Self {
            stage,
            player,
            agents,
            aftermath,
            sleep,
            trees,
            registry,
            seed,
            win,
            lose,
            conditions,
            outcome,
        })
    }
}
