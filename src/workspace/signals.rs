//! Follows a level's ids and a circuit's ports into every file that names them.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use glassmind_editor::{
    drafts::{Change, Content, FileId},
    graph_edit::{self, Refusal},
    kinds::kind_and_name,
};

use super::{
    Workspace,
    references::{Kind, Reach, Site, Survey, Walker, with_signals, without_signals},
    things::thing_names,
};
use crate::{
    circuit::format::{INPUT, OUTPUT, split_pin},
    document::{FileKind, Json, JsonValue},
    world::format::Traits,
};

type Visit<'a> = &'a dyn Fn(Site, &mut String) -> bool;

/// Old and new. Each is an id, or `id.pin`.
type Renames = Vec<(String, String)>;

fn renamed(renames: &Renames, signal: &str) -> Option<String> {
    let (old, new) = renames.iter().find(|(old, _)| old == signal || old == split_pin(signal).0)?;
    Some(format!("{new}{}", &signal[old.len()..]))
}

impl Workspace {
    /// The ids that a level, or anything that it uses, names.
    pub fn named_ids(&self, level: FileId) -> BTreeSet<String> {
        let mut survey = self.survey_from(level);
        let used = survey.used_by(self.store[level].path());
        let walker = self.walker(&survey, &used);
        survey.files.values_mut().flat_map(|file| walker.ids(file.kind, &mut file.root)).collect()
    }

    /// Whether anything in a level, such as a team or a quest, goes by this name.
    pub fn has_signals(&self, level: FileId, name: &str) -> bool {
        name == "level"
            || signal_owners(&mut self.survey_from(level), self.store[level].path()).contains(name)
    }

    /// Call when a thing of the level has taken another id, with the gesture that gave it. Gives the other files changed.
    pub fn follow_id(
        &mut self,
        level: FileId,
        [old, new]: [&str; 2],
        gesture: u64,
    ) -> Result<BTreeSet<FileId>, String> {
        let (mut survey, path) = (self.survey_from(level), self.store[level].path().to_owned());
        survey.read_all(Reach::Everything)?;
        self.rename_signals(&mut survey, &path, &vec![(old.to_owned(), new.to_owned())], &[])?;
        Ok(self.commit_survey(survey, level, [old, new].map(str::to_owned).into(), gesture))
    }

    /// Call when the things with these `names` have left the level, which was `before`. What names them goes too, apart from trees,
    /// which serve many levels. Gives the other files changed.
    pub fn follow_removal(
        &mut self,
        level: FileId,
        before: &Content,
        names: &[String],
        gesture: u64,
    ) -> Result<BTreeSet<FileId>, String> {
        let (mut survey, path) = (self.survey_from(level), self.store[level].path().to_owned());
        survey.files.entry(path.clone()).and_modify(|file| file.root = before.root());
        let known = signal_owners(&mut survey, &path);
        survey.files.entry(path.clone()).and_modify(|file| file.root = self.store[level].content().root());
        let mut gone = BTreeSet::new();
        // A dialogue goes with its speaker, and has signals of its own.
        loop {
            let mut now_gone = &known - &signal_owners(&mut survey, &path);
            // Another thing may have come by a made-up id of theirs, and is not what was meant.
            now_gone.extend(names.iter().cloned());
            if now_gone.is_subset(&gone) {
                break;
            }
            gone.extend(now_gone);
            let is_gone = |signal: &str| gone.contains(signal) || gone.contains(split_pin(signal).0);
            self.rewrite(&mut survey, &path, &[], &|site, text| {
                let left = if site.is_in_tree() {
                    Some(text.clone())
                } else {
                    without_signals(site, text, &is_gone)
                };
                left.map(|left| *text = left).is_some()
            })?;
        }
        Ok(self.commit_survey(survey, level, gone, gesture))
    }

    fn commit_survey(
        &mut self,
        survey: Survey,
        level: FileId,
        names: BTreeSet<String>,
        gesture: u64,
    ) -> BTreeSet<FileId> {
        let mut change = Change { names, gesture: Some(gesture), ..Change::default() };
        self.take_edits(survey, &mut change);
        let mut others = self.commit(change);
        others.remove(&level);
        others
    }

