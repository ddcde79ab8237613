//! A response curve that is shaped by dragging its points, with the chosen agent's input marked on it.

use egui::{
    Align2, DragValue, FontId, PointerButton, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2,
    WidgetInfo, WidgetType, pos2, vec2,
};
use serde_json::{Value as Plain, json};

use super::field::{Row, label_of};
use crate::{
    Intent, Place,
    document::limits::{CURVE_INPUT, CURVE_POINTS},
    graph_edit,
    kinds::cards::figure,
    link::ConsiderationState,
    panel_context::PanelContext,
    theme,
    tree::Curve,
    widgets::{number, typed_number},
};

/// Each is an input and its output.
type Points = Vec<[f64; 2]>;

const SIZE: Vec2 = vec2(380.0, 104.0);
/// What the fields beside it take.
const FIELDS_WIDTH: f32 = 190.0;
/// How near to a point the pointer must be to take hold of it.
const GRAB: f32 = 12.0;
/// With inputs from 0 to 1.
const PRESETS: [(&str, &[[f64; 2]]); 6] = [
    ("Rising", &[[0.0, 0.0], [1.0, 1.0]]),
    ("Falling", &[[0.0, 1.0], [1.0, 0.0]]),
    ("Rising late", &[[0.0, 0.0], [0.5, 0.12], [0.8, 0.5], [1.0, 1.0]]),
    ("Rising early", &[[0.0, 0.0], [0.2, 0.5], [0.5, 0.88], [1.0, 1.0]]),
    ("Peak", &[[0.0, 0.0], [0.5, 1.0], [1.0, 0.0]]),
    ("Threshold", &[[0.0, 0.0], [0.45, 0.0], [0.55, 1.0], [1.0, 1.0]]),
];

/// Gives whether it could: a value that is no curve is left to be mended as text.
pub(super) fn show(ui: &mut Ui, cx: PanelContext, row: &Row, out: &mut Vec<Intent>) -> bool {
    if row.field.shape != crate::document::Shape::Curve {
        return false;
    }
    let value = row.value.clone().or(row.field.default.clone());
    let points: Points =
        value.map_or(PRESETS[0].1.to_vec(), |it| serde_json::from_value(it).unwrap_or_default());
    let Some(curve) = Curve::new(&points, is_smooth(cx, &row.place)) else { return false };
    let mut shaped = points.clone();
    ui.horizontal_top(|ui| {
        label_of(ui, row);
        let width = (ui.available_width() - FIELDS_WIDTH).clamp(120.0, SIZE.x);
        let (frame, response) = ui.allocate_exact_size(vec2(width, SIZE.y), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, row.label));
        let plot = Plot { rect: frame.shrink(9.0), inputs: ends(&points) };
        let held = plot.shape(ui, &response, &mut shaped);
        ui.painter().rect_filled(frame, 4.0, theme::CANVAS);
        plot.paint(ui, &curve, &points, held);
        if let Some(live) = live(cx, &row.place) {
            plot.paint_live(ui, &curve, live);
        }
        ui.vertical(|ui| fields(ui, &mut shaped));
    });
    if shaped != points && Curve::new(&shaped, false).is_some() {
        let written = shaped.iter().map(|point| json!(point.map(number)));
        out.push(Intent::Write(row.place.clone(), Some(written.collect::<Plain>())));
    }
    true
}

fn ends(points: &[[f64; 2]]) -> [f64; 2] {
    [points[0][0], points[points.len() - 1][0]]
}

/// By the `smooth` beside it.
fn is_smooth(cx: PanelContext, place: &Place) -> bool {
    let Place::Node(id, path) = place else { return false };
    let beside: Vec<&str> = path[..path.len() - 1].iter().map(String::as_str).collect();
    let node = cx.draft().and_then(|draft| graph_edit::find(draft.root(), id));
    let owner =
        node.and_then(|node| if beside.is_empty() { Some(node) } else { graph_edit::field(node, &beside) });
    owner.and_then(|owner| owner.get("smooth")).is_some_and(|smooth| smooth.to_plain() == true)
}

