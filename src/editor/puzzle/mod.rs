//! The editor while a puzzle is played. It is an editor of its own, whose drafts are never saved.
//!
//! `lesson` limits the node editor, `trial` judges the runs, `coach` chooses the advice, and `panel` shows it all.

mod coach;
mod lesson;
mod panel;
mod pointer;
mod trial;

use std::{collections::BTreeMap, sync::Arc};

use glassmind_editor::{
    Intent, Project as _,
    drafts::{Change, Content, FileId},
    graph_edit::Refusal,
};
use serde_json::Value as Plain;

pub(crate) use self::trial::Standing;
use self::{
    coach::{Coach, Doings},
    trial::{Sequel, Trial},
};
use super::{Editor, Event};
use crate::{
    document::Json,
    link::{Edit, Request},
    playback::Playback,
    project::OpenedLevel,
    puzzle::{Outline, Puzzle},
    world::World,
};

/// Each graph of a puzzle, by its owner.
pub(crate) type Solution = BTreeMap<String, Plain>;

/// The least speed of the runs after a trial's first, which the player has just seen the like of.
const LATER_SPEED: f64 = 4.0;

/// What the puzzle's panel asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Ask {
    Run,
    Reset,
    Best,
    Hint,
    /// The graph with this place in the puzzle.
    Show(usize),
}

/// A player at work on a puzzle.
pub(super) struct Attempt {
    puzzle: Arc<Puzzle>,
    original: Solution,
    /// The solution with the fewest edits so far, and how many those are.
    best: Option<(Solution, usize)>,
    /// Of the solution in the drafts.
    outlines: Vec<Outline>,
    edits: usize,
    /// Of the store, when that was read.
    revision: u64,
    /// The files that the puzzle was read from, as they were then.
    files: Vec<(FileId, Content)>,
    trial: Trial,
    coach: Coach,
    /// What the player had chosen, while later runs go faster.
    own_speed: Option<f64>,
    asks: Vec<Ask>,
}

/// What the menus and the HUD are told of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PuzzleStatus {
    pub standing: Standing,
    pub edits: usize,
    pub par: Option<usize>,
}

impl Editor {
    /// Starts `playback` on a puzzle, with the solution that the player left and their best.
    pub fn for_puzzle(
        playback: &mut Playback,
        (opened, puzzle): (OpenedLevel, Puzzle),
        latest: Option<&Solution>,
        best: Option<(Solution, usize)>,
    ) -> Self {
        let (mut editor, puzzle) = (Self::new(opened.project.clone(), None), Arc::new(puzzle));
        editor.enter_level(playback, opened);
        let workspace = &mut editor.workspace;
        let names: Vec<_> = puzzle.graphs.iter().flat_map(|it| workspace.open(&it.full_name())).collect();
        let homes = names.iter().filter_map(|name| Some(workspace.graphs.get(name)?.home.file));
        let files =
            homes.chain(workspace.level_file()).map(|it| (it, workspace.store[it].saved().content.clone()));
        let files = files.collect();
        workspace.graphs.set_lesson(puzzle.clone());
        editor.is_open = true;
        editor.attempt = Some(Attempt {
            original: editor.solution_of(&puzzle),
            best: best.filter(|(solution, _)| fitted(solution, &puzzle).is_ok()),
            outlines: puzzle.graphs.iter().map(|graph| graph.original.clone()).collect(),
            edits: 0,
            revision: 0,
            files,
            trial: Trial::new(puzzle.file.seeds),
            coach: Coach::default(),
            own_speed: None,
            asks: Vec::new(),
            puzzle,
        });
        editor.show_puzzle_graph(0, &playback.world);
        if let Some(latest) = latest {
            let restored = editor.take_solution(latest);
            editor.note_solution();
            editor.run_solution(playback);
            if restored.is_err() {
                editor
                    .nodes
                    .notices
                    .warn("This puzzle has changed, and your last solution does not fit it.".into());
            }
        }
        editor.events.clear();
        editor
    }

    pub fn puzzle_status(&self) -> Option<PuzzleStatus> {
        let Attempt { trial, edits, puzzle, .. } = self.attempt.as_ref()?;
        Some(PuzzleStatus { standing: trial.standing, edits: *edits, par: puzzle.file.par })
    }

