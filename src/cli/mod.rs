//! The command line: one file to a command.

mod check;
mod copy;
mod crossword;
mod fmt;
mod import;
mod listen;
mod new;
mod path;
mod play;
mod replay;
mod run;
mod schema;
mod test;
mod trace;
mod trace_circuit;
mod why;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
    sync::Arc,
};

use clap::{Parser, Subcommand};

use crate::{
    document::{FileKind, Problems},
    project::{Loader, Project},
    tree::Registry,
    world::{Level, Mind},
};

const EXAMPLES: &str = "\
Examples:
  glassmind                               play the demo
  glassmind new mygame                    start a project of your own
  glassmind play mygame                   play it
  glassmind check .                       find every problem in a project
  glassmind run wilds --ticks 600 --every 60
  glassmind why courtyard --agent sentry --tick 300 --node fight
  glassmind test scenarios --seeds 20

Exit codes: 0 success, 1 bad content, 2 bad usage.";

/// A top-down game whose agents' minds are JSON graphs that you can watch and edit while it runs.
#[derive(Parser)]
#[command(name = "glassmind", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Action>,
    #[command(flatten)]
    listen: listen::Listen,
}

#[derive(Subcommand)]
enum Action {
    Play(play::Play),
    New(new::New),
    Copy(copy::CopyOut),
    Schema(schema::Schema),
    Check(check::Check),
    Fmt(fmt::Fmt),
    Run(run::Run),
    Why(why::Why),
    Replay(replay::Replay),
    Test(test::Test),
    Trace(trace::Trace),
    Path(path::FindPaths),
    Crossword(crossword::MakeCrossword),
    Import(import::Import),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Content(#[from] Problems),
    /// All that there is to say has been printed.
    #[error("")]
    Reported,
    #[error("glassmind: {0}")]
    Unavailable(String),
    /// Arguments that are well formed, but do not fit the content.
    #[error("glassmind: {0}")]
    Usage(String),
    #[error("glassmind: the results cannot be written: {0}")]
    Output(#[from] io::Error),
}

/// The whole `glassmind` program, with these node types: it reads the command line and plays or runs a command.
pub fn main(registry: Registry<Mind>) -> ExitCode {
    let arguments = Arguments::parse();
    let project = Project::of_user(Arc::new(registry));
    let out = &mut BufWriter::new(io::stdout());
    let result = match arguments.command.unwrap_or(Action::Play(play::Play::demo(arguments.listen))) {
        Action::Play(play) => play.run(&project),
        Action::New(new) => new.run(&project, out),
        Action::Copy(copy) => copy.run(&project, out),
        Action::Schema(schema) => schema.run(&project, out),
        Action::Check(check) => check.run(&project, out),
        Action::Fmt(fmt) => fmt.run(out),
        Action::Run(run) => run.run(&project, out),
        Action::Why(why) => why.run(&project, out),
        Action::Replay(replay) => replay.run(&project, out),
        Action::Test(test) => test.run(&project, out),
        Action::Trace(trace) => trace.run(&project, out),
        Action::Path(path) => path.run(&project, out),
        Action::Crossword(crossword) => crossword.run(&project, out),
        Action::Import(import) => import.run(&project, out),
    };
    match result.and(out.flush().map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        // As in `glassmind run … | head`: the reader has all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(failure) => {
            tell(&failure);
            if matches!(failure, Failure::Usage(_)) { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}

/// Writes a line to stderr. `eprintln!` would panic if that is closed.
fn tell(message: &dyn std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// The value, after telling of any warnings; or the errors.
fn accept<T>(value: Option<T>, problems: Problems) -> Result<T, Failure> {
    if value.is_some() && !problems.has_errors() && !problems.is_empty() {
        tell(&problems);
    }
    Ok(problems.into_result(value)?)
}

fn load_level(project: &Project, level: &str) -> Result<Level, Failure> {
    let mut problems = Problems::default();
    let loaded = project
        .resolve(FileKind::Level, level, &mut problems)
        .and_then(|(project, document)| Loader::new(&project).level(&document, &mut problems));
    accept(loaded, problems)
}
