//! The shape, icon and colour of each kind of tree node.

use crate::{
    canvas::{Icon, Look, Outline},
    link::NodeDescription,
    theme::{self, kind},
    tree::{NodeKind, PLANNER, STATE_MACHINE, SUBTREE},
};

/// The type of the composite that scores its children.
pub const UTILITY: &str = "utility_selector";

/// A type that is not listed here looks like the others of its kind and category.
pub fn of(node_type: Option<&NodeDescription>) -> Look {
    let Some(NodeDescription { name, category, kind: Some(node_kind), .. }) = node_type else {
        return Look { outline: Outline::Square, icon: Icon::Question, color: theme::DANGER };
    };
    let (outline, icon, color) = match (node_kind, name.as_str()) {
        (_, STATE_MACHINE) => (Outline::Pill, Icon::States, kind::MACHINE),
        (_, PLANNER) => (Outline::Shield, Icon::Flag, kind::PLANNER),
        (_, UTILITY) => (Outline::Octagon, Icon::Bars, kind::UTILITY),
        (_, SUBTREE) => (Outline::Sheets, Icon::Branches, kind::SUBTREE),
        (_, "selector" | "reactive_selector") => (Outline::Octagon, Icon::Question, kind::SELECTOR),
        (_, "random_selector") => (Outline::Octagon, Icon::Die, kind::SELECTOR),
        (_, "switch") => (Outline::Octagon, Icon::Fork, kind::SELECTOR),
        (_, "parallel" | "service") => (Outline::Square, Icon::Lanes, kind::PARALLEL),
        (NodeKind::Composite, _) => (Outline::Pointed, Icon::Arrow, kind::SEQUENCE),
        (_, "repeat" | "retry" | "for_each" | "restart_on_change") => {
            (Outline::Roof, Icon::Loop, kind::DECORATOR)
        }
        (_, "cooldown" | "delay" | "timeout") => (Outline::Roof, Icon::Clock, kind::DECORATOR),
        (NodeKind::Decorator, _) => (Outline::Roof, Icon::Diamond, kind::DECORATOR),
        (_, "check") => (Outline::Pill, Icon::Tick, theme::GOLD),
        (_, "wait") => (Outline::Rounded, Icon::Clock, kind::ACTION),
        (NodeKind::Leaf, _) => (Outline::Rounded, icon_of(category), kind::ACTION),
    };
    Look { outline, icon, color }
}

fn icon_of(category: &str) -> Icon {
    match category.to_ascii_lowercase().as_str() {
        "blackboard" => Icon::Equals,
        "movement" => Icon::Chevrons,
        "combat" => Icon::Sword,
        "senses" => Icon::Eye,
        "signals" => Icon::Waves,
        "places" => Icon::Target,
        _ => Icon::Bolt,
    }
}
