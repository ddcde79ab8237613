//! Grid maps with queries.
//!
//! `NAME.map` is in the Moving AI format. `NAME.tsv` has a heading, then `sx sy gx gy length` on each line:
//! the shortest way for a point, at any angle, between the top-left corners of two cells.

use std::{error::Error, fs, path::Path};

use glassmind::Point;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

pub const SOURCE: &str = "\
Nathan Sturtevant's benchmark maps are at https://movingai.com/benchmarks/grids.html.
Beside each NAME.map, put NAME.tsv: a heading, then `sx sy gx gy length` on each line, with any-angle lengths.
Name their folder as an argument, or in GLASSMIND_PATHS.";

pub struct Query {
    pub from: Point,
    pub to: Point,
    pub length: Option<f64>,
}

pub struct GridMap {
    pub name: String,
    /// `#` is a wall and `.` is floor.
    pub rows: Vec<String>,
    pub queries: Vec<Query>,
}

/// The smallest map comes first. A folder that is missing has none.
pub fn read_all(folder: &Path) -> Result<Vec<GridMap>, Box<dyn Error>> {
    let mut maps = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "map") {
            maps.push(GridMap::read(&path)?);
        }
    }
    maps.sort_by_key(|map| (map.rows.iter().map(String::len).sum::<usize>(), map.name.clone()));
    Ok(maps)
}

impl GridMap {
    fn read(path: &Path) -> Result<GridMap, Box<dyn Error>> {
        let read =
            |path: &Path| fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()));
        let cell = |letter| if matches!(letter, '.' | 'G' | 'S') { '.' } else { '#' };
        let rows = read(path)?.lines().skip(4).map(|row| row.chars().map(cell).collect()).collect();
        let (table, mut queries) = (path.with_extension("tsv"), Vec::new());
        for (line, number) in read(&table)?.lines().zip(1..).skip(1) {
            let numbers: Result<Vec<f64>, _> = line.split_whitespace().map(str::parse).collect();
            let Ok(&[sx, sy, gx, gy, length]) = numbers.as_deref() else {
                return Err(format!("{}:{number}: this line is not five numbers", table.display()).into());
            };
            queries.push(Query { from: Point::new(sx, sy), to: Point::new(gx, gy), length: Some(length) });
        }
        Ok(GridMap { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), rows, queries })
    }

    /// Blocks that start on even cells and are an odd number wide, so that none meet at a corner alone.
    pub fn generated() -> GridMap {
        const SIDE: usize = 256;
        let rng = &mut Pcg32::seed_from_u64(1);
        let mut cells = vec![['.'; SIDE]; SIDE];
        for _ in 0..400 {
            let [x, y] = [0; 2].map(|_| 2 * rng.random_range(0..SIDE / 2 - 8));
            let [width, height] = [0; 2].map(|_| 2 * rng.random_range(0..8) + 1);
            for row in cells[y..y + height].iter_mut() {
                row[x..x + width].fill('#');
            }
        }
        let mut floor = std::iter::repeat_with(|| [0; 2].map(|_| rng.random_range(0..SIDE)))
            .filter(|&[x, y]| cells[y][x] == '.')
            .map(|[x, y]| Point::new(x as f64, y as f64) + 0.5);
        let queries =
            (0..1000).filter_map(|_| Some(Query { from: floor.next()?, to: floor.next()?, length: None }));
        GridMap {
            name: "generated".into(),
            queries: queries.collect(),
            rows: cells.iter().map(String::from_iter).collect(),
        }
    }

    /// False outside the map.
    pub fn is_floor(&self, x: i32, y: i32) -> bool {
        self.rows.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)) == Some(&b'.')
    }

    pub fn to_level(&self) -> Value {
        json!({ "kind": "level", "grid": { "cell": 1, "rows": self.rows } })
    }
}
