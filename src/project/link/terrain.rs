//! Checks a level's size, grid and walls.

use std::sync::Arc;

use super::{Cast, legend::letter_of};
#[cfg(feature = "app")]
use crate::document::{Described, Problems, Source, check, typed};
use crate::{
    document::{Each, Json, Report, Span, limits},
    expr::Value,
    geometry::{Grid, Point, Polygon, PolygonFault, Rect},
    world::{
        GridPlan, Terrain, Wall, excess_of_corners,
        format::{GridFile, WallFile, WallFinish},
    },
};

/// A bad wall is reported and left out, so that spawns can still be checked against the others.
pub(super) fn read(
    level: &Json,
    size: Option<Point>,
    grid: Option<GridFile>,
    walls: Each<WallFile>,
    cast: &mut Cast,
    report: &mut Report,
) -> Option<Terrain> {
    let grid = grid.zip(level.get("grid")).and_then(|(grid, json)| read_grid(grid, json, report));
    let size = read_size(level, size, grid.as_ref(), report);
    let mut plans = Vec::new();
    for (_, wall, json) in walls.beside(level.items_of("walls")) {
        if let Some(id) = &wall.id {
            cast.claim_id(id, json.span_of("id"), report);
        }
        let Some(wall) = read_wall(wall, json, report) else { continue };
        if size.is_some_and(|size| {
            !Rect::around(wall.corners.iter().copied()).overlaps(Rect { min: Point::ZERO, max: size })
        }) {
            report.warning(
                json.span,
                "this wall is wholly outside the level",
                "move it, or make \"size\" larger",
            );
        }
        plans.push(wall);
    }
    let cells = grid.as_ref().map(GridPlan::to_grid);
    if let Some(message) = excess_of_corners(cells.as_ref(), &plans) {
        let is_mostly_grid = 2 * cells.as_ref().map_or(0, Grid::corner_count) > limits::WALL_CORNERS;
        let span = level.span_of(if is_mostly_grid { "grid" } else { "walls" });
        report.error(span, message, "use fewer or smoother walls");
        return None;
    }
    Some(Terrain { grid, walls: plans, ..Terrain::open(size?) })
}

/// An entry of `walls` apart from its level, or else its first error.
#[cfg(feature = "app")]
pub(crate) fn read_lone_wall(json: &Json) -> Result<Wall, String> {
    let (shape, source, mut problems) =
        (WallFile::shape(), Source::new("", String::new()), Problems::default());
    // The entry's spans are in another text, which is not at hand.
    let json = &Json::from(json.to_plain());
    let plain = check(json, &shape, "the wall", &mut problems.about(&source));
    let file = plain.filter(|_| !problems.has_errors()).map(|plain| typed(plain, &shape));
    let wall = file.and_then(|file| read_wall(file, json, &mut problems.about(&source)));
    wall.ok_or_else(|| problems.first_error().map(|error| error.message.clone()).unwrap_or_default())
}

fn read_wall(wall: WallFile, json: &Json, report: &mut Report) -> Option<Wall> {
    let corners = read_corners("wall", wall.rect, wall.polygon, json, report);
    let finish = WallFinish {
        look: wall.look,
        color: wall.color,
        image: wall.image,
        face: wall.face,
        height: wall.height,
    };
    let finish = (finish != WallFinish::default()).then(|| Arc::new(finish));
    let Some(points) = wall.waypoints else {
        return Some(Wall { corners: corners?, material: wall.material, waypoints: None, finish });
    };
    let remedy = "list the points in order round the wall";
    let points = read_loop("node set", points, json.get("waypoints")?, remedy, report)?;
    let corners = corners?;
    if !Rect::around(points.iter().copied()).overlaps(Rect::around(corners.iter().copied())) {
        report.warning(
            json.span_of("waypoints"),
            "this node set is nowhere near its wall",
            "its points are places in the level, so move them with the wall",
        );
    }
    Some(Wall { corners, material: wall.material, waypoints: Some(points), finish })
}

