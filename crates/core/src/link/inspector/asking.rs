//! Answers why, no more often than the answer can be read.

use super::inquest::Inquest;
use crate::{
    debug::{AgentView, Question, Simulation, explain},
    id::Id,
    link::{Answer, Interest, Target},
    tree::Host,
};

/// In play an answer stays for this many seconds.
const LASTS: f64 = 0.75;

#[derive(Debug, Default)]
pub(super) struct Asking {
    last: Option<Asked>,
}

#[derive(Debug)]
struct Asked {
    /// The agent, the question, and the timeline's revision.
    about: (Id, Question, u64),
    tick: u64,
    reply: Reply,
}

#[derive(Debug)]
enum Reply {
    Ready(Answer),
    Underway(Inquest),
}

impl Reply {
    fn answer(&self) -> Answer {
        match self {
            Self::Ready(answer) => answer.clone(),
            Self::Underway(inquest) => inquest.answer(),
        }
    }
}

/// `selected` is the selected node's ids in the agent's tree.
fn question<H: Host>(interest: &Interest, agent: AgentView<H>, selected: &[Id]) -> Result<Question, String> {
    let Some(node) = &interest.node else {
        return Ok(interest.key.clone().map_or(Question::Doing, |key| Question::Keys(vec![key])));
    };
    // Of several uses of the subtree on the canvas, the one that the agent is in.
    let is_inside = |id: &Id| {
        let call = id.rsplit_once('/').map(|(call, _)| call);
        agent.task.active().any(|active| Some(active.as_str()) == call)
    };
    let found = selected.iter().min_by_key(|id| !is_inside(id));
    found
        .cloned()
        .map(Question::Node)
        .ok_or_else(|| format!("{node} is not in the tree that this agent has on this tick"))
}

impl Asking {
    /// Whether another thread is working on an answer.
    fn is_at_work(&self) -> bool {
        matches!(&self.last, Some(Asked { reply: Reply::Underway(inquest), .. }) if inquest.is_at_work())
    }

    /// Whether the last answer is whole and is of this agent and this tick, or there is nobody to ask about.
    pub fn is_answered(&self, interest: &Interest, target: &impl Target) -> bool {
        let world = target.world();
        let Some(agent) = interest.agent.as_ref().filter(|id| world.agent_index(id).is_some()) else {
            return true;
        };
        !self.is_at_work()
            && self.last.as_ref().is_some_and(|last| last.about.0 == *agent && last.tick == world.tick())
    }

    /// For when nobody wants the answer any more.
    pub fn call_off(&mut self) {
        if self.is_at_work() {
            self.last = None;
        }
    }

    /// `None` if no agent is chosen.
    pub fn answer<S: Simulation>(
        &mut self,
        target: &impl Target<World = S>,
        interest: &Interest,
        agent: Option<AgentView<S::Host>>,
        selected: &[Id],
        paused: bool,
        is_crowded: bool,
    ) -> Option<Answer> {
        let (now, timeline) = (target.world().tick(), target.timeline());
        let id = interest.agent.clone()?;
        let Some(agent) = agent else {
            return Some(Answer::Refused(format!("{id} is not in the world on this tick")));
        };
        let about = match question(interest, agent, selected) {
            Ok(question) => (id, question, timeline.revision),
            Err(why) => return Some(Answer::Refused(why)),
        };
        if is_crowded && !paused {
            self.last = None;
            return Some(Answer::NeedsAPause);
        }
        let lasts = (LASTS * target.world().ticks_per_second()).ceil() as u64;
        let is_busy = !paused || (is_crowded && interest.is_dragging);
        if let Some(old) = &self.last {
            let age = old.tick.abs_diff(now);
            if old.about == about && (age == 0 || (is_busy && (age < lasts || is_crowded))) {
                return Some(old.reply.answer());
            }
        }
        if let Some(worker) = target.worker().filter(|_| is_crowded) {
            let inquest = Inquest::open(&worker, &timeline.recording, about.0.clone(), now, about.1.clone());
            return Some(
                self.last.insert(Asked { about, tick: now, reply: Reply::Underway(inquest) }).reply.answer(),
            );
        }
        let (start, studied) = (timeline.recording.start(), timeline.chronicle.tick());
        if studied < now && (paused || studied + lasts < now) {
            return Some(Answer::Reading(studied.saturating_sub(start) as f32 / (now - start) as f32));
        }
        let tick = now.min(studied);
        let answer = match explain(&timeline.recording, &timeline.chronicle, &about.0, tick, &about.1) {
            Ok(explanation) => Answer::Given { tick, explanation },
            Err(why) => Answer::Refused(why),
        };
        self.last = Some(Asked { about, tick, reply: Reply::Ready(answer.clone()) });
        Some(answer)
    }
}
