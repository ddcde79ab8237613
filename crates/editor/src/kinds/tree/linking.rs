//! How a tree's nodes are linked: by gestures, by the Link menu, and when they are made.

use egui::{Button, Pos2, ScrollArea, Ui, Vec2};

use crate::{
    Action, Attachment, Intent, Layout, Plan,
    canvas::{Gesture, Hit, LEVEL_GAP, Pin},
    document::Json,
    graph_edit::{self, id_of, states},
    kinds::kind::Shown,
    link::NodeDescription,
    tree::NodeKind,
};

fn takes_one_child(shown: Shown, id: &str) -> bool {
    let type_name = graph_edit::find(shown.root, id).and_then(|node| node.text_of("type"));
    let known = type_name.and_then(|name| NodeDescription::find(&shown.library.vocabulary().nodes, name));
    known.is_some_and(|known| known.kind == Some(NodeKind::Decorator))
}

/// A decorator's new child takes the place of its old one.
fn link(shown: Shown, parent: String, child: String) -> Intent {
    let alone = takes_one_child(shown, &parent);
    Intent::Apply(Plan::new(Layout::Kept, move |tree| {
        graph_edit::link(tree, &parent, &child, alone)?;
        graph_edit::set_collapsed(tree, &parent, false)
    }))
}

pub fn attach(shown: Shown, node: Json, attachment: Attachment, at: Pos2) -> Plan {
    let inherited = shown.library.vocabulary().child_field_names();
    match attachment {
        Attachment::Alone | Attachment::Wired(_) => {
            Plan::creating(Layout::Kept, move |tree| graph_edit::add(tree, node, at))
        }
        Attachment::Below(parent) => {
            let (alone, at) = (takes_one_child(shown, &parent), shown.graph.written_in(&parent, at));
            Plan::creating(Layout::Kept, move |tree| {
                let id = graph_edit::add(tree, node, at)?;
                graph_edit::set_collapsed(tree, &parent, false)?;
                graph_edit::link(tree, &parent, &id, alone).map(|()| id)
            })
        }
        Attachment::Target { machine, from } => {
            let at = shown.graph.written_in(&machine, at);
            Plan::creating(Layout::Kept, move |tree| {
                let id = graph_edit::add(tree, node, at)?;
                graph_edit::link(tree, &machine, &id, false)?;
                states::connect(tree, &from, &id).map(|_| id)
            })
        }
        Attachment::Above(state) | Attachment::ParentOf(state) if states::is_state(shown.root, &state) => {
            Plan::creating(Layout::Kept, move |tree| {
                states::wrap(tree, &state, node, &inherited).map(|()| state)
            })
        }
        Attachment::Above(child) => {
            let flow = shown.graph.flow;
            let room = flow.vector(0.0, flow.vector(160.0, 70.0).y + LEVEL_GAP);
            Plan::creating(Layout::Automatic, move |tree| {
                graph_edit::wrap(tree, &child, node, &inherited, room)
            })
        }
        Attachment::ParentOf(child) => Plan::creating(Layout::Kept, move |tree| {
            let id = graph_edit::wrap(tree, &child, node, &inherited, Vec2::ZERO)?;
            graph_edit::pin(tree, [(id.as_str(), at)]).map(|()| id)
        }),
    }
}

pub fn interpret(shown: Shown, gesture: Gesture) -> Option<Intent> {
    let graph = shown.graph;
    let id = |pin: Pin| graph.cards[pin.card].id.clone();
    let unlink = |children: Vec<String>| {
        Intent::Apply(Plan::new(Layout::Kept, move |tree| {
            for child in &children {
                graph_edit::unlink(tree, child)?;
            }
            Ok(())
        }))
    };
    Some(match gesture {
        Gesture::Link { from, to } => link(shown, id(from), id(to)),
        Gesture::Grow(pin, at) if pin.is_output => Intent::Palette(Attachment::Below(id(pin)), at),
        Gesture::Grow(pin, at) => {
            Intent::Palette(Attachment::ParentOf(id(pin)), at - graph.flow.vector(0.0, 50.0))
        }
        Gesture::Disconnect(pin) if pin.is_output => {
            let children = graph_edit::children(graph_edit::find(shown.root, &id(pin))?);
            unlink(children.map(|child| id_of(child).to_owned()).collect())
        }
        Gesture::Disconnect(pin) => unlink(vec![id(pin)]),
        Gesture::Cut(wire) => unlink(vec![id(graph.wires[wire].to)]),
        Gesture::Slide(wire, to) => {
            let wire = &graph.wires[wire];
            let across = |point: Pos2| point.to_vec2().dot(graph.heading(wire.to).yx());
            let siblings = graph.wires.iter().filter(|other| other.from == wire.from && other.to != wire.to);
            let place = siblings
                .filter(|other| across(graph.cards[other.to.card].rect.center()) < across(to))
                .count();
            let child = id(wire.to);
            Intent::Apply(Plan::new(Layout::Automatic, move |tree| graph_edit::reorder(tree, &child, place)))
        }
        Gesture::Open(Hit::Wire(_)) => Intent::Perform(Action::InsertDecorator),
        _ => return None,
    })
}

/// The nodes that could become a card's child: unlinked ones first.
pub fn link_menu(ui: &mut Ui, shown: Shown, card: usize, out: &mut Vec<Intent>) {
    let (graph, tree) = (shown.graph, shown.root);
    let Some(card) = graph.cards.get(card).filter(|card| card.outputs > 0) else { return };
    ui.menu_button("Link", |ui| {
        ui.set_min_width(200.0);
        if ui.button("New child…").clicked() {
            ui.close_menu();
            let below =
                card.rect.lerp_inside(graph.flow.vector(0.5, 1.0)) + graph.flow.vector(0.0, LEVEL_GAP);
            out.push(Intent::Palette(Attachment::Below(card.id.clone()), below));
        }
        let own = graph_edit::find(tree, &card.id)
            .into_iter()
            .flat_map(|node| graph_edit::children(node).chain([node]));
        let barred: Vec<&str> = own.chain(graph_edit::ancestors(tree, &card.id)).map(id_of).collect();
        let mut candidates: Vec<_> = graph
            .cards
            .iter()
            .filter(|card| card.inputs > 0 && !barred.contains(&card.id.as_str()))
            .collect();
        candidates.sort_by_key(|card| card.prefix.is_none());
        ui.separator();
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for candidate in candidates {
                if ui
                    .add(Button::new(&candidate.id).shortcut_text(candidate.prefix.unwrap_or("move here")))
                    .clicked()
                {
                    ui.close_menu();
                    out.push(link(shown, card.id.clone(), candidate.id.clone()));
                }
            }
        });
    });
}
