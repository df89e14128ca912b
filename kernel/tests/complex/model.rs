//! Random edits of a family of copies in a tight pool, beside a model that copies everything.

use crate::fixtures::*;
use hewn_kernel::complex::Collection::{self, Instances, Vertices};
use hewn_kernel::complex::Complex;
use hewn_kernel::memory::Pool;
use hewn_kernel::view::Scalar;
use hewn_kernel::{ErrorKind, Result};
use hewn_testkit::{Rng, Seed, block, check};

const TABLES: [Collection; 2] = [Vertices, Instances];
/// The first two are text, and the others `[u16; 3]`.
const NAMES: [&str; 5] = ["s", "t", "a", "b", "c"];

#[derive(Clone, Default)]
struct Table {
    rows: usize,
    /// The default and the rows of each of [`NAMES`].
    columns: [Option<(u16, Vec<u16>)>; 5],
}

/// Makes one random edit to both, and gives the refusal that the model expects.
fn edit(
    rng: &mut Rng,
    complex: &mut Complex<'_>,
    of: Collection,
    table: &mut Table,
) -> (Result<()>, Option<ErrorKind>) {
    let (which, value) = (rng.usize(..5), rng.u16(..50));
    let (name, column) = (NAMES[which], &mut table.columns[which]);
    let missing = column.is_none().then_some(ErrorKind::NameNotFound);
    match rng.u8(..8) {
        0 | 1 => {
            let taken = column.is_some().then_some(ErrorKind::NameTaken);
            *column = Some((value, vec![value; table.rows]));
            let created = match which {
                0 | 1 => complex.create_text(of, name, value.to_string()),
                _ => complex.create(of, name, [value; 3]),
            };
            (created, taken)
        }
        2 => {
            *column = None;
            (complex.destroy(of, name), missing)
        }
        3..6 if table.rows > 0 => {
            let row = rng.usize(..table.rows);
            column.iter_mut().for_each(|(_, rows)| rows[row] = value);
            let written = match which {
                0 | 1 => complex.set_text(of, name, row, value.to_string()),
                _ => complex.write(of, name).map(|rows| rows[row] = [value; 3]),
            };
            (written, missing)
        }
        6 => {
            let mut order: Vec<u32> = (0..table.rows as u32).collect();
            rng.shuffle(&mut order);
            for (_, rows) in table.columns.iter_mut().flatten() {
                *rows = order.iter().map(|&row| rows[row as usize]).collect();
            }
            (complex.reorder(of, &order), None)
        }
        _ => {
            table.rows = rng.usize(..40);
            for (default, rows) in table.columns.iter_mut().flatten() {
                rows.resize(table.rows, *default);
            }
            (complex.resize(of, table.rows), None)
        }
    }
}

fn assert_agree(complex: &Complex<'_>, of: Collection, table: &Table) {
    assert_eq!(complex.size(of), table.rows);
    for (which, (name, column)) in NAMES.into_iter().zip(&table.columns).enumerate() {
        let held: Option<Vec<u16>> = complex.find(of, name).ok().map(|column| match which {
            0 | 1 => texts(complex, of, name).iter().map(|text| text.parse().unwrap()).collect(),
            _ => column.values::<[u16; 3]>().unwrap().iter().map(|row| row[2]).collect(),
        });
        assert_eq!(held.as_ref(), column.as_ref().map(|(_, rows)| rows));
    }
}

#[test]
fn copies_behave_as_if_nothing_were_shared() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let mut block = block(rng.usize(8_000..40_000));
        let pool = Pool::new(&mut block[rng.usize(..32)..]).unwrap();
        let free = pool.free();
        let tables = [0, 1].map(|rows| Table { rows, ..Table::default() });
        let mut family = vec![(Complex::new(pool, Scalar::F32).unwrap(), tables); 4];
        for _ in 0..300 {
            let (member, table) = (rng.usize(..4), rng.usize(..2));
            if rng.u8(..6) == 0 {
                family[member] = family[rng.usize(..4)].clone();
            }
            let (complex, tables) = &mut family[member];
            let mut edited = tables[table].clone();
            match edit(rng, complex, TABLES[table], &mut edited) {
                (Ok(()), None) => tables[table] = edited,
                (Err(error), _) if error.kind == ErrorKind::BlockTooSmall => {}
                (result, expected) => assert_eq!(result.err().map(|error| error.kind), expected),
            }
            for (complex, tables) in &family {
                TABLES
                    .into_iter()
                    .zip(tables)
                    .for_each(|(of, table)| assert_agree(complex, of, table));
            }
        }
        drop(family);
        assert_eq!(pool.free(), free);
    }
    check(100, property as fn(Seed));
}
