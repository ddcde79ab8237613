//! How a node declares its parameters, and reads them from its JSON in the same breath.

use std::{marker::PhantomData, sync::Arc};

use super::{Condition, Curve, Key, Mentioned, Naming, Param, ParamType, param::Binding, reader::Reader};
use crate::{
    document::{self, Field, FileKind, Json, JsonValue, Shape, check, check_members, limits, quoted},
    expr::{Expr, Value, ValueType, Variable},
    geometry::Point,
    id::Id,
};

/// What an expression calls the candidate that it is asked about.
pub const CANDIDATE: &str = "it";

/// Given to [`Behavior::new`](super::Behavior::new).
///
/// A bad or missing value is reported with its place and a stand-in is returned, so `new` never has
/// to fail. A tree with such a problem does not run.
#[derive(Default)]
pub struct Params<'a> {
    /// `None` while the registry is only learning what the parameters are.
    pub(super) reader: Option<Reader<'a>>,
    /// What a record is called while its fields are read.
    record: Option<&'static str>,
    pub(super) fields: Vec<Field>,
    pub(super) child_fields: Vec<Field>,
    pub(super) keys_to_read: Vec<&'static str>,
    pub(super) namings: Vec<(&'static str, Naming)>,
}

/// A parameter being declared. Finish it with [`or`](Self::or), [`required`](Self::required) or
/// [`optional`](Self::optional).
#[must_use]
pub struct Declaration<'p, 'a, T> {
    params: &'p mut Params<'a>,
    field: Field,
    naming: Option<Naming>,
    value: PhantomData<T>,
}

impl<'a> Params<'a> {
    pub(super) fn reading(reader: Reader<'a>) -> Self {
        Self { reader: Some(reader), ..Self::default() }
    }

    /// A parameter of any shape. `T` must be able to hold what the shape allows.
    pub fn declare<T>(
        &mut self,
        name: &'static str,
        help: &'static str,
        shape: Shape,
    ) -> Declaration<'_, 'a, T> {
        let field = Field { bindable: true, ..Field::optional(name, help, shape) };
        Declaration { params: self, field, naming: None, value: PhantomData }
    }

    /// Any number. Narrow it with [`Declaration::range`].
    pub fn number(&mut self, name: &'static str, help: &'static str) -> Declaration<'_, 'a, f64> {
        self.declare(name, help, Shape::number(f64::MIN, f64::MAX, ""))
    }

    /// A time in seconds.
    pub fn seconds(&mut self, name: &'static str, help: &'static str) -> Declaration<'_, 'a, f64> {
        self.declare(name, help, Shape::SECONDS)
    }

    /// A whole number, `min` or more.
    pub fn count(&mut self, name: &'static str, help: &'static str, min: u64) -> Declaration<'_, 'a, u64> {
        self.declare(name, help, Shape::Integer { min, max: u32::MAX.into() })
    }

    /// True or false.
    pub fn flag(&mut self, name: &'static str, help: &'static str) -> Declaration<'_, 'a, bool> {
        self.declare(name, help, Shape::Bool)
    }

    /// Text.
    pub fn text(&mut self, name: &'static str, help: &'static str) -> Declaration<'_, 'a, Arc<str>> {
        self.declare(name, help, Shape::Text)
    }

