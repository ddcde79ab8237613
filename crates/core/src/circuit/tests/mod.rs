mod gates;
mod loading;
mod properties;
mod running;
mod sketch;
mod starting;

use std::sync::Arc;

use serde_json::{Value as Plain, json};

use self::sketch::sketch;
use super::*;

fn compiled(json: &Plain) -> Arc<Circuit> {
    Registry::new().compile("test", &json.to_string()).unwrap_or_else(|problems| panic!("{problems}"))
}

/// Runs on from the tick `from`. Each input has a digit a tick, and so has the answer, for the node `watched`.
fn wave_from(board: &mut Board, from: u64, inputs: &[(&str, &str)], watched: &str) -> String {
    let tick = |index: usize| {
        for (input, digits) in inputs {
            assert!(board.set_input(input, digits.as_bytes()[index] == b'1'));
        }
        board.tick(from + index as u64, |_, _| {});
        if board.is_on(watched).unwrap() { '1' } else { '0' }
    };
    (0..inputs[0].1.len()).map(tick).collect()
}

fn wave(json: &Plain, inputs: &[(&str, &str)], watched: &str) -> String {
    wave_from(&mut Board::new(compiled(json)), 1, inputs, watched)
}
