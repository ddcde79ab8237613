//! The window of `glassmind attach`, which has the editor and no game.

use glassmind_editor::{AttachedEditor, Event, theme};
use macroquad::{miniquad, prelude as mq};

use super::{
    input::Input,
    platform, preferences,
    user_files::{Settings, UserFile},
};
use crate::document::files;

/// Shows it until the window is closed.
pub(crate) fn attach(start: impl FnOnce() -> AttachedEditor + 'static) {
    let window = miniquad::conf::Conf {
        window_title: "Glassmind editor".to_owned(),
        window_width: platform::WINDOW_SIZE.x as i32,
        window_height: platform::WINDOW_SIZE.y as i32,
        high_dpi: true,
        ..Default::default()
    };
    macroquad::Window::from_config(window, async move {
        egui_macroquad::cfg(theme::install);
        mq::prevent_quit();
        let (mut attached, mut input) = (start(), Input::new());
        platform::fit_window(&*input.platform);
        egui_macroquad::cfg(|context| {
            UserFile::<Settings>::open(files::settings_folder()).hotkeys.install(context)
        });
        while !attached.editor.has_quit() {
            input.gather(false);
            egui_macroquad::ui(|context| {
                input.repair(context);
                let scale = miniquad::window::dpi_scale();
                if (context.pixels_per_point() - scale).abs() > 1e-3 {
                    context.set_pixels_per_point(scale);
                }
                if preferences::has_room_for_the_interface()
                    && attached.show(context).contains(&Event::WantsClipboard)
                {
                    input.paste();
                }
                input.finish(context);
            });
            if mq::is_quit_requested() {
                attached.editor.ask_to_quit(&mut attached.folder);
            }
            egui_macroquad::draw();
            mq::next_frame().await;
        }
    });
}
