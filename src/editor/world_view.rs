//! The editor's part in the view of the world: choosing agents, picking points, and marks over them.

use egui::{Align2, Color32, CursorIcon, FontId, Painter, PointerButton, Response, Shape, Stroke, Vec2};
use glassmind_editor::{
    Action, Intent, Project as _, graph_edit, keymap::in_system_words, kinds::full_name, project::OpenGraph,
    theme, widgets::is_touched,
};

use super::{
    Editor, Event,
    circuits::{draw_links, next_link, watched, wired_prop_at},
    tabs::Tab,
};
use crate::{
    debug_draw::Layer,
    document::{FileKind, Shape as FieldShape},
    geometry::{Point, Rect, Segment},
    playback::Playback,
    ui::controls::{ActionKeys, Device, Labels, Trigger, is_taken},
    ui::projection::{Projection, name_tag},
    world::{Body, World, guide::Control},
};

/// With more agents than this in view, their names would only be clutter.
const MOST_NAMES: usize = 40;

impl Editor {
    /// Call after [`Self::show`], with the world's part of the window. Gives a line to show at its foot.
    pub fn over_world(
        &mut self,
        view: &Response,
        projection: Projection,
        playback: &mut Playback,
    ) -> Option<(String, Color32)> {
        let footnote = self.work_over_world(view, projection, playback);
        let has_banner = self.history_over_world(view, projection, playback);
        let pan = std::mem::take(&mut self.tabs.level.pan) + std::mem::take(&mut self.tabs.tools.pan);
        if pan != Vec2::ZERO {
            self.events.push(Event::Pan(pan));
        }
        for intent in std::mem::take(&mut self.nodes.intents) {
            self.nodes.act(&view.ctx, &mut self.workspace, intent);
        }
        self.serve(playback);
        // An empty line still keeps the game's own hints out of the banner's way.
        if has_banner { Some(Default::default()) } else { footnote }
    }

