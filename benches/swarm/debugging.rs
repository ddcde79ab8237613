//! What the editor's side of a frame costs after a long run of the swarm: why, the lanes and the heat map.

use std::time::{Duration, Instant};

use glassmind::{
    debug::{AgentTrace, Recording, Timeline, Watch},
    history::in_background,
    link::{Answer, Clock, Edit, Inspector, Interest, Renames, Request, Target, Worker},
    world::{Mind, TICKS_PER_SECOND, World},
};

use crate::{Outcome, field::Field, mean, milliseconds, slowest};

/// So many ticks apart, which between them are at every distance from the last copy of the world.
const QUESTIONS: usize = 9;
const BETWEEN: usize = 10;
const FRAME: Duration = Duration::from_millis(16);
const FRAMES: usize = 100;

/// A run that is only looked at.
struct Played {
    world: World,
    timeline: Timeline<World>,
    clock: Clock,
}

impl Target for Played {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }

    fn timeline(&self) -> &Timeline<World> {
        &self.timeline
    }

    fn timeline_mut(&mut self) -> &mut Timeline<World> {
        &mut self.timeline
    }

    fn clock_mut(&mut self) -> &mut Clock {
        &mut self.clock
    }

    fn seek(&mut self, tick: u64) {
        self.timeline.seek(&mut self.world, tick);
    }

    fn replay_step(&mut self, is_watched: Watch<Mind>) -> Vec<AgentTrace> {
        self.timeline.step(&mut self.world, &[], is_watched).1
    }

    fn take_over(&mut self) {
        self.timeline.take_over(&self.world);
    }

    fn end_what_if(&mut self, keeps_it: bool) {
        self.timeline.end_what_if(&mut self.world, keeps_it);
    }

    fn edit(&mut self, _: Edit) {
        unreachable!("the benchmark edits nothing");
    }

    fn rename(&mut self, _: Renames) {
        unreachable!("the benchmark renames nothing");
    }

    fn worker(&self) -> Option<Worker<World>> {
        Some(Worker::new(in_background))
    }
}

impl Played {
    /// Gives the milliseconds of each step.
    fn play(&mut self, ticks: usize) -> Vec<f64> {
        (0..ticks).map(|_| milliseconds(|| self.replay_step(&|_, _| false)).0).collect()
    }
}

pub fn measure(seconds: usize) -> Outcome<()> {
    let level = Field::new(10_000)?.load()?;
    let world = World::new(&level, level.seed());
    world.prepare();
    let (timeline, mut clock) = (Timeline::new(Recording::new(&world)), Clock::new(TICKS_PER_SECOND));
    clock.paused = true;
    let (mut run, mut inspector) = (Played { world, timeline, clock }, Inspector::default());
    let steps = run.play(60 * seconds);
    let steps = &steps[steps.len().saturating_sub(600)..];
    let (step, recording) = (mean(steps), &run.timeline.recording);
    println!("After {seconds} s, with ticks {} to {} held", recording.start(), recording.end());
    println!(
        "  a recorded step  {step:.1} ms, and the slowest of 600 {:.1} × that",
        slowest(steps.iter().copied()) / step
    );

    let watch = |agent: String, why: bool| {
        let (agent, graph) = (Some(agent.into()), "brawler".to_owned());
        Request::Watch(Box::new(Interest {
            is_open: true,
            track: true,
            why,
            heat: !why,
            agent,
            graph,
            ..Interest::default()
        }))
    };
    let (mut waits, mut frames) = (Vec::new(), Vec::new());
    for nth in 1..=QUESTIONS {
        run.play(BETWEEN);
        inspector.serve(&mut run, watch(format!("blue_{}", 500 * nth), true));
        let asked = Instant::now();
        loop {
            let (frame, snapshot) = milliseconds(|| inspector.snapshot(&mut run));
            frames.push(frame);
            match snapshot.why {
                Some(Answer::Given { .. }) => break,
                Some(Answer::Reading(_)) => std::thread::sleep(FRAME),
                other => return Err(format!("why gave {other:?}").into()),
            }
        }
        waits.push(asked.elapsed().as_secs_f64() * 1e3);
        inspector.forget(&run);
    }
    println!(
        "  first answer     {:.0} steps' time on average, {:.0} at most",
        mean(&waits) / step,
        slowest(waits.iter().copied()) / step
    );
    println!(
        "  frames meanwhile {:.2} steps' time on average, {:.2} at most",
        mean(&frames) / step,
        slowest(frames.iter().copied()) / step
    );

    inspector.serve(&mut run, watch("red_77".to_owned(), false));
    let frames: Vec<_> = (0..FRAMES).map(|_| milliseconds(|| inspector.snapshot(&mut run)).0).collect();
    println!(
        "  lanes and heat   {:.2} steps' time on average, {:.2} at most",
        mean(&frames) / step,
        slowest(frames.iter().copied()) / step
    );
    Ok(())
}
