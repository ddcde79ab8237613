use serde_json::{Value as Plain, json};
use tempfile::TempDir;

use super::*;
use crate::{
    document::{Document, Problems},
    images::{Library, Pixels},
};

/// With the image `strip`: four tiles of 2 by 2 pixels, each in a red of its own.
fn read(mut tilemap: Plain) -> (Option<Tilemap>, String) {
    let folder = TempDir::new().unwrap();
    let rgba = (0..16).flat_map(|pixel| [50 * (1 + pixel % 8 / 2), 0, 0, 255]).collect();
    let path = folder.path().join("assets/images/strip.png");
    crate::document::files::create(&path, Pixels { size: [8, 2], rgba }.to_png().unwrap()).unwrap();
    tilemap["kind"] = "tilemap".into();
    tilemap["pixels_per_metre"] = 2.into();
    if tilemap.get("tilesets").is_none() {
        tilemap["tilesets"] = json!([{ "image": "strip", "tile": [2, 2] }]);
    }
    let (mut problems, root) = (Problems::default(), folder.path().canonicalize().unwrap());
    let document = Document::from_text("map.json", &tilemap.to_string(), &mut problems).unwrap();
    (Tilemap::read(&document, &mut Library::new(Some(&root)), &mut problems), problems.to_string())
}

fn sound(tilemap: Plain) -> Tilemap {
    let (map, problems) = read(tilemap);
    assert_eq!(problems, "");
    map.unwrap()
}

fn view(min: [f64; 2], max: [f64; 2]) -> Rect {
    Rect { min: min.into(), max: max.into() }
}

/// Each with its first two corners, and the left edge of its pixels.
fn quads(map: &Tilemap, view: Rect, seconds: f64) -> Vec<([[f64; 2]; 2], u32)> {
    let mut quads = Vec::new();
    for layer in &map.layers {
        map.quads(layer, view, seconds, |quad| {
            quads.push(([0, 1].map(|it| quad.corners[it].to_array()), quad.source.unwrap().1[0]));
        });
    }
    quads
}

#[test]
fn a_row_reads_alike_however_it_is_spaced_and_letters_flip_its_tiles() {
    let row =
        |text: &str| quads(&sound(json!({ "layers": [{ "rows": [text] }] })), view([0.0; 2], [9.0; 2]), 0.0);
    let expected = [
        ([[0.0, 0.0], [1.0, 0.0]], 0),
        ([[3.0, 0.0], [2.0, 0.0]], 2),
        ([[3.0, 1.0], [4.0, 1.0]], 4),
        ([[5.0, 0.0], [5.0, 1.0]], 6),
    ];
    assert_eq!(row("1 . 2h 3v 4dh"), expected);
    assert_eq!(row("  1,0,\t2H, 3v,4hd,"), expected);
}

#[test]
fn an_animated_tile_shows_each_frame_for_its_time() {
    let animations = json!([{ "tile": 1, "frames": [{ "tile": 3, "seconds": 0.5 }, 4] }]);
    let map = sound(json!({ "animations": animations, "layers": [{ "rows": ["1 3"] }] }));
    let shown =
        |seconds| Vec::from_iter(quads(&map, view([0.0; 2], [9.0; 2]), seconds).iter().map(|it| it.1));
    assert_eq!([0.0, 0.49, 0.55, 0.65].map(shown), [[4, 4], [4, 4], [6, 4], [4, 4]]);
}

#[test]
fn a_view_costs_the_same_in_a_map_of_any_size() {
    let field = |side: usize| {
        let layer = json!({ "rows": vec![vec!["1"; side].join(" "); side] });
        sound(json!({ "layers": [layer, layer, layer] }))
    };
    let (small, large, window) = (field(48), field(512), view([4.5, 4.5], [43.5, 26.5]));
    assert_eq!(quads(&large, window, 0.0), quads(&small, window, 0.0));
    assert_eq!([large.count_in(window), quads(&large, window, 0.0).len()], [3 * 40 * 23; 2]);
}

#[test]
fn a_tile_that_reaches_into_the_view_from_outside_is_drawn_in_its_turn() {
    let tilesets = json!([{ "image": "strip", "tile": [2, 2], "size": [6, 6] }]);
    let stamps = json!([{ "tile": 4, "at": [20, 0], "rotation": 90 }, { "tile": 4, "at": [40, 0] }]);
    let layer = json!({ "order": "left_up", "rows": ["", "", "1 2", "3"], "stamps": stamps });
    let map = sound(json!({ "tilesets": tilesets, "layers": [layer] }));
    let shown = |view| Vec::from_iter(quads(&map, view, 0.0).iter().map(|it| it.1));
    assert_eq!(shown(view([2.5, 1.2], [2.6, 1.3])), [4, 2, 0]);
    assert_eq!(shown(view([3.5, 0.2], [7.5, 0.3])), [2, 6]);
    assert!(!map.layers[0].is_tidy());
}

#[test]
fn an_overview_blends_the_layers_of_one_side() {
    let layers = json!([{ "rows": ["1 2"] }, { "rows": [". 4"], "opacity": 0.5 }, { "rows": ["3"], "overhead": true }]);
    let map = sound(json!({ "layers": layers }));
    let under = map.overview(false, 2).unwrap();
    assert_eq!(under.area, view([0.0; 2], [2.0, 1.0]));
    assert_eq!(under.rgba[..8], [50, 0, 0, 255, 150, 0, 0, 255]);
    assert_eq!(map.overview(true, 1).unwrap().rgba, [150, 0, 0, 255]);
}

#[test]
fn each_fault_is_told_at_its_place_and_a_missing_image_or_tile_leaves_the_rest() {
    let rows = |row: &str| json!({ "layers": [{ "rows": [row] }] });
    let sets = |sets: Plain| json!({ "tilesets": sets, "layers": [{ "rows": ["1"] }] });
    let cases = [
        (rows("1 2x"), "map.json:1:24: error: \"2x\" is not a tile", false),
        (rows("1 99999999999"), "is not a tile", false),
        (rows("1 5"), "1:24: error: the tile 5 lies outside the image \"strip\"", true),
        (sets(json!([{ "image": "stirp" }])), "did you mean \"strip\"?", true),
        (sets(json!([{ "image": "strip", "first": 2 }])), "the tile 1 is in no tileset", true),
        (sets(json!([{ "image": "strip" }, { "image": "strip" }])), "does not start after", false),
        (sets(json!([{ "image": "strip", "tile": [0, 2] }])), "whole numbers of pixels", false),
        (json!({ "layers": [{ "cell": [0, 1] }] }), "must be above 0", false),
    ];
    for (tilemap, expected, is_drawn) in cases {
        let (map, problems) = read(tilemap);
        assert!(problems.contains(expected), "{problems}");
        assert_eq!(map.is_some(), is_drawn, "{problems}");
    }
}
