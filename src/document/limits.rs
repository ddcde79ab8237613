//! What a file may ask for. Past these, loading stops with an error. `docs/files.md` lists them.

pub(crate) mod expansion;

pub const FILE_BYTES: usize = 64 << 20;
/// Values in one file. Each costs about 80 bytes once parsed.
pub const JSON_VALUES: usize = 8_000_000;
/// Two levels for each level of the deepest tree, and room for a value inside it.
pub const JSON_NESTING: usize = 320;
/// Problems kept from one load. The rest are counted.
pub const PROBLEMS: usize = 1_000;
pub const ID_CHARS: usize = 128;

/// Tree depth, with subtrees expanded. The tick recurses this deep.
pub const TREE_DEPTH: usize = 128;
/// Tree nodes, with subtrees expanded.
pub const TREE_NODES: usize = 100_000;
/// A circuit's nodes and wires, with the circuits in it expanded.
pub const CIRCUIT_NODES: usize = 500_000;
pub const CIRCUIT_WIRES: usize = 1_500_000;
pub const CIRCUIT_NESTING: usize = 32;
/// The sum over a level's circuits of their nodes.
pub const LEVEL_CIRCUIT_NODES: usize = 5_000_000;
pub const EXPRESSION_TOKENS: usize = 1_000;
pub const EXPRESSION_NESTING: usize = 48;
/// Items in one blackboard value, nested ones included.
pub const VALUE_ITEMS: usize = 10_000;
pub const VALUE_NESTING: usize = 16;
/// The longest text that an expression builds.
pub const TEXT_BYTES: usize = 4_096;

/// Metres. Rapier works in `f32`, which still resolves 2 mm out here.
pub const EXTENT: f64 = 16_384.0;
pub const GRID_SIDE: usize = 8_192;
pub const WALL_CORNERS: usize = 1_000_000;
pub const AGENTS: usize = 250_000;
/// The sum over all agents of their trees' nodes and keys, which is what their tasks' memory follows.
pub const AGENT_NODES: usize = 100_000_000;
/// Metres.
pub const BODY_RADIUS: f64 = 8.0;
/// Metres a second.
pub const SPEED: f64 = 100.0;
pub const SECONDS: f64 = 1e7;
