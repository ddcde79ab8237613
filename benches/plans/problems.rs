//! Planning problems in a form that every contender can be given.

use std::collections::BTreeMap;

use rand_pcg::{Pcg32, rand_core::Rng};

pub type Facts = BTreeMap<String, bool>;

#[derive(Clone)]
pub struct Action {
    pub name: String,
    pub needs: Facts,
    pub gives: Facts,
    pub cost: usize,
}

/// Actions and a goal, to be planned for from each of several states.
pub struct Problem {
    pub name: &'static str,
    pub actions: Vec<Action>,
    pub wants: Facts,
    pub starts: Vec<Facts>,
}

/// `"a !b"` is a true and b false.
fn facts(words: &str) -> Facts {
    words
        .split_whitespace()
        .map(|word| (word.trim_start_matches('!').to_owned(), !word.starts_with('!')))
        .collect()
}

fn action(name: &str, needs: &str, gives: &str, cost: usize) -> Action {
    Action { name: name.to_owned(), needs: facts(needs), gives: facts(gives), cost }
}

/// Every fact is false, but those of `always`, and each of `sometimes` by chance.
fn problem(
    name: &'static str,
    actions: Vec<Action>,
    wants: &str,
    always: &str,
    sometimes: &str,
    count: usize,
) -> Problem {
    let mut random = Pcg32::new(1, 1);
    let start = |_| {
        let named = actions.iter().flat_map(|action| action.needs.keys().chain(action.gives.keys()));
        let mut start: Facts = named.map(|fact| (fact.clone(), false)).collect();
        start.extend(facts(always));
        start.extend(facts(sometimes).into_keys().map(|fact| (fact, random.next_u32().is_multiple_of(3))));
        start
    };
    Problem { name, starts: (0..count).map(start).collect(), actions, wants: facts(wants) }
}

fn soldier() -> Problem {
    let actions = vec![
        action("scout", "", "sees", 3),
        action("take_gun", "", "armed", 2),
        action("take_ammo", "", "ammo", 2),
        action("load", "armed ammo", "loaded !ammo", 1),
        action("aim", "sees loaded", "aimed", 1),
        action("shoot", "aimed loaded", "won !loaded !aimed", 1),
        action("close_in", "sees", "near !covered", 4),
        action("stab", "near", "won", 5),
        action("throw", "sees grenade", "won !grenade", 3),
        action("take_cover", "", "covered !near", 2),
    ];
    problem("A soldier", actions, "won covered", "", "sees armed ammo grenade covered", 64)
}

fn villager() -> Problem {
    let places = ["home", "forest", "field", "well", "mill"];
    let go = |to: &&str| {
        let left: String = places.iter().filter(|from| *from != to).map(|from| format!(" !{from}")).collect();
        action(&format!("go_{to}"), &format!("!{to}"), &format!("{to}{left}"), 2)
    };
    let mut actions: Vec<_> = places.iter().map(go).collect();
    actions.extend([
        action("take_axe", "home", "axe", 1),
        action("chop", "forest axe", "wood", 2),
        action("gather", "forest", "wood", 6),
        action("reap", "field", "grain", 3),
        action("grind", "mill grain", "flour !grain", 2),
        action("draw", "well", "water", 1),
        action("light", "home wood", "fire !wood", 1),
        action("knead", "flour water", "dough !flour !water", 1),
        action("bake", "home fire dough", "bread !dough", 2),
        action("eat", "bread", "fed !bread", 1),
        action("drink", "water", "quenched !water", 1),
    ]);
    problem("A villager", actions, "fed quenched home", "home", "axe wood grain water fire", 16)
}

/// Rebuilds a tower of five blocks with its lowest two on top.
fn blocks() -> Problem {
    let (names, mut actions) = (["a", "b", "c", "d", "e"], Vec::new());
    for x in names {
        actions.push(action(
            &format!("lift_{x}"),
            &format!("clear_{x} floor_{x} free"),
            &format!("held_{x} !clear_{x} !floor_{x} !free"),
            1,
        ));
        actions.push(action(
            &format!("drop_{x}"),
            &format!("held_{x}"),
            &format!("!held_{x} clear_{x} floor_{x} free"),
            1,
        ));
        for y in names.into_iter().filter(|y| *y != x) {
            let (stacked, held) = (format!("{x}_on_{y} clear_{x} free"), format!("held_{x} clear_{y}"));
            let not = |words: &str| words.split(' ').map(|word| format!(" !{word}")).collect::<String>();
            actions.push(action(&format!("stack_{x}{y}"), &held, &(stacked.clone() + &not(&held)), 1));
            actions.push(action(&format!("unstack_{x}{y}"), &stacked, &(held.clone() + &not(&stacked)), 1));
        }
    }
    problem(
        "Five blocks",
        actions,
        "e_on_a a_on_b d_on_e b_on_c",
        "free clear_a a_on_b b_on_c c_on_d d_on_e floor_e",
        "",
        1,
    )
}

pub fn all() -> [Problem; 3] {
    [soldier(), villager(), blocks()]
}
