//! What a file may ask for. Past these, loading stops with an error. `docs/files.md` lists them.

pub(crate) mod expansion;

/// The size of one file.
pub const FILE_BYTES: usize = 64 << 20;
/// The size of a save or a replay, which has room for a level with all the agents that it may have.
pub const RUN_FILE_BYTES: usize = 256 << 20;
/// Values in one file. Each costs about 80 bytes once parsed.
pub const JSON_VALUES: usize = 8_000_000;
/// Two levels for each level of the deepest tree, and room for a value inside it.
pub const JSON_NESTING: usize = 320;
/// Problems kept from one load. The rest are counted.
pub const PROBLEMS: usize = 1_000;
/// The length of a name.
pub const ID_CHARS: usize = 128;

/// Tree depth, with subtrees expanded. The tick recurses this deep.
pub const TREE_DEPTH: usize = 128;
/// Tree nodes, with subtrees expanded.
pub const TREE_NODES: usize = 100_000;
/// The transitions of one state, or the considerations of one option.
pub const NODE_RECORDS: usize = 256;
/// The points of a curve.
pub const CURVE_POINTS: usize = 32;
/// How far from 0 the inputs of a curve's points may be.
pub const CURVE_INPUT: f64 = 1e9;
/// The facts of one planner.
pub const PLANNER_FACTS: usize = 256;
/// Its goals.
pub const PLANNER_GOALS: usize = 64;
/// Its actions.
pub const PLANNER_ACTIONS: usize = 2_048;
/// The states that one search may reach.
pub const PLANNER_STATES: u64 = 1_000_000;
/// A circuit's nodes and wires, with the circuits in it expanded.
pub const CIRCUIT_NODES: usize = 500_000;
/// A circuit's wires, with the circuits in it expanded.
pub const CIRCUIT_WIRES: usize = 1_500_000;
/// Circuits within circuits.
pub const CIRCUIT_NESTING: usize = 32;
/// Names, numbers and operators in one expression.
pub const EXPRESSION_TOKENS: usize = 1_000;
/// Brackets within brackets.
pub const EXPRESSION_NESTING: usize = 48;
/// Items in one blackboard value, nested ones included.
pub const VALUE_ITEMS: usize = 10_000;
/// Lists within lists, in one blackboard value.
pub const VALUE_NESTING: usize = 16;
/// The longest text that an expression builds.
pub const TEXT_BYTES: usize = 4_096;

/// Metres. Rapier works in `f32`, which still resolves 2 mm out here.
pub const EXTENT: f64 = 16_384.0;
/// Metres a second.
pub const SPEED: f64 = 100.0;
/// The longest time.
pub const SECONDS: f64 = 1e7;

/// The size that a file may have, going by how it starts. Saves and replays are written with their kind near the top.
pub fn bytes_of_file(start: &[u8]) -> usize {
    let head = String::from_utf8_lossy(&start[..start.len().min(128)]);
    let is_run = [r#""kind": "save""#, r#""kind": "replay""#].iter().any(|kind| head.contains(kind));
    if is_run { RUN_FILE_BYTES } else { FILE_BYTES }
}
