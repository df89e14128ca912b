//! `hewn convert`.

use crate::arguments::{Files, factors, numbers};
use crate::failure::{Failure, Result};
use crate::model;
use hewn_formats::{Format, ReadOptions, WriteOptions};
use hewn_kernel::math::{Transform, Vector};
use hewn_kernel::view::Scalar;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// The format of the files written into a folder
    #[arg(long, value_name = "FORMAT", value_parser = Format::ALL.map(Format::extension))]
    to: Option<String>,
    /// First scale by one factor, or by one for each axis. A negative one mirrors
    #[arg(long, value_name = "X,Y,Z", value_parser = factors, allow_hyphen_values = true)]
    scale: Option<[f64; 3]>,
    /// Then turn about x, about y and about z by these degrees
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    rotate: Option<[f64; 3]>,
    /// Then move by this vector
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    translate: Option<[f64; 3]>,
    /// Write STL and PLY as text
    #[arg(long)]
    text: bool,
}

pub fn run(args: &Args) -> Result {
    let transform = transform(args).map_err(Failure::usage)?;
    let moves = transform != Transform::IDENTITY;
    // Single precision would lose the shape of a part that is moved far away.
    let reading = ReadOptions { scalar: moves.then_some(Scalar::F64), ..Default::default() };
    args.files.each(args.to.as_deref(), |input, output| {
        model::format_of(output)?;
        model::open_with(input, &reading, |mut complex, _| {
            if moves {
                complex.transform(&transform)?;
            }
            model::save_with(output, &complex, &WriteOptions { text: args.text })
        })
    })
}

fn transform(args: &Args) -> hewn_kernel::Result<Transform> {
    let scale = Transform::scale(args.scale.unwrap_or([1.0; 3]).into());
    let mut transform = scale.map_err(|error| error.about("--scale"))?;
    let turns = [Vector::X, Vector::Y, Vector::Z].into_iter().zip(args.rotate.unwrap_or_default());
    for (axis, degrees) in turns {
        transform = Transform::rotate_degrees(axis, degrees)? * transform;
    }
    Ok(Transform::translate(args.translate.unwrap_or_default().into())? * transform)
}
