//! A whole complex as JSON.

use super::out::Out;
use super::values::characters;
use hewn_kernel::Result;
use hewn_kernel::complex::{Collection, Column, Complex, Kind, Type};

/// Sends `complex` to `sink` as one JSON object.
///
/// It has a member for each collection, which maps the name of each column to its rows. A row is a
/// number, a list of numbers or a string. A number that is not finite is `null`.
pub fn write_json(complex: &Complex<'_>, mut sink: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    Out::send(&mut sink, |out| {
        list(out, ["{\n  ", ",\n  ", "\n}\n"], Collection::ALL, |out, collection| {
            string(out, collection.name().as_bytes());
            list(out, [": {\n    ", ",\n    ", "\n  }"], complex.columns(collection), member)
        })
    })
}

fn member(out: &mut Out<'_>, column: &Column<'_>) -> Result<()> {
    let Type { kind, components } = column.value_type();
    let cell = |out: &mut Out<'_>, row, component| {
        match kind {
            Kind::Text => string(out, column.text(row)?),
            Kind::F32 | Kind::F64 if !column.number(row, component).is_finite() => {
                _ = out.put("null")
            }
            _ => _ = out.component(column, row, component),
        }
        Ok(())
    };
    string(out, column.name().as_bytes());
    list(out, [": [", ", ", "]"], 0..column.rows(), |out, row| match components {
        1 => cell(out, row, 0),
        _ => list(out, ["[", ",", "]"], 0..components, |out, component| cell(out, row, component)),
    })
}

#[inline(always)]
fn list<T>(
    out: &mut Out<'_>,
    [open, separator, close]: [&str; 3],
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Out<'_>, T) -> Result<()>,
) -> Result<()> {
    out.put(open);
    for (index, item) in items.into_iter().enumerate() {
        write(if index > 0 { out.put(separator) } else { out }, item)?;
    }
    out.put(close).check()
}

fn string(out: &mut Out<'_>, text: &[u8]) {
    out.put("\"");
    for character in characters(text) {
        match character {
            '"' | '\\' => out.put([b'\\', character as u8]),
            // The last three would let the text break out of a web page's script.
            '\0'..='\x1F' | '<' | '\u{2028}' | '\u{2029}' => {
                let digit = |shift: usize| b"0123456789abcdef"[(character as usize >> shift) & 15];
                out.put("\\u").put([12, 8, 4, 0].map(digit))
            }
            _ => out.put(character.encode_utf8(&mut [0; 4])),
        };
    }
    out.put("\"");
}
