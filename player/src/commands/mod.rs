//! The Player's commands: a file for each, with its flags and what it does.

mod batch;
mod check;
mod describe;
mod diff;
mod fair;
mod generate;
mod import;
mod interruption;
mod ladder;
mod link;
mod maps;
mod outputs;
mod paths;
mod run;
mod shot;
mod stream;
mod summary;
mod test;
mod tune;
mod why;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Check),
    Run(run::Run),
    Test(test::Test),
    Batch(batch::Batch),
    Summary(summary::Summary),
    Tune(tune::Tune),
    Why(why::Why),
    Diff(diff::Diff),
    Fair(fair::Fair),
    Ladder(ladder::Ladder),
    Shot(shot::Shot),
    Generate(generate::Generate),
    Paths(paths::Paths),
    Import(import::Import),
    Link(link::Link),
    Completions(describe::Completions),
    #[command(hide = true)]
    ManPages(describe::ManPages),
}

impl Command {
    /// `line` gives the whole command line's description.
    pub fn run(self, line: fn() -> clap::Command) -> anyhow::Result<()> {
        match self {
            Command::Check(command) => command.run(),
            Command::Run(command) => command.run(),
            Command::Test(command) => command.run(),
            Command::Batch(command) => command.run(),
            Command::Summary(command) => command.run(),
            Command::Tune(command) => command.run(),
            Command::Why(command) => command.run(),
            Command::Diff(command) => command.run(),
            Command::Fair(command) => command.run(),
            Command::Ladder(command) => command.run(),
            Command::Shot(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Paths(command) => command.run(),
            Command::Import(command) => command.run(),
            Command::Link(command) => command.run(),
            Command::Completions(command) => command.run(line()),
            Command::ManPages(command) => command.run(line()),
        }
    }
}
