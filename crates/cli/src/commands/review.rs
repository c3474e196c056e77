//! `board review`.

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> anyhow::Result<crate::output::Status> {
    anyhow::bail!("board review is not implemented yet")
}
