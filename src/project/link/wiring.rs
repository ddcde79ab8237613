//! Links a level's circuits, and checks the signals that they and its trees name.

use std::collections::HashSet;

use super::Cast;
use crate::{
    circuit::{Role, format::split_pin},
    document::{Each, Json, Problems, Report, did_you_mean, limits, misspelling_of, quoted},
    expr::Fault,
    id::Id,
    project::Loader,
    world::{Bindings, Goal, Instance, SIGNAL_PREFIX, Stage, format::InstanceFile},
};

/// The instances that have no errors, and the JSON that each came from.
pub(super) fn read_instances<'a>(
    files: Each<InstanceFile>,
    cast: &mut Cast<'a>,
    loader: &mut Loader,
    problems: &mut Problems,
) -> (Vec<Instance>, Vec<&'a Json>) {
    let (document, mut instances) = (cast.document, Vec::new());
    let mut nodes = 0;
    let written = document.root.items_of("circuits");
    for (_, file, json) in files.beside(written) {
        let id = file.id.unwrap_or_else(|| cast.generate_id("circuit"));
        cast.claim_id(&id, json.span_of("id"), &mut problems.about(&document.source));
        let circuit =
            json.get("graph").and_then(|reference| loader.circuit(document, reference, &id, problems));
        let bindings = Bindings { inputs: file.inputs, outputs: file.outputs };
        let was_within_limit = nodes <= limits::LEVEL_CIRCUIT_NODES;
        nodes += circuit.as_ref().map_or(0, |circuit| circuit.node_count());
        if nodes > limits::LEVEL_CIRCUIT_NODES {
            if was_within_limit {
                let message = format!(
                    "with this one, the circuits have more than {} nodes between them",
                    limits::LEVEL_CIRCUIT_NODES
                );
                problems.about(&document.source).error(json.span, message, "use fewer or smaller circuits");
            }
            continue;
        }
        instances.extend(circuit.map(|circuit| (Instance::new(id, circuit, bindings), json)));
    }
    cast.is_complete &= instances.len() == written.len();
    instances.into_iter().unzip()
}

/// A name that is unknown may be that of something left out for an error, which has been reported.
pub(super) fn report_signal(fault: Fault, json: &Json, cast: &Cast, report: &mut Report) {
    if cast.is_complete || !fault.message.starts_with(Stage::UNKNOWN_NAME) {
        fault.report(json, report);
    }
}

/// As [`report_signal`]. An editor has to be able to open a level in order to give a circuit its port back, so
/// for one, a fault in a circuit's signal only warns.
pub(super) fn report_unless_forgiven(
    fault: Fault,
    json: &Json,
    cast: &Cast,
    names: &Stage,
    report: &mut Report,
) {
    let name =
        json.as_str().and_then(|text| text.get(fault.at.clone())).unwrap_or_default().trim_matches('`');
    if cast.forgives_circuits && names.circuits.instance(split_pin(name).0).is_some() {
        report.warning(json.span, fault.message, fault.remedy);
    } else {
        report_signal(fault, json, cast, report);
    }
}

pub(super) fn compile_condition(
    text: &str,
    json: Option<&Json>,
    cast: &Cast,
    names: &Stage,
    report: &mut Report,
) -> Option<Goal> {
    Goal::compile(text, Some(names)).map_or_else(
        |fault| {
            report_unless_forgiven(fault, json?, cast, names, report);
            Goal::compile(text, None).ok()
        },
        Some,
    )
}

pub(super) fn check_bindings(
    instance: &Instance,
    json: &Json,
    stage: &Stage,
    cast: &Cast,
    report: &mut Report,
) {
    let circuit = instance.circuit();
    for (field, kind, role) in [("inputs", "input", Role::Input), ("outputs", "output", Role::Output)] {
        let members = json.get(field).map_or(&[][..], Json::members).iter();
        for member in members.filter(|member| member.key != "note" || member.value.as_str().is_none()) {
            if circuit.port(&member.key, role).is_none() {
                let message =
                    format!("the circuit {} has no {kind} {}", quoted(circuit.name()), quoted(&member.key));
                let remedy = did_you_mean(&member.key, circuit.ports_of(role).map(|port| port.name.as_str()));
                if cast.forgives_circuits {
                    report.warning(member.key_span, message, remedy);
                } else {
                    report.error(member.key_span, message, remedy);
                }
            }
            for json in member.value.items().iter().chain([&member.value]) {
                if let Some(Err(fault)) =
                    json.as_str().map(|name| stage.check_signal(name, role == Role::Output))
                {
                    if json.as_str().is_some_and(is_expression) {
                        let remedy = "name the signals alone, and put the logic in the circuit: the built-in \
                                      \"invert\" is not, \"both\" is and, and a list of signals is or";
                        report.error(json.span, "a binding takes a signal's name, not an expression", remedy);
                    } else {
                        report_unless_forgiven(fault, json, cast, stage, report);
                    }
                }
            }
        }
    }
}

fn is_expression(text: &str) -> bool {
    let is_operator = |word: &str| ["not", "and", "or"].iter().any(|known| known.eq_ignore_ascii_case(word));
    text.contains(['!', '&', '|', '<', '>', '=', '('])
        || text.contains(' ') && text.split(' ').any(is_operator)
}

/// A tree serves many levels, so a signal that this one lacks only warns. A bare name that is nothing
/// like any id is taken to be for the trees alone.
pub(super) fn check_trees(stage: &Stage, cast: &Cast, report: &mut Report) {
    let mut checked = HashSet::new();
    for agent in cast.agents.iter().filter(|agent| cast.is_complete && checked.insert(agent.tree.name())) {
        for name in agent.tree.keys.shared_names().iter().filter_map(|key| key.strip_prefix(SIGNAL_PREFIX)) {
            let Err(mut fault) = stage.check_signal(name, false) else { continue };
            if stage.is_set_by_trees_alone(name) {
                fault.remedy = did_you_mean(name, stage.signal_owners().map(Id::as_str));
            }
            if split_pin(name).1.is_some()
                || misspelling_of(name, stage.signal_owners().map(Id::as_str)).is_some()
            {
                let message = format!(
                    "the tree {} uses {SIGNAL_PREFIX}{name}, but {}",
                    quoted(agent.tree.name()),
                    fault.message
                );
                report.warning(cast.source_of(agent.body).span_of("tree"), message, fault.remedy);
            }
        }
    }
}
