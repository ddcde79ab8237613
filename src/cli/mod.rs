//! The command line: one file to a command.

mod attach;
mod check;
mod completions;
mod console;
mod copy;
mod crossword;
mod crowd;
mod examples;
mod export;
mod fmt;
mod import;
mod listen;
mod new;
mod nodes;
mod output;
mod path;
mod play;
mod progress;
mod replay;
mod run;
mod schema;
mod test;
mod trace;
mod trace_circuit;
mod trace_script;
mod why;
mod writing;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
    sync::Arc,
};

use clap::{Parser, Subcommand};

use self::output::ToTheEnd;
use crate::{
    document::{FileKind, Problems},
    project::{Loader, Project},
    tree::Registry,
    world::{Level, Mind},
};

/// A top-down game whose agents' minds are JSON graphs that you can watch and edit while it runs.
#[derive(Parser)]
#[command(name = "glassmind", version, after_help = examples::PROGRAM, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Action>,
    #[command(flatten)]
    listen: listen::Listen,
}

#[derive(Subcommand)]
enum Action {
    #[command(after_help = examples::PLAY)]
    Play(play::Play),
    #[command(after_help = examples::ATTACH)]
    Attach(attach::Attach),
    #[command(after_help = examples::NEW)]
    New(new::New),
    #[command(after_help = examples::COPY)]
    Copy(copy::CopyOut),
    #[command(after_help = examples::SCHEMA)]
    Schema(schema::Schema),
    #[command(after_help = examples::CHECK)]
    Check(check::Check),
    #[command(after_help = examples::FMT)]
    Fmt(fmt::Fmt),
    #[command(after_help = examples::RUN)]
    Run(run::Run),
    #[command(after_help = examples::WHY)]
    Why(why::Why),
    #[command(after_help = examples::REPLAY)]
    Replay(replay::Replay),
    #[command(after_help = examples::TEST)]
    Test(test::Test),
    #[command(after_help = examples::TRACE)]
    Trace(trace::Trace),
    #[command(after_help = examples::PATH)]
    Path(path::FindPaths),
    #[command(after_help = examples::CROSSWORD)]
    Crossword(crossword::MakeCrossword),
    #[command(after_help = examples::IMPORT)]
    Import(import::Import),
    #[command(after_help = examples::EXPORT)]
    Export(export::Export),
    #[command(after_help = examples::COMPLETIONS)]
    Completions(completions::Completions),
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
///
/// Call it once, from the main thread. On `--help`, `--version` or bad usage it ends the process.
/// `examples/custom_nodes.rs` is a whole program.
///
/// ```no_run
/// let registry = glassmind::registry();
/// // Add your own node types here, and return this from your `main`.
/// let exit_code = glassmind::main(registry);
/// ```
pub fn main(registry: Registry<Mind>) -> ExitCode {
    #[cfg(windows)]
    console::join();
    execute(Arguments::parse(), &Project::of_user(Arc::new(registry)))
}

impl Project {
    /// Opens the game and its editor at a level, given by name or path, as `glassmind play` does.
    /// It does not read the command line. What keeps it from starting is told on stderr.
    ///
    /// Call it once, from the main thread.
    pub fn play(&self, level: &str) -> ExitCode {
        execute(Arguments::parse_from(["glassmind", "play", "--", level]), self)
    }
}

fn execute(arguments: Arguments, project: &Project) -> ExitCode {
    let out = &mut BufWriter::new(io::stdout());
    if !matches!(arguments.command, Some(Action::Run(_))) {
        // If it fails, the program has a pool of its own, or rayon makes do without.
        _ = start_threads(None);
    }
    #[cfg(windows)]
    let is_bare = arguments.command.is_none();
    let result = match arguments.command.unwrap_or(Action::Play(play::Play::demo(arguments.listen))) {
        Action::Play(play) => play.run(project),
        Action::Attach(attach) => attach.run(),
        Action::New(new) => new.run(project, out),
        Action::Copy(copy) => copy.run(project, out),
        Action::Schema(schema) => schema.run(project, out),
        Action::Check(check) => check.run(project, &mut ToTheEnd(out)),
        Action::Fmt(fmt) => fmt.run(&mut ToTheEnd(out)),
        Action::Run(run) if run.records() => run.run(project, &mut ToTheEnd(out)),
        Action::Run(run) => run.run(project, out),
        Action::Why(why) => why.run(project, out),
        Action::Replay(replay) => replay.run(project, &mut ToTheEnd(out)),
        Action::Test(test) => test.run(project, &mut ToTheEnd(out)),
        Action::Trace(trace) => trace.run(project, out),
        Action::Path(path) => path.run(project, out),
        Action::Crossword(crossword) => crossword.run(project, out),
        Action::Import(import) => import.run(project, out),
        Action::Export(export) => export.run(project, out),
        Action::Completions(completions) => completions.run(out),
    };
    match result.and(out.flush().map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        // As in `glassmind run … | head`: the reader has all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(failure) => {
            tell(&failure);
            #[cfg(windows)]
            if is_bare {
                console::alert(&failure.to_string());
            }
            if matches!(failure, Failure::Usage(_)) { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}

/// One for each core by default. This thread is one of them: handing each part of a step to sleeping
/// threads, and sleeping until they are done, would double a large step's time.
fn start_threads(count: Option<u16>) -> Result<(), rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(count.map_or(0, usize::from))
        .use_current_thread()
        .build_global()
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
