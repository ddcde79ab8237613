//! The signals of wares, dialogues, quests and sensors.

use super::{Focus, Standing};
use crate::{
    expr::{Value, ValueType},
    id::Id,
    world::{
        Stage,
        format::{Adventure, Sensors},
    },
};

/// Each holds the index of its ware, dialogue, quest or threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AdventurePin {
    Held(usize),
    Count(usize),
    Found(usize),
    Talking(usize),
    Said { dialogue: usize, line: usize },
    Quest(usize, Standing),
    Finished { quest: usize, route: usize },
    SensorOn(usize),
    SensorValue(usize),
}

impl AdventurePin {
    pub fn value_type(self) -> ValueType {
        if matches!(self, Self::Count(_) | Self::SensorValue(_)) {
            ValueType::Number
        } else {
            ValueType::Bool
        }
    }
}

/// Everything here that has signals.
pub(crate) fn adventure_ids<'a>(
    adventure: &'a Adventure,
    sensors: &'a Sensors,
) -> impl Iterator<Item = &'a Id> + Clone {
    (adventure.wares.iter().map(|ware| &ware.id))
        .chain(adventure.dialogues.iter().map(|dialogue| &dialogue.id))
        .chain(adventure.quests.iter().map(|quest| &quest.id))
        .chain(sensors.thresholds.iter().map(|threshold| &threshold.id))
}

/// The pins of whatever has this id. The first is the default.
pub(crate) fn adventure_pins<'a>(
    adventure: &'a Adventure,
    sensors: &Sensors,
    id: &str,
) -> Option<Vec<(&'a str, AdventurePin)>> {
    use AdventurePin::*;
    if let Some(ware) = adventure.wares.iter().position(|ware| ware.id.as_str() == id) {
        Some(vec![("held", Held(ware)), ("count", Count(ware)), ("found", Found(ware))])
    } else if let Some(dialogue) = adventure.dialogues.iter().position(|dialogue| dialogue.id.as_str() == id)
    {
        let lines = adventure.dialogues[dialogue].lines.iter().enumerate();
        let said = lines.map(|(line, said)| (said.id.as_str(), Said { dialogue, line }));
        Some([("talking", Talking(dialogue))].into_iter().chain(said).collect())
    } else if let Some(quest) = adventure.quests.iter().position(|quest| quest.id.as_str() == id) {
        let standings =
            [("done", Standing::Done), ("active", Standing::Active), ("failed", Standing::Failed)];
        let routes = adventure.quests[quest].routes.iter().enumerate();
        let finished = routes.map(|(route, way)| (way.id.as_str(), Finished { quest, route }));
        Some(
            standings
                .map(|(pin, standing)| (pin, Quest(quest, standing)))
                .into_iter()
                .chain(finished)
                .collect(),
        )
    } else {
        let sensor = sensors.thresholds.iter().position(|threshold| threshold.id.as_str() == id)?;
        Some(vec![("on", SensorOn(sensor)), ("value", SensorValue(sensor))])
    }
}

impl Stage {
    pub(crate) fn adventure_signal(&self, pin: AdventurePin) -> Value {
        let (Adventure { wares, dialogues, quests, .. }, progress) = (&*self.rules.adventure, &self.progress);
        let quest_state = |quest: usize| progress.quests.get(&quests[quest].id);
        match pin {
            AdventurePin::Held(ware) => (progress.count(&wares[ware].id) > 0).into(),
            AdventurePin::Count(ware) => (progress.count(&wares[ware].id) as f64).into(),
            AdventurePin::Found(ware) => progress.found.contains(&wares[ware].id).into(),
            AdventurePin::Talking(index) => {
                matches!(&progress.focus, Some(Focus::Talk { dialogue, .. }) if *dialogue == dialogues[index].id).into()
            }
            AdventurePin::Said { dialogue, line } => {
                let (id, line) = (&dialogues[dialogue].id, &dialogues[dialogue].lines[line].id);
                progress.said.get(id).is_some_and(|said| said.contains_key(line)).into()
            }
            AdventurePin::Quest(quest, standing) => {
                quest_state(quest).is_some_and(|state| state.standing == standing).into()
            }
            AdventurePin::Finished { quest, route } => {
                quest_state(quest).is_some_and(|state| state.has_finished(&quests[quest].routes[route])).into()
            }
            AdventurePin::SensorOn(sensor) => self.sensed.gauge(sensor).on.into(),
            AdventurePin::SensorValue(sensor) => self.sensed.gauge(sensor).value.into(),
        }
    }
}
