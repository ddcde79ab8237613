//! Gathers a level's player and agents, and checks where they stand and what they are called.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    rc::Rc,
    sync::Arc,
};

use serde_json::Value as Plain;

use super::{
    archetype::{Archetype, check_against_tree, merge_traits, read_blackboard},
    mentions::Mentions,
};
use crate::{
    document::{
        Described, Document, FileKind, Json, JsonValue, Problems, Report, Shape, Span, did_you_mean, limits,
        quoted, typed,
    },
    expr::Value,
    geometry::Point,
    id::Id,
    project::Loader,
    tree::Tree,
    world::{
        AgentSpawn, Body, Map, Mind, NEUTRAL, PLAYER, PatrolPlan, PropPlan,
        format::{AgentFile, DEFAULT_TREE, RouteMode, Traits},
    },
};

/// The tree is `None` if it has errors.
pub(super) type Inheritance = (Arc<Traits>, Option<Arc<Tree<Mind>>>, Vec<(Id, Value)>);

pub(super) struct Cast<'a> {
    pub document: &'a Document,
    /// Where each body is written.
    sources: Vec<&'a Json>,
    pub bodies: Vec<Body>,
    pub agents: Vec<AgentSpawn>,
    pub teams: Vec<Id>,
    /// False once someone is left out for an error. A name that is then unknown may be theirs.
    pub is_complete: bool,
    /// Whether a circuit may lack a port that the level names, as it may while it is edited.
    pub forgives_circuits: bool,
    /// The starting values that must name something in the level.
    pub mentions: Mentions,
    team_indices: HashMap<Id, u32>,
    ids: BTreeMap<Id, Span>,
    /// The ids written anywhere in the level, which generated ones avoid.
    written_ids: HashSet<&'a str>,
    generated_ids: HashMap<String, u32>,
    archetypes: HashMap<String, Option<Rc<Archetype>>>,
    /// By archetype and overrides, so that a crowd of one kind shares one copy.
    traits: HashMap<String, Arc<Traits>>,
    agent_shape: Shape,
    traits_shape: Shape,
    task_size: usize,
    /// The archetypes already reported for seeing less far than their squads detect.
    short_sighted: HashSet<String>,
}

impl<'a> Cast<'a> {
    pub fn new(document: &'a Document) -> Self {
        let level = &document.root;
        let entities = ["agents", "walls", "lights", "props", "circuits"]
            .into_iter()
            .flat_map(|list| level.items_of(list));
        Self {
            document,
            sources: Vec::new(),
            bodies: Vec::new(),
            agents: Vec::new(),
            teams: Vec::new(),
            is_complete: true,
            forgives_circuits: false,
            mentions: Mentions::default(),
            team_indices: HashMap::new(),
            ids: BTreeMap::new(),
            written_ids: entities.filter_map(|entity| entity.text_of("id")).collect(),
            generated_ids: HashMap::new(),
            archetypes: HashMap::new(),
            traits: HashMap::new(),
            agent_shape: AgentFile::shape(),
            traits_shape: Traits::shape(),
            task_size: 0,
            short_sighted: HashSet::new(),
        }
    }

