//! The debug lines that leaves draw. They are no part of the simulation's state.

#[cfg(feature = "app")]
use crate::geometry::Rect;
use crate::{
    tree::{Drawing, Figure},
    world::{Mind, World},
};

/// Of one agent in one tick.
const MOST_FIGURES: usize = 1_000;

/// What one agent's leaves drew.
#[derive(Clone, Debug, Default)]
pub(in crate::world) struct Sketch {
    /// The tick that it was asked for. On any other, nothing is kept.
    tick: u64,
    figures: Vec<Figure>,
}

impl World {
    /// Keeps what the leaves of the agents in `area` draw during the next step.
    #[cfg(feature = "app")]
    pub(crate) fn ask_for_leaf_lines(&mut self, area: Rect) {
        let stage = &self.stage;
        for agent in self.agents.iter_mut().filter(|agent| area.contains(agent.mind.body(stage).at)) {
            let sketch = agent.mind.sketch.get_or_insert_default();
            sketch.tick = stage.tick + 1;
            sketch.figures.clear();
        }
    }
}

impl Mind {
    #[cfg(feature = "app")]
    pub(in crate::world) fn drawn_on(&self, tick: u64) -> &[Figure] {
        self.sketch.as_ref().filter(|sketch| sketch.tick == tick).map_or(&[], |sketch| &sketch.figures)
    }
}

/// Drawing in the debug layer "Leaf lines", for this tick. It never changes the world or its hash, and
/// while the layer is hidden it does nothing.
///
/// ```
/// use glassmind::{tree::{Behavior, NodeInfo, Params, Status, Tick}, world::Mind};
///
/// struct Brood;
///
/// impl Behavior<Mind> for Brood {
///     const INFO: NodeInfo = NodeInfo::leaf("brood", "Mine", "Stands still, and shows its patch.");
///     type Memory = ();
///
///     fn new(_: &mut Params) -> Self {
///         Self
///     }
///
///     fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
///         tick.debug_circle(tick.position(), 2.0);
///         tick.debug_text(tick.position(), || "mine".to_owned());
///         Status::Running
///     }
/// }
///
/// glassmind::registry().add::<Brood>();
/// ```
impl Drawing for Mind {
    #[inline]
    fn figures(&mut self, now: u64) -> Option<&mut Vec<Figure>> {
        let sketch = self.sketch.as_mut()?;
        (sketch.tick == now && sketch.figures.len() < MOST_FIGURES).then_some(&mut sketch.figures)
    }
}
