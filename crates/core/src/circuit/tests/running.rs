use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

#[test]
fn listeners_hear_the_first_value_then_each_change_and_no_glitch() {
    // The two ways into `same` differ in length, and always disagree once they have settled.
    let json = sketch(
        "a:input n1:not n2:not n3:not same:xor",
        "a>n1 n1>n2 n2>n3 n3>same a>same",
        json!({ "n1": { "notify": true } }),
    );
    let (mut board, mut heard) = (Board::new(compiled(&json)), Vec::new());
    assert!(board.listen("same") && !board.listen("nobody"));
    for (tick, on) in (1..).zip([false, false, true, true, false]) {
        board.set_input("a", on);
        board.tick(tick, |node, on| heard.push(format!("{tick}:{node}={on}")));
    }
    assert_eq!(heard, ["1:n1=true", "1:same=true", "3:n1=false", "5:n1=true"]);
}

static UPDATES: AtomicUsize = AtomicUsize::new(0);

struct Counted(Pin);

impl Gate for Counted {
    const INFO: GateInfo = GateInfo::new("counted", "Tests", "A buffer that counts its updates.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.pin("in", ""))
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        UPDATES.fetch_add(1, Ordering::Relaxed);
        inputs.is_on(self.0)
    }
}

#[test]
fn a_change_crosses_100_000_nodes_in_a_tick_and_no_other_node_is_visited() {
    const CHAIN: usize = 100_000;
    // Written from its end, so that file order is the worst order.
    let nodes: String = (1..=CHAIN).rev().map(|node| format!("n{node}:counted ")).collect();
    let wires: String = (0..CHAIN).map(|node| format!("n{node}>n{} ", node + 1)).collect();
    let json = sketch(&(nodes + "n0:input aside:input near:counted"), &(wires + "aside>near"), json!({}));
    let mut board = Board::new(Registry::new().add::<Counted>().compile("chain", &json.to_string()).unwrap());
    let mut updates = |tick, input| {
        board.set_input(input, true);
        board.tick(tick, |_, _| {});
        (UPDATES.swap(0, Ordering::Relaxed), board.is_on("n100000").unwrap(), board.is_idle(u64::MAX))
    };
    assert_eq!(updates(1, ""), (CHAIN + 1, false, true));
    assert_eq!(updates(2, ""), (0, false, true));
    assert_eq!(updates(3, "aside"), (1, false, true));
    assert_eq!(updates(4, "n0"), (CHAIN, true, true));
}

#[test]
fn an_edit_keeps_what_nodes_remember_and_presses_nothing() {
    let before = sketch("a:input t:toggle c:counter gone:latch", "a>t a>c a>gone", json!({}));
    let mut board = Board::new(compiled(&before));
    assert_eq!(wave_from(&mut board, 1, &[("a", "010101")], "t"), "011001");

    let after = sketch(
        "gone:toggle c:counter new:buffer t:toggle a:input",
        "a>new new>t new>c",
        json!({ "c": { "count": 4 } }),
    );
    let mut board = board.migrated(compiled(&after), 6);
    board.tick(6, |_, _| {});
    assert_eq!(["t", "c", "gone"].map(|node| board.is_on(node).unwrap()), [true, false, false]);
    assert_eq!(wave_from(&mut board, 7, &[("a", "01")], "c"), "01");
}

#[test]
fn a_delay_that_is_shortened_keeps_its_changes_in_order() {
    let delay =
        |seconds: f64| compiled(&sketch("a:input d:delay", "a>d", json!({ "d": { "seconds": seconds } })));
    let mut board = Board::new(delay(0.1));
    assert_eq!(wave_from(&mut board, 1, &[("a", "1")], "d"), "0");
    assert_eq!(wave_from(&mut board.migrated(delay(0.0), 1), 2, &[("a", "00000000")], "d"), "10000000");
}
