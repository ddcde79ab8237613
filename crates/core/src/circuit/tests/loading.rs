use super::*;
use crate::document::Problems;

/// Each problem as the text that it marks, and its message.
fn marked(text: &str, problems: &Problems) -> Vec<String> {
    let mark = |span: crate::document::Span| text.get(span.start as usize..span.end as usize).unwrap_or("");
    problems.iter().map(|problem| format!("{} {}", mark(problem.span), problem.message)).collect()
}

fn errors(json: &Plain) -> Vec<String> {
    let text = json.to_string();
    marked(&text, &Registry::new().compile("test", &text).err().unwrap())
}

#[test]
fn every_mistake_in_a_file_is_reported_once_at_its_place() {
    let json = sketch(
        "a:input b:input l:latch n:not q:nad d:delay a:or",
        "b>l.sit b>n l>n l>b ghost>l q>l b>q.x",
        json!({ "d": { "seconds": -1, "secs": 2 } }),
    );
    assert_eq!(
        errors(&json),
        [
            "\"nad\" unknown node type \"nad\"",
            "-1 \"seconds\" cannot be the number -1",
            "\"secs\" unknown field \"secs\" in this delay node",
            "\"a\" duplicate id \"a\"",
            "\"l.sit\" \"l\" has no pin \"sit\" for a wire to enter by",
            "[\"l\",\"n\"] \"n\" takes one wire, and already has one",
            "\"b\" no wire can enter \"b\"",
            "\"ghost\" no node has the id \"ghost\"",
        ]
    );
}

#[test]
fn a_cycle_with_no_delay_lists_its_nodes() {
    let nodes = "i:input a:or b:not c:latch fine:not back:loop me:or";
    assert_eq!(
        errors(&sketch(nodes, "i>a a>b b>c c>a fine>back back>fine me>me", json!({}))),
        [
            "\"a\" these nodes form a cycle with no delay in it: a > b > c > a",
            "\"me\" these nodes form a cycle with no delay in it: me > me",
        ]
    );
}

#[test]
fn an_unfinished_circuit_only_warns_and_its_layout_is_no_part_of_what_runs() {
    let mut json = sketch("a:input x:xor out:output", "a>x a>x", json!({}));
    let plain_source = compiled(&json).source().clone();
    json["layout"] = json!({ "a": [0, 0], "gone": [1, 1] });
    json["notes"] = json!([{ "text": "Hi" }]);
    let (text, mut problems) = (json.to_string(), Problems::default());
    let document = crate::document::Document::from_text("test", &text, &mut problems).unwrap();
    let no_files = &mut crate::circuit::registry::GivenCircuits(&[]);
    let circuit =
        compile(&Registry::new(), "test", &document, &document.root, no_files, &mut problems).unwrap();
    assert_eq!(
        marked(&text, &problems),
        [
            "\"out\" nothing is wired to \"out\"",
            "[\"a\",\"x\"] this wire is given twice, and counts once",
            "\"gone\" no node has the id \"gone\"",
        ]
    );
    assert_eq!(circuit.source(), &plain_source);
}

fn half_adder() -> String {
    let nodes = "a:input b:input x:xor y:and sum:output carry:output";
    sketch(nodes, "a>x b>x a>y b>y x>sum y>carry", json!({})).to_string()
}

#[test]
fn a_circuit_is_a_node_of_another_and_the_source_needs_no_other_file() {
    let half = json!({ "graph": "half" });
    let json = sketch(
        "a:input b:input c:input h1:circuit h2:circuit carry:or",
        "a>h1.a b>h1.b h1>h2 c>h2.b h1.carry>carry h2.carry>carry",
        json!({ "h1": half, "h2": half }),
    );
    let adder = Registry::new().compile_with("adder", &json.to_string(), &[("half", &half_adder())]).unwrap();
    let inputs = [("a", "01010101"), ("b", "00110011"), ("c", "00001111")];
    for circuit in [Registry::new().compile_source(adder.source()).unwrap(), adder] {
        let wave = |watched| wave_from(&mut Board::new(circuit.clone()), 1, &inputs, watched);
        assert_eq!(
            ["h2.sum", "h2", "carry", "h1/y"].map(wave),
            ["01101001", "01101001", "00010111", "00010001"]
        );
    }
}

#[test]
fn a_circuit_cannot_include_itself_or_grow_without_bound() {
    let uses = |name: &str, count: usize| {
        let nodes: Vec<_> = (0..count)
            .map(|id| json!({ "id": format!("n{id}"), "type": "circuit", "graph": name }))
            .collect();
        json!({ "kind": "circuit", "nodes": nodes, "note": "x".repeat(100_000) }).to_string()
    };
    let problems = Registry::new().compile_with("a", &uses("b", 1), &[("b", &uses("a", 1))]).err().unwrap();
    assert!(problems.to_string().contains("includes itself: a > b > a"), "{problems}");

    let files: Vec<_> = (0..20)
        .map(|depth| (format!("d{depth}"), uses(&format!("d{}", depth + 1), 10 * usize::from(depth < 19))))
        .collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let problems = Registry::new().compile_with("top", &uses("d0", 1), &files).err().unwrap();
    assert!(problems.to_string().contains("is larger than 64 MiB"), "{problems}");
}

/// The errors of `c0`, where each circuit holds the next twice and the last has these nodes.
fn doubling(levels: usize, last: Plain) -> Vec<String> {
    let mut files = Vec::new();
    for level in 0..levels {
        let next = json!({ "graph": format!("c{}", level + 1) });
        let json =
            sketch("i:input o:output a:circuit b:circuit", "i>a a>b b>o", json!({ "a": next, "b": next }));
        files.push((format!("c{level}"), json.to_string()));
    }
    files.push((format!("c{levels}"), last.to_string()));
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let problems = Registry::new().compile_with("c0", files[0].1, &files).err().unwrap();
    problems.iter().map(|problem| format!("{}: {}", problem.file, problem.message)).collect()
}

#[test]
fn circuits_that_double_are_refused_in_the_outermost_file() {
    let wire = || sketch("i:input o:output", "i>o", json!({}));
    let refusal = "c0: with the circuits in it expanded, the circuit \"c0\"";
    assert_eq!(doubling(29, wire()), [format!("{refusal} has more than 500000 nodes")]);
    assert_eq!(doubling(33, wire()), [format!("{refusal} is more than 32 circuits deep")]);
    assert_eq!(doubling(5_000, wire()), [format!("{refusal} is more than 32 circuits deep")]);
}

#[test]
fn an_error_under_circuits_that_double_is_told_with_the_way_to_it() {
    let found = doubling(15, sketch("i:input o:output n:nad", "i>o", json!({})));
    assert!(found.contains(&"c15: unknown node type \"nad\"".to_owned()), "{found:?}");
    assert_eq!(found[..2], ["c0: the circuit \"c1\" has errors"; 2]);
}

#[test]
fn a_nodes_pins_follow_from_its_parameters() {
    let pins = Registry::new()
        .gate_type("Sequence")
        .unwrap()
        .pins_of(&json!({ "order": ["red", "blue", "red"] }).into());
    assert_eq!(
        pins.iter().map(|pin| pin.name.as_str()).collect::<Vec<_>>(),
        ["red", "blue", "wrong", "reset"]
    );
}
