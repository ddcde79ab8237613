//! The scrubber: a ruler, the marks, and the chosen agent's lanes.

use std::collections::BTreeSet;

use egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2, vec2,
};

use crate::{
    editor::theme,
    history::{AgentLog, Mark, MarkKind, Stint},
    id::Id,
    playback::Playback,
    world::{TICKS_PER_SECOND, World},
};

/// Where each row lies, down from the top.
const RULER: [f32; 2] = [0.0, 14.0];
const MARKS: [f32; 2] = [14.0, 27.0];
const BRANCHES: [f32; 2] = [27.0, 43.0];
const LEAVES: [f32; 2] = [44.0, 58.0];
/// The fewest ticks that the whole track, and a zoomed one, span.
const SHORTEST: [f64; 2] = [300.0, 30.0];
/// How near the pointer must be to a mark, in points.
const REACH: f32 = 5.0;
pub(super) const WHAT_IF: Color32 = Color32::from_rgb(0xd0, 0x9b, 0xff);
const LANE_COLORS: [u32; 12] = [
    0xa8443f, 0xb06f2c, 0x8f8430, 0x2f8585, 0x7a55b0, 0xa54c84, 0x3f6fb5, 0x4c6a72, 0x7d5a45, 0x4a4f9c,
    0x55704a, 0x6b6f7d,
];

#[derive(Default)]
pub struct Track {
    /// The ticks in view, unless all are.
    zoom: Option<[f64; 2]>,
    last_tick: u64,
    /// Where it was last drawn.
    scale: Option<Scale>,
}

#[derive(Clone, Copy)]
struct Scale {
    area: Rect,
    ticks: [f64; 2],
}

impl Scale {
    fn x(self, tick: u64) -> f32 {
        let share = (tick as f64 - self.ticks[0]) / (self.ticks[1] - self.ticks[0]);
        self.area.left() + self.area.width() * share.clamp(-1.0, 2.0) as f32
    }

    fn tick(self, x: f32) -> f64 {
        self.ticks[0]
            + f64::from((x - self.area.left()) / self.area.width()) * (self.ticks[1] - self.ticks[0])
    }

    fn row(self, [top, bottom]: [f32; 2]) -> Rangef {
        Rangef::new(self.area.top() + top, self.area.top() + bottom)
    }

    fn span(self, from: u64, to: u64, row: [f32; 2]) -> Rect {
        Rect::from_x_y_ranges(self.x(from)..=self.x(to).max(self.x(from) + 1.0), self.row(row))
    }
}

/// "1:04.5".
fn clock(tick: u64, decimals: usize) -> String {
    let tenths = tick * 10 / TICKS_PER_SECOND as u64;
    let width = if decimals == 0 { 2 } else { 3 + decimals };
    format!("{}:{:0width$.decimals$}", tenths / 600, (tenths % 600) as f64 / 10.0)
}