    /// One of `words`, which are in lower case. It cannot be bound to a key.
    pub fn keyword(
        &mut self,
        name: &'static str,
        help: &'static str,
        words: &'static [&'static str],
    ) -> Declaration<'_, 'a, Arc<str>> {
        self.declare(name, help, Shape::Keyword(words)).fixed()
    }

    /// A point.
    pub fn point(&mut self, name: &'static str, help: &'static str) -> Declaration<'_, 'a, Point> {
        self.declare(name, help, Shape::Point)
    }

    /// A point or an entity. [`Tick::place_of`](super::Tick::place_of) says where it is.
    pub fn target(&mut self, name: &'static str, help: &'static str) -> Declaration<'_, 'a, Value> {
        self.declare(name, help, Shape::Target)
    }

    /// Any value.
    pub fn value(&mut self, name: &'static str, help: &'static str) -> Declaration<'_, 'a, Value> {
        self.declare(name, help, Shape::Value)
    }

    /// An expression to test, which the author must give.
    pub fn condition(&mut self, name: &'static str, help: &'static str) -> Condition {
        let condition = self
            .read(required(name, help, Shape::Expression), |reader, json, _| reader.condition(json, name));
        condition.unwrap_or(Condition { expr: Expr::Constant(Value::Null), text: "".into() })
    }

    /// An expression that the author may leave out.
    pub fn optional_expression(&mut self, name: &'static str, help: &'static str) -> Option<Condition> {
        self.read(Field::optional(name, help, Shape::Expression), |reader, json, _| {
            reader.condition(json, name)
        })
    }

    /// The key `it`, for [`Tick::value_for`](super::Tick::value_for). Ask only if an expression is given.
    pub fn candidate(&mut self) -> Key {
        let found = self.reader.as_mut().and_then(|reader| reader.names.resolve_own(CANDIDATE).ok());
        Key(found.map_or(Variable::Slot(0), |(variable, _)| variable))
    }

    /// A name, such as that of an event, which may be read from a key.
    pub fn name(&mut self, name: &'static str, help: &'static str) -> Declaration<'_, 'a, Arc<str>> {
        self.declare(name, help, Shape::Id)
    }

    /// The name of a file of this kind, which may be read from a key, or its content. The author must give it.
    /// Whoever loads the tree finds it among the tree's mentions.
    pub fn file(&mut self, name: &'static str, help: &'static str, kind: FileKind) -> Param<Arc<str>> {
        let field = Field { bindable: true, ..required(name, help, Shape::Reference(kind)) };
        let param = self.read(field, |reader, json, field| reader.file(json, field, kind));
        param.unwrap_or(Param(Binding::Constant("".into())))
    }

    /// An object of keys and values, each of which may be bound. Left out, it is empty.
    pub fn entries(&mut self, name: &'static str, help: &'static str) -> Vec<(Id, Param<Value>)> {
        let field = Field { bindable: true, ..Field::optional(name, help, Shape::map(Shape::Value)) };
        self.read(field, |reader, json, field| reader.entries(json, field)).unwrap_or_default()
    }

    /// The name of a key that the node writes, and what it writes there. The author must give it.
    pub fn key_to_write(&mut self, name: &'static str, help: &'static str, writes: ValueType) -> Key {
        self.written_key(required(name, help, Shape::Key), writes).unwrap_or(Key(Variable::Slot(0)))
    }

    /// The same, where the author may leave it out.
    pub fn optional_key_to_write(
        &mut self,
        name: &'static str,
        help: &'static str,
        writes: ValueType,
    ) -> Option<Key> {
        self.written_key(Field::optional(name, help, Shape::Key), writes)
    }

    pub(super) fn written_key(&mut self, field: Field, writes: ValueType) -> Option<Key> {
        self.read(field, |reader, json, field| {
            let (variable, holds) =
                reader.in_text(json, field.name, &Shape::Key, |key, names| names.resolve_own(key))?;
            if !writes.may_be(&[holds]) {
                let message = format!("this key is declared to hold {holds}, but is given {writes}");
                let remedy = match variable {
                    Variable::Shared(_) => {
                        format!("give it {holds}, or change the value that it starts with")
                    }
                    _ => "change its type under \"keys\", or use another key".to_owned(),
                };
                reader.report.error(json.span, message, remedy);
            }
            reader.mention_key(json, Mentioned::KeyToWrite, variable);
            Some(Key(variable))
        })
    }

    /// A key for what a node's memory cannot hold. It is named after the key in the parameter `beside`.
    pub(super) fn companion_key(&mut self, beside: &str, role: &str) -> Key {
        let slot = self.reader.as_mut().map(|reader| {
            let key = reader.node.text_of(beside).unwrap_or_default();
            reader.names.table.intern(&format!("{}{key} ({role})", reader.names.scope.prefix))
        });
        Key(Variable::Slot(slot.unwrap_or(0)))
    }

    /// The name of a key that the node only reads, which may be the host's. The author must give it.
    pub fn key_to_read(&mut self, name: &'static str, help: &'static str) -> Key {
        self.keys_to_read.push(name);
        let found = self.read(required(name, help, Shape::Key), |reader, json, _| {
            let (variable, _) =
                reader.in_text(json, name, &Shape::Key, |key, names| names.resolve_bare(key))?;
            reader.mention_key(json, Mentioned::KeyToRead, variable);
            Some(variable)
        });
        Key(found.unwrap_or(Variable::Slot(0)))
    }

    /// Reads parameters that stand on each child, such as a weight. They stay with a child when
    /// the children are reordered.
    pub fn each_child<T>(&mut self, mut read: impl FnMut(&mut Params) -> T) -> Vec<T> {
        let mut describing = Params::default();
        read(&mut describing);
        self.child_fields.append(&mut describing.fields);
        let Some(parent) = self.reader.as_ref().map(|reader| reader.node) else { return Vec::new() };
        let own_fields = self.fields.len();
        let mut read_child = |child| {
            self.read_from(child);
            read(self)
        };
        let values = parent.items_of("children").iter().map(&mut read_child).collect();
        self.read_from(parent);
        self.fields.truncate(own_fields);
        values
    }

    /// Reads a list of objects, such as a state's transitions. `noun` is what messages call one of them.
    pub fn each_record<T>(
        &mut self,
        name: &'static str,
        noun: &'static str,
        help: &'static str,
        mut read: impl FnMut(&mut Params) -> T,
    ) -> Vec<T> {
        let mut describing = Params::default();
        read(&mut describing);
        let names: Vec<_> = describing.fields.iter().map(|field| field.name).collect();
        let record = Shape::Record(describing.fields);
        self.fields.push(Field::optional(name, help, Shape::list(record.clone(), limits::NODE_RECORDS)));
        let Some(reader) = &mut self.reader else { return Vec::new() };
        let owner = reader.node;
        let Some(list) = owner.get(name) else { return Vec::new() };
        if !matches!(&list.value, JsonValue::List(items) if items.len() <= limits::NODE_RECORDS) {
            check(list, &Shape::list(record, limits::NODE_RECORDS), &quoted(name), &mut reader.report);
            return Vec::new();
        }
        for item in list.items() {
            if item.is_object() {
                check_members(item, &mut names.iter().copied(), &format!("this {noun}"), &mut reader.report);
            } else {
                check(item, &record, &format!("a {noun}"), &mut reader.report);
            }
        }
        let (own_fields, outer) = (self.fields.len(), self.record.replace(noun));
        let mut values = Vec::new();
        for item in list.items().iter().filter(|item| item.is_object()) {
            self.read_from(item);
            values.push(read(self));
        }
        self.read_from(owner);
        self.record = outer;
        self.fields.truncate(own_fields);
        values
    }

    /// A response curve, from the points in the parameter `name`.
    pub fn curve(&mut self, name: &'static str, help: &'static str) -> Curve {
        let default = Some(serde_json::json!([[0, 0], [1, 1]]));
        let field = Field { default, ..Field::optional(name, help, Shape::Curve) };
        let points = self.read(field, |reader, json, field| {
            document::read::<Vec<[f64; 2]>>(json, &field.shape, &quoted(name), &mut reader.report)
        });
        let smooth = self.flag("smooth", "Joins the points with a smooth line, in place of straight ones.");
        let is_smooth = smooth.fixed().or(false).constant() == Some(&true);
        Curve::new(points.as_deref().unwrap_or(&[[0.0, 0.0], [1.0, 1.0]]), is_smooth).unwrap_or_default()
    }

    /// Reads expressions in which `random` draws anew on each tick, and not once as the node starts.
    pub(super) fn with_fresh_dice<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let word = self.reader.as_mut().and_then(|reader| reader.names.dice_word.take());
        let value = read(self);
        if let Some(reader) = &mut self.reader {
            reader.names.dice_word = word;
        }
        value
    }

    /// The object whose fields are being read: the node, one of its children, or a record.
    pub(super) fn json(&self) -> Option<&'a Json> {
        self.reader.as_ref().map(|reader| reader.node)
    }

    /// How many children the node has.
    pub fn child_count(&self) -> usize {
        self.reader.as_ref().map_or(0, |reader| reader.node.items_of("children").len())
    }

    /// Reports that the value given for the parameter `name` is wrong.
    pub fn refuse(&mut self, name: &str, message: impl Into<String>, remedy: impl Into<String>) {
        if let Some(reader) = &mut self.reader
            && let Some(json) = reader.node.get(name)
        {
            reader.report.error(json.span, message, remedy);
        }
    }

    /// Declares and checks a field that the compiler itself interprets.
    pub(super) fn check_only(&mut self, field: Field) {
        self.read(field, |reader, json, field| {
            // The entries of a map that can be bound are checked as they are compiled.
            if field.bindable && json.is_object() {
                return None;
            }
            check(json, &field.shape, &format!("\"{}\"", field.name), &mut reader.report)
        });
    }

    fn read_from(&mut self, node: &'a Json) {
        if let Some(reader) = &mut self.reader {
            reader.node = node;
        }
    }

    /// Records `field`, and compiles its value if the node gives one.
    pub(super) fn read<T>(
        &mut self,
        field: Field,
        compile: impl FnOnce(&mut Reader, &Json, &Field) -> Option<T>,
    ) -> Option<T> {
        let value = self.reader.as_mut().and_then(|reader| {
            let node = reader.node;
            if field.required && node.is_object() && node.get(field.name).is_none() {
                let remedy = format!("add \"{}\" with {}", field.name, field.shape.description());
                reader.report.error(
                    node.span_of("type"),
                    format!("this {} has no \"{}\"", self.record.unwrap_or("node"), field.name),
                    remedy,
                );
            }
            compile(reader, node.get(field.name)?, &field)
        });
        self.fields.push(field);
        value
    }
}

