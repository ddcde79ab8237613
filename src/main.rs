//! The game with its own nodes and no others.

#[global_allocator]
static ALLOCATOR: glassmind::profile::Allocator = glassmind::profile::Allocator::new();

fn main() -> std::process::ExitCode {
    glassmind::main(glassmind::registry())
}
