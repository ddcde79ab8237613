//! Holds a level's guide against its signals.

use super::{
    Cast,
    wiring::{compile_condition, report_unless_forgiven},
};
use crate::{
    document::{Json, Report, did_you_mean, quoted},
    expr::Fault,
    geometry::Point,
    world::{
        Goal, Outcome, Stage,
        format::{GuideFile, HudFile},
        guide::{Control, Ending, Form, Guide, Hud, Objective, Piece, Prompt, Readout},
    },
};

/// Stands for the four keys that move the player.
const MOVE: &str = "move";

struct Reader<'a, 'b> {
    cast: &'a Cast<'a>,
    names: &'a Stage,
    report: &'a mut Report<'b>,
}

/// `size` is the level's, unless its walls have errors.
pub(super) fn read(
    json: &Json,
    file: GuideFile,
    size: Option<Point>,
    cast: &Cast,
    names: &Stage,
    report: &mut Report,
) -> Guide {
    let (mut reader, mut guide) = (Reader { cast, names, report }, Guide::default());
    for (_, file, json) in file.objectives.beside(json.items_of("objectives")) {
        if let Some((at, size)) = file.at.zip(size)
            && at != at.clamp(Point::ZERO, size)
        {
            let remedy = format!("keep it between [0, 0] and [{}, {}]", size.x, size.y);
            reader.report.warning(json.span_of("at"), "this objective points outside the level", remedy);
        }
        guide.objectives.push(Objective {
            text: reader.text(&file.text, json),
            show: reader.goal(file.show, json, "show"),
            done: reader.goal(file.done, json, "done"),
            at: file.at,
        });
    }
    for (_, file, json) in file.prompts.beside(json.items_of("prompts")) {
        if ["show", "done", "press", "seconds"].iter().all(|field| json.get(field).is_none()) {
            let remedy = "give it \"show\", \"done\", \"press\" or \"seconds\"";
            reader.report.warning(json.span, "this prompt never goes away", remedy);
        }
        guide.prompts.push(Prompt {
            text: reader.text(&file.text, json),
            show: reader.goal(file.show, json, "show"),
            done: reader.goal(file.done, json, "done"),
            press: file.press.as_deref().and_then(Control::named),
            seconds: file.seconds,
            in_editor: file.in_editor,
        });
    }
    for (_, file, json) in file.checkpoints.beside(json.items_of("checkpoints")) {
        guide.checkpoints.extend(reader.goal(Some(file.when), json, "when"));
    }
    for (_, file, json) in file.endings.beside(json.items_of("endings")) {
        guide.endings.push(Ending {
            outcome: if file.outcome.eq_ignore_ascii_case("won") { Outcome::Won } else { Outcome::Lost },
            when: reader.goal(file.when, json, "when"),
            text: reader.text(&file.text, json),
        });
    }
    guide
}

pub(super) fn read_hud(json: &Json, file: HudFile, cast: &Cast, names: &Stage, report: &mut Report) -> Hud {
    let (mut reader, mut hud) = (Reader { cast, names, report }, Hud::new(&file));
    for (_, file, json) in file.readouts.beside(json.items_of("readouts")) {
        let form = match file.r#as.as_str() {
            "bar" => reader.goal(Some(file.max), json, "max").map(Form::Bar),
            "timer" => Some(Form::Timer),
            _ => Some(Form::Number),
        };
        let value = Goal::compile_value(&file.value, names).map_err(|fault| {
            report_unless_forgiven(fault, json.get("value").unwrap_or(json), cast, names, reader.report)
        });
        let show = reader.goal(file.show, json, "show");
        if let (Ok(value), Some(form)) = (value, form) {
            hud.readouts.push(Readout { label: file.label, value, form, color: file.color, show });
        }
    }
    hud
}

impl Reader<'_, '_> {
    fn goal(&mut self, text: Option<String>, owner: &Json, field: &str) -> Option<Goal> {
        compile_condition(&text?, owner.get(field), self.cast, self.names, self.report)
    }

    fn text(&mut self, text: &str, owner: &Json) -> Vec<Piece> {
        pieces(text, self.names).unwrap_or_else(|fault| {
            report_unless_forgiven(
                fault,
                owner.get("text").unwrap_or(owner),
                self.cast,
                self.names,
                self.report,
            );
            vec![Piece::Words(text.to_owned())]
        })
    }
}

