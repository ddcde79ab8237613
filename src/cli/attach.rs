use std::path::PathBuf;

use super::{Failure, nodes::Nodes};

/// Opens the editor on the trees of another running program, or on a trace that one wrote.
#[derive(clap::Args)]
pub(super) struct Attach {
    /// Where the program listens. A port alone is on this computer.
    #[arg(value_name = "[ADDRESS:]PORT", required_unless_present_any = ["nodes", "trace"])]
    address: Option<String>,
    /// The folder of its tree files. [default: assets/trees, graphs/trees or trees if there is one, or else .]
    #[arg(long, value_name = "DIR")]
    trees: Option<PathBuf>,
    /// The token that the program listens with. [default: $GLASSMIND_TOKEN]
    #[arg(long, requires = "address")]
    token: Option<String>,
    /// Show this trace, in place of a running program.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["address", "nodes"])]
    trace: Option<PathBuf>,
    #[command(flatten)]
    nodes: Nodes,
}

impl Attach {
    #[cfg(feature = "app")]
    pub fn run(self) -> Result<(), Failure> {
        let folder = self.folder()?;
        let nodes = self.nodes.read()?;
        let program = self.program(nodes.is_some())?;
        if let Some(fault) = crate::app::display_fault() {
            return Err(Failure::Unavailable(fault));
        }
        crate::app::attach(move || glassmind_editor::AttachedEditor::new(folder, program, nodes.as_ref()));
        Ok(())
    }

    #[cfg(not(feature = "app"))]
    pub fn run(self) -> Result<(), Failure> {
        Err(Failure::Unavailable("this build has no window".to_owned()))
    }
}

#[cfg(feature = "app")]
impl Attach {
    fn folder(&self) -> Result<PathBuf, Failure> {
        let usual = ["assets/trees", "graphs/trees", "trees"].map(PathBuf::from);
        match &self.trees {
            Some(given) if given.is_dir() => Ok(given.clone()),
            Some(given) => Err(Failure::Unavailable(format!("there is no folder {}", given.display()))),
            None => Ok(usual.into_iter().find(|path| path.is_dir()).unwrap_or_else(|| ".".into())),
        }
    }

    /// With the descriptions of its nodes there is work to do meanwhile, so it `can_wait` for the program.
    fn program(&self, can_wait: bool) -> Result<glassmind_editor::Program, Failure> {
        use glassmind_editor::Program;

        use crate::link::{Client, LinkError, TracePlayer, socket_address};

        if let Some(path) = &self.trace {
            let failure = |error| Failure::Unavailable(format!("cannot open {}: {error}", path.display()));
            return Ok(Program::Traced(Box::new(TracePlayer::open(path).map_err(failure)?)));
        }
        let Some(given) = &self.address else { return Ok(Program::Absent) };
        let address = socket_address(given)
            .map_err(|error| Failure::Usage(format!("cannot attach to {given}: {error}")))?;
        let token = self.token.clone().or_else(|| std::env::var("GLASSMIND_TOKEN").ok());
        let client = match Client::connect(address, token.as_deref()) {
            Ok(client) => client,
            Err(LinkError::Unreachable(_)) if can_wait => Client::new(address, token.as_deref()),
            Err(error) => return Err(Failure::Unavailable(format!("cannot attach to {address}: {error}"))),
        };
        Ok(Program::Running(Box::new(client)))
    }
}
