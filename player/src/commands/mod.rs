//! The Player's commands: a file for each, with its flags and what it does.

mod check;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Check),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Check(command) => command.run(),
        }
    }
}