fn pieces(text: &str, names: &Stage) -> Result<Vec<Piece>, Fault> {
    let (mut pieces, mut words, mut rest) = (Vec::new(), String::new(), text);
    while let Some(brace) = rest.find(['{', '}']) {
        let start = text.len() - rest.len() + brace;
        words += &rest[..brace];
        rest = &rest[brace..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            words += &rest[..1];
            rest = &rest[2..];
            continue;
        }
        let Some((name, after)) = rest.strip_prefix('{').and_then(|inside| inside.split_once('}')) else {
            let remedy = "write a control or a signal as {crouch}, and double a brace that is only text";
            return Err(Fault::new(start..start + 1, "this brace has no partner", remedy));
        };
        pieces.extend((!words.is_empty()).then(|| Piece::Words(std::mem::take(&mut words))));
        pieces.extend(placeholder(name, names).map_err(|fault| fault.shifted(start + 1))?);
        rest = after;
    }
    words += rest;
    pieces.extend((!words.is_empty()).then_some(Piece::Words(words)));
    Ok(pieces)
}

fn placeholder(name: &str, names: &Stage) -> Result<Vec<Piece>, Fault> {
    if name.contains('.') {
        return names.check_readable(name).map(|_| vec![Piece::Signal(name.into())]);
    }
    if names.rules.actions.iter().any(|action| action.name.as_str() == name) {
        return Ok(vec![Piece::Action(name.into())]);
    }
    match Control::named(name) {
        Some(control) => Ok(vec![Piece::Key(control)]),
        None if name.eq_ignore_ascii_case(MOVE) => Ok(Control::MOVES.map(Piece::Key).into()),
        None if names.is_set_by_trees_alone(name) => Ok(vec![Piece::Signal(name.into())]),
        None => {
            let remedy = match names.whole_name(name) {
                Some(whole) => format!("write a signal with its pin: {{{whole}}}"),
                None => did_you_mean(
                    name,
                    Control::NAMES
                        .iter()
                        .copied()
                        .chain([MOVE])
                        .chain(names.rules.actions.iter().map(|it| it.name.as_str())),
                ),
            };
            Err(Fault::new(0..name.len(), format!("there is no control named {}", quoted(name)), remedy))
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{
        project::tests::{level, level_problems},
        world::World,
    };

    #[test]
    fn braces_hold_a_control_or_a_signal_unless_they_are_doubled() {
        let guide = json!({ "objectives": [{ "text": "é {{x}} {Crouch}{player.health}!" }] });
        let level = level(json!({ "player": { "at": [2, 2] }, "guide": guide }));
        let words = |text: &str| Piece::Words(text.to_owned());
        assert_eq!(
            level.guide.objectives[0].text,
            [words("é {x} "), Piece::Key(Control::Crouch), Piece::Signal("player.health".into()), words("!")]
        );
    }

    #[test]
    fn each_mistake_in_a_guide_is_named_with_its_remedy() {
        for (guide, wanted) in [
            (json!({ "objectives": [{ "text": "{croch}" }] }), "\"crouch\""),
            (json!({ "objectives": [{ "text": "{player}" }] }), "{player.alive}"),
            (json!({ "objectives": [{ "text": "{player.helth}" }] }), "\"health\""),
            (json!({ "objectives": [{ "text": "a {use" }] }), "no partner"),
            (json!({ "objectives": [{ "text": "a", "done": "plyer.dead" }] }), "nothing named"),
            (json!({ "objectives": [{ "text": "a", "at": [41, 2] }] }), "outside the level"),
            (json!({ "prompts": [{ "text": "a" }] }), "never goes away"),
            (json!({ "prompts": [{ "text": "a", "press": "mind" }] }), "\"minds\""),
            (json!({ "checkpoints": [{ "when": "'here'" }] }), "not true or false"),
            (json!({ "endings": [{ "text": "a" }] }), "has no \"outcome\""),
        ] {
            let problems = level_problems(json!({ "player": { "at": [2, 2] }, "guide": guide }));
            assert!(problems.iter().count() == 1 && problems.to_string().contains(wanted), "{problems}");
        }
    }

    #[test]
    fn a_guide_and_a_listing_are_no_part_of_the_hash() {
        let guide = json!({ "checkpoints": [{ "when": "player.lit" }] });
        let guided = json!({ "player": { "at": [2, 2] }, "menu": { "order": 1 }, "guide": guide });
        let [plain, guided] =
            [json!({ "player": { "at": [2, 2] } }), guided].map(|json| World::new(&level(json), 0).hash());
        assert_eq!(plain, guided);
    }
}