fn read_size(
    level: &Json,
    size: Option<Point>,
    grid: Option<&GridPlan>,
    report: &mut Report,
) -> Option<Point> {
    let grid_size = grid.map(|grid| Point::new(grid.columns() as f64, grid.rows.len() as f64) * grid.cell);
    if level.get("size").is_none() && level.get("grid").is_none() {
        report.error(
            level.span,
            "the level has neither \"size\" nor \"grid\"",
            "add \"size\": [width, height]",
        );
    }
    let (size, field) = if level.get("size").is_some() { (size?, "size") } else { (grid_size?, "grid") };
    if size.min_element() < 0.01 || size.max_element() > limits::EXTENT {
        let message = format!("the level cannot be {} by {} m", size.x, size.y);
        report.error(
            level.span_of(field),
            message,
            format!("make each side from 0.01 to {} m", limits::EXTENT),
        );
        return None;
    }
    if grid_size.is_some_and(|grid| (grid - size).max_element() > 1e-6) {
        report.warning(
            level.span_of("size"),
            "the grid is larger than \"size\", and is cut off",
            "remove \"size\", or make it larger",
        );
    }
    Some(size)
}

fn read_grid(grid: GridFile, json: &Json, report: &mut Report) -> Option<GridPlan> {
    let mut is_good = true;
    let legend = json.get("legend").map_or(&[][..], Json::members);
    let letters: Vec<_> =
        legend.iter().filter_map(|member| letter_of(&member.key)).chain(['#', '.', ' ']).collect();
    for (row, json) in grid.rows.iter().zip(json.items_of("rows")) {
        if let Some((offset, cell)) = row.char_indices().find(|(_, cell)| !letters.contains(cell)) {
            let start = json.span.start as usize + 1 + offset;
            let message = format!("{cell:?} is not a cell of the grid");
            report.error(
                Span::new(start, start + cell.len_utf8()),
                message,
                "write # for a wall and a dot or a space for floor, or put this letter in the grid's \"legend\"",
            );
            is_good = false;
        } else if row.len() > limits::GRID_SIDE {
            report.error(
                json.span,
                format!("this row has {} cells, and the limit is {}", row.len(), limits::GRID_SIDE),
                "use fewer, larger cells",
            );
            return None;
        }
    }
    is_good.then_some(GridPlan { cell: grid.cell, rows: grid.rows })
}

/// `what` names the shape's owner in messages.
pub(super) fn read_corners(
    what: &str,
    rect: Option<[f64; 4]>,
    polygon: Option<Vec<Point>>,
    json: &Json,
    report: &mut Report,
) -> Option<Vec<Point>> {
    if json.get("rect").is_some() == json.get("polygon").is_some() {
        report.error(
            json.span,
            format!("a {what} needs either \"rect\" or \"polygon\", and not both"),
            "give it one shape, such as \"rect\": [x, y, width, height]",
        );
        return None;
    }
    let corners = match rect {
        Some([_, _, width, height]) if width.min(height) < 0.001 => {
            let message = format!("a {what} cannot be {width} by {height} m");
            report.error(
                json.span_of("rect"),
                message,
                "write [x, y, width, height], with sides of at least 0.001",
            );
            return None;
        }
        Some([x, y, width, height]) => {
            return Some(
                Rect { min: Point::new(x, y), max: Point::new(x + width, y + height) }.corners().to_vec(),
            );
        }
        None => polygon?,
    };
    let remedy = format!("list the corners in order round the outline, or use two {what}s");
    read_loop("polygon", corners, json.get("polygon")?, &remedy, report)
}

/// `remedy` is for a loop that crosses itself.
fn read_loop(
    what: &str,
    corners: Vec<Point>,
    json: &Json,
    remedy: &str,
    report: &mut Report,
) -> Option<Vec<Point>> {
    let (span, points) = (json.span, json.items());
    match Polygon::new(corners.clone()) {
        Ok(_) => return Some(corners),
        Err(PolygonFault::TooFewCorners) => {
            report.error(span, format!("this {what} has fewer than three corners"), "add corners")
        }
        Err(PolygonFault::NoArea) => {
            report.error(span, format!("this {what} has no area"), "move a corner off the line of the others")
        }
        Err(PolygonFault::Crossing { first_edge, second_edge, at }) => {
            let [at, first, second] = [at, corners[first_edge], corners[second_edge]].map(Value::Point);
            let message = format!(
                "this {what} crosses itself at {at}: the edge from {first} meets the edge from {second}"
            );
            report.error(points[first_edge].span, message, remedy);
        }
    }
    None
}