    /// Gives a node another id. Where it is a port of a circuit, all that uses it follows. Gives the other files changed.
    pub(super) fn rename_node_or_port(
        &mut self,
        name: &str,
        old: &str,
        new: &str,
    ) -> Result<BTreeSet<FileId>, Refusal> {
        let mut change = Change::default();
        self.graphs
            .edit_within(&self.store, &mut change, name, |graph| graph_edit::rename_node(graph, old, new))?;
        let graph = self.graphs.require(name)?;
        let file = graph.home.file;
        if graph.kind().file_kind() == FileKind::Circuit
            && graph_edit::find(graph.root(), old).is_some_and(is_port)
        {
            let mut survey = self.survey_from(file);
            let edited = change.versions.get(&file).unwrap_or(self.store[file].now());
            survey.edit(&edited.path, edited.content.root());
            let inline = graph.home.inline.as_ref().map(|_| kind_and_name(name).1);
            self.follow_port(&mut survey, file, inline, [old, new])
                .map_err(|why| format!("{old} was not renamed: {why}."))?;
            if inline.is_none() {
                self.port_renames.push((file, [old, new].map(str::to_owned)));
            }
            change.names.extend([old, new, self.store[file].name()].map(str::to_owned));
            self.take_edits(survey, &mut change);
        }
        self.follow_node_in_puzzle(&mut change, self.graphs.require(name)?, [old, new]);
        let mut others = self.commit(change);
        others.remove(&file);
        Ok(others)
    }

    /// `inline` is the circuit's name, if it is written inside `file` and is not all of it.
    pub(super) fn follow_port(
        &self,
        survey: &mut Survey,
        file: FileId,
        inline: Option<&str>,
        [old, new]: [&str; 2],
    ) -> Result<(), String> {
        let (path, short) = (self.store[file].path(), inline.unwrap_or(self.store[file].name()));
        survey.read_all(Reach::Everything)?;
        let users = if inline.is_some() {
            vec![path.to_owned()]
        } else {
            survey.check_unreadable(short)?;
            survey.users_of(path, FileKind::Circuit)
        };
        let mut by_level = BTreeMap::<PathBuf, Renames>::new();
        for user in users {
            let mut root = survey.files[&user].root.clone();
            rename_nested_pin(&mut root, short, [old, new]);
            let Some(level) = level_in(&mut root) else { continue };
            let ids = thing_names(level, "circuits");
            for (entry, id) in
                level.get_mut("circuits").and_then(Json::items_mut).into_iter().flatten().zip(ids)
            {
                let is_inline_one = inline.is_some() && short.split_once('#').is_some_and(|(_, it)| it == id);
                if is_inline_one || runs(entry, short) {
                    rename_binding(entry, old, Some(new));
                    by_level
                        .entry(user.clone())
                        .or_default()
                        .push((format!("{id}.{old}"), format!("{id}.{new}")));
                }
            }
            survey.edit(&user, root);
        }
        for (level, renames) in &by_level {
            let alike: Vec<_> =
                by_level.iter().filter(|(_, its)| *its == renames).map(|(it, _)| it.as_path()).collect();
            self.rename_signals(survey, level, renames, &alike)?;
        }
        Ok(())
    }

    /// Moves the current level's bindings of a port that a circuit no longer has, or with no `new` removes them.
    pub fn rebind(&mut self, name: &str, old: &str, new: Option<&str>) -> Result<(), Refusal> {
        let (level, short) = (self.level.ok_or("No level is open.")?, kind_and_name(name).1);
        let mut root = self.store[level].content().root();
        let ids = thing_names(&root, "circuits");
        for (entry, id) in root.get_mut("circuits").and_then(Json::items_mut).into_iter().flatten().zip(ids) {
            if runs(entry, short) || short.split_once('#').is_some_and(|(_, owner)| owner == id) {
                rename_binding(entry, old, new);
            }
        }
        let mut change =
            Change { topics: [self.graphs.require(name)?.home.topic()].into(), ..Change::default() };
        change.write(&self.store, level, self.store[level].content().with_root(root));
        self.commit(change);
        Ok(())
    }

    fn rename_signals(
        &self,
        survey: &mut Survey,
        level: &Path,
        renames: &Renames,
        alike: &[&Path],
    ) -> Result<(), String> {
        let visit = |site, text: &mut String| {
            *text = with_signals(site, text, &|signal| renamed(renames, signal));
            true
        };
        self.rewrite(survey, level, alike, &visit)?;
        for user in survey.users_of(level, FileKind::Level) {
            let mut root = survey.files[&user].root.clone();
            Walker::new(&self.project.registry).walk(Kind::Scenario, &mut root, visit);
            for exit in root.get_mut("props").and_then(Json::items_mut).into_iter().flatten() {
                let meant =
                    exit.text_of("level").and_then(|name| survey.meaning(&user, FileKind::Level, name));
                let entrance = exit.text_of("entrance").filter(|_| meant.as_deref() == Some(level));
                if let Some(new) = entrance.and_then(|id| renamed(renames, id)) {
                    exit.set("entrance", new.as_str());
                }
            }
            survey.edit(&user, root);
        }
        Ok(())
    }

