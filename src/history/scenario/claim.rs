//! What an expectation says of the world on one tick.

use std::{borrow::Cow, collections::BTreeSet, fmt, sync::Arc};

use serde_json::json;

use super::expectation::{Count, ExpectationFile};
use crate::{
    debug::AgentView,
    document::{Json, Report, did_you_mean, quoted},
    expr::{self},
    history::words,
    id::Id,
    tree::{Happening, Status, Task, Tree},
    world::{Agent, AgentTrace, Blueprint, Body, Goal, Mind, Outcome, SIGNAL_PREFIX, VARIABLE_PREFIX, World},
};
#[cfg(not(target_arch = "wasm32"))]
use crate::{
    expr::{Expression, Fault, Names, ValueType, Variable},
    history::Question,
};

/// All of its parts hold, and those about an agent hold of one agent.
pub(super) struct Claim {
    /// An agent, a team or a tag.
    who: Option<Id>,
    node: Option<Id>,
    /// What that may mean in each tree that the world starts with, as it is looked for on every tick.
    nodes: Vec<(Arc<Tree<Mind>>, Vec<u32>)>,
    /// The text of an expression, and a tree that checks it.
    test: Option<(String, Arc<Tree<Mind>>)>,
    seen: Option<Id>,
    count: Option<Count>,
    pub signals: Option<Goal>,
    pub outcome: Option<Outcome>,
}

