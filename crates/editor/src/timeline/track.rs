//! The scrubber: a ruler, the marks, and the chosen agent's lanes.

use std::collections::BTreeSet;

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::{colors::BranchColors, plots, scale::Scale, signs::Sign};
use crate::{
    Id, Intent,
    link::{Lane, Moment, Snapshot, Track},
    panel_context::PanelContext,
    theme,
};

/// Where each row lies, down from the top.
const RULER: [f32; 2] = [0.0, 14.0];
const MARKS: [f32; 2] = [14.0, 27.0];
const BRANCHES: [f32; 2] = [27.0, 43.0];
const LEAVES: [f32; 2] = [44.0, 58.0];
/// The fewest seconds that the whole track, and a zoomed one, span.
const SHORTEST: [f64; 2] = [5.0, 0.5];
/// How near the pointer must be to a mark, in points.
const REACH: f32 = 5.0;

/// The track of the timeline.
#[derive(Debug, Default)]
pub struct Scrubber {
    /// The ticks in view, unless all are.
    zoom: Option<[f64; 2]>,
    last_tick: u64,
    /// Where it was last drawn.
    scale: Option<Scale>,
    pub(super) colors: BranchColors,
}

impl Scrubber {
    /// Where it was last drawn.
    pub fn area(&self) -> Option<Rect> {
        self.scale.map(|scale| scale.area)
    }

