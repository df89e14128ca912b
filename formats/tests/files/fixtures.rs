use hewn_formats::{Format, ReadOptions, WriteOptions, read, read_sizes, write, write_scratch};
use hewn_kernel::Result;
use hewn_kernel::complex::{Collection, Column, Complex};
use hewn_kernel::memory::{Arena, Pool};
use hewn_kernel::view::{Coords, Indices, Mesh};
use hewn_testkit::{Surface, block};
use std::collections::BTreeMap;

/// Each format, and whether it is written as text.
pub const STYLES: [(Format, bool); 6] = [
    (Format::Obj, true),
    (Format::Stl, true),
    (Format::Stl, false),
    (Format::Ply, true),
    (Format::Ply, false),
    (Format::Msh, true),
];

/// A pool that is never freed.
pub fn pool(bytes: usize) -> Pool<'static> {
    Pool::new(Box::leak(block(bytes))).unwrap()
}

/// Reads with just the scratch that `read_sizes` asks for.
pub fn load_with(file: &[u8], format: Format, options: &ReadOptions) -> Result<Complex<'static>> {
    let sizes = read_sizes(file, format);
    let pool = pool(sizes.store + (1 << 16));
    read(file, format, options, pool, &mut Arena::new(&mut block(sizes.scratch)))
}

#[track_caller]
pub fn load(file: impl AsRef<[u8]>, format: Format) -> Complex<'static> {
    load_with(file.as_ref(), format, &ReadOptions::default()).unwrap()
}

#[track_caller]
pub fn assert_refused(file: impl AsRef<[u8]>, format: Format, start: &str) {
    let result = load_with(file.as_ref(), format, &ReadOptions::default());
    let message = result.err().expect("the file was accepted").to_string();
    assert!(message.starts_with(start), "{message}");
}

/// What a writer sends to its sink.
pub fn sent(writer: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut sink = |bytes: &[u8]| {
        assert!((1..=4096).contains(&bytes.len()));
        file.extend_from_slice(bytes);
        Ok(())
    };
    writer(&mut sink).unwrap();
    file
}

pub fn save(complex: &Complex, (format, text): (Format, bool)) -> Vec<u8> {
    let scratch = &mut block(write_scratch(complex));
    sent(|sink| write(complex, format, &WriteOptions { text }, &mut Arena::new(scratch), sink))
}

pub fn complex_of<const N: usize>(positions: &[[f64; 3]], cells: &[[u32; N]]) -> Complex<'static> {
    let mesh = Mesh::new(Coords::new(positions), Indices::new(cells)).unwrap();
    Complex::from_mesh(pool((1 << 18) + 200 * cells.len()), &mesh).unwrap()
}

pub fn surface_of(complex: &Complex) -> Surface {
    let positions = complex.positions().iter().collect();
    Surface { positions, triangles: complex.topology().to_vec() }
}

fn cells(column: &Column) -> Vec<String> {
    let cell = |row| match column.text(row) {
        Ok(text) => text.escape_ascii().to_string(),
        Err(_) => {
            let components = 0..column.value_type().components;
            components.map(|at| column.number(row, at).to_string()).collect::<Vec<_>>().join(" ")
        }
    };
    (0..column.rows()).map(cell).collect()
}

/// The rows of a column as text, whatever its type.
#[track_caller]
pub fn rows(complex: &Complex, collection: Collection, name: &str) -> Vec<String> {
    cells(complex.find(collection, name).unwrap())
}

/// The [`rows`] of every column.
pub fn table(complex: &Complex) -> BTreeMap<(&'static str, String), Vec<String>> {
    let columns = Collection::ALL.into_iter().flat_map(|collection| complex.columns(collection));
    columns.map(|own| ((own.collection().name(), own.name().into()), cells(own))).collect()
}
