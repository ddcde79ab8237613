//! The fields that an adventure and sensors add to a state line.

use serde_json::{Value, json};

use crate::world::{World, format::Quest, state_line::plain_number};

impl World {
    /// Each only if the level has such things.
    pub(in crate::world) fn add_adventure_state(&self, line: &mut Value) {
        let (rules, progress) = (&self.stage.rules, &self.stage.progress);
        if !rules.adventure.wares.is_empty() {
            line["inventory"] = json!(progress.wares);
        }
        if !rules.adventure.quests.is_empty() {
            let quests = rules.adventure.quests.iter();
            line["quests"] = quests.map(|quest| (quest.id.as_str(), self.quest_state(quest))).collect();
        }
        if !rules.adventure.dialogues.is_empty() {
            let open = self.offers().into_iter().filter(|offer| offer.lock.is_none());
            let options: Vec<_> = open.map(|offer| offer.number).collect();
            let talk = self.talk().map(
                |(dialogue, said)| json!({ "dialogue": dialogue.id, "line": said.id, "options": options }),
            );
            line["talk"] = talk.into();
        }
        for (index, threshold) in rules.sensors.thresholds.iter().enumerate() {
            let gauge = self.stage.sensed.gauge(index);
            line["sensors"][threshold.id.as_str()] =
                json!({ "on": gauge.on, "value": plain_number(gauge.value) });
        }
    }

    fn quest_state(&self, quest: &Quest) -> Value {
        let state = self.stage.progress.quests.get(&quest.id).cloned().unwrap_or_default();
        let finished = quest.routes.iter().filter(|route| state.has_finished(route));
        json!({ "state": state.standing, "routes": finished.map(|route| &route.id).collect::<Vec<_>>() })
    }
}
