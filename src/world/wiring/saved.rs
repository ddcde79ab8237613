//! A level's circuits as plain data.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Bindings, Circuits, Instance};
use crate::{
    circuit::{Board, BoardState, CircuitSource, Registry},
    expr::Value,
    id::Id,
    world::Stage,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::world) struct SavedCircuits {
    sources: BTreeMap<Id, CircuitSource>,
    instances: Vec<SavedInstance>,
    driven: BTreeMap<Id, bool>,
    held: BTreeSet<Id>,
    #[serde(default)]
    starting: BTreeSet<u32>,
    loose: BTreeMap<Id, Value>,
    verdicts: [bool; 2],
    named_bodies: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedInstance {
    id: Id,
    circuit: Id,
    board: BoardState,
    bindings: Arc<Bindings>,
    forced: BTreeMap<Id, bool>,
    held: BTreeSet<Id>,
}

impl Circuits {
    pub(in crate::world) fn save(&self) -> SavedCircuits {
        let Self { instances, driven, held, starting, loose, verdicts, named_bodies, directory: _, links: _ } =
            self.clone();
        let sources = instances.iter().map(|instance| instance.circuit().source());
        let sources = sources.map(|source| (source.name.clone(), source.clone())).collect();
        let instance = |Instance { id, board, bindings, forced, held }| SavedInstance {
            id,
            circuit: board.circuit().name().clone(),
            board: board.save(),
            bindings,
            forced,
            held,
        };
        let instances = instances.into_iter().map(instance).collect();
        SavedCircuits { sources, instances, driven, held, starting, loose, verdicts, named_bodies }
    }
}

impl Stage {
    /// The error says what is wrong with the saved circuits.
    pub(in crate::world) fn restore_circuits(
        &mut self,
        saved: SavedCircuits,
        registry: &Registry,
    ) -> Result<(), String> {
        let SavedCircuits { sources, instances, driven, held, starting, loose, verdicts, named_bodies } =
            saved;
        let compiled = sources.into_iter().map(|(name, source)| {
            Ok((name, registry.compile_source(&source).map_err(|problems| problems.to_string())?))
        });
        let circuits: BTreeMap<_, _> = compiled.collect::<Result<_, String>>()?;
        let instance = |SavedInstance { id, circuit, board, bindings, forced, held }| {
            let board = Arc::new(Board::restore(circuits.get(&circuit)?.clone(), board)?);
            Some(Instance { id, board, bindings, forced, held })
        };
        let instances = instances.into_iter().map(instance).collect::<Option<_>>();
        self.circuits =
            Circuits { driven, held, starting, loose, verdicts, named_bodies, ..Circuits::default() };
        self.set_instances(instances.ok_or("a circuit's state does not fit its nodes")?);
        Ok(())
    }
}
