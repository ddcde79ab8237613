//! A spatial query is a sequence of these leaves: generate, then filters and scores, then pick.
//! They work on one set of candidates in the agent's mind, which the debug view draws.

mod filter;
mod generate;
mod measure;
mod pick;
mod score;

pub(super) use self::{filter::FilterPlaces, generate::GeneratePlaces, pick::PickPlace, score::ScorePlaces};

const CATEGORY: &str = "Places";
const NO_CANDIDATES: &str = "it has no candidate places; generate_places makes them";
