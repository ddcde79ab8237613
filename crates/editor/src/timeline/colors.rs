//! The colour of each branch. Once given it stays, whatever is edited, rewound or chosen.

use std::collections::{BTreeSet, HashMap};

use egui::Color32;

use crate::{
    Id,
    link::{Plotted, Track},
    theme,
};

const PALETTE: [u32; 12] = [
    0xa8443f, 0x2f8585, 0xb06f2c, 0x7a55b0, 0x8f8430, 0x3f6fb5, 0xa54c84, 0x55704a, 0x7d5a45, 0x4a4f9c,
    0x4c6a72, 0x6b6f7d,
];

/// By a branch's id, its place in the palette.
#[derive(Debug, Default)]
pub(crate) struct BranchColors(HashMap<Id, usize>);

impl BranchColors {
    /// Gives each new branch a colour that the others on the track lack, as long as there is one.
    pub fn learn(&mut self, track: &Track) {
        let lanes = track.lanes.iter().filter_map(|lane| Some((lane.branch.as_ref()?, lane.place)));
        let scores = track.plots.iter().filter(|plot| matches!(plot.of, Plotted::Scores(_)));
        let all = lanes.chain(scores.flat_map(|plot| &plot.lines).map(|line| (&line.name, 0)));
        for (branch, place) in all.clone() {
            if self.0.contains_key(branch) {
                continue;
            }
            let beside: BTreeSet<_> = all.clone().filter_map(|(other, _)| self.0.get(other)).collect();
            let choices = (place..place + PALETTE.len()).map(|color| color % PALETTE.len());
            let uses = |color: &usize| (beside.contains(color), self.0.values().any(|taken| taken == color));
            let color = choices.min_by_key(uses).unwrap_or(0);
            self.0.insert(branch.clone(), color);
        }
    }

    /// For a lane.
    pub fn of(&self, branch: Option<&Id>) -> Color32 {
        let Some(&color) = branch.and_then(|branch| self.0.get(branch)) else { return theme::EDGE };
        let [_, red, green, blue] = PALETTE[color].to_be_bytes();
        Color32::from_rgb(red, green, blue)
    }

    /// The same hue, bright enough for a thin line or for text.
    pub fn bright(&self, branch: &Id) -> Color32 {
        egui::ecolor::HsvaGamma { v: 0.98, ..self.of(Some(branch)).into() }.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::Lane;

    #[test]
    fn a_branch_keeps_its_colour_when_it_moves_and_no_other_takes_it() {
        let mut colors = BranchColors::default();
        let mut see = |branches: &[(&str, usize)]| {
            let lane = |&(name, place): &(&str, usize)| Lane {
                start: 0,
                branch: Some(name.into()),
                place,
                leaf: None,
            };
            colors.learn(&Track { lanes: branches.iter().map(lane).collect(), ..Track::default() });
            Vec::from_iter(branches.iter().map(|&(name, _)| colors.of(Some(&name.into()))))
        };
        let before = see(&[("chase", 0), ("patrol", 1)]);
        let after = see(&[("chase", 1), ("patrol", 2), ("flee", 0)]);
        assert_eq!(before, after[..2]);
        assert!(before[0] != before[1] && !before.contains(&after[2]));
    }
}