/// A name that the world does not have: the field that gives it, the cause and the remedy.
pub(super) type Unknown = (&'static str, String, String);

impl Claim {
    pub fn new(file: &ExpectationFile, json: &Json, world: &World, report: &mut Report) -> Option<Self> {
        let (who, seen, outcome) = (file.agent.clone(), file.seen.clone(), file.outcome);
        let mut claim = Self {
            who,
            node: file.r#in.as_deref().map(Id::from),
            nodes: (world.trees.values())
                .filter_map(|tree| Some((tree.clone(), tree.nodes_named(file.r#in.as_ref()?))))
                .collect(),
            test: None,
            seen,
            count: file.count.clone(),
            signals: None,
            outcome,
        };
        if file
            .count
            .as_ref()
            .is_some_and(|count| !count.allows(count.min) || (count.min, count.max) == (0, None))
        {
            let remedy = "give it a \"min\" above 0, a \"max\", or both, with \"min\" no more than \"max\"";
            report.error(json.span_of("count"), "this count can never hold, or always does", remedy);
            return None;
        }
        match (file.r#if.as_ref().zip(json.get("if")), file.agent.is_some() || file.count.is_some()) {
            (Some((text, json)), false) => {
                claim.signals = Some(
                    Goal::compile(text, Some(&world.stage))
                        .map_err(|fault| fault.report(json, report))
                        .ok()?,
                );
            }
            (Some((text, json)), true) => {
                let tree = json!({ "kind": "tree", "root": { "type": "check", "if": text } }).to_string();
                let tree = world.registry().compile("expectation", &tree).map_err(|problems| {
                    for problem in problems.iter() {
                        report.error(json.span, &problem.message, &problem.remedy);
                    }
                });
                claim.test = Some((text.clone(), tree.ok()?));
            }
            (None, _) => {}
        }
        if !claim.is_about_agents() && (claim.who.is_some() || (claim.signals.is_none() && outcome.is_none()))
        {
            let remedy = if claim.who.is_some() {
                "add \"in\", \"seen\" or \"if\""
            } else {
                "add \"in\", \"seen\", \"if\" or \"outcome\""
            };
            if ["in", "seen", "if"].into_iter().all(|field| json.get(field).is_none()) {
                let subject = claim.who.as_ref().map_or(String::new(), |who| format!(" of {who}"));
                report.error(json.span, format!("this expectation claims nothing{subject}"), remedy);
            }
            return None;
        }
        if let Some((field, message, remedy)) =
            claim.unknown_name(world).filter(|_| world.stage.rules.blueprints.is_empty())
        {
            // Like a spawn, an edit among the commands may yet bring it. If not, the run fails.
            report.warning(json.span_of(field), message, remedy);
        }
        Some(claim)
    }

    fn is_about_agents(&self) -> bool {
        self.node.is_some() || self.test.is_some() || self.seen.is_some() || self.count.is_some()
    }

    /// The dead too.
    fn candidates<'a>(&self, world: &'a World) -> impl Iterator<Item = &'a Agent> + Clone {
        world.agents.iter().filter(|agent| self.is_about(world.body_of(agent)))
    }

    fn is_about(&self, body: &Body) -> bool {
        self.who.as_ref().is_none_or(|who| {
            *who == body.id
                || (*who == body.traits.team && body.is_present())
                || body.traits.tags.contains(who)
        })
    }

    /// The nodes of a tree that `in` may mean.
    fn nodes_in(&self, tree: &Arc<Tree<Mind>>) -> Cow<'_, [u32]> {
        match self.nodes.iter().find(|(known, _)| Arc::ptr_eq(known, tree)) {
            Some((_, nodes)) => nodes.into(),
            None => self.node.as_ref().map(|name| tree.nodes_named(name)).unwrap_or_default().into(),
        }
    }

    /// A misspelt name would otherwise satisfy `never` for ever.
    pub fn unknown_name(&self, world: &World) -> Option<Unknown> {
        let (candidates, stage) = (self.candidates(world), &world.stage);
        // Those that may yet be spawned count too, or a claim that none is would be taken for a mistake.
        let is_its = |blueprint: &&Blueprint| {
            let names = blueprint.traits.tags.iter().chain([&blueprint.traits.team]);
            self.who
                .as_ref()
                .is_none_or(|who| blueprint.may_name(who) || names.into_iter().any(|name| name == who))
        };
        let later = stage.rules.blueprints.iter().filter(is_its).filter_map(|it| world.trees.get(&it.tree));
        let trees = candidates.clone().map(|agent| agent.task.tree()).chain(later);
        if let Some(who) = self.who.as_ref().filter(|_| trees.clone().next().is_none()) {
            let ids = world.agents.iter().map(|agent| &world.body_of(agent).id);
            let known: BTreeSet<_> =
                ids.chain(&stage.rules.teams).chain(&stage.rules.tags).map(Id::as_str).collect();
            return Some((
                "agent",
                format!("there is no agent, team or tag {}", quoted(who)),
                did_you_mean(who, known),
            ));
        }
        let whose = self.who.as_ref().map_or("any agent", Id::as_str);
        if let Some(node) = &self.node
            && trees.clone().all(|tree| tree.nodes_named(node).is_empty())
        {
            let known = trees.flat_map(|tree| &tree.labels).map(|label| label.id.as_str());
            return Some((
                "in",
                format!("there is no node {} in the tree of {whose}", quoted(node)),
                did_you_mean(node, known),
            ));
        }
        let keys = || {
            let held =
                candidates.clone().flat_map(|agent| agent.task.blackboard().iter()).map(|(key, _)| key);
            held.chain(trees.clone().flat_map(|tree| tree.keys.names())).map(Id::as_str)
        };
        let mut read = self.test.iter().flat_map(|(_, tree)| tree.keys.names());
        if let Some(key) = read.find(|key| !keys().any(|known| known == key.as_str())) {
            return Some((
                "if",
                format!("there is no key {} on the blackboard of {whose}", quoted(key)),
                did_you_mean(key, keys()),
            ));
        }
        let shared = self.test.iter().flat_map(|(_, tree)| tree.keys.shared_names());
        let signals = shared.filter_map(|key| {
            key.strip_prefix(SIGNAL_PREFIX).or(key.starts_with(VARIABLE_PREFIX).then_some(key))
        });
        let mut unset = signals.filter(|name| stage.signal(name).is_none());
        if let Some(fault) = unset.find_map(|name| stage.check_signal(name, false).err()) {
            return Some(("if", fault.message, fault.remedy));
        }
        let bodies = || stage.bodies.iter().map(|body| body.id.as_str());
        let things = || bodies().chain(stage.props().map(|(_, plan, _)| plan.id.as_str()));
        let mut entities = self.test.iter().flat_map(|(text, _)| expr::entities_in(text));
        if let Some(id) = entities.find(|id| !things().any(|known| known == id.as_str())) {
            return Some((
                "if",
                format!("the level has nothing named {}", quoted(&id)),
                did_you_mean(&id, things()),
            ));
        }
        let seen = self.seen.as_ref().filter(|seen| !bodies().any(|id| id == seen.as_str()))?;
        Some(("seen", format!("there is no agent or player {}", quoted(seen)), did_you_mean(seen, bodies())))
    }

    /// A node may finish within the tick that starts it, which only a trace shows.
    pub fn needs_trace(&self, agent: AgentView<Mind>) -> bool {
        self.node.is_some()
            && self.is_about(&agent.world.bodies[agent.host.body as usize])
            && !self.nodes_in(agent.task.tree()).is_empty()
    }

    /// `traces` are those of the step that led to `world`.
    pub fn holds(&self, world: &World, traces: &[AgentTrace]) -> bool {
        self.outcome.is_none_or(|outcome| world.outcome() == Some(outcome))
            && self.signals.as_ref().is_none_or(|goal| goal.is_met(&world.stage))
            && match &self.count {
                Some(count) => count.allows(self.fitting(world, traces).count()),
                None => !self.is_about_agents() || self.fitting(world, traces).next().is_some(),
            }
    }

    fn fitting<'a>(&'a self, world: &'a World, traces: &'a [AgentTrace]) -> impl Iterator<Item = &'a Agent> {
        self.candidates(world).filter(|agent| self.fits(agent, world, traces))
    }

    /// For one that counts: "It held of 3: a, b and c."
    pub fn tally(&self, world: &World, traces: &[AgentTrace]) -> Option<String> {
        const MOST_NAMED: usize = 8;
        self.count.as_ref()?;
        let ids: Vec<_> =
            self.fitting(world, traces).map(|agent| world.body_of(agent).id.to_string()).collect();
        Some(match ids.len() {
            0 => "It held of none.".to_owned(),
            count @ ..=MOST_NAMED => format!("It held of {count}: {}.", words::listed(&ids)),
            count => format!("It held of {count}, among them {}.", words::listed(&ids[..MOST_NAMED])),
        })
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn node(&self) -> Option<&Id> {
        self.node.as_ref()
    }

    /// A node that succeeds at once is never running, but the agent has been through it.
    fn went_through(&self, agent: &Agent, world: &World, traces: &[AgentTrace]) -> bool {
        let place =
            traces.binary_search_by_key(&agent.mind.body, |trace| world.agents[trace.agent].mind.body);
        let trace = place.ok().map(|place| &traces[place]);
        trace.is_some_and(|trace| {
            let has = |node, what| trace.events.iter().any(|event| event.node == node && event.what == what);
            self.nodes_in(agent.task.tree())
                .iter()
                .any(|&node| has(node, Happening::Started) && has(node, Happening::Returned(Status::Success)))
        })
    }

    fn fits(&self, agent: &Agent, world: &World, traces: &[AgentTrace]) -> bool {
        // A mind with no body is not counted among agents unless it is asked for.
        let is_counted = self.count.is_none()
            || self.who.is_some()
            || self.node.is_some()
            || world.body_of(agent).is_present();
        // One that has just removed itself, or died, was there for its last thought.
        ((agent.mind.can_think(&world.stage) && is_counted && self.is_in_node(agent))
            || self.went_through(agent, world, traces))
            && self.sees(agent, world)
            && self.passes(agent, world)
    }

    fn is_in_node(&self, agent: &Agent) -> bool {
        self.node.is_none()
            || self.nodes_in(agent.task.tree()).iter().any(|&node| agent.task.is_running(node))
    }

    fn sees(&self, agent: &Agent, world: &World) -> bool {
        self.seen.as_ref().is_none_or(|id| {
            agent.mind.perception.target.is_some_and(|target| world.stage.bodies[target as usize].id == *id)
        })
    }

    fn passes(&self, agent: &Agent, world: &World) -> bool {
        self.test.as_ref().is_none_or(|(_, tree)| {
            let mut task = Task::new(tree.clone(), 0);
            for key in tree.keys.names().iter() {
                task.blackboard_mut().set(key, agent.task.blackboard().get(key).clone());
            }
            task.tick(&mut agent.mind.clone(), &world.stage, world.tick()) == Status::Success
        })
    }

    /// The agent to question about the claim's being as it is, and what to ask.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn questions(&self, world: &World) -> Option<(Id, Vec<Question>)> {
        let seen = self.seen.as_ref().and_then(|id| world.stage.bodies.iter().find(|body| body.id == *id));
        let rank = |agent: &&Agent| {
            let body = world.body_of(agent);
            let lacks_node =
                self.node.as_ref().is_some_and(|node| agent.task.tree().nodes_named(node).is_empty());
            let gap = seen.map(|seen| {
                (!world.stage.rules.are_hostile(body, seen), seen.at.distance(body.at).to_bits())
            });
            (!self.fits(agent, world, &[]), lacks_node, !agent.mind.can_think(&world.stage), gap)
        };
        let agent = self.candidates(world).min_by_key(rank).filter(|_| self.is_about_agents())?;
        // If the claim fails, only the parts that fail.
        let fits = self.fits(agent, world, &[]);
        let node = self.node.clone().filter(|_| fits || !self.is_in_node(agent)).map(Question::Node);
        let sight =
            self.seen.iter().filter(|_| fits || !self.sees(agent, world)).map(|_| Id::from("sense.target"));
        let tested = self
            .test
            .iter()
            .filter(|_| fits || !self.passes(agent, world))
            .flat_map(|(text, _)| names_in(text));
        let keys =
            Some(sight.chain(tested).collect::<Vec<_>>()).filter(|keys| !keys.is_empty()).map(Question::Keys);
        Some((world.body_of(agent).id.clone(), node.into_iter().chain(keys).collect()))
    }
}