    fn work_over_world(
        &mut self,
        view: &Response,
        projection: Projection,
        playback: &mut Playback,
    ) -> Option<(String, Color32)> {
        self.reload_banner(view);
        let labels = Labels::of(&view.ctx);
        let (minds, moves) = (labels.control(Control::Minds), labels.moves());
        if !self.is_open {
            self.offer_minds(view, projection, playback);
            let troubled = self
                .workspace
                .graphs
                .iter()
                .find(|it| self.workspace.is_troubled(it) && is_running(it, &playback.world));
            let trouble = troubled.map(|draft| {
                (
                    format!(
                        "The {} {} has problems. Press {minds} to see them.",
                        draft.kind().file_kind().keyword(),
                        draft.short_name()
                    ),
                    theme::DANGER,
                )
            });
            let trouble = trouble.or_else(|| {
                let name = self.tabs.particles.troubled(&self.workspace.store)?;
                Some((
                    format!("The emitter {name} has problems. Press {minds} and open Particles."),
                    theme::DANGER,
                ))
            });
            let paused = match Action::Pause.shortcut_text(&view.ctx) {
                _ if labels.device != Device::Keyboard => "Paused. Resume is in the menu.".to_owned(),
                key if key.is_empty() => format!("Paused. {minds} shows the button to go on."),
                key => format!("Paused. {key} goes on."),
            };
            return playback.clock.paused.then_some((paused, theme::GOLD)).or(trouble);
        }
        if view.hovered() && view.ctx.input(|input| input.pointer.any_pressed()) {
            self.nodes.focus.has_keyboard = self.nodes.sheet.picking.is_some();
        }
        // An edit would be all that the draft holds.
        if matches!(self.tabs.open, Tab::Level | Tab::Tools)
            && self.workspace.level().is_some_and(|draft| draft.is_unread())
        {
            return Some((
                "The level's file has to be mended before it can be drawn.".to_owned(),
                theme::GOLD,
            ));
        }
        if let Some(draft) = &mut self.workspace.level_mut().filter(|_| self.tabs.open == Tab::Level) {
            let hint =
                self.tabs.level.over_world(draft, view, projection, &playback.world, &self.reload.problems);
            return Some((in_system_words(hint, &view.ctx), theme::TEXT));
        }
        if let Some(draft) = &mut self.workspace.level_mut().filter(|_| self.tabs.open == Tab::Tools) {
            let hint =
                self.tabs.tools.over_world(draft, view, projection, playback, self.nodes.focus.gesture());
            return Some((hint.to_owned(), theme::TEXT));
        }
        let painter = view.ctx.layer_painter(view.layer_id).with_clip_rect(view.rect);
        let pointer = view.hover_pos().map(|position| projection.to_world(position));
        let hovered = pointer.and_then(|point| body_at(point, projection, playback));
        self.mark_agents(&painter, projection, playback, hovered);
        let hovered = hovered.map(|body| body.id.clone());
        self.mark_points(&painter, projection);
        // In a puzzle they would hide what there is to watch.
        let wants_links = self.attempt.is_none();
        if let Some((instance, _)) = watched(self.inspector.interest(), &playback.world)
            .filter(|_| self.tabs.open == Tab::NodeGraph && wants_links)
        {
            draw_links(&painter, projection, instance, &self.nodes.sheet.canvas.selection, &playback.world);
        }
        let free = pointer.filter(|_| hovered.is_none() && self.nodes.sheet.picking.is_none());
        if let Some((prop, at)) = free.and_then(|point| wired_prop_at(point, projection, &playback.world)) {
            painter.circle_stroke(projection.to_screen(at), 16.0, Stroke::new(1.0, Color32::WHITE));
            view.ctx.set_cursor_icon(CursorIcon::PointingHand);
            if view.clicked() {
                self.choose_prop(&prop, &playback.world);
            }
        }

        if let Some(point) = pointer {
            if self.nodes.sheet.picking.is_some() {
                view.ctx.set_cursor_icon(CursorIcon::Crosshair);
            }
            if view.clicked() && !self.nodes.pick_point(point) && hovered.is_some() {
                self.nodes.choose(hovered);
            }
        }
        Some(match (&self.nodes.sheet.picking, self.nodes.focus.has_keyboard) {
            (Some(_), _) => {
                (in_system_words("Click the point in the world. Esc cancels.", &view.ctx), theme::GOLD)
            }
            (None, _) if playback.world.player.is_none() && self.attempt.is_some() => return None,
            (None, _) if labels.device == Device::Touch => return None,
            (None, _) if labels.device == Device::Gamepad => {
                (format!("{minds} closes the mind."), theme::FAINT)
            }
            (None, _) if playback.world.player.is_none() => {
                ("Click an agent to see its mind.".to_owned(), theme::FAINT)
            }
            (None, true) => ("Click here to take the controls back".to_owned(), theme::FAINT),
            (None, false)
                if playback.world.stage.rules.actions.iter().any(|action| action.key == "click") =>
            {
                (in_system_words("Click an agent to see its mind. Ctrl+click acts.", &view.ctx), theme::FAINT)
            }
            (None, false) if playback.world.stage.rules.minions.is_some() => {
                (format!("Click an agent to see its mind. {minds} to give orders again."), theme::FAINT)
            }
            (None, false)
                if !playback.world.stage.circuits.instances.is_empty()
                    && playback.world.stage.rules.lacking_controls.is_empty() =>
            {
                let using = labels.control(Control::Use);
                (
                    format!("{moves} move, {using} use. Click an agent or a wired prop to look inside."),
                    theme::FAINT,
                )
            }
            (None, false)
                if !playback.world.stage.rules.lacking_controls.is_empty()
                    || !playback.world.stage.rules.actions.is_empty() =>
            {
                ("Click an agent to see its mind.".to_owned(), theme::FAINT)
            }
            (None, false) => {
                let striking = labels.control(Control::Strike);
                (format!("{moves} move, {striking} strike. Click an agent to see its mind."), theme::FAINT)
            }
        })
    }

    /// Shows a circuit that the prop is bound to. Choosing it again shows the next.
    pub(super) fn choose_prop(&mut self, prop: &str, world: &World) {
        let shown = watched(self.inspector.interest(), world)
            .map(|(instance, _)| &instance.id)
            .zip(self.nodes.sheet.selected());
        let Some((instance, port)) = next_link(prop, shown, world) else { return };
        self.nodes.open(&mut self.workspace, &full_name(FileKind::Circuit, instance.circuit().name()));
        self.nodes.intents.push(Intent::WatchInstance(instance.id.clone()));
        self.nodes.sheet.canvas.selection = [port.to_string()].into();
        self.tabs.open = Tab::NodeGraph;
        self.is_following = false;
    }

    /// A click on an agent opens the editor on its mind if there is no player to strike. A tap does unless the level
    /// has its own use for that.
    fn offer_minds(&mut self, view: &Response, projection: Projection, playback: &Playback) {
        let (world, rules) = (&playback.world, &playback.world.stage.rules);
        let is_tap_free = is_touched(&view.ctx)
            && rules.minions.is_none()
            && !is_taken(Trigger::Pointer(PointerButton::Primary), rules, &ActionKeys::of(&view.ctx));
        let pointer = view.hover_pos().filter(|_| world.player.is_none() || is_tap_free);
        let Some(body) = pointer.and_then(|at| body_at(projection.to_world(at), projection, playback)) else {
            return;
        };
        let (at, radius) = (projection.to_screen(playback.drawn_at(body)), body.radius() * projection.scale);
        view.ctx.layer_painter(view.layer_id).circle_stroke(
            at,
            radius as f32 + 7.0,
            Stroke::new(1.0, Color32::WHITE),
        );
        view.ctx.set_cursor_icon(CursorIcon::PointingHand);
        if view.clicked() {
            self.show_canvas();
            self.nodes.choose(Some(body.id.clone()));
        }
    }

