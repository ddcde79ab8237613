//! Links the player, and the minds that have no body of their own: the player's, and the director.

use std::ops::Range;

use serde_json::Value as Plain;

use super::{
    Cast,
    archetype::{merge, merge_traits},
};
use crate::{
    document::{Described, Json, Problems, limits, quoted, typed},
    geometry::Point,
    id::Id,
    project::Loader,
    world::{
        Action, DIRECTOR, PLAYER, Player, Stance,
        format::{ActionFile, PLAYER_CONTROLS, PlayerFile, player_defaults},
    },
};

/// What the player's entry comes to.
pub(super) struct Playing<'a> {
    pub player: Player,
    pub lacking_controls: Vec<Id>,
    plain: &'a Plain,
    json: &'a Json,
    inheritance: super::cast::Inheritance,
    has_tree: bool,
}

impl<'a> Cast<'a> {
    /// `plain` is the level's `player`, checked. It must come before every agent.
    pub fn add_player(
        &mut self,
        loader: &mut Loader,
        plain: &'a Plain,
        json: &'a Json,
        problems: &mut Problems,
    ) -> Playing<'a> {
        let mut file: PlayerFile = typed(plain.clone(), &PlayerFile::shape());
        let archetype = self.archetype_of(loader, plain, json, PLAYER, problems);
        let mut fields = player_defaults();
        if archetype.fields.is_object() {
            merge(&mut fields, &archetype.fields);
        }
        // Whatever the archetype fights for, the player's side is the player's.
        fields["team"] = PLAYER.into();
        merge_traits(&mut fields, plain);
        if let Some(speed) = fields["speed"].as_f64().filter(|_| plain["speeds"].get("walk").is_none()) {
            file.speeds.walk = speed;
        }
        fields["speed"] = file.speeds.walk.into();
        let inheritance = self.inherit_from(&archetype, loader, &fields, json, &PLAYER.into(), problems);
        let body = self.add_body(PLAYER.into(), inheritance.0.clone(), file.at, file.facing, json);
        let lacking =
            PLAYER_CONTROLS.iter().map(|&name| Id::from(name)).filter(|name| !file.controls.contains(name));
        Playing {
            player: Player { body, speeds: file.speeds, direction: Point::ZERO, stance: Stance::default() },
            lacking_controls: lacking.collect(),
            has_tree: json.get("tree").is_some() || archetype.tree.is_some(),
            inheritance,
            plain,
            json,
        }
    }

    /// Gives the minds' nominal bodies, and the actions.
    pub fn add_player_minds(
        &mut self,
        playing: &Playing<'a>,
        loader: &mut Loader,
        problems: &mut Problems,
    ) -> (Range<u32>, Vec<Action>) {
        let Playing { plain, json, inheritance: (_, tree, blackboard), .. } = playing;
        let (first, source, mut actions) =
            (self.bodies.len() as u32, &self.document.source, Vec::<Action>::new());
        if playing.has_tree {
            self.add_mind(format!("{PLAYER}_mind").into(), tree.clone(), blackboard.clone(), json, problems);
        }
        for member in json.get("actions").map_or(&[][..], Json::members) {
            let (name, json) = (&member.key, &member.value);
            let Some(plain) = plain["actions"].get(name) else { continue };
            let ActionFile { key, hint, hold } = typed(plain.clone(), &ActionFile::shape());
            if let Some(fault) = crate::document::id_fault(name) {
                let message = format!("{} cannot be an action's name: {fault}", quoted(name));
                problems.about(source).error(member.key_span, message, "use a short name, such as dash");
                continue;
            }
            if actions.len() == limits::ACTIONS {
                let message = format!("the player has more than {} actions", limits::ACTIONS);
                problems.about(source).error(member.key_span, message, "use fewer");
                break;
            }
            if let Some(rival) = actions.iter().find(|other| other.key == key) {
                let message = format!("the action {} has this key too", quoted(&rival.name));
                problems.about(source).error(json.span_of("key"), message, "choose another key");
            }
            let id = Id::from(format!("{PLAYER}_{name}"));
            let tree =
                json.get("tree").and_then(|reference| loader.tree(self.document, reference, &id, problems));
            let body = self.add_mind(id, tree, blackboard.clone(), json, problems);
            let hint = hint.unwrap_or_else(|| name.replace('_', " "));
            actions.push(Action { name: name.as_str().into(), body, repeats: hold, key, hint });
        }
        (first..self.bodies.len() as u32, actions)
    }

    /// It stands, in name only, in the middle of the level.
    pub fn add_director(&mut self, middle: Point, loader: &mut Loader, problems: &mut Problems) {
        let level = &self.document.root;
        let Some(reference) = level.get("tree") else { return };
        let tree = loader.tree(self.document, reference, DIRECTOR, problems);
        let body = self.add_mind(DIRECTOR.into(), tree, Vec::new(), level, problems);
        let body = &mut self.bodies[body as usize];
        body.at = middle;
        body.was_at = middle;
        body.home = middle;
    }
}
