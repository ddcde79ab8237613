//! The standard node types, one to a file.

mod and;
mod at_least;
mod buffer;
mod clock;
mod constant;
mod counter;
mod delay;
mod input;
mod latch;
mod loop_back;
mod nand;
mod nested;
mod nor;
mod not;
mod or;
mod output;
mod pulse;
mod sequence;
mod toggle;
mod xnor;
mod xor;

pub(super) use self::{buffer::Buffer, constant::Constant, input::Input, loop_back::Loop};
use super::{
    Registry,
    format::{INPUT, LOOP, NESTED, OUTPUT},
};

/// The types that the compiler itself gives a meaning to.
pub(super) const STRUCTURAL: [&str; 4] = [INPUT, OUTPUT, LOOP, NESTED];

pub(super) fn register(registry: &mut Registry) {
    registry
        .add::<and::And>()
        .add::<at_least::AtLeast>()
        .add::<Buffer>()
        .add::<clock::Clock>()
        .add::<Constant>()
        .add::<counter::Counter>()
        .add::<delay::Delay>()
        .add::<Input>()
        .add::<latch::Latch>()
        .add::<Loop>()
        .add::<nand::Nand>()
        .add::<nested::Nested>()
        .add::<nor::Nor>()
        .add::<not::Not>()
        .add::<or::Or>()
        .add::<output::Output>()
        .add::<pulse::Pulse>()
        .add::<sequence::Sequence>()
        .add::<toggle::Toggle>()
        .add::<xnor::Xnor>()
        .add::<xor::Xor>();
}
