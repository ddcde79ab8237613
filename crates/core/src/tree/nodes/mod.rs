//! The standard nodes, which need no world.

mod add;
mod check;
mod cooldown;
mod delay;
mod finally;
mod for_each;
mod force;
mod in_order;
mod invert;
mod parallel;
mod random_choice;
mod random_number;
mod random_selector;
mod reactive;
mod repeat;
mod restart_on_change;
mod run_once;
mod scripted;
mod send;
mod service;
mod set;
mod subtree;
mod switch;
mod timeout;
mod utility_selector;
mod wait;
mod wait_for_event;

pub(super) use check::Check;
pub(super) use in_order::Sequence;
pub(super) use reactive::{ReactiveSelector, ReactiveSequence};
pub use subtree::SUBTREE;
pub(super) use subtree::Subtree;

use super::{Host, Registry, machine::StateMachine, planner::Planner};

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    registry
        .add::<Sequence>()
        .add::<in_order::Selector>()
        .add::<ReactiveSequence>()
        .add::<ReactiveSelector>()
        .add::<parallel::Parallel>()
        .add::<random_selector::RandomSelector>()
        .add::<utility_selector::UtilitySelector>()
        .add::<StateMachine>()
        .add::<Planner>()
        .add::<switch::Switch>()
        .add::<service::Service>()
        .add::<finally::Finally>()
        .add::<invert::Invert>()
        .add::<force::ForceSuccess>()
        .add::<force::ForceFailure>()
        .add::<repeat::Repeat>()
        .add::<repeat::Retry>()
        .add::<for_each::ForEach>()
        .add::<timeout::Timeout>()
        .add::<delay::Delay>()
        .add::<cooldown::Cooldown>()
        .add::<run_once::RunOnce>()
        .add::<restart_on_change::RestartOnChange>()
        .add::<wait::Wait>()
        .add::<Check>()
        .add::<set::Set>()
        .add::<add::Add>()
        .add::<random_number::RandomNumber>()
        .add::<random_choice::RandomChoice>()
        .add::<send::SendEvent>()
        .add::<wait_for_event::WaitForEvent>()
        .add::<scripted::Scripted>()
        .add::<Subtree>();
}
