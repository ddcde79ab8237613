use crate::{
    document::{Field, FileKind, Shape},
    expr::Value,
    tree::{Behavior, Host, Key, NodeInfo, Param, Params, Status, Tick},
};

/// The type of the node that runs another tree.
pub const SUBTREE: &str = "subtree";

/// A leaf in its file. The compiler puts the root of the tree that it names under it, and fills this in.
#[derive(Default)]
pub struct Subtree {
    pub initial: Vec<(Key, Param<Value>)>,
}

impl<H: Host> Behavior<H> for Subtree {
    const INFO: NodeInfo = NodeInfo::leaf(
        SUBTREE,
        "Flow",
        "Runs another tree, which has keys of its own, and gives its result.",
    )
    .letting_sleep();
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let with = "For each of its keys: \"$key\" shares one of this tree's, and any other value is written each time it starts.";
        params.check_only(Field {
            required: true,
            ..Field::optional("tree", "The tree to run.", Shape::Reference(FileKind::Tree))
        });
        params
            .check_only(Field { bindable: true, ..Field::optional("with", with, Shape::map(Shape::Value)) });
        Self::default()
    }

    fn init(&self, _: &mut (), tick: &mut Tick<H>) {
        for (key, value) in &self.initial {
            let value = value.get(tick);
            tick.write(*key, value);
        }
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        tick.tick_child(0)
    }
}
