use crate::{
    expr::{Value, ValueType},
    geometry::direction,
    tree::{Behavior, Key, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, OwnBody, PathFinder},
};

const TRIES: usize = 12;

pub struct FindPoint {
    around: Param<Value>,
    range: Param<f64>,
    into: Key,
}

impl Behavior<Mind> for FindPoint {
    const INFO: NodeInfo = NodeInfo::leaf(
        "find_point",
        "Movement",
        "Writes a random nearby point that the agent can walk to. Fails if a dozen tries find none.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            around: params.target("around", "The middle of the search.").or("$self.home"),
            range: super::metres(params, "range", "How far from there the point may be.", 5.0),
            into: params.key_to_write("into", "The key to write.", ValueType::Point),
        }
    }

    /// In a throng, it may have to wait its turn to search.
    fn will_run(&self, _: &(), tick: &mut Tick<Mind>) -> bool {
        !tick.may_search()
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        if !tick.may_search() {
            return Status::Running;
        }
        let around = super::place(&self.around, tick);
        let Some((around, range)) = around.zip(self.range.get(tick)) else { return Status::Failure };
        let (me, stage) = (tick.me(), tick.world);
        for _ in 0..TRIES {
            let point = around + direction(360.0 * tick.random()) * range * tick.random().sqrt();
            if stage.solid().clearance(point, me.radius()) < me.radius() {
                continue;
            }
            let path = tick.find_path(me.at, point);
            if path.is_some() {
                tick.host.found_path = path;
                tick.write(self.into, point);
                return Status::Success;
            }
        }
        tick.fail(|| "it found no point that it can reach".to_owned())
    }
}
