use super::*;

/// One node `g`, with an input wired to each of these pins.
fn gate(kind: &str, params: Plain, pins: &[(&str, &str)]) -> String {
    let ids: Vec<_> = (0..pins.len()).map(|index| format!("i{index}")).collect();
    let nodes: String = ids.iter().map(|id| format!("{id}:input ")).collect();
    let wires: String = ids.iter().zip(pins).map(|(id, (pin, _))| format!("{id}>g.{pin} ")).collect();
    let inputs: Vec<_> = ids.iter().zip(pins).map(|(id, (_, digits))| (id.as_str(), *digits)).collect();
    wave(&sketch(&format!("{nodes}g:{kind}"), &wires, json!({ "g": params })), &inputs, "g")
}

#[test]
fn logic_gates_have_their_truth_tables() {
    let three = [("in", "01010101"), ("in", "00110011"), ("in", "00001111")];
    for (kind, table) in [
        ("and", "00000001"),
        ("nand", "11111110"),
        ("or", "01111111"),
        ("nor", "10000000"),
        ("xor", "01101001"),
        ("xnor", "10010110"),
        ("at_least", "00010111"),
    ] {
        assert_eq!(gate(kind, json!({}), &three), table, "{kind}");
    }
    assert_eq!(gate("not", json!({}), &[("in", "01")]), "10");
    assert_eq!(gate("buffer", json!({}), &[("in", "01")]), "01");
}

#[test]
fn nodes_with_no_wires_open_no_doors() {
    let json = sketch("i:input a:and o:or k:constant z:constant", "", json!({ "z": { "on": false } }));
    assert_eq!(["a", "o", "k", "z"].map(|node| wave(&json, &[("i", "0")], node)), ["0", "0", "1", "0"]);
}

#[test]
fn a_latch_remembers_and_its_reset_wins() {
    assert_eq!(gate("latch", json!({}), &[("set", "0100110"), ("reset", "0001100")]), "0110011");
}

#[test]
fn a_toggle_flips_on_each_press_of_any_wire() {
    assert_eq!(gate("toggle", json!({}), &[("flip", "011111010"), ("flip", "000100000")]), "011000011");
    assert_eq!(gate("toggle", json!({ "on": true }), &[("flip", "01001"), ("reset", "00010")]), "10010");
}

#[test]
fn a_delay_repeats_even_a_pulse_that_is_shorter_than_itself() {
    assert_eq!(gate("delay", json!({ "seconds": 0.05 }), &[("in", "101100000")]), "000101100");
    assert_eq!(gate("loop", json!({}), &[("in", "11010")]), "01101");
}

#[test]
fn a_pulse_lasts_its_time_from_the_latest_press() {
    assert_eq!(gate("pulse", json!({}), &[("in", "011101")]), "010001");
    assert_eq!(gate("pulse", json!({ "seconds": 0.05 }), &[("in", "01010000111111")]), "01111100111000");
}

#[test]
fn a_clock_starts_afresh_each_time_that_it_is_run() {
    let times = json!({ "on": 2.0 / 60.0, "off": 1.0 / 60.0 });
    assert_eq!(gate("clock", times.clone(), &[("run", "011111110111")]), "011011010110");
    assert_eq!(
        wave(&sketch("i:input g:clock", "", json!({ "g": times })), &[("i", "0000000")], "g"),
        "1101101"
    );
}

#[test]
fn a_counter_counts_up_and_down_and_can_wrap() {
    let pins = [("up", "01010100010"), ("down", "00000010000"), ("reset", "00000000001")];
    assert_eq!(gate("counter", json!({}), &pins), "00000100010");
    assert_eq!(gate("counter", json!({ "count": 2, "wrap": true }), &[("up", "010101010")]), "000110011");
}

#[test]
fn a_sequence_opens_only_for_its_order() {
    let opens = |presses: &str| {
        let digits = |key| {
            presses.chars().map(|press| if press == key || press == '*' { "01" } else { "00" }).collect()
        };
        let [a, b, wrong, reset]: [String; 4] = ['a', 'b', 'x', 'r'].map(digits);
        let reset = if presses.contains('*') { "0".repeat(reset.len()) } else { reset };
        let pins = [("a", &*a), ("b", &*b), ("wrong", &*wrong), ("reset", &*reset)];
        gate("sequence", json!({ "order": ["a", "a", "b"] }), &pins).ends_with('1')
    };
    for presses in ["aab", "aaab", "baab", "aabxb", "aabraab"] {
        assert!(opens(presses), "{presses}");
    }
    for presses in ["ab", "aba", "aaxb", "aarb", "aabr", "***"] {
        assert!(!opens(presses), "{presses}");
    }
}

#[test]
fn loops_of_one_channel_all_give_what_any_of_them_was_given() {
    let channel = json!({ "channel": "bell" });
    let json = sketch(
        "a:input b:input x:loop y:loop z:loop",
        "a>x b>y",
        json!({ "x": channel, "y": channel, "z": channel }),
    );
    for watched in ["x", "y", "z"] {
        assert_eq!(wave(&json, &[("a", "10000"), ("b", "00100")], watched), "01010");
    }
}
