//! Answers why on another thread, for a crowd in which a single step is as much as a frame has time for.
//!
//! The first answer goes by the one tick that is asked about. Each later one goes further back, and the last
//! by the whole recording.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{
    debug::{Chronicle, Line, Question, Recording, Simulation, explain},
    id::Id,
    link::Answer,
};

/// Most causes lie within this many seconds, so the second answer goes back so far.
const RECENT_PAST: f64 = 5.0;

/// Work for another thread.
pub type Job = Box<dyn FnOnce() + Send>;

/// How a [`Target`](crate::link::Target) has why answered on another thread.
pub struct Worker<S: Simulation> {
    spawn: fn(Job),
    /// Made where the world is known to be [`Send`], which an inspector does not ask of every world.
    pack: fn(Case<S>) -> Job,
}

impl<S: Simulation> Worker<S> {
    /// `spawn` starts a job on another thread, as `|job| drop(std::thread::spawn(job))` does.
    pub fn new(spawn: fn(Job)) -> Self
    where
        Recording<S>: Send + 'static,
    {
        Self { spawn, pack: |case| Box::new(move || case.work()) }
    }
}

impl<S: Simulation> std::fmt::Debug for Worker<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Worker").finish_non_exhaustive()
    }
}

#[derive(Debug, Default)]
struct Findings {
    /// The latest, with the tick that it goes back to.
    answer: Option<(Answer, u64)>,
    /// Of the reading that is under way.
    share: f32,
    is_called_off: bool,
}

fn lock(findings: &Mutex<Findings>) -> MutexGuard<'_, Findings> {
    findings.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A question that is being worked on. To drop it is to call that off.
#[derive(Debug)]
pub(super) struct Inquest {
    findings: Arc<Mutex<Findings>>,
}

impl Inquest {
    pub fn open<S: Simulation>(
        worker: &Worker<S>,
        recording: &Recording<S>,
        agent: Id,
        tick: u64,
        question: Question,
    ) -> Self {
        let findings = Arc::<Mutex<Findings>>::default();
        let case = Case { recording: recording.clone(), agent, tick, question, findings: findings.clone() };
        (worker.spawn)((worker.pack)(case));
        Self { findings }
    }

    pub fn is_at_work(&self) -> bool {
        Arc::strong_count(&self.findings) > 1
    }

    /// The best so far.
    pub fn answer(&self) -> Answer {
        let is_at_work = self.is_at_work();
        let findings = lock(&self.findings);
        match findings.answer.clone() {
            Some((Answer::Given { tick, mut explanation }, from)) if is_at_work => {
                let share = 100.0 * findings.share;
                let text =
                    format!("So far this goes back to tick {from}. Reading further back: {share:.0}%.");
                explanation.lines.push(Line { depth: 0, text, tick: None, node: None });
                Answer::Given { tick, explanation }
            }
            Some((answer, _)) => answer,
            None if is_at_work => Answer::Reading(findings.share),
            None => Answer::Refused("the run could not be read".to_owned()),
        }
    }
}

impl Drop for Inquest {
    fn drop(&mut self) {
        lock(&self.findings).is_called_off = true;
    }
}

struct Case<S: Simulation> {
    recording: Recording<S>,
    agent: Id,
    tick: u64,
    question: Question,
    findings: Arc<Mutex<Findings>>,
}

impl<S: Simulation> Case<S> {
    fn work(self) {
        let (recording, start) = (&self.recording, self.recording.start());
        let just_before = self.tick.saturating_sub(1).max(start);
        let recent_past = (RECENT_PAST * recording.copy_before(start).ticks_per_second()) as u64;
        let recently = recording.copy_before(self.tick.saturating_sub(recent_past)).tick();
        let mut starts = vec![just_before, recently.min(just_before), start];
        starts.dedup();
        for from in starts {
            let Some(answer) = self.answer_from(from) else { return };
            let mut findings = lock(&self.findings);
            findings.answer = Some((answer, from));
            findings.share = 0.0;
        }
    }

    /// `None` if it is called off.
    fn answer_from(&self, from: u64) -> Option<Answer> {
        let mut world = self.recording.copy_before(from).clone();
        let first = world.tick();
        let goes_on = |reached: u64| {
            let mut findings = lock(&self.findings);
            findings.share = (reached - first) as f32 / (self.tick - first).max(1) as f32;
            (!findings.is_called_off).then_some(())
        };
        while world.tick() < from {
            goes_on(world.tick())?;
            self.recording.redo_turn(&mut world);
        }
        let mut excerpt = self.recording.excerpt_from(world);
        let mut chronicle = Chronicle::about([self.agent.clone()], self.tick, &excerpt);
        while chronicle.read_tick(&mut excerpt, |_, _, _| {}) {
            goes_on(chronicle.tick())?;
        }
        Some(match explain(&excerpt, &chronicle, &self.agent, self.tick, &self.question) {
            Ok(explanation) => Answer::Given { tick: self.tick, explanation },
            Err(why) => Answer::Refused(why),
        })
    }
}
