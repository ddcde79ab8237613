//! What is on from the start is no press, but for a `constant`.

use super::*;

/// The wave of a `pulse` that the node `x` feeds. Its circuit has the input `a`.
fn presses(nodes: &str, wires: &str, a: &str) -> String {
    let params =
        json!({ "d": { "seconds": 0.05 }, "on": { "on": true }, "both": { "on": 0.05, "off": 0.05 } });
    wave(&sketch(&format!("a:input {nodes} p:pulse"), &format!("{wires} x>p"), params), &[("a", a)], "p")
}

#[test]
fn a_not_presses_nothing_until_its_input_first_falls() {
    let json = sketch("a:input n:not p:pulse t:toggle", "a>n n>p n>t", json!({}));
    assert_eq!(["p", "t"].map(|node| wave(&json, &[("a", "0001100")], node)), ["0000010", "0000011"]);
}

#[test]
fn nothing_that_starts_on_is_a_press() {
    for kind in ["not", "nor", "nand", "xnor"] {
        assert_eq!(presses(&format!("x:{kind}"), "a>x", "0010"), "0001", "{kind}");
    }
    for kind in ["buffer", "or", "and", "xor"] {
        assert_eq!(presses(&format!("x:{kind}"), "a>x", "1101"), "0001", "{kind}");
    }
    assert_eq!(presses("x:latch", "a>x", "1101"), "0000");
    assert_eq!(presses("on:toggle x:buffer", "a>on on>x", "01010"), "00010");
    assert_eq!(presses("both:clock x:buffer", "both>x", "00000000"), "00000010");
}

#[test]
fn the_start_is_no_press_when_it_comes_late() {
    assert_eq!(presses("n:not d:delay x:buffer", "a>n n>d d>x", "0100000"), "0000010");
    assert_eq!(presses("n:not d:delay x:loop", "a>n n>d d>x", "0000000"), "0000000");
    assert_eq!(presses("d:delay n:not x:not", "a>d d>n n>x", "1111111"), "0000000");
}

#[test]
fn what_happens_while_the_start_is_on_its_way_is_a_press() {
    assert_eq!(presses("on:toggle d:delay x:and", "on>d d>x a>x", "01111"), "00010");
}

#[test]
fn a_cycle_presses_from_its_second_round() {
    assert_eq!(presses("x:not l:loop", "x>l l>x", "000000"), "001010");
}

#[test]
fn a_constant_is_a_start_signal_through_any_gates() {
    assert_eq!(presses("x:constant", "", "000"), "100");
    assert_eq!(presses("k:constant x:and", "k>x a>x", "111"), "100");
    assert_eq!(presses("k:constant d:delay x:buffer", "k>d d>x", "00000"), "00010");
    assert_eq!(presses("k:constant both:clock x:buffer", "k>both both>x", "000"), "100");
    // It changes nothing here, so this is on as it would be without it.
    assert_eq!(presses("k:constant x:nand", "k>x a>x", "000"), "000");
}

#[test]
fn a_constant_is_never_seen_to_be_off() {
    let json = sketch("a:input k:constant n:not l:latch", "k>n n>l", json!({}));
    assert_eq!(wave(&json, &[("a", "00")], "l"), "00");
}
