//! Calls to Hewn as a C host makes them, and the buffers that they take.

use hewn::*;
use libloading::Library;
use std::cell::Cell;
use std::mem::MaybeUninit;
use std::sync::LazyLock;

/// The shared library that `HEWN_LIBRARY` names. Without one, the linked crate is called.
static LIBRARY: LazyLock<Option<Library>> = LazyLock::new(|| load("HEWN_LIBRARY"));

/// Calls an exported function through a pointer, so that it is never inlined.
macro_rules! hewn {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        static ADDRESS: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
            $crate::abi::address(stringify!($function)).unwrap_or($function as *const () as usize)
        });
        let linked: unsafe extern "C" fn($(inferred!($argument)),*) -> _ = $function;
        #[allow(clippy::macro_metavars_in_unsafe, reason = "only this crate uses it")]
        // SAFETY: the library is built from the linked crate, and the races describe their
        // buffers truthfully.
        unsafe { $crate::abi::typed_like(linked, *ADDRESS)($($argument),*) }
    }};
}

/// [`hewn!`] with a null `error`. The call must succeed.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        let status = hewn!($function($($argument,)* std::ptr::null_mut()));
        assert!(status == hewn::HEWN_OK, "{} gave {status}", stringify!($function));
    }};
}

/// [`call!`] for a function whose first argument is its result.
macro_rules! ask {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        let mut result = Default::default();
        call!($function(&raw mut result, $($argument),*));
        result
    }};
}

macro_rules! inferred {
    ($argument:expr) => {
        _
    };
}

/// The shared library whose path is in an environment variable, if that is set.
pub fn load(variable: &str) -> Option<Library> {
    // SAFETY: `benches/compare` names libraries that it has built, which are safe to load.
    std::env::var_os(variable).map(|path| unsafe { Library::new(path) }.expect(variable))
}

pub fn address(function: &str) -> Option<usize> {
    // SAFETY: the symbol is only taken as an address.
    LIBRARY.as_ref().map(|library| *unsafe { library.get::<usize>(function) }.expect(function))
}

/// # Safety
/// `F` is a function pointer, and a function of that type is at `address`.
pub unsafe fn typed_like<F>(_: F, address: usize) -> F {
    // SAFETY: the caller vouches for it.
    unsafe { std::mem::transmute_copy(&address) }
}

/// Describes packed `f32` or `f64` elements.
pub fn coords<T, const N: usize>(elements: &[[T; N]]) -> HewnCoords {
    let (data, count) = (elements.as_ptr().cast(), elements.len());
    HewnCoords { data, count, scalar: scalar::<T>(), ..HewnCoords::default() }
}

/// Describes the positions of vertices that hold more.
pub fn interleaved(vertices: &[Vertex]) -> HewnCoords {
    HewnCoords { stride: size_of::<Vertex>(), ..coords(vertices) }
}

/// A position, a normal and a UV.
pub type Vertex = [f32; 8];

/// How many times the bytes of a position a [`Vertex`] has.
pub const VERTEX_BYTES: f64 = 8.0 / 3.0;

pub fn vertices(points: &[[f32; 3]]) -> Vec<Vertex> {
    points.iter().map(|point| std::array::from_fn(|k| point[k % 3])).collect()
}

pub fn doubles<const N: usize>(points: &[[f32; N]]) -> Vec<[f64; N]> {
    points.iter().map(|point| point.map(f64::from)).collect()
}

pub fn shorts<const N: usize>(simplices: &[[u32; N]]) -> Vec<[u16; N]> {
    simplices.iter().map(|simplex| simplex.map(|vertex| vertex as u16)).collect()
}

/// Describes packed `u16` or `u32` simplices.
pub fn indices<T, const N: usize>(simplices: &[[T; N]]) -> HewnIndices {
    let (data, count) = (simplices.as_ptr().cast(), simplices.len());
    HewnIndices { data, count, index_type: index_type::<T>(), ..HewnIndices::default() }
}

