//! From a goal to a step: paths round obstacles, steering along them, crowds and contact.

pub(super) mod crowd;
pub(super) mod motion;
pub(super) mod neighbours;
pub(super) mod obstacles;
pub(super) mod path_finder;
pub(super) mod rolling;
pub(super) mod route;
pub(super) mod search_budget;
pub(super) mod steering;
pub(super) mod waypoints;
pub(super) mod ways;
