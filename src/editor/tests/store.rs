//! Whatever is done to a project's drafts, and whenever a write fails or the program dies, nothing is lost.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering},
};

use glassmind_editor::drafts::{Disk, FileId, LocalDisk, Way};
use proptest::prelude::*;

use super::*;
use crate::{
    document::JsonPath,
    project::Loader,
    workspace::{
        Use,
        references::{self, Reach, Survey},
    },
};

/// Fails one write, or with `dies` that one and all that follow.
struct FailingDisk {
    writes_left: AtomicUsize,
    dies: bool,
}

impl Disk for FailingDisk {
    fn put(&self, path: &Path, bytes: Option<&[u8]>) -> io::Result<()> {
        let left = self.writes_left.fetch_sub(1, Ordering::Relaxed).cast_signed();
        if left == 0 || (left < 0 && self.dies) {
            Err(io::ErrorKind::StorageFull.into())
        } else {
            LocalDisk.put(path, bytes)
        }
    }
}

/// Levels in three places and in a scenario, which share trees, circuits, an archetype and an emitter.
fn project() -> TempDir {
    let level = |circuit: &str| {
        json!({ "kind": "level", "size": [40, 40], "walls": [{ "rect": [30, 30, 1, 1] }],
            "props": [{ "id": "gate", "type": "door", "rect": [20, 20, 1, 2] }, { "id": "pull", "type": "lever", "at": [3, 3] },
                { "type": "emitter", "at": [5, 5], "emitter": "puff" }],
            "circuits": [{ "id": "wire", "graph": circuit, "inputs": { "go": "pull" }, "outputs": { "done": "gate" } }],
            "agents": [{ "id": "ann", "at": [9, 9], "tree": "mind" }, { "archetype": "sage", "at": [12, 9] },
                { "id": "cy", "at": [15, 9], "tree": { "root": { "id": "call", "type": "subtree", "tree": "limb" } } }],
            "win": "wire.done and gate.on and sage_1.alive" })
    };
    let ports = [json!({ "id": "go", "type": "input" }), json!({ "id": "done", "type": "output" })];
    let nested = json!({ "id": "inner", "type": "circuit", "graph": "link" });
    let call = json!({ "id": "call", "type": "subtree", "tree": "limb" });
    let listen = json!({ "id": "listen", "type": "wait_for_signal", "signal": "gate.on" });
    let folder = folder(&[
        ("levels/yard.json", level("link")),
        ("levels/act2/cave.json", level("outer")),
        ("porch.json", level("link")),
        (
            "scenarios/inline.json",
            json!({ "kind": "scenario", "level": level("link"), "ticks": 1, "expect": [{ "if": "gate.off" }] }),
        ),
        (
            "scenarios/named.json",
            json!({ "kind": "scenario", "level": "yard", "ticks": 1, "expect": [{ "if": "wire.done" }] }),
        ),
        ("graphs/trees/limb.json", tree_file(parent("top", "sequence", [listen, wait("rest")]))),
        (
            "graphs/circuits/link.json",
            json!({ "kind": "circuit", "nodes": ports, "wires": [["go", "done"]] }),
        ),
        (
            "graphs/circuits/outer.json",
            json!({ "kind": "circuit", "nodes": [ports[0], nested, ports[1]], "wires": [["go", "inner.go"], ["inner.done", "done"]] }),
        ),
        ("assets/archetypes/sage.json", json!({ "kind": "archetype", "tree": "monster" })),
        ("assets/particles/puff.json", json!({ "kind": "emitter", "radius": 1 })),
    ]);
    let mind = tree_file(parent("top", "sequence", [wait("rest"), call]));
    save(&folder.path().join("graphs/trees/mind.json"), &format!("\u{feff}// By hand.\r\n{mind}")).unwrap();
    folder
}

fn on_disk(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_file() {
            files.insert(path.clone(), std::fs::read(path).unwrap());
        } else if !path.ends_with("home") {
            files.extend(on_disk(&path));
        }
    }
    files
}

/// The project's own files, with the drafts in place of what is saved.
fn contents(project: Project) -> BTreeMap<PathBuf, (references::Kind, Json)> {
    let mut survey = Survey::new(project);
    survey.read_all(Reach::Everything).unwrap();
    let own = survey.files.into_iter().filter(|(_, file)| !file.is_built_in);
    own.map(|(path, file)| (path, (file.kind, file.root))).collect()
}