    fn mark_agents(
        &self,
        painter: &Painter,
        projection: Projection,
        playback: &Playback,
        hovered: Option<&Body>,
    ) {
        let world = &playback.world;
        let has_labels = self.debug_layers().contains(Layer::Labels);
        let place = |body: &Body| projection.to_screen(playback.drawn_at(body));
        let radius = |body: &Body| (body.radius() * projection.scale) as f32 + 7.0;
        let chosen = self.chosen(world).filter(|agent| world.body_of(agent).is_alive());
        if let Some(agent) = chosen {
            let ahead = agent.mind.route.iter().flat_map(|route| route.ahead(world.tick()));
            let ahead = ahead.map(|point| projection.to_screen(point));
            let path: Vec<_> = std::iter::once(place(world.body_of(agent))).chain(ahead).collect();
            painter.extend(Shape::dashed_line(
                &path,
                Stroke::new(1.5, theme::TEXT.gamma_multiply(0.6)),
                5.0,
                5.0,
            ));
        }
        let chosen = chosen.map(|agent| world.body_of(agent));
        let is = |one: Option<&Body>, other: &Body| one.is_some_and(|one| std::ptr::eq(one, other));
        let view = painter.clip_rect();
        let area = Rect { min: projection.to_world(view.min), max: projection.to_world(view.max) };
        let mut named: Vec<_> =
            playback.census.within(world, area).map(|(_, body)| body).take(MOST_NAMES + 1).collect();
        if named.len() > MOST_NAMES {
            named = chosen.into_iter().chain(hovered.filter(|body| !is(chosen, body))).collect();
        }
        // Marks and pickups come and go in numbers.
        named.retain(|body| body.traits.solid || is(chosen, body) || is(hovered, body));
        // A name gives way to those before it.
        named.sort_by_key(|body| (!is(hovered, body), !is(chosen, body)));
        let mut taken = Vec::new();
        for body in named {
            let is_marked = is(chosen, body) || is(hovered, body);
            if is_marked {
                let width = if is(chosen, body) { 2.0 } else { 1.0 };
                painter.circle_stroke(place(body), radius(body), Stroke::new(width, Color32::WHITE));
            }
            if !has_labels {
                let at = (place(body) + Vec2::Y * (radius(body) + 5.0)).round();
                let color = if is_marked { Color32::WHITE } else { theme::FAINT };
                name_tag(painter, at, Align2::CENTER_TOP, &body.id, color, &mut taken);
            }
        }
    }

    /// The points that the selected node's parameters name.
    fn mark_points(&self, painter: &Painter, projection: Projection) {
        let Some(node) = self.nodes.sheet.selected_node(&self.workspace) else { return };
        let node_type = self.nodes.sheet.kind().type_of(self.workspace.vocabulary(), node);
        for field in node_type
            .iter()
            .flat_map(|node_type| &node_type.fields)
            .filter(|field| matches!(field.shape, FieldShape::Point | FieldShape::Target))
        {
            if let Some(point) = node.get(field.name).and_then(graph_edit::read_position) {
                let at = projection.to_screen(Point::new(point.x.into(), point.y.into()));
                painter.circle(at, 5.0, theme::CANVAS, Stroke::new(2.0, theme::GOLD));
                painter.text(
                    (at - Vec2::Y * 8.0).round(),
                    Align2::CENTER_BOTTOM,
                    field.name,
                    FontId::proportional(12.0),
                    theme::GOLD,
                );
            }
        }
    }
}

fn is_running(graph: &OpenGraph, world: &World) -> bool {
    match graph.kind().file_kind() {
        FileKind::Circuit => world.stage.circuit_named(graph.short_name()).is_some(),
        _ => world.agents.iter().any(|agent| agent.task.tree().name().as_str() == graph.name),
    }
}

/// The nearest agent under the pointer, with a margin, as they move.
fn body_at(point: Point, projection: Projection, playback: &Playback) -> Option<&Body> {
    let gap = |body: &&Body| {
        // A figure stands upright, so its head is drawn above its place.
        let feet = playback.drawn_at(body);
        Segment { a: feet, b: feet - Point::Y * 1.5 * body.radius() }.distance(point) - body.radius()
    };
    let reach = 16.0 / projection.scale;
    // A body is drawn up to a step behind its place.
    let near = Rect { min: point, max: point }.grown(reach + 2.0);
    let bodies = playback.census.within(&playback.world, near).map(|(_, body)| body);
    bodies.filter(|body| gap(body) < reach).min_by(|a, b| gap(a).total_cmp(&gap(b)))
}