impl Track {
    /// Gives the tick that the pointer asks for. `spans` are underlined.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        playback: &Playback,
        agent: Option<&Id>,
        spans: &[[u64; 2]],
    ) -> Option<u64> {
        let (area, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), LEAVES[1]), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Slider, true, "Timeline"));
        let (timeline, now) = (&playback.timeline, playback.world.tick());
        let (start, end) = (timeline.recording.start(), timeline.recording.end());
        let scale = self.steer(ui, &response, area.shrink2(vec2(4.0, 0.0)), [start, end], now);
        let painter = &ui.painter_at(area);
        let log = agent.and_then(|id| timeline.chronicle.agent_log(id));
        let studied = timeline.chronicle.tick();

        painter.rect_filled(scale.span(start, end, [MARKS[0], LEAVES[1]]), 3.0, theme::CANVAS);
        let playhead = playhead_label(painter, scale, now);
        ruler(painter, scale, playhead.0);
        if let Some(log) = log {
            lanes(painter, scale, log, studied, agent, &playback.world);
        }
        for &[first, last] in spans {
            painter.rect_filled(scale.span(first, last + 1, [LEAVES[1] - 2.0, LEAVES[1]]), 0.0, theme::GOLD);
        }
        if studied + 30 < end {
            painter.rect_filled(scale.span(studied, end, [BRANCHES[0], LEAVES[1]]), 0.0, theme::RAISED);
        }
        let moments = moments(playback, scale, agent);
        let mut drawn = BTreeSet::new();
        for moment in
            moments.iter().filter(|moment| drawn.insert((moment.sign, (scale.x(moment.tick) / 3.0) as i32)))
        {
            moment.paint(painter, scale);
        }
        painter.vline(scale.x(now), scale.row([RULER[1] - 1.0, LEAVES[1]]), Stroke::new(2.0, Color32::WHITE));
        if super::waits_for_a_pause(playback) {
            hint(painter, scale, "With this many agents, the lanes fill in while paused");
        } else if agent.is_none() && !playback.world.agents.is_empty() {
            hint(painter, scale, "Choose an agent in the editor to see what it did when");
        }
        painter.rect_filled(playhead.0, 3.0, if playback.is_past() { theme::GOLD } else { theme::TEXT });
        painter.galley(playhead.0.min + vec2(4.0, 0.0), playhead.1, theme::CANVAS);

        let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
        let gap = |moment: &&Moment| (scale.x(moment.tick) - pointer.x).abs();
        let mut near: Vec<_> = moments.iter().filter(|moment| gap(moment) <= REACH).collect();
        near.sort_by(|a, b| b.sign.cmp(&a.sign).then(gap(a).total_cmp(&gap(b))));
        let snaps = scale.row(MARKS).contains(pointer.y) && !response.drag_delta().x.is_normal();
        let free = (scale.tick(pointer.x).round().max(0.0) as u64).clamp(start, end);
        let tick = near.first().filter(|_| snaps).map_or(free, |moment| moment.tick);
        ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
        let is_held = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        if is_held || response.clicked() {
            return (tick != now || !playback.paused).then_some(tick);
        }
        painter.vline(scale.x(tick), scale.row([MARKS[0], LEAVES[1]]), Stroke::new(1.0, theme::FAINT));
        let stint = log.filter(|_| tick <= studied).and_then(|log| log.stint_at(tick));
        let above = pos2(pointer.x, area.top() - 30.0);
        let tip = egui::Area::new("timeline tip".into()).order(egui::Order::Tooltip).interactable(false);
        tip.pivot(Align2::CENTER_BOTTOM).fixed_pos(above).fade_in(false).show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| tooltip(ui, tick, stint, &near));
        });
        None
    }

    /// The wheel zooms about the pointer, and a zoomed view follows the playhead when that moves out of it.
    fn steer(
        &mut self,
        ui: &Ui,
        response: &egui::Response,
        area: Rect,
        [start, end]: [u64; 2],
        now: u64,
    ) -> Scale {
        let whole = [start as f64, (end as f64).max(start as f64 + SHORTEST[0])];
        let [mut from, mut to] = self.zoom.unwrap_or(whole);
        if let Some(pointer) = response.hover_pos() {
            let scroll = ui.input(|input| input.smooth_scroll_delta);
            let about = Scale { area, ticks: [from, to] }.tick(pointer.x);
            let factor =
                0.7_f64.powf((scroll.y / theme::POINTS_PER_NOTCH).into()).max(SHORTEST[1] / (to - from));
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
        *self.scale.insert(Scale { area, ticks: self.zoom.unwrap_or(whole) })
    }

    /// A place on the lanes at this tick.
    #[cfg(test)]
    pub fn place_of(&self, tick: u64) -> Option<Pos2> {
        self.scale.map(|scale| pos2(scale.x(tick), scale.row(BRANCHES).center()))
    }
}

