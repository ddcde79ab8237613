//! Questions that hold everything else up, and can be answered from the keyboard.

use egui::{Context, Event, Key, Modal, Ui};

use crate::theme;

/// How many times one of these went down, which nothing else will then hear of.
pub fn take_presses(context: &Context, keys: &[Key], repeats: bool) -> i32 {
    let is_press = |event: &mut Event| {
        matches!(event, Event::Key { key, pressed: true, repeat, modifiers, .. }
            if keys.contains(key) && (repeats || !*repeat) && !modifiers.command)
    };
    context.input_mut(|input| input.events.extract_if(.., is_press).count() as i32)
}

/// Gives whether it has been dismissed.
pub fn dialog(context: &Context, title: &str, content: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::popup(&context.style()).inner_margin(18);
    let modal = Modal::new(egui::Id::new(title)).frame(frame).show(context, |ui| {
        ui.set_width((context.screen_rect().width() - 48.0).min(440.0));
        ui.heading(title);
        content(ui);
    });
    modal.should_close()
}

/// A row of buttons, of which the arrows or Tab choose one and Enter presses it. Gives the one pressed.
pub fn answer<T: Copy>(ui: &mut Ui, answers: &[(T, &str)]) -> Option<T> {
    let (id, pass) = (ui.id().with("answer"), ui.ctx().cumulative_pass_nr());
    let presses = |keys: &[Key]| take_presses(ui.ctx(), keys, false);
    // A dialog that comes back starts again from its first answer, which loses nothing.
    let kept = ui.data(|data| data.get_temp::<(i32, u64)>(id)).filter(|&(_, shown)| shown + 1 >= pass);
    let moved =
        presses(&[Key::ArrowRight, Key::ArrowDown, Key::Tab]) - presses(&[Key::ArrowLeft, Key::ArrowUp]);
    let chosen = (kept.map_or(0, |(chosen, _)| chosen) + moved).rem_euclid(answers.len() as i32);
    let enters = presses(&[Key::Enter]) > 0 && kept.is_some();
    ui.data_mut(|data| data.insert_temp(id, (chosen, pass)));
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        let mut pressed = None;
        for (&(answer, label), index) in answers.iter().zip(0..) {
            // It takes no focus, or egui would press it with the same keys.
            let button = egui::Button::new(label).sense(egui::Sense::CLICK);
            let button = if index == chosen { button.stroke((2.0, theme::GOLD)) } else { button };
            if ui.add(button).clicked() || (enters && index == chosen) {
                pressed = Some(answer);
            }
        }
        pressed
    });
    row.inner
}

/// Gives the answer, once there is one. It starts on Cancel, as the key that led here may still be repeating.
pub fn confirm(context: &Context, title: &str, text: &str, yes: &str) -> Option<bool> {
    let mut given = None;
    let is_dismissed = dialog(context, title, |ui| {
        ui.label(text);
        given = answer(ui, &[(false, "Cancel"), (true, yes)]);
    });
    given.or(is_dismissed.then_some(false))
}