    /// Where a body is written.
    pub fn source_of(&self, body: u32) -> &'a Json {
        self.sources[body as usize]
    }

    pub fn team_index(&self, name: &str) -> Option<u32> {
        self.team_indices.get(name).copied()
    }

    pub fn claim_id(&mut self, id: &Id, span: Span, report: &mut Report) {
        let first = *self.ids.entry(id.clone()).or_insert(span);
        if id.as_str() == PLAYER {
            report.error(span, "the id \"player\" is the player's", "choose another id");
        } else if first != span {
            let remedy = format!("rename this or the one on line {}", report.source.line_of(first));
            report.error(span, format!("duplicate id {}", quoted(id)), remedy);
        }
    }

    /// `plain` is `json` checked, or null if it failed its check.
    pub fn add_agent(&mut self, loader: &mut Loader, plain: &Plain, json: &'a Json, problems: &mut Problems) {
        self.is_complete &= plain.is_object() && json.get("id").is_some() == plain.get("id").is_some();
        if !plain.is_object() {
            return;
        }
        let file: AgentFile = typed(plain.clone(), &self.agent_shape);
        let source = &self.document.source;
        let archetype_name = plain["archetype"].as_str();
        let id = file.id.unwrap_or_else(|| self.generate_id(archetype_name.unwrap_or("agent")));
        self.claim_id(&id, json.span_of("id"), &mut problems.about(source));

        let (traits, tree, blackboard) = self.inherit(loader, plain, json, &id, problems);
        let body = self.add_body(id, traits, file.at, file.facing, json);
        let patrol = Arc::new(PatrolPlan {
            names_mode: plain.get("route_mode").is_some(),
            ..PatrolPlan::new(file.route, file.route_mode, file.at, file.facing)
        });
        self.give_mind(body, tree, blackboard, patrol, problems);
    }

    /// Adds an agent whose body is only nominal, and gives that.
    pub fn add_mind(
        &mut self,
        id: Id,
        tree: Option<Arc<Tree<Mind>>>,
        blackboard: Vec<(Id, Value)>,
        json: &'a Json,
        problems: &mut Problems,
    ) -> u32 {
        self.claim_id(&id, json.span_of("tree"), &mut problems.about(&self.document.source));
        let traits = Arc::new(Traits { team: NEUTRAL.into(), solid: false, ..Traits::defaults() });
        let body = self.add_body(id, traits, Point::ZERO, 0.0, json);
        let nominal = self.bodies.pop().map(Body::nominal);
        self.bodies.extend(nominal);
        let patrol =
            Arc::new(PatrolPlan::new(Vec::new(), RouteMode::Loop, self.bodies[0].at, self.bodies[0].facing));
        self.give_mind(body, tree, blackboard, patrol, problems);
        body
    }

    /// The tree is `None` if it has errors.
    pub fn give_mind(
        &mut self,
        body: u32,
        tree: Option<Arc<Tree<Mind>>>,
        blackboard: Vec<(Id, Value)>,
        patrol: Arc<PatrolPlan>,
        problems: &mut Problems,
    ) {
        let Some(tree) = tree else { return };
        let was_within_limit = self.task_size <= limits::AGENT_NODES;
        self.task_size += tree.labels.len() + tree.keys.names().len() + blackboard.len();
        if self.task_size <= limits::AGENT_NODES {
            self.agents.push(AgentSpawn { body, tree, blackboard, patrol });
        } else if was_within_limit {
            let message = format!(
                "with this agent, the agents' trees have more than {} nodes and keys between them",
                limits::AGENT_NODES
            );
            problems.about(&self.document.source).error(
                self.source_of(body).span,
                message,
                "use fewer agents or smaller trees",
            );
        }
    }

    /// The traits, tree and blackboard of an agent, a minion or a party: its own over its archetype's.
    pub fn inherit(
        &mut self,
        loader: &mut Loader,
        plain: &Plain,
        json: &Json,
        owner: &Id,
        problems: &mut Problems,
    ) -> Inheritance {
        let archetype = self.archetype_of(loader, plain, json, owner, problems);
        self.inherit_from(&archetype, loader, plain, json, owner, problems)
    }

    /// An empty one if the entry names none, or that has errors.
    pub fn archetype_of(
        &mut self,
        loader: &mut Loader,
        plain: &Plain,
        json: &Json,
        owner: &str,
        problems: &mut Problems,
    ) -> Rc<Archetype> {
        let archetype = match json.get("archetype") {
            Some(reference) => plain
                .get("archetype")
                .and_then(|_| self.archetype(loader, self.document, reference, owner, problems)),
            None => Some(Rc::default()),
        };
        self.is_complete &= archetype.is_some();
        archetype.unwrap_or_default()
    }

    pub fn inherit_from(
        &mut self,
        archetype: &Archetype,
        loader: &mut Loader,
        plain: &Plain,
        json: &Json,
        owner: &Id,
        problems: &mut Problems,
    ) -> Inheritance {
        let tree = match (json.get("tree"), &archetype.tree) {
            (Some(reference), _) => {
                plain.get("tree").and_then(|_| loader.tree(self.document, reference, owner, problems))
            }
            (None, Some(inherited)) => inherited.clone(),
            (None, None) => {
                loader.tree(self.document, &Json { span: json.span, ..DEFAULT_TREE.into() }, owner, problems)
            }
        };

        let shared_as = if plain["archetype"].is_object() {
            None
        } else {
            Some(plain["archetype"].as_str().unwrap_or(""))
        };
        let traits = self.traits_of(archetype, shared_as, plain);
        let mut blackboard = archetype.blackboard.clone();
        let mut report = problems.about(&self.document.source);
        blackboard.extend(read_blackboard(plain, json, &mut report));
        if let Some(tree) = &tree {
            check_against_tree(json, tree, &mut report);
            self.mentions.gather(json, tree, &blackboard);
        }
        self.check_detection(&traits, json, &mut report);
        (traits, tree, blackboard)
    }

    /// A squad detects only what its members see. One that is blind is taken to be so on purpose.
    fn check_detection(&mut self, traits: &Traits, json: &Json, report: &mut Report) {
        let range = traits.sight.range;
        let Some(detection) = traits.squad.as_ref().map(|squad| squad.detection) else { return };
        if range == 0.0 || detection <= range {
            return;
        }
        let field = ["squad", "sight"].into_iter().find(|field| json.get(field).is_some());
        let is_news = field.is_some()
            || json.text_of("archetype").is_none_or(|name| self.short_sighted.insert(name.to_owned()));
        if is_news {
            report.warning(
                json.span_of(field.unwrap_or("archetype")),
                format!("the squad's \"detection\" is {detection} m, but it detects only what it sees, and it sees {range} m"),
                format!("add \"sight\": {{\"range\": {detection}, \"shadow_range\": {detection}}}, or lower \"detection\""),
            );
        }
    }

    /// The index of the team, which is added if it is new.
    pub fn team_of(&mut self, traits: &Traits) -> u32 {
        *self.team_indices.entry(traits.team.clone()).or_insert_with(|| {
            self.teams.push(traits.team.clone());
            self.teams.len() as u32 - 1
        })
    }

    /// Every `{"entity": id}` on an agent's own blackboard must name a body or a prop.
    pub fn check_entities(&self, props: &[PropPlan], report: &mut Report) {
        let names = || {
            self.bodies.iter().map(|body| &body.id).chain(props.iter().map(|plan| &plan.id)).map(Id::as_str)
        };
        let ids: HashSet<&str> = names().collect();
        let blackboards =
            self.document.root.items_of("agents").iter().filter_map(|agent| agent.get("blackboard"));
        let mut pending: Vec<&Json> =
            blackboards.flat_map(Json::members).map(|member| &member.value).collect();
        while let Some(value) = pending.pop().filter(|_| self.is_complete) {
            pending.extend(value.items());
            if let Some(Json { value: JsonValue::Text(id), span, .. }) = value.get("entity")
                && !ids.contains(id.as_str())
            {
                let remedy = did_you_mean(id, names());
                report.error(*span, format!("the level has nobody named {}", quoted(id)), remedy);
            }
        }
    }

    pub fn generate_id(&mut self, stem: &str) -> Id {
        let count = self.generated_ids.entry(stem.to_owned()).or_default();
        loop {
            *count += 1;
            let id = format!("{stem}_{count}");
            if !self.written_ids.contains(id.as_str()) {
                return id.into();
            }
        }
    }

    /// `reference` is in `document`.
    pub fn archetype(
        &mut self,
        loader: &mut Loader,
        document: &Document,
        reference: &Json,
        owner: &str,
        problems: &mut Problems,
    ) -> Option<Rc<Archetype>> {
        if reference.is_object() {
            return loader.archetype(document, reference, Some(owner), problems).map(Rc::new);
        }
        let file = loader.follow(FileKind::Archetype, document, reference, problems)?;
        let read = || loader.archetype(&file, &file.root, None, problems).map(Rc::new);
        self.archetypes.entry(file.source.file.clone()).or_insert_with(read).clone()
    }

    /// `shared_as` names the archetype, unless it is inline.
    fn traits_of(&mut self, archetype: &Archetype, shared_as: Option<&str>, agent: &Plain) -> Arc<Traits> {
        let fields = self.traits_shape.fields().iter();
        let overrides: Plain =
            fields.filter_map(|field| Some((field.name, agent.get(field.name)?.clone()))).collect();
        let build = || {
            let mut merged = archetype.fields.clone();
            merge_traits(&mut merged, &overrides);
            Arc::new(typed(merged, &self.traits_shape))
        };
        match shared_as {
            Some(name) => self.traits.entry(format!("{name}/{overrides}")).or_insert_with(build).clone(),
            None => build(),
        }
    }

    pub fn check_places(&self, map: &Map, report: &mut Report) {
        let (solid, size) = (&map.solid, map.solid.size());
        for (body, json) in self.bodies.iter().zip(&self.sources).filter(|(body, _)| body.is_present()) {
            let (at, span) = (body.at, json.span_of("at"));
            let starts = |place: &str| format!("{} starts {place}", quoted(&body.id));
            if at.min_element() <= 0.0 || (size - at).min_element() <= 0.0 {
                let remedy = format!("keep it between [0, 0] and {}", Value::Point(size));
                report.error(span, starts("outside the level, or on its edge"), remedy);
            } else if solid.clearance(at, 1e-3) < 1e-3 {
                report.error(span, starts("inside a wall"), "move it onto open floor");
            } else if map.is_in_closed_door(at) {
                report.error(span, starts("inside a closed door"), "move it, or give the door \"on\": true");
            }
        }
        for agent in &self.agents {
            let route = self.sources[agent.body as usize].items_of("route");
            for (_, json) in agent.patrol.stops.iter().zip(route).filter(|(stop, _)| solid.contains(stop.at))
            {
                let message = "this route point is inside a wall, or outside the level";
                report.warning(
                    json.span,
                    message,
                    "move it onto open floor, or the agent will stop short of it",
                );
            }
        }
    }

    pub fn add_body(&mut self, id: Id, traits: Arc<Traits>, at: Point, facing: f64, json: &'a Json) -> u32 {
        self.sources.push(json);
        let team = self.team_of(&traits);
        self.bodies.push(Body::new(id, team, traits, at, facing));
        self.bodies.len() as u32 - 1
    }
}
