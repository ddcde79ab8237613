//! Links a level's document, its archetypes and its trees into a [`Level`].

mod adventure;
mod archetype;
mod cast;
mod forces;
mod guide;
mod legend;
mod mentions;
mod player;
mod props;
mod sensors;
mod spawnable;
mod terminal;
mod terrain;
mod variables;
mod wiring;

use std::{collections::BTreeSet, sync::Arc};

pub(super) use self::adventure::read_adventure;
#[cfg(feature = "app")]
pub(crate) use self::terrain::read_lone_wall;
use self::{cast::Cast, forces::Forces, props::Fixtures};
use super::{Loader, Origin, loader::file_name, tree_signals};
use crate::{
    document::{
        Document, FileKind, Json, Problems, Report, Severity, check, check_header, did_you_mean, quoted,
        typed,
    },
    id::Id,
    world::{
        Conditions, Goal, Level, Map, PLAYER, Rules, Stage, Terrain,
        format::{LevelFile, Theme, level_shape},
        guide::Guide,
    },
};

impl Loader<'_> {
    /// `None` if anything has an error. It carries on past errors, to find them all.
    pub(crate) fn level(&mut self, document: &Document, problems: &mut Problems) -> Option<Level> {
        let json = &document.root;
        let mut report = problems.about(&document.source);
        check_header(json, Some(FileKind::Level), false, &mut report)?;
        let shape = level_shape();
        let mut plain = check(json, &shape, "the level", &mut report)?;
        // An agent's defaults come from its archetype first.
        let fields = plain.as_object_mut()?;
        let [player, agents, scatter, minions, waves, variables] =
            ["player", "agents", "scatter", "minions", "waves", "variables"]
                .map(|field| fields.remove(field).unwrap_or_default());
        let legend = fields
            .get_mut("grid")
            .and_then(|grid| grid.as_object_mut()?.remove("legend"))
            .unwrap_or_default();
        let has_director = fields.contains_key("tree");
        let file: LevelFile = typed(plain, &shape);

        let mut cast = Cast::new(document);
        let terrain = terrain::read(json, file.size, file.grid, file.walls, &mut cast, &mut report);
        let mut fixtures = Fixtures::read(json, file.lights, file.props, &mut cast, &mut report);
        let floors = props::read_floors(json, file.floors, &mut report);
        let variables = variables::read(&variables, json, &mut report);
        self.variable_types = variables::types(&variables);
        cast.is_complete = json.get("player").is_some() == player.is_object()
            && json.get("agents").is_some() == agents.is_array()
            && fixtures.is_complete;
        let playing = json
            .get("player")
            .filter(|_| player.is_object())
            .map(|json| cast.add_player(self, &player, json, problems));
        for (plain, json) in agents.as_array().into_iter().flatten().zip(json.items_of("agents")) {
            cast.add_agent(self, plain, json, problems);
        }
        if let Some(grid) = terrain.as_ref().and_then(|terrain| terrain.grid.as_ref()) {
            cast.add_lettered(grid, &legend, self, problems);
        }
        let (player_minds, actions) = playing
            .as_ref()
            .map(|playing| cast.add_player_minds(playing, self, problems))
            .unwrap_or_default();
        if has_director {
            cast.add_director(
                terrain.as_ref().map(|terrain| terrain.size / 2.0).unwrap_or_default(),
                self,
                problems,
            );
        }
        let (player, lacking_controls) =
            playing.map(|playing| (playing.player, playing.lacking_controls)).unzip();
        let mut forces = Forces::default();
        forces.read_scatter(&scatter, &mut cast, self, problems);
        forces.read_minions(&minions, &mut cast, self, problems);
        forces.read_waves(&waves, &mut cast, self, problems);
        forces.read_spawners(&mut fixtures, &mut cast, self, problems);
        forces.read_spawnable(&mut cast, self, problems);
        let (instances, instance_sources) = wiring::read_instances(file.circuits, &mut cast, self, problems);
        let script = self.script(&mut cast, problems);
        fixtures.supply_crosswords(|words, seed, json| self.puzzle(words, seed, json, document, problems));

        let mut report = problems.about(&document.source);
        let sensors = sensors::read(json, file.sensors, &mut cast, &mut report);
        let tags =
            cast.bodies.iter().map(|body| &body.traits).chain(forces.blueprints.iter().map(|it| &it.traits));
        let tags = Vec::from_iter(tags.flat_map(|traits| &traits.tags).cloned().collect::<BTreeSet<_>>());
        fixtures.resolve(&cast, &tags, &mut report);
        let props = fixtures.plans();
        let furnish = |terrain| Terrain {
            ambient: file.ambient,
            props: props.to_vec(),
            floors,
            theme: file.theme.or_else(|| self.theme_for(document)).unwrap_or_default(),
            scenery: file.scenery,
            ..terrain
        };
        let map = terrain.map(furnish).map(|terrain| Arc::new(Map::new(Arc::new(terrain))));
        if let Some(map) = &map {
            cast.check_places(map, &mut report);
            forces.check_places(map, &mut report);
            fixtures.check_places(map, &mut report);
            cast.mentions.check(&cast, map, &mut report);
        }
        cast.check_entities(props, &mut report);
        fixtures.check_files(self.project, &mut report);

        let mut rules = Rules {
            name: json.text_of("name").unwrap_or(file_name(document)).to_owned(),
            objective: file.objective,
            teams: cast.teams.clone(),
            allies: allies(json, &file.allies, &cast, &mut report),
            sounds: file.sounds,
            blueprints: forces.blueprints,
            minions: forces.minions,
            waves: forces.waves,
            adventure: script.as_ref().map(|script| script.adventure.clone()).unwrap_or_default(),
            sensors,
            variables,
            carry: file.carry,
            tags,
            spawn_limit: file.spawn_limit,
            has_director,
            player_minds,
            actions,
            lacking_controls: lacking_controls.unwrap_or_default(),
        };
        rules.ally_the_neutral();
        let rules = Arc::new(rules);

        let mut names = Stage::for_names(&cast.bodies, props, rules.clone(), instances.clone());
        let trees = cast.agents.iter().map(|agent| &agent.tree).chain(&forces.trees);
        names.expect_from_trees(&tree_signals::set_by(trees.map(Arc::as_ref)));
        let default_lose = player.is_some().then(|| format!("{PLAYER}.dead"));
        cast.forgives_circuits = self.worst_for_graphs() == Severity::Warning;
        let win = goal(file.win, json.get("win"), &cast, &names, &mut report);
        let lose = goal(file.lose.or(default_lose), json.get("lose"), &cast, &names, &mut report);
        wiring::check_trees(&names, &cast, &mut report);
        for (instance, json) in instances.iter().zip(instance_sources) {
            wiring::check_bindings(instance, json, &names, &cast, &mut report);
        }
        let size = map.as_ref().map(|map| map.terrain.size);
        let guide =
            json.get("guide").map(|json| guide::read(json, file.guide, size, &cast, &names, &mut report));
        let hud = json.get("hud").map(|json| guide::read_hud(json, file.hud, &cast, &names, &mut report));
        if let Some(script) = &script {
            script.check_in_level(&cast, &names, problems);
        }
        adventure::check_pickups(&cast, &rules.adventure, &mut problems.about(&document.source));
        if problems.has_errors() {
            return None;
        }
        Some(Level {
            seed: file.seed,
            map: map?,
            conditions: Arc::new(Conditions::compile(&rules.adventure).ok()?),
            rules,
            instances,
            bodies: cast.bodies,
            player,
            agents: cast.agents,
            scatter: forces.scatter,
            spawnable_trees: forces.trees,
            win,
            lose,
            guide: Arc::new(Guide { hud: hud.unwrap_or_default(), ..guide.unwrap_or_default() }),
            music: file.music,
            registry: self.project.registry.clone(),
        })
    }

    /// The project's, unless the level is a built-in one, which was made for the default.
    fn theme_for(&self, level: &Document) -> Option<Theme> {
        let theme = self.project.manifest()?.theme?;
        matches!(Origin::of(level), Origin::Disk(_)).then_some(theme)
    }
}

fn goal(
    text: Option<String>,
    json: Option<&Json>,
    cast: &Cast,
    names: &Stage,
    report: &mut Report,
) -> Option<Arc<Goal>> {
    wiring::compile_condition(&text?, json, cast, names, report).map(Arc::new)
}

fn allies(json: &Json, groups: &[Vec<Id>], cast: &Cast, report: &mut Report) -> BTreeSet<(u32, u32)> {
    let mut pairs = BTreeSet::new();
    for (group, json) in groups.iter().zip(json.items_of("allies")) {
        let mut teams = Vec::new();
        for (name, json) in group.iter().zip(json.items()) {
            match cast.team_index(name) {
                Some(team) => teams.push(team),
                None if cast.is_complete => {
                    let remedy = did_you_mean(name, cast.teams.iter().map(Id::as_str));
                    report.warning(json.span, format!("nobody is on the team {}", quoted(name)), remedy);
                }
                None => {}
            }
        }
        pairs.extend(teams.iter().flat_map(|&a| teams.iter().map(move |&b| (a, b))));
    }
    pairs
}
