//! Keeps the world on screen in step with the level's draft, whether the Level tab or a text editor changes it.
//!
//! While the Level tab is open, the run is set aside and the world is the level at tick 0. Otherwise a
//! change starts the level again round the player. Walls and graphs have commands of their own, so a change
//! to those alone starts nothing again.

mod banner;
mod sources;

use egui::Context;

use self::sources::Essence;
pub(super) use self::sources::Sources;
use super::{Editor, level::Key, panels::Tab};
use crate::{
    document::{Document, Problem, Problems, Severity},
    geometry::Point,
    playback::Playback,
    profile::{self, Component},
    project::{Loader, OpenedLevel},
    world::{Level, World},
};

/// A level that takes more seconds than this to link follows a drag only now and then.
const SLOW_LINK: f64 = 0.15;
/// Seconds between tries at a level with errors. It may be waiting for a file that nothing watches yet.
const RETRY_INTERVAL: f64 = 2.0;

/// Wall edges, props and agents together.
const MOST_REVIEWED: usize = 3_000;

#[derive(Default)]
pub(crate) struct Reload {
    pub(super) sources: Sources,
    /// Whether they have changed since they were last linked.
    is_behind: bool,
    /// The last version that had no errors.
    latest: Option<(OpenedLevel, Essence)>,
    /// Of the version that the run started from.
    running: Essence,
    /// Of the last link, each with the thing that it is about.
    pub(super) problems: Vec<(Problem, Option<Key>)>,
    /// What `latest` was linked from, until its design has been checked.
    unreviewed: Option<Document>,
    /// The run that the Level tab has interrupted.
    pub(super) set_aside: Option<Playback>,
    /// Whether that run is not to be taken up again.
    is_outdated: bool,
    /// Where the player starts in the next run, if not where the level says.
    start_at: Option<Point>,
    /// When the last link began, and how long its frame took, once that is known.
    last_link: (f64, Option<f64>),
    reloaded_at: Option<f64>,
    /// Set when the playback has become another, for the window to drop what it kept of the last.
    pub has_new_world: bool,
}

impl Reload {
    pub(super) fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().map(|(problem, _)| problem).filter(|it| it.severity == Severity::Error)
    }

    pub(super) fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    fn note_problems(&mut self, problems: &Problems, document: Option<&Document>) {
        let culprit = |problem: &Problem| {
            let document = document.filter(|document| document.source.file == problem.file)?;
            Key::around(&document.root, problem.span)
        };
        self.problems.extend(problems.iter().map(|problem| (problem.clone(), culprit(problem))));
    }

    /// Adds the warnings of `glassmind check`, which cost too much to follow a drag, or a huge level.
    fn review(&mut self) {
        let Some((document, (opened, _))) = self.unreviewed.take().zip(self.latest.as_ref()) else { return };
        let (level, mut problems) = (&opened.level, Problems::default());
        if level.map.solid.edges().len() + level.map.terrain.props.len() + level.agents.len() <= MOST_REVIEWED
        {
            Loader::new(&opened.project).review(level, &document, &mut problems);
        }
        self.note_problems(&problems, Some(&document));
    }

    fn latest_world(&self) -> Option<World> {
        self.latest.as_ref().map(|(opened, _)| World::new(&opened.level, opened.level.seed()))
    }
}

impl Editor {
    /// Whether the world is the level being drawn, and not a run.
    pub fn is_drawing(&self) -> bool {
        self.reload.set_aside.is_some()
    }

    /// For a world that has come from the level's file, which lacks the draft's unsaved edits.
    pub(super) fn catch_up_with_draft(&mut self, playback: &mut Playback) {
        self.reload = Reload::default();
        let Some(draft) = self.tools.levels.current() else { return };
        self.reload.sources.follow(draft, true);
        if !draft.is_dirty() {
            self.reload.running = self.reload.sources.essence(draft);
        } else if self.link_level() {
            self.start_run(playback, |_, _| {});
        }
    }

    /// Leaves the Level tab for a new run, with the player at `from` if that is given.
    pub(super) fn play_level(&mut self, from: Option<Point>) {
        if self.link_level() {
            (self.reload.is_outdated, self.reload.start_at, self.is_open) = (true, from, false);
            // Tab is for looking into minds.
            self.tab = Tab::NodeGraph;
        } else {
            self.level.message = Some("Not played: mend the errors first.".to_owned());
        }
    }

