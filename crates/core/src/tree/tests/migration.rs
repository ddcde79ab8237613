use super::*;

fn wait(seconds: f64) -> Plain {
    json!({ "type": "wait", "seconds": seconds })
}

#[test]
fn nodes_that_remain_keep_their_state_and_removed_ones_exit() {
    let timer = with(wait(0.1), "id", "timer");
    let mut runner = Runner::new(parent("top", "parallel", [timer.clone(), probe("old", "R")]));
    runner.set("mood", "calm");
    runner.results(4);
    assert_eq!(runner.edit(parent("top", "parallel", [probe("new", "S"), timer])), "!old");
    assert_eq!(runner.active(), ["top", "timer"]);
    assert_eq!(runner.tick(), "R +new new=S -new");
    assert_eq!(runner.results(2), "RS", "the timer ends six ticks after it first started");
    assert_eq!(runner.key("mood"), "'calm'");
}

#[test]
fn a_decorator_put_above_a_running_leaf_takes_it_over() {
    let mut runner = Runner::new(probe("work", "R"));
    runner.results(10);
    assert_eq!(runner.edit(with(parent("limit", "timeout", [probe("work", "R")]), "seconds", 0.05)), "");
    assert_eq!([runner.tick(), runner.tick(), runner.tick()], ["R work=R", "R work=R", "F !work"]);
}

#[test]
fn a_sequence_goes_on_from_where_its_removed_child_was() {
    let mut runner =
        Runner::new(parent("top", "sequence", [probe("a", "S"), probe("b", "R"), probe("c", "R")]));
    runner.tick();
    assert_eq!(runner.edit(parent("top", "sequence", [probe("a", "S"), probe("c", "R")])), "!b");
    assert_eq!(runner.tick(), "R +c c=R");
}

#[test]
fn a_node_with_no_id_is_recognised_when_one_is_inserted_before_it() {
    let mut runner = Runner::new(json!({ "type": "sequence", "children": [wait(0.1)] }));
    runner.results(4);
    runner.edit(json!({ "type": "sequence", "children": [wait(9.0), wait(0.1)] }));
    assert_eq!(runner.active(), ["sequence_1", "wait_2"]);
    assert_eq!(runner.results(3), "RRS");
}

#[test]
fn an_edited_default_reaches_only_keys_that_still_hold_the_old_one() {
    let file = |value: u32| json!({ "blackboard": { "kept": value, "changed": value }, "root": wait(1.0) });
    let mut runner = Runner::new(file(1));
    runner.set("changed", 5.0);
    runner.edit(file(2));
    assert_eq!([runner.key("kept"), runner.key("changed")], ["2", "5"]);
}

#[test]
fn a_key_that_an_edit_drops_comes_back_with_its_value() {
    let reading = |test: &str| json!({ "type": "check", "if": test });
    let mut runner = Runner::new(reading("a < b"));
    runner.set("a", 1.0);
    runner.set("b", 2.0);
    runner.edit(json!({ "blackboard": { "c": 3 }, "root": reading("b < c") }));
    assert_eq!(runner.tick(), "S");
    runner.edit(json!({ "blackboard": { "a": 9 }, "root": reading("a == 1 and b == 2") }));
    assert_eq!(runner.tick(), "S");
    assert_eq!(runner.key("c"), "3");
}

#[test]
fn one_migration_serves_tasks_that_are_doing_different_things() {
    let mut ahead = Runner::new(parent("top", "sequence", [probe("a", "RS"), probe("b", "R")]));
    let old = ahead.task.tree().clone();
    let mut behind = Runner { task: Task::new(old.clone(), 2), now: 0 };
    let mut stranger = Runner::new(probe("c", "R"));
    let migration = Migration::edit(old, tree(parent("top", "sequence", [probe("b", "R")])));
    let logs = [(&mut ahead, 2), (&mut behind, 1), (&mut stranger, 1)].map(|(runner, ticks)| {
        runner.results(ticks);
        let mut log = Log::default();
        migration.apply(&mut runner.task, &mut log, &(), runner.now);
        [log.0.join(" "), runner.tick()]
    });
    assert_eq!(logs, [["", "R b=R"], ["!a", "R +b b=R"], ["!c", "R +b b=R"]]);
}
