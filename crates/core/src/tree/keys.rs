//! Resolves the key names in one tree, or in one use of a subtree, to slots.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    document::{did_you_mean, id_fault, nearest, quoted},
    expr::{Die, Fault, KeyTable, Names, ValueType, Variable},
};

/// What shared keys hold, by their whole names. Any other may hold anything.
pub type SharedTypes = BTreeMap<String, ValueType>;

#[derive(Default)]
pub(super) struct KeyScope {
    /// Empty for the tree itself, and `call/` inside a subtree. Node ids take it too.
    pub prefix: String,
    /// Keys that `with` shares with the caller.
    pub shared: BTreeMap<String, (Variable, ValueType)>,
    pub declared: BTreeMap<String, ValueType>,
    pub used: BTreeSet<String>,
    /// How many calls of `random` there have been.
    pub dice: u32,
}

pub(super) struct Resolver<'a> {
    pub scope: &'a mut KeyScope,
    pub table: &'a mut KeyTable,
    pub host_keys: &'a [(&'static str, ValueType)],
    pub shared_types: &'a SharedTypes,
    pub shared_prefixes: &'static [&'static str],
    pub pinned_prefixes: &'static [&'static str],
    /// While a node's own parameters are read: the word in which it would keep what it draws.
    pub dice_word: Option<u32>,
}

/// Whether the text was meant as an expression, and not as one name.
pub(super) fn is_computation(text: &str) -> bool {
    text.contains(['+', '*', '(', '[', '<', '>', '=']) || text.contains(" - ")
}

impl Resolver<'_> {
    /// Like `resolve`, where only a key's name will do, so that no remedy may offer an expression.
    pub fn resolve_bare(&mut self, name: &str) -> Result<(Variable, ValueType), Fault> {
        let mut found = self.resolve(name);
        let unsigned = name.trim_start_matches(['$', '=']);
        if let Err(fault) = &mut found
            && (is_computation(unsigned) || unsigned.ends_with(".x") || unsigned.ends_with(".y"))
        {
            fault.remedy = "give the name of one whole key, such as post".to_owned();
        }
        found
    }

    /// Like `resolve_bare`, for a key that will be written.
    pub fn resolve_own(&mut self, name: &str) -> Result<(Variable, ValueType), Fault> {
        const REMEDY: &str = "use a key of your own, with no dot in its name";
        let mut found = self.resolve_bare(name);
        // The nearest of the engine's keys could not be written either.
        if let Err(fault) = &mut found
            && name.contains('.')
            && self.shared_name(name.trim_start_matches(['$', '='])).is_none()
        {
            let prefixed =
                self.shared_prefixes.iter().map(|prefix| format!(", or one that starts with {prefix}"));
            fault.remedy = format!("{REMEDY}{}", prefixed.collect::<String>());
        }
        match found? {
            found @ (Variable::Slot(_) | Variable::Shared(_), _) => Ok(found),
            (Variable::Host(index), _) => {
                let message = format!(
                    "{} is the engine's, and cannot be written",
                    quoted(self.host_keys[index as usize].0)
                );
                Err(Fault::new(0..name.len(), message, REMEDY))
            }
        }
    }

    fn remedy_for_dotted(&self, name: &str) -> String {
        let known = || self.host_keys.iter().map(|(known, _)| *known);
        let owner = |key: &str| key.split('.').next().unwrap_or_default().to_ascii_lowercase();
        let is_foreign =
            known().chain(self.shared_prefixes.iter().copied()).all(|key| owner(key) != owner(name));
        match self.pinned_prefixes.first().filter(|_| is_foreign && nearest(name, known()).is_none()) {
            Some(prefix) => format!("did you mean {}?", quoted(&format!("{prefix}{name}"))),
            None => did_you_mean(name, known()),
        }
    }

    /// The first of the host's keys that plain text seems to ask for.
    pub fn key_within<'t>(&self, text: &'t str) -> Option<&'t str> {
        let mut words = text.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.'));
        words.find(|word| {
            self.shared_name(word).is_some() || self.host_keys.iter().any(|(key, _)| key == word)
        })
    }

    /// The whole name of the shared key that `name` is, with its prefix as the host spells it.
    fn shared_name(&self, name: &str) -> Option<String> {
        self.shared_prefixes.iter().find_map(|prefix| {
            let (start, key) = name.split_at_checked(prefix.len())?;
            let most_parts = if self.pinned_prefixes.contains(prefix) { 2 } else { 1 };
            let is_name = key.splitn(most_parts, '.').all(|part| id_fault(part).is_none());
            (start.eq_ignore_ascii_case(prefix) && is_name).then(|| format!("{prefix}{key}"))
        })
    }
}

impl Names for Resolver<'_> {
    fn die(&mut self) -> Option<Die> {
        self.scope.dice += 1;
        Some(Die { salt: crate::hash::of(&(&self.scope.prefix, self.scope.dice)), word: self.dice_word })
    }

    fn resolve(&mut self, name: &str) -> Result<(Variable, ValueType), Fault> {
        let fault = |message: String, remedy: String| Err(Fault::new(0..name.len(), message, remedy));
        if name.starts_with(['$', '=']) {
            return fault(
                format!("{} is not a key's name", quoted(name)),
                format!("write it without the {}", &name[..1]),
            );
        }
        if is_computation(name) {
            return fault(
                format!("{} is not a key's name", quoted(name)),
                format!("to compute a value, write {}", quoted(&format!("={name}"))),
            );
        }
        if let Some((point, axis)) =
            [(".x", 0), (".y", 1)].iter().find_map(|(part, axis)| Some((name.strip_suffix(part)?, axis)))
            && self.shared_name(name).is_none()
        {
            return fault(
                "a point has no named parts".to_owned(),
                format!("write {point}[{axis}] in an expression"),
            );
        }
        if name.contains('.') {
            let own = self.host_keys.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
            return match (own, self.shared_name(name)) {
                (Some(index), _) => Ok((Variable::Host(index as u32), self.host_keys[index].1)),
                (None, Some(name)) => {
                    let holds = self.shared_types.get(name.as_str()).copied().unwrap_or_default();
                    Ok((Variable::Shared(self.table.intern_shared(&name)), holds))
                }
                (None, None) => fault(
                    format!("{} has a dot, but is not one of the engine's keys", quoted(name)),
                    self.remedy_for_dotted(name),
                ),
            };
        }
        if let Some(why) = id_fault(name) {
            return fault(
                format!("{} cannot be a key: {why}", quoted(name)),
                "use a short name, such as post".to_owned(),
            );
        }
        self.scope.used.insert(name.to_owned());
        Ok(self.scope.shared.get(name).copied().unwrap_or_else(|| {
            let slot = self.table.intern(&format!("{}{name}", self.scope.prefix));
            (Variable::Slot(slot), self.scope.declared.get(name).copied().unwrap_or_default())
        }))
    }
}
