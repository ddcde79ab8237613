//! Talks: which line is being said, which options are open, and what choosing one does.

use super::Focus;
use crate::{
    id::Id,
    world::{
        Event, World,
        format::{Dialogue, Line, Reply},
    },
};

/// An option that the player can see.
pub(crate) struct Offer<'a> {
    /// Its place among all the line's options, from 1.
    pub number: u32,
    pub reply: &'a Reply,
    /// Why it cannot be chosen.
    pub lock: Option<String>,
}

impl Dialogue {
    #[cfg(feature = "app")]
    pub fn speaker(&self) -> String {
        self.speaker.clone().unwrap_or_else(|| self.with.replace(['_', '-'], " "))
    }
}

impl World {
    /// The talk in progress.
    pub(crate) fn talk(&self) -> Option<(&Dialogue, &Line)> {
        let Some(Focus::Talk { dialogue, line }) = &self.stage.progress.focus else { return None };
        let dialogue = self.stage.rules.adventure.dialogues.iter().find(|known| known.id == *dialogue)?;
        Some((dialogue, dialogue.lines.iter().find(|known| known.id == *line)?))
    }

    pub(crate) fn offers(&self) -> Vec<Offer<'_>> {
        let Some((dialogue, line)) = self.talk() else { return Vec::new() };
        let (progress, adventure) = (&self.stage.progress, &self.stage.rules.adventure);
        let chosen = progress.said.get(&dialogue.id).and_then(|lines| lines.get(&line.id));
        let mut offers = Vec::new();
        for (number, reply) in (1..).zip(&line.options) {
            let is_spent = reply.once && chosen.is_some_and(|chosen| chosen.contains(&number));
            let is_allowed = self.allows(reply.r#if.as_ref());
            if is_spent || !is_allowed && reply.hint.is_none() {
                continue;
            }
            let lacking = reply.take.iter().find(|(ware, count)| progress.count(ware) < **count);
            let needs = lacking.map(|(ware, &count)| format!("Needs {}", adventure.amount_of(ware, count)));
            let lock = reply.hint.clone().filter(|_| !is_allowed || needs.is_some()).or(needs);
            offers.push(Offer { number, reply, lock });
        }
        offers
    }

    pub(super) fn start_talk(&mut self, with: &Id) {
        let rules = self.stage.rules.clone();
        if let Some(dialogue) = rules.adventure.dialogues.iter().find(|dialogue| dialogue.with == *with) {
            let opening = dialogue.start.iter().find(|opening| self.allows(opening.r#if.as_ref()));
            let first = dialogue.lines.first().map(|line| &line.id);
            self.say(&dialogue.id, opening.map(|opening| &opening.line).or(first));
        }
    }

    fn say(&mut self, dialogue: &Id, line: Option<&Id>) {
        let progress = &mut self.stage.progress;
        progress.focus = line.map(|line| Focus::Talk { dialogue: dialogue.clone(), line: line.clone() });
        if let Some(line) = line {
            progress.said.entry(dialogue.clone()).or_default().entry(line.clone()).or_default();
        }
    }

    /// Goes on from a line that has no open option.
    pub(in crate::world) fn continue_talk(&mut self) -> Result<(), String> {
        let (dialogue, line) = self.talk().ok_or(NO_TALK)?;
        if self.offers().iter().any(|offer| offer.lock.is_none()) {
            return Err(format!("the line {} waits for an option to be chosen", line.id));
        }
        let (dialogue, next) = (dialogue.id.clone(), line.next.clone());
        self.say(&dialogue, next.as_ref());
        Ok(())
    }

    pub(in crate::world) fn choose(&mut self, number: u32, events: &mut Vec<Event>) -> Result<(), String> {
        let (dialogue, line) = self.talk().ok_or(NO_TALK)?;
        let offer = self.offers().into_iter().find(|offer| offer.number == number);
        let offer = offer.ok_or_else(|| format!("the line {} does not offer option {number}", line.id))?;
        if let Some(lock) = offer.lock {
            return Err(format!("option {number} of the line {} is locked: {lock}", line.id));
        }
        let (dialogue, line, reply) = (dialogue.id.clone(), line.id.clone(), offer.reply.clone());
        let progress = &mut self.stage.progress;
        progress.said.entry(dialogue.clone()).or_default().entry(line).or_default().insert(number);
        for (ware, &count) in reply.take.iter() {
            progress.spend(ware, count);
        }
        self.reward(&reply.give, &reply.set, &reply.press, events);
        self.say(&dialogue, reply.next.as_ref());
        Ok(())
    }
}

const NO_TALK: &str = "the player is not talking to anyone";
