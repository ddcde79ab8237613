//! The panel that shows what outside sensors send, and what the level makes of it.

use egui::{Align2, Context, Grid, Rect, RichText, Ui, vec2};
use glassmind_editor::theme;

use crate::{
    osc::{Channel, Listener},
    ui::controls::Bindings,
    world::{Command, World, format::Sliders, guide::Control},
};

const SHOWN_VALUES: usize = 4;

pub(super) struct SensorPanel {
    listener: Option<Listener>,
    /// From the device itself, until a tick takes them.
    pub own: Vec<Command>,
    is_open: bool,
}

impl SensorPanel {
    pub fn new(listener: Option<Listener>) -> Self {
        Self { is_open: listener.is_some(), listener, own: Vec::new() }
    }

    /// What has arrived since the last tick.
    pub fn commands(&mut self, world: &World) -> Vec<Command> {
        self.own.drain(..).chain(self.listener.iter().flat_map(|listener| world.readings(listener))).collect()
    }

    pub fn show(&mut self, context: &Context, world: &World, view: Rect, toggles: bool) {
        self.is_open ^= toggles;
        let key = Bindings::of(context)[Control::Sensors];
        let title = RichText::new(format!("Sensors ({key})")).size(16.0).color(theme::GOLD);
        let window = egui::Window::new(title).open(&mut self.is_open).resizable(false).constrain_to(view);
        window.pivot(Align2::LEFT_BOTTOM).default_pos(view.left_bottom() + vec2(14.0, -56.0)).show(
            context,
            |ui| {
                ui.set_min_width(340.0);
                ui.spacing_mut().interact_size.y = 16.0;
                match &self.listener {
                    Some(listener) => arrivals(ui, listener),
                    None if cfg!(target_arch = "wasm32") => {
                        _ = ui
                            .label("A browser cannot receive OSC. On a phone, Use tilt feeds /accelerometer.")
                    }
                    None => _ = ui.label("Not listening. Start the game with --listen 9000 to take OSC."),
                }
                ui.separator();
                mappings(ui, world);
            },
        );
    }
}

fn arrivals(ui: &mut Ui, listener: &Listener) {
    let traffic = listener.traffic();
    let reach = if listener.address.ip().is_loopback() { ", from this computer only" } else { "" };
    ui.colored_label(theme::FAINT, format!("Listening on {}{reach}", listener.address));
    ui.horizontal(|ui| {
        ui.label(format!("{} received", traffic.messages));
        for (count, what) in [(traffic.malformed, "malformed"), (traffic.dropped, "dropped")] {
            ui.add_space(10.0);
            ui.colored_label(
                if count == 0 { theme::FAINT } else { theme::DANGER },
                format!("{count} {what}"),
            );
        }
    });
    let mut channels: Vec<_> = traffic.channels.iter().collect();
    channels.sort_by_key(|(_, channel)| !channel.is_mapped);
    egui::ScrollArea::vertical().max_height(180.0).show(ui, |ui| {
        Grid::new("arrivals").spacing([14.0, 3.0]).show(ui, |ui| {
            for (address, channel) in channels {
                arrival(ui, address, channel);
            }
        });
    });
}

fn arrival(ui: &mut Ui, address: &str, channel: &Channel) {
    let age = channel.arrived.elapsed().as_secs_f32();
    let resting = if channel.is_mapped { theme::TEXT } else { theme::FAINT };
    let name =
        ui.colored_label(theme::GOLD.lerp_to_gamma(resting, (age * 2.0).min(1.0)), format!("{address:.48}"));
    name.on_hover_text(format!("{address}\n{:?}\nFrom {}, {age:.0} s ago", channel.latest, channel.sender));
    let number =
        |value: &f64| if value.abs() < 1e6 { format!("{value:7.2}") } else { format!(" {value:.1e}") };
    ui.monospace(channel.latest.iter().take(SHOWN_VALUES).map(number).collect::<String>());
    ui.colored_label(
        theme::FAINT,
        format!("×{}{}", channel.messages, if channel.is_mapped { "" } else { "  not mapped" }),
    );
    ui.end_row();
}

fn mappings(ui: &mut Ui, world: &World) {
    let (stage, sensors) = (&world.stage, &world.stage.rules.sensors);
    if sensors.addresses().next().is_none() {
        ui.colored_label(theme::FAINT, "This level maps no addresses.");
    }
    Grid::new("mappings").spacing([14.0, 3.0]).show(ui, |ui| {
        let mut row = |address: &str, target: String, state: String, is_live: bool| {
            ui.colored_label(theme::FAINT, address);
            ui.label(target);
            ui.colored_label(if is_live { theme::GOLD } else { theme::FAINT }, state);
            ui.end_row();
        };
        for (index, threshold) in sensors.thresholds.iter().enumerate() {
            let gauge = stage.sensed.gauge(index);
            let state =
                format!("{}, at {:.2}", if gauge.on { "on" } else { "off" }, gauge.value.clamp(-1e9, 1e9));
            row(&threshold.address, format!("signal {}", threshold.id), state, gauge.on);
        }
        for feed in &sensors.keys {
            let owner = feed.agents.as_deref().unwrap_or("every agent");
            row(&feed.address, format!("key {}", feed.key), format!("of {owner}"), false);
        }
        for tilt in &sensors.tilts {
            let slide = stage.slide(tilt.moves);
            let what = if tilt.moves == Sliders::Crates { "tilt of crates" } else { "tilt" };
            row(
                &tilt.address,
                what.to_owned(),
                format!("{:.1}, {:.1} m/s", slide.x, slide.y),
                slide.length() > 0.0,
            );
        }
    });
}