    pub(super) fn walker(&self, survey: &Survey, files: &[PathBuf]) -> Walker<'_> {
        let mut walker = Walker::new(&self.project.registry);
        for path in files {
            walker.learn_id_keys(&survey.files[path].root);
        }
        walker
    }

    /// Rewrites a level and all that it uses. `alike` is as for [`Self::edit_or_copy`].
    fn rewrite(
        &self,
        survey: &mut Survey,
        level: &Path,
        alike: &[&Path],
        visit: Visit,
    ) -> Result<(), String> {
        let used = survey.used_by(level);
        let walker = self.walker(survey, &used);
        let mut roots: BTreeMap<_, _> =
            used.iter().map(|path| (path.clone(), survey.files[path].root.clone())).collect();
        for (path, root) in &mut roots {
            walker.walk(survey.files[path].kind, root, visit);
        }
        self.edit_or_copy(survey, level, roots, alike)
    }
}

/// A level, or the one that a scenario holds.
pub(super) fn level_in(root: &mut Json) -> Option<&mut Json> {
    if Kind::of(root) == Some(Kind::Scenario) { root.get_mut("level") } else { Some(root) }
}

/// Whether a node of a circuit is a signal of the level.
fn is_port(node: &Json) -> bool {
    let is_type =
        |wanted: &str| node.text_of("type").is_some_and(|it| it.trim().eq_ignore_ascii_case(wanted));
    is_type(INPUT) || is_type(OUTPUT) || node.get("notify").is_some()
}

fn runs(entry: &Json, circuit: &str) -> bool {
    entry.text_of("graph").is_some_and(|name| name.eq_ignore_ascii_case(circuit))
}

fn rename_binding(entry: &mut Json, old: &str, new: Option<&str>) {
    for side in ["inputs", "outputs"] {
        let Some(ports) = entry.get_mut(side).and_then(Json::members_mut) else { continue };
        if ports.iter().any(|port| port.key == old) {
            // One of the new name is left from a port that is gone.
            ports.retain(|port| port.key != new.unwrap_or(old));
            for port in ports.iter_mut().filter(|port| port.key == old) {
                new.unwrap_or(old).clone_into(&mut port.key);
            }
        }
    }
}

/// In each circuit within `json`, moves the wires on a pin of the nodes that stand for `inner`.
fn rename_nested_pin(json: &mut Json, inner: &str, [old, new]: [&str; 2]) {
    let nodes = json.items_of("nodes").iter().filter(|node| runs(node, inner));
    let ids: Vec<_> = nodes.map(|node| graph_edit::id_of(node).to_owned()).collect();
    let wires = json.get_mut("wires").and_then(Json::items_mut).into_iter().flatten();
    for end in wires.filter_map(Json::items_mut).flatten() {
        if let Some(id) = ids.iter().find(|id| end.as_str() == Some(&format!("{id}.{old}"))) {
            end.value = JsonValue::Text(format!("{id}.{new}"));
        }
    }
    for item in json.items_mut().into_iter().flatten() {
        rename_nested_pin(item, inner, [old, new]);
    }
    for member in json.members_mut().into_iter().flatten() {
        rename_nested_pin(&mut member.value, inner, [old, new]);
    }
}

/// All that has signals in a level: things, teams, sensors, dialogues, quests, and `quest.route`.
fn signal_owners(survey: &mut Survey, level: &Path) -> BTreeSet<String> {
    survey.used_by(level);
    let root = &survey.files[level].root;
    let followed = |kind: FileKind, owner: &'_ Json| -> Option<Json> {
        let reference = owner.get(kind.keyword())?;
        let Some(name) = reference.as_str() else { return Some(reference.clone()) };
        Some(survey.files.get(&survey.meaning(level, kind, name)?)?.root.clone())
    };
    let id_of = |json: &Json| json.text_of("id").map(str::to_owned);
    let mut owners: BTreeSet<_> = ["lights", "props", "player", "agents", "circuits"]
        .into_iter()
        .flat_map(|it| thing_names(root, it))
        .collect();
    owners.extend(root.items_of("sensors").iter().filter_map(id_of));

    let parties = root.items_of("waves").iter().flat_map(|wave| wave.items_of("parties"));
    let spawners = root.items_of("props").iter().filter(|prop| prop.get("archetype").is_some());
    let mut asked = BTreeSet::new();
    for entry in root.items_of("agents").iter().chain(root.items_of("scatter")).chain(parties).chain(spawners)
    {
        let own = entry.text_of("team").map(str::to_owned);
        if own.is_some() || entry.text_of("archetype").is_none_or(|name| asked.insert(name)) {
            let inherited = || Some(followed(FileKind::Archetype, entry)?.text_of("team")?.to_owned());
            owners.insert(own.or_else(inherited).unwrap_or_else(|| Traits::defaults().team.to_string()));
        }
    }
    if let Some(adventure) = followed(FileKind::Adventure, root) {
        for entry in adventure.items_of("dialogues").iter().chain(adventure.items_of("quests")) {
            let routes = entry.items_of("routes").iter().filter_map(id_of);
            owners.extend(
                routes.map(|route| format!("{}.{route}", graph_edit::id_of(entry))).chain(id_of(entry)),
            );
        }
        owners.extend(adventure.items_of("wares").iter().filter_map(id_of));
    }
    owners
}