    /// Whether a request would change the world behind the puzzle's back. If so, the player is told.
    pub(super) fn refuses_in_a_puzzle(&mut self, request: &Request) -> bool {
        let is_meddling = match request {
            Request::Edit(edit) => !matches!(edit, Edit::Graph(_)),
            Request::Switch(_) | Request::Rebind { .. } => true,
            _ => false,
        };
        let refuses = is_meddling && self.attempt.is_some();
        if refuses {
            self.nodes.notices.refuse("That cannot be done by hand in a puzzle.".to_owned());
        }
        refuses
    }

    fn solution_of(&self, puzzle: &Puzzle) -> Solution {
        let graphs = puzzle.graphs.iter().filter_map(|graph| {
            Some((graph.freedoms.of.to_string(), graph.root_in(&self.workspace.graphs)?.to_plain()))
        });
        graphs.collect()
    }

    /// Puts a whole solution in the drafts, or none of it.
    fn take_solution(&mut self, solution: &Solution) -> Result<(), Refusal> {
        let Some(puzzle) = self.attempt.as_ref().map(|attempt| attempt.puzzle.clone()) else { return Ok(()) };
        let roots = fitted(solution, &puzzle)?;
        let (store, graphs) = self.workspace.drafts_mut();
        for graph in &puzzle.graphs {
            let Some(root) = roots.get(graph.freedoms.of.as_str()) else { continue };
            let mut change = Change::default();
            graphs.replace_within(store, &mut change, &graph.full_name(), root.clone())?;
            store.commit(change);
            graphs.follow(store);
        }
        self.nodes.sheet.canvas.keeps_fitting = true;
        Ok(())
    }