    /// Gives the tick that the pointer asks for.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: PanelContext, out: &mut Vec<Intent>) -> Option<u64> {
        let (snapshot, agent) = (cx.snapshot, cx.watch.agent.as_ref());
        let height = if cx.watch.plots.is_empty() { LEAVES[1] } else { ui.available_height().max(LEAVES[1]) };
        let (area, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Slider, true, "Timeline"));
        let nothing = Track::default();
        let (track, now) = (snapshot.track.as_ref().unwrap_or(&nothing), snapshot.tick);
        let (start, end) = (snapshot.history.start, snapshot.history.end);
        let scale = self.steer(ui, &response, area.shrink2(vec2(4.0, 0.0)), snapshot);
        let painter = &ui.painter_at(area);

        let studied = snapshot.history.studied;

        painter.rect_filled(scale.span(start, end, [MARKS[0], LEAVES[1]]), 3.0, theme::CANVAS);
        let playhead = playhead_label(painter, scale, now);
        ruler(painter, scale, playhead.0);
        self.colors.learn(track);
        lanes(painter, scale, &track.lanes, studied, &self.colors);
        let strips =
            plots::Strips { area: area.with_min_y(area.top() + LEAVES[1]), scale, colors: &self.colors };
        strips.show(ui, cx, out);
        for &[first, last] in &track.spans {
            painter.rect_filled(scale.span(first, last + 1, [LEAVES[1] - 2.0, LEAVES[1]]), 0.0, theme::GOLD);
        }
        if studied + 30 < end {
            painter.rect_filled(scale.span(studied, end, [BRANCHES[0], LEAVES[1]]), 0.0, theme::RAISED);
        }
        let in_view = track
            .moments
            .iter()
            .filter(|moment| (scale.ticks[0]..=scale.ticks[1]).contains(&(moment.tick as f64)));
        let mut moments: Vec<_> = in_view.map(|moment| (Sign::of(moment, agent), moment)).collect();
        moments.sort_by_key(|&(sign, _)| sign);
        let mut drawn = BTreeSet::new();
        for &(sign, moment) in &moments {
            let x = scale.x(moment.tick);
            if drawn.insert((sign, (x / 3.0) as i32)) {
                sign.paint(painter, pos2(x.round(), scale.row(MARKS).center()), scale.row(LEAVES).max);
            }
        }
        painter.vline(scale.x(now), scale.row([RULER[1] - 1.0, LEAVES[1]]), Stroke::new(2.0, Color32::WHITE));
        if track.waits_for_a_pause {
            hint(painter, scale, "With this many agents, the lanes fill in while paused");
        } else if snapshot.paused && studied + 30 < end {
            let start = snapshot.history.start;
            let percent = 100 * studied.saturating_sub(start) / (end - start).max(1);
            hint(painter, scale, &format!("Reading the run: {percent}%"));
        } else if agent.is_none() && snapshot.agent_count > 0 {
            hint(painter, scale, "Choose an agent in the editor to see what it did when");
        }
        painter.rect_filled(playhead.0, 3.0, if snapshot.is_past() { theme::GOLD } else { theme::TEXT });
        painter.galley(playhead.0.min + vec2(4.0, 0.0), playhead.1, theme::CANVAS);

        let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
        let gap = |moment: &Moment| (scale.x(moment.tick) - pointer.x).abs();
        let mut near = moments;
        near.retain(|(_, moment)| gap(moment) <= REACH);
        near.sort_by(|a, b| b.0.cmp(&a.0).then(gap(a.1).total_cmp(&gap(b.1))));
        let snaps = scale.row(MARKS).contains(pointer.y) && !response.drag_delta().x.is_normal();
        let free = (scale.tick(pointer.x).round().max(0.0) as u64).clamp(start, end);
        let tick = near.first().filter(|_| snaps).map_or(free, |(_, moment)| moment.tick);
        ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
        let is_held = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        if is_held || response.clicked() {
            return (tick != now || !snapshot.paused).then_some(tick);
        }
        painter.vline(scale.x(tick), scale.row([MARKS[0], height]), Stroke::new(1.0, theme::FAINT));
        let lane = track.lanes[..track.lanes.partition_point(|lane| lane.start <= tick)]
            .last()
            .filter(|_| tick <= studied);
        let above = pos2(pointer.x, area.top() - 30.0);
        let tip = egui::Area::new("timeline tip".into()).order(egui::Order::Tooltip).interactable(false);
        tip.pivot(Align2::CENTER_BOTTOM).fixed_pos(above).fade_in(false).show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                tooltip(ui, scale, tick, lane, &near);
                if tick <= studied {
                    strips.values_at(ui, &track.plots, tick);
                }
            });
        });
        None
    }

    /// The wheel zooms about the pointer, and a zoomed view follows the playhead when that moves out of it.
    fn steer(&mut self, ui: &Ui, response: &egui::Response, area: Rect, snapshot: &Snapshot) -> Scale {
        let (start, end, now) = (snapshot.history.start, snapshot.history.end, snapshot.tick);
        let ticks_per_second = snapshot.ticks_per_second;
        let shortest = SHORTEST.map(|seconds| (seconds * ticks_per_second).max(4.0));
        let whole = [start as f64, (end as f64).max(start as f64 + shortest[0])];
        let [mut from, mut to] = self.zoom.unwrap_or(whole);
        if let Some(pointer) = response.hover_pos() {
            let scroll = ui.input(|input| input.smooth_scroll_delta);
            let about = Scale { ticks_per_second, area, ticks: [from, to] }.tick(pointer.x);
            let factor =
                0.7_f64.powf((scroll.y / theme::POINTS_PER_NOTCH).into()).max(shortest[1] / (to - from));
            let dragged =
                if response.dragged_by(egui::PointerButton::Middle) { response.drag_delta().x } else { 0.0 };
            let shift = f64::from((scroll.x + dragged) / area.width()) * (to - from);
            [from, to] = [from, to].map(|tick| about + (tick - about) * factor - shift);
        }
        let length = (to - from).min(whole[1] - whole[0]);
        if std::mem::replace(&mut self.last_tick, now) != now {
            from = from.min(now as f64).max(now as f64 - length);
        }
        from = from.min(whole[1] - length).max(whole[0]);
        self.zoom = (length < whole[1] - whole[0] - 0.5).then_some([from, from + length]);
        *self.scale.insert(Scale { ticks_per_second, area, ticks: self.zoom.unwrap_or(whole) })
    }

    /// The first and last, unless all are in view.
    pub(crate) fn ticks_in_view(&self) -> Option<[u64; 2]> {
        self.zoom.map(|[from, to]| [from as u64, to.ceil() as u64])
    }

    /// A place on the lanes at this tick.
    pub fn place_of(&self, tick: u64) -> Option<Pos2> {
        self.scale.map(|scale| pos2(scale.x(tick), scale.row(BRANCHES).center()))
    }
}

fn playhead_label(painter: &Painter, scale: Scale, now: u64) -> (Rect, std::sync::Arc<egui::Galley>) {
    let text = painter.layout_no_wrap(
        format!("{}  tick {now}", scale.clock(now, 1)),
        FontId::proportional(11.0),
        theme::CANVAS,
    );
    let width = text.size().x + 8.0;
    let left = (scale.x(now) - width / 2.0)
        .min(scale.area.right() + 4.0 - width)
        .max(scale.area.left() - 4.0)
        .round();
    (Rect::from_x_y_ranges(left..=left + width, scale.row(RULER)), text)
}

