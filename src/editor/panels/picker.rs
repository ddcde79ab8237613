//! A searchable list at the pointer: the palette of node types, Find, and Open Graph.

use egui::{Align, Context, Key, Modifiers, Pos2, RichText, ScrollArea, TextEdit, Ui, Vec2};

use crate::{
    circuit::format::{NESTED, OUTPUT},
    document::FileKind,
    editor::{Editor, editing::Attachment, graph_edit, theme, tree_graph, workspace::full_name},
    tree::NodeKind,
};

const WIDTH: f32 = 330.0;
const LIST_HEIGHT: f32 = 250.0;
const MOST_SHOWN: usize = 200;

pub struct Picker {
    purpose: Purpose,
    entries: Vec<Entry>,
    at: Pos2,
    query: String,
    highlighted: usize,
    /// The key or click that opened it is still among this frame's events.
    is_new: bool,
}

enum Purpose {
    Create(Attachment, Pos2),
    Find,
    Open,
}

struct Entry {
    name: String,
    category: &'static str,
    /// Beside the name.
    tag: String,
    help: String,
}

impl Editor {
    pub(in crate::editor) fn pick_node_type(&mut self, attachment: Attachment, at: Pos2) {
        if self.shows_circuit() {
            return self.pick_gate_type(attachment, at);
        }
        let needs_children = matches!(attachment, Attachment::Above(_) | Attachment::ParentOf(_));
        let mut types: Vec<_> =
            self.workspace.project.registry.node_types().map(|known| known.info).collect();
        types.retain(|info| !needs_children || info.kind != NodeKind::Leaf);
        let is_second = |kind| matches!(attachment, Attachment::Above(_)) == (kind == NodeKind::Composite);
        types.sort_by_key(|info| {
            (info.kind == NodeKind::Leaf, info.kind != NodeKind::Leaf && is_second(info.kind), info.category)
        });
        let entries = types.into_iter().map(|info| Entry {
            name: info.name.to_owned(),
            category: info.category,
            tag: tree_graph::badge(info.kind).to_owned(),
            help: info.help.to_owned(),
        });
        self.start_picker(Purpose::Create(attachment, at), entries.collect(), self.view.canvas.to_screen(at));
    }

    fn pick_gate_type(&mut self, attachment: Attachment, at: Pos2) {
        let splice =
            if let Attachment::Wired(splice) = &attachment { splice.clone() } else { Default::default() };
        let mut types: Vec<_> = self.workspace.project.registry.gates().gate_types().collect();
        types.retain(|known| {
            let can_be_entered = !known.pins.is_empty() || known.info.name == NESTED;
            (splice.from.is_none() || can_be_entered) && (splice.to.is_none() || known.info.name != OUTPUT)
        });
        types.sort_by_key(|known| known.info.category);
        let entries = types.into_iter().map(|known| Entry {
            name: known.info.name.to_owned(),
            category: known.info.category,
            tag: String::new(),
            help: known.info.help.to_owned(),
        });
        let entries = entries.collect();
        self.start_picker(Purpose::Create(attachment, at), entries, self.view.canvas.to_screen(at));
    }

    pub(in crate::editor) fn pick_node(&mut self) {
        let Some(document) = self.document() else { return };
        let entries = graph_edit::nodes(&document.root).map(|node| {
            let members =
                node.members().iter().filter(|member| !["id", "children"].contains(&member.key.as_str()));
            let help: Vec<_> = members
                .map(|member| format!("{}: {}", member.key, tree_graph::summary(&member.value)))
                .collect();
            let tag = node.text_of("type").unwrap_or("").to_owned();
            Entry { name: graph_edit::id_of(node).to_owned(), category: "Nodes", tag, help: help.join(", ") }
        });
        self.start_picker(
            Purpose::Find,
            entries.collect(),
            self.view.canvas.area.center_top() - Vec2::X * WIDTH / 2.0,
        );
    }

