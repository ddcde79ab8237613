//! Holds a document against its descriptors, and gives the plain value that serde can type.
//!
//! The result is normalised: field names and keywords in lower case, `12.0` as 12, no notes.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{
    Field, Json, JsonValue, Report, Shape, did_you_mean, id_fault, limits, name_fault, nearest, quoted,
};

/// Checks `json` against `shape`, fills in defaults and types it. `label` names the value in messages.
pub fn read<T: DeserializeOwned>(json: &Json, shape: &Shape, label: &str, report: &mut Report) -> Option<T> {
    check(json, shape, label, report).map(|plain| typed(plain, shape))
}

/// Fills in the defaults of a value that has passed its [`check`], and types it.
pub fn typed<T: DeserializeOwned>(mut plain: Value, shape: &Shape) -> T {
    fill_defaults(&mut plain, shape);
    serde_json::from_value(plain).expect("a record's descriptor and its type are declared together")
}

/// `None` means that a problem was reported. Defaults are not filled in, so that results can be merged.
pub fn check(json: &Json, shape: &Shape, label: &str, report: &mut Report) -> Option<Value> {
    match (shape, &json.value) {
        (_, JsonValue::Broken) => None,
        (Shape::Bool, JsonValue::Bool(_))
        | (Shape::Text | Shape::Expression | Shape::Key, JsonValue::Text(_)) => Some(json.to_plain()),
        (Shape::Expression, JsonValue::Bool(value)) => Some(value.to_string().into()),
        (Shape::Expression, JsonValue::Number(value)) => Some(value.to_string().into()),
        (Shape::Integer { min, max }, JsonValue::Number(number)) => {
            let is_whole = |value: &f64| value.fract() == 0.0 && (0.0..u64::MAX as f64).contains(value);
            let whole =
                number.as_u64().or_else(|| number.as_f64().filter(is_whole).map(|value| value as u64));
            whole
                .filter(|whole| (min..=max).contains(&whole))
                .map(Value::from)
                .or_else(|| mismatch(json, shape, label, report))
        }
        (Shape::Number { min, max, .. }, JsonValue::Number(number)) => {
            let number = number.as_f64().filter(|number| (min..=max).contains(&number));
            number.map(Value::from).or_else(|| mismatch(json, shape, label, report))
        }
        (Shape::Keyword(words), JsonValue::Text(text)) => {
            let word = words.iter().find(|word| word.eq_ignore_ascii_case(text.trim()));
            if word.is_none() {
                let remedy = did_you_mean(text, words.iter().copied());
                report.error(json.span, format!("{label} cannot be {}", quoted(text)), remedy);
            }
            word.map(|&word| word.into())
        }
        (Shape::Id, JsonValue::Text(id)) => {
            let remedy = match id.rsplit_once('.') {
                Some((_, "txt")) => "give the file's name alone, with no folder and no .txt",
                Some((_, "json")) => "give the file's name alone, with no folder and no .json",
                _ => "use a short name with no dot or slash, such as \"gate_1\"",
            };
            name(json, id, id_fault(id), remedy, report)
        }
        (Shape::Reference(_), JsonValue::Text(file)) => name(
            json,
            file,
            name_fault(file),
            "give the file's name alone, with no folder and no .json",
            report,
        ),
        (Shape::Reference(_) | Shape::Node, JsonValue::Object(_)) => Some(Map::new().into()),
        (Shape::Color, JsonValue::Text(text)) if is_color(text) => Some(text.to_lowercase().into()),
        (Shape::Point | Shape::Target, JsonValue::List(items)) if items.len() == 2 => {
            coordinates(items, label, report)
        }
        (Shape::Rect, JsonValue::List(items)) if items.len() == 4 => coordinates(items, label, report),
        (Shape::Curve, JsonValue::List(points)) => curve(json, points, report),
        (Shape::Target, JsonValue::Object(_)) => entity(json, report),
        (Shape::Value, _) => value(json, 0, &mut 0, report),
        (
            Shape::List { item, max } | Shape::Each { item, max } | Shape::Several { item, max },
            JsonValue::List(items),
        ) => {
            if items.len() > *max {
                let message = format!("{label} has {} entries, and the limit is {max}", items.len());
                report.error(json.span, message, "use fewer");
                return None;
            }
            let label = format!("an entry of {label}");
            let checked: Vec<_> = items.iter().map(|json| check(json, item, &label, report)).collect();
            match shape {
                Shape::Each { .. } => Some(checked.into_iter().map(Option::unwrap_or_default).collect()),
                _ => checked.into_iter().collect::<Option<Vec<_>>>().map(Value::from),
            }
        }
        (Shape::Several { item, .. }, _) => check(json, item, label, report).map(|one| vec![one].into()),
        (Shape::Map(entry), JsonValue::Object(members)) => {
            let entries =
                members.iter().filter(|member| member.key != "note" || member.value.as_str().is_none());
            let checked = entries
                .filter_map(|m| Some((m.key.clone(), check(&m.value, entry, &quoted(&m.key), report)?)));
            Some(checked.collect())
        }
        (Shape::Record(fields) | Shape::Shorthand(fields), JsonValue::Object(_)) => {
            record(json, fields, label, report)
        }
        (Shape::Shorthand(fields), _) => {
            let first = fields.first()?;
            Some(Value::from_iter([(first.name, check(json, &first.shape, label, report)?)]))
        }
        (Shape::Tagged(variants), JsonValue::Object(_)) => tagged(json, variants, label, report),
        _ => mismatch(json, shape, label, report),
    }
}

