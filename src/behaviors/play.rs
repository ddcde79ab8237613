use std::sync::Arc;

use crate::{
    document::FileKind,
    expr::Value,
    tree::{Behavior, Naming, NodeInfo, Param, Params, Status, Tick},
    world::{Deed, Mind, Performance},
};

/// The game's sounds, by the names that this node knows them by.
pub(crate) const SOUNDS: &[&str] = &[
    "pick_up", "put_down", "chime", "click", "swing", "hit", "hurt", "death", "spawn", "throw", "land",
    "break", "shot", "blast", "door", "alert", "flee", "call", "alarm",
];

pub struct Play {
    sound: Option<Param<Arc<str>>>,
    emitter: Option<Param<Arc<str>>>,
    at: Param<Value>,
    loudness: Param<f64>,
}

impl Behavior<Mind> for Play {
    const INFO: NodeInfo = NodeInfo::leaf(
        "play",
        "Signals",
        "Plays a sound, particles or both, and succeeds. Fails if the place is unknown.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            sound: params.keyword("sound", "What the player hears.", SOUNDS).optional(),
            emitter: params
                .name("emitter", "The name of a particle emitter.")
                .naming(Naming::File(FileKind::Emitter))
                .optional(),
            at: params.target("at", "Where.").or("$self.at"),
            loudness: super::metres(
                params,
                "loudness",
                "How far off agents hear it, friends as well as foes.",
                0.0,
            ),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some((at, loudness)) = super::place(&self.at, tick).zip(self.loudness.get(tick)) else {
            return tick.fail(|| "it does not know where to play it".to_owned());
        };
        let [sound, emitter] =
            [&self.sound, &self.emitter].map(|name| Some((*name.as_ref()?.get(tick)?).into()));
        tick.host.deeds.push(Deed::Play(Box::new(Performance { at, sound, emitter, loudness })));
        Status::Success
    }
}
