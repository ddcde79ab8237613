use std::sync::Arc;

use crate::{
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Animating, Deed, Mind, ticks_in},
};

pub struct Animate {
    animation: Option<Param<Arc<str>>>,
    seconds: Option<Param<f64>>,
}

impl Behavior<Mind> for Animate {
    const INFO: NodeInfo = NodeInfo::leaf(
        "animate",
        "Signals",
        "Shows an animation of the body's image, in place of the one for what it is doing, and succeeds at once. One that is showing already carries on.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            animation: params
                .name("animation", "Its name in the sprite sheet. Left out: it ends the last one.")
                .optional(),
            seconds: params.seconds("seconds", "How long it shows. Left out: until the next.").optional(),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let since = tick.now();
        let until = match self.seconds.as_ref().map(|seconds| seconds.get(tick)) {
            Some(Some(seconds)) => Some(since + ticks_in(seconds)),
            Some(None) => return Status::Failure,
            None => None,
        };
        let name = self.animation.as_ref().and_then(|name| name.get(tick));
        let animating = name.map(|name| Box::new(Animating { name: (*name).into(), since, until }));
        tick.host.deeds.push(Deed::Animate(animating));
        Status::Success
    }
}
