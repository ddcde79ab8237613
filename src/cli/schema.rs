use std::io::Write;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{
    Failure,
    nodes::{Nodes, tree_schema},
};
use crate::{document::FileKind, project::Project, schema::Subject};

/// Prints a JSON Schema, with which a text editor completes and checks files as you type.
#[derive(clap::Args)]
pub(super) struct Schema {
    /// The kind of file. `input` is one line of recorded input.
    #[arg(ignore_case = true, value_parser = one_of(Subject::all().map(|kind| (kind.keyword(), kind))))]
    kind: Subject,
    #[command(flatten)]
    nodes: Nodes,
}

/// Parses a word into what stands beside it.
pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl Iterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.collect();
    PossibleValuesParser::new(choices.iter().map(|&(word, _)| word)).try_map(move |given| {
        let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(&given));
        found.map(|&(_, value)| value).ok_or("it is not a kind of file")
    })
}

impl Schema {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        if let Some(vocabulary) = self.nodes.read()? {
            if self.kind != Subject::Content(FileKind::Tree) {
                return Err(Failure::Usage(
                    "--nodes describes trees alone; ask for `schema tree`".to_owned(),
                ));
            }
            return Ok(out.write_all(tree_schema(&vocabulary).as_bytes())?);
        }
        // The same in every folder, so that writing it again changes only what an upgrade has.
        let built_in = Project::built_in(project.registry.clone());
        Ok(out.write_all(self.kind.text(&built_in).as_bytes())?)
    }
}
