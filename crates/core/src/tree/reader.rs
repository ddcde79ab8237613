//! Compiles the values in a node's JSON: constants, `"$key"` and `"=expression"`.

use std::sync::Arc;

use super::{
    Condition, Mention, Mentioned, Naming, Param, ParamType, entities_of,
    keys::{Resolver, is_computation},
    param::{Binding, Computed},
};
use crate::{
    document::{Field, FileKind, Json, Report, Shape, check, id_fault, quoted},
    expr::{self, Expr, Fault, Names, Value, ValueType, Variable},
    id::Id,
};

pub(super) struct Reader<'a> {
    pub node: &'a Json,
    /// Of that node, in the compiled tree.
    pub index: u32,
    pub file: &'a str,
    pub report: Report<'a>,
    pub names: Resolver<'a>,
    pub mentions: &'a mut Vec<Mention>,
}

impl Reader<'_> {
    pub fn condition(&mut self, json: &Json, name: &str) -> Option<Condition> {
        let condition = self.in_text(json, name, &Shape::Expression, |text, names| {
            // The sign that a parameter needs is harmless here.
            let body = text.strip_prefix('=').unwrap_or(text);
            let (expr, _) =
                expr::compile(body, names).map_err(|fault| fault.shifted(text.len() - body.len()))?;
            Ok(Condition { expr, text: body.into() })
        })?;
        self.mention_expression(json, &condition.text, &condition.expr);
        Some(condition)
    }

    pub fn param<T: ParamType>(&mut self, json: &Json, field: &Field) -> Option<Param<T>> {
        let range = match field.shape {
            Shape::Number { min, max, .. } => [min, max],
            Shape::Integer { min, max } => [min as f64, max as f64],
            _ => [f64::MIN, f64::MAX],
        };
        if !field.bindable && matches!(json.as_str().map(Written::of), Some(Written::Key(_) | Written::Expression(_)))
            // Text may well start with either sign.
            && !matches!(field.shape, Shape::Text | Shape::Value)
        {
            let message =
                format!("\"{}\" must be a constant, and cannot be read from a key or computed", field.name);
            self.report.error(json.span, message, format!("write {}", field.shape.description()));
            return None;
        }
        let written = json.as_str().filter(|_| field.bindable).map(Written::of);
        let compiled = match written {
            Some(Written::Key(key)) => {
                self.names.resolve(key).map(|(variable, gives)| (Expr::Read(variable), gives))
            }
            Some(Written::Expression(text)) => expr::compile(text, &mut self.names),
            Some(Written::Literal(text))
                if !accepted_types(&field.shape)
                    .iter()
                    .any(|kind| matches!(kind, ValueType::Any | ValueType::Text))
                    && (text.starts_with(char::is_alphabetic)
                        || text.starts_with('@')
                        || (is_computation(text) && !text.starts_with('['))) =>
            {
                let binding = if is_computation(text) || text.starts_with('@') {
                    format!("{} to compute it", quoted(&format!("={text}")))
                } else {
                    format!("{} to read a key", quoted(&format!("${text}")))
                };
                let remedy = format!("write {binding}, or {}", field.shape.description());
                self.report.error(
                    json.span,
                    format!("\"{}\" cannot be {}", field.name, json.description()),
                    remedy,
                );
                return None;
            }
            Some(Written::Literal(_)) | None => {
                let plain = check(json, &field.shape, &format!("\"{}\"", field.name), &mut self.report)?;
                let value = if let Some(Written::Literal(text)) = written {
                    text.into()
                } else {
                    Value::from_plain(&plain)
                };
                for id in entities_of(&value) {
                    self.mention(json, Mentioned::Entity, Some(id.clone()));
                }
                return T::from_value(value, range).map(|value| Param(Binding::Constant(value)));
            }
        };
        let (expr, gives) = compiled.map_err(|fault| fault.shifted(1).report(json, &mut self.report)).ok()?;
        let text = if let Some(Written::Expression(text)) = written { text } else { "" };
        self.mention_expression(json, text, &expr);
        if !gives.may_be(accepted_types(&field.shape)) {
            let message = format!("\"{}\" cannot be {gives}", field.name);
            self.report.error(json.span, message, format!("give it {}", field.shape.description()));
        }
        Some(Param(Binding::Computed(Box::new(Computed { name: field.name, expr, range }))))
    }

    /// Where any value will do, a forgotten sign turns an expression into text, and nothing else would tell.
    pub fn check_plain_text(&mut self, json: &Json, field: &Field) {
        if let Some(text) =
            json.as_str().filter(|text| matches!(field.shape, Shape::Value) && !text.starts_with(['$', '=']))
            && let Some(key) = self.names.key_within(text)
        {
            let remedy = if text == key {
                format!("write {} to read it", quoted(&format!("${key}")))
            } else {
                format!("start with = to compute it, as in \"='Some text ' + text({key})\"")
            };
            self.report.warning(json.span, format!("this is plain text, so {key} in it is not read"), remedy);
        }
    }

    /// The name of a file, or else a name that is made from its content, for one that is written inline.
    pub fn file(&mut self, json: &Json, field: &Field, kind: FileKind) -> Option<Param<Arc<str>>> {
        let naming = Naming::File(kind);
        if !json.is_object() {
            let param = self.param(json, field);
            self.mention_declared(json, json, naming);
            return param;
        }
        let name = format!("#{:016x}", crate::hash::of(&json.to_plain().to_string()));
        self.mention(json, Mentioned::Declared(naming), Some(name.as_str().into()));
        self.mentions.last_mut()?.inline = Some(Arc::new(json.clone()));
        Some(Param(Binding::Constant(name.into())))
    }

    /// The entries of an object whose values can each be bound.
    pub fn entries(&mut self, json: &Json, field: &Field) -> Option<Vec<(Id, Param<Value>)>> {
        if !json.is_object() {
            check(json, &field.shape, &format!("\"{}\"", field.name), &mut self.report);
            return None;
        }
        let entry = Field { shape: Shape::Value, ..field.clone() };
        let mut entries = Vec::new();
        for member in json.members().iter().filter(|member| member.key != "note") {
            self.check_plain_text(&member.value, &entry);
            match member.key.split('/').find_map(id_fault) {
                Some(fault) => {
                    let message = format!("{} cannot be a key: {fault}", quoted(&member.key));
                    self.report.error(member.key_span, message, "use a plain name");
                }
                None => entries
                    .extend(self.param(&member.value, &entry).map(|it| (member.key.as_str().into(), it))),
            }
        }
        Some(entries)
    }

    /// Checks that `json` is text of this shape and compiles it, placing any fault inside the text.
    pub fn in_text<T>(
        &mut self,
        json: &Json,
        name: &str,
        shape: &Shape,
        compile: impl FnOnce(&str, &mut Resolver) -> Result<T, Fault>,
    ) -> Option<T> {
        let plain = check(json, shape, &format!("\"{name}\""), &mut self.report)?;
        compile(plain.as_str()?, &mut self.names).map_err(|fault| fault.report(json, &mut self.report)).ok()
    }
}