fn ruler(painter: &Painter, scale: Scale, covered: Rect) {
    let per_label = (scale.ticks[1] - scale.ticks[0]) / f64::from(scale.area.width()) * 56.0;
    let seconds = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0];
    let step =
        seconds.into_iter().map(|it| (it * scale.ticks_per_second).round()).find(|&step| step >= per_label);
    let step = (step.unwrap_or(per_label) as u64).max(1);
    for tick in
        ((scale.ticks[0] as u64).next_multiple_of(step)..=scale.ticks[1] as u64).step_by(step as usize)
    {
        let x = scale.x(tick).round();
        painter.vline(x, scale.row([4.0, RULER[1]]), Stroke::new(1.0, theme::EDGE));
        if x + 34.0 < covered.left() || (x > covered.right() && x + 28.0 < scale.area.right()) {
            let text = scale.clock(tick, usize::from((step as f64) < scale.ticks_per_second));
            painter.text(
                pos2(x + 3.0, scale.area.top()),
                Align2::LEFT_TOP,
                text,
                FontId::proportional(11.0),
                theme::FAINT,
            );
        }
    }
}

/// On a backing, which the playhead passes behind.
fn hint(painter: &Painter, scale: Scale, text: &str) {
    let at = pos2(scale.area.center().x, scale.row(LEAVES).min);
    let text = painter.layout_no_wrap(text.to_owned(), FontId::proportional(12.0), theme::FAINT);
    let place = Align2::CENTER_CENTER.anchor_size(at, text.size());
    painter.rect_filled(place.expand2(vec2(6.0, 2.0)), 3.0, theme::CANVAS);
    painter.galley(place.min, text, theme::FAINT);
}

/// The branch that the agent was in, and under it the leaf.
fn lanes(painter: &Painter, scale: Scale, lanes: &[Lane], studied: u64, colors: &BranchColors) {
    let first = lanes.partition_point(|lane| (lane.start as f64) < scale.ticks[0]).saturating_sub(1);
    let last = lanes.partition_point(|lane| lane.start as f64 <= scale.ticks[1]);
    let lanes = &lanes[first..lanes.len().min(last + 2)];
    let branch: fn(&Lane) -> Option<&Id> = |lane| lane.branch.as_ref();
    for (row, name, strength) in [(BRANCHES, branch, 1.0), (LEAVES, |lane| lane.leaf.as_ref(), 0.5)] {
        let mut groups = lanes.chunk_by(|a, b| name(a) == name(b)).map(|group| &group[0]).peekable();
        let mut painted = f32::MIN;
        while let Some(lane) = groups.next().filter(|lane| lane.start as f64 <= scale.ticks[1]) {
            let rect = scale
                .span(lane.start, groups.peek().map_or(studied, |next| next.start), row)
                .intersect(scale.area);
            let Some(name) = name(lane).filter(|_| rect.right() >= painted + 0.5) else {
                continue;
            };
            painted = rect.right();
            let rect = if rect.width() > 4.0 { rect.with_max_x(rect.right() - 1.0) } else { rect };
            painter.rect_filled(
                rect,
                2.0,
                theme::CANVAS.lerp_to_gamma(colors.of(lane.branch.as_ref()), strength),
            );
            if rect.width() > 22.0 {
                let (at, name) =
                    ((rect.left_center() + vec2(3.0, 0.0)).round(), name.rsplit('/').next().unwrap_or(name));
                let painter = painter.with_clip_rect(rect.shrink2(vec2(1.0, 0.0)));
                painter.text(at, Align2::LEFT_CENTER, name, FontId::proportional(11.0), theme::TEXT);
            }
        }
    }
}

fn tooltip(ui: &mut Ui, scale: Scale, tick: u64, lane: Option<&Lane>, near: &[(Sign, &Moment)]) {
    const LISTED: usize = 6;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.colored_label(theme::FAINT, format!("{}  tick {tick}", scale.clock(tick, 1)));
    if let Some((branch, leaf)) = lane.and_then(|lane| lane.branch.as_ref().zip(lane.leaf.as_ref())) {
        ui.label(if leaf.starts_with(branch.as_str()) {
            leaf.to_string()
        } else {
            format!("{branch} › {leaf}")
        });
    }
    let mut listed = near[..near.len().min(LISTED)].to_vec();
    listed.sort_by_key(|(_, moment)| moment.tick);
    for (_, moment) in listed {
        ui.colored_label(Sign::of(moment, None).color(), format!("{}  {}", moment.tick, moment.text));
    }
    if near.len() > LISTED {
        ui.colored_label(theme::FAINT, format!("and {} more: the wheel zooms in", near.len() - LISTED));
    }
}
