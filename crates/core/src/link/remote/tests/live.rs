use super::*;
use crate::{
    link::{Breakpoint, Edit, GraphSource, MomentKind},
    tree::TreeSource,
};

fn tire(agent: &str) -> Request {
    Request::Edit(Edit::SetKey { agent: agent.into(), key: "tired".into(), value: true.into() })
}

fn offer(source: &TreeSource) -> Request {
    Request::Offer(GraphSource::Tree(source.clone()))
}

#[test]
fn the_past_from_before_attaching_is_shown_and_explained() {
    let mut mine = Mine::new(3);
    mine.until(|mine| mine.now == 20);
    let mut editor = mine.attach(watching(Some("miner_1")));
    editor.serve(tire("miner_1"));
    mine.until_seen(&mut editor, |seen| agents_in(seen, "nap") == 1);
    editor.serve(Request::Pause(true));
    let seen = mine.until_seen(&mut editor, |seen| seen.paused && why(seen).contains("by hand"));
    assert!(
        why(&seen).contains("`nap` started") && why(&seen).contains("in place of `work`"),
        "{}",
        why(&seen)
    );
    assert_eq!(seen.heat.unwrap().tallies["work"].starts, 3);
    let track = seen.track.unwrap();
    assert_eq!(Vec::from_iter(track.lanes.iter().flat_map(|lane| lane.leaf.as_deref())), ["work", "nap"]);
    assert_eq!(Vec::from_iter(track.moments.iter().map(|moment| moment.kind)), [MomentKind::Edit]);

    editor.serve(Request::Seek(7));
    let seen = mine.until_seen(&mut editor, |seen| seen.tick == 7 && !why(seen).is_empty());
    assert!(seen.is_past() && why(&seen).contains("`self.gold >= 0` was true (6)"), "{}", why(&seen));
    assert_eq!(seen.agent.unwrap().sections[0].facts[0].value, "7");
    editor.serve(Request::Pause(false));
    mine.until_seen(&mut editor, |seen| !seen.is_past() && !seen.paused && agents_in(seen, "nap") == 1);
}

#[test]
fn a_crowd_is_counted_and_searched_and_only_the_chosen_are_traced() {
    let mut mine = Mine::new(100);
    let mut editor = mine.attach(watching(None));
    mine.until_seen(&mut editor, |seen| agents_in(seen, "work") == 100 && seen.tick > 0);
    assert_eq!(mine.link.trace_bytes(), 0);

    editor.serve(Request::Pause(true));
    let roster = Some(RosterQuery { filter: "_77".to_owned(), rows: 0..9 });
    editor.serve(Request::Watch(Box::new(Interest { roster, ..watching(Some("miner_77")) })));
    let seen =
        mine.until_seen(&mut editor, |seen| seen.agent.is_some() && seen.roster.as_ref().unwrap().found == 1);
    assert_eq!((seen.tick, seen.agent_count, agents_in(&seen, "work")), (mine.now, 100, 1));
    editor.serve(Request::Step);
    let next = mine.until_seen(&mut editor, |next| why(next).contains("is in `work`"));
    assert_eq!((next.tick, mine.now), (seen.tick + 1, seen.tick + 1));
    assert_eq!(next.heat.unwrap().tallies["work"].lived, 1);

    editor.serve(Request::Pause(false));
    mine.miners.remove(77);
    mine.until_seen(&mut editor, |seen| seen.agent.is_none() && seen.agent_count == 99);
}

#[test]
fn an_edit_keeps_running_state_reaches_newcomers_and_may_be_refused() {
    let mut mine = Mine::new(2);
    let mut editor = mine.attach(watching(Some("miner_0")));
    editor.serve(offer(tree(0).source()));
    mine.until_seen(&mut editor, |seen| seen.sources == [GraphSource::Tree(tree(0).source().clone())]);
    let gold = mine.miners[0].2.gold;
    mine.miners.push(("late".to_owned(), Task::new(tree(1), 0), Miner::default()));
    mine.until(|mine| mine.miners[2].1.tree().source() == tree(0).source());
    editor.serve(Request::Pause(true));
    let seen = mine.until_seen(&mut editor, |seen| seen.paused && !why(seen).is_empty());
    assert!(
        mine.miners[0].2.gold == gold && why(&seen).contains("`work` started on tick 1"),
        "{}",
        why(&seen)
    );

    let unlucky =
        TreeSource { name: "miner".into(), json: tree(12).source().json.replace("12", "13").into() };
    editor.serve(offer(&unlucky));
    mine.until(|_| {
        editor.snapshot();
        editor.take_news().iter().any(|news| matches!(news, News::Refused(why) if why.contains("unlucky")))
    });
    assert_eq!(mine.miners[0].1.tree().source(), tree(0).source());
}

#[test]
fn an_editor_that_goes_at_a_breakpoint_leaves_the_program_running() {
    let mut mine = Mine::new(50);
    let breakpoints = vec![Breakpoint { tree: "miner".to_owned(), node: "nap".to_owned(), agent: None }];
    let mut editor = mine.attach(Interest { breakpoints, ..watching(None) });
    editor.serve(Request::Edit(Edit::Force {
        agent: "miner_3".into(),
        node: "work".into(),
        succeeds: Some(false),
    }));
    mine.until(|mine| !mine.miners[3].1.forced().is_empty());
    mine.miners[40].1.blackboard_mut().set("tired", true);
    let hit_on = mine.now + 1;
    let seen = mine.until_seen(&mut editor, |seen| seen.stop.is_some());
    assert_eq!(
        (seen.stop.unwrap().agent.as_str(), seen.paused, seen.tick, mine.now),
        ("miner_40", true, hit_on, hit_on)
    );

    drop(editor);
    mine.until(|mine| mine.now > hit_on + 5);
    assert!(!mine.link.is_attached() && mine.miners[3].1.forced().is_empty());
}

#[test]
fn a_program_that_starts_again_is_attached_to_again() {
    let mut mine = Mine::new(2);
    let mut editor = mine.attach(watching(Some("miner_0")));
    mine.until_seen(&mut editor, |seen| seen.tick > 10);
    let address = mine.address;
    editor.take_news();
    drop(mine);
    // What it did last can still be asked about.
    let seen = eventually(|| {
        Some(editor.snapshot()).filter(|seen| editor.fault().is_some() && !why(seen).is_empty())
    });
    assert!(seen.paused && seen.tick > 10);

    let mut mine = Mine::new(5);
    mine.link.listen(address).unwrap();
    mine.until_seen(&mut editor, |seen| seen.agent_count == 5 && seen.agent.is_some());
    assert!(matches!(editor.take_news()[..], [News::Attached(_)]));
}
