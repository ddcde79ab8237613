//! Tiled's XML in the form of its JSON, so that one reader serves both. Every value keeps its place.

use std::{ops::Range, sync::Arc};

use roxmltree::{Node, ParsingOptions};

use crate::{
    document::{Document, Json, JsonValue, Member, Problems, Source, Span, limits},
    import::entry::{Read, SAVE_AGAIN},
};

const MOST_NESTING: usize = 64;

pub(in crate::import) fn parse(source: Source) -> Read<Document> {
    let fault = |offset: usize, message: String| {
        let mut problems = Problems::default();
        problems.about(&source).error(Span::new(offset, offset), message, SAVE_AGAIN);
        problems
    };
    let text = &source.text;
    // Old maps have a DOCTYPE. None has entities, which could expand without bound.
    let allow_dtd = !text.contains("<!ENTITY");
    let options = ParsingOptions { allow_dtd, nodes_limit: limits::JSON_VALUES as u32, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        let is_cut_short =
            matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode);
        let place = error.pos();
        let line: usize = text.split_inclusive('\n').take(place.row as usize - 1).map(str::len).sum();
        let column: usize = text[line..].chars().take(place.col as usize - 1).map(char::len_utf8).sum();
        let offset = if is_cut_short { text.trim_end().len() } else { line + column };
        fault(offset, format!("this is not well-formed XML: {error}"))
    })?;
    if let Some(deep) = xml.descendants().find(|node| node.ancestors().nth(MOST_NESTING).is_some()) {
        return Err(fault(deep.range().start, format!("this is nested more than {MOST_NESTING} deep")));
    }
    let root = element(xml.root_element());
    Ok(Document { source: Arc::new(source), root })
}

fn at(range: Range<usize>, value: JsonValue) -> Json {
    Json { value, span: Span::new(range.start, range.end), comments: None }
}

fn text(range: Range<usize>, text: &str) -> Json {
    at(range, JsonValue::Text(text.to_owned()))
}

fn put(owner: &mut Json, field: &str, value: Json) {
    owner.remove(field);
    if let Some(members) = owner.members_mut() {
        members.push(Member::new(field, value));
    }
}

fn push(owner: &mut Json, field: &str, item: Json) {
    match owner.get_mut(field).and_then(Json::items_mut) {
        Some(items) => items.push(item),
        None => put(owner, field, Json { span: item.span, ..JsonValue::List(vec![item]).into() }),
    }
}

fn element(node: Node) -> Json {
    let attributes = node.attributes().map(|a| Member::new(a.name(), text(a.range_value(), a.value())));
    let mut json = at(node.range(), JsonValue::Object(attributes.collect()));
    let own = node.tag_name().name();
    for child in node.children().filter(Node::is_element) {
        let tag = child.tag_name().name();
        if tag == "tile" && matches!(own, "data" | "chunk") {
            push(&mut json, "data", text(child.range(), child.attribute("gid").unwrap_or("0")));
            continue;
        }
        let mut inner = element(child);
        match (own, tag) {
            ("template", _) | ("tile", "objectgroup") | (_, "tileoffset" | "text") => {
                put(&mut json, tag, inner)
            }
            (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
                put(&mut inner, "type", (if tag == "layer" { "tilelayer" } else { tag }).into());
                push(&mut json, "layers", inner);
            }
            (_, "tileset" | "tile" | "object" | "chunk") => push(&mut json, &format!("{tag}s"), inner),
            (_, "property") => push(&mut json, "properties", inner),
            ("property" | "item", "item") => push(&mut json, "value", inner),
            (_, "ellipse" | "point" | "capsule") => {
                put(&mut json, tag, at(child.range(), JsonValue::Bool(true)))
            }
            (_, "polygon" | "polyline") => put(&mut json, tag, points(child)),
            (_, "properties" | "data") => {
                for field in ["properties", "encoding", "compression", "data", "chunks"] {
                    if let Some(value) = inner.remove(field) {
                        put(&mut json, field, value);
                    }
                }
            }
            ("animation", "frame") => push(&mut json, "frames", inner),
            ("tile", "animation") => put(&mut json, tag, inner.remove("frames").unwrap_or_default()),
            (_, "image") => {
                let names = [
                    ("source", "image"),
                    ("trans", "transparentcolor"),
                    ("width", "imagewidth"),
                    ("height", "imageheight"),
                ];
                for (attribute, field) in names {
                    if let Some(value) = inner.remove(attribute) {
                        put(&mut json, field, value);
                    }
                }
            }
            _ => {}
        }
    }
    let field = match own {
        "data" | "chunk" => "data",
        "property" | "item" => "value",
        _ => return json,
    };
    let content: String = node.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    if json.get(field).is_none() && !content.trim().is_empty() {
        put(&mut json, field, text(node.range(), &content));
    }
    json
}

fn points(node: Node) -> Json {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        let members = [("x", x), ("y", y)].map(|(name, value)| Member::new(name, text(node.range(), value)));
        at(node.range(), JsonValue::Object(members.into()))
    };
    at(
        node.range(),
        JsonValue::List(node.attribute("points").unwrap_or("").split_whitespace().map(point).collect()),
    )
}
