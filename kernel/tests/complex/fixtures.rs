//! Small complexes, and a way to compare them.

use hewn_kernel::complex::Collection::{self, Instances, Tetrahedra, Triangles, Vertices};
use hewn_kernel::complex::{Column, Complex, Value, builtin};
use hewn_kernel::glam::{DMat4, DVec3};
use hewn_kernel::memory::{Arena, Buffer, Pool};
use hewn_kernel::view::{Coords, Indices, Mesh};
use hewn_kernel::{ErrorKind, Result};
use hewn_testkit::{Surface, block};

/// Declares a pool that lives to the end of the test.
macro_rules! pool {
    ($pool:ident) => {
        let mut block = hewn_testkit::block(1 << 22);
        let $pool = hewn_kernel::memory::Pool::new(&mut block).unwrap();
    };
}

/// Corner `i` of the unit cube has the bits of `i` as its x, y and z.
pub fn corners() -> [[f64; 3]; 8] {
    std::array::from_fn(|i| [0, 1, 2].map(|axis| ((i >> axis) & 1) as f64))
}

/// The unit cube in six tetrahedra of positive volume around the diagonal 0-7.
pub const CUBE: [[u32; 4]; 6] =
    [[0, 1, 3, 7], [0, 3, 2, 7], [0, 2, 6, 7], [0, 6, 4, 7], [0, 4, 5, 7], [0, 5, 1, 7]];

pub fn mesh<'s, const N: usize>(
    pool: Pool<'s>,
    positions: &[[f64; 3]],
    simplices: &[[u32; N]],
) -> Complex<'s> {
    let mesh = Mesh::new(Coords::new(positions), Indices::new(simplices)).unwrap();
    Complex::from_mesh(pool, &mesh).unwrap()
}

pub fn cube(pool: Pool<'_>) -> Complex<'_> {
    mesh(pool, &corners(), &CUBE)
}

pub fn from_surface<'s>(pool: Pool<'s>, surface: &Surface) -> Complex<'s> {
    mesh(pool, &surface.positions, &surface.triangles)
}

pub fn soup<'s>(pool: Pool<'s>, surface: &Surface) -> Complex<'s> {
    let corners: Vec<[f64; 3]> = surface.corners().flatten().map(Into::into).collect();
    Complex::from_mesh(pool, &Mesh::<3>::soup(Coords::new(&corners)).unwrap()).unwrap()
}

pub fn to_surface(complex: &Complex<'_>) -> Surface {
    Surface {
        positions: complex.positions().iter().collect(),
        triangles: complex.topology().to_vec(),
    }
}

/// Adds a column whose rows are a function of their index.
pub fn add<T: Value>(
    complex: &mut Complex<'_>,
    to: Collection,
    name: &str,
    row: impl FnMut(usize) -> T,
) {
    let rows = Buffer::collect(complex.pool(), (0..complex.size(to)).map(row)).unwrap();
    complex.attach(to, Column::new(name, T::zeroed(), rows).unwrap()).unwrap();
}

/// Adds a column of the vertices, as a function of their position.
pub fn paint<T: Value>(complex: &mut Complex<'_>, name: &str, value: impl Fn(DVec3) -> T) {
    let places: Vec<_> = complex.positions().iter().collect();
    add(complex, Vertices, name, |vertex| value(places[vertex].into()));
}

pub fn add_texts(
    complex: &mut Complex<'_>,
    to: Collection,
    name: &str,
    row: impl Fn(usize) -> &'static str,
) {
    complex.create_text(to, name, "").unwrap();
    (0..complex.size(to)).for_each(|at| complex.set_text(to, name, at, row(at)).unwrap());
}

pub fn texts(complex: &Complex<'_>, of: Collection, name: &str) -> Vec<String> {
    let column = complex.find(of, name).unwrap();
    let text = |row| String::from_utf8(column.text(row).unwrap().to_vec()).unwrap();
    (0..column.rows()).map(text).collect()
}

pub fn set_simplices<const N: usize>(complex: &mut Complex<'_>, simplices: &[[u32; N]]) {
    complex.set_simplices(Buffer::from_slice(complex.pool(), simplices).unwrap()).unwrap();
}

/// A cube with simplices of every dimension, attributes of every sort and two instances.
pub fn mixed(pool: Pool<'_>) -> Complex<'_> {
    let mut mixed = cube(pool);
    set_simplices(&mut mixed, &[[0, 1], [0, 7]]);
    set_simplices(&mut mixed, &[[0, 1, 3], [0, 3, 2], [0, 1, 7]]);
    paint(&mut mixed, builtin::NORMAL, |place| (place - 0.5).normalize());
    paint(&mut mixed, "bone", |place| place.x as u8);
    add_texts(&mut mixed, Triangles, builtin::GROUP, |_| "floor");
    add_texts(&mut mixed, Tetrahedra, builtin::GROUP, |_| "solid");
    mixed.resize(Instances, 2).unwrap();
    mixed.transforms_mut().unwrap()[1] = DMat4::from_scale(DVec3::new(-1.0, 2.0, 3.0));
    add(&mut mixed, Instances, "id", |instance| instance as i64);
    mixed
}

/// Everything that a complex holds, as text.
pub fn contents(complex: &Complex<'_>) -> Vec<String> {
    let describe = |column: &Column<'_>| {
        let rows = match column.texts() {
            Ok(_) => format!("{:?}", texts(complex, column.collection(), column.name())),
            Err(_) => format!("{:?}", column.bytes()),
        };
        assert_eq!(column.rows(), complex.size(column.collection()));
        format!("{:?} {} {:?} {rows}", column.collection(), column.name(), column.value_type())
    };
    Collection::ALL.into_iter().flat_map(|of| complex.columns(of)).map(describe).collect()
}

/// Runs an operation in just the arena that its size query asks for.
#[track_caller]
pub fn run<T>(scratch: usize, operation: impl FnOnce(&mut Arena<'_>) -> Result<T>) -> T {
    operation(&mut Arena::new(&mut block(scratch + 1)[1..])).unwrap()
}

#[track_caller]
pub fn refusal<T>(result: Result<T>) -> ErrorKind {
    result.err().expect("it should be refused").kind
}