/// Reports the members of `json` that are not `known`, that are given twice, or that are a bad note.
pub fn check_members(json: &Json, known: &mut dyn Iterator<Item = &str>, label: &str, report: &mut Report) {
    let mut known: Vec<(&str, bool)> = known.chain(["note"]).map(|name| (name, false)).collect();
    for member in json.members() {
        match known.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(&member.key)) {
            Some((name, true)) => {
                let remedy = "keep one of them: letter case does not tell fields apart";
                report.error(member.key_span, format!("duplicate key {}", quoted(name)), remedy);
            }
            Some((_, seen)) => *seen = true,
            None => {
                let names = || known.iter().map(|(name, _)| *name);
                let remedy = match nearest(&member.key, names()) {
                    // Renaming it would only make a duplicate.
                    Some(meant) if json.get(meant).is_some() => {
                        format!("remove it: if you mean {}, that is given already", quoted(meant))
                    }
                    _ => did_you_mean(&member.key, names()),
                };
                report.error(
                    member.key_span,
                    format!("unknown field {} in {label}", quoted(&member.key)),
                    remedy,
                );
            }
        }
    }
    if let Some(note) = json.get("note") {
        check(note, &Shape::Text, "\"note\"", report);
    }
}

/// Adds the default of each missing field, at every depth.
fn fill_defaults(plain: &mut Value, shape: &Shape) {
    match (shape, plain) {
        (Shape::Record(fields) | Shape::Shorthand(fields), Value::Object(members)) => {
            for field in fields {
                if let Some(default) = field.default.as_ref().filter(|_| !members.contains_key(field.name)) {
                    members.insert(field.name.to_owned(), default.clone());
                }
                if let Some(member) = members.get_mut(field.name) {
                    fill_defaults(member, &field.shape);
                }
            }
        }
        (Shape::List { item, .. } | Shape::Each { item, .. }, Value::Array(items)) => {
            for plain in items {
                fill_defaults(plain, item);
            }
        }
        (Shape::Tagged(variants), plain) => {
            if let Some((_, variant)) = variants.iter().find(|(name, _)| plain["type"] == *name) {
                fill_defaults(plain, variant);
            }
        }
        (Shape::Map(entry), Value::Object(members)) => {
            for plain in members.values_mut() {
                fill_defaults(plain, entry);
            }
        }
        _ => {}
    }
}

fn record(json: &Json, fields: &[Field], label: &str, report: &mut Report) -> Option<Value> {
    check_members(json, &mut fields.iter().map(|field| field.name), label, report);
    let mut members = Map::new();
    let mut is_whole = true;
    for field in fields {
        let given = json.get(field.name);
        match given.and_then(|json| check(json, &field.shape, &format!("\"{}\"", field.name), report)) {
            Some(plain) => _ = members.insert(field.name.to_owned(), plain),
            None => is_whole &= !field.required,
        }
        if given.is_none() && field.required {
            let remedy = format!("add \"{}\" with {}", field.name, field.shape.description());
            report.error(json.span, format!("{label} has no \"{}\"", field.name), remedy);
        }
    }
    is_whole.then_some(members.into())
}

fn tagged(json: &Json, variants: &[(&str, Shape)], label: &str, report: &mut Report) -> Option<Value> {
    let names = || variants.iter().map(|(name, _)| *name);
    let Some(given) = json.get("type") else {
        let remedy = format!("add \"type\" with one of: {}", names().collect::<Vec<_>>().join(", "));
        report.error(json.span, format!("{label} has no \"type\""), remedy);
        return None;
    };
    check(given, &Shape::Text, "\"type\"", report)?;
    let text = given.as_str()?;
    let Some((name, variant)) = variants.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
    else {
        report.error(given.span, format!("\"type\" cannot be {}", quoted(text)), did_you_mean(text, names()));
        return None;
    };
    let fields = [&[Field::optional("type", "", Shape::Text)], variant.fields()].concat();
    let mut plain = record(json, &fields, &format!("this {name}"), report)?;
    plain["type"] = (*name).into();
    Some(plain)
}

