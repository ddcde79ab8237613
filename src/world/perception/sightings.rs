//! Finds what one look takes in: all that is in sight or, in a throng, the nearest of each sort.

use std::cell::{Cell, OnceCell};

use super::{
    MOST_BODIES, MOST_FRIENDS, MOST_PROPS, Surroundings,
    eye::Eye,
    groups::{Group, ROUNDING, Teams},
    nearest::Nearest,
    surroundings::{Showing, Sort},
};
use crate::{
    geometry::{Horizon, Point, Rect},
    world::{
        movement::neighbours::{Neighbours, Within},
        prefetch::prefetch,
    },
};

/// A look that has fewer entries of the spatial hashes to read than this always reads them.
const SHORT_SCAN: usize = 512;
/// With more edges than this in the level, a far look does not sift them.
const FEW_EDGES: usize = 128;
/// A look that has failed to see this many things works out what the walls hide.
const MISSES_BEFORE_CULLING: usize = 32;

pub(super) struct Sightings {
    /// These two are alive.
    pub friends: Nearest,
    pub foes: Nearest,
    pub fallen: Nearest,
    pub props: Nearest,
}

pub(super) struct Search<'a> {
    eye: &'a Eye<'a>,
    own_index: u32,
    surroundings: &'a Surroundings,
    bounds: Rect,
    /// Whether it works outwards through the groups.
    is_far: Cell<bool>,
    misses: Cell<usize>,
    horizon: OnceCell<Horizon>,
}

impl Sightings {
    fn new() -> Self {
        let [friends, foes, fallen, props] =
            [MOST_FRIENDS, MOST_BODIES, MOST_BODIES, MOST_PROPS].map(Nearest::new);
        Self { friends, foes, fallen, props }
    }

    /// Foes get the room that friends leave, and the fallen the rest.
    fn share_room(&mut self) {
        self.foes.keep_at_most(MOST_BODIES - self.friends.len());
        self.fallen.keep_at_most(MOST_BODIES - self.friends.len() - self.foes.len());
    }
}

impl<'a> Search<'a> {
    pub fn new(eye: &'a Eye<'a>, own_index: u32, surroundings: &'a Surroundings) -> Self {
        let bounds = eye.view.tight_bounds();
        Self {
            eye,
            own_index,
            surroundings,
            bounds,
            is_far: Cell::new(false),
            misses: Cell::new(0),
            horizon: OnceCell::new(),
        }
    }

    /// Both ways give the same, so the choice is one of cost alone.
    pub fn run(&self) -> Sightings {
        let Surroundings { living, fallen, props, .. } = self.surroundings;
        let large = [living, fallen, props].into_iter().filter(|grid| grid.len() > SHORT_SCAN);
        let work: usize = large.map(|grid| self.in_bounds(grid).work()).sum();
        if work > SHORT_SCAN && self.surroundings.is_worth_grouping(work) {
            self.by_groups()
        } else {
            self.by_scan()
        }
    }

