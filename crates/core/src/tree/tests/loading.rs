use super::*;

fn faults(text: &str, subtrees: &[(&str, &str)]) -> Vec<String> {
    let problems = registry().compile_with("main", text, subtrees).unwrap_err();
    problems
        .iter()
        .map(|p| format!("{}:{}:{} {} / {}", p.file, p.line, p.column, p.message, p.remedy))
        .collect()
}

fn calling(name: &str, times: usize) -> String {
    let calls = vec![json!({ "type": "subtree", "tree": name }); times];
    json!({ "kind": "tree", "root": { "type": "sequence", "children": calls } }).to_string()
}

#[test]
fn every_problem_in_a_tree_is_found_at_once() {
    let text = r#"{ "kind": "tree", "keys": { "post": { "type": "point" } }, "root": { "type": "Sequence", "children": [
{ "type": "wiat", "children": [{ "type": "invert" }] },
{ "id": "a", "type": "wait", "secs": 1 },
{ "id": "a", "type": "wait", "seconds": "$post" },
{ "type": "check", "if": "x = 1" },
{ "type": "set", "key": "self.at", "value": 1 },
{ "type": "scripted", "results": "RX" },
{ "type": "subtree", "tree": "../secret" }, 5 ] } }"#;
    let expected = [
        "main:2:11 unknown node type \"wiat\" / did you mean \"wait\"?",
        "main:2:42 invert is a decorator, and needs exactly one child / give it a child",
        "main:3:30 unknown field \"secs\" in this wait node / did you mean \"seconds\"?",
        "main:4:9 duplicate id \"a\" / rename this node or the one on line 3",
        "main:4:41 \"seconds\" cannot be a point / give it a number from 0 to 10000000 (s)",
        "main:5:29 `=` has no meaning here / compare with `==`",
        "main:6:26 \"self.at\" has a dot, but is not one of the engine's keys / use a key of your own, with no dot in its name",
        "main:7:34 \"results\" must be one or more of the letters R, S and F / write, for example, \"RRS\"",
        "main:8:30 \"../secret\" cannot be a name: it contains '.' / give the file's name alone, with no folder and no .json",
        "main:8:45 an entry of \"children\" cannot be the number 5 / write a node, {\"type\": …}",
    ];
    assert_eq!(faults(text, &[]), expected);
}

#[test]
fn habits_from_other_tools_get_the_remedy_that_fits() {
    let remedy = |node: Plain| {
        faults(&json!({ "kind": "tree", "root": node }).to_string(), &[])[0]
            .split_once(" / ")
            .unwrap()
            .1
            .to_owned()
    };
    assert_eq!(
        remedy(json!({ "type": "set", "key": "n", "value": "$n + 1" })),
        "to compute a value, write \"=n + 1\""
    );
    assert_eq!(remedy(json!({ "type": "check", "if": "post.y > 1" })), "write post[1] in an expression");
    assert!(
        remedy(json!({ "type": "wait", "seconds": "pause" })).starts_with("write \"$pause\" to read a key")
    );
}

#[test]
fn a_subtree_that_includes_itself_is_refused_with_the_chain() {
    let found = faults(&calling("a", 1), &[("a", &calling("b", 1)), ("b", &calling("a", 1))]);
    assert_eq!(found.len(), 1);
    assert!(found[0].starts_with("b:1:79 the tree \"a\" includes itself: a > b > a"), "{found:?}");
}

#[test]
fn subtrees_that_multiply_are_refused_at_the_limit() {
    let mut files: Vec<_> =
        (0..20).map(|level| (format!("t{level}"), calling(&format!("t{}", level + 1), 10))).collect();
    files.push(("t20".to_owned(), json!({ "kind": "tree", "root": { "type": "wait" } }).to_string()));
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let found = faults(&calling("t0", 1), &files);
    assert!(found.len() == 1 && found[0].contains("has more than 100000 nodes"), "{found:?}");
}

