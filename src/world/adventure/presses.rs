//! `press`: an option, a recipe or a quest works a button, or turns a signal on for one tick.

use crate::{
    id::Id,
    world::{Event, Stage, World},
};

impl Stage {
    /// The button whose `on` this names.
    pub(crate) fn button_named(&self, name: &str) -> Option<u32> {
        let signal = self.find_signal(name)?;
        signal.prop().filter(|&prop| self.plan(prop).is_button() && signal.is_default())
    }

    pub(super) fn queue_press(&mut self, name: &Id) {
        // What is on has to go off first, or nothing would rise. A button sees to that itself.
        let is_on =
            self.button_named(name).is_none() && self.signal(name).is_some_and(|value| value.is_truthy());
        let name = self.whole_name(name).unwrap_or_else(|| name.clone());
        let left = self.progress.presses.entry(name).or_insert(is_on.into());
        *left = left.saturating_add(2);
    }
}

impl World {
    pub(super) fn advance_presses(&mut self, events: &mut Vec<Event>) {
        for (name, left) in std::mem::take(&mut self.stage.progress.presses) {
            let on = left.is_multiple_of(2);
            match self.stage.button_named(&name) {
                Some(button) if on => self.stage.press_button(button, events),
                Some(_) => {}
                None => {
                    let refusal = self.set_signal(&name, on, events).err();
                    events.extend(refusal.map(Event::Refused));
                }
            }
            if left > 1 {
                self.stage.progress.presses.insert(name, left - 1);
            }
        }
    }
}
