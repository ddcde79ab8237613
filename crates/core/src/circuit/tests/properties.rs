//! Random circuits against an evaluator that works out every node from its whole history.

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;

const INPUTS: usize = 3;
const KINDS: [&str; 14] = [
    "and", "or", "nand", "nor", "xor", "not", "at_least", "latch", "toggle", "counter", "pulse", "clock",
    "loop", "delay",
];
/// The time of every pulse and delay, and of each half of a clock.
const TICKS: usize = 3;

#[derive(Debug)]
struct Naive {
    /// Each node's type, and the sources of its wires. The last wire of a latch is its reset.
    nodes: Vec<(&'static str, Vec<usize>)>,
    inputs: Vec<[bool; INPUTS]>,
    known: HashMap<(usize, usize), bool>,
    known_eventful: HashMap<(usize, usize), bool>,
}

impl Naive {
    fn new(picks: &[(usize, Vec<usize>)], inputs: Vec<[bool; INPUTS]>) -> Self {
        let mut nodes = vec![("input", Vec::new()); INPUTS];
        for (kind, picks_of_sources) in picks {
            let kind = KINDS[*kind];
            // Only a node that delays may look ahead, so every cycle has one.
            let range = if matches!(kind, "loop" | "delay") { INPUTS + picks.len() } else { nodes.len() };
            let mut sources: Vec<_> = picks_of_sources.iter().map(|pick| pick % range).collect();
            sources.sort_unstable();
            sources.dedup();
            sources.truncate(if matches!(kind, "not" | "loop") { 1 } else { 4 });
            nodes.push((kind, sources));
        }
        Self { nodes, inputs, known: HashMap::new(), known_eventful: HashMap::new() }
    }

    fn json(&self) -> Plain {
        let (mut nodes, mut wires, seconds) = (Vec::new(), Vec::new(), TICKS as f64 / 60.0);
        for (id, (kind, sources)) in self.nodes.iter().enumerate().rev() {
            let mut node = json!({ "id": id.to_string(), "type": kind, "notify": true });
            match *kind {
                "pulse" | "delay" => node["seconds"] = seconds.into(),
                "clock" => {
                    node["on"] = seconds.into();
                    node["off"] = seconds.into();
                }
                _ => {}
            }
            nodes.push(node);
            for source in sources {
                let pin = if *kind == "latch" && sources.last() == Some(source) { ".reset" } else { "" };
                wires.push([source.to_string(), format!("{id}{pin}")]);
            }
        }
        json!({ "kind": "circuit", "nodes": nodes, "wires": wires })
    }

    fn count(&mut self, sources: &[usize], tick: usize) -> usize {
        sources.iter().filter(|&&source| self.value(source, tick)).count()
    }

    /// How often the sources turned on, from the tick `from` to the tick `to`.
    fn presses(&mut self, sources: &[usize], from: usize, to: usize) -> usize {
        let moments = (from.max(1)..=to).flat_map(|tick| sources.iter().map(move |&source| (source, tick)));
        moments.filter(|&(source, tick)| self.value(source, tick) && self.is_event(source, tick)).count()
    }

    fn is_event(&mut self, node: usize, tick: usize) -> bool {
        self.value(node, tick) != self.value(node, tick - 1) && self.is_eventful(node, tick)
    }

    /// Whether the node's signal is more than the starting state: it has fallen, or an event has reached it.
    fn is_eventful(&mut self, node: usize, tick: usize) -> bool {
        if let Some(&known) = self.known_eventful.get(&(node, tick)).or((tick <= 1).then_some(&false)) {
            return known;
        }
        let (kind, sources) = self.nodes[node].clone();
        let updated = tick.saturating_sub(match kind {
            "loop" => 1,
            "delay" => TICKS,
            _ => 0,
        });
        let is_eventful = self.is_eventful(node, tick - 1)
            || (self.value(node, tick - 2) && !self.value(node, tick - 1))
            || (kind == "input" && self.value(node, tick) != self.value(node, tick - 1))
            || (kind == "clock" && (1..=TICKS).all(|ago| self.value(node, tick.saturating_sub(ago))))
            || (updated > 0 && sources.iter().any(|&source| self.is_event(source, updated)));
        self.known_eventful.insert((node, tick), is_eventful);
        is_eventful
    }

    /// Everything is off at tick 0.
    fn value(&mut self, node: usize, tick: usize) -> bool {
        if let Some(&known) = self.known.get(&(node, tick)).or((tick == 0).then_some(&false)) {
            return known;
        }
        let (kind, sources) = self.nodes[node].clone();
        let value = match kind {
            "input" => self.inputs[tick - 1][node],
            "and" => self.count(&sources, tick) == sources.len(),
            "nand" => self.count(&sources, tick) < sources.len(),
            "or" => self.count(&sources, tick) > 0,
            "nor" | "not" => self.count(&sources, tick) == 0,
            "xor" => self.count(&sources, tick) % 2 == 1,
            "at_least" => self.count(&sources, tick) >= 2,
            "latch" => {
                let (&reset, sets) = sources.split_last().unwrap();
                (self.value(node, tick - 1) || self.count(sets, tick) > 0) && !self.value(reset, tick)
            }
            "toggle" => self.presses(&sources, 1, tick) % 2 == 1,
            "counter" => self.presses(&sources, 1, tick) >= 3,
            "pulse" => self.presses(&sources, (tick + 1).saturating_sub(TICKS), tick) > 0,
            "clock" => {
                let running = (1..=tick).rev().take_while(|&then| self.count(&sources, then) > 0).count();
                running > 0 && (running - 1) % (2 * TICKS) < TICKS
            }
            "loop" => self.count(&sources, tick - 1) > 0,
            _ => self.count(&sources, tick.saturating_sub(TICKS)) > 0,
        };
        self.known.insert((node, tick), value);
        value
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_board_agrees_with_the_naive_evaluator_through_saves_and_edits_that_change_nothing(
        picks in prop::collection::vec((0..KINDS.len(), prop::collection::vec(0..1000usize, 1..4)), 1..24),
        inputs in prop::collection::vec(any::<[bool; INPUTS]>().prop_flat_map(|line| prop::collection::vec(Just(line), 1..5)), 1..12),
    ) {
        let mut naive = Naive::new(&picks, inputs.concat());
        let circuit = compiled(&naive.json());
        let mut board = Board::new(circuit.clone());
        for tick in 1..=naive.inputs.len() {
            let mut heard = Vec::new();
            for (input, &on) in naive.inputs[tick - 1].iter().enumerate() {
                board.set_input(&input.to_string(), on);
            }
            board.tick(tick as u64, |node, on| heard.push((node.parse::<usize>().unwrap(), on)));
            let before = board.save();
            match tick % 5 {
                2 => board = Board::restore(circuit.clone(), before.clone()).unwrap(),
                4 => board = board.migrated(circuit.clone(), tick as u64),
                _ => {}
            }
            board.tick(tick as u64, |node, _| panic!("{node} was told of twice"));
            prop_assert_eq!(board.save(), before);

            let mut changes = Vec::new();
            for node in (0..naive.nodes.len()).rev() {
                let on = naive.value(node, tick);
                prop_assert_eq!(board.is_on(&node.to_string()), Some(on), "node {} on tick {}", node, tick);
                changes.extend((tick == 1 || on != naive.value(node, tick - 1)).then_some((node, on)));
            }
            prop_assert_eq!(heard, changes);
        }
    }
}
