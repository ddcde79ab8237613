//! Reads the JSON that Aseprite exports with a sprite sheet, as a hash or as an array.

use super::sheet::{Frame, Sheet};
use crate::document::{Json, Span, limits};

/// A place in the file, and what is wrong there.
pub(super) type Flaw = (Span, String);

/// The name of the PNG file, without its folders.
pub(super) fn image_file(root: &Json) -> Option<&str> {
    root.get("meta")?.text_of("image")?.rsplit(['/', '\\']).next()
}

pub(super) fn read(root: &Json, image: [u32; 2]) -> Result<Sheet, Flaw> {
    let listed = root.get("frames").ok_or((root.span, "it has no \"frames\"".to_owned()))?;
    let entries = Vec::from_iter(listed.members().iter().map(|member| &member.value).chain(listed.items()));
    if entries.len() > limits::IMAGE_FRAMES {
        let message = format!("it has {} frames, and the limit is {}", entries.len(), limits::IMAGE_FRAMES);
        return Err((listed.span, message));
    }
    let frames = entries.into_iter().map(|entry| frame(entry, image)).collect::<Result<_, _>>()?;
    let mut sheet = Sheet::new(frames).ok_or((listed.span, "it has no frames".to_owned()))?;
    let tags = root.get("meta").map_or(&[][..], |meta| meta.items_of("frameTags"));
    if let Some(tag) = tags.get(limits::IMAGE_ANIMATIONS) {
        return Err((tag.span, format!("it has more than {} tags", limits::IMAGE_ANIMATIONS)));
    }
    for tag in tags {
        add_tag(&mut sheet, tag)?;
    }
    Ok(sheet)
}

fn whole(owner: &Json, field: &str) -> Result<u32, Flaw> {
    let is_good = |number: &f64| number.fract() == 0.0 && (0.0..=65_535.0).contains(number);
    let number = owner.get(field).and_then(Json::as_f64).filter(is_good);
    let flaw = || (owner.span_of(field), format!("\"{field}\" must be a whole number from 0 to 65535"));
    number.map(|number| number as u32).ok_or_else(flaw)
}

fn pair(owner: &Json, [first, second]: [&str; 2]) -> Result<[u32; 2], Flaw> {
    Ok([whole(owner, first)?, whole(owner, second)?])
}

fn frame(entry: &Json, image: [u32; 2]) -> Result<Frame, Flaw> {
    let place = entry.get("frame").ok_or((entry.span, "this frame has no \"frame\"".to_owned()))?;
    if entry.get("rotated").is_some_and(|rotated| rotated.to_plain() == true) {
        return Err((entry.span_of("rotated"), "this frame is rotated, which cannot be drawn".to_owned()));
    }
    let ([x, y], [width, height]) = (pair(place, ["x", "y"])?, pair(place, ["w", "h"])?);
    if x + width > image[0] || y + height > image[1] {
        return Err((
            place.span,
            format!("this frame leaves the image, which is {} by {}", image[0], image[1]),
        ));
    }
    let size = entry.get("sourceSize").map_or(Ok([width, height]), |size| pair(size, ["w", "h"]))?;
    let offset = entry.get("spriteSourceSize").map_or(Ok([0, 0]), |part| pair(part, ["x", "y"]))?;
    let milliseconds = entry.get("duration").map_or(Ok(100), |_| whole(entry, "duration"))?;
    let (size, seconds) = (size.map(|side| side.max(1)), f64::from(milliseconds.max(1)) / 1000.0);
    Ok(Frame { rect: [x, y, width, height], size, offset, seconds })
}

fn add_tag(sheet: &mut Sheet, tag: &Json) -> Result<(), Flaw> {
    let name = tag.text_of("name").ok_or((tag.span, "this tag has no \"name\"".to_owned()))?;
    let [from, to] = pair(tag, ["from", "to"])?;
    let mut order = Vec::from_iter(from as usize..=to as usize);
    let direction = tag.text_of("direction").unwrap_or("forward");
    if !matches!(direction, "forward" | "reverse" | "pingpong" | "pingpong_reverse") {
        return Err((tag.span_of("direction"), format!("\"{direction}\" is not a direction")));
    }
    if direction.ends_with("reverse") {
        order.reverse();
    }
    // Aseprite writes the count as text.
    let count = tag.get("repeat").and_then(|it| it.as_f64().or_else(|| it.as_str()?.parse().ok()));
    let mut repeats = count.filter(|&count| count >= 1.0);
    if direction.starts_with("pingpong") {
        let there = order.clone();
        match repeats.take() {
            // Each way counts as one.
            Some(count) => {
                for pass in 1..(count as usize).min(limits::IMAGE_FRAMES / there.len().max(1)) {
                    let back = there.iter().rev().skip(1);
                    if pass % 2 == 1 { order.extend(back) } else { order.extend(there.iter().skip(1)) }
                }
                repeats = Some(1.0);
            }
            None => order.extend(there.iter().skip(1).rev().skip(1)),
        }
    }
    sheet.add(name, &order, None, repeats).map_err(|why| (tag.span, why))
}