fn playhead_label(painter: &Painter, scale: Scale, now: u64) -> (Rect, std::sync::Arc<egui::Galley>) {
    let text = painter.layout_no_wrap(
        format!("{}  tick {now}", clock(now, 1)),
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
    let steps = [6, 12, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18_000, 36_000, 108_000];
    let step: u64 = steps.into_iter().find(|&step| step as f64 >= per_label).unwrap_or(per_label as u64);
    for tick in
        ((scale.ticks[0] as u64).next_multiple_of(step)..=scale.ticks[1] as u64).step_by(step as usize)
    {
        let x = scale.x(tick).round();
        painter.vline(x, scale.row([4.0, RULER[1]]), Stroke::new(1.0, theme::EDGE));
        if x + 34.0 < covered.left() || (x > covered.right() && x + 28.0 < scale.area.right()) {
            let text = clock(tick, usize::from(step < 60));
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
fn lanes(painter: &Painter, scale: Scale, log: &AgentLog, studied: u64, agent: Option<&Id>, world: &World) {
    let tree = agent.and_then(|id| world.task(id)).map(|task| task.tree());
    // By place among its siblings, so that no two branches of a small tree share a colour.
    let color = |branch: &Id| {
        let place = tree.and_then(|tree| {
            let node = tree.index_of(branch)?;
            tree.children_of(tree.parent_of(node)?).iter().position(|&child| child == node)
        });
        let [_, red, green, blue] =
            LANE_COLORS[place.unwrap_or(branch.len()) % LANE_COLORS.len()].to_be_bytes();
        Color32::from_rgb(red, green, blue)
    };
    let first = log.stints.partition_point(|stint| (stint.start as f64) < scale.ticks[0]).saturating_sub(1);
    // A tree that finishes is in no node until the next tick, which is no break worth showing.
    let is_blink = |index: usize| {
        let stint = &log.stints[index];
        stint.branch.is_none() && log.stints.get(index + 1).is_some_and(|next| next.start <= stint.start + 1)
    };
    let last = log.stints.partition_point(|stint| stint.start as f64 <= scale.ticks[1]);
    let stints: Vec<_> = (first..log.stints.len().min(last + 2))
        .filter(|&index| !is_blink(index))
        .map(|index| &log.stints[index])
        .collect();
    let branch: fn(&Stint) -> Option<&Id> = |stint| stint.branch.as_ref();
    for (row, name, strength) in [(BRANCHES, branch, 1.0), (LEAVES, |stint| stint.running.last(), 0.5)] {
        let mut groups = stints.chunk_by(|a, b| name(a) == name(b)).map(|group| group[0]).peekable();
        let mut painted = f32::MIN;
        while let Some(stint) = groups.next().filter(|stint| stint.start as f64 <= scale.ticks[1]) {
            let rect = scale
                .span(stint.start, groups.peek().map_or(studied, |next| next.start), row)
                .intersect(scale.area);
            let Some((name, branch)) =
                name(stint).zip(stint.branch.as_ref()).filter(|_| rect.right() >= painted + 0.5)
            else {
                continue;
            };
            painted = rect.right();
            let rect = if rect.width() > 4.0 { rect.with_max_x(rect.right() - 1.0) } else { rect };
            painter.rect_filled(rect, 2.0, theme::CANVAS.lerp_to_gamma(color(branch), strength));
            if rect.width() > 22.0 {
                let (at, name) =
                    ((rect.left_center() + vec2(3.0, 0.0)).round(), name.rsplit('/').next().unwrap_or(name));
                let painter = painter.with_clip_rect(rect.shrink2(vec2(1.0, 0.0)));
                painter.text(at, Align2::LEFT_CENTER, name, FontId::proportional(11.0), theme::TEXT);
            }
        }
    }
}

/// From the least notable to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// Of an agent other than the chosen one.
    Elsewhere(MarkKind),
    Mark(MarkKind),
    Edit,
    Difference,
}

struct Moment<'a> {
    tick: u64,
    sign: Sign,
    text: &'a str,
}

/// Those in view, the most notable last.
fn moments<'a>(playback: &'a Playback, scale: Scale, agent: Option<&Id>) -> Vec<Moment<'a>> {
    let timeline = &playback.timeline;
    let of_mark = |mark: &'a Mark| {
        let is_elsewhere = agent.is_some() && mark.witness.is_some() && mark.witness.as_ref() != agent;
        Moment {
            tick: mark.tick,
            sign: if is_elsewhere { Sign::Elsewhere(mark.kind) } else { Sign::Mark(mark.kind) },
            text: &mark.text,
        }
    };
    let edits = timeline.recording.turns().filter(|(_, turn)| !turn.edits.is_empty());
    let edits = edits.map(|(tick, _)| Moment { tick, sign: Sign::Edit, text: "An edit of yours" });
    let what_if = timeline.difference().map(|difference| (difference.tick, "The first tick that differs"));
    let replay =
        timeline.broken_promise().map(|tick| (tick, "The first tick that differs from the replay's file"));
    let differences =
        what_if.into_iter().chain(replay).map(|(tick, text)| Moment { tick, sign: Sign::Difference, text });
    let all = timeline.chronicle.observer.marks.iter().map(of_mark).chain(edits).chain(differences);
    let mut moments: Vec<_> =
        all.filter(|moment| (scale.ticks[0]..=scale.ticks[1]).contains(&(moment.tick as f64))).collect();
    moments.sort_by_key(|moment| moment.sign);
    moments
}

