//! Shows a trace to the editor: one from a file, or one that is still coming in.

use std::{collections::HashMap, sync::Arc};

use super::{
    format::{Entry, Frame, FrameKind, LARGEST_ENTRY, LATEST_TICK, RATES, Recorded, TREE_BYTES},
    world::{Checked, CheckedFrame, TracedWorld},
};
use crate::{
    debug::{AgentTrace, Line, Recording, Simulation, Timeline, Watch},
    link::{Answer, Clock, Edit, Inspector, MomentKind, Renames, Request, Snapshot, Target, Vocabulary},
    tree::{Registry, Tree, TreeSource},
};

/// After more ticks than this with no frame, the trace starts again.
const LONGEST_GAP: u64 = 600;
/// Further behind the newest frame than this many ticks, it jumps there.
const LONGEST_CHASE: u64 = 120;

/// The entry is not one that any program sends.
#[derive(Debug)]
pub struct Malformed;

/// The tick on show, as the inspector works it. A trace cannot be changed.
struct Playhead {
    world: TracedWorld,
    timeline: Timeline<TracedWorld>,
    clock: Clock,
}

impl Playhead {
    fn new(world: TracedWorld) -> Self {
        let clock = Clock::new(world.ticks_per_second());
        Self { timeline: Timeline::new(Recording::new(&world)), world, clock }
    }
}

impl Target for Playhead {
    type World = TracedWorld;

    fn world(&self) -> &TracedWorld {
        &self.world
    }

    fn timeline(&self) -> &Timeline<TracedWorld> {
        &self.timeline
    }

    fn timeline_mut(&mut self) -> &mut Timeline<TracedWorld> {
        &mut self.timeline
    }

    fn clock_mut(&mut self) -> &mut Clock {
        &mut self.clock
    }

    fn seek(&mut self, tick: u64) {
        self.timeline.seek(&mut self.world, tick);
        self.clock.stop();
    }

    fn replay_step(&mut self, is_watched: Watch<Recorded>) -> Vec<AgentTrace> {
        if !self.timeline.is_past(&self.world) {
            return Vec::new();
        }
        self.timeline.step(&mut self.world, &[], is_watched).1
    }

    fn take_over(&mut self) {}

    fn end_what_if(&mut self, _: bool) {}

    fn edit(&mut self, _: Edit) {}

    fn rename(&mut self, _: Renames) {}
}

/// Plays a trace for the editor, as an [`Inspector`] does a running world: give the editor a
/// [`snapshot`](Self::snapshot) on each frame, and [`serve`](Self::serve) its requests. It passes over edits.
pub struct TracePlayer {
    vocabulary: Vocabulary,
    registry: Registry<Recorded>,
    /// `None` for one that this side cannot compile.
    trees: HashMap<u64, Option<Arc<Tree<Recorded>>>>,
    tree_bytes: usize,
    new_trees: Vec<TreeSource>,
    /// As the newest frame has left it. `None` before the first.
    newest: Option<TracedWorld>,
    playhead: Playhead,
    inspector: Inspector,
    /// Of the timeline, when the playhead last took in the edits on its tick.
    revision: u64,
    has_left_out: bool,
}

impl TracePlayer {
    pub(in crate::link) fn new(vocabulary: Vocabulary, ticks_per_second: f64) -> Result<Self, Malformed> {
        RATES.contains(&ticks_per_second).then_some(()).ok_or(Malformed)?;
        Ok(Self {
            registry: vocabulary.registry(),
            vocabulary,
            trees: HashMap::new(),
            tree_bytes: 0,
            new_trees: Vec::new(),
            newest: None,
            playhead: Playhead::new(TracedWorld::new(0, ticks_per_second)),
            inspector: Inspector::default(),
            revision: 0,
            has_left_out: false,
        })
    }

    /// The nodes and keys of the program that made it.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// Whether any agent has been left out, as its tree does not fit the vocabulary or its data does not fit its tree.
    pub fn has_left_out(&self) -> bool {
        self.has_left_out
    }

    pub(in crate::link) fn take(&mut self, entry: &[u8]) -> Result<(), Malformed> {
        match postcard::from_bytes(entry).map_err(|_| Malformed)? {
            Entry::Tree(number, outline) => {
                self.tree_bytes += entry.len();
                // Frames that use none would let these pile up.
                if self.tree_bytes > TREE_BYTES + LARGEST_ENTRY {
                    return Err(Malformed);
                }
                self.trees.insert(number, outline.rebuild(&self.registry));
                self.new_trees.push(outline.source);
            }
            Entry::ForgetTrees => {
                self.trees.clear();
                self.new_trees.clear();
                self.tree_bytes = 0;
            }
            Entry::Frame(frame) if frame.tick > LATEST_TICK => return Err(Malformed),
            Entry::Frame(frame) => self.take_frame(frame),
        }
        Ok(())
    }

