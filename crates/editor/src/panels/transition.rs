//! The inspector for a selected arrow of a state chart.

use egui::{ComboBox, RichText, Ui};

use super::field::{Row, field_row};
use crate::{
    Intent, Place,
    document::{Field, Json, Shape},
    graph_edit::{self, id_of, states},
    panel_context::PanelContext,
    project::OpenGraph,
    theme,
    widgets::{clipped_label, row_label},
    words::sentence,
};

/// The selected arrow's state, its place among that state's transitions, and the transition.
fn selected<'a>(cx: PanelContext<'a>) -> Option<(&'a str, usize, &'a Json)> {
    let (state, index) = states::split_arrow(cx.sheet.selected()?)?;
    let transition = graph_edit::find(cx.draft()?.root(), state)?.items_of("transitions").get(index)?;
    Some((state, index, transition))
}

/// Beside the tabs.
pub(super) fn heading(ui: &mut Ui, cx: PanelContext) {
    if let Some((state, ..)) = selected(cx) {
        ui.separator();
        ui.label(RichText::new(format!("transition from {state}")).color(theme::GOLD));
        clipped_label(
            ui,
            RichText::new("It is taken when all of its conditions hold.").small().color(theme::FAINT),
        );
    }
}

pub(super) fn show(ui: &mut Ui, cx: PanelContext, draft: &OpenGraph, out: &mut Vec<Intent>) {
    let Some((state, index, transition)) = selected(cx) else { return };
    let machine = graph_edit::parent_of(draft.root(), state).map(|(machine, _)| machine);
    let of_states =
        machine.and_then(|it| cx.kind().type_of(cx.project.vocabulary(), it)).map(|it| &it.child_fields);
    let Some(list) = of_states.into_iter().flatten().find(|field| field.name == "transitions") else {
        return;
    };
    let (Shape::List { item, .. } | Shape::Each { item, .. }) = &list.shape else { return };
    let place = |name: &str| {
        // A file may spell it in any letter case.
        let spelt =
            transition.members().iter().map(|it| it.key.as_str()).find(|key| key.eq_ignore_ascii_case(name));
        Place::Node(
            state.to_owned(),
            vec![list.name.to_owned(), index.to_string(), spelt.unwrap_or(name).to_owned()],
        )
    };
    let row = |ui: &mut Ui, field: &Field, out: &mut Vec<Intent>| {
        let value = transition.get(field.name).map(Json::to_plain);
        let row = Row { label: field.name, field, value, place: place(field.name), highlight: None };
        match cx.lesson() {
            Some(lesson) => super::lesson::open_row(ui, cx, lesson, &row, out),
            None => field_row(ui, cx, &row, out),
        }
    };
    let is_open = |field: &Field| {
        let paths = [list.name.to_owned(), format!("{}.{}", list.name, field.name)];
        cx.lesson().is_none_or(|it| it.open_fields(&cx.sheet.name, state).iter().any(|it| paths.contains(it)))
    };
    let others = item.fields().iter().filter(|field| field.name != "to" && is_open(field));
    let (wide, narrow): (Vec<_>, Vec<_>) = others.partition(|field| field.shape == Shape::Expression);
    for field in wide {
        row(ui, field, out);
    }
    ui.columns(2, |columns| {
        if let Some(to) = target(&mut columns[0], draft.root(), state, transition) {
            out.push(Intent::Write(place("to"), Some(to.into())));
        }
        let (of_events, rest): (Vec<_>, Vec<_>) =
            narrow.into_iter().partition(|it| ["event", "into"].contains(&it.name));
        for (ui, fields) in columns.iter_mut().zip([rest, of_events]) {
            for field in fields {
                row(ui, field, out);
            }
        }
    });
    let span = transition.span.start..transition.span.end;
    let problems = draft.findings.iter().map(|finding| &finding.problem);
    for problem in problems.filter(|it| it.file == draft.name && span.contains(&it.span.start)) {
        let text = format!("{} {}", sentence(&problem.message), sentence(&problem.remedy));
        ui.colored_label(theme::of_severity(problem.severity), text);
    }
}

/// A list of the states that it could lead to. Gives the one that has just been chosen.
fn target<'a>(ui: &mut Ui, tree: &'a Json, state: &str, transition: &Json) -> Option<&'a str> {
    let (charts, to) = (states::charts(tree), transition.text_of("to").unwrap_or(""));
    let targets = graph_edit::nodes(tree).map(id_of).filter(|id| charts.get(id) == charts.get(state));
    let list = |ui: &mut Ui| targets.filter(|&id| ui.selectable_label(id == to, id).clicked()).last();
    let row = |ui: &mut Ui| {
        let label = row_label(ui, "to", theme::TEXT);
        let shown = ComboBox::from_id_salt("to").selected_text(to).show_ui(ui, list);
        shown.response.labelled_by(label.id);
        shown.inner.flatten()
    };
    ui.horizontal(row).inner
}
