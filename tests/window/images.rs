//! A project's own images.

use image::{Rgba, RgbaImage};

use super::*;

fn paint(desktop: &Desktop, name: &str, color: [u8; 3]) {
    // Of two pixels, one is clear: any blending between them would show as another colour.
    let mut image = RgbaImage::new(2, 1);
    image.put_pixel(0, 0, Rgba([color[0], color[1], color[2], 255]));
    std::fs::create_dir_all(desktop.path("assets/images")).unwrap();
    image.save(desktop.path(&format!("assets/images/{name}.png"))).unwrap();
}

fn patches(picture: &Picture, color: [i32; 3]) -> Vec<Area> {
    picture.patches(WORLD, 50, |seen| (0..3).all(|channel| (seen[channel] - color[channel]).abs() <= 2))
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn images_have_stand_ins_until_they_come_and_are_then_crisp_sorted_and_reloaded() {
    let image = |file: &str| json!({ "file": file, "width": 8, "shadow": false });
    let desktop = Desktop::play(&json!({
        "kind": "level", "size": [40, 24], "theme": "plain", "hud": { "view": "whole", "panels": [], "overlays": [] },
        "agents": [{ "at": [20, 12], "image": image("body") }],
        "props": [
            { "type": "lever", "at": [20, 10], "image": image("prop") },
            { "type": "lever", "at": [20, 15], "image": image("prop") },
        ],
    }));
    desktop.wait_for("stand-ins", |picture| !patches(picture, [255, 0, 255]).is_empty());
    paint(&desktop, "body", [200, 40, 10]);
    paint(&desktop, "prop", [10, 180, 60]);
    let picture = desktop.wait_for("both images", |it| {
        patches(it, [200, 40, 10]).len() == 1 && patches(it, [10, 180, 60]).len() == 2
    });
    // Each is 4 m square. The body hides half of the prop behind it, and the one in front hides a quarter of it.
    let (body, props) = (patches(&picture, [200, 40, 10])[0], patches(&picture, [10, 180, 60]));
    let quarters =
        |area: Area| (4.0 * f64::from(area.max[1] - area.min[1]) / f64::from(area.width())).round();
    assert_eq!([props[0], body, props[1]].map(quarters), [2.0, 3.0, 4.0]);
    paint(&desktop, "body", [20, 60, 220]);
    desktop.wait_for("the new image", |picture| patches(picture, [20, 60, 220]).len() == 1);
}
