//! Loose bodies, which rapier moves.
//!
//! Each tick builds a small rapier world round those that are astir, and keeps only their places and velocities.
//! So the whole state is in the bodies, and a copy, a save or a rewind continues exactly.

use std::collections::{BTreeMap, BTreeSet};

use rapier2d::prelude::{
    CoefficientCombineRule, ColliderBuilder, Group, InteractionGroups, InteractionTestMode, PhysicsWorld,
    RigidBodyBuilder, RigidBodyHandle, Vector,
};

use super::{motion::KNOCKBACK_RATE, neighbours::Neighbours};
use crate::{
    document::limits,
    geometry::{Point, Rect, Segment},
    world::{Body, Stage, TICKS_PER_SECOND, Thing, terrain::physics::single, tracked::Pending},
};

const GRAVITY: f64 = 9.8;
/// The kilograms of a walker for each square metre of its radius: 70 at 0.4 m.
const WALKER_DENSITY: f64 = 437.5;
/// The impulse, in N·s, of each metre of a hit's knockback.
const IMPULSE: f64 = 200.0;
/// No hit adds more than this many m/s, however light the body.
const HARDEST_HIT: f64 = 25.0;
/// A tick is split until no body goes more than half its radius in one part, which also bounds its speed.
const MOST_PARTS: f64 = 16.0;
/// Bodies within this many metres of meeting are simulated together.
const MARGIN: f64 = 0.05;
/// Bounds the work in a pile of any size.
const MOST_COMPANY: usize = 64;

fn double(vector: Vector) -> Point {
    Point::new(vector.x.into(), vector.y.into())
}

impl Body {
    fn mass(&self) -> f64 {
        self.traits
            .physics
            .as_ref()
            .map_or(WALKER_DENSITY * self.radius() * self.radius(), |physics| physics.mass)
    }

    /// `knockback` is how far the hit would throw a walker.
    pub(in crate::world) fn knock(&mut self, knockback: Point) {
        if self.is_loose() {
            self.push((knockback * IMPULSE / self.mass()).clamp_length_max(HARDEST_HIT));
        } else {
            self.knockback = knockback;
        }
    }

    /// Adds to its velocity. A walker soon stops again.
    pub(in crate::world) fn push(&mut self, velocity: Point) {
        if self.is_loose() {
            self.drift = (self.drift + velocity).clamp_length_max(self.top_drift());
        } else {
            self.knockback += velocity / (KNOCKBACK_RATE * TICKS_PER_SECOND);
        }
    }

    fn top_drift(&self) -> f64 {
        (0.5 * self.radius() * MOST_PARTS * TICKS_PER_SECOND).min(limits::SPEED)
    }

    /// In m/s. A walker's is what it tries for, and not what a loose body in its way has left it.
    fn thrust(&self) -> Point {
        if self.is_loose() {
            self.drift
        } else {
            self.velocity + self.knockback * KNOCKBACK_RATE * TICKS_PER_SECOND
        }
    }
}

impl Stage {
    /// For after the walkers have moved. `solid` has the bodies where they stood before.
    pub(in crate::world) fn roll(&mut self, loose: impl Iterator<Item = u32>, solid: &Neighbours) {
        let mut living = Vec::new();
        for index in loose {
            let body = &self.bodies[index as usize];
            if body.is_alive() {
                living.push(index);
            } else if body.drift != Point::ZERO {
                self.bodies[index as usize].drift = Point::ZERO;
            }
        }
        if living.is_empty() {
            return;
        }
        // Whatever has a thrust has been changed on this tick.
        let changed = self.bodies.pending(Pending::WAKING).map(|index| &self.bodies[index as usize]);
        let speeds = changed.filter(|body| body.is_alive()).map(|body| body.thrust().length());
        // What is struck may leave at twice the speed of what strikes it.
        let stride = 2.0 * speeds.fold(0.0, f64::max) / TICKS_PER_SECOND;
        let astir = self.astir(&living, solid, stride);
        if astir.is_empty() {
            return;
        }
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        let handles: Vec<_> =
            astir.iter().map(|&index| add_body(&self.bodies[index as usize], &mut world)).collect();
        self.add_surroundings(&astir, stride, &mut world);
        let bodies = || astir.iter().map(|&index| &self.bodies[index as usize]);
        let smallest = bodies().map(Body::radius).fold(f64::MAX, f64::min);
        let fastest = bodies().map(|body| body.thrust().length()).fold(0.0, f64::max);
        let parts = (fastest / TICKS_PER_SECOND / (0.5 * smallest)).ceil().clamp(1.0, MOST_PARTS);
        world.integration_parameters.dt = (1.0 / (TICKS_PER_SECOND * parts)) as f32;
        for _ in 0..parts as u32 {
            world.step();
        }
        for (&index, handle) in astir.iter().zip(handles) {
            let result = &world.bodies[handle];
            self.take_result(index, result.translation(), double(result.linvel()));
        }
    }

