//! The game with its own nodes and no others.

fn main() -> std::process::ExitCode {
    glassmind::main(glassmind::registry())
}