    fn in_bounds<'g>(&self, grid: &'g Neighbours) -> Within<'g> {
        let (view, radius) = (&self.eye.view, grid.largest_radius);
        grid.within_area(view.origin, view.range + radius, self.bounds.grown(radius))
    }

    pub fn by_scan(&self) -> Sightings {
        let Surroundings { living, fallen, props, figures, .. } = self.surroundings;
        let (mut seen, view) = (Sightings::new(), &self.eye.view);
        for bodies in [living, fallen].into_iter().filter(|bodies| !bodies.is_empty()) {
            self.in_bounds(bodies).sift(
                |at| view.cone.may_overlap(at - view.origin, bodies.largest_radius),
                |batch| {
                    for &body in batch {
                        prefetch(&figures[body as usize]);
                    }
                    for &body in batch {
                        let nearest = match (figures[body as usize].is_alive, self.is_foe(body)) {
                            (true, true) => &mut seen.foes,
                            (true, false) => &mut seen.friends,
                            (false, _) => &mut seen.fallen,
                        };
                        self.offer_body(body, nearest);
                    }
                    true
                },
            );
        }
        if !props.is_empty() {
            for (prop, _) in self.in_bounds(props) {
                self.offer_prop(prop, &mut seen.props);
            }
        }
        seen.share_room();
        seen
    }

    /// Works outwards from the eye, and stops once nothing nearer can turn up.
    pub fn by_groups(&self) -> Sightings {
        let Eye { me, stage, .. } = *self.eye;
        self.is_far.set(true);
        if stage.map.opaque.edges().len() + stage.map.doors.len() > FEW_EDGES {
            self.eye.expect_many_walls();
        }
        let mut seen = Sightings::new();
        let living = |teams, are_foes: bool, nearest: &mut Nearest| {
            self.search(Sort::Living, teams, nearest, |body, nearest| {
                if self.is_foe(body) == are_foes {
                    self.offer_body(body, nearest);
                }
            });
        };
        living(Teams::friends_of(me.team, &stage.rules), false, &mut seen.friends);
        seen.share_room();
        living(Teams::foes_of(me.team, &stage.rules), true, &mut seen.foes);
        seen.share_room();
        self.search(Sort::Fallen, Teams::ALL, &mut seen.fallen, |body, nearest| {
            self.offer_body(body, nearest)
        });
        self.search(Sort::Prop, Teams::ALL, &mut seen.props, |prop, nearest| self.offer_prop(prop, nearest));
        seen
    }

    fn search(&self, sort: Sort, teams: Teams, nearest: &mut Nearest, offer: impl Fn(u32, &mut Nearest)) {
        let is_wanted = |group: &&Group<Showing>| group.key.sort == sort && group.key.team.meets(teams);
        for group in self.surroundings.groups(self.eye.stage).iter().filter(is_wanted) {
            let range = self.eye.range(group.key.is_lit);
            let cost = |area: &Rect| {
                let distance = area.distance(self.eye.view.origin) - ROUNDING;
                (distance <= range && self.may_cover(area) && !self.is_hidden(area)).then_some(distance)
            };
            group.tree.search(nearest.limit(), cost, |member, limit| {
                offer(group.members[member], nearest);
                *limit = nearest.limit();
            });
        }
    }

    fn may_cover(&self, area: &Rect) -> bool {
        self.eye.view.may_cover(area.min.midpoint(area.max), area.min.distance(area.max) / 2.0 + ROUNDING)
    }

    /// As far as is known yet.
    fn is_hidden(&self, area: &Rect) -> bool {
        self.horizon.get().is_some_and(|horizon| horizon.hides(area))
    }

    /// Works out what the walls hide, out to a place, once that is worth the cost.
    fn survey_walls_to(&self, at: Point) {
        let Eye { me, stage, .. } = *self.eye;
        if self.misses.get() >= MISSES_BEFORE_CULLING && !me.traits.sight.through_walls {
            let horizon = self.horizon.get_or_init(|| Horizon::new(me.at));
            horizon.extend(me.at.distance(at), &stage.map.opaque, |walls| self.may_cover(walls));
        }
    }

    #[inline]
    fn is_foe(&self, body: u32) -> bool {
        self.eye
            .stage
            .rules
            .are_teams_hostile(self.eye.me.team, self.surroundings.figures[body as usize].team)
    }

    #[inline]
    fn offer_body(&self, index: u32, nearest: &mut Nearest) {
        let body = &self.surroundings.figures[index as usize];
        if index != self.own_index {
            nearest.offer(index, body.at.distance(self.eye.me.at), || {
                self.sees(body.at, body.radius, || self.eye.sees_body(body))
            });
        }
    }

    fn offer_prop(&self, index: u32, nearest: &mut Nearest) {
        let (at, radius) = (self.eye.stage.props[index as usize].at, self.eye.stage.plan(index).radius);
        nearest.offer(index, at.distance(self.eye.me.at), || {
            self.sees(at, radius, || self.eye.sees_prop(index))
        });
    }

    /// Spares the exact `test` of what lies within a disc, where the horizon is the quicker way to a no.
    #[inline]
    fn sees(&self, at: Point, radius: f64, test: impl FnOnce() -> bool) -> bool {
        if self.is_far.get() || self.eye.has_many_walls() {
            self.survey_walls_to(at);
        }
        if self.eye.has_many_walls() && self.is_hidden(&Rect { min: at - radius, max: at + radius }) {
            return false;
        }
        let is_seen = test();
        self.misses.set(self.misses.get() + usize::from(!is_seen));
        is_seen
    }
}
