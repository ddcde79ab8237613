//! Visits each text in a file that may name another file or a thing of a level.

use std::collections::BTreeSet;

use super::{Kind, words::signals_in};
use crate::{
    circuit::format::split_pin,
    document::{FileKind, Json, JsonValue, Shape},
    tree::{Naming, Registry},
    world::Mind,
};

/// How a text names things.
#[derive(Clone, Copy, PartialEq)]
pub enum Site {
    /// It is the name of a file.
    File(FileKind),
    /// It is `id` or `id.pin`.
    Signal,
    /// An expression over signals, as a level's `win` is.
    Condition,
    /// Words with `{id.pin}` among them.
    Caption,
    /// An expression over a tree's keys, in which a signal is `signal.id.pin`.
    Expression,
    /// One such key.
    Key,
    /// A node's parameter: a constant, `$key` or `=expression`.
    Param,
    /// The same, where a constant is a signal.
    SignalParam,
}

impl Site {
    pub fn is_in_tree(self) -> bool {
        matches!(self, Self::Expression | Self::Key | Self::Param | Self::SignalParam)
    }
}

/// What sort of object is being walked.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Nothing,
    /// A level, an archetype, or an entry of one.
    Level,
    Grid,
    /// Its values are archetypes, or entries of a level.
    Legend,
    /// Its values are actions.
    Actions,
    Action,
    Hud,
    Sensor,
    Guide,
    Puzzle,
    /// Its keys are fields of nodes, and its values what those may be.
    Choices,
    /// Its keys are the owners of its graphs.
    Solution,
    Adventure,
    /// Its keys are signals.
    Settings,
    /// Its values are signals.
    Bindings,
    /// A blackboard, whose texts under some keys are ids.
    Values(Site),
    /// `{"entity": id}`.
    Entity(Site),
    Tree,
    Node,
    /// What a node passes to its subtree.
    With,
    /// A transition, a goal or a consideration.
    NodeRecord,
    /// Its values are expressions.
    Facts,
    /// Its keys are a planner's facts, which may be a tree's keys.
    Literals,
    Circuit,
    Manifest,
    Scenario,
    Expectation,
    /// A scenario's commands, as a replay has them.
    Commands,
    /// A whole graph that a command carries.
    Source(FileKind),
}

/// What a field holds: texts of this site, objects of this scope, or lists of either.
struct Rule {
    site: Option<Site>,
    scope: Scope,
    /// Whether its object makes no sense without it.
    is_needed: bool,
}

fn inside(scope: Scope) -> Rule {
    Rule { site: None, scope, is_needed: false }
}

fn optional(site: Site) -> Rule {
    Rule { site: Some(site), ..inside(Scope::Nothing) }
}

fn needed(site: Site) -> Rule {
    Rule { is_needed: true, ..optional(site) }
}

/// A file's name, or its content inline.
fn file(kind: FileKind) -> Rule {
    Rule { scope: scope_of(Kind::File(kind)), ..optional(Site::File(kind)) }
}

fn scope_of(kind: Kind) -> Scope {
    match kind {
        Kind::File(FileKind::Level | FileKind::Archetype) => Scope::Level,
        Kind::File(FileKind::Tree) => Scope::Tree,
        Kind::File(FileKind::Circuit) => Scope::Circuit,
        Kind::File(FileKind::Adventure) => Scope::Adventure,
        Kind::File(FileKind::Emitter | FileKind::Tilemap) => Scope::Nothing,
        Kind::Scenario => Scope::Scenario,
        Kind::Manifest => Scope::Manifest,
    }
}

/// Gives false for a text that is to go. An entry that needs it goes too.
type Visit<'a> = &'a mut dyn FnMut(Site, &mut String) -> bool;

pub struct Walker<'a> {
    pub registry: &'a Registry<Mind>,
    /// The blackboard keys whose texts are ids, as their trees declare with `refers_to`.
    pub id_keys: BTreeSet<String>,
}

impl<'a> Walker<'a> {
    pub fn new(registry: &'a Registry<Mind>) -> Self {
        Self { registry, id_keys: BTreeSet::new() }
    }

    pub fn walk(&self, kind: Kind, root: &mut Json, mut visit: impl FnMut(Site, &mut String) -> bool) {
        self.object(scope_of(kind), root, &mut visit);
    }

    /// The files that it names.
    pub fn files(&self, kind: Kind, root: &mut Json) -> BTreeSet<(FileKind, String)> {
        let mut files = BTreeSet::new();
        self.walk(kind, root, |site, name| {
            // A node may take the name from a key.
            if let Site::File(kind) = site
                && !name.starts_with(['$', '='])
            {
                files.insert((kind, name.clone()));
            }
            true
        });
        files
    }

    /// The ids of the things that it names.
    pub fn ids(&self, kind: Kind, root: &mut Json) -> BTreeSet<String> {
        let mut ids = BTreeSet::new();
        self.walk(kind, root, |site, text| {
            ids.extend(signals_in(site, text).iter().map(|signal| split_pin(signal).0.to_owned()));
            true
        });
        ids
    }

