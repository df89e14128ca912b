//! One collection as a spreadsheet.

use super::out::Out;
use super::values::characters;
use hewn_kernel::Result;
use hewn_kernel::complex::{Collection, Column, Complex};

/// What a spreadsheet would take for the start of a formula.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Sends a collection to `sink` as UTF-8 CSV: a header, then each row with its number first.
///
/// A column of several components gives the fields `name_0`, `name_1` and so on. Text is quoted,
/// and starts with an apostrophe where a spreadsheet would otherwise run it as a formula.
pub fn write_csv(
    complex: &Complex<'_>,
    collection: Collection,
    mut sink: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    Out::send(&mut sink, |out| {
        out.put("row");
        complex.columns(collection).for_each(|column| headings(out, column));
        out.put("\r").end_line()?;
        (0..complex.size(collection)).try_for_each(|row| {
            out.integer(row);
            complex.columns(collection).for_each(|column| fields(out, column, row));
            out.put("\r").end_line()
        })
    })
}

fn headings(out: &mut Out<'_>, column: &Column<'_>) {
    let components = column.value_type().components;
    for component in 0..components {
        open_text(out, column.name().as_bytes());
        if components > 1 {
            out.put("_").integer(component);
        }
        out.put("\"");
    }
}

fn fields(out: &mut Out<'_>, column: &Column<'_>, row: usize) {
    if let Ok(text) = column.text(row) {
        open_text(out, text);
        out.put("\"");
        return;
    }
    for component in 0..column.value_type().components {
        out.put(",").component(column, row, component);
    }
}

/// Writes a field of text but for its closing quote.
fn open_text(out: &mut Out<'_>, text: &[u8]) {
    let is_unseen = |c: char| c.is_whitespace() || c.is_control() || "\u{200B}\u{FEFF}".contains(c);
    let first = characters(text).find(|&c| !is_unseen(c));
    let is_formula = first.is_some_and(|first| FORMULA_STARTS.contains(&first))
        || matches!(text, [b'\t' | b'\r', ..]);
    out.put(if is_formula { ",\"'" } else { ",\"" });
    for character in characters(text) {
        match character {
            '"' => out.put("\"\""),
            _ => out.put(character.encode_utf8(&mut [0; 4])),
        };
    }
}
