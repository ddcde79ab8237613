//! The pictures of wares, as convex shapes that both the scene and the panels can draw.

use crate::{
    geometry::{Point, direction},
    world::format::Icon,
};

/// Corners within a square from -1 to 1, and a shade: the ware's colour at 0, ink at -1 and white at 1.
pub(super) type Facet = (Vec<Point>, f32);

fn polygon(corners: &[[f64; 2]], shade: f32) -> Facet {
    (corners.iter().map(|&corner| corner.into()).collect(), shade)
}

fn oval(centre: [f64; 2], radii: [f64; 2], shade: f32) -> Facet {
    let corner = |step| Point::from(centre) + direction(f64::from(step) * 18.0) * Point::from(radii);
    ((0..20).map(corner).collect(), shade)
}

fn bar(from: [f64; 2], to: [f64; 2], width: f64, shade: f32) -> Facet {
    let (from, to) = (Point::from(from), Point::from(to));
    let side = (to - from).normalize().perp() * width / 2.0;
    (vec![from - side, to - side, to + side, from + side], shade)
}

/// From the back to the front.
pub(super) fn facets(icon: Icon) -> Vec<Facet> {
    let rib = |y: f64, reach: f64, shade| bar([-reach, y], [reach, y], 0.08, shade);
    let caps = |shade| {
        [bar([-0.36, -0.78], [0.36, -0.78], 0.22, shade), bar([-0.36, 0.78], [0.36, 0.78], 0.22, shade)]
    };
    match icon {
        Icon::Pouch => vec![
            polygon(&[[-0.45, -0.85], [0.45, -0.85], [0.15, -0.3], [-0.15, -0.3]], -0.2),
            oval([0.0, 0.25], [0.75, 0.65], 0.0),
            oval([-0.28, 0.1], [0.16, 0.22], 0.35),
            bar([-0.32, -0.38], [0.32, -0.38], 0.14, -0.6),
        ],
        Icon::Sticks => [(-0.42, -0.2), (0.0, 0.15), (0.42, 0.0)]
            .into_iter()
            .flat_map(|(x, shade)| {
                let joint =
                    |y: f64| bar([x - 0.17 - 0.25 * y, y], [x + 0.17 - 0.25 * y, y + 0.07], 0.09, -0.5);
                [
                    bar([x - 0.22, 0.88], [x + 0.22, -0.88], 0.28, shade),
                    joint(-0.4 + 0.3 * x),
                    joint(0.35 + 0.3 * x),
                ]
            })
            .collect(),
        Icon::Sheet => vec![
            polygon(&[[-0.8, -0.6], [0.4, -0.85], [0.75, 0.6], [-0.45, 0.88]], -0.35),
            polygon(&[[-0.6, -0.8], [0.25, -0.8], [0.62, -0.42], [0.62, 0.78], [-0.6, 0.78]], 0.0),
            polygon(&[[0.25, -0.8], [0.62, -0.42], [0.25, -0.42]], -0.25),
            rib(-0.1, 0.36, -0.2),
            rib(0.25, 0.36, -0.2),
        ],
        Icon::Drop => vec![
            polygon(&[[0.0, -0.92], [0.52, 0.02], [-0.52, 0.02]], 0.0),
            oval([0.0, 0.3], [0.6, 0.6], 0.0),
            oval([-0.24, 0.28], [0.12, 0.22], 0.6),
        ],
        Icon::Frame => [-1.0, 1.0]
            .into_iter()
            .flat_map(|side| {
                let stave =
                    [[0.3, -0.75], [0.66, -0.3], [0.66, 0.3], [0.3, 0.75]].map(|[x, y]| [x * side, y]);
                [0, 1, 2].map(|part| bar(stave[part], stave[part + 1], 0.12, 0.0))
            })
            .chain([bar([0.0, -0.75], [0.0, 0.75], 0.1, -0.2), rib(-0.3, 0.66, 0.2), rib(0.3, 0.66, 0.2)])
            .chain(caps(-0.3))
            .collect(),
        Icon::Lantern => [oval([0.0, 0.0], [0.74, 0.78], 0.0), oval([0.0, 0.0], [0.42, 0.58], 0.5)]
            .into_iter()
            .chain([rib(-0.38, 0.63, -0.25), rib(0.0, 0.73, -0.25), rib(0.38, 0.63, -0.25)])
            .chain(caps(-0.65))
            .collect(),
        Icon::Candle => vec![
            bar([0.0, -0.15], [0.0, 0.8], 0.48, 0.0),
            bar([-0.6, 0.82], [0.6, 0.82], 0.16, -0.5),
            polygon(&[[0.0, -0.98], [0.19, -0.52], [-0.19, -0.52]], 0.8),
            oval([0.0, -0.46], [0.2, 0.22], 0.8),
        ],
        Icon::Dumplings => vec![
            bar([-0.88, 0.88], [0.8, -0.8], 0.1, -0.45),
            oval([-0.34, 0.34], [0.33, 0.33], -0.25),
            oval([0.06, -0.06], [0.33, 0.33], 0.75),
            oval([0.46, -0.46], [0.33, 0.33], 0.0),
        ],
        Icon::Key => vec![
            bar([-0.2, 0.0], [0.9, 0.0], 0.2, 0.0),
            bar([0.78, 0.0], [0.78, 0.45], 0.2, 0.0),
            bar([0.42, 0.0], [0.42, 0.34], 0.18, 0.0),
            oval([-0.5, 0.0], [0.44, 0.44], 0.1),
            oval([-0.5, 0.0], [0.2, 0.2], -0.9),
        ],
        Icon::Knife => vec![
            polygon(&[[-0.32, 0.06], [0.85, -0.85], [0.6, -0.2], [-0.02, 0.38]], 0.0),
            polygon(&[[0.85, -0.85], [0.6, -0.2], [-0.02, 0.38], [-0.1, 0.29]], 0.6),
            bar([-0.2, 0.2], [-0.76, 0.76], 0.3, -0.5),
        ],
        Icon::Gem => vec![
            polygon(&[[-0.45, -0.6], [0.45, -0.6], [0.85, -0.15], [0.0, 0.82], [-0.85, -0.15]], 0.0),
            polygon(&[[-0.45, -0.6], [0.45, -0.6], [0.85, -0.15], [-0.85, -0.15]], 0.45),
            polygon(&[[0.3, -0.15], [0.85, -0.15], [0.0, 0.82]], -0.3),
        ],
    }
}
