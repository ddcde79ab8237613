use super::{tools::at, *};
use crate::images::tests::project_with;

#[test]
fn an_image_is_picked_from_those_of_the_project_and_undone() {
    let mut desk = Desk::start(project_with(json!({ "walls": [{ "rect": [4, 4, 10, 10] }] })));
    desk.key(Key::F4);
    desk.click(at(9.0, 9.0));
    let row = desk.harness.query_all(by().label("Image")).next().unwrap().raw_bounds().unwrap();
    let lists = desk.harness.query_all(by().role(Role::ComboBox)).filter_map(|list| list.raw_bounds());
    let list = lists.into_iter().find(|list| list.y0 < row.y1 && row.y0 < list.y1).unwrap().origin();
    desk.click(Pos2::new(list.x as f32 + 20.0, list.y as f32 + 8.0));
    desk.click_on(&["strip"]);
    assert_eq!(desk.drawn()["walls"][0]["image"], "strip");
    desk.harness.run_steps(8);
    let image = |desk: &Desk| Some(desk.world().walls()[0].finish.as_ref()?.image.as_ref()?.file.to_string());
    assert_eq!(image(&desk).as_deref(), Some("strip"));
    desk.press(CTRL, Key::Z);
    desk.harness.run_steps(8);
    assert_eq!(image(&desk), None);
}