fn mismatch(json: &Json, shape: &Shape, label: &str, report: &mut Report) -> Option<Value> {
    let is_quoted_literal = json.as_str().is_some_and(|text| match shape {
        Shape::Number { .. } | Shape::Integer { .. } => text.trim().parse::<f64>().is_ok(),
        Shape::Bool => text.to_lowercase().parse::<bool>().is_ok(),
        _ => false,
    });
    let remedy = if is_quoted_literal {
        "remove the quotes".to_owned()
    } else {
        format!("write {}", shape.description())
    };
    report.error(json.span, format!("{label} cannot be {}", json.description()), remedy);
    None
}

fn name(json: &Json, name: &str, fault: Option<String>, remedy: &str, report: &mut Report) -> Option<Value> {
    let Some(fault) = fault else { return Some(name.into()) };
    report.error(json.span, format!("{} cannot be a name: {fault}", quoted(name)), remedy);
    None
}

fn is_color(text: &str) -> bool {
    text.strip_prefix('#')
        .is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

fn coordinates(items: &[Json], label: &str, report: &mut Report) -> Option<Value> {
    const COORDINATE: Shape = Shape::metres(-2.0 * limits::EXTENT, 2.0 * limits::EXTENT);
    let label = format!("a number in {label}");
    let checked: Vec<_> = items.iter().map(|json| check(json, &COORDINATE, &label, report)).collect();
    checked.into_iter().collect::<Option<Vec<_>>>().map(Value::from)
}

fn curve(json: &Json, points: &[Json], report: &mut Report) -> Option<Value> {
    const INPUT: Shape = Shape::number(-limits::CURVE_INPUT, limits::CURVE_INPUT, "");
    const OUTPUT: Shape = Shape::number(0.0, 1.0, "");
    if !(2..=limits::CURVE_POINTS).contains(&points.len()) {
        let message = format!("a curve has 2 to {} points, not {}", limits::CURVE_POINTS, points.len());
        report.error(json.span, message, "write points such as [[0, 1], [100, 0]]");
        return None;
    }
    let mut plain = Vec::new();
    let mut last = f64::MIN;
    for point in points {
        let [x, y] = point.items() else {
            let message = format!("a point of a curve cannot be {}", point.description());
            report.error(point.span, message, "write it as [input, output]");
            return None;
        };
        let pair =
            [check(x, &INPUT, "a curve's input", report), check(y, &OUTPUT, "a curve's output", report)];
        let [Some(input), Some(output)] = pair else { return None };
        if input.as_f64()? <= std::mem::replace(&mut last, input.as_f64()?) {
            let remedy = "list the points from the lowest input to the highest, with no input twice";
            report.error(x.span, "this input is no higher than the one before it", remedy);
            return None;
        }
        plain.push(Value::from([input, output]));
    }
    Some(plain.into())
}

fn entity(json: &Json, report: &mut Report) -> Option<Value> {
    if json.get("entity").is_none() {
        let remedy =
            "write an entity as {\"entity\": \"id\"} and a point as [x, y], or use a key for each part";
        report.error(json.span, "this object is not an entity, and no other object can be a value", remedy);
        return None;
    }
    record(json, &[Field { required: true, ..Field::optional("entity", "", Shape::Id) }], "an entity", report)
}

fn value(json: &Json, depth: usize, count: &mut usize, report: &mut Report) -> Option<Value> {
    match &json.value {
        JsonValue::Broken => None,
        JsonValue::Object(_) => entity(json, report),
        JsonValue::Text(text)
            if text.strip_prefix('$').is_some_and(|key| key.starts_with(char::is_alphabetic)) =>
        {
            let message =
                format!("{} is plain text here: only a whole parameter can read a key", quoted(text));
            report.warning(
                json.span,
                message,
                "copy the key with a `set` node, or build a list with \"=[a, b]\"",
            );
            Some(json.to_plain())
        }
        JsonValue::List(items) => {
            *count += items.len();
            if depth >= limits::VALUE_NESTING || *count > limits::VALUE_ITEMS {
                let (items, nesting) = (limits::VALUE_ITEMS, limits::VALUE_NESTING);
                let message = format!("a value holds at most {items} items, in lists at most {nesting} deep");
                report.error(json.span, message, "spread it over several keys");
                return None;
            }
            items
                .iter()
                .map(|item| value(item, depth + 1, count, report))
                .collect::<Option<Vec<_>>>()
                .map(Value::from)
        }
        _ => Some(json.to_plain()),
    }
}
