//! A searchable list at the pointer: the palette of node types, Find, and Open Graph.

use egui::{Align, Context, Key, Modifiers, Pos2, RichText, ScrollArea, TextEdit, Ui, Vec2};

use crate::{
    Attachment, Intent, Project, Sheet,
    document::Json,
    graph_edit::{self, Refusal},
    kinds::{Entry, cards::summary, full_name},
    theme,
    words::capitalised,
};

const WIDTH: f32 = 330.0;
const LIST_HEIGHT: f32 = 250.0;
const MOST_SHOWN: usize = 200;

#[derive(Debug)]
pub struct Picker {
    /// The graph that it was opened on.
    pub graph: String,
    purpose: Purpose,
    entries: Vec<Entry>,
    at: Pos2,
    query: String,
    highlighted: usize,
    /// The key or click that opened it is still among this frame's events.
    is_new: bool,
}

#[derive(Debug)]
enum Purpose {
    Create(Attachment, Pos2),
    Find,
    Open,
}

impl Picker {
    fn new(sheet: &Sheet, purpose: Purpose, entries: Vec<Entry>) -> Self {
        let at = match purpose {
            Purpose::Create(_, at) => sheet.canvas.to_screen(at),
            Purpose::Find | Purpose::Open => sheet.canvas.area.center_top() - Vec2::X * WIDTH / 2.0,
        };
        Self {
            graph: sheet.name.clone(),
            purpose,
            entries,
            at,
            query: String::new(),
            highlighted: 0,
            is_new: true,
        }
    }

    pub fn of_node_types(
        sheet: &Sheet,
        project: &dyn Project,
        attachment: Attachment,
        at: Pos2,
    ) -> Result<Self, Refusal> {
        let mut entries = sheet.kind().palette(project.vocabulary(), &attachment);
        if let Some(lesson) = project.graphs().lesson() {
            let entry = |piece: &Json| {
                let of_type = entries.iter().find(|it| Some(it.name.as_str()) == piece.text_of("type"))?;
                Some(Entry {
                    name: graph_edit::id_of(piece).to_owned(),
                    category: "palette".to_owned(),
                    tag: of_type.name.clone(),
                    help: piece.text_of("note").unwrap_or(&of_type.help).to_owned(),
                })
            };
            entries = lesson.palette(&sheet.name).iter().filter_map(entry).collect();
        }
        if entries.is_empty() {
            return Err("There is nothing to add here.".to_owned());
        }
        Ok(Self::new(sheet, Purpose::Create(attachment, at), entries))
    }

    pub fn of_nodes(sheet: &Sheet, project: &dyn Project) -> Self {
        let nodes = sheet.draft(project).into_iter().flat_map(|draft| graph_edit::nodes(draft.root()));
        let entries = nodes.map(|node| {
            let members =
                node.members().iter().filter(|member| !["id", "children"].contains(&member.key.as_str()));
            let help: Vec<_> =
                members.map(|member| format!("{}: {}", member.key, summary(&member.value))).collect();
            let tag = node.text_of("type").unwrap_or("").to_owned();
            Entry {
                name: graph_edit::id_of(node).to_owned(),
                category: "Nodes".to_owned(),
                tag,
                help: help.join(", "),
            }
        });
        Self::new(sheet, Purpose::Find, entries.collect())
    }

    pub fn of_graphs(sheet: &Sheet, project: &dyn Project) -> Self {
        let mut entries = Vec::new();
        for &kind in project.kinds() {
            for (name, place) in project.catalogue(kind) {
                let name = full_name(kind, &name);
                let tag = if project.graphs().get(&name).is_some_and(|draft| draft.is_dirty()) {
                    "unsaved"
                } else {
                    ""
                };
                let help =
                    if place == "built in" { "Saving it writes a copy into your project." } else { "" };
                entries.push(Entry {
                    name,
                    category: place.to_owned(),
                    tag: tag.to_owned(),
                    help: help.to_owned(),
                });
            }
        }
        entries.sort_by(|a, b| b.category.cmp(&a.category));
        Self::new(sheet, Purpose::Open, entries)
    }

    /// Gives itself back for as long as it stays open.
    pub fn show(mut self, context: &Context, out: &mut Vec<Intent>) -> Option<Self> {
        let area =
            egui::Area::new("picker".into()).order(egui::Order::Foreground).fixed_pos(self.at).fade_in(false);
        let shown = area.show(context, |ui| {
            egui::Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| self.list(ui)).inner
        });
        let is_pressed_outside =
            context.input(|input| input.pointer.any_pressed()) && !shown.response.contains_pointer();
        let is_dismissed =
            is_pressed_outside || context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        let Some(name) = shown.inner else {
            return (self.is_new || !is_dismissed).then_some(Self { is_new: false, ..self });
        };
        out.push(match self.purpose {
            Purpose::Create(attachment, at) => Intent::Create(name, attachment, at),
            Purpose::Find => Intent::Reveal(name),
            Purpose::Open => Intent::Open(name),
        });
        None
    }

    /// Gives the name that was chosen.
    fn list(&mut self, ui: &mut Ui) -> Option<String> {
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
                        ui.label(RichText::new(capitalised(&entry.category)).small().color(theme::GOLD));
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
        let all = plain(&[entry.name.as_str(), &entry.category, &entry.tag, &entry.help].join(" "));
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
