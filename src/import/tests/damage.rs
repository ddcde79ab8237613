use proptest::prelude::*;

use super::{
    ldtk::one_hall,
    tiled::{PEOPLED, packed, zlib},
    *,
};

#[test]
fn a_bad_map_is_refused_with_its_place_and_cause() {
    let walls = tmx(&layer(r#"name="Walls""#, CORNER));
    let bomb = format!(r#"<layer width="4" height="3">{}</layer>"#, packed("zlib", &zlib(&vec![0; 1 << 20])));
    let cases = [
        (walls.replace("orthogonal", "isometric"), "map.tmx:1:19: error: this map is \"isometric\""),
        (walls.replace("orthogonal", "hexagonal"), "only orthogonal maps"),
        (walls.replace(CORNER, "1,1"), "calls for 12, and there are 2"),
        (walls.replace(CORNER, "1,x"), "\"x\" is not a tile"),
        (walls.replace("</map>", ""), "map.tmx:5:"),
        (walls.replace("firstgid=\"1\"", "firstgid=\"5\""), "the tile 1 is in no tileset"),
        (walls.replace("tilewidth=\"16\"", "tilewidth=\"0\""), "must be at least 1"),
        (
            walls.replace("\"4\" height=\"3\"", "\"4000000000\" height=\"4000000000\""),
            "more than 33554432 tiles",
        ),
        (tmx("").replace("width=\"4\"", "width=\"99999\""), "would be 99999 by 3 m"),
        (tmx(&bomb), "calls for 12, and there are more"),
        (tmx(r#"<objectgroup><object x="NaN"/></objectgroup>"#), "must be a number"),
        (tmx(&("<group>".repeat(50_000) + &"</group>".repeat(50_000))), "nested more than 64 deep"),
        (String::new(), "save it again from its editor"),
        ("{}".to_owned(), "not a map from Tiled or LDtk"),
    ];
    for (map, expected) in cases {
        let error = error(&map);
        assert!(error.contains(expected), "{expected}: {error}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn a_damaged_map_is_refused_or_gives_a_level_that_runs(
        is_ldtk: bool,
        place: prop::sample::Index,
        number in prop::sample::select(vec!["0", "-1", "0.5", "1e9", "1e-9", "1e999", "4294967295", "null", "[]", "", "999"]),
    ) {
        let mut map = if is_ldtk { one_hall() } else { tmx(&(layer(r#"name="Walls""#, "0,0,0,2, 0,0,0,1, 0,0,0,3") + PEOPLED)) };
        let digits: Vec<_> = map.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
        let at = *place.get(&digits);
        map.replace_range(at..=at, number);
        match attempt(&[("map", &map)], &Options::default()) {
            Ok(levels) => {
                let level = crate::project::tests::level(serde_json::from_str(&levels[0].text).unwrap());
                World::new(&level, 1).step(&[]);
            }
            Err(error) => prop_assert!(error.contains("map:") && !error.contains("not written"), "{error}"),
        }
    }
}
