//! One turn of one node. A `repeat` can give a node two turns in a tick, and each has its own story.

use std::{ops::Range, rc::Rc};

use super::thought::{Evaluated, Thought};
use crate::{
    debug::Simulation,
    expr::Value,
    id::Id,
    tree::{Happening, Status, Subject, TreeEvent},
};

/// Where a visit lies among a thought's events.
pub(super) struct Extent {
    node: u32,
    status: Status,
    places: Range<usize>,
    /// Those that are in no child's visit.
    own: Vec<usize>,
    parent: Option<usize>,
    children: Vec<usize>,
}

pub(super) fn extents_of(events: &[TreeEvent], parent_of: impl Fn(u32) -> Option<u32>) -> Vec<Extent> {
    let mut extents: Vec<Extent> = Vec::new();
    let mut open: Option<usize> = None;
    for (place, event) in events.iter().enumerate() {
        if event.what == Happening::Entered {
            let index = extents.len();
            // A halted node may clean up within the visit of the one that displaces it.
            if let Some(parent) = open.filter(|&open| parent_of(event.node) == Some(extents[open].node)) {
                extents[parent].children.push(index);
            }
            extents.push(Extent {
                node: event.node,
                status: Status::Running,
                places: place..events.len(),
                own: Vec::new(),
                parent: open,
                children: Vec::new(),
            });
            open = Some(index);
        } else if let Some(index) = open {
            let extent = &mut extents[index];
            extent.own.push(place);
            if let Happening::Returned(status) = event.what {
                extent.status = status;
                extent.places.end = place + 1;
                open = extent.parent;
            }
        }
    }
    extents
}

#[derive(Clone)]
pub(super) struct Visit<S: Simulation> {
    pub thought: Rc<Thought<S>>,
    index: usize,
}

impl<S: Simulation> Thought<S> {
    pub(super) fn last_visit(self: &Rc<Self>, node: u32) -> Option<Visit<S>> {
        let index = self.extents.iter().rposition(|extent| extent.node == node)?;
        Some(Visit { thought: self.clone(), index })
    }

    /// The same by id, which outlasts an edit.
    pub(super) fn last_visit_of(self: &Rc<Self>, id: &str) -> Option<Visit<S>> {
        self.last_visit(self.tree().index_of(id)?)
    }

    /// The innermost visit that holds this event.
    pub(super) fn visit_at(self: &Rc<Self>, place: usize) -> Option<Visit<S>> {
        let index = self.extents.iter().rposition(|extent| extent.places.contains(&place))?;
        Some(Visit { thought: self.clone(), index })
    }
}

/// Where it stands.
impl<S: Simulation> Visit<S> {
    fn extent(&self) -> &Extent {
        &self.thought.extents[self.index]
    }

    fn other(&self, index: usize) -> Self {
        Self { thought: self.thought.clone(), index }
    }

    pub fn node(&self) -> u32 {
        self.extent().node
    }

    pub fn id(&self) -> &Id {
        self.thought.id(self.node())
    }

    pub fn kind(&self) -> &'static str {
        self.thought.type_of(self.node())
    }

    pub fn tick(&self) -> u64 {
        self.thought.tick
    }

    pub fn places(&self) -> Range<usize> {
        self.extent().places.clone()
    }

    pub fn parent(&self) -> Option<Self> {
        self.extent().parent.map(|index| self.other(index))
    }

    /// Itself, and then each that it is within.
    pub fn ancestry(&self) -> impl Iterator<Item = Self> + use<S> {
        std::iter::successors(Some(self.clone()), Self::parent)
    }

    /// In the order that they answered.
    pub fn children(&self) -> Vec<Self> {
        self.extent().children.iter().map(|&index| self.other(index)).collect()
    }

    pub fn earlier_siblings(&self) -> Vec<Self> {
        let mut siblings = self.parent().map_or_else(Vec::new, |parent| parent.children());
        siblings.retain(|sibling| sibling.index < self.index);
        siblings
    }
}

/// What happened in it.
impl<S: Simulation> Visit<S> {
    pub fn status(&self) -> Status {
        self.extent().status
    }

    /// With what it did to its children outside their own visits.
    pub fn events(&self) -> impl Iterator<Item = (usize, &TreeEvent)> {
        self.extent().own.iter().map(|&place| (place, &self.thought.events[place]))
    }

    fn happenings(&self) -> impl Iterator<Item = (usize, &Happening)> {
        self.events()
            .filter(|(_, event)| event.node == self.node())
            .map(|(place, event)| (place, &event.what))
    }

    pub fn has(&self, what: &Happening) -> bool {
        self.happenings().any(|(_, happening)| happening == what)
    }

    pub fn has_started(&self) -> bool {
        self.has(&Happening::Started)
    }

    pub fn is_overruled(&self) -> bool {
        self.has(&Happening::Overruled)
    }

    /// Whether the node is still at work on what it was doing in this visit.
    pub fn goes_on(&self) -> bool {
        let is_halted = self.thought.last_halt(self.node()).is_some_and(|place| place >= self.places().end);
        self.status() == Status::Running && !is_halted
    }

    /// What the node gave as its reason for the event at `end`. One that it went on from is no reason.
    pub fn reason_before(&self, end: usize) -> Option<&str> {
        let children = self.children().into_iter().map(|child| child.places().end);
        let is_write =
            |what: &Happening| matches!(what, Happening::Wrote { .. } | Happening::WroteShared { .. });
        let writes = self.happenings().filter(|(_, what)| is_write(what)).map(|(place, _)| place);
        let start = children.chain(writes).filter(|&place| place <= end).max().unwrap_or(0);
        self.happenings().find_map(|(place, what)| match what {
            Happening::Reason(reason) if (start..end).contains(&place) => Some(reason.as_str()),
            _ => None,
        })
    }

    pub fn reason(&self) -> Option<&str> {
        self.reason_before(self.places().end)
    }

    /// The shared keys that it read by a name of its own choosing.
    pub fn shared_reads(&self) -> impl Iterator<Item = (&Id, &Value)> {
        self.happenings().filter_map(|(_, what)| match what {
            Happening::ReadShared { key, value } => Some((key, value)),
            _ => None,
        })
    }

    pub fn evaluations(&self) -> impl Iterator<Item = Evaluated<'_>> {
        self.happenings().filter_map(|(place, what)| match what {
            Happening::Evaluated(evaluation) => Some((place, &**evaluation)),
            _ => None,
        })
    }

    /// The test of its `while`. A node whose result is forced has none.
    pub fn guard(&self) -> Option<Evaluated<'_>> {
        self.evaluations().next().filter(|_| self.thought.tree().is_guarded(self.node()))
    }

    /// The last condition of its own that it tested, and whether that held.
    pub fn test(&self) -> Option<(Evaluated<'_>, bool)> {
        let own = self.evaluations().skip(usize::from(self.guard().is_some()));
        let tested = own.filter_map(|evaluated| match evaluated.1.subject {
            Subject::Condition { holds, .. } => Some((evaluated, holds)),
            Subject::Parameter { .. } => None,
        });
        tested.last()
    }
}
