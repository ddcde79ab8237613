//! Keeps labels from covering each other.

/// Gives each label, in order, its own place or one up to two lines away. One that would still cover another has none.
pub(crate) fn place_labels(wanted: impl Iterator<Item = egui::Rect>) -> Vec<Option<egui::Rect>> {
    let mut taken: Vec<egui::Rect> = Vec::new();
    let place = |label: egui::Rect| {
        let line = egui::Vec2::Y * (label.height() + 1.0);
        let mut tries = [0.0, 1.0, -1.0, 2.0, -2.0].into_iter().map(|lines| label.translate(line * lines));
        let free = tries.find(|place| !taken.iter().any(|other| other.intersects(*place)));
        taken.extend(free);
        free
    };
    wanted.map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_step_aside_and_are_left_out_rather_than_cover_each_other() {
        let label = |x| egui::Rect::from_min_size(egui::pos2(x, 100.0), egui::vec2(60.0, 15.0));
        let places = place_labels([0.0, 5.0, 10.0, 15.0, 20.0, 25.0, 200.0].into_iter().map(label));
        let tops: Vec<_> = places.iter().map(|place| place.map(|place| place.top())).collect();
        assert_eq!(tops, [Some(100.0), Some(116.0), Some(84.0), Some(132.0), Some(68.0), None, Some(100.0)]);
    }
}