/// Every error, and every name in a tree that means nothing in a level that runs it.
fn dangling(project: &Project) -> Vec<String> {
    let mut problems = Problems::default();
    for (path, (kind, _)) in contents(project.clone()) {
        let document = project.read_file(&path, &mut problems).unwrap();
        match kind {
            references::Kind::Scenario | references::Kind::Manifest => {
                drop(crate::history::Scenario::read(&document, &path, project, &mut problems))
            }
            references::Kind::File(_) => Loader::new(&project.around(&path)).check(&document, &mut problems),
        }
    }
    let is_dangling = |it: &&crate::Problem| {
        it.severity == crate::Severity::Error || it.message.contains("signal") || it.message.contains("named")
    };
    problems.iter().filter(is_dangling).map(ToString::to_string).collect()
}

struct Session {
    workspace: Workspace,
    folder: PathBuf,
    /// What was on disk when the history began.
    first_bytes: BTreeMap<PathBuf, Vec<u8>>,
}

impl Session {
    fn start(folder: &Path) -> Self {
        let project = Project::open(folder, crate::registry());
        let workspace = Workspace::new(project, Some(&folder.join("home")));
        let mut session = Self { workspace, folder: folder.to_owned(), first_bytes: on_disk(folder) };
        session.enter(0);
        session
    }

    /// One of the files of a kind, which is opened.
    fn file(&mut self, kind: FileKind, pick: usize) -> FileId {
        let files = contents(self.workspace.drafted()).into_iter();
        let paths: Vec<_> =
            files.filter(|(_, it)| it.0 == references::Kind::File(kind)).map(|(path, _)| path).collect();
        self.workspace.open_file(kind, &crate::project::Origin::Disk(paths[pick % paths.len()].clone()))
    }

    fn enter(&mut self, pick: usize) {
        let file = self.file(FileKind::Level, pick);
        let path = self.workspace.store[file].path().to_str().unwrap().to_owned();
        let opened = self.workspace.drafted().open_level(&path, &mut Problems::default()).unwrap();
        self.workspace.enter_level(&opened.project, &opened.origin);
        self.workspace.place_inline_graphs(&opened.inline_graphs);
    }

    /// A graph that the project has or that its levels use, inline ones too.
    fn graph(&mut self, kind: FileKind, pick: usize) -> String {
        let catalogue = self.workspace.catalogue(kind).into_iter();
        let names: Vec<_> =
            catalogue.filter(|(name, place)| *place != "built in" || name == "monster").collect();
        self.workspace.open(&full_name(kind, &names[pick % names.len()].0)).unwrap()
    }

    /// Mostly one that has been edited.
    fn any_file(&self, pick: usize) -> FileId {
        let store = &self.workspace.store;
        let mut files: Vec<_> = store
            .drafts()
            .map(|(file, _)| file)
            .filter(|&it| {
                store.can_step(&it.into(), Way::Undo)
                    || store.can_step(&it.into(), Way::Redo)
                    || store[it].is_dirty()
            })
            .collect();
        files.extend(self.workspace.level_file());
        files[pick % files.len()]
    }

    fn entry(&self, field: &str) -> Use {
        let root = self.workspace.level_document(&mut Problems::default()).unwrap().root;
        Use::Entries(vec![JsonPath::to(&root, root.items_of(field)[0].span)])
    }