    /// Has all that names one file name another. Gives whether anything changed.
    pub fn redirect(&self, kind: Kind, root: &mut Json, named: FileKind, [old, new]: [&str; 2]) -> bool {
        let mut has_changed = false;
        self.walk(kind, root, |site, name| {
            if site == Site::File(named) && name.eq_ignore_ascii_case(old) && name != new {
                new.clone_into(name);
                has_changed = true;
            }
            true
        });
        has_changed
    }

    /// Takes in the `refers_to` of every tree in a file.
    pub fn learn_id_keys(&mut self, json: &Json) {
        for key in json.get("keys").map_or(&[][..], Json::members) {
            let referent = key.value.text_of("refers_to").unwrap_or_default().to_ascii_lowercase();
            if matches!(referent.as_str(), "body" | "prop" | "item") {
                self.id_keys.insert(key.key.clone());
            }
        }
        for inner in json.items().iter().chain(json.members().iter().map(|member| &member.value)) {
            self.learn_id_keys(inner);
        }
    }

    /// Gives whether the value stays.
    fn value(&self, rule: &Rule, json: &mut Json, visit: Visit) -> bool {
        match &mut json.value {
            JsonValue::Text(text) => rule.site.is_none_or(|site| visit(site, text)),
            JsonValue::List(items) if !items.is_empty() => {
                items.retain_mut(|item| self.value(rule, item, visit));
                !items.is_empty()
            }
            JsonValue::Object(_) => self.object(rule.scope, json, visit),
            _ => true,
        }
    }

    fn object(&self, scope: Scope, json: &mut Json, visit: Visit) -> bool {
        if scope == Scope::Nothing {
            return true;
        }
        let can_end = |quest: &Json| quest.get("goal").or(quest.get("routes")).is_some();
        let could_end = scope == Scope::Adventure && can_end(json);
        let rules: Vec<_> = json.members().iter().map(|member| self.rule(scope, json, &member.key)).collect();
        let (mut rules, mut stays) = (rules.iter(), true);
        if let Some(members) = json.members_mut() {
            members.retain_mut(|member| {
                let Some(rule) = rules.next().filter(|_| member.key != "note") else { return true };
                let is_key_kept = match scope {
                    Scope::Settings | Scope::Solution => visit(Site::Signal, &mut member.key),
                    Scope::Literals => visit(Site::Key, &mut member.key),
                    _ => true,
                };
                let is_kept = is_key_kept && self.value(rule, &mut member.value, visit);
                stays &= is_kept || !rule.is_needed;
                is_kept
            });
        }
        stays && (!could_end || can_end(json))
    }

