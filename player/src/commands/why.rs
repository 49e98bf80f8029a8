#[derive(clap::Args)]
pub struct Why {}

impl Why {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("`why` is not built yet")
    }
}
