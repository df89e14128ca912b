//! `hewn demo`.

mod wall;

use crate::failure::{InFile, Result};
use crate::picture::{self, Camera, Edges, Figure, Panel};
use crate::{blocks, files, model, output};
use hewn_kernel::complex::{Collection, Complex, builtin};
use hewn_kernel::fracture::{self, Fracture, Pattern, Piece, Solid};
use hewn_kernel::glam::{DVec2, DVec3};
use hewn_kernel::math::{Point, Transform, Vector};
use hewn_kernel::memory::{Arena, Pool};
use hewn_kernel::polygon::{self, Points};
use hewn_kernel::view::{Coords, Indices, Mesh};
use hewn_kernel::{filter, mesh};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const RUNS: usize = 10;
const SITES: usize = 48;
/// In metres, from the middle of the wall's foot.
const IMPACT: Point = Point::new(0.0, 2.4, 0.0);

#[derive(clap::Args)]
pub struct Args {
    /// Gets the meshes and the picture
    #[arg(value_name = "DIR", default_value = "hewn-demo")]
    folder: PathBuf,
}

pub fn run(Args { folder }: &Args) -> Result {
    std::fs::create_dir_all(folder).in_file(folder)?;
    blocks::with_pool(0, |pool, _| {
        let (points, cap) = (wall::points(), wall::triangles());
        let built = Step::time("extrude", |arena| extrude(&points, &cap, pool, arena))?;
        let placed = Step::time("transform", |_| in_metres(built.result.clone()))?;
        let wall = &placed.result;
        let filtered = Step::time("filter", |arena| simplify(wall, arena))?;
        let pieces = Step::time("fracture", |arena| shatter(&filtered.result, arena))?;

        save(folder, [wall, &filtered.result, &pieces.result])?;
        let size = wall.positions().bounds()?.size().0;
        output::print(|out| {
            writeln!(out, "A wall of {:.1} x {:.1} x {:.1} m.\n", size.x, size.y, size.z)?;
            writeln!(out, "step       vertices  triangles     volume        time    scratch")?;
            [&built, &placed, &filtered, &pieces]
                .into_iter()
                .try_for_each(|step| step.tell(out))?;
            writeln!(out, "\nEach time is the best of {RUNS}. The kernel used no heap.")?;
            writeln!(out, "The meshes and demo.svg are in {}.", folder.display())
        })
    })
}

struct Step<'s> {
    name: &'static str,
    result: Complex<'s>,
    volume: f64,
    time: Duration,
    scratch: usize,
}

impl<'s> Step<'s> {
    fn time(name: &'static str, job: impl Fn(&mut Arena) -> Result<Complex<'s>>) -> Result<Self> {
        blocks::with_arena(0, |arena| {
            let (result, mut time) = (job(&mut arena.scope())?, Duration::MAX);
            for _ in 0..RUNS {
                let start = Instant::now();
                job(&mut arena.scope())?;
                time = time.min(start.elapsed());
            }
            let volume = mesh::volume(&result.mesh::<3>()?);
            Ok(Self { name, result, volume, time, scratch: arena.peak() })
        })
    }

    fn tell(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { name, result, volume, .. } = self;
        let (vertices, triangles) = (result.positions().len(), result.size(Collection::Triangles));
        let (time, scratch) = (self.time.as_secs_f64() * 1e3, self.scratch.div_ceil(1024));
        writeln!(out, "{name:9}{vertices:10}{triangles:11}{volume:11.4}{time:9.3} ms{scratch:8} KB")
    }
}

fn extrude<'s>(
    points: &[[f64; 2]],
    cap: &[[u32; 3]],
    pool: Pool<'s>,
    arena: &mut Arena,
) -> Result<Complex<'s>> {
    let (points, depth) = (Points::Flat(Coords::new(points)), Vector::Z * 2.0);
    let prism = polygon::extrude(points, Indices::new(cap), depth, arena)?;
    complex_of(prism.positions, prism.triangles, pool)
}

fn complex_of<'s>(
    positions: &[[f64; 3]],
    triangles: &[[u32; 3]],
    pool: Pool<'s>,
) -> Result<Complex<'s>> {
    Ok(Complex::from_mesh(pool, &Mesh::new(Coords::new(positions), Indices::new(triangles))?)?)
}

/// Scales the wall, and puts the middle of its foot at the origin.
fn in_metres(mut wall: Complex) -> Result<Complex> {
    let foot = wall.positions().bounds()?.centre().0.with_y(0.0);
    let scale = Transform::scale(Vector::new(0.2, 0.2, 0.2))?;
    wall.transform(&(scale * Transform::translate(Vector(-foot))?))?;
    Ok(wall)
}

fn simplify<'s>(wall: &Complex<'s>, arena: &mut Arena) -> Result<Complex<'s>> {
    let mesh = wall.mesh()?;
    let fewer = filter::filter(&mesh, &Default::default(), &Default::default(), arena)?;
    let place = |&vertex: &u32| mesh.positions().get(vertex as usize);
    let positions: Vec<_> = fewer.vertex_sources.iter().map(place).collect();
    complex_of(&positions, fewer.triangles, wall.pool())
}

fn shatter<'s>(wall: &Complex<'s>, arena: &mut Arena) -> Result<Complex<'s>> {
    let solid =
        Solid::new(&wall.mesh()?, &Default::default(), &fracture::Options::default(), arena)?;
    let sites = solid.sites(SITES, &Pattern::Uniform, 1, arena)?;
    let pieces = Fracture::voronoi(&solid, Coords::new(sites), arena)?.pieces(arena)?;
    let thrown = pieces.iter().enumerate().map(|(index, piece)| throw(piece, index, wall.pool()));
    Ok(Complex::merged(&thrown.collect::<Result<Vec<_>>>()?)?)
}

/// A piece as a named object, a moment after the impact.
fn throw<'s>(piece: &Piece, index: usize, pool: Pool<'s>) -> Result<Complex<'s>> {
    let mut object = complex_of(piece.positions, piece.triangles, pool)?;
    object.create_text(Collection::Triangles, builtin::OBJECT, format!("piece_{index}"))?;
    let away = piece.mass.centre - IMPACT;
    let push = 0.17 * away.0 + DVec3::Z * 2.0 / (4.0 + away.0.length_squared());
    object.transform(&Transform::translate(Vector(push))?)?;
    Ok(object)
}

fn save(folder: &Path, [wall, filtered, pieces]: [&Complex; 3]) -> Result {
    let panel = |name: &str, model: &Complex, heading: &str, edges| {
        model::save(&folder.join(name), model)?;
        let count = format!("{} triangles", model.size(Collection::Triangles));
        let figure = blocks::with_arena(0, |arena| Figure::new(model, arena))?;
        Result::Ok(Panel { figure, edges, caption: Some([heading.into(), count]) })
    };
    let panels = [
        panel("wall.obj", wall, "As built", Edges::All)?,
        panel("filtered.obj", filtered, "Filtered", Edges::All)?,
        panel("pieces.obj", pieces, "Shattered", Edges::Sharp)?,
    ];
    let (camera, size) = (Camera::orbit(DVec3::Y, [28.0, 16.0]), DVec2::new(400.0, 310.0));
    files::write(&folder.join("demo.svg"), |out| picture::draw(out, &panels, &camera, size))
}
