use super::Failure;
use crate::world::Level;

/// The flag that resizes a level's crowd.
#[derive(clap::Args, Default)]
pub(super) struct Crowd {
    /// How many agents the level's `scatter` places, in place of its own counts.
    #[arg(long, value_name = "N")]
    pub agents: Option<usize>,
}

impl Crowd {
    pub fn resize(&self, level: &mut Level) -> Result<(), Failure> {
        let Some(agents) = self.agents else { return Ok(()) };
        match level.most_scattered() {
            0 => Err(Failure::Usage("--agents needs a level that has \"scatter\"".to_owned())),
            most if agents > most => {
                Err(Failure::Usage(format!("--agents is {agents}, and this level holds {most}")))
            }
            _ => {
                level.set_scattered(agents);
                Ok(())
            }
        }
    }
}