/// Each of `t0` and so on calls the next twice, and has an id that every node below would carry.
fn doubling(levels: usize) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for level in 0..levels {
        let call =
            |id: &str| json!({ "id": id.repeat(128), "type": "subtree", "tree": format!("t{}", level + 1) });
        let root = json!({ "type": "sequence", "children": [call("a"), call("b")] });
        files.push((format!("t{level}"), json!({ "kind": "tree", "root": root }).to_string()));
    }
    files.push((format!("t{levels}"), json!({ "kind": "tree", "root": { "type": "wait" } }).to_string()));
    files
}

fn borrowed(files: &[(String, String)]) -> Vec<(&str, &str)> {
    files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect()
}

#[test]
fn subtrees_that_double_are_refused_at_the_call_in_the_outermost_file() {
    for (levels, excess) in [(60, "has more than 100000 nodes"), (5_000, "is more than 128 nodes deep")] {
        let found = faults(&calling("t0", 1), &borrowed(&doubling(levels)));
        let expected = format!("main:1:79 with its subtrees expanded, the tree \"main\" {excess}");
        assert!(found.len() == 1 && found[0].starts_with(&expected), "{found:?}");
    }
}

#[test]
fn detached_subtrees_that_double_or_include_themselves_do_not_stop_a_tree() {
    let mut files = doubling(60);
    files.push(("again".to_owned(), calling("again", 2)));
    for name in ["t0", "again"] {
        let detached = json!([{ "type": "subtree", "tree": name }]);
        let tree = json!({ "kind": "tree", "root": { "type": "wait" }, "detached": detached });
        let tree = registry().compile_with("main", &tree.to_string(), &borrowed(&files)).unwrap();
        assert_eq!(tree.labels.len(), 1);
    }
}

#[test]
fn subtrees_that_all_include_each_other_are_refused_for_that() {
    let calls: Vec<_> =
        (0..14).map(|other| json!({ "type": "subtree", "tree": format!("t{other}") })).collect();
    let text = json!({ "kind": "tree", "root": { "type": "sequence", "children": calls } }).to_string();
    let files: Vec<_> = (0..14).map(|number| (format!("t{number}"), text.clone())).collect();
    let found = faults(&calling("t0", 1), &borrowed(&files));
    assert!(found.iter().any(|fault| fault.contains("includes itself: t0 > t1 > t0")), "{found:?}");
}

#[test]
fn the_deepest_tree_runs_and_one_deeper_is_refused() {
    let nested = |depth| {
        (1..depth).fold(probe("a", "S"), |child, _| json!({ "type": "force_success", "children": [child] }))
    };
    assert_eq!(Runner::new(nested(128)).results(1), "S");
    let found = faults(&json!({ "kind": "tree", "root": nested(129) }).to_string(), &[]);
    assert!(found[0].contains("is more than 128 nodes deep"), "{found:?}");
}

#[test]
fn a_newer_version_gets_one_message() {
    let found = faults(r#"{ "version": 2, "kind": "tree", "future": 1 }"#, &[]);
    assert_eq!(
        found,
        [
            "main:1:14 this is format version 2, and this Glassmind reads up to version 1 / open it with a newer Glassmind"
        ]
    );
}

#[test]
fn faulty_detached_nodes_do_not_stop_a_tree_and_keep_their_ids() {
    let detached = json!([{ "id": "wait_1", "type": "nonsense" }, { "type": "subtree", "tree": "missing" }]);
    let mut runner = Runner::new(json!({ "root": { "type": "wait" }, "detached": detached }));
    runner.tick();
    assert_eq!(runner.active(), ["wait_2"]);
    let from_source = registry().compile_source(runner.task.tree().source()).unwrap();
    assert_eq!(from_source.labels[0].id.as_str(), "wait_2");
    assert_eq!(from_source.source(), runner.task.tree().source());
}
