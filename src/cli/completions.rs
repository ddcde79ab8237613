use std::{io::Write, path::PathBuf};

use clap::{Arg, CommandFactory, ValueHint};
use clap_complete::Shell;

use super::{Arguments, Failure};

/// Prints a script with which your shell completes commands and flags.
#[derive(clap::Args)]
pub(super) struct Completions {
    /// The shell that will read it.
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        // These are text, since they may be names, and so clap does not know that they may be paths.
        let hinted = |argument: Arg| match argument.get_id().as_str() {
            "level" | "graph" => argument.value_hint(ValueHint::AnyPath),
            _ => argument,
        };
        let mut program = Arguments::command().mut_subcommands(|command| command.mut_args(hinted));
        // A game with nodes of its own has a name of its own.
        let called = PathBuf::from(std::env::args_os().next().unwrap_or_default());
        let name = called.file_stem().and_then(|name| name.to_str()).unwrap_or("glassmind");
        // The generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        Ok(out.write_all(&script)?)
    }
}
