//! Reading and writing files in memory, beside the fastest crates for each format.

use crate::Bench;
use crate::abi::*;
use crate::inputs::{File, Input};
use crate::race::Size;
use hewn::*;
use hewn_testkit::files::{Encoder, Encoding};
use hewn_testkit::{Rng, Solid, Surface, random_vec3, shapes};
use serde::Deserialize;
use std::cell::RefCell;
use std::ffi::c_void;
use std::hint::black_box;
use std::ptr::null;

/// The memory for reading and writing one file at a time.
pub struct Desk {
    pub store: *mut HewnStore,
    pub scratch: Block,
    written: RefCell<Vec<u8>>,
    _kept: Block,
}

impl Desk {
    pub fn new() -> Self {
        let (kept, scratch) = (Block::new(1 << 28), Block::new(1 << 28));
        Self { store: kept.store(4), scratch, written: RefCell::default(), _kept: kept }
    }

    pub fn read(&self, File { bytes, format }: &File) -> HewnComplex {
        let (data, arena) = (bytes.as_ptr().cast(), self.scratch.arena());
        ask!(hewn_file_read(self.store, data, bytes.len(), *format, null(), arena))
    }

    /// Reads a file, and counts its triangles, or its tetrahedra if it has any.
    fn count(&self, file: &File) -> usize {
        let complex = self.read(file);
        let info: HewnComplexInfo = ask!(hewn_complex_info(self.store, complex));
        call!(hewn_complex_destroy(self.store, complex));
        info.rows[info.dim as usize]
    }

    /// The context for [`append`].
    fn sink(&self) -> *mut c_void {
        self.written.borrow_mut().clear();
        self.written.as_ptr().cast()
    }

    pub fn write(&self, complex: HewnComplex, format: u32, is_text: bool) {
        let (options, arena) = (HewnWriteOptions { text: is_text.into() }, self.scratch.arena());
        call!(hewn_file_write(
            Some(append),
            self.sink(),
            self.store,
            complex,
            format,
            &options,
            arena
        ));
    }

    pub fn file(&self, surface: &Surface, format: u32, is_text: bool) -> File {
        let (at, of) = (surface.positions_f32(), &indices(&surface.triangles));
        let complex = ask!(hewn_complex_create(self.store, 2, &coords(&at), of));
        self.write(complex, format, is_text);
        call!(hewn_complex_destroy(self.store, complex));
        File { bytes: self.written.take(), format }
    }
}

unsafe extern "C" fn append(file: *mut c_void, bytes: *const c_void, size: usize) -> i32 {
    // SAFETY: the context is from `Desk::sink`, and Hewn vouches for the rest.
    unsafe {
        (*file.cast::<Vec<u8>>()).extend(std::slice::from_raw_parts(bytes.cast::<u8>(), size))
    };
    0
}

/// A crate's name and its reader, which counts as [`Desk::count`] does.
type Reader = (&'static str, fn(&[u8]) -> Option<usize>);

const OBJ: [Reader; 2] = [
    ("tobj", |mut file| {
        // Like Hewn, it must split vertices at seams, but is spared that where there are none.
        let single_index = file.iter().rev().take(200).any(|&byte| byte == b'/');
        let options = tobj::LoadOptions { triangulate: true, single_index, ..Default::default() };
        let (models, _) =
            tobj::load_obj_buf(&mut file, &options, |_| Ok(Default::default())).ok()?;
        Some(black_box(models).iter().map(|model| model.mesh.indices.len() / 3).sum())
    }),
    ("mesh-loader", |file| {
        let scene = mesh_loader::obj::from_slice(file, None, |_| Ok(Vec::new())).ok()?;
        Some(black_box(scene).meshes.iter().map(|mesh| mesh.faces.len()).sum())
    }),
];

const STL: [Reader; 2] = [
    ("stl_io", |file| {
        Some(black_box(stl_io::read_stl(&mut std::io::Cursor::new(file))).ok()?.faces.len())
    }),
    // It gives a soup, where the other two merge equal corners.
    ("mesh-loader", |file| {
        let scene = black_box(mesh_loader::stl::from_slice(file)).ok()?;
        Some(scene.meshes.iter().map(|mesh| mesh.faces.len()).sum())
    }),
];

#[derive(Deserialize)]
#[expect(dead_code, reason = "is only read into")]
struct Ply {
    vertex: Vec<PlyVertex>,
    face: Vec<PlyFace>,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "is only read into")]
struct PlyVertex {
    x: f32,
    y: f32,
    z: f32,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "is only read into")]
struct PlyFace {
    vertex_indices: Vec<u32>,
}

const PLY: [Reader; 1] =
    [("serde-ply", |file| Some(black_box(serde_ply::from_bytes::<Ply>(file)).ok()?.face.len()))];