    pub(in crate::editor) fn pick_tree(&mut self) {
        let entry = |(name, place): (String, &'static str)| {
            let is_dirty = self.workspace.get(&name).is_some_and(|draft| draft.is_dirty());
            let help = if place == "built in" { "Saving it writes a copy into your project." } else { "" };
            Entry {
                name,
                category: place,
                tag: if is_dirty { "unsaved" } else { "" }.to_owned(),
                help: help.to_owned(),
            }
        };
        let of_kind = |kind| {
            self.workspace
                .catalogue(kind)
                .into_iter()
                .map(move |(name, place)| (full_name(kind, &name), place))
        };
        let mut entries: Vec<_> =
            [FileKind::Tree, FileKind::Circuit].into_iter().flat_map(of_kind).map(entry).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.category));
        self.start_picker(Purpose::Open, entries, self.view.canvas.area.center_top() - Vec2::X * WIDTH / 2.0);
    }

    fn start_picker(&mut self, purpose: Purpose, entries: Vec<Entry>, at: Pos2) {
        self.has_keyboard = true;
        self.picker =
            Some(Picker { purpose, entries, at, query: String::new(), highlighted: 0, is_new: true });
    }

    pub(super) fn picker(&mut self, context: &Context) {
        let Some(mut picker) = self.picker.take() else { return };
        let area = egui::Area::new("picker".into())
            .order(egui::Order::Foreground)
            .fixed_pos(picker.at)
            .fade_in(false);
        let shown = area.show(context, |ui| {
            egui::Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| picker.show(ui)).inner
        });
        let is_pressed_outside =
            context.input(|input| input.pointer.any_pressed()) && !shown.response.contains_pointer();
        let is_dismissed =
            is_pressed_outside || context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        match (shown.inner, &picker.purpose) {
            (Some(name), Purpose::Create(attachment, at)) => self.create(&name, attachment, *at),
            (Some(id), Purpose::Find) => self.reveal(&id),
            (Some(name), Purpose::Open) => {
                self.trail.clear();
                self.open(&name);
            }
            (None, _) if is_dismissed && !picker.is_new => {}
            (None, _) => self.picker = Some(Picker { is_new: false, ..picker }),
        }
    }
}

impl Picker {
    /// Gives the name that was chosen.
    fn show(&mut self, ui: &mut Ui) -> Option<String> {
        ui.set_width(WIDTH);
        if self.is_new {
            ui.input_mut(|input| input.events.retain(|event| *event != egui::Event::Text(" ".to_owned())));
        }
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let search = ui.add(
            TextEdit::singleline(&mut self.query)
                .id("search".into())
                .hint_text("Search")
                .desired_width(f32::INFINITY),
        );
        search.request_focus();
        let found = matching(&self.entries, &self.query);
        let highlighted = if search.changed() { 0 } else { (self.highlighted + down).saturating_sub(up) };
        self.highlighted = highlighted.min(found.len().saturating_sub(1));
        let mut chosen = found.get(self.highlighted).filter(|_| enter > 0).map(|entry| entry.name.clone());

        let is_pointing = ui.input(|input| input.pointer.is_moving());
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(LIST_HEIGHT)
            .max_height(LIST_HEIGHT)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, entry) in found.iter().enumerate() {
                    if self.query.is_empty() && (index == 0 || found[index - 1].category != entry.category) {
                        ui.label(
                            RichText::new(super::widgets::capitalised(entry.category))
                                .small()
                                .color(theme::GOLD),
                        );
                    }
                    let is_highlighted = index == self.highlighted;
                    let button = egui::Button::new(&entry.name)
                        .shortcut_text(RichText::new(&entry.tag).small().color(theme::FAINT))
                        .truncate();
                    let row = ui.add(
                        button
                            .fill(if is_highlighted { theme::EDGE } else { theme::PANEL })
                            .min_size(Vec2::X * ui.available_width()),
                    );
                    if is_highlighted && (up + down > 0 || search.changed() || self.is_new) {
                        row.scroll_to_me((index == 0).then_some(Align::BOTTOM));
                    }
                    if row.hovered() && is_pointing {
                        self.highlighted = index;
                    }
                    chosen = chosen.take().or(row.clicked().then(|| entry.name.clone()));
                }
            });
        ui.separator();
        let help = found.get(self.highlighted).map_or("Nothing matches.", |entry| &entry.help);
        ScrollArea::vertical()
            .id_salt("help")
            .auto_shrink(false)
            .min_scrolled_height(68.0)
            .max_height(68.0)
            .show(ui, |ui| ui.colored_label(theme::FAINT, help));
        chosen
    }
}

/// The exact name first, then names that start with the query, then those that hold it, then matches in the help.
fn matching<'a>(entries: &'a [Entry], query: &str) -> Vec<&'a Entry> {
    let plain = |text: &str| text.to_lowercase().replace('_', " ");
    let query = plain(query.trim());
    let rank = |entry: &Entry| {
        let name = plain(&entry.name);
        let all = plain(&[&entry.name, entry.category, &entry.tag, &entry.help].join(" "));
        [
            name == query,
            name.starts_with(&query),
            name.contains(&query),
            query.split(' ').all(|word| all.contains(word)),
        ]
        .iter()
        .position(|&is| is)
    };
    let mut found: Vec<_> = entries.iter().filter_map(|entry| Some((rank(entry)?, entry))).collect();
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, entry)| entry).take(MOST_SHOWN).collect()
}