    /// The loose bodies that move or are disturbed, and all that those may meet on this tick.
    fn astir(&self, loose: &[u32], solid: &Neighbours, stride: f64) -> BTreeSet<u32> {
        let company = |index: u32| {
            let body = &self.bodies[index as usize];
            let reach = body.radius() + stride + MARGIN;
            let near = solid.around(Rect::around([body.was_at]).grown(reach)).filter(move |&other| {
                let them = &self.bodies[other as usize];
                other != index && them.is_alive() && them.was_at.distance(body.was_at) < reach + them.radius()
            });
            near.take(if body.traits.solid { MOST_COMPANY } else { 0 })
        };
        let is_disturbed = |&index: &u32| {
            let body = &self.bodies[index as usize];
            let disturbs = |other: u32| {
                let other = &self.bodies[other as usize];
                other.thrust() != Point::ZERO
                    || other.was_at.distance(body.was_at) < body.radius() + other.radius() - MARGIN
            };
            // The first tick also frees those that were placed against a wall.
            body.drift != Point::ZERO || self.tick == 1 || company(index).any(disturbs)
        };
        let mut pending: Vec<u32> = loose.iter().copied().filter(is_disturbed).collect();
        let mut astir: BTreeSet<u32> = pending.iter().copied().collect();
        while let Some(index) = pending.pop() {
            for other in company(index) {
                if astir.insert(other) && self.bodies[other as usize].is_loose() {
                    pending.push(other);
                }
            }
        }
        astir
    }

    /// The walls, closed doors and crates within reach of the loose bodies.
    fn add_surroundings(&self, astir: &BTreeSet<u32>, stride: f64, world: &mut PhysicsWorld) {
        let (mut edges, mut crates) = (BTreeMap::new(), BTreeSet::new());
        for body in astir.iter().map(|&index| &self.bodies[index as usize]).filter(|body| body.is_loose()) {
            let reach = body.radius() + stride + MARGIN;
            self.solid().edges_near(Rect::around([body.was_at]).grown(reach), |edge| {
                if edge.distance(body.was_at) < reach {
                    edges.insert([edge.a.x, edge.a.y, edge.b.x, edge.b.y].map(f64::to_bits), *edge);
                }
            });
            self.obstacles_along(Segment { a: body.was_at, b: body.was_at }, reach, |thing, _| {
                if let Thing::Prop(index) = thing {
                    crates.insert(index);
                }
            });
        }
        for edge in edges.into_values() {
            world.insert_collider(
                ColliderBuilder::segment(single(edge.a), single(edge.b)).friction(0.0),
                None,
            );
        }
        for index in crates {
            let (half, at) = (self.plan(index).radius as f32, self.props[index as usize].at);
            world.insert_collider(
                ColliderBuilder::cuboid(half, half).translation(single(at)).friction(0.0),
                None,
            );
        }
    }

    fn take_result(&mut self, index: u32, to: Vector, velocity: Point) {
        let body = &self.bodies[index as usize];
        let Some(physics) = body.traits.physics.as_ref().filter(|_| body.is_loose()) else {
            // A walker is held back by contact alone, but what flies into it throws it.
            if velocity.length() > body.thrust().length() + 1.0 {
                let change = velocity - body.thrust();
                self.bodies[index as usize].push(change);
            }
            return;
        };
        // As an offset, so that rounding to `f32` moves nothing that is at rest.
        let offset = double(to - single(body.at));
        let is_through_a_wall = !self.solid().is_clear(body.at, body.at + offset, 0.0);
        let at = if is_through_a_wall {
            self.map.colliders().sweep(body.at, offset, body.radius(), self.solid(), &mut Vec::new())
        } else {
            body.at + offset
        };
        let braked = velocity.move_towards(Point::ZERO, physics.friction * GRAVITY / TICKS_PER_SECOND);
        let body = &mut self.bodies[index as usize];
        body.at = at;
        body.drift =
            if braked.length() < 1e-3 { Point::ZERO } else { braked.clamp_length_max(body.top_drift()) };
    }
}

fn add_body(body: &Body, world: &mut PhysicsWorld) -> RigidBodyHandle {
    const WALKERS: Group = Group::GROUP_1;
    const LOOSE: Group = Group::GROUP_2;
    // Walls and crates are in every group, and alone in this one.
    const SURROUNDINGS: Group = Group::GROUP_3;
    let (group, meets) = match body.is_loose() {
        true if body.traits.solid => (LOOSE, Group::ALL),
        true => (Group::GROUP_4, SURROUNDINGS),
        false => (WALKERS, LOOSE),
    };
    let rigid = if body.traits.fixed {
        RigidBodyBuilder::fixed()
    } else {
        RigidBodyBuilder::dynamic().linvel(single(body.thrust()))
    };
    let collider = ColliderBuilder::ball(body.radius() as f32)
        .mass(body.mass() as f32)
        .friction(0.0)
        .restitution(body.traits.physics.as_ref().map_or(0.0, |physics| physics.bounce) as f32)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .collision_groups(InteractionGroups::new(group, meets, InteractionTestMode::And));
    world.insert(rigid.translation(single(body.was_at)).lock_rotations().can_sleep(false), collider).0
}