fn required(name: &'static str, help: &'static str, shape: Shape) -> Field {
    Field { required: true, ..Field::optional(name, help, shape) }
}

impl<T: ParamType> Declaration<'_, '_, T> {
    /// Accepts a constant only, so that [`Param::constant`] always gives it.
    pub fn fixed(mut self) -> Self {
        self.field.bindable = false;
        self
    }

    /// Says that its value, as text or an entity, is the name of a signal or a prop. `glassmind check` then holds
    /// it against the level, and counts the node as reading or setting that signal.
    pub fn naming(mut self, naming: Naming) -> Self {
        self.params.namings.push((self.field.name, naming));
        self.naming = Some(naming);
        self
    }

    /// The author may leave it out.
    pub fn optional(self) -> Option<Param<T>> {
        self.params.read(self.field, |reader, json, field| {
            let param = reader.param(json, field);
            match self.naming {
                Some(naming) => reader.mention_declared(json, json, naming),
                None => reader.check_plain_text(json, field),
            }
            param
        })
    }

    /// The author must give it.
    pub fn required(mut self) -> Param<T> {
        self.field.required = true;
        self.optional().unwrap_or(Param(Binding::Constant(T::default())))
    }

    /// Gives it a default, written as in a file: `1.5`, `true`, or `"$self.home"`.
    ///
    /// # Panics
    /// When a tree uses the default and it does not fit the declaration.
    pub fn or(mut self, default: impl Into<serde_json::Value>) -> Param<T> {
        let (default, name) = (default.into(), self.field.name);
        self.field.default = Some(default.clone());
        let fallback =
            self.params.reader.as_mut().filter(|reader| reader.node.get(name).is_none()).map(|reader| {
                let default = Json::from(default);
                let param = reader.param(&default, &self.field);
                if let Some(naming) = self.naming {
                    reader.mention_declared(&default, reader.node, naming);
                }
                param.unwrap_or_else(|| panic!("the default of `{name}` does not fit its declaration"))
            });
        self.optional().or(fallback).unwrap_or(Param(Binding::Constant(T::default())))
    }
}

impl Declaration<'_, '_, f64> {
    /// A constant outside the range is an error; a computed value is brought within it.
    pub fn range(mut self, min: f64, max: f64, unit: &'static str) -> Self {
        self.field.shape = Shape::number(min, max, unit);
        self
    }
}

impl std::fmt::Debug for Params<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Params").finish_non_exhaustive()
    }
}

impl<T> std::fmt::Debug for Declaration<'_, '_, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Declaration").field("name", &self.field.name).finish_non_exhaustive()
    }
}