const MSH: [Reader; 1] =
    [("mshio", |file| Some(black_box(mshio::parse_msh_bytes(file)).ok()?.total_element_count()))];

fn read(bench: &mut Bench, desk: &Desk, job: &str, input: &Input<File>, readers: &[Reader]) {
    let mut race = bench
        .race(job, input, "byte", |file| file.bytes.len())
        .hewn(|file, _| _ = desk.count(file));
    for &(name, count) in readers {
        race = race.peer(name, 2.0, move |file, judge| {
            let found = count(&file.bytes);
            judge.check(|| found == Some(desk.count(file)));
        });
    }
    race.run();
}

/// With six decimals, as modelling programs write it.
fn obj(surface: &Surface, is_textured: bool) -> File {
    let mut file = Encoder::new(Encoding::Text);
    for (keyword, scale) in
        &[("v", 1.0), ("vt", 0.5), ("vn", 0.7)][..if is_textured { 3 } else { 1 }]
    {
        for [x, y, z] in surface.positions.iter().map(|p| p.map(|c| c * scale)) {
            file.text(format_args!("{keyword} {x:.6} {y:.6}"));
            file.text(if *keyword == "vt" { "\n".into() } else { format!(" {z:.6}\n") });
        }
    }
    for triangle in &surface.triangles {
        let corner = |v: u32| vec![(v + 1).to_string(); if is_textured { 3 } else { 1 }].join("/");
        file.text(format_args!("f {}\n", triangle.map(corner).join(" ")));
    }
    File { bytes: file.bytes, format: HEWN_FORMAT_OBJ }
}

fn write(bench: &mut Bench, desk: &Desk, surface: &Surface) {
    let (store, complex) = (desk.store, desk.read(&desk.file(surface, HEWN_FORMAT_PLY, false)));
    let mut time = |input, work: &dyn Fn()| {
        let size = Size { input, elements: surface.triangles.len(), unit: "triangle" };
        bench.solo("Write 50k triangles", size, work);
    };
    time("OBJ", &|| desk.write(complex, HEWN_FORMAT_OBJ, true));
    time("STL", &|| desk.write(complex, HEWN_FORMAT_STL, false));
    time("PLY", &|| desk.write(complex, HEWN_FORMAT_PLY, false));
    time("MSH", &|| desk.write(complex, HEWN_FORMAT_MSH, true));
    time("CSV", &|| {
        call!(hewn_file_write_csv(Some(append), desk.sink(), store, complex, HEWN_VERTICES))
    });
    time("JSON", &|| call!(hewn_file_write_json(Some(append), desk.sink(), store, complex)));
}

pub fn run(bench: &mut Bench) {
    let (desk, rng) = (&Desk::new(), &mut Rng::with_seed(1));
    let [small, large] = [(8, 6), (250, 100)].map(|(u, v)| shapes::bumpy_torus(u, v).tilted(rng));
    let mut solid = Solid::voxels([20; 3], |_| true);
    solid
        .positions
        .iter_mut()
        .for_each(|p| *p = (glam::DVec3::from(*p) + 0.2 * random_vec3(rng)).into());
    let msh = |encoding| File { bytes: solid.msh_4(encoding, |v| v + 1), format: HEWN_FORMAT_MSH };
    for (job, name, file, readers) in [
        ("Read OBJ", "96 triangles", obj(&small, false), &OBJ[..]),
        ("Read OBJ", "50k", obj(&large, false), &OBJ),
        ("Read OBJ", "50k, with UVs and normals", obj(&large, true), &OBJ),
        ("Read STL", "binary, 50k", desk.file(&large, HEWN_FORMAT_STL, false), &STL),
        ("Read STL", "text, 50k", desk.file(&large, HEWN_FORMAT_STL, true), &STL),
        ("Read PLY", "binary, 50k", desk.file(&large, HEWN_FORMAT_PLY, false), &PLY),
        ("Read PLY", "text, 50k", desk.file(&large, HEWN_FORMAT_PLY, true), &PLY),
        ("Read MSH", "binary, 48k", msh(Encoding::LittleEndian), &MSH),
        ("Read MSH", "text, 48k", msh(Encoding::Text), &MSH),
    ] {
        read(bench, desk, job, &Input::one(name, file), readers);
    }
    for (job, format, readers) in
        [("Read OBJ", HEWN_FORMAT_OBJ, &OBJ), ("Read STL", HEWN_FORMAT_STL, &STL)]
    {
        for input in bench.files.inputs(|file| (file.format == format).then(|| file.clone())) {
            read(bench, desk, job, &input, readers);
        }
    }
    write(bench, desk, &large);
}
