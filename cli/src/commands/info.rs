//! `hewn info`.

use crate::failure::Result;
use crate::progress::Progress;
use crate::{arguments, model, output};
use hewn_formats::ReadOptions;
use hewn_kernel::complex::{Collection, Complex, builtin};
use hewn_kernel::memory::Arena;
use hewn_kernel::mesh::{self, Findings};
use hewn_kernel::view::{Indices, Mesh, TriangleMesh};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The meshes to read: .obj, .stl, .ply or .msh
    #[arg(value_name = "IN", required = true)]
    inputs: Vec<PathBuf>,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    let mut is_first = true;
    arguments::each(&args.inputs, |input| {
        let facts = facts(input)?;
        if !std::mem::take(&mut is_first) && !args.json {
            output::print(|out| writeln!(out))?;
        }
        output::report(&facts, args.json)
    })
}

fn facts(path: &Path) -> Result<Value> {
    model::open(path, |complex, arena| {
        let has = |name| complex.find(Collection::Vertices, name).is_ok();
        if !has(builtin::NORMAL) && !has(builtin::UV) {
            return describe(path, &complex, attributes(&complex), arena);
        }
        // Reading splits a vertex where its normals or UVs differ, but the counts are the file's.
        let options = ReadOptions { bare: true, ..Default::default() };
        model::open_with(path, &options, |bare, arena| {
            describe(path, &bare, attributes(&complex), arena)
        })
    })
}

fn attributes(complex: &Complex) -> Value {
    let names = |collection: Collection| {
        let names: Vec<_> = complex.attributes(collection).map(|column| column.name()).collect();
        (!names.is_empty()).then(|| (collection.name(), names))
    };
    Collection::ALL.into_iter().filter_map(names).collect()
}

fn describe(path: &Path, complex: &Complex, attributes: Value, arena: &mut Arena) -> Result<Value> {
    let _checking = Progress::start(format_args!("checking {}", path.display()));
    let bounds = complex.positions().bounds()?;
    let area = mesh::area(&complex.surface(arena)?.mesh()?);
    let health = match complex.dim() {
        3 => {
            let solid = complex.mesh::<4>()?;
            let findings = mesh::validate_tetrahedra(solid.positions(), solid.simplices(), arena)?;
            Health::new(&solid, &findings, arena)?
        }
        _ => examine_triangles(&complex.mesh()?, arena)?,
    };
    Ok(json!({
        "file": path.to_string_lossy(),
        "vertices": complex.size(Collection::Vertices),
        "edges": complex.size(Collection::Edges),
        "triangles": complex.size(Collection::Triangles),
        "tetrahedra": complex.size(Collection::Tetrahedra),
        "parts": health.parts,
        "bounds": (!bounds.is_empty()).then(|| [bounds.min, bounds.max].map(|p| p.0.to_array())),
        "size": bounds.size().0.to_array(),
        "area": area,
        "volume": health.volume,
        "attributes": attributes,
        "findings": health.findings,
    }))
}

/// Where the file leaves edges open, equal vertices count as one: many exporters repeat them for
/// each face. Elsewhere they stay apart, so that solids which touch are not blamed for it.
fn examine_triangles(given: &TriangleMesh, arena: &mut Arena) -> Result<Health> {
    let (positions, triangles) = (given.positions(), given.simplices());
    let findings = mesh::validate_triangles(positions, triangles, arena)?;
    if findings.open_edges.is_empty() {
        return Health::new(given, &findings, arena);
    }
    let welded = mesh::weld(positions, 0.0, arena)?;
    let kept: Vec<_> = welded.sources().collect();
    let merged = |vertex: u32| kept[welded.remap[vertex as usize] as usize];
    let joined: Vec<_> = triangles.iter().map(|triangle| triangle.map(merged)).collect();
    let findings = match kept.len() < positions.len() {
        true => mesh::validate_triangles(positions, Indices::new(&joined), arena)?,
        false => findings,
    };
    Health::new(&Mesh::new(positions, Indices::new(&joined))?, &findings, arena)
}

struct Health {
    parts: usize,
    /// Only a solid has one.
    volume: Option<f64>,
    findings: Value,
}

impl Health {
    fn new<const N: usize>(mesh: &Mesh<N>, findings: &Findings, arena: &mut Arena) -> Result<Self> {
        let is_closed = findings.open_edges.is_empty() && findings.flipped_edges.is_empty();
        let is_solid = (is_closed || N == 4) && !mesh.simplices().is_empty();
        Ok(Self {
            parts: mesh::parts(mesh, arena)?.count,
            volume: is_solid.then(|| mesh::volume(mesh)),
            findings: locate(findings, mesh),
        })
    }
}

/// How many there are of each fault, and the corners of the first.
fn locate<const N: usize>(findings: &Findings, mesh: &Mesh<N>) -> Value {
    let place = |vertex: u32| mesh.positions().get(vertex as usize);
    let edges = |edges: &[[u32; 2]]| {
        edges.first().map(|first| json!({"count": edges.len(), "first": first.map(place)}))
    };
    let simplices = |simplices: &[u32]| {
        let corners = mesh.simplices().get(*simplices.first()? as usize).map(place);
        Some(json!({"count": simplices.len(), "first": corners.as_slice()}))
    };
    let name = Collection::simplex(N).name();
    [
        ("open_edges".into(), edges(findings.open_edges)),
        ("non_manifold_edges".into(), edges(findings.non_manifold_edges)),
        ("flipped_edges".into(), edges(findings.flipped_edges)),
        (format!("degenerate_{name}"), simplices(findings.degenerate)),
        (format!("inverted_{name}"), simplices(findings.inverted)),
    ]
    .into_iter()
    .filter_map(|(fault, found): (String, _)| Some((fault, found?)))
    .collect()
}