    /// Gives whether the drafts have come to hold another solution.
    fn note_solution(&mut self) -> bool {
        let (graphs, revision) = (&self.workspace.graphs, self.workspace.store.revision());
        let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.revision != revision) else {
            return false;
        };
        attempt.revision = revision;
        let roots = attempt.puzzle.graphs.iter().filter_map(|graph| graph.root_in(graphs));
        let outlines: Vec<_> = roots.flat_map(Outline::of).collect();
        if outlines == attempt.outlines {
            return false;
        }
        attempt.outlines = outlines;
        let edits =
            attempt.puzzle.graphs.iter().zip(&attempt.outlines).flat_map(|(graph, now)| graph.edits(now));
        attempt.edits = edits.sum();
        attempt.trial.note_change();
        true
    }

    fn show_puzzle_graph(&mut self, index: usize, world: &World) {
        let Some(name) = self.attempt.as_ref().map(|attempt| attempt.puzzle.graphs[index].full_name()) else {
            return;
        };
        let runner = world.agents.iter().find(|agent| agent.task.tree().name().as_str() == name);
        self.nodes.choose(runner.map(|agent| world.body_of(agent).id.clone()));
        self.nodes.open(&mut self.workspace, &name);
    }

    /// Begins a trial of the solution as it is, unless that cannot run.
    fn run_solution(&mut self, playback: &mut Playback) {
        self.settle(playback);
        let Some(attempt) = &mut self.attempt else { return };
        let graphs = &self.workspace.graphs;
        let mut open = attempt.puzzle.graphs.iter().filter_map(|graph| graphs.get(&graph.full_name()));
        // Each graph has an undo of its own, so together they can go over the budget.
        let fault = match open.any(|graph| graph.has_errors()) {
            true => Some("It cannot run yet: see the note at the top.".to_owned()),
            false => attempt.puzzle.edits(|graph| graph.root_in(graphs)).err(),
        };
        if let Some(fault) = fault {
            return self.nodes.notices.refuse(fault);
        }
        attempt.trial.start_again();
        let (round, speed) = (attempt.trial.round, attempt.own_speed.take().unwrap_or(playback.clock.speed));
        self.play_seed(playback, round);
        playback.clock.speed = speed;
        self.nodes.notices.clear();
    }

    /// Call on every frame, once the drafts have settled.
    pub(super) fn follow_puzzle(&mut self, playback: &mut Playback) {
        let Some(attempt) = &mut self.attempt else { return };
        let (puzzle, asks) = (attempt.puzzle.clone(), std::mem::take(&mut attempt.asks));
        for (file, read) in &mut attempt.files {
            let saved = &self.workspace.store[*file].saved().content;
            if saved != read {
                read.clone_from(saved);
                return self.events.push(Event::PuzzleFileChanged);
            }
        }
        for ask in asks {
            self.grant_in_puzzle(ask, &puzzle, playback);
        }
        if self.report_solution(&puzzle) {
            show_the_change(playback);
        }
        let Some(attempt) = &mut self.attempt else { return };
        // What followed a loss would belie it.
        playback.clock.paused |= attempt.trial.standing == Standing::Lost && !playback.is_past();
        let now = Doings {
            edits: attempt.edits,
            selected: self.nodes.sheet.selected(),
            has_ended: attempt.trial.standing == Standing::Lost,
            is_past: playback.is_past(),
            is_asking: self.inspector.interest().why,
        };
        attempt.coach.follow(&puzzle.file.steps, &now);
        match attempt.trial.follow(playback) {
            Some(Sequel::Stop) => playback.clock.paused = true,
            Some(Sequel::RunAgain) => {
                self.run_solution(playback);
                self.nodes.notices.tell("That worked. Now once more, from the start.".to_owned());
            }
            Some(Sequel::NextSeed) => {
                let (round, speed) = (attempt.trial.round, playback.clock.speed);
                attempt.own_speed.get_or_insert(speed);
                self.play_seed(playback, round);
                playback.clock.speed = speed.max(LATER_SPEED);
            }
            Some(Sequel::Solved) => self.note_solved(&puzzle),
            None => {}
        }
    }

    /// Gives whether it has changed.
    fn report_solution(&mut self, puzzle: &Puzzle) -> bool {
        let has_changed = self.note_solution();
        if has_changed {
            self.events.push(Event::SolutionChanged(self.solution_of(puzzle)));
        }
        has_changed
    }

    fn note_solved(&mut self, puzzle: &Puzzle) {
        let solution = self.solution_of(puzzle);
        let Some(attempt) = &mut self.attempt else { return };
        if attempt.best.as_ref().is_none_or(|(_, edits)| attempt.edits <= *edits) {
            let is_first = attempt.best.replace((solution.clone(), attempt.edits)).is_none();
            self.events.push(Event::Solved { solution, edits: attempt.edits, is_first });
        }
        self.nodes.notices.clear();
        // So that the card which follows has the keyboard.
        self.nodes.sheet.canvas.selection.clear();
        self.nodes.focus.has_keyboard = false;
    }

    fn grant_in_puzzle(&mut self, ask: Ask, puzzle: &Puzzle, playback: &mut Playback) {
        let Some(attempt) = &mut self.attempt else { return };
        let solution = match ask {
            Ask::Run => {
                self.report_solution(puzzle);
                return self.run_solution(playback);
            }
            Ask::Hint => return attempt.coach.ask_for_hint(),
            Ask::Show(index) => return self.show_puzzle_graph(index, &playback.world),
            Ask::Reset => Some(attempt.original.clone()),
            Ask::Best => attempt.best.as_ref().map(|(solution, _)| solution.clone()),
        };
        if let Some(Err(why)) = solution.map(|solution| self.take_solution(&solution)) {
            self.nodes.intents.push(Intent::Refuse(why));
        }
    }
}

/// A paused world takes a tick, so that its marks and its answers are those of the new graph. A learner is not asked
/// to choose between two runs.
fn show_the_change(playback: &mut Playback) {
    if playback.timeline.is_what_if() {
        playback.take_over();
        playback.end_what_if(true);
    }
    if playback.clock.paused && !playback.is_past() {
        playback.clock.step_once();
    }
}

/// The graphs of a solution by their owners, if the puzzle allows it. It may be from before the puzzle was changed.
fn fitted<'a>(solution: &'a Solution, puzzle: &Puzzle) -> Result<BTreeMap<&'a str, Json>, Refusal> {
    if let Some(of) = solution.keys().find(|of| puzzle.graphs.iter().all(|it| it.freedoms.of.as_str() != *of))
    {
        return Err(format!("This puzzle has no {of}."));
    }
    let roots: BTreeMap<_, _> =
        solution.iter().map(|(of, root)| (of.as_str(), root.clone().into())).collect();
    puzzle.edits(|graph| roots.get(graph.freedoms.of.as_str()))?;
    Ok(roots)
}
