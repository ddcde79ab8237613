use std::path::Path;

use serde_json::{Value as Plain, json};

use super::Subject;
use crate::{
    Problems, Project,
    document::{Document, FileKind, files},
    project::{
        Loader,
        mutations::{Mutator, shipped},
    },
    registry,
    tree::{Behavior, NodeInfo, Params, Status, Tick},
    world::Mind,
};

const LEVEL: Subject = Subject::Content(FileKind::Level);
const TREE: Subject = Subject::Content(FileKind::Tree);

/// Compiling a schema also holds it against the draft's own.
fn validator_in(subject: Subject, project: &Project) -> impl Fn(&Plain) -> Result<(), String> + use<> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:glassmind", subject.schema(project)).unwrap();
    let index = compiler.compile("urn:glassmind", &mut schemas).unwrap_or_else(|error| panic!("{error:#}"));
    move |json| schemas.validate(json, index).map_err(|error| format!("{error:#}"))
}

fn validator(subject: Subject) -> impl Fn(&Plain) -> Result<(), String> {
    validator_in(subject, &Project::built_in(registry()))
}

fn loader_problems(project: &Project, json: &Plain) -> Problems {
    let mut problems = Problems::default();
    let document = Document::from_text("file.json", &json.to_string(), &mut problems).unwrap();
    Loader::new(project).check(&document, &mut problems);
    problems
}

fn files_in(folder: &str) -> Vec<String> {
    let paths = files::entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    assert!(!paths.is_empty(), "{folder}");
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn all_shipped_content_fits_its_schema_and_no_other() {
    for kind in FileKind::ALL {
        let validate = validator(Subject::Content(kind));
        for (its_kind, name, json) in shipped() {
            let result = validate(&json);
            assert_eq!(result.is_ok(), its_kind == kind, "{name} as {kind:?}: {result:?}");
        }
    }
}

#[test]
fn the_starter_project_the_scenarios_and_all_recorded_input_fit_their_schemas() {
    for kind in [FileKind::Level, FileKind::Tree, FileKind::Circuit, FileKind::Archetype] {
        let validate = validator(Subject::Content(kind));
        for text in files_in(&format!("starter/{}", kind.folder())) {
            validate(&serde_json::from_str(&text).unwrap()).unwrap();
        }
    }
    let validate = validator(Subject::Scenario);
    let sample = include_str!("../../tests/samples/v1-scenario.json").to_owned();
    for text in files_in("tests/scenarios").into_iter().chain([sample]) {
        validate(&serde_json::from_str(&text).unwrap()).unwrap();
    }
    assert!(
        validate(&json!({ "kind": "scenario", "level": "wilds", "expect": [{ "outcome": "draw" }] }))
            .is_err()
    );
    let validate = validator(Subject::Input);
    for line in files_in("tests/inputs").iter().flat_map(|text| text.lines()) {
        validate(&serde_json::from_str(line).unwrap()).unwrap();
    }
    assert!(validate(&json!({ "tick": 1, "stance": "fly" })).is_err());
}

#[test]
fn a_file_that_the_loader_refuses_for_its_form_does_not_fit() {
    let level = |field: &str, value: Plain| json!({ "kind": "level", "size": [9, 9], field: value });
    let tree = |root: Plain| json!({ "kind": "tree", "root": root });
    let circuit = |node: Plain| json!({ "kind": "circuit", "nodes": [node] });
    let inline = json!({ "tree": { "root": { "type": "wait", "seconds": [] } } });
    let wrong = [
        json!({ "kind": "level" }),
        level("ambient", json!(2)),
        level("version", json!(2)),
        level("wals", json!([])),
        level("walls", json!([{ "rect": [1, 1, 1] }])),
        level("walls", json!([{ "material": "glass" }])),
        level("lights", json!([{ "type": "point", "at": [1, 1], "angle": 30 }])),
        level("props", json!([{ "type": "portal", "at": [1, 1] }])),
        level("props", json!([{ "type": "lever" }])),
        level("props", json!([{ "type": "lever", "at": [1, 1], "id": "a.b" }])),
        level("agents", json!([{ "at": [1, 1], "archetype": inline }])),
        level("circuits", json!([{ "graph": { "nodes": [{ "id": "a", "type": "wait" }] } }])),
        tree(json!({ "type": "wiat" })),
        tree(json!({ "type": "wait", "seconds": "two" })),
        tree(json!({ "type": "wait", "secs": 2 })),
        tree(json!({ "type": "wait", "children": [{ "type": "wait" }] })),
        tree(json!({ "type": "invert" })),
        tree(json!({ "type": "sequence", "children": [{ "type": "move_to" }] })),
        circuit(json!({ "type": "and" })),
        circuit(json!({ "id": "a", "type": "constant", "on": "$key" })),
        json!({ "kind": "archetype", "color": "red" }),
        json!({ "kind": "emitter", "shape": "cube" }),
        json!({ "kind": "adventure", "quests": [{ "id": "q" }] }),
    ];
    let project = Project::built_in(registry());
    let validators = FileKind::ALL.map(|kind| (kind, validator(Subject::Content(kind))));
    for json in wrong {
        let (_, validate) = validators.iter().find(|(kind, _)| json["kind"] == kind.keyword()).unwrap();
        assert!(loader_problems(&project, &json).has_errors(), "{json}");
        assert!(validate(&json).is_err(), "{json}");
    }
}

#[test]
fn a_mutated_file_that_the_loader_takes_still_fits() {
    let (project, mut mutator) = (Project::built_in(registry()), Mutator::new(2));
    let validators = FileKind::ALL.map(|kind| (kind, validator(Subject::Content(kind))));
    let mut taken = 0;
    for (kind, name, json) in shipped() {
        let (_, validate) = validators.iter().find(|(known, _)| *known == kind).unwrap();
        for _ in 0..6 {
            let (mutant, change) = mutator.changed(&json);
            if loader_problems(&project, &mutant).is_empty() {
                validate(&mutant).unwrap_or_else(|error| panic!("{name}, {change}: {error}"));
                taken += 1;
            }
        }
    }
    assert!(taken > 30, "{taken}");
}

#[test]
fn a_field_comes_with_its_help_unit_and_default() {
    let schema = LEVEL.schema(&Project::built_in(registry()));
    let speed = &schema["definitions"]["archetype"]["properties"]["speed"];
    assert_eq!(speed["description"], "Its pace, where a node gives none. Unit: m/s.");
    assert_eq!(speed["default"], 3);
}

#[test]
fn a_node_type_from_another_crate_is_in_the_schema() {
    struct Bow;
    impl Behavior<Mind> for Bow {
        const INFO: NodeInfo = NodeInfo::leaf("bow", "Manners", "Bows.");
        type Memory = ();

        fn new(params: &mut Params) -> Self {
            params.number("depth", "How low.").range(0.0, 90.0, "°").or(30);
            Self
        }

        fn update(&self, _: &mut (), _: &mut Tick<Mind>) -> Status {
            Status::Success
        }
    }
    let bow = |depth: Plain| json!({ "kind": "tree", "root": { "type": "bow", "depth": depth } });
    assert!(validator(TREE)(&bow(json!(45))).is_err());
    let mut registry = registry();
    registry.add::<Bow>();
    let validate = validator_in(TREE, &Project::built_in(registry));
    assert_eq!(
        [json!(45), json!("$rank"), json!(91)].map(|depth| validate(&bow(depth)).is_ok()),
        [true, true, false]
    );
}