/// What last went through it, if it is a consideration's.
fn live<'a>(cx: PanelContext<'a>, place: &Place) -> Option<&'a ConsiderationState> {
    let Place::Node(id, path) = place else { return None };
    let score = cx.live()?.nodes.get(id.as_str())?.score.as_ref()?;
    let is_current = cx.snapshot.freshness(score.tick) > 0.0 && path[0] == "considerations";
    score.considerations.get(path.get(1)?.parse::<usize>().ok()?).filter(|_| is_current)
}

/// To a thousandth or so of the span of the inputs, which keeps files readable.
fn rounded(input: f64, [low, high]: [f64; 2]) -> f64 {
    let scale = 10_f64.powf((2.5 - (high - low).log10()).round());
    (input * scale).round() / scale
}

/// The same shape over other inputs.
fn stretched(points: &[[f64; 2]], [low, high]: [f64; 2]) -> Points {
    let [from, to] = ends(points);
    let moved = |&[x, y]: &[f64; 2]| [rounded(low + (x - from) / (to - from) * (high - low), [low, high]), y];
    let mut stretched: Points = points.iter().map(moved).collect();
    stretched[0][0] = low;
    stretched[points.len() - 1][0] = high;
    stretched
}

/// The span of its inputs, and shapes to start from.
fn fields(ui: &mut Ui, points: &mut Points) {
    let [low, high] = ends(points);
    let (mut span, step) = ([low, high], (high - low) / 100.0);
    let ranges = [[-CURVE_INPUT, high - step / 100.0], [low + step / 100.0, CURVE_INPUT]];
    ui.horizontal(|ui| {
        for ((end, word), range) in span.iter_mut().zip(["from", "to"]).zip(ranges) {
            let label = ui.colored_label(theme::FAINT, word);
            let field = typed_number(ui, DragValue::new(end).speed(step).max_decimals(3), range, "");
            ui.add(field).labelled_by(label.id);
        }
    });
    if span != [low, high] {
        *points = stretched(points, span);
    }
    ui.menu_button("Shape", |ui| {
        for (name, preset) in PRESETS {
            if ui.button(name).clicked() {
                *points = stretched(preset, span);
                ui.close_menu();
            }
        }
    });
    let hint = "Drag a point, or make one.\nRight-click removes it.";
    ui.label(egui::RichText::new(hint).small().color(theme::FAINT));
}

struct Plot {
    rect: Rect,
    /// At its left and right edges.
    inputs: [f64; 2],
}

impl Plot {
    fn position(&self, [x, y]: [f64; 2]) -> Pos2 {
        let [low, high] = self.inputs;
        self.rect.lerp_inside(vec2(((x - low) / (high - low)).clamp(0.0, 1.0) as f32, 1.0 - y as f32))
    }

    fn point(&self, position: Pos2) -> [f64; 2] {
        let share = (self.rect.clamp(position) - self.rect.min) / self.rect.size();
        let input = egui::lerp(self.inputs[0]..=self.inputs[1], f64::from(share.x));
        [rounded(input, self.inputs), (f64::from(1.0 - share.y) * 100.0).round() / 100.0]
    }

    /// Does what the pointer asks. Gives the point that it holds, or is over.
    fn shape(&self, ui: &Ui, response: &Response, points: &mut Points) -> Option<usize> {
        let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
        let near = |points: &Points, to: Pos2| {
            let distances = points.iter().map(|&point| self.position(point).distance(to)).enumerate();
            distances.filter(|it| it.1 <= GRAB).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
        };
        if response.secondary_clicked() {
            // The ends stay, as they give the span.
            let inner = near(points, pointer).filter(|&index| index > 0 && index + 1 < points.len())?;
            points.remove(inner);
            return None;
        }
        if response.drag_started_by(PointerButton::Primary) || response.clicked() {
            let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            let held = near(points, origin).or_else(|| insert(points, self.point(origin)));
            ui.data_mut(|data| data.insert_temp(response.id, held));
        }
        if !response.dragged_by(PointerButton::Primary) {
            return near(points, pointer);
        }
        let held = ui.data(|data| data.get_temp::<Option<usize>>(response.id)).flatten();
        let index = held.filter(|&index| index < points.len())?;
        let [input, output] = self.point(pointer);
        let before = index.checked_sub(1).map(|before| points[before][0]);
        if before.zip(points.get(index + 1)).is_some_and(|(before, after)| before < input && input < after[0])
        {
            points[index][0] = input;
        }
        points[index][1] = output;
        held
    }

