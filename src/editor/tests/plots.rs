use super::*;
use crate::link::{PlotLine, Request};

/// `ann` rests for half a second, as her score for work rises with the time.
fn weighing() -> Desk {
    let options = [("rest", json!("$mood")), ("work", json!("=self.time * 2"))].map(|(id, score)| {
        let mut option = wait(id);
        option["score"] = score;
        option
    });
    let mut desk = Desk::with_tree(tree_file(parent("weigh", "utility_selector", options)));
    desk.harness.run_steps(60);
    desk
}

fn lines(desk: &Desk, plot: usize) -> &[PlotLine] {
    &desk.editor().nodes.snapshot().track.as_ref().unwrap().plots[plot].lines
}

fn seek(desk: &mut Desk, tick: u64) {
    desk.harness.state_mut().editor.nodes.intents.push(Intent::Ask(Request::Seek(tick)));
    desk.harness.run_steps(3);
}

#[test]
fn a_key_is_plotted_from_the_start_and_follows_a_rewind_a_what_if_and_another_agent() {
    let mut desk = weighing();
    desk.fill("mood", "7");
    desk.click_on(&["Plot mood"]);
    let values = |desk: &Desk| Vec::from_iter(lines(desk, 0)[0].series.0.iter().filter_map(|it| it.1));
    assert_eq!((values(&desk), lines(&desk, 0)[0].now), (vec![1.0, 7.0], Some(7.0)));
    seek(&mut desk, 20);
    assert_eq!(lines(&desk, 0)[0].now, Some(1.0));
    desk.fill("mood", "3");
    desk.harness.run_steps(10);
    assert_eq!((lines(&desk, 0)[0].series.at(20), lines(&desk, 0)[0].series.at(21)), (Some(1.0), Some(3.0)));
    desk.harness.state_mut().editor.nodes.choose(Some("bob".into()));
    desk.harness.run_steps(5);
    assert_eq!(values(&desk), [1.0]);
    desk.click_on(&["Close the plot of mood"]);
    assert!(desk.editor().nodes.snapshot().track.as_ref().unwrap().plots.is_empty());
}

#[test]
fn the_scores_of_a_utility_selector_cross_where_it_changes_its_mind() {
    let mut desk = weighing();
    desk.select("weigh");
    desk.click_on(&["Plot scores"]);
    let lanes = &desk.editor().nodes.snapshot().track.as_ref().unwrap().lanes;
    let change = lanes.iter().find(|lane| lane.branch == Some("work".into())).unwrap().start;
    let [rest, work] = lines(&desk, 0) else { panic!("there are two options") };
    assert!(work.series.at(change - 1) <= rest.series.at(change - 1));
    assert!(work.series.at(change) > rest.series.at(change));
    desk.fill("id", "ponder");
    desk.harness.run_steps(4);
    assert_eq!(lines(&desk, 0)[0].now, Some(1.0));
}
