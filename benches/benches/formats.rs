//! Reading and writing files in memory, beside the fastest crate for each format.

use criterion::{BenchmarkGroup, Criterion, Throughput, measurement::WallTime};
use hewn::*;
use hewn_benches::{arena, c_call, quick};
use hewn_testkit::files::{Encoder, Encoding};
use hewn_testkit::{Rng, Solid, Surface, block, random_vec3, shapes};
use serde::{Deserialize, Serialize};
use serde_ply::SerializeOptions;
use std::ffi::c_void;
use std::hint::black_box;
use std::io::{Cursor, Write};
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

/// One file, with the memory to read it into.
struct Case<'c> {
    group: BenchmarkGroup<'c, WallTime>,
    file: &'c [u8],
    format: u32,
    store: *mut HewnStore,
    arena: HewnArena,
    _blocks: [Box<[MaybeUninit<u8>]>; 2],
}

#[allow(unsafe_code, reason = "plays the C host")]
unsafe extern "C" fn append(file: *mut c_void, bytes: *const c_void, size: usize) -> i32 {
    // SAFETY: the context is the vector that `Case::writer` passes, and Hewn vouches for the rest.
    unsafe {
        (*file.cast::<Vec<u8>>()).extend(std::slice::from_raw_parts(bytes.cast::<u8>(), size))
    };
    0
}

impl<'c> Case<'c> {
    /// Times Hewn's reader.
    fn new(criterion: &'c mut Criterion, name: String, file: &'c [u8], format: u32) -> Self {
        let (mut sizes, mut store) = (HewnReadSizes::default(), null_mut());
        c_call!(hewn_file_read_sizes(&mut sizes, file.as_ptr().cast(), file.len(), format));
        let [mut kept, mut scratch] = [block(sizes.store), block(sizes.scratch + 4096)];
        c_call!(hewn_store_create(&mut store, kept.as_mut_ptr().cast(), sizes.store, 2));
        let (mut group, arena) = (criterion.benchmark_group(name), arena(&mut scratch));
        group.throughput(Throughput::Bytes(file.len() as u64));
        let mut case = Self { group, file, format, store, arena, _blocks: [kept, scratch] };
        let read = case.reader();
        case.time("read/hewn", || c_call!(hewn_complex_destroy(store, read())));
        case
    }

    fn reader(&self) -> impl Fn() -> HewnComplex + use<'c> {
        let Self { file, format, store, arena, .. } = *self;
        move || {
            let (mut complex, bytes, arena) = (0, file.as_ptr().cast(), &mut { arena });
            c_call!(hewn_file_read(&mut complex, store, bytes, file.len(), format, null(), arena));
            complex
        }
    }

    fn time<T>(&mut self, name: &str, mut work: impl FnMut() -> T) -> &mut Self {
        self.group.bench_function(name, |bencher| bencher.iter(&mut work));
        self
    }

    /// Times a writer that fills a vector, which keeps its capacity.
    fn writer(&mut self, name: &str, mut write: impl FnMut(&mut Vec<u8>)) -> &mut Self {
        let mut file = Vec::new();
        self.time(name, || {
            file.clear();
            write(black_box(&mut file));
        })
    }

    /// Times Hewn's writer on what the file holds.
    fn write(&mut self, is_text: bool) -> &mut Self {
        let Self { format, store, mut arena, .. } = *self;
        let (complex, options) = (self.reader()(), HewnWriteOptions { text: is_text.into() });
        self.writer("write/hewn", |file| {
            let file = std::ptr::from_mut(file).cast();
            c_call!(hewn_file_write(
                Some(append),
                file,
                store,
                complex,
                format,
                &options,
                &mut arena
            ));
        });
        c_call!(hewn_complex_destroy(store, complex));
        self
    }

    fn sheets(&mut self) {
        let (store, complex) = (self.store, self.reader()());
        let context = |file: &mut Vec<u8>| std::ptr::from_mut(file).cast();
        self.writer("csv/hewn", |file| {
            c_call!(hewn_file_write_csv(
                Some(append),
                context(file),
                store,
                complex,
                HEWN_VERTICES
            ));
        });
        self.writer("json/hewn", |file| {
            c_call!(hewn_file_write_json(Some(append), context(file), store, complex));
        });
    }
}

/// With six decimals, as modelling programs write it.
fn obj_file(surface: &Surface, is_textured: bool) -> Vec<u8> {
    let mut file = Encoder::new(Encoding::Text);
    for (keyword, scale) in [("v", 1.0), ("vt", 0.5), ("vn", 0.7)] {
        let is_written = is_textured || keyword == "v";
        for [x, y, z] in
            surface.positions.iter().filter(|_| is_written).map(|p| p.map(|c| c * scale))
        {
            file.text(format_args!("{keyword} {x:.6} {y:.6}"));
            file.text(if keyword == "vt" { "\n".into() } else { format!(" {z:.6}\n") });
        }
    }
    for triangle in &surface.triangles {
        let corner = |v: u32| vec![(v + 1).to_string(); if is_textured { 3 } else { 1 }].join("/");
        file.text(format_args!("f {}\n", triangle.map(corner).join(" ")));
    }
    file.bytes
}

