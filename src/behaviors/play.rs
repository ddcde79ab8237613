use std::sync::Arc;

use crate::{
    document::FileKind,
    expr::Value,
    tree::{Behavior, Naming, NodeInfo, Param, Params, Status, Tick},
    world::{Deed, Mind, Performance},
};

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
            sound: params
                .name(
                    "sound",
                    "What the player hears: a built-in effect, such as chime, or a file in assets/sounds.",
                )
                .fixed()
                .naming(Naming::Sound)
                .optional(),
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
        let sound = self.sound.as_ref().and_then(|name| name.get(tick));
        let sound = sound.map(|name| name.to_ascii_lowercase().as_str().into());
        let emitter = self.emitter.as_ref().and_then(|name| Some((*name.get(tick)?).into()));
        tick.host.deeds.push(Deed::Play(Box::new(Performance { at, sound, emitter, loudness })));
        Status::Success
    }
}
