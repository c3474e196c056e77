//! `board hub`.

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> anyhow::Result<crate::output::Status> {
    anyhow::bail!("board hub is not implemented yet")
}
