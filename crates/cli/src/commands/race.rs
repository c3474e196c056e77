//! `board race`.

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> anyhow::Result<crate::output::Status> {
    anyhow::bail!("board race is not implemented yet")
}
