//! Polyanya's mesh of a grid map, as good as the crate can make it.

use std::{collections::BTreeMap, error::Error};

use glam::Vec2;
use polyanya::{Mesh, Polygon, Vertex};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::maps::GridMap;

/// Polyanya's mark for a wall among a vertex's polygons.
const WALL: u32 = u32::MAX;

/// Triangulates the walls' corners and no other points, merges the triangles until no more will, and bakes.
///
/// Polyanya's own `Triangulation` does the first step alike, but drops floor that an obstacle surrounds.
pub fn merged_mesh(map: &GridMap) -> Result<Mesh, Box<dyn Error>> {
    let (mut corners, mut numbers) = (Vec::new(), BTreeMap::new());
    let mut number = |[x, y]: [i32; 2]| {
        *numbers.entry([x, y]).or_insert_with(|| {
            corners.push(Point2::new(f64::from(x), f64::from(y)));
            corners.len() - 1
        })
    };
    let walls = wall_faces(map).into_iter().map(|ends| ends.map(&mut number)).collect();
    let triangles = ConstrainedDelaunayTriangulation::<Point2<f64>>::bulk_load_cdt(corners, walls)?;

    let (mut polygons, mut polygon_of_face) = (Vec::new(), vec![WALL; triangles.num_all_faces()]);
    for face in triangles.inner_faces() {
        if map.is_floor(face.center().x as i32, face.center().y as i32) {
            polygon_of_face[face.index()] = polygons.len() as u32;
            polygons.push(Polygon::new(face.vertices().map(|vertex| vertex.index() as u32).into(), false));
        }
    }
    let vertices = triangles.vertices().map(|vertex| {
        let mut around: Vec<u32> =
            vertex.out_edges().map(|edge| polygon_of_face[edge.face().index()]).collect();
        let first = around.iter().position(|&polygon| polygon != WALL).unwrap_or(0);
        around.rotate_left(first);
        around.dedup();
        Vertex::new(Vec2::new(vertex.position().x as f32, vertex.position().y as f32), around)
    });
    let mut mesh = Mesh::new(vertices.collect(), polygons)?;
    while mesh.merge_polygons() {}
    mesh.update_is_one_way();
    mesh.bake();
    Ok(mesh)
}

/// The ends of each straight run of border between floor and wall.
fn wall_faces(map: &GridMap) -> Vec<[[i32; 2]; 2]> {
    let side = map.rows.iter().map(String::len).fold(map.rows.len(), usize::max) as i32;
    let mut faces = Vec::new();
    for is_upright in [false, true] {
        let place = |along: i32, line: i32| if is_upright { [line, along] } else { [along, line] };
        let floor = |[x, y]: [i32; 2]| i32::from(map.is_floor(x, y));
        for line in 0..=side {
            let facing = |along: i32| floor(place(along, line)) - floor(place(along, line - 1));
            let mut start = 0;
            for along in (0..=side).filter(|&along| facing(along) != facing(along - 1)) {
                faces.extend((facing(along - 1) != 0).then(|| [place(start, line), place(along, line)]));
                start = along;
            }
        }
    }
    faces
}