    fn rule(&self, scope: Scope, owner: &Json, key: &str) -> Rule {
        let is_id_key = || self.id_keys.contains(key.rsplit('/').next().unwrap_or(key));
        match (scope, key.to_ascii_lowercase().as_str()) {
            (Scope::Level | Scope::Node | Scope::Action, "tree") => file(FileKind::Tree),
            (Scope::Level | Scope::Circuit, "graph") => file(FileKind::Circuit),
            (Scope::Level | Scope::Node, "archetype") | (Scope::Level, "archetypes") | (Scope::Legend, _) => {
                file(FileKind::Archetype)
            }
            (Scope::Level, "adventure") => file(FileKind::Adventure),
            (Scope::Level | Scope::Node, "emitter") => file(FileKind::Emitter),
            (Scope::Level, "level") => needed(Site::File(FileKind::Level)),
            (Scope::Level, "tilemap") => file(FileKind::Tilemap),
            (Scope::Level, "guide") => inside(Scope::Guide),
            (Scope::Level, "puzzle") | (Scope::Puzzle, "graphs") => inside(Scope::Puzzle),
            (Scope::Puzzle, "of") => needed(Site::Signal),
            (Scope::Puzzle, "palette") => inside(Scope::Node),
            (Scope::Puzzle, "choices") => inside(Scope::Choices),
            (Scope::Choices, "while" | "when" | "if" | "usable") => optional(Site::Expression),
            (Scope::Choices, _) => Rule { scope: Scope::Entity(Site::SignalParam), ..optional(Site::Param) },
            (Scope::Level, "sensors") => inside(Scope::Sensor),
            (Scope::Level, "win" | "lose") => optional(Site::Condition),
            (Scope::Level, "key" | "detects" | "sender" | "knows") => optional(Site::Signal),
            (Scope::Level, "inputs" | "outputs") => inside(Scope::Bindings),
            (Scope::Level, "blackboard" | "variables") => inside(Scope::Values(Site::Signal)),
            (Scope::Level, "walls" | "floors" | "attacks") => inside(Scope::Nothing),
            (Scope::Level, "grid") => inside(Scope::Grid),
            (Scope::Grid, "legend") => inside(Scope::Legend),
            (Scope::Level, "actions") => inside(Scope::Actions),
            (Scope::Actions, _) => inside(Scope::Action),
            (Scope::Level, "hud") | (Scope::Hud, "readouts") => inside(Scope::Hud),
            (Scope::Hud, "value" | "max" | "show") => needed(Site::Condition),
            (Scope::Level, _) => inside(Scope::Level),
            (Scope::Sensor, "agents") => needed(Site::Signal),

            (Scope::Guide, "show" | "done" | "when") => needed(Site::Condition),
            (Scope::Guide, "text") => needed(Site::Caption),
            (Scope::Guide, _) => inside(Scope::Guide),

            (Scope::Adventure, "with") => needed(Site::Signal),
            (Scope::Adventure, "done") => needed(Site::Condition),
            (Scope::Adventure, "steps") => Rule { is_needed: true, ..inside(Scope::Adventure) },
            (Scope::Adventure, "if" | "start" | "goal" | "fail" | "reveal") => {
                Rule { scope: Scope::Adventure, ..optional(Site::Condition) }
            }
            (Scope::Adventure, "set") => inside(Scope::Settings),
            (Scope::Adventure, "press") | (Scope::Bindings, _) => optional(Site::Signal),
            (Scope::Adventure, "give" | "take") => inside(Scope::Nothing),
            (Scope::Adventure, _) => inside(Scope::Adventure),

            (Scope::Values(site), _) => {
                Rule { site: is_id_key().then_some(site), ..inside(Scope::Entity(site)) }
            }
            (Scope::Entity(site), "entity") => needed(site),

            (Scope::Tree, "root" | "detached") | (Scope::Node, "children") => inside(Scope::Node),
            (Scope::Tree, "blackboard") => inside(Scope::Values(Site::SignalParam)),
            (Scope::Node, "id" | "type") => inside(Scope::Nothing),
            (Scope::Node, "while") => optional(Site::Expression),
            (Scope::Node, "with") => inside(Scope::With),
            (Scope::Node, "transitions" | "goals" | "considerations") => inside(Scope::NodeRecord),
            (Scope::Node, "facts") => inside(Scope::Facts),
            (Scope::Node, "needs" | "gives") | (Scope::NodeRecord, "wants") => inside(Scope::Literals),
            (Scope::Node, "usable") | (Scope::Facts, _) => optional(Site::Expression),
            (Scope::NodeRecord, "when" | "while") => needed(Site::Expression),
            (Scope::NodeRecord, "into") => optional(Site::Key),
            (Scope::NodeRecord, "after" | "priority" | "input") => needed(Site::Param),
            (Scope::Node, name) => {
                Rule { scope: Scope::Entity(Site::SignalParam), ..optional(self.site_of(owner, name)) }
            }
            (Scope::With, _) => Rule {
                scope: Scope::Entity(Site::SignalParam),
                ..optional(if is_id_key() { Site::SignalParam } else { Site::Param })
            },
            (Scope::Circuit, "nodes") => inside(Scope::Circuit),

            (Scope::Scenario, "level") | (Scope::Manifest, "levels") => file(FileKind::Level),
            (Scope::Scenario, "solution") => inside(Scope::Solution),
            (Scope::Solution, _) => inside(Scope::Tree),
            (Scope::Scenario, "expect") => inside(Scope::Expectation),
            (Scope::Scenario, "commands") => inside(Scope::Commands),
            (Scope::Expectation, "agent" | "seen") => needed(Site::Signal),
            (Scope::Expectation, "if") if owner.get("agent").is_some() => needed(Site::Expression),
            (Scope::Expectation, "if") => needed(Site::Condition),
            (Scope::Commands, "edittree" | "tree") => inside(Scope::Source(FileKind::Tree)),
            (Scope::Commands, "editcircuit" | "graph") => inside(Scope::Source(FileKind::Circuit)),
            (Scope::Commands, "agent" | "prop" | "instance" | "signal" | "kill") => needed(Site::Signal),
            (Scope::Commands, "inputs" | "outputs") => inside(Scope::Bindings),
            (Scope::Commands, _) => inside(Scope::Commands),
            (Scope::Source(kind), "name") => optional(Site::File(kind)),
            _ => inside(Scope::Nothing),
        }
    }

    fn site_of(&self, node: &Json, param: &str) -> Site {
        let node_type = node.text_of("type").and_then(|name| self.registry.node_type(name));
        let field = node_type.and_then(|known| known.fields.iter().find(|field| field.name == param));
        let naming = node_type.and_then(|known| known.naming_of(param));
        let is_declared = matches!(
            naming,
            Some(Naming::SignalToRead | Naming::SignalToWrite | Naming::Prop | Naming::Audience)
        );
        let writes_id = || node.text_of("key").is_some_and(|key| self.id_keys.contains(key));
        match field.map(|field| &field.shape) {
            Some(Shape::Expression) => Site::Expression,
            Some(Shape::Key) => Site::Key,
            _ if is_declared || (param == "value" && writes_id()) => Site::SignalParam,
            _ => Site::Param,
        }
    }
}