impl Sign {
    fn color(self) -> Color32 {
        match self {
            Self::Elsewhere(kind) => theme::CANVAS.lerp_to_gamma(Self::Mark(kind).color(), 0.55),
            Self::Mark(MarkKind::Sound) => theme::SUCCESS,
            Self::Mark(MarkKind::Signal) => Color32::from_rgb(0x5f, 0xd8, 0xc8),
            Self::Mark(MarkKind::Sighting) => theme::GOLD,
            Self::Mark(MarkKind::Death) => theme::DANGER,
            Self::Mark(MarkKind::Ending) | Self::Edit => theme::TEXT,
            Self::Difference => WHAT_IF,
        }
    }
}

impl Moment<'_> {
    /// Each kind has a shape as well as a colour.
    fn paint(&self, painter: &Painter, scale: Scale) {
        let (centre, color) =
            (pos2(scale.x(self.tick).round(), scale.row(MARKS).center()), self.sign.color());
        let at = |x: f32, y: f32| centre + vec2(x, y);
        let filled =
            |corners: Vec<Pos2>| _ = painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
        let line = |from, to| _ = painter.line_segment([from, to], Stroke::new(2.0, color));
        match self.sign {
            Sign::Mark(kind) | Sign::Elsewhere(kind) => match kind {
                MarkKind::Sound => _ = painter.circle_stroke(centre, 2.5, Stroke::new(1.0, color)),
                MarkKind::Signal => filled(vec![at(-3.0, -3.0), at(3.0, -3.0), at(3.0, 3.0), at(-3.0, 3.0)]),
                MarkKind::Sighting => filled(vec![at(0.0, -5.5), at(4.5, 0.0), at(0.0, 5.5), at(-4.5, 0.0)]),
                MarkKind::Death => {
                    for way in [1.0, -1.0] {
                        line(at(-4.0, -4.0 * way), at(4.0, 4.0 * way));
                    }
                }
                MarkKind::Ending => line(at(0.0, -6.0), at(0.0, 6.0)),
            },
            Sign::Edit => filled(vec![at(-4.5, -4.0), at(4.5, -4.0), at(0.0, 5.0)]),
            Sign::Difference => {
                line(at(0.0, -6.0), pos2(centre.x, scale.row(LEAVES).max));
                filled(vec![at(0.0, -6.0), at(10.0, -1.5), at(0.0, 3.0)]);
            }
        }
    }
}

fn tooltip(ui: &mut Ui, tick: u64, stint: Option<&Stint>, near: &[&Moment]) {
    const LISTED: usize = 6;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.colored_label(theme::FAINT, format!("{}  tick {tick}", clock(tick, 1)));
    if let Some((branch, leaf)) = stint.and_then(|stint| stint.branch.as_ref().zip(stint.running.last())) {
        ui.label(if leaf.starts_with(branch.as_str()) {
            leaf.to_string()
        } else {
            format!("{branch} › {leaf}")
        });
    }
    let mut listed = near[..near.len().min(LISTED)].to_vec();
    listed.sort_by_key(|moment| moment.tick);
    for moment in listed {
        let sign = if let Sign::Elsewhere(kind) = moment.sign { Sign::Mark(kind) } else { moment.sign };
        ui.colored_label(sign.color(), format!("{}  {}", moment.tick, moment.text));
    }
    if near.len() > LISTED {
        ui.colored_label(theme::FAINT, format!("and {} more: the wheel zooms in", near.len() - LISTED));
    }
}