/// The names that an expression reads.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn names_in(expression: &str) -> Vec<Id> {
    struct Collected(Vec<Id>);
    impl Names for Collected {
        fn resolve(&mut self, name: &str) -> Result<(Variable, ValueType), Fault> {
            if self.0.iter().all(|known| known.as_str() != name) {
                self.0.push(name.into());
            }
            Ok((Variable::Host(0), ValueType::Any))
        }
    }
    let mut names = Collected(Vec::new());
    _ = Expression::compile(expression, &mut names);
    names.0
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let of_agent = [
            self.node.as_ref().map(|node| format!("is in `{node}`")),
            self.seen.as_ref().map(|seen| format!("sees {}", words::named(seen))),
            self.test.as_ref().map(|(text, _)| format!("has `{text}`")),
        ];
        let of_agent = words::listed(&of_agent.into_iter().flatten().collect::<Vec<_>>());
        let parts = [
            self.is_about_agents().then(|| match (&self.count, self.who.as_deref()) {
                (Some(count), who) if of_agent.is_empty() => {
                    format!("the number of {} is {count}", who.unwrap_or("agents"))
                }
                (Some(count), who) => format!("{count} of {} {of_agent}", who.unwrap_or("the agents")),
                (None, who) => format!("{} {of_agent}", who.unwrap_or("an agent")),
            }),
            self.signals.as_ref().map(|goal| format!("`{}` holds", goal.text)),
            self.outcome.map(|outcome| format!("the level is {}", words::outcome(outcome))),
        ];
        f.write_str(&words::listed(&parts.into_iter().flatten().collect::<Vec<_>>()))
    }
}
