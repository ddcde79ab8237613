//! What a plan costs to find, beside two GOAP crates, and what a thousand agents who plan at once do to a step.
//!
//! `cargo bench --bench plans --features planners`
//!
//! Glassmind is timed through a whole tick of a `planner` that was loaded from JSON: it reads the facts, plans, and
//! carries out every action. The peers only plan.

mod problems;

use std::{
    error::Error,
    time::{Duration, Instant},
};

use glassmind::{
    Project,
    tree::{Registry, Status, Task},
    world::World,
};
use serde_json::{Value as Json, json};

use problems::{Facts, Problem};

const ROUNDS: usize = 5;

/// Gives the cost of its plan from the start with this index, and how long that took.
type Contender<'a> = Box<dyn Fn(usize) -> (usize, Duration) + 'a>;

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn planner(problem: &Problem, leaf: impl Fn(usize) -> Json) -> Json {
    let children = problem.actions.iter().map(|action| {
        let mut child =
            json!({ "id": action.name, "needs": action.needs, "gives": action.gives, "cost": action.cost });
        for (field, value) in leaf(action.cost).as_object().into_iter().flatten() {
            child[field] = value.clone();
        }
        child
    });
    json!({ "type": "planner", "goals": [{ "id": "goal", "wants": problem.wants }], "children": children.collect::<Json>() })
}

fn ours(problem: &Problem) -> Result<Contender<'_>, Box<dyn Error>> {
    let root = planner(problem, |cost| json!({ "type": "add", "key": "spent", "by": cost }));
    let tree = Registry::new().compile("plan", &json!({ "kind": "tree", "root": root }).to_string())?;
    Ok(Box::new(move |start| {
        let mut task = Task::new(tree.clone(), 0);
        for (fact, &value) in &problem.starts[start] {
            task.blackboard_mut().set(fact, value);
        }
        let (status, time) = timed(|| task.tick(&mut (), &(), 1));
        assert!(status == Status::Success, "Glassmind found no plan");
        (task.blackboard().get("spent").as_number().unwrap_or(0.0) as usize, time)
    }))
}

fn with_dogoap(problem: &Problem) -> Contender<'_> {
    use dogoap::prelude::*;
    let tests = |facts: &Facts| {
        Vec::from_iter(facts.iter().map(|(fact, &value)| (fact.clone(), Compare::Equals(Datum::Bool(value)))))
    };
    let actions = Vec::from_iter(problem.actions.iter().map(|action| {
        let mutators = action
            .gives
            .iter()
            .map(|(fact, &value)| Mutator::Set(fact.clone(), Datum::Bool(value)))
            .collect();
        let effect = Effect { mutators, cost: action.cost, ..Effect::new(&action.name) };
        Action { key: action.name.clone(), preconditions: tests(&action.needs), effects: vec![effect] }
    }));
    let goal = Goal::from_reqs(&tests(&problem.wants));
    Box::new(move |start| {
        let state = problem.starts[start]
            .iter()
            .fold(LocalState::new(), |state, (fact, &value)| state.with_datum(fact, Datum::Bool(value)));
        timed(|| make_plan(&state, &actions, &goal).map_or(usize::MAX, |(_, cost)| cost))
    })
}

fn with_goap(problem: &Problem) -> Contender<'_> {
    use goap::prelude::*;
    let actions = Vec::from_iter(problem.actions.iter().map(|action| {
        let built = action
            .needs
            .iter()
            .fold(Action::new(&action.name), |built, (fact, &value)| built.requires(fact, value));
        action
            .gives
            .iter()
            .fold(built, |built, (fact, &value)| built.sets(fact, value))
            .cost(action.cost as f64)
            .build()
    }));
    let goal = problem
        .wants
        .iter()
        .fold(Goal::new("goal"), |built, (fact, &value)| built.requires(fact, value))
        .build();
    Box::new(move |start| {
        let state = problem.starts[start]
            .iter()
            .fold(State::new(), |built, (fact, &value)| built.set(fact, value))
            .build();
        timed(|| Planner::new().plan(state, &goal, &actions).map_or(usize::MAX, |plan| plan.cost as usize))
    })
}

