//! What races run on: generated shapes, and the user's files.

use crate::abi::Block;
use glam::DVec3;
use hewn::*;
use hewn_testkit::outlines::Rings;
use hewn_testkit::{Rng, Solid, Surface};
use std::ffi::CString;
use std::path::{Path, PathBuf};

/// Items that a race goes through in turn.
pub struct Input<T> {
    pub name: String,
    pub items: Vec<T>,
    /// Whether Hewn's other paths are timed on it too.
    pub has_paths: bool,
}

impl<T> Input<T> {
    pub fn one(name: &str, item: T) -> Self {
        Self { name: name.into(), items: vec![item], has_paths: false }
    }

    /// Enough items of `size` elements that the processor cannot learn their branches.
    pub fn varied(name: &str, size: usize, mut make: impl FnMut(&mut Rng) -> T) -> Self {
        let rng = &mut Rng::with_seed(1);
        let items = (0..20_000usize.div_ceil(size)).map(|_| make(rng)).collect();
        Self { name: name.into(), items, has_paths: false }
    }

    pub fn with_paths(self) -> Self {
        Self { has_paths: true, ..self }
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Input<U> {
        let items = self.items.iter().map(change).collect();
        Input { name: self.name.clone(), items, has_paths: self.has_paths }
    }

    pub fn largest(&self, size: impl Fn(&T) -> usize) -> usize {
        self.items.iter().map(size).max().unwrap_or(0)
    }
}

/// Vertices, and simplices of `N` corners.
type Mesh<const N: usize> = (Vec<[f64; 3]>, Vec<[u32; N]>);

/// A file in memory.
#[derive(Clone)]
pub struct File {
    pub bytes: Vec<u8>,
    /// One of `HEWN_FORMAT_*`, or 0.
    pub format: u32,
}

impl File {
    fn mesh<const N: usize>(&self) -> Option<Mesh<N>> {
        let Self { bytes, format } = self;
        let (data, size) = (bytes.as_ptr().cast(), bytes.len());
        let format = Some(*format).filter(|&format| format != 0)?;
        let sizes: HewnReadSizes = ask!(hewn_file_read_sizes(data, size, format));
        let (kept, scratch) = (Block::new(2 * sizes.store), Block::new(2 * sizes.scratch));
        let (store, options) = (kept.store(1), HewnReadOptions { bits: 64, bare: 1 });
        let complex = ask!(hewn_file_read(store, data, size, format, &options, scratch.arena()));
        let (mut at, mut of) = (HewnCoords::default(), HewnIndices::default());
        call!(hewn_complex_mesh(&mut at, &mut of, store, complex, N as u32 - 1));
        // SAFETY: a complex's columns are packed, and these hold doubles and 32-bit indices.
        (of.count > 0).then(|| unsafe {
            let positions = std::slice::from_raw_parts(at.data.cast(), at.count);
            (positions.to_vec(), std::slice::from_raw_parts(of.data.cast(), of.count).to_vec())
        })
    }

    /// Its triangles, rounded to `f32` and welded.
    pub fn surface(&self) -> Option<Surface> {
        let (positions, triangles) = self.mesh().filter(|_| self.format != HEWN_FORMAT_MSH)?;
        let corner = |vertex: u32| DVec3::from(positions[vertex as usize]).as_vec3().as_dvec3();
        Some(Surface::from_corners(triangles.iter().map(|triangle| triangle.map(corner))))
    }

    pub fn solid(&self) -> Option<Solid> {
        self.mesh().map(|(positions, tetrahedra)| Solid { positions, tetrahedra })
    }

    /// The rings of a JSON list of lists of points.
    pub fn rings(&self) -> Option<Rings> {
        let rings: Vec<Vec<[f64; 2]>> = serde_json::from_slice(&self.bytes).ok()?;
        Some(rings.into_iter().map(|ring| ring.into_iter().map(Into::into).collect()).collect())
    }
}

/// The user's files. Each path, be it a file or a folder, makes one input.
#[derive(Default)]
pub struct Files(Vec<Input<File>>);

impl Files {
    /// Reads the files and folders.
    pub fn read(paths: &[PathBuf]) -> std::io::Result<Self> {
        let read = |path: &PathBuf| {
            let bytes = std::fs::read(path)?;
            let name = CString::new(path.as_os_str().as_encoded_bytes())?;
            Ok(File { bytes, format: hewn!(hewn_file_format(name.as_ptr())) })
        };
        let input = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().display().to_string();
            let items = files_at(path)?.iter().map(read).collect::<std::io::Result<_>>()?;
            Ok(Input { name, items, has_paths: false })
        };
        paths.iter().map(input).collect::<std::io::Result<_>>().map(Self)
    }

    /// The inputs that have any file which `take` can use.
    pub(crate) fn inputs<T>(&self, take: impl Fn(&File) -> Option<T>) -> Vec<Input<T>> {
        let input = |files: &Input<File>| {
            let items: Vec<_> = files.items.iter().filter_map(&take).collect();
            let plural = if items.len() == 1 { "" } else { "s" };
            let name = format!("{}, {} file{plural}", files.name, items.len());
            (!items.is_empty()).then_some(Input { name, items, has_paths: false })
        };
        self.0.iter().filter_map(input).collect()
    }
}

fn files_at(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files =
        path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.is_file());
    files.sort();
    Ok(files)
}
