//! Fields that hold what is typed until they are left. What one cannot take is refused aloud, never dropped.

use egui::{Context, DragValue, Id, Key, Response, TextEdit, Ui};

use crate::document::quoted;

/// What came of [`held_text`].
#[derive(Debug)]
pub struct HeldText {
    /// The field's.
    pub response: Response,
    /// What the field shows.
    pub text: String,
    /// The same, trimmed, on the frame that the field is left with a change. Esc leaves it with none.
    pub taken: Option<String>,
}

/// A text field that keeps what is typed until it is left, whatever `current` does meanwhile.
pub fn held_text(ui: &mut Ui, id: Id, current: &str, width: f32) -> HeldText {
    let (slot, pass) = (id.with("typed"), ui.ctx().cumulative_pass_nr());
    // What was typed in a field that has been out of sight since is no longer meant.
    let typed = ui.data(|data| data.get_temp::<(String, u64)>(slot)).filter(|(_, shown)| shown + 1 >= pass);
    let mut text = typed.map_or_else(|| current.to_owned(), |(text, _)| text);
    let was_typed = text != current;
    let response = ui.add(TextEdit::singleline(&mut text).id(id).desired_width(width));
    let is_changed = (was_typed || response.changed()) && text.trim() != current;
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    ui.data_mut(|data| match has_focus && text != current {
        true => data.insert_temp(slot, (text.clone(), pass)),
        false => data.remove::<(String, u64)>(slot),
    });
    let is_taken = is_changed && !has_focus && !ui.input(|input| input.key_pressed(Key::Escape));
    HeldText { response, taken: is_taken.then(|| text.trim().to_owned()), text }
}

/// Has a number taken when its field is left, as the start of a number is another number.
pub fn typed_number<'a>(ui: &Ui, field: DragValue<'a>, [min, max]: [f64; 2], unit: &'a str) -> DragValue<'a> {
    let context = ui.ctx().clone();
    let within_range = move |number: f64| match number {
        _ if number < min => Err(format!("{number} was not taken: the least is {min}.")),
        _ if number > max => Err(format!("{number} was not taken: the most is {max}.")),
        _ => Ok(number),
    };
    let parser = move |text: &str| {
        read_number(text, unit).and_then(within_range).map_err(|why| refuse(&context, why)).ok()
    };
    field.range(min..=max).clamp_existing_to_range(false).update_while_editing(false).custom_parser(parser)
}

/// With a point or a comma before its fraction, and with or without its unit.
fn read_number(text: &str, unit: &str) -> Result<f64, String> {
    let bare = text.trim().trim_end_matches(unit.trim()).trim().replace('−', "-");
    if let Some((whole, fraction)) = bare.trim_start_matches(['-', '+']).split_once(',')
        && (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
        && fraction.len() == 3
    {
        return Err(format!(
            "{} could be {whole}{fraction} or {whole}.{fraction}. Type one of those.",
            quoted(text)
        ));
    }
    let number = bare.replacen(',', ".", 1).parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("{} is not a number, so the field keeps its value.", quoted(text)))
}

/// Has the editor say why typed text was not taken. A save that was waiting for it is then called off.
pub fn refuse(context: &Context, why: String) {
    context.data_mut(|data| data.insert_temp(Id::new("typed and refused"), why));
}

pub fn take_refusal(context: &Context) -> Option<String> {
    context.data_mut(|data| data.remove_temp(Id::new("typed and refused")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_number_is_read_as_people_type_it_or_refused() {
        for (text, number) in
            [("0,3", 0.3), (" 2.5 m", 2.5), ("−1,25", -1.25), ("0,125", 0.125), ("1e3", 1e3)]
        {
            assert_eq!(super::read_number(text, " m"), Ok(number));
        }
        for text in ["1,000", "1,000.5", "3 cm", "", "inf", "1,2,3"] {
            assert!(super::read_number(text, " m").is_err(), "{text}");
        }
    }
}