fn compare(problem: &Problem) -> Result<(), Box<dyn Error>> {
    let contenders = [
        ("Glassmind", ours(problem)?),
        ("dogoap 0.5", with_dogoap(problem)),
        ("goap 0.1", with_goap(problem)),
    ];
    let count = problem.starts.len();
    let mut results = vec![vec![(0, Duration::MAX); count]; contenders.len()];
    for _ in 0..ROUNDS {
        for ((_, contender), results) in contenders.iter().zip(&mut results) {
            for (start, best) in results.iter_mut().enumerate() {
                let (cost, time) = contender(start);
                *best = (cost, time.min(best.1));
            }
        }
    }
    println!(
        "{}: {} actions, {} facts, {count} starts",
        problem.name,
        problem.actions.len(),
        problem.starts[0].len()
    );
    println!("  {:<14}{:>12}{:>12}{:>14}", "", "µs a plan", "÷ ours", "dearer plans");
    let mean = |results: &[(usize, Duration)]| {
        results.iter().map(|(_, time)| time.as_secs_f64()).sum::<f64>() * 1e6 / count as f64
    };
    for ((name, _), theirs) in contenders.iter().zip(&results) {
        let pairs = || theirs.iter().zip(&results[0]);
        assert!(pairs().all(|(their, our)| our.0 <= their.0), "{name} found a cheaper plan");
        let dearer = pairs().filter(|(their, our)| their.0 > our.0).count();
        println!("  {name:<14}{:>12.1}{:>12.1}{dearer:>14}", mean(theirs), mean(theirs) / mean(&results[0]));
    }
    Ok(())
}

/// A thousand agents stand idle, and on one tick all come to want the goal.
fn throng(problem: &Problem) -> Result<(), Box<dyn Error>> {
    const AGENTS: usize = 1_000;
    let mut root = planner(problem, |_| json!({ "type": "wait", "seconds": 100 }));
    root["goals"][0]["while"] = "self.time > 1".into();
    let folder = tempfile::tempdir()?;
    std::fs::write(
        folder.path().join("mind.json"),
        json!({ "kind": "tree", "blackboard": problem.starts[0], "root": root }).to_string(),
    )?;
    let agents = (0..AGENTS).map(|index| json!({ "id": format!("a{index}"), "at": [2 + index % 40 * 2, 2 + index / 40 * 2], "tree": "mind" }));
    let path = folder.path().join("level.json");
    std::fs::write(
        &path,
        json!({ "kind": "level", "size": [84, 54], "agents": agents.collect::<Json>() }).to_string(),
    )?;
    let level = Project::built_in(glassmind::registry()).load_level(&path.to_string_lossy())?;
    let (mut best, mut ticks) = (Vec::new(), 0);
    for _ in 0..ROUNDS {
        let mut world = World::new(&level, 1);
        let has_plan = |world: &World, id: usize| {
            world.task(&format!("a{id}")).is_some_and(|task| task.active().count() > 1)
        };
        let mut times = Vec::new();
        while !(0..AGENTS).all(|id| has_plan(&world, id)) {
            times.push(timed(|| world.step(&[])).1);
        }
        ticks = times.len() - 60;
        // The same agents once they all have plans, and only follow them.
        times.extend((0..30).map(|_| timed(|| world.step(&[])).1));
        best.resize(times.len(), Duration::MAX);
        best = best.into_iter().zip(times).map(|(best, time)| time.min(best)).collect();
    }
    let (planning, following) = best[60..].split_at(ticks);
    let longest = planning.iter().max().map_or(0.0, Duration::as_secs_f64);
    let usual = following.iter().sum::<Duration>().as_secs_f64() / following.len() as f64;
    println!(
        "  {AGENTS} agents all have plans after {ticks} ticks. The longest step is {:.2} ms, {:.1} times a later one.\n",
        longest * 1e3,
        longest / usual
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    for problem in problems::all() {
        compare(&problem)?;
        throng(&problem)?;
    }
    Ok(())
}
