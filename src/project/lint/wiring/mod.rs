//! Warns of wiring that loads and can never work: what has only one end, and what nothing can reach.

mod channels;
mod entities;
mod names;
mod places;
mod trees;
mod uses;

pub(in crate::project) use self::channels::check_channel_case;
use self::{trees::Warner, uses::Uses};
use crate::project::Loader;
use crate::{
    circuit::Role,
    document::{Document, FileKind, Json, Problems, Report, quoted},
    world::{Instance, Level, Stage},
};

/// An input of this name may be left unbound, as that of `remember` often is.
const OPTIONAL_INPUT: &str = "reset";

impl Loader<'_> {
    /// `level` is what `document` loaded as.
    pub(in crate::project) fn check_wiring(
        &mut self,
        level: &Level,
        document: &Document,
        problems: &mut Problems,
    ) {
        let json = &document.root;
        let stage = Stage::for_names(
            &level.bodies,
            &level.map.terrain.props,
            level.rules.clone(),
            level.instances.clone(),
        );
        let file =
            json.get("adventure").and_then(|name| self.follow(FileKind::Adventure, document, name, problems));
        let adventure = file.as_deref().map(|file| &file.root).or(json.get("adventure"));
        let uses = Uses::gather(level, &stage, json, adventure);

        let mut report = problems.about(&file.as_deref().unwrap_or(document).source);
        check_turning_off(&uses, &stage, &mut report);
        let mut report = problems.about(&document.source);
        channels::check_ends(&level.instances, json.items_of("circuits"), &mut report);
        places::check(level, json, &mut report);
        for (instance, json) in level.instances.iter().zip(json.items_of("circuits")) {
            check_instance(instance, json, &uses, &stage, &mut report);
        }
        let warner = &mut Warner { loader: self, level: document, problems };
        entities::check(level, warner);
        names::check(level, &stage, warner);
        check_flags(json, &uses, &mut warner.about_level());
        trees::check(level, &uses, &stage, warner);
    }
}

fn check_instance(instance: &Instance, json: &Json, uses: &Uses, stage: &Stage, report: &mut Report) {
    let (circuit, bindings, id) = (instance.circuit(), &instance.bindings, quoted(&instance.id));
    let is_heard = (0..circuit.node_count() as u32).any(|node| circuit.notifies(node));
    let is_joined =
        !(bindings.inputs.is_empty() && bindings.outputs.is_empty() && circuit.channels.is_empty());
    if !is_heard && !is_joined && !uses.read.may_touch(&instance.id) && !uses.set.may_touch(&instance.id) {
        let message = format!("the circuit {id} is bound to nothing, and nothing refers to it");
        return report.warning(
            json.span_of("graph"),
            message,
            "give it \"inputs\" and \"outputs\", or remove it",
        );
    }
    for input in circuit.ports_of(Role::Input).map(|port| &port.name) {
        let is_fed = bindings.inputs.contains_key(input)
            || uses.set.may_have(&format!("{}.{input}", instance.id), stage);
        if !is_fed && input.as_str() != OPTIONAL_INPUT {
            let message = format!("the input {} of {id} is bound to nothing, so it stays off", quoted(input));
            let remedy =
                format!("give it a signal in \"inputs\", or write {}: [] if that is meant", quoted(input));
            report.warning(
                json.get("inputs").map_or(json.span_of("graph"), |inputs| inputs.span),
                message,
                remedy,
            );
        }
    }
}

fn has_type(json: &Json, name: &str) -> bool {
    json.text_of("type").is_some_and(|given| given.trim().eq_ignore_ascii_case(name))
}

/// A flag that gives its own `on` is taken to be a setting.
fn check_flags(level: &Json, uses: &Uses, report: &mut Report) {
    for flag in
        level.items_of("props").iter().filter(|prop| has_type(prop, "flag") && prop.get("on").is_none())
    {
        let id = flag.text_of("id").unwrap_or_default();
        if uses.read.touches(id) && !uses.set.may_touch(id) {
            let remedy = "drive it from a circuit, a tree or a \"set\"; if it is meant to stay off, write \"on\": false";
            report.warning(
                flag.span_of("id"),
                format!("the flag {} is read, but nothing sets it", quoted(id)),
                remedy,
            );
        }
    }
}

/// All that `false` does to a circuit's pin is to let go of it.
fn check_turning_off(uses: &Uses, stage: &Stage, report: &mut Report) {
    for (name, span) in &uses.turned_off {
        if uses.driven.may_have(name, stage) && !uses.held.may_have(name, stage) {
            let message = format!(
                "this has no effect: a circuit drives {}, and \"set\" cannot hold it off",
                quoted(name)
            );
            report.warning(*span, message, "set a flag, and let the circuit read that");
        }
    }
}

#[cfg(test)]
mod tests;
