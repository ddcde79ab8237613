//! Who is in view. This is the only pass over all the bodies, and it reads only the place of one that is far off.

use crate::{
    geometry::{Point, Rect},
    world::{Body, Mind, World},
};

/// With more than this many alive in view, signs and cones for all would hide everything.
const THRONG: usize = 90;
/// The same for those outside squads who may see into the view, however close up it is.
const MOST_LONERS: usize = 28;
/// How many bodies' traits are measured again on each frame.
const MEASURED: usize = 256;

/// How far from its body an image of no given width is allowed for, in metres.
const IMAGE_REACH: f64 = 6.0;

/// The most that any body has of what reaches beyond it.
#[derive(Clone, Copy, Default)]
struct Extremes {
    figure: f64,
    sight: f64,
    foe_hears: bool,
}

impl Extremes {
    fn take_in(&mut self, body: &Body, world: &World) {
        self.figure = self.figure.max(6.0 * body.radius() + body.traits.attack.reach.min(64.0));
        if let Some(sprite) = &body.traits.image {
            self.figure = self.figure.max(sprite.width.map_or(IMAGE_REACH, |width| 2.0 * width));
        }
        self.sight = self.sight.max(body.traits.sight.range);
        self.foe_hears |= body.traits.hearing.acuity > 0.0 && body.is_alive() && is_foe(body, world);
    }
}

#[derive(Default)]
pub(super) struct Cast {
    /// The bodies, alive or not, whose figures may show.
    pub shown: Vec<u32>,
    /// The living who may see into the view.
    pub near: Vec<u32>,
    pub is_throng: bool,
    /// Where the viewer's eye is taken to be: on the player, else at the pointer.
    pub focus: Option<Point>,
    extremes: Extremes,
    /// The same, of the first `measured` bodies of the round in progress.
    coming: Extremes,
    measured: usize,
    known: usize,
}

impl Cast {
    pub fn gather(&mut self, world: &World, view: Rect, pointer: Option<Point>) {
        self.measure(world);
        let Extremes { figure, sight, .. } = self.extremes;
        let (close, far) = (view.grown(figure), view.grown(sight.max(figure)));
        let holds = |Rect { min, max }: &Rect, at: &Point| {
            at.x >= min.x && at.x <= max.x && at.y >= min.y && at.y <= max.y
        };
        let (mut living, mut loners) = (0, 0);
        self.shown.clear();
        self.near.clear();
        for (index, body) in world.stage.bodies.iter().enumerate() {
            if holds(&far, &body.at) && body.is_present() {
                // Coins and grass make no throng.
                let is_someone = body.is_alive() && !world.stage.rules.is_neutral(body.team);
                if body.is_alive() {
                    self.near.push(index as u32);
                    loners += usize::from(body.squad.is_none() && is_someone);
                }
                if holds(&close, &body.at) {
                    self.shown.push(index as u32);
                    living += usize::from(is_someone);
                }
            }
        }
        // It takes fewer to stay a throng than to become one, so that signs do not flicker.
        let bar = |most: usize| if self.is_throng { most * 3 / 4 } else { most };
        self.is_throng = living > bar(THRONG) || loners > bar(MOST_LONERS);
        self.focus = world.player_body().map(|player| player.at).or(pointer);
    }

    fn measure(&mut self, world: &World) {
        let bodies = &world.stage.bodies;
        for body in bodies.iter().skip(self.known) {
            self.extremes.take_in(body, world);
        }
        for body in bodies.iter().skip(self.measured).take(MEASURED) {
            self.coming.take_in(body, world);
        }
        self.known = bodies.len();
        self.measured += MEASURED;
        if self.measured >= bodies.len() {
            self.extremes = std::mem::take(&mut self.coming);
            self.measured = 0;
        }
    }

    pub fn is_overheard(&self) -> bool {
        self.extremes.foe_hears
    }

    /// At most `most` of these bodies, with their minds: those nearest the focus.
    pub fn nearest<'a>(
        &self,
        mut bodies: Vec<u32>,
        most: usize,
        world: &'a World,
    ) -> Vec<(&'a Mind, &'a Body)> {
        if let Some(focus) = self.focus.filter(|_| bodies.len() > most) {
            let gap = |&body: &u32| world.stage.bodies[body as usize].at.distance_squared(focus);
            bodies.select_nth_unstable_by(most, |a, b| gap(a).total_cmp(&gap(b)));
        }
        bodies.truncate(if self.is_throng && self.focus.is_none() { 0 } else { most });
        bodies.sort_unstable();
        bodies
            .into_iter()
            .filter_map(|body| Some((mind_of(body, world)?, &world.stage.bodies[body as usize])))
            .collect()
    }
}

pub(super) fn mind_of(body: u32, world: &World) -> Option<&Mind> {
    let agent = world.agents.binary_search_by_key(&body, |agent| agent.mind.body).ok()?;
    Some(&world.agents[agent].mind)
}

pub(super) fn is_foe(body: &Body, world: &World) -> bool {
    world.player_body().is_none_or(|player| world.stage.rules.are_hostile(player, body))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{document::Problems, project::Project};

    #[test]
    fn of_a_throng_only_those_about_the_view_are_cast_and_the_nearest_are_singled_out() {
        let level = Project::built_in(crate::project::registry())
            .open_level("swarm", &mut Problems::default())
            .unwrap()
            .level;
        let (world, mut cast) = (World::new(&level, 1), Cast::default());
        let (bodies, pointer) = (&world.stage.bodies, Point::splat(120.0));
        let view = Rect::around([pointer]).grown(20.0);
        cast.gather(&world, view, Some(pointer));
        assert!(cast.is_throng);
        for (index, body) in (0..).zip(bodies) {
            let gap = view.distance(body.at);
            assert!(if cast.shown.contains(&index) { gap < 5.0 } else { gap > 2.0 });
            assert!(cast.near.contains(&index) || gap >= body.traits.sight.range);
        }
        let nearest = bodies.iter().map(|body| body.at.distance(pointer)).fold(f64::MAX, f64::min);
        let chosen = cast.nearest(cast.shown.clone(), 1, &world);
        assert!(matches!(chosen[..], [(_, body)] if body.at.distance(pointer) == nearest));
    }
}