/// What the values name outside the tree.
impl Reader<'_> {
    fn mention(&mut self, json: &Json, what: Mentioned, name: Option<Id>) {
        let (node, file) = (self.index, self.file.into());
        self.mentions.push(Mention { node, what, name, file, span: json.span, inline: None });
    }

    pub fn mention_key(&mut self, json: &Json, what: Mentioned, key: Variable) {
        if let Variable::Shared(index) = key {
            let name = self.names.table.shared_name(index).clone();
            self.mention(json, what, Some(name));
        }
    }

    fn mention_expression(&mut self, json: &Json, text: &str, expr: &Expr) {
        expr.visit_reads(&mut |key| self.mention_key(json, Mentioned::KeyToRead, key));
        expr.visit_fields(&mut |name| self.mention(json, Mentioned::Field, name.map(Id::from)));
        if text.contains('@') {
            for id in expr::entities_in(text) {
                self.mention(json, Mentioned::EntityInExpression, Some(id.into()));
            }
        }
    }

    /// `json` is the value of a parameter that is declared to be a name. `place` is where to point.
    pub fn mention_declared(&mut self, json: &Json, place: &Json, naming: Naming) {
        let name = match json.as_str().map(Written::of) {
            Some(Written::Literal(name)) => Some(name),
            Some(_) => None,
            None if json.is_object() => json.text_of("entity"),
            None => return,
        };
        if naming == Naming::Audience && json.is_object() {
            return;
        }
        // What is said of it as a signal or a prop says it all.
        self.mentions.pop_if(|last| last.what == Mentioned::Entity && last.span == json.span);
        self.mention(place, Mentioned::Declared(naming), name.map(Id::from));
    }
}

/// What a parameter's text means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Written<'a> {
    /// `$key`.
    Key(&'a str),
    /// `=expression`.
    Expression(&'a str),
    /// Plain text, in which a first `$` or `=` was written twice.
    Literal(&'a str),
}

impl<'a> Written<'a> {
    /// Tells them apart.
    pub fn of(text: &'a str) -> Self {
        match text.as_bytes() {
            [b'$', b'$', ..] | [b'=', b'=', ..] => Self::Literal(&text[1..]),
            [b'$', ..] => Self::Key(&text[1..]),
            [b'=', ..] => Self::Expression(&text[1..]),
            _ => Self::Literal(text),
        }
    }
}

/// The types that a key or expression may have, to stand for a value of this shape.
pub fn accepted_types(shape: &Shape) -> &'static [ValueType] {
    match shape {
        Shape::Number { .. } | Shape::Integer { .. } => &[ValueType::Number],
        Shape::Text | Shape::Id | Shape::Reference(_) => &[ValueType::Text],
        Shape::Point => &[ValueType::Point],
        Shape::Target => &[ValueType::Point, ValueType::Entity],
        Shape::List { .. } => &[ValueType::List],
        _ => &[ValueType::Any],
    }
}
