//! Reads the running copy of the circuit on the canvas. One that the level does not use runs on a bench.

use glassmind_editor::kinds::kind_and_name;

use crate::{
    circuit::{Board, CircuitSource, Role},
    document::FileKind,
    id::Id,
    link::{Binding, CircuitState, GraphSource, Interest, LostBinding, Scope},
    playback::Playback,
    workspace::Workspace,
    world::{Command, Instance, World},
};

/// The version of each circuit that the world runs.
pub fn sources(world: &World) -> impl Iterator<Item = GraphSource> {
    let mut seen = std::collections::HashSet::new();
    let circuits = world.stage.circuits.instances.iter().map(Instance::circuit);
    circuits
        .filter(move |circuit| seen.insert(circuit.name()))
        .map(|circuit| GraphSource::Circuit(circuit.source().clone()))
}

/// The instance on show, and what the ids on the canvas are prefixed with in it.
pub fn watched<'a>(interest: &'a Interest, world: &'a World) -> Option<(&'a Instance, &'a str)> {
    let (FileKind::Circuit, name) = kind_and_name(&interest.graph) else { return None };
    let circuits = &world.stage.circuits;
    let runs_it = |instance: &&Instance| instance.circuit().name().as_str() == name;
    let chosen = interest.scope.as_ref().and_then(|scope| {
        let instance = circuits.instance(&scope.instance)?;
        (!scope.prefix.is_empty() || runs_it(&instance)).then_some((instance, scope.prefix.as_str()))
    });
    chosen.or_else(|| Some((circuits.instances.iter().find(runs_it)?, "")))
}

/// Where a circuit runs that the level does not use.
#[derive(Default)]
pub struct Bench {
    board: Option<Board>,
    /// It has a clock of its own, which never runs backwards as the world's does at a restart.
    tick: u64,
    world_tick: u64,
}

impl Bench {
    /// How the circuit on the canvas stands, in the level or else on the bench.
    pub fn read(&mut self, interest: &Interest, workspace: &Workspace, world: &World) -> CircuitState {
        let valid = workspace.graphs.get(&interest.graph).and_then(|graph| graph.last_valid.as_ref());
        let pins_on = |board: &Board, prefix: &str| {
            interest
                .pins
                .iter()
                .filter(|pin| board.is_on(&format!("{prefix}{pin}")) == Some(true))
                .cloned()
                .collect()
        };
        let Some((instance, prefix)) = watched(interest, world) else {
            match valid {
                Some(GraphSource::Circuit(source)) => self.run(source, workspace, world.tick()),
                _ => self.board = None,
            }
            let on = self.board.as_ref().map(|board| pins_on(board, "")).unwrap_or_default();
            return CircuitState { on, ..CircuitState::default() };
        };
        self.board = None;
        let name = kind_and_name(&interest.graph).1;
        let copies = world.stage.circuits.instances.iter().filter(|it| it.circuit().name().as_str() == name);
        let mut state = CircuitState {
            scope: Some(Scope { instance: instance.id.clone(), prefix: prefix.to_owned() }),
            instances: copies.map(|it| it.id.clone()).collect(),
            on: pins_on(&instance.board, prefix),
            ..CircuitState::default()
        };
        if prefix.is_empty() {
            let links = world.stage.links_of(instance).into_iter();
            state.bindings = links
                .map(|it| Binding { port: it.port, role: it.role, signal: it.signal, on: it.on })
                .collect();
            state.forced = instance.forced.keys().cloned().collect();
            // A circuit that has never been valid has an empty stand-in, which lacks every port.
            if valid.is_some() {
                state.lost = lost_bindings(instance);
            }
        }
        state
    }

    fn run(&mut self, source: &CircuitSource, workspace: &Workspace, world_tick: u64) {
        let passed = world_tick.saturating_sub(std::mem::replace(&mut self.world_tick, world_tick));
        if self.board.as_ref().is_none_or(|board| board.circuit().source() != source) {
            let old = self.board.take().filter(|board| *board.circuit().name() == source.name);
            let circuit = workspace.project.registry.gates().compile_source(source).ok();
            self.board = circuit.map(|circuit| match old {
                Some(old) => old.migrated(circuit, self.tick),
                None => Board::new(circuit),
            });
        }
        if let Some(board) = &mut self.board {
            // Settled at least once, so that a switch answers while the game is paused.
            board.tick(self.tick, |_, _| {});
            for _ in 0..passed.min(60) {
                self.tick += 1;
                board.tick(self.tick, |_, _| {});
            }
        }
    }

    /// In the level, the first click forces an input and the second frees it.
    pub fn switch(&mut self, input: &Id, interest: &Interest, playback: &mut Playback) -> Result<(), String> {
        match watched(interest, &playback.world) {
            Some((instance, "")) => {
                let on = instance
                    .board
                    .is_on(input)
                    .filter(|_| !instance.forced.contains_key(input))
                    .map(|on| !on);
                playback.command(Command::ForceInput {
                    instance: instance.id.clone(),
                    input: input.clone(),
                    on,
                });
            }
            Some(_) => {
                return Err(
                    "The circuit round this one feeds its inputs. Go back to switch those.".to_owned()
                );
            }
            None => {
                if let Some(board) = &mut self.board {
                    board.set_input(input, board.is_on(input) == Some(false));
                }
            }
        }
        Ok(())
    }
}

fn lost_bindings(instance: &Instance) -> Vec<LostBinding> {
    let (circuit, bindings, mut lost) = (instance.circuit(), &instance.bindings, Vec::new());
    for (role, word, bound) in
        [(Role::Input, "input", &bindings.inputs), (Role::Output, "output", &bindings.outputs)]
    {
        for (port, signals) in bound.iter().filter(|(port, _)| circuit.port(port, role).is_none()) {
            let signals = signals.iter().map(Id::as_str).collect::<Vec<_>>().join(" and ");
            let ports = circuit.ports_of(role).map(|port| port.name.clone());
            lost.push(LostBinding {
                port: port.clone(),
                story: format!(
                    "The level binds {signals} to an {word} named {port}, which this circuit does not have."
                ),
                unbound: ports.filter(|port| !bound.contains_key(port)).take(4).collect(),
            });
        }
    }
    lost
}
