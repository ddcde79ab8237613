//! Holds each request against the limits, before the program acts on it.

use crate::{
    document::{FileKind, limits, name_fault},
    expr::{Blackboard, Value},
    link::{Edit, GraphSource, Interest, Renames, Request},
};

/// Bytes of a request that carries no tree.
const LARGEST_REQUEST: usize = 256 << 10;
/// Of breakpoints, of expressions, of broken graphs, and of renames at once.
const MOST_ITEMS: usize = 256;
const MOST_PLOTS: usize = 8;
const MOST_ROWS: usize = 1000;
/// Bytes in the name of a tree, an agent, a node or a key, which may be that of a subtree's subtree.
const LONGEST_NAME: usize = 1024;
/// Keys on one blackboard that its tree does not mention.
const MOST_SPARE_KEYS: usize = 256;

/// The request as it may be carried out, or why it may not. `bytes` is what it took to send.
pub(super) fn admit(mut request: Request, bytes: usize) -> Result<Request, String> {
    const ONLY_TREES: &str = "Only trees and blackboards can be changed over the link.";
    match &mut request {
        Request::Offer(GraphSource::Tree(tree))
        | Request::Edit(Edit::Graph(GraphSource::Tree(tree)) | Edit::Assign { tree, .. }) => {
            require(tree.name.len() <= LONGEST_NAME, "The tree's name is too long.")?
        }
        _ if bytes > LARGEST_REQUEST => return Err("The request is too large.".to_owned()),
        Request::Watch(interest) => narrow(interest),
        Request::Speed(speed) => {
            require((0.01..=16.0).contains(speed), "The speed must be from 0.01 to 16.")?
        }
        Request::Rename(renames) | Request::Edit(Edit::Rename(renames)) => {
            require(are_of_trees(renames), ONLY_TREES)?
        }
        Request::Edit(Edit::SetKey { key, value, .. }) => {
            require(key.len() <= LONGEST_NAME && !key.contains('.'), "That cannot be the name of a key.")?;
            require(is_plain(value), "A blackboard cannot hold that value.")?;
        }
        Request::Edit(Edit::Force { agent, node, .. }) => {
            require(agent.len().max(node.len()) <= LONGEST_NAME, "The id is too long.")?
        }
        Request::Offer(GraphSource::Circuit(_))
        | Request::Edit(Edit::Graph(GraphSource::Circuit(_)))
        | Request::Switch(_)
        | Request::Rebind { .. } => return Err(ONLY_TREES.to_owned()),
        Request::Pause(_)
        | Request::Step
        | Request::Seek(_)
        | Request::TakeOver
        | Request::EndWhatIf { .. } => {}
    }
    Ok(request)
}

/// `slots` is how many keys the blackboard's tree mentions.
pub(super) fn room_for(key: &str, blackboard: &Blackboard, slots: usize) -> Result<(), String> {
    let has_room = blackboard.iter().count() < slots + MOST_SPARE_KEYS
        || blackboard.iter().any(|(known, _)| known == key);
    require(has_room, "That blackboard has no room for another key.")
}

fn require(holds: bool, why: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(why.to_owned()) }
}

fn narrow(interest: &mut Interest) {
    interest.expressions.retain(|text| text.len() <= limits::TEXT_BYTES);
    interest.expressions.truncate(MOST_ITEMS);
    interest.breakpoints.truncate(MOST_ITEMS);
    interest.broken.truncate(MOST_ITEMS);
    interest.plots.truncate(MOST_PLOTS);
    if let Some(query) = &mut interest.roster {
        query.rows.end = query.rows.end.min(query.rows.start.saturating_add(MOST_ROWS));
    }
}

fn are_of_trees(renames: &Renames) -> bool {
    let is_of_a_tree =
        |(kind, _, new): &(FileKind, _, crate::Id)| *kind == FileKind::Tree && name_fault(new).is_none();
    renames.0.len() <= MOST_ITEMS && renames.0.iter().all(is_of_a_tree)
}

/// Whether a file could have given it. A Rust value could make the program decode anything.
fn is_plain(value: &Value) -> bool {
    value.to_plain().is_some_and(|plain| Value::from_plain(&plain) == *value)
}