    /// Call on every frame. `polls` says that the files have just been looked at.
    pub(super) fn follow_level(&mut self, context: &Context, playback: &mut Playback, polls: bool) {
        let (now, is_dragging) = context.input(|input| (input.time, input.pointer.primary_down()));
        let Some(draft) = self.tools.levels.current() else { return };
        let (draws, reload) = (self.is_open && self.tab == Tab::Level, &mut self.reload);
        let (linked_at, cost) =
            (reload.last_link.0, *reload.last_link.1.get_or_insert(now - reload.last_link.0));
        if draws || polls || reload.set_aside.is_some() {
            let has_changed = reload.sources.follow(draft, polls);
            reload.is_behind |= has_changed;
            reload.is_outdated |= has_changed && reload.set_aside.is_some();
        }
        let retries = polls && reload.has_errors() && now > linked_at + RETRY_INTERVAL.max(10.0 * cost);
        let rests =
            if draws { cost > SLOW_LINK && now < linked_at + 3.0 * cost } else { self.tab == Tab::Tools };
        let is_due = (reload.is_behind || retries) && !(is_dragging && rests);

        let begins = draws && reload.set_aside.is_none();
        if let Some(run) = reload.set_aside.take_if(|_| !draws) {
            (*playback, reload.has_new_world) = (run, true);
            let from = reload.start_at.take();
            if std::mem::take(&mut reload.is_outdated) {
                self.link_level();
                self.start_run(playback, |world, _| from.into_iter().for_each(|at| world.put_player(at)));
            }
            self.level.leave();
        } else if begins || is_due {
            if begins {
                let stand_in = Playback::new(playback.world.clone());
                reload.set_aside = Some(std::mem::replace(playback, stand_in));
            }
            reload.last_link = (now, None);
            let is_sound = self.link_level();
            if !draws {
                if is_sound && self.needs_new_run(&playback.world) {
                    let (paused, speed) = (playback.paused, playback.speed);
                    self.start_run(playback, World::keep_player_of);
                    (playback.paused, playback.speed, self.reload.reloaded_at) = (paused, speed, Some(now));
                }
            } else if let Some(world) = (is_sound || begins).then(|| self.reload.latest_world()).flatten() {
                (*playback, self.reload.has_new_world) = (Playback::new(world), true);
            }
        }
        if draws && !is_dragging {
            self.reload.review();
        }
        playback.paused |= draws;
        // Away from the tabs that edit them, walls wait until the whole level is sound.
        let is_held_back = if draws { self.reload.is_behind } else { self.reload.has_errors() };
        if !is_held_back || (self.is_open && self.tab == Tab::Tools) {
            self.tools.apply(playback);
        }
    }

    /// Gives whether the draft has no errors.
    fn link_level(&mut self) -> bool {
        let _scope = profile::scope(Component::Level);
        let Some(draft) = self.tools.levels.current() else { return false };
        let (mut problems, reload) = (Problems::default(), &mut self.reload);
        let document = draft.document(&mut problems);
        let opened = document.as_ref().and_then(|document| draft.project.link_level(document, &mut problems));
        reload.problems.clear();
        reload.note_problems(&problems, document.as_ref());
        (reload.is_behind, reload.unreviewed) = (false, document.filter(|_| opened.is_some()));
        let Some(mut opened) = opened else { return false };
        self.scattered.into_iter().for_each(|count| opened.level.set_scattered(count));
        reload.latest = Some((opened, reload.sources.essence(draft)));
        true
    }

    fn needs_new_run(&mut self, world: &World) -> bool {
        let Some((opened, essence)) = &self.reload.latest else { return false };
        let before = std::mem::replace(&mut self.reload.running, *essence);
        before.content != essence.content || (before != *essence && !has_graphs_of(world, &opened.level))
    }

    /// From the last version that had no errors. `prepare` is given the new world and the old.
    fn start_run(&mut self, playback: &mut Playback, prepare: impl FnOnce(&mut World, &World)) {
        let Some(((opened, essence), mut world)) =
            self.reload.latest.as_ref().zip(self.reload.latest_world())
        else {
            return;
        };
        let (inline, essence) = (opened.inline_graphs.clone(), *essence);
        prepare(&mut world, &playback.world);
        *playback = Playback::new(world).guided(opened.level.guide.clone());
        (self.reload.running, self.reload.has_new_world) = (essence, true);
        self.enter_world(playback, inline);
    }
}

/// Whether everything in the world already runs the graph that the level names for it, bound in the same way.
fn has_graphs_of(world: &World, level: &Level) -> bool {
    let mut agents = level.agents.iter().zip(&world.agents);
    let mut circuits = level.instances.iter().zip(world.stage.circuits.instances.iter());
    agents.all(|(spawn, agent)| spawn.tree.name() == agent.task.tree().name())
        && circuits.all(|(wanted, running)| {
            wanted.circuit().name() == running.circuit().name() && wanted.bindings == running.bindings
        })
        && level.spawnable_trees.iter().all(|tree| world.trees.contains_key(tree.name()))
}
