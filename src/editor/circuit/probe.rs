//! Reads the running copy of the circuit on the canvas. One that the level does not use runs on a bench.

use std::collections::{BTreeMap, HashMap};

use super::graph::end_of;
use crate::{
    circuit::{Board, Role},
    editor::{
        Editor,
        canvas::{Graph, Marks},
        theme,
        workspace::{Runnable, kind_and_name},
    },
    id::Id,
    playback::Playback,
    world::{Command, Instance, World},
};

#[derive(Default)]
pub struct Probe {
    /// By a circuit's full name: the use of it that is watched.
    scopes: BTreeMap<String, Scope>,
    bench: Option<Board>,
    /// The bench has a clock of its own, which never runs backwards as the world's does at a restart.
    bench_tick: u64,
    world_tick: u64,
}

#[derive(Clone)]
struct Scope {
    instance: Id,
    /// `outer/` for a circuit that is a node of the instance's.
    prefix: String,
}

impl Probe {
    /// `rename` gives a circuit's new full name.
    pub fn follow_renames(&mut self, rename: impl Fn(&str) -> String) {
        self.scopes = std::mem::take(&mut self.scopes)
            .into_iter()
            .map(|(name, scope)| (rename(&name), scope))
            .collect();
    }
}

impl Editor {
    /// The instance on show, and what the ids on the canvas are prefixed with in it.
    pub(in crate::editor) fn watched<'a>(&'a self, world: &'a World) -> Option<(&'a Instance, &'a str)> {
        let (circuits, name) = (&world.stage.circuits, kind_and_name(&self.current).1);
        let runs_it = |instance: &&Instance| instance.circuit().name().as_str() == name;
        let chosen = self.probe.scopes.get(&self.current).and_then(|scope| {
            let instance = circuits.instance(&scope.instance)?;
            (!scope.prefix.is_empty() || runs_it(&instance)).then_some((instance, scope.prefix.as_str()))
        });
        chosen
            .or_else(|| Some((circuits.instances.iter().find(runs_it)?, "")))
            .filter(|_| self.shows_circuit())
    }

    pub(super) fn watch(&mut self, instance: &Id) {
        self.probe
            .scopes
            .insert(self.current.clone(), Scope { instance: instance.clone(), prefix: String::new() });
    }

    /// Call before opening the circuit `inner` that the node `id` stands for, to watch that very copy.
    pub(in crate::editor) fn watch_within(&mut self, id: &str, inner: &str, world: &World) {
        let within = |(instance, prefix): (&Instance, &str)| Scope {
            instance: instance.id.clone(),
            prefix: format!("{prefix}{id}/"),
        };
        match self.watched(world).map(within) {
            Some(scope) => self.probe.scopes.insert(inner.to_owned(), scope),
            None => self.probe.scopes.remove(inner),
        };
    }

    pub(in crate::editor) fn run_bench(&mut self, world: &World) {
        let source = match self.draft().and_then(|draft| draft.last_valid.clone()) {
            Some(Runnable::Circuit(source)) if self.watched(world).is_none() => source,
            _ => return self.probe.bench = None,
        };
        let probe = &mut self.probe;
        let passed = world.tick().saturating_sub(std::mem::replace(&mut probe.world_tick, world.tick()));
        if probe.bench.as_ref().is_none_or(|board| *board.circuit().source() != source) {
            let old = probe.bench.take().filter(|board| *board.circuit().name() == source.name);
            let circuit = self.workspace.project.registry.gates().compile_source(&source).ok();
            probe.bench = circuit.map(|circuit| match old {
                Some(old) => old.migrated(circuit, probe.bench_tick),
                None => Board::new(circuit),
            });
        }
        if let Some(board) = &mut probe.bench {
            // Settled at least once, so that a switch answers while the game is paused.
            board.tick(probe.bench_tick, |_, _| {});
            for _ in 0..passed.min(60) {
                probe.bench_tick += 1;
                board.tick(probe.bench_tick, |_, _| {});
            }
        }
    }

    /// In the level, the first click forces an input and the second frees it.
    pub(super) fn switch_input(&mut self, input: &str, playback: &mut Playback) {
        let command = match self.watched(&playback.world) {
            Some((instance, "")) => {
                let on = instance.board.is_on(input).filter(|_| !instance.forced.contains_key(input));
                Command::ForceInput {
                    instance: instance.id.clone(),
                    input: input.into(),
                    on: on.map(|on| !on),
                }
            }
            Some(_) => {
                return self.tell(
                    "The circuit round this one feeds its inputs. Go back to switch those.".to_owned(),
                );
            }
            None => {
                let bench = self.probe.bench.iter_mut();
                return bench.for_each(|board| _ = board.set_input(input, board.is_on(input) == Some(false)));
            }
        };
        playback.command(command);
    }

    pub(in crate::editor) fn mark_circuit(&self, graph: &Graph, marks: &mut [Marks], world: &World) {
        let watched = self.watched(world);
        let in_level = watched.map(|(instance, prefix)| (&*instance.board, prefix));
        let Some((board, prefix)) = in_level.or(self.probe.bench.as_ref().map(|board| (board, ""))) else {
            return;
        };
        let is_on = |end: &str| board.is_on(&format!("{prefix}{end}")) == Some(true);
        let instance = watched.filter(|_| prefix.is_empty()).map(|(instance, _)| instance);
        let mut captions: HashMap<Id, Vec<String>> = HashMap::new();
        for link in instance.into_iter().flat_map(|instance| world.stage.links_of(instance)) {
            let signals = captions.entry(link.port).or_default();
            let word = if link.role == Role::Input { "from" } else { "to" };
            signals.push(if signals.is_empty() {
                format!("{word} {}", link.signal)
            } else {
                link.signal.to_string()
            });
        }
        for (index, (card, marks)) in graph.cards.iter().zip(marks).enumerate() {
            let outputs = graph.pins(index).filter(|pin| pin.is_output);
            marks.outputs_on = outputs.map(|pin| is_on(&end_of(graph, pin))).collect();
            marks.glows = if card.outputs == 0 { is_on(&card.id) } else { marks.outputs_on.contains(&true) };
            marks.caption = captions.remove(card.id.as_str()).map(|signals| signals.join(", "));
            let is_forced = instance.is_some_and(|instance| instance.forced.contains_key(card.id.as_str()));
            marks.tag = match (is_forced, marks.glows) {
                (true, _) => Some(("forced".to_owned(), theme::GOLD)),
                (false, on) => on.then(|| ("on".to_owned(), theme::RUNNING)),
            };
        }
    }
}
