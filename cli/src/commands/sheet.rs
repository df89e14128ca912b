//! `hewn sheet`.

use crate::failure::{InFile, Result};
use crate::model;
use crate::progress::Progress;
use hewn_kernel::complex::Collection;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The mesh to read: .obj, .stl, .ply or .msh
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Gets a CSV file for each collection, and complex.json
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { input, folder }: &Args) -> Result {
    model::open(input, |complex, _| {
        let _writing = Progress::start(format_args!("writing {}", folder.display()));
        std::fs::create_dir_all(folder).in_file(folder)?;
        // Empty collections too, so that no sheet of an earlier model stays behind.
        for collection in Collection::ALL {
            let path = folder.join(collection.name()).with_extension("csv");
            model::write(&path, |sink| hewn_formats::write_csv(&complex, collection, sink))?;
        }
        model::write(&folder.join("complex.json"), |sink| hewn_formats::write_json(&complex, sink))
    })
}