    fn paint(&self, ui: &Ui, curve: &Curve, points: &Points, held: Option<usize>) {
        let (painter, rect) = (ui.painter(), self.rect);
        for share in [0.0, 0.5, 1.0] {
            let at = rect.lerp_inside(Vec2::splat(share));
            painter.hline(rect.x_range(), at.y, Stroke::new(1.0, theme::RAISED));
            painter.vline(at.x, rect.y_range(), Stroke::new(1.0, theme::RAISED));
        }
        let mut inputs: Vec<f64> = (0..=96)
            .map(|step| egui::lerp(self.inputs[0]..=self.inputs[1], f64::from(step) / 96.0))
            .collect();
        inputs.extend(points.iter().map(|point| point[0]));
        inputs.sort_by(f64::total_cmp);
        let mut line: Vec<Pos2> =
            inputs.into_iter().map(|input| self.position([input, curve.at(input)])).collect();
        line.dedup_by(|a, b| a.distance(*b) < 0.2);
        painter.add(Shape::line(line, Stroke::new(2.0, theme::kind::UTILITY)));
        for (index, &point) in points.iter().enumerate() {
            let (radius, color) =
                if held == Some(index) { (6.0, egui::Color32::WHITE) } else { (4.5, theme::kind::UTILITY) };
            painter.circle(self.position(point), radius, color, Stroke::new(1.0, theme::CANVAS));
        }
        if let Some(&[input, output]) = held.and_then(|index| points.get(index)) {
            self.caption(ui, [input, output], format!("{input} gives {output}"), theme::TEXT);
        }
    }

    fn paint_live(&self, ui: &Ui, curve: &Curve, live: &ConsiderationState) {
        let Some(input) = live.input else {
            let text = format!("now null, which gives {:.2}", live.output);
            return self.caption(ui, [self.inputs[0], live.output], text, theme::RUNNING);
        };
        // In a pause, the curve may have been reshaped since the agent last went through it.
        let output = curve.at(input);
        let at = self.position([input, output]);
        ui.painter().vline(at.x, self.rect.y_range(), Stroke::new(1.0, theme::RUNNING.gamma_multiply(0.6)));
        ui.painter().circle_stroke(at, 5.0, Stroke::new(2.0, theme::RUNNING));
        let text = format!("now {} gives {output:.2}", figure(live.input));
        self.caption(ui, [input, output], text, theme::RUNNING);
    }

    /// Beside a point, towards the middle.
    fn caption(&self, ui: &Ui, point: [f64; 2], text: String, color: egui::Color32) {
        let (at, middle) = (self.position(point), self.rect.center());
        let (anchor, x) =
            if at.x < middle.x { (Align2::LEFT_CENTER, 10.0) } else { (Align2::RIGHT_CENTER, -10.0) };
        let y = if at.y < middle.y { 15.0 } else { -15.0 };
        let galley = ui.painter().layout_no_wrap(text, FontId::proportional(12.5), color);
        let rect = anchor.anchor_size(pos2(at.x + x, at.y + y), galley.size());
        ui.painter().rect_filled(rect.expand(2.0), 3.0, theme::CANVAS.gamma_multiply(0.85));
        ui.painter().galley(rect.min, galley, color);
    }
}

/// Gives its place, unless there is no room for it.
fn insert(points: &mut Points, point: [f64; 2]) -> Option<usize> {
    let place = points.partition_point(|other| other[0] < point[0]);
    let is_between = place > 0 && points.get(place).is_some_and(|next| point[0] < next[0]);
    (is_between && points.len() < CURVE_POINTS).then(|| {
        points.insert(place, point);
        place
    })
}
