//! `hewn filter`.

use crate::failure::{Failure, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result {
    Err(Failure::usage("this command is not built yet"))
}
