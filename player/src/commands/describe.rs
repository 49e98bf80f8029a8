//! The command line described to a shell, and as man pages.

use std::path::PathBuf;

use anyhow::Context;

use super::outputs;

/// Print the script that has a shell complete commands and flags
#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

/// Write a man page for the Player, and one for each command
#[derive(clap::Args)]
pub struct ManPages {
    folder: PathBuf,
}

impl Completions {
    pub fn run(self, mut line: clap::Command) -> anyhow::Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut line, "ares-player", &mut script);
        outputs::save("-".as_ref(), |out| out.write_all(&script))
    }
}

impl ManPages {
    pub fn run(self, line: clap::Command) -> anyhow::Result<()> {
        clap_mangen::generate_to(line, &self.folder).with_context(|| outputs::cannot_write(&self.folder))
    }
}
