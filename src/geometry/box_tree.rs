//! A fixed bounding-box hierarchy over numbered items.
//!
//! Unlike a uniform grid, it does not care how unevenly the items are spread.

use super::{Point, Rect, Segment, threads};

const LEAF_SIZE: usize = 4;

/// Finds items by place. It reports every item in a leaf that matches, so callers test each one.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoxTree {
    nodes: Vec<Node>,
    items: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Rect,
    /// A leaf's first item, or a branch's second child; its first child is the next node.
    index: u32,
    /// Zero for a branch.
    item_count: u32,
}

fn node_count(items: usize) -> usize {
    // Each level of halving has parts of at most two sizes, one apart.
    let (mut small, mut counts, mut nodes) = (items, [usize::from(items > 0), 0], 0);
    while counts != [0, 0] {
        nodes += counts[0] + counts[1];
        let mut halves = [0, 0];
        for (size, count) in (small..).zip(counts).filter(|&(size, _)| size > LEAF_SIZE) {
            halves[size / 2 - small / 2] += count;
            halves[size.div_ceil(2) - small / 2] += count;
        }
        small /= 2;
        counts = halves;
    }
    nodes
}

/// Makes `nodes` the subtree of `entries`, each of which is twice a box's centre and its number. They start at these
/// places among all nodes and all items.
fn fill(nodes: &mut [Node], entries: &mut [(Point, u32)], [node, item]: [usize; 2], boxes: &[Rect]) {
    let count = entries.len();
    if count <= LEAF_SIZE {
        // The order that selection leaves behind may change with the standard library.
        entries.sort_unstable_by_key(|entry| entry.1);
        let mut bounds = Rect::around([]);
        for &(_, item) in entries.iter() {
            bounds = bounds.joined(Rect::around([boxes[item as usize].min, boxes[item as usize].max]));
        }
        nodes[0] = Node { bounds, index: item as u32, item_count: count as u32 };
        return;
    }
    let spread = Rect::around(entries.iter().map(|&(centre, _)| centre));
    let (half, size) = (count / 2, spread.max - spread.min);
    if size.y > size.x {
        entries.select_nth_unstable_by(half, |a, b| a.0.y.total_cmp(&b.0.y).then(a.1.cmp(&b.1)));
    } else {
        entries.select_nth_unstable_by(half, |a, b| a.0.x.total_cmp(&b.0.x).then(a.1.cmp(&b.1)));
    }
    let ((first, second), split) = (entries.split_at_mut(half), 1 + node_count(half));
    let (early, late) = nodes.split_at_mut(split);
    // Only the whole is shared out, or each part would start threads of its own.
    threads::both(
        if node == 0 { count } else { 0 },
        || fill(&mut early[1..], first, [node + 1, item], boxes),
        || fill(late, second, [node + split, item + half], boxes),
    );
    let bounds = nodes[1].bounds.joined(nodes[split].bounds);
    nodes[0] = Node { bounds, index: (node + split) as u32, item_count: 0 };
}

impl BoxTree {
    /// Items are numbered in the order of their boxes.
    pub(crate) fn new(boxes: impl IntoIterator<Item = Rect>) -> BoxTree {
        let boxes: Vec<Rect> = boxes.into_iter().collect();
        let mut entries: Vec<_> = boxes.iter().map(|rect| rect.min + rect.max).zip(0..).collect();
        let mut nodes =
            vec![Node { bounds: Rect::around([]), index: 0, item_count: 0 }; node_count(boxes.len())];
        if !entries.is_empty() {
            fill(&mut nodes, &mut entries, [0, 0], &boxes);
        }
        BoxTree { nodes, items: entries.into_iter().map(|(_, item)| item).collect() }
    }

    /// Visits the items in boxes whose `cost` is at most `limit`, cheaper boxes first.
    /// `visit` may lower the limit; a box without a cost is skipped.
    pub(crate) fn search(
        &self,
        limit: f64,
        cost: impl Fn(&Rect) -> Option<f64>,
        visit: impl FnMut(usize, &mut f64),
    ) {
        self.search_numbered(limit, |_, bounds| cost(bounds), visit);
    }

