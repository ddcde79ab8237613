//! Reads what the timeline shows from a run.

use std::sync::Arc;

use crate::{
    debug::{AgentLog, Series, Simulation, Timeline},
    id::Id,
    link::{History, Interest, Lane, Moment, MomentKind, Plot, PlotLine, Plotted, Track},
};

/// About one for each point of a timeline's width.
const PLOT_STRETCHES: u64 = 600;

pub(super) fn history(timeline: &Timeline<impl Simulation>) -> History {
    History {
        start: timeline.recording.start(),
        end: timeline.recording.end(),
        studied: timeline.chronicle.tick(),
        is_what_if: timeline.is_what_if(),
        is_comparing: timeline.is_comparing(),
        difference: timeline.difference().cloned(),
        broken_promise: timeline.broken_promise(),
        is_trace: false,
    }
}

/// `selected` is the selected node's ids in the agent's tree.
pub(super) fn track<S: Simulation>(
    timeline: &Timeline<S>,
    now: u64,
    interest: &Interest,
    selected: &[Id],
    waits_for_a_pause: bool,
) -> Track {
    let mut track = Track { moments: moments(timeline), waits_for_a_pause, ..Track::default() };
    if let Some(log) = interest.agent.as_ref().and_then(|id| timeline.chronicle.agent_log(id)) {
        track.lanes = lanes(log);
        track.spans = match (&interest.node, &interest.key) {
            (None, Some(key)) => log.changes.spans(key).to_vec(),
            _ => selected.iter().flat_map(|id| log.runs.spans(id)).copied().collect(),
        };
    }
    track.plots = interest.plots.iter().map(|of| plot(timeline, now, interest, of)).collect();
    track
}

fn plot(timeline: &Timeline<impl Simulation>, now: u64, interest: &Interest, of: &Plotted) -> Plot {
    let (chronicle, recording) = (&timeline.chronicle, &timeline.recording);
    let log = interest.agent.as_ref().and_then(|agent| chronicle.numbers_of(agent));
    let all: Vec<(&Id, &Series)> = match of {
        Plotted::Key(key) => log.and_then(|log| log.keys.get_key_value(key)).into_iter().collect(),
        Plotted::Scores(node) => log.and_then(|log| log.scores.get(node)).into_iter().flatten().collect(),
    };
    let ticks = interest.ticks_in_view.unwrap_or([recording.start(), recording.end()]);
    let line = |(name, series): (&Id, &Series)| PlotLine {
        name: name.clone(),
        now: series.at(now).filter(|_| now <= chronicle.tick()),
        series: series.thinned(ticks, PLOT_STRETCHES),
    };
    Plot { of: of.clone(), lines: all.into_iter().map(line).collect() }
}

fn lanes(log: &AgentLog) -> Vec<Lane> {
    let mut lanes = Vec::new();
    for (index, stint) in log.stints.iter().enumerate() {
        // A tree that finishes is in no node until the next tick, which is no break worth showing.
        if stint.branch.is_none()
            && log.stints.get(index + 1).is_some_and(|next| next.start <= stint.start + 1)
        {
            continue;
        }
        lanes.push(Lane {
            start: stint.start,
            branch: stint.branch.clone(),
            place: stint.place,
            leaf: stint.running.last().cloned(),
        });
    }
    lanes
}

fn moments(timeline: &Timeline<impl Simulation>) -> Vec<Moment> {
    let moment = |tick, kind, text| Moment { tick, kind, witness: None, text };
    let edit = Arc::<str>::from("An edit of yours");
    let edited = timeline.recording.turns().filter(|(_, turn)| !turn.edits.is_empty());
    let mut moments: Vec<_> = edited.map(|(tick, _)| moment(tick, MomentKind::Edit, edit.clone())).collect();
    if let Some(difference) = timeline.difference() {
        moments.push(moment(difference.tick, MomentKind::Difference, "The first tick that differs".into()));
    }
    if let Some(tick) = timeline.broken_promise() {
        moments.push(moment(
            tick,
            MomentKind::Difference,
            "The first tick that differs from the replay's file".into(),
        ));
    }
    moments
}
