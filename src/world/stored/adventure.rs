//! How far the player has come in an adventure.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    id::Id,
    world::{
        Focus, News, QuestState, Standing,
        adventure::{Progress, RouteState},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredProgress {
    wares: BTreeMap<Id, u64>,
    found: BTreeSet<Id>,
    focus: Option<StoredFocus>,
    said: BTreeMap<Id, BTreeMap<Id, BTreeSet<u32>>>,
    quests: BTreeMap<Id, StoredQuestState>,
    letters: BTreeMap<Id, BTreeMap<u32, char>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    presses: BTreeMap<Id, u32>,
    news: Vec<(u64, StoredNews)>,
}

impl From<&Progress> for StoredProgress {
    fn from(live: &Progress) -> Self {
        Self {
            wares: live.wares.clone(),
            found: live.found.clone(),
            focus: live.focus.as_ref().map(Into::into),
            said: live.said.clone(),
            quests: live.quests.iter().map(|(id, quest)| (id.clone(), quest.into())).collect(),
            letters: live.letters.clone(),
            presses: live.presses.clone(),
            news: live.news.iter().map(|(tick, news)| (*tick, news.into())).collect(),
        }
    }
}

impl From<StoredProgress> for Progress {
    fn from(stored: StoredProgress) -> Self {
        Self {
            wares: stored.wares,
            found: stored.found,
            focus: stored.focus.map(Into::into),
            said: stored.said,
            quests: stored.quests.into_iter().map(|(id, quest)| (id, quest.into())).collect(),
            letters: stored.letters,
            presses: stored.presses,
            news: stored.news.into_iter().map(|(tick, news)| (tick, news.into())).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
enum StoredFocus {
    Talk { dialogue: Id, line: Id },
    Terminal(Id),
}

impl From<&Focus> for StoredFocus {
    fn from(live: &Focus) -> Self {
        match live {
            Focus::Talk { dialogue, line } => Self::Talk { dialogue: dialogue.clone(), line: line.clone() },
            Focus::Terminal(id) => Self::Terminal(id.clone()),
        }
    }
}

impl From<StoredFocus> for Focus {
    fn from(stored: StoredFocus) -> Self {
        match stored {
            StoredFocus::Talk { dialogue, line } => Self::Talk { dialogue, line },
            StoredFocus::Terminal(id) => Self::Terminal(id),
        }
    }
}

#[derive(Serialize, Deserialize)]
enum StoredNews {
    Gained { ware: Id, count: u64 },
    Quest { quest: Id, standing: StoredStanding },
}

impl From<&News> for StoredNews {
    fn from(live: &News) -> Self {
        match live {
            News::Gained { ware, count } => Self::Gained { ware: ware.clone(), count: *count },
            News::Quest { quest, standing } => {
                Self::Quest { quest: quest.clone(), standing: standing.into() }
            }
        }
    }
}

impl From<StoredNews> for News {
    fn from(stored: StoredNews) -> Self {
        match stored {
            StoredNews::Gained { ware, count } => Self::Gained { ware, count },
            StoredNews::Quest { quest, standing } => Self::Quest { quest, standing: standing.into() },
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredQuestState {
    standing: StoredStanding,
    routes: BTreeMap<Id, StoredRouteState>,
}

impl From<&QuestState> for StoredQuestState {
    fn from(live: &QuestState) -> Self {
        Self {
            standing: StoredStanding::from(&live.standing),
            routes: live.routes.iter().map(|(id, route)| (id.clone(), route.into())).collect(),
        }
    }
}

impl From<StoredQuestState> for QuestState {
    fn from(stored: StoredQuestState) -> Self {
        Self {
            standing: stored.standing.into(),
            routes: stored.routes.into_iter().map(|(id, route)| (id, route.into())).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredStanding {
    Unknown,
    Active,
    Done,
    Failed,
}

impl From<&Standing> for StoredStanding {
    fn from(live: &Standing) -> Self {
        match live {
            Standing::Unknown => Self::Unknown,
            Standing::Active => Self::Active,
            Standing::Done => Self::Done,
            Standing::Failed => Self::Failed,
        }
    }
}

impl From<StoredStanding> for Standing {
    fn from(stored: StoredStanding) -> Self {
        match stored {
            StoredStanding::Unknown => Self::Unknown,
            StoredStanding::Active => Self::Active,
            StoredStanding::Done => Self::Done,
            StoredStanding::Failed => Self::Failed,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredRouteState {
    is_revealed: bool,
    steps: u32,
}

impl From<&RouteState> for StoredRouteState {
    fn from(live: &RouteState) -> Self {
        Self { is_revealed: live.is_revealed, steps: live.steps }
    }
}

impl From<StoredRouteState> for RouteState {
    fn from(stored: StoredRouteState) -> Self {
        Self { is_revealed: stored.is_revealed, steps: stored.steps }
    }
}
