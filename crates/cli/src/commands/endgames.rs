//! `board endgames`.

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> anyhow::Result<crate::output::Status> {
    anyhow::bail!("board endgames is not implemented yet")
}