    fn edit(&mut self, action: usize, pick: usize, word: &str) {
        let level = self.workspace.level_file().unwrap();
        let (tree, circuit) = (self.graph(FileKind::Tree, pick), self.graph(FileKind::Circuit, pick));
        let node = |workspace: &Workspace, name: &str| {
            let nodes: Vec<_> = graph_edit::nodes(workspace.graphs.get(name).unwrap().root()).collect();
            nodes[pick / 7 % nodes.len()].clone()
        };
        let (node, port) = (node(&self.workspace, &tree), node(&self.workspace, &circuit));
        let id = graph_edit::id_of(&node);
        let (any, emitter) = (self.any_file(pick), self.file(FileKind::Emitter, 0));
        let [agent, wire] = ["agents", "circuits"].map(|field| self.entry(field));
        let workspace = &mut self.workspace;
        let named = workspace.named_ids(workspace.graphs.get(&tree).unwrap().home.file);
        let fits_level = named.iter().all(|id| workspace.has_signals(level, id));
        match action {
            0 => {
                _ = workspace.graphs.edit(&mut workspace.store, &tree, None, |tree| {
                    graph_edit::set_field(tree, id, &["note"], Some(word.into()))
                })
            }
            1 => workspace.level_mut().unwrap().edit_list("walls", None, |walls| {
                walls.push(json!({ "rect": [25, pick % 30, 1, 1] }).into())
            }),
            2 => workspace
                .store
                .edit(emitter, None, |content| content.set("radius", Some(json!(pick % 9 + 1).into()))),
            3 | 4 => _ = workspace.rename_graph(&tree, word),
            5 => _ = workspace.rename_graph(&circuit, word),
            6 => _ = workspace.rename(level, word),
            7 => _ = workspace.rename_node(&circuit, graph_edit::id_of(&port), word),
            8 if !workspace.has_signals(level, word) => {
                let gesture = workspace.store.revision();
                let mut draft = workspace.level_mut().unwrap();
                let old = graph_edit::id_of(&draft.field("props").unwrap().items()[0]).to_owned();
                draft.edit_list("props", Some(gesture), |props| props[0].set("id", word));
                workspace.follow_id(level, [&old, word], gesture).unwrap();
            }
            9 => {
                let mut nodes = NodeEditor::default();
                nodes.open(workspace, &tree);
                nodes.sheet.canvas.selection = [id.to_owned()].into();
                nodes.act(&Context::default(), workspace, Intent::Perform(Action::Extract));
            }
            10 if !tree.contains('#') && fits_level => workspace.assign(&agent, &tree).unwrap(),
            11 => {
                let entry = &workspace.level().unwrap().content().field("circuits").unwrap().items()[0];
                let name = full_name(FileKind::Circuit, entry.text_of("graph").unwrap());
                let name = workspace.open(&name).unwrap();
                workspace.copy_for(&wire, &name, "wire").unwrap();
            }
            12..=15 => _ = workspace.store.step(&any.into(), Way::Undo).unwrap(),
            16 | 17 => _ = workspace.store.step(&any.into(), Way::Redo).unwrap(),
            18 => workspace.store.revert(any.into()),
            _ => self.enter(pick),
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn no_run_of_edits_saves_failures_and_crashes_loses_anything(steps in prop::collection::vec((0..26_usize, 0..1000_usize, 0..6_usize), 4..28)) {
        let folder = project();
        let root = folder.path().canonicalize().unwrap();
        let mut session = Session::start(&root);
        prop_assert_eq!(dangling(&session.workspace.project), [""; 0]);
        for (action, pick, word) in steps {
            let (bytes, drafts) = (on_disk(&root), contents(session.workspace.drafted()));
            let file = session.any_file(pick);
            match action {
                0..20 => session.edit(action, pick, ["alpha", "Alpha", "beta", "mind", "limb", "link"][word]),
                20 | 21 => {
                    session.workspace.save(file).map_err(TestCaseError::fail)?;
                    let draft = &session.workspace.store[file];
                    let saved = Project::open(&root, crate::registry());
                    prop_assert!(!draft.is_dirty());
                    prop_assert!(!saved.has_file(draft.path()) || !draft.now().exists || on_disk(&root)[draft.path()] == *draft.content().bytes());
                }
                22 | 23 => {
                    session.workspace.store.use_disk(FailingDisk { writes_left: word.into(), dies: false });
                    if session.workspace.save(file).is_err() {
                        prop_assert!(on_disk(&root) == bytes);
                    }
                    session.workspace.store.use_disk(LocalDisk);
                }
                _ => {
                    session.workspace.store.keep_unsaved();
                    if action == 25 {
                        session.workspace.store.use_disk(FailingDisk { writes_left: word.into(), dies: true });
                        _ = session.workspace.save(file);
                    }
                    drop(session);
                    session = Session::start(&root);
                    prop_assert_eq!(dangling(&session.workspace.project), [""; 0]);
                    prop_assert_eq!(session.workspace.restore().copies, []);
                }
            }
            session.workspace.check();
            let own = |mut files: BTreeMap<PathBuf, (references::Kind, Json)>| {
                // A copy of a built-in file that says the same is as good as none.
                files.retain(|path, (_, root)| !path.ends_with("monster.json") || root.to_file_text() != include_str!("../../../graphs/trees/monster.json"));
                files
            };
            prop_assert!(action < 20 || own(contents(session.workspace.drafted())) == own(drafts), "{action} changed the drafts");
            prop_assert!(action >= 20 || on_disk(&root) == bytes);
            prop_assert_eq!(dangling(&session.workspace.drafted()), [""; 0], "in the drafts after {}", action);
            prop_assert_eq!(dangling(&session.workspace.project), [""; 0], "on disk after {}", action);
        }

        let store = &mut session.workspace.store;
        let files: Vec<_> = store.drafts().map(|(file, _)| file).collect();
        while let Some(&file) = files.iter().find(|&&file| store.can_step(&file.into(), Way::Undo)) {
            store.step(&file.into(), Way::Undo).map_err(TestCaseError::fail)?;
        }
        session.workspace.save_all().map_err(TestCaseError::fail)?;
        let mut now = on_disk(&session.folder);
        now.retain(|path, bytes| session.first_bytes.contains_key(path) || bytes != include_bytes!("../../../graphs/trees/monster.json"));
        let differing: Vec<_> = now.keys().chain(session.first_bytes.keys()).filter(|it| now.get(*it) != session.first_bytes.get(*it)).collect();
        prop_assert!(differing.is_empty(), "{differing:?}");
    }
}
