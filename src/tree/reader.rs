//! Compiles the values in a node's JSON: constants, `"$key"` and `"=expression"`.

use super::{
    Condition, Param, ParamType,
    keys::Resolver,
    param::{Binding, Computed},
};
use crate::{
    document::{Field, Json, Report, Shape, check, quoted},
    expr::{self, Expr, Fault, Names, Value, ValueType},
};

pub(super) struct Reader<'a> {
    pub node: &'a Json,
    pub report: Report<'a>,
    pub names: Resolver<'a>,
}

impl Reader<'_> {
    pub fn condition(&mut self, json: &Json, name: &str) -> Option<Condition> {
        self.in_text(json, name, &Shape::Expression, |text, names| {
            // The sign that a parameter needs is harmless here.
            let body = text.strip_prefix('=').unwrap_or(text);
            let (expr, _) =
                expr::compile(body, names).map_err(|fault| fault.shifted(text.len() - body.len()))?;
            Ok(Condition { expr, text: body.into() })
        })
    }

    pub fn param<T: ParamType>(&mut self, json: &Json, field: &Field) -> Option<Param<T>> {
        let range = match field.shape {
            Shape::Number { min, max, .. } => [min, max],
            Shape::Integer { min, max } => [min as f64, max as f64],
            _ => [f64::MIN, f64::MAX],
        };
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
                    && text.starts_with(char::is_alphabetic) =>
            {
                let remedy = format!(
                    "write {} to read a key, or {}",
                    quoted(&format!("${text}")),
                    field.shape.description()
                );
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
                return T::from_value(value, range).map(|value| Param(Binding::Constant(value)));
            }
        };
        let (expr, gives) = compiled.map_err(|fault| fault.shifted(1).report(json, &mut self.report)).ok()?;
        if !gives.may_be(accepted_types(&field.shape)) {
            let message = format!("\"{}\" cannot be {gives}", field.name);
            self.report.error(json.span, message, format!("give it {}", field.shape.description()));
        }
        Some(Param(Binding::Computed(Box::new(Computed { name: field.name, expr, range }))))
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

/// What a parameter's text means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Written<'a> {
    Key(&'a str),
    Expression(&'a str),
    Literal(&'a str),
}

impl<'a> Written<'a> {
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
pub(crate) fn accepted_types(shape: &Shape) -> &'static [ValueType] {
    match shape {
        Shape::Number { .. } | Shape::Integer { .. } => &[ValueType::Number],
        Shape::Text => &[ValueType::Text],
        Shape::Point => &[ValueType::Point],
        Shape::Target => &[ValueType::Point, ValueType::Entity],
        Shape::List { .. } => &[ValueType::List],
        _ => &[ValueType::Any],
    }
}
