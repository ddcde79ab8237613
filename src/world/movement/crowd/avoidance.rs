//! Picks a walker's velocity: swerve round what is ahead, then keep out of the way of those who go first.

use super::{ARMS_LENGTH, Near, Passage, Rounding, precedence::Precedence, stuck::Progress};
use crate::{
    geometry::{Blockers, Point, Rect},
    world::{Body, TICKS_PER_SECOND},
};

/// The gap, in metres, that a walker leaves to one that goes first.
const BERTH: f64 = 0.08;
/// A gap is closed over this many seconds, so that a queue brakes smoothly.
const BRAKING: f64 = 0.12;
/// Sideways speed for each unit of closing speed, when a body is dead ahead and touching.
const SWERVE: f64 = 0.8;
/// The share of its speed at which a walker leans on one that should make room.
const LEAN: f64 = 0.2;
/// Nearer head-on than this, in radians, both keep to the same hand.
const HEAD_ON: f64 = 0.02;
/// A walker lends its precedence once it has got no nearer for this many ticks.
const HELD_UP: u32 = 30;
/// Blocked for this many ticks, a walker stops trying to get round a body that stands about.
const NO_WAY_ROUND: u32 = 20;
/// Going round a gathering, getting this many radii nearer is worth going on for.
const INWARD: f64 = 0.1;
/// The share of its last velocity that a walker keeps while others turn it aside, so that a queue does not tremble.
const INERTIA: f64 = 0.6;
/// Rounds of meeting the limits in turn. Contact settles what is left.
const ROUNDS: usize = 4;
const MOST_WALLS: usize = 8;

/// A velocity must have at least `least` m/s along `away`.
struct Limit {
    away: Point,
    least: f64,
}

/// Limits on one velocity. Where they conflict, the first prevail.
#[derive(Default)]
pub(super) struct Limits(Vec<Limit>);

impl Limits {
    /// With the walls among the limits, a walker that must back away slides along them at full speed.
    fn start_with_walls(&mut self, body: &Body, speed: f64, solid: Blockers) {
        self.0.clear();
        let reach = body.radius() + speed / TICKS_PER_SECOND;
        solid.edges_near(Rect::around([body.at]).grown(reach), |edge| {
            let (away, distance) = (body.at - edge.closest_point(body.at)).normalize_and_length();
            if distance < reach && self.0.len() < MOST_WALLS {
                self.add(away, (body.radius() - distance).min(0.0) * TICKS_PER_SECOND);
            }
        });
    }

    fn add(&mut self, away: Point, least: f64) {
        self.0.push(Limit { away, least });
    }

    fn nearest_allowed(&self, mut velocity: Point, speed: f64) -> Point {
        for _ in 0..ROUNDS {
            let before = velocity;
            for limit in self.0.iter().rev() {
                velocity += limit.away * (limit.least - velocity.dot(limit.away)).max(0.0);
            }
            if velocity == before {
                break;
            }
        }
        velocity.clamp_length_max(speed)
    }
}

/// The velocity for a body that wants `body.velocity`. With nobody in its way, that is exactly what it gets.
pub(super) fn choose(
    index: u32,
    body: &Body,
    near: &[Near],
    solid: Blockers,
    limits: &mut Limits,
) -> (Point, Passage) {
    let (wanted, speed) = (body.velocity, body.velocity.length());
    let mut passage = Passage { claim: wanted, ..Passage::default() };
    let (Some(progress), Some(mine), false) =
        (&body.footing.progress, Precedence::of(index, body), near.is_empty())
    else {
        return (wanted, relay(index, body, near).unwrap_or(passage));
    };
    let ahead_of_me = |other: &Near| Precedence::of(other.index, other.body).filter(|theirs| *theirs < mine);
    passage.rounding = rounding(body, progress, near);

    limits.start_with_walls(body, speed, solid);
    let mut preferred = wanted;
    for other in near {
        let Some(theirs) = ahead_of_me(other) else {
            let rounding = passage.rounding.filter(|_| other.rest_at(progress.goal).is_some());
            let may_get_round = rounding.is_some() || progress.blocked < NO_WAY_ROUND;
            // Its path already goes round a fixed body, and a swerve might take the other hand.
            if may_get_round && !other.body.traits.fixed && !other.can_move_up(progress.goal) {
                let hand = rounding.map(|rounding| rounding.hand);
                preferred += swerve(body, progress, other, last_velocity(other.body), hand);
            }
            continue;
        };
        let claim = other.body.footing.passage.claim;
        // One that claims to be leaving may itself be held up, so only its real retreat is counted on.
        let oncoming = claim.dot(other.away);
        let approach = if oncoming > 0.0 { oncoming } else { retreat(other) };
        let least = (approach - (other.gap - BERTH) / BRAKING).min(speed);
        limits.add(other.away, least);
        preferred += swerve(body, progress, other, claim, None);
        passage.is_waiting |= wanted.dot(other.away) < least;
        if least > 0.0 && oncoming > 0.0 && is_held_up(other.body) {
            passage.borrowed = Precedence::first(passage.borrowed, theirs.lent_to(index));
        }
    }
    if preferred != wanted {
        preferred = preferred.clamp_length_max(speed);
    }
    passage.claim = limits.nearest_allowed(preferred, speed);

    // A body that is merely standing about sets no limit, and is pushed aside if there is no way round it.
    for other in near.iter().filter(|other| ahead_of_me(other).is_none()) {
        let room = retreat(other) - other.gap.max(0.0) / BRAKING;
        if other.keeps_its_place(progress.goal) {
            limits.add(other.away, room);
        } else if other.body.footing.progress.is_some() {
            limits.add(other.away, room - LEAN * speed);
        }
    }
    let velocity = limits.nearest_allowed(passage.claim, speed);
    if velocity == wanted {
        return (wanted, passage);
    }
    (velocity.lerp(last_velocity(body), INERTIA).clamp_length_max(speed), passage)
}

