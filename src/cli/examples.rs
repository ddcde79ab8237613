//! What each command's `--help` ends with.

pub(super) const PROGRAM: &str = "\
Examples:
  glassmind                    open the title screen
  glassmind new mygame         start a project of your own
  glassmind play mygame        play it
  glassmind check mygame       find every problem in it
  glassmind help run           more about one command

Exit codes: 0 success, 1 bad content, 2 bad usage.";

pub(super) const PLAY: &str = "\
Examples:
  glassmind play courtyard
  glassmind play mygame
  glassmind play workshop --listen 9000";

pub(super) const ATTACH: &str = "\
Examples:
  glassmind attach 7700
  glassmind attach 7700 --trees assets/ai
  glassmind attach --trace failed.trace     what a test or a server did
  glassmind attach --nodes nodes.json       edit while the program is not running";

pub(super) const NEW: &str = "\
Examples:
  glassmind new mygame
  glassmind new .
  glassmind new chase --template maze";

pub(super) const EXPORT: &str = "\
Examples:
  glassmind export mygame --out dist               a folder to zip and hand on
  glassmind export mygame --out dist --force       the same again, after a change
  glassmind export mygame --out site --web         a static site";

pub(super) const COPY: &str = "\
Examples:
  glassmind copy tree                      list the built-in trees
  glassmind copy tree guard                change every guard
  glassmind copy level vault --as bank     start a level from another";

pub(super) const SCHEMA: &str = "\
Examples:
  glassmind schema level > schemas/level.json
  glassmind schema tree --nodes nodes.json > tree.schema.json";

pub(super) const CHECK: &str = "\
Examples:
  glassmind check .
  glassmind check levels/start.json graphs/trees
  glassmind check --nodes nodes.json assets/trees";

pub(super) const FMT: &str = "\
Examples:
  glassmind fmt levels/start.json
  glassmind fmt graphs/trees/*.json";

pub(super) const RUN: &str = "\
Examples:
  glassmind run wilds --ticks 600 --every 60
  glassmind run courtyard --ticks 3600 --input moves.jsonl --record run.json
  glassmind run swarm --ticks 600 --agents 2000";

pub(super) const WHY: &str = "\
Examples:
  glassmind why courtyard --agent sentry --tick 300
  glassmind why courtyard --agent sentry --tick 300 --node fight
  glassmind why run.json --agent sentry --tick 300 --key sense.target";

pub(super) const REPLAY: &str = "\
Examples:
  glassmind replay run.json
  glassmind replay run.json --verify
  glassmind replay scenarios/ambush.json --seed 7";

pub(super) const TEST: &str = "\
Examples:
  glassmind test scenarios
  glassmind test scenarios/ambush.json --seeds 20";

pub(super) const TRACE: &str = "\
Examples:
  glassmind trace graphs/trees/sketch.json --ticks 10
  glassmind trace remember --inputs presses.txt";

pub(super) const PATH: &str = "\
Examples:
  glassmind path courtyard --queries trips.txt
  glassmind path levels/maze.json --queries trips.txt --radius 0";

pub(super) const CROSSWORD: &str = "\
Examples:
  glassmind crossword --blank
  glassmind crossword words.txt --seed 3 --json";

pub(super) const IMPORT: &str = "\
Examples:
  glassmind import castle.tmx --out mygame
  glassmind import world.ldtk --out mygame --walls Cliffs --as Skeleton=guard";

pub(super) const COMPLETIONS: &str = "\
Examples:
  glassmind completions bash > ~/.local/share/bash-completion/completions/glassmind
  glassmind completions zsh > ~/.zfunc/_glassmind
  glassmind completions fish > ~/.config/fish/completions/glassmind.fish";

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser, error::ErrorKind};

    use crate::cli::Arguments;

    #[test]
    fn every_command_has_examples_and_each_is_good_usage() {
        let program = Arguments::command();
        for command in program.get_subcommands().chain([&program]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  ")).collect();
            assert!(!examples.is_empty(), "{} has no example", command.get_name());
            for example in examples {
                let words = example.split(' ').take_while(|word| !matches!(*word, "" | ">"));
                assert!(words.clone().any(|word| word == command.get_name()), "{example}");
                let fault = Arguments::try_parse_from(words).err();
                assert!(fault.is_none_or(|fault| fault.kind() == ErrorKind::DisplayHelp), "{example}");
            }
        }
    }
}
