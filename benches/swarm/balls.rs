//! The peer: rapier alone, moving as many balls of the same size and speed among the same walls.

use rapier2d::prelude::*;

use crate::field::Field;

const RADIUS: f32 = 0.4;
const SPEED: f32 = 3.0;

/// Ticks that a steered ball keeps its heading.
const LEG: usize = 300;

#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    /// As agents move: each is given its velocity on every tick, and a new heading every five seconds.
    Steered,
    /// Left to bounce without loss. Contacts are then over at once, which is rapier's best case.
    Bouncing,
}

pub struct Balls {
    world: PhysicsWorld,
    motion: Motion,
    handles: Vec<RigidBodyHandle>,
    velocities: Vec<Vector>,
    tick: usize,
}

fn velocity(nth: usize) -> Vector {
    Vector::from_angle(2.399_963 * (nth % 1009) as f32) * SPEED
}

impl Balls {
    pub fn new(field: &Field, places: &[[f64; 2]], motion: Motion) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        let bounce = if motion == Motion::Bouncing { 1.0 } else { 0.0 };
        let smooth = |collider: ColliderBuilder| collider.restitution(bounce).friction(0.0);
        let side = field.side;
        let edges =
            [[-1.0, 0.0, 1.0, side], [side, 0.0, 1.0, side], [0.0, -1.0, side, 1.0], [0.0, side, side, 1.0]];
        for rect in field.walls.iter().chain(&edges) {
            let [x, y, width, height] = rect.map(|metres| metres as f32);
            let wall = smooth(ColliderBuilder::cuboid(width / 2.0, height / 2.0));
            world.insert_collider(wall.translation(Vector::new(x + width / 2.0, y + height / 2.0)), None);
        }
        let velocities: Vec<_> = (0..places.len()).map(velocity).collect();
        let ball = |(&[x, y], &velocity): (&[f64; 2], &Vector)| {
            let body = RigidBodyBuilder::dynamic().translation(Vector::new(x as f32, y as f32));
            world.insert(body.linvel(velocity).lock_rotations(), smooth(ColliderBuilder::ball(RADIUS))).0
        };
        let handles = places.iter().zip(&velocities).map(ball).collect();
        Self { world, motion, handles, velocities, tick: 0 }
    }

    pub fn step(&mut self) {
        self.tick += 1;
        if self.motion == Motion::Steered {
            for nth in (self.tick % LEG..self.handles.len()).step_by(LEG) {
                self.velocities[nth] = velocity(nth + self.tick);
            }
            for (&handle, &velocity) in self.handles.iter().zip(&self.velocities) {
                self.world.bodies[handle].set_linvel(velocity, true);
            }
        }
        self.world.step();
    }
}
