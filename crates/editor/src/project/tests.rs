//! A folder of trees, edited as the editor edits it.

use serde_json::{Value as Plain, json};
use tempfile::TempDir;

use super::{Folder, Project};
use crate::{document::FileKind, drafts::Way, graph_edit, link::GraphSource, tree::Registry};

fn tree(root: Plain) -> String {
    json!({ "kind": "tree", "root": root }).to_string()
}

/// `mind` runs `limb`.
fn trees() -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(
        folder.path().join("mind.json"),
        tree(json!({ "id": "call", "type": "subtree", "tree": "limb" })),
    )
    .unwrap();
    let limb = tree(json!({ "id": "nap", "type": "wait", "seconds": 1 }));
    std::fs::write(folder.path().join("limb.json"), format!("\u{feff}// By hand.\r\n{limb}")).unwrap();
    folder
}

fn open(folder: &TempDir) -> Folder<()> {
    let mut project = Folder::new(folder.path(), Registry::new());
    project.load("Mind").unwrap();
    project
}

fn read(folder: &TempDir, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(format!("{name}.json"))).unwrap()
}

fn nap_for(project: &mut Folder<()>, seconds: u32) {
    let (store, graphs) = project.drafts_mut();
    graphs
        .edit(store, "limb", None, |root| {
            graph_edit::set_field(root, "nap", &["seconds"], Some(json!(seconds).into()))
        })
        .unwrap();
}

/// The text of `mind` that the world would be given now, if any.
fn offered(project: &mut Folder<()>) -> Option<String> {
    project.check();
    project.drafts_mut().1.take_unapplied().into_iter().find_map(|source| match source {
        GraphSource::Tree(tree) if tree.name == "mind" => Some(tree.json.to_string()),
        _ => None,
    })
}

#[test]
fn a_missing_tree_is_an_error_and_a_broken_one_waits_to_be_mended() {
    let folder = trees();
    let mut project = Folder::new(folder.path(), Registry::<()>::new());
    let fault = project.load("mnid").unwrap_err().to_string();
    assert!(fault.contains("there is no tree named \"mnid\"") && fault.contains("mind"), "{fault}");

    let limb = read(&folder, "limb");
    std::fs::remove_file(folder.path().join("limb.json")).unwrap();
    assert_eq!(project.load("mind").unwrap().labels[0].id, "tree_has_errors");
    assert!(project.graphs().get("mind").unwrap().has_errors());
    std::fs::write(folder.path().join("limb.json"), limb).unwrap();
    project.poll();
    assert!(offered(&mut project).unwrap().contains("nap"));
}

#[test]
fn a_loaded_tree_is_news_once_for_each_change_whether_anything_runs_it_or_not() {
    let folder = trees();
    let mut project = open(&folder);
    let news = |project: &mut Folder<()>| {
        project.check();
        let sources: Vec<_> = project.graphs().iter().filter_map(|graph| graph.last_valid.clone()).collect();
        sources.iter().filter(|source| project.is_news_to_the_program(source)).count()
    };
    assert_eq!(news(&mut project), 0);
    nap_for(&mut project, 7);
    assert_eq!([news(&mut project), news(&mut project)], [1, 0]);
}

#[test]
fn unsaved_edits_move_with_their_folder() {
    let (folder, elsewhere) = (trees(), TempDir::new().unwrap());
    let mut project = open(&folder);
    nap_for(&mut project, 7);
    project.poll();
    drop(project);
    let moved = elsewhere.path().join("moved");
    std::fs::rename(folder.path(), &moved).unwrap();
    let mut project = Folder::new(&moved, Registry::<()>::new());
    project.restore();
    assert!(project.load("mind").unwrap().source().json.contains("\"seconds\":7"));
}

#[test]
fn an_edit_or_a_new_file_of_a_subtree_reaches_the_world_and_a_broken_one_does_not() {
    let folder = trees();
    let mut project = open(&folder);
    assert_eq!(offered(&mut project), None);
    nap_for(&mut project, 7);
    assert!(offered(&mut project).unwrap().contains("\"seconds\":7"));
    let mind = project.graphs().get("mind").unwrap().home.file;
    project.save(mind).unwrap();
    assert!(read(&folder, "limb").contains("// By hand.") && read(&folder, "limb").contains('7'));

    for node in [json!({ "id": "nap", "type": "wait", "seconds": 9 }), json!({ "type": "nonsense" })] {
        std::fs::write(folder.path().join("limb.json"), tree(node)).unwrap();
        project.poll();
        project.poll();
        assert!(offered(&mut project).unwrap().contains("\"seconds\":9"));
    }
}

#[test]
fn a_subtree_is_renamed_with_its_users_and_a_tree_that_the_program_loads_is_not() {
    let folder = trees();
    let mut project = open(&folder);
    assert!(project.rename_graph("mind", "brain").unwrap_err().contains("The program loads mind"));
    assert!(project.rename_graph("limb", "MIND").unwrap_err().contains("already"));
    assert_eq!(project.rename_graph("limb", "arm").unwrap().len(), 1);
    assert_eq!(Vec::from_iter(project.catalogue(FileKind::Tree).into_keys()), ["arm", "mind"]);
    project.save_all().unwrap();
    assert!(read(&folder, "mind").contains("arm") && !folder.path().join("limb.json").exists());

    project.check();
    let topic = project.graphs().get("arm").unwrap().home.topic();
    project.drafts_mut().0.step(&topic, Way::Undo).unwrap();
    project.save_all().unwrap();
    assert!(read(&folder, "mind").contains("limb") && !folder.path().join("arm.json").exists());
    open(&folder);
}

#[test]
fn the_edits_of_two_crashes_both_come_back() {
    let folder = trees();
    for seconds in [4, 5] {
        let mut project = open(&folder);
        nap_for(&mut project, seconds);
        project.poll();
    }
    let mut project = open(&folder);
    assert_eq!(project.restore().copies, [("limb".to_owned(), "limb_2".to_owned())]);
    project.save_all().unwrap();
    assert!(read(&folder, "limb").contains('4') && read(&folder, "limb_2").contains('5'));
    assert!(!open(&folder).store().recovery.has_offers());
}