fn obj(criterion: &mut Criterion, size: &str, surface: &Surface) {
    for (name, is_textured) in [("obj", false), ("obj textured", true)] {
        let file = &obj_file(surface, is_textured)[..];
        let no_materials = |_: &std::path::Path| Ok(Default::default());
        let mut case = Case::new(criterion, format!("{size} {name}"), file, HEWN_FORMAT_OBJ);
        case.time("read/tobj", || {
            let options = tobj::LoadOptions { single_index: is_textured, ..Default::default() };
            tobj::load_obj_buf(&mut { file }, &options, no_materials).unwrap()
        });
        case.time("read/mesh-loader", || {
            mesh_loader::obj::from_slice(file, None, |_| Ok(Vec::new())).unwrap()
        });
        if !is_textured {
            let Surface { positions, triangles } = surface;
            let rounded: Vec<_> =
                positions.iter().map(|p| p.map(|c| (c * 1e6).round() / 1e6)).collect();
            case.write(true).writer("write/std", |out| {
                rounded.iter().for_each(|[x, y, z]| writeln!(out, "v {x} {y} {z}").unwrap());
                triangles.iter().for_each(|[a, b, c]| writeln!(out, "f {a} {b} {c}").unwrap());
            });
            case.sheets();
        }
    }
}

fn stl(criterion: &mut Criterion, size: &str, surface: &Surface) {
    let soup = surface.soup();
    let facets: Vec<_> =
        (soup.as_chunks::<3>().0.iter().map(|corners| corners.map(stl_io::Vector)))
            .map(|vertices| stl_io::Triangle { normal: stl_io::Vector([0.0, 0.6, 0.8]), vertices })
            .collect();
    let (mut binary, mut text) = (Vec::new(), String::from("solid part\n"));
    stl_io::write_stl(&mut binary, facets.iter()).unwrap();
    for corners in soup.chunks(3) {
        text += "  facet normal 0.000000e0 6.000000e-1 8.000000e-1\n    outer loop\n";
        text.extend(
            corners.iter().map(|[x, y, z]| format!("      vertex {x:.6e} {y:.6e} {z:.6e}\n")),
        );
        text += "    endloop\n  endfacet\n";
    }
    text += "endsolid part\n";
    for (name, file) in [("binary", &binary[..]), ("text", text.as_bytes())] {
        let mut case = Case::new(criterion, format!("{size} stl {name}"), file, HEWN_FORMAT_STL);
        case.time("read/stl_io", || stl_io::read_stl(&mut Cursor::new(file)).unwrap());
        // It gives a soup, where the other two merge equal corners.
        case.time("read/mesh-loader", || mesh_loader::stl::from_slice(file).unwrap());
        if case.write(name == "text").file == binary {
            case.writer("write/stl_io", |out| stl_io::write_stl(out, facets.iter()).unwrap());
        }
    }
}

#[derive(Deserialize, Serialize)]
struct Ply {
    vertex: Vec<PlyVertex>,
    face: Vec<PlyFace>,
}

#[derive(Deserialize, Serialize)]
struct PlyVertex {
    x: f32,
    y: f32,
    z: f32,
}

#[derive(Deserialize, Serialize)]
struct PlyFace {
    vertex_indices: Vec<u32>,
}

fn ply(criterion: &mut Criterion, size: &str, surface: &Surface) {
    let mesh = Ply {
        vertex: surface.positions_f32().iter().map(|&[x, y, z]| PlyVertex { x, y, z }).collect(),
        face: surface.triangles.iter().map(|t| PlyFace { vertex_indices: t.to_vec() }).collect(),
    };
    let styles: [(_, fn() -> _); 2] =
        [("binary", SerializeOptions::binary_le), ("text", SerializeOptions::ascii)];
    for (name, options) in styles {
        let file = &serde_ply::to_bytes(&mesh, options()).unwrap()[..];
        Case::new(criterion, format!("{size} ply {name}"), file, HEWN_FORMAT_PLY)
            .time("read/serde-ply", || serde_ply::from_bytes::<Ply>(file).unwrap())
            .write(name == "text")
            .writer("write/serde-ply", |out| serde_ply::to_writer(&mesh, options(), out).unwrap());
    }
}

fn msh(criterion: &mut Criterion, size: &str, cells: i32) {
    let (mut solid, mut rng) = (Solid::voxels([cells; 3], |_| true), Rng::with_seed(1));
    let mut shake = |position: [f64; 3]| glam::DVec3::from(position) + 0.2 * random_vec3(&mut rng);
    solid.positions = solid.positions.iter().map(|&position| shake(position).into()).collect();
    for (name, encoding) in [("binary", Encoding::LittleEndian), ("text", Encoding::Text)] {
        let file = &solid.msh_4(encoding, |vertex| vertex + 1)[..];
        Case::new(criterion, format!("{size} msh 4.1 {name}"), file, HEWN_FORMAT_MSH)
            .time("read/mshio", || mshio::parse_msh_bytes(file).unwrap());
    }
    let file = &solid.msh_2(Encoding::Text, |vertex| 1 + vertex * 7919 % 1_000_003)[..];
    Case::new(criterion, format!("{size} msh 2.2 sparse"), file, HEWN_FORMAT_MSH).write(true);
}

fn main() {
    let criterion = &mut quick().configure_from_args();
    for (size, around, across, cells) in [("small", 8, 6, 2), ("large", 320, 160, 26)] {
        let surface = shapes::bumpy_torus(around, across).tilted(&mut Rng::with_seed(1));
        obj(criterion, size, &surface);
        stl(criterion, size, &surface);
        ply(criterion, size, &surface);
        msh(criterion, size, cells);
    }
}
