//! `attach`'s refusals, and `check` and `schema` on another program's trees.

use std::{path::Path, process::Command};

use glassmind::{
    ValueType,
    link::Vocabulary,
    tree::{Behavior, NodeInfo, Params, Registry, Status, Tick},
};
use serde_json::json;
use tempfile::TempDir;

/// The exit code, and what it wrote to stdout and stderr.
fn glassmind(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_glassmind"));
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("GLASSMIND_TOKEN");
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
#[cfg(feature = "app")]
fn a_wrong_version_or_a_wrong_kind_of_server_gets_one_line() {
    use std::{
        io::{Read, Write},
        net::TcpListener,
    };

    let folder = TempDir::new().unwrap();
    let answers = [
        ("GLASSMIND-LINK 99 version\n", "speaks version 99"),
        ("HTTP/1.1 400 Bad Request\r\n\r\n", "is not a Glassmind program"),
        ("GLASSMIND-LINK 1 token\n", "the token is missing or wrong"),
    ];
    for (answer, expected) in answers {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = server.local_addr().unwrap().port();
        let answering = std::thread::spawn(move || {
            let (mut stream, _) = server.accept().unwrap();
            assert!(stream.read(&mut [0; 512]).unwrap() > 0);
            stream.write_all(answer.as_bytes()).unwrap();
        });
        let (code, _, told) = glassmind(folder.path(), &format!("attach {port}"));
        assert!(code == 1 && told.lines().count() == 1 && told.contains(expected), "{told}");
        answering.join().unwrap();
    }
    std::fs::write(folder.path().join("a.trace"), "{}").unwrap();
    let (code, _, told) = glassmind(folder.path(), "attach --trace a.trace");
    assert!(code == 1 && told.contains("it is no trace"), "{told}");
}

struct Brew;

impl Behavior<()> for Brew {
    const INFO: NodeInfo = NodeInfo::leaf("brew", "Kitchen", "Makes tea.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        params.number("degrees", "How hot.").range(0.0, 100.0, "°C").required();
        Self
    }

    fn update(&self, _: &mut (), _: &mut Tick<()>) -> Status {
        Status::Success
    }
}

#[test]
fn another_programs_trees_are_checked_and_have_a_schema() {
    let folder = TempDir::new().unwrap();
    let mut registry = Registry::<()>::new();
    registry.add::<Brew>().add_key("pot.cups", ValueType::Number, "");
    Vocabulary::of(&registry).write(folder.path().join("nodes.json")).unwrap();
    let write = |name: &str, root| {
        let tree = json!({ "kind": "tree", "root": root });
        std::fs::write(folder.path().join(name), tree.to_string()).unwrap();
        tree
    };
    write("day.json", json!({ "type": "subtree", "tree": "tea", "while": "pot.cups < 2" }));
    let good = write("tea.json", json!({ "type": "brew", "degrees": 80 }));
    let (code, _, told) = glassmind(folder.path(), "check --nodes nodes.json .");
    assert_eq!((code, told.trim()), (0, "checked 2 files: 0 errors, 0 warnings"));

    let hot = write("tea.json", json!({ "type": "brew", "degrees": 180, "while": "self.health > 0" }));
    let foreign = write("walk.json", json!({ "type": "move_to", "target": [1, 1] }));
    let (code, found, _) = glassmind(folder.path(), "check --nodes nodes.json .");
    assert!(
        code == 1 && ["0 to 100", "self.health", "unknown node type"].iter().all(|it| found.contains(it)),
        "{found}"
    );

    let (_, schema, _) = glassmind(folder.path(), "schema tree --nodes nodes.json");
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("file:///tree.json", serde_json::from_str(&schema).unwrap()).unwrap();
    let schema = compiler.compile("file:///tree.json", &mut schemas).unwrap();
    assert_eq!(
        [good, hot, foreign].map(|tree| schemas.validate(&tree, schema).is_ok()),
        [true, false, false]
    );
    assert_eq!(glassmind(folder.path(), "check --nodes tea.json .").0, 1);
}
