#[derive(clap::Args)]
pub struct Summary {}

impl Summary {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("`summary` is not built yet")
    }
}
