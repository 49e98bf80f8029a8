#[derive(clap::Args)]
pub struct Diff {}

impl Diff {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("`diff` is not built yet")
    }
}