/// A bystander passes on the claim of a walker that is shoving it, or one on its far side would shove back.
fn relay(index: u32, body: &Body, near: &[Near]) -> Option<Passage> {
    let shoves = near.iter().filter(|other| other.gap < 0.0).filter_map(|other| {
        let oncoming = other.body.footing.passage.claim.dot(other.away);
        let loan = Precedence::of(other.index, other.body)?.lent_to(index)?;
        let shares_goal = body.footing.rest.is_some_and(|rest| other.is_bound_for(rest.goal));
        (oncoming > 0.0 && !shares_goal).then_some((loan, other.away * oncoming))
    });
    let (loan, claim) = shoves.reduce(|first, other| if other.0 < first.0 { other } else { first })?;
    Some(Passage { claim, borrowed: Some(loan), ..Passage::default() })
}

/// Only such a body lends its precedence. Lent freely, it would break up the lanes that form in a doorway.
fn is_held_up(body: &Body) -> bool {
    let footing = &body.footing;
    footing.passage.borrowed.is_some() || footing.progress.is_some_and(|own| own.fruitless >= HELD_UP)
}

/// `None` until it comes up to those gathered at its goal.
fn rounding(body: &Body, progress: &Progress, near: &[Near]) -> Option<Rounding> {
    let gathered = near.iter().filter(|other| other.rest_at(progress.goal).is_some());
    let nearest = gathered.min_by(|a, b| a.gap.total_cmp(&b.gap))?;
    Some(match body.footing.passage.rounding {
        Some(old) if progress.remaining > old.best - INWARD * body.radius() => {
            Rounding { fruitless: old.fruitless.saturating_add(1), ..old }
        }
        Some(old) => Rounding { best: progress.remaining, fruitless: 0, ..old },
        None => Rounding { hand: hand_for(body.velocity, nearest), best: progress.remaining, fruitless: 0 },
    })
}

fn last_velocity(body: &Body) -> Point {
    (body.at - body.was_at) * TICKS_PER_SECOND
}

/// How fast a neighbour is drawing away, as a speed of zero or less along `away`.
fn retreat(other: &Near) -> f64 {
    last_velocity(other.body).dot(other.away).min(0.0)
}

/// The sideways velocity that takes a walker past a neighbour which moves at `theirs`.
fn swerve(body: &Body, progress: &Progress, other: &Near, theirs: Point, hand: Option<f64>) -> Point {
    let (closing, offset) = (body.velocity - theirs, other.body.at - body.at);
    let Some(course) = closing.try_normalize().filter(|course| course.dot(offset) > 0.0) else {
        return Point::ZERO;
    };
    // Swerving from a body that is on the goal, or beyond it, would only circle the goal.
    let is_past_the_goal = other.body.footing.progress.is_none()
        && (progress.remaining < other.gap + body.radius()
            || other.covers(progress.goal, progress.within, body.radius()));
    if is_past_the_goal {
        return Point::ZERO;
    }
    let (miss, width) = (course.perp_dot(offset), body.radius() + other.body.radius() + BERTH);
    let overlap = (2.0 * (1.0 - miss.abs() / width)).clamp(0.0, 1.0);
    let nearness = (1.0 - other.gap / ARMS_LENGTH).min(1.0);
    let side = hand.unwrap_or_else(|| hand_for(course, other));
    closing.perp() * side * SWERVE * overlap * nearness
}

/// The nearer way round a neighbour, as 1 or -1 times the perpendicular of `course`.
fn hand_for(course: Point, other: &Near) -> f64 {
    if course.normalize_or_zero().perp_dot(-other.away) > HEAD_ON { -1.0 } else { 1.0 }
}