    /// For each box, by its number, the highest value of an item in it.
    pub(crate) fn maxima(&self, value: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut maxima = vec![f64::NEG_INFINITY; self.nodes.len()];
        for (at, node) in self.nodes.iter().enumerate().rev() {
            let index = node.index as usize;
            if node.item_count == 0 {
                maxima[at] = maxima[at + 1].max(maxima[index]);
                continue;
            }
            for &item in &self.items[index..index + node.item_count as usize] {
                maxima[at] = maxima[at].max(value(item as usize));
            }
        }
        maxima
    }

    /// As [`Self::search`], for a cost that also needs the number of the box.
    pub(crate) fn search_numbered(
        &self,
        mut limit: f64,
        cost: impl Fn(usize, &Rect) -> Option<f64>,
        mut visit: impl FnMut(usize, &mut f64),
    ) {
        let Some(root_cost) = self.nodes.first().and_then(|root| cost(0, &root.bounds)) else { return };
        // The tree is balanced and has under 2^32 items.
        let mut stack = [(0, root_cost); 34];
        let mut depth = 1;
        while depth > 0 {
            depth -= 1;
            let (at, node_cost) = stack[depth];
            if node_cost > limit {
                continue;
            }
            let node = &self.nodes[at];
            let index = node.index as usize;
            if node.item_count > 0 {
                for &item in &self.items[index..index + node.item_count as usize] {
                    visit(item as usize, &mut limit);
                }
                continue;
            }
            let base = depth;
            for child in [index, at + 1] {
                if let Some(child_cost) = cost(child, &self.nodes[child].bounds) {
                    stack[depth] = (child, child_cost);
                    depth += 1;
                }
            }
            if depth == base + 2 && stack[base].1 < stack[base + 1].1 {
                stack.swap(base, base + 1);
            }
        }
    }

    /// Visits the items that may overlap `area`.
    pub(crate) fn within(&self, area: Rect, mut visit: impl FnMut(usize)) {
        // The order of `search`, with none of its costs to keep.
        let (mut waiting, mut depth, mut at) = ([0u32; 32], 0, 0);
        while let Some(node) = self.nodes.get(at) {
            let is_met = node.bounds.overlaps(area);
            if is_met && node.item_count == 0 {
                waiting[depth] = node.index;
                depth += 1;
                at += 1;
                continue;
            }
            if is_met {
                let items = &self.items[node.index as usize..(node.index + node.item_count) as usize];
                for &item in items.iter() {
                    visit(item as usize);
                }
            }
            if depth == 0 {
                return;
            }
            depth -= 1;
            at = waiting[depth] as usize;
        }
    }

    /// Visits the items that may be within `limit` of `p`; `visit` may lower the limit.
    pub(crate) fn nearest(&self, p: Point, limit: f64, visit: impl FnMut(usize, &mut f64)) {
        self.search(limit, |bounds| Some(bounds.distance(p)), visit);
    }

    /// Visits the items that may be within `margin` of `line`. `visit` may lower the fraction
    /// of the line that still matters; below zero, the search ends.
    pub(crate) fn along(&self, line: Segment, margin: f64, visit: impl FnMut(usize, &mut f64)) {
        // A finite slope keeps 0 × ∞ out of lines that are parallel to an axis.
        let slope = (line.b - line.a).recip().clamp(Point::splat(-1e100), Point::splat(1e100));
        let entry = |bounds: &Rect| {
            let low = (bounds.min - line.a - margin) * slope;
            let high = (bounds.max - line.a + margin) * slope;
            let enters = low.min(high).max_element().max(0.0);
            (enters <= low.max(high).min_element()).then_some(enters)
        };
        self.search(1.0, entry, visit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_of_any_size_has_no_spare_node_and_finds_each_item() {
        for count in (0..70).chain([1_001, 25_000]) {
            let spot = |nth: usize| Rect::around([Point::new((nth * 37 % 101) as f64, (nth / 7) as f64)]);
            let tree = BoxTree::new((0..count).map(spot));
            let leaves = tree.nodes.iter().filter(|node| node.item_count > 0).count();
            assert_eq!(tree.nodes.len(), (2 * leaves).saturating_sub(1));
            for item in (0..count).step_by(count / 70 + 1) {
                let mut is_found = false;
                tree.within(spot(item), |found| is_found |= found == item);
                assert!(is_found, "{item} of {count}");
            }
        }
    }
}