    fn take_frame(&mut self, Frame { tick, kind, agents, gone }: Frame) {
        let mut frame =
            CheckedFrame { kind, agents: Vec::new(), gone, new_trees: std::mem::take(&mut self.new_trees) };
        for record in agents {
            let tree = self.trees.get(&record.tree).cloned().flatten();
            match tree.and_then(|tree| Checked::new(record, tree)) {
                Some(checked) => frame.agents.push(checked),
                None => self.has_left_out = true,
            }
        }
        let is_step = frame.kind == FrameKind::Step;
        let before = tick.saturating_sub(is_step.into());
        let recording = &self.playhead.timeline.recording;
        // A recording gives up only whole ticks, and in a pause all edits are on one.
        let has_room = recording.bytes() < 2 * recording.budget();
        let goes_on =
            |world: &TracedWorld| has_room && (world.tick()..=world.tick() + LONGEST_GAP).contains(&tick);
        let mut newest = self.newest.take().filter(goes_on).unwrap_or_else(|| self.start_again(before));

        let timeline = &mut self.playhead.timeline;
        while newest.tick() < before {
            timeline.recording.step(&mut newest, &[CheckedFrame::IDLE]);
        }
        if newest.tick() < tick {
            timeline.recording.step(&mut newest, &[frame]);
        } else {
            timeline.recording.apply(&mut newest, &[frame]);
            timeline.revision += 1;
        }
        self.newest = Some(newest);
    }

    fn start_again(&mut self, tick: u64) -> TracedWorld {
        let world = TracedWorld::new(tick, self.playhead.world.ticks_per_second());
        self.playhead = Playhead::new(world.clone());
        self.inspector.forget(&self.playhead);
        self.revision = 0;
        world
    }

    /// The tick on show, and the last that there is.
    pub(in crate::link) fn ticks(&self) -> [u64; 2] {
        [self.playhead.world.tick(), self.playhead.timeline.recording.end()]
    }

    /// Shows the newest frame, with the results that were reached on the way there.
    pub(in crate::link) fn catch_up(&mut self) {
        let [shown, end] = self.ticks();
        let Playhead { world, timeline, .. } = &mut self.playhead;
        if shown < timeline.recording.start() || end - shown > LONGEST_CHASE {
            return self.serve(Request::Seek(end));
        }
        if std::mem::replace(&mut self.revision, timeline.revision) != timeline.revision {
            timeline.recording.redo_edits(world);
        }
        for _ in shown..end {
            self.step();
        }
    }

    fn step(&mut self) {
        let (inspector, chosen) = (&self.inspector, self.inspector.interest().agent.as_ref());
        let traces =
            self.playhead.replay_step(&|index, agent| chosen == Some(agent.id) || inspector.watches(index));
        self.inspector.observe(&mut self.playhead, &traces);
    }

    /// Plays what is due after a frame of so many seconds. It pauses at the end, and at a breakpoint.
    pub fn play(&mut self, seconds: f64) {
        self.playhead.clock.pass_time(seconds);
        while self.playhead.timeline.is_past(&self.playhead.world) && self.playhead.clock.take_due_tick() {
            self.step();
        }
        if !self.playhead.timeline.is_past(&self.playhead.world) {
            self.playhead.clock.stop();
        }
    }

    /// Carries out a request of the editor's.
    pub fn serve(&mut self, request: Request) {
        self.inspector.serve(&mut self.playhead, request);
    }

    /// Says how the tick on show stands.
    pub fn snapshot(&mut self) -> Snapshot {
        // Frames that have come in since may have pushed this tick out.
        if self.playhead.world.tick() < self.playhead.timeline.recording.start() {
            self.serve(Request::Seek(0));
        }
        let mut snapshot = self.inspector.snapshot(&mut self.playhead);
        snapshot.history.is_trace = true;
        // A trace has keys, and not the world that a function such as `distance` would ask.
        snapshot.values.retain(|text, _| !calls_a_function(text));
        let recording = &self.playhead.timeline.recording;
        if let Some(track) = &mut snapshot.track {
            let is_edit = |frame: &CheckedFrame| matches!(frame.kind, FrameKind::Edit(_));
            track
                .moments
                .retain(|it| it.kind != MomentKind::Edit || recording.commands_at(it.tick).any(is_edit));
        }
        if let Some((agent, answer)) = self.inspector.interest().agent.as_ref().zip(snapshot.why.as_mut()) {
            match (self.playhead.world.traced_since(agent), answer) {
                (None, answer) => {
                    *answer = Answer::Refused(format!("{agent} is not in the trace on this tick"))
                }
                (Some(since), Answer::Given { explanation, .. }) if since > recording.start() + 1 => {
                    let text = format!(
                        "{agent} has been traced since tick {since}. What it did before may be missing."
                    );
                    explanation.lines.push(Line { depth: 1, text, tick: Some(since), node: None });
                }
                _ => {}
            }
        }
        snapshot
    }
}

fn calls_a_function(expression: &str) -> bool {
    expression.match_indices('(').any(|(at, _)| {
        let before = expression[..at].trim_end();
        let word = before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        !["", "and", "or", "not"].contains(&word)
    })
}

impl std::fmt::Debug for TracePlayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TracePlayer").field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}
