//! `hewn fracture`.

use crate::failure::{Failure, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result {
    Err(Failure::usage("this command is not built yet"))
}

#[derive(clap::Args)]
pub struct SliceArgs {}

pub fn slice(_: &SliceArgs) -> Result {
    Err(Failure::usage("this command is not built yet"))
}
