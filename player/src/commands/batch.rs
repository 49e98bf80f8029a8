#[derive(clap::Args)]
pub struct Batch {}

impl Batch {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("`batch` is not built yet")
    }
}
