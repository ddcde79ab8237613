use crate::{
    expr::{Value, ValueType},
    geometry::Point,
    tree::{Behavior, Key, NodeInfo, Param, Params, Status, Tick},
    world::{AreaReading, Mind, OwnBody, format::FollowMethod},
};

pub struct DetectArea {
    around: Param<Value>,
    into: Key,
    /// The word for each method, made once so that a tick allocates nothing.
    words: [Value; 2],
}

impl Behavior<Mind> for DetectArea {
    const INFO: NodeInfo = NodeInfo::leaf(
        "detect_area",
        "Senses",
        "Fires rays round a place as the agent's area_detection describes, writes 'behind' if the space is tight or 'ahead' if it is open, and succeeds. Turned off, it writes the default.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            around: params.target("around", "Where the rays start.").or("$self.at"),
            into: params.key_to_write("into", "The key to write.", ValueType::Text),
            words: [FollowMethod::Ahead, FollowMethod::Behind].map(|method| method.keyword().into()),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let settings = &tick.me().traits.area_detection;
        let is_due = tick.host.area.is_none_or(|last| tick.has_elapsed(last.fired, settings.interval));
        if settings.enabled
            && is_due
            && let Some(centre) = super::place(&self.around, tick)
        {
            tick.host.area = Some(fire(centre, tick));
        }
        let method = tick.host.area.map_or(settings.default, |reading| reading.method);
        tick.host.following.get_or_insert(method);
        tick.write(self.into, self.words[method as usize].clone());
        Status::Success
    }
}

/// The first verdict counts at once. A later one must last, so that passing a pillar changes nothing.
fn fire(centre: Point, tick: &Tick<Mind>) -> AreaReading {
    let (settings, now) = (&tick.me().traits.area_detection, tick.now());
    let is_tight = settings.probe().is_tight(centre, settings.sensitivity.share(), tick.world.solid());
    let method = if is_tight { FollowMethod::Behind } else { FollowMethod::Ahead };
    let fresh = AreaReading { centre, fired: now, method, changed: None, doubted: None };
    let Some(last) = tick.host.area else { return fresh };
    let doubted = (method != last.method).then(|| last.doubted.unwrap_or(now));
    let changes = doubted.is_some_and(|since| tick.has_elapsed(since, settings.settle))
        && last.changed.is_none_or(|since| tick.has_elapsed(since, settings.hold));
    if changes {
        AreaReading { changed: Some(now), ..fresh }
    } else {
        AreaReading { centre, fired: now, doubted, ..last }
    }
}
