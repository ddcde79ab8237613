//! What panels show of the chosen agent's numbers: the values of expressions, and the buttons that plot them.

use egui::{Context, Id, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, vec2};

use crate::{Intent, link::Plotted, panel_context::PanelContext, theme};

fn slot() -> Id {
    Id::new("expressions in sight")
}

/// What an expression gives for the chosen agent. Asking has it sent with the next snapshot.
pub(super) fn value<'a>(ui: &Ui, cx: PanelContext<'a>, text: &str) -> Option<&'a str> {
    ui.data_mut(|data| data.get_temp_mut_or_default::<Vec<String>>(slot()).push(text.to_owned()));
    cx.agent().and(cx.live())?.values.get(text).map(String::as_str)
}

/// All that have been asked for on this frame.
pub(crate) fn take_expressions(context: &Context) -> Vec<String> {
    context.data_mut(|data| data.remove_temp(slot())).unwrap_or_default()
}

/// A small chart, which puts this on the timeline or takes it off.
pub(super) fn plot_button(ui: &mut Ui, cx: PanelContext, of: Plotted, out: &mut Vec<Intent>) {
    let (Plotted::Key(name) | Plotted::Scores(name)) = &of;
    let is_on = cx.watch.plots.contains(&of);
    let (rect, response) = ui.allocate_exact_size(vec2(20.0, 16.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_on, format!("Plot {name}")));
    if is_on || response.hovered() {
        ui.painter().rect_filled(rect, 3.0, if is_on { theme::BLUE } else { theme::EDGE });
    }
    let corners =
        [[0.15, 0.75], [0.38, 0.35], [0.58, 0.62], [0.85, 0.22]].map(|at| rect.lerp_inside(at.into()));
    ui.painter()
        .add(Shape::line(corners.into(), Stroke::new(1.5, if is_on { theme::TEXT } else { theme::FAINT })));
    if response
        .on_hover_text(if is_on { "Take it off the timeline" } else { "Plot it on the timeline" })
        .clicked()
    {
        out.push(Intent::Plot(of));
    }
}

/// The button for the selected node, if it gives its children scores.
pub(super) fn plot_scores_button(ui: &mut Ui, cx: PanelContext, out: &mut Vec<Intent>) {
    let node = cx.sheet.selected_node(cx.project);
    let node_type = node.and_then(|node| cx.kind().type_of(cx.project.vocabulary(), node));
    let gives_scores = node_type.is_some_and(|it| it.child_fields.iter().any(|field| field.name == "score"));
    let Some(id) = cx.agent().and_then(|agent| agent.selected.first()).filter(|_| gives_scores) else {
        return;
    };
    let of = Plotted::Scores(id.clone());
    let button = egui::Button::new("Plot scores").selected(cx.watch.plots.contains(&of));
    if ui.add(button).on_hover_text("Each option's score, on the timeline").clicked() {
        out.push(Intent::Plot(of));
    }
}