fn scalar<T>() -> u32 {
    if size_of::<T>() == size_of::<f64>() { HEWN_F64 } else { HEWN_F32 }
}

fn index_type<T>() -> u32 {
    if size_of::<T>() == size_of::<u16>() { HEWN_U16 } else { HEWN_U32 }
}

/// An output buffer and the struct that describes it. Several entrants may hold it at once.
pub struct Room<T, View> {
    elements: Vec<Cell<T>>,
    view: Cell<View>,
}

impl<T: Copy, View: Copy> Room<T, View> {
    fn new(elements: Vec<T>, describe: impl FnOnce(*mut T) -> View) -> Self {
        let elements: Vec<_> = elements.into_iter().map(Cell::new).collect();
        Self { view: Cell::new(describe(elements.as_ptr().cast_mut().cast())), elements }
    }

    pub fn out(&self) -> *mut View {
        self.view.as_ptr()
    }

    pub fn view(&self) -> View {
        self.view.get()
    }

    /// The elements, for a callee that takes a plain array.
    pub fn data(&self) -> *mut T {
        self.elements.as_ptr().cast_mut().cast()
    }

    pub fn first(&self, count: usize) -> Vec<T> {
        self.elements[..count].iter().map(Cell::get).collect()
    }
}

impl<T: Copy + Default, const N: usize> Room<[T; N], HewnCoordsOut> {
    pub fn coords(capacity: usize) -> Self {
        Self::with_coords(vec![[T::default(); N]; capacity])
    }

    pub fn with_coords(elements: Vec<[T; N]>) -> Self {
        let (capacity, scalar) = (elements.len(), scalar::<T>());
        let view = HewnCoordsOut { capacity, scalar, ..Default::default() };
        Self::new(elements, |at| HewnCoordsOut { data: at.cast(), ..view })
    }

    pub fn written(&self) -> Vec<[T; N]> {
        self.first(self.view().count)
    }
}

impl<T: Copy + Default, const N: usize> Room<[T; N], HewnIndicesOut> {
    pub fn indices(capacity: usize) -> Self {
        Self::with_indices(vec![[T::default(); N]; capacity])
    }

    pub fn with_indices(simplices: Vec<[T; N]>) -> Self {
        let (capacity, index_type) = (simplices.len(), index_type::<T>());
        let view = HewnIndicesOut { capacity, index_type, ..Default::default() };
        Self::new(simplices, |at| HewnIndicesOut { data: at.cast(), ..view })
    }

    pub fn written(&self) -> Vec<[T; N]> {
        self.first(self.view().count)
    }
}

impl<T: Copy + Default> Room<T, HewnBuffer> {
    pub fn list(capacity: usize) -> Self {
        Self::new(vec![T::default(); capacity], |at| HewnBuffer {
            data: at.cast(),
            capacity,
            count: 0,
        })
    }

    pub fn written(&self) -> Vec<T> {
        self.first(self.view().count)
    }
}

/// Uninitialised memory, for an arena, a tree, a solid or a store.
pub struct Block {
    _bytes: Box<[MaybeUninit<u8>]>,
    arena: Cell<HewnArena>,
}

impl Block {
    pub fn new(size: usize) -> Self {
        let mut bytes = Box::new_uninit_slice(size);
        let arena = Cell::new(HewnArena { memory: bytes.as_mut_ptr().cast(), size, peak: 0 });
        Self { _bytes: bytes, arena }
    }

    pub fn arena(&self) -> *mut HewnArena {
        self.arena.as_ptr()
    }

    pub fn memory(&self) -> *mut std::ffi::c_void {
        self.arena.get().memory
    }

    pub fn size(&self) -> usize {
        self.arena.get().size
    }

    /// The most that was used since this was last asked.
    pub fn take_peak(&self) -> usize {
        self.arena.replace(HewnArena { peak: 0, ..self.arena.get() }).peak
    }

    pub fn store(&self, complexes: usize) -> *mut HewnStore {
        ask!(hewn_store_create(self.memory(), self.size(), complexes))
    }
}
