use super::{tools::at, *};

/// With cells of 4 m, so that the middle of the cell in column `c` and row `r` is at `4c + 2, 4r + 2`.
fn lettered(rows: [&str; 3]) -> Desk {
    let legend = json!({ "m": "monster", "M": { "id": "boss", "archetype": "monster" } });
    let agents = json!([{ "archetype": "monster", "at": [30, 30] }]);
    let grid = json!({ "cell": 4, "rows": rows, "legend": legend });
    Desk::drawing(json!({ "kind": "level", "size": [40, 40], "grid": grid, "agents": agents }))
}

fn cell(column: u8, row: u8) -> Pos2 {
    at(4.0 * f64::from(column) + 2.0, 4.0 * f64::from(row) + 2.0)
}

fn rows(desk: &Desk) -> Plain {
    desk.drawn()["grid"]["rows"].clone()
}

#[test]
fn a_letter_is_selected_moved_copied_and_deleted_with_one_undo_for_each() {
    let mut desk = lettered([".....", ".m.#M", "....."]);
    let mut versions = vec![rows(&desk)];
    let mut expect = |desk: &Desk, wanted: [&str; 3]| {
        assert_eq!(rows(desk), json!(wanted));
        versions.push(rows(desk));
    };
    desk.click(cell(1, 1));
    assert!(desk.shows("monster_2") && desk.body_at("monster_2") == [6.0, 6.0]);
    desk.drag(cell(1, 1), cell(2, 1));
    expect(&desk, [".....", "..m#M", "....."]);
    desk.key(Key::ArrowRight);
    assert!(desk.shows("free cell"));
    desk.key(Key::ArrowUp);
    expect(&desk, ["..m..", "...#M", "....."]);
    desk.click(cell(4, 1));
    assert!(desk.shows("boss"));
    desk.press(CTRL, Key::D);
    expect(&desk, ["..m..", "...#M", ".....M"]);
    desk.drag(at(1.0, 1.0), at(19.5, 7.5));
    desk.key(Key::Delete);
    assert_eq!(rows(&desk), json!([".....", "...#.", ".....M"]));
    assert_eq!(desk.body_at("boss"), [22.0, 10.0]);
    for version in versions.iter().rev() {
        desk.press(CTRL, Key::Z);
        assert_eq!(rows(&desk), *version);
    }
}

#[test]
fn strokes_paint_and_rub_out_letters_and_only_the_eraser_clears_anything_else() {
    let mut desk = lettered([".....", ".m.#M", "....."]);
    desk.click_on(&["Cells"]);
    desk.drag(cell(0, 1), cell(4, 1));
    assert_eq!(rows(&desk)[1], "#m##M");
    assert!(desk.shows("were left"));
    desk.click_on(&["m: monster"]);
    desk.drag(cell(0, 0), cell(3, 0));
    desk.drag(cell(1, 1), cell(4, 1));
    assert_eq!(rows(&desk), json!(["mmmm.", "#.##M", "....."]));
    desk.click_on(&["Erase"]);
    desk.drag(cell(3, 1), cell(4, 1));
    assert_eq!(rows(&desk)[1], "#.#..");
    desk.click_on(&["Undo"]);
    assert_eq!(rows(&desk)[1], "#.##M");
}

#[test]
fn a_level_with_no_grid_gets_a_letter_whose_fields_are_for_all_of_it() {
    let mut desk = Desk::drawing(json!({ "kind": "level", "size": [4, 2] }));
    desk.click_on(&["Cells", "New letter…", "guard"]);
    desk.drag(at(0.5, 0.5), at(3.5, 0.5));
    assert_eq!(desk.drawn()["grid"], json!({ "rows": ["gggg", "...."], "legend": { "g": "guard" } }));
    desk.key(Key::V);
    desk.click(at(0.5, 0.5));
    desk.fill("Facing", "90");
    assert_eq!(desk.drawn()["grid"]["legend"]["g"], json!({ "archetype": "guard", "facing": 90 }));
    assert!(desk.world().stage.bodies.iter().all(|body| body.facing == 90.0));
}
