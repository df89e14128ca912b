//! The numbers and names in columns, as the writers need them.

use super::out::Out;
use bytemuck::{Pod, pod_read_unaligned};
use hewn_kernel::complex::{Collection, Column, Complex, Kind, builtin};

/// Whether a column holds `components` reals in each row.
pub fn is_real(column: &Column<'_>, components: usize) -> bool {
    column.value_type().kind.scalar().is_some() && column.value_type().components == components
}

/// Whether a column holds colours, with or without alpha.
pub fn is_colour(column: &Column<'_>) -> bool {
    column.name() == builtin::COLOUR && (is_real(column, 3) || is_real(column, 4))
}

/// Whether a column holds a name or a whole number in each row.
pub fn is_label(column: &Column<'_>) -> bool {
    column.value_type().kind.scalar().is_none() && column.value_type().components == 1
}

/// Whether a column holds one whole number in each row.
pub fn is_integer(column: &Column<'_>) -> bool {
    is_label(column) && column.value_type().kind != Kind::Text
}

/// The column with this name, if it `suits`.
pub fn find<'c, 's>(
    complex: &'c Complex<'s>,
    collection: Collection,
    name: &str,
    suits: impl Fn(&Column<'s>) -> bool,
) -> Option<&'c Column<'s>> {
    complex.find(collection, name).ok().filter(|column| suits(column))
}

/// Whether a label differs from the one in the row before, or is not empty in the first row.
#[inline]
pub fn starts_run(label: &Column<'_>, row: usize) -> bool {
    match row.checked_sub(1) {
        Some(before) => label.row(row) != label.row(before),
        None => label.text(0) != Ok(b""),
    }
}

impl Out<'_> {
    /// Writes one number of a column with the fewest digits that read back as its own type.
    #[inline]
    pub fn component(&mut self, column: &Column<'_>, row: usize, component: usize) -> &mut Self {
        #[inline(always)]
        fn at<T: Pod>(column: &Column<'_>, index: usize) -> T {
            pod_read_unaligned(&column.bytes()[index * size_of::<T>()..][..size_of::<T>()])
        }
        let index = row * column.value_type().components + component;
        match column.value_type().kind {
            Kind::F32 => self.real(at::<f32>(column, index)),
            Kind::F64 => self.real(at::<f64>(column, index)),
            Kind::U32 => self.integer(at::<u32>(column, index)),
            Kind::I64 => self.integer(at::<i64>(column, index)),
            Kind::U64 => self.integer(at::<u64>(column, index)),
            _ => self.integer(column.number(row, component) as i64),
        }
    }

    /// Writes one number of a column so that it reads back exactly, even as a double.
    #[inline]
    pub fn widened(&mut self, column: &Column<'_>, row: usize, component: usize) -> &mut Self {
        match column.value_type().kind {
            Kind::F32 => self.real(column.number(row, component)),
            _ => self.component(column, row, component),
        }
    }

    /// Writes a name or a whole number.
    pub fn label(&mut self, label: &Column<'_>, row: usize) -> &mut Self {
        match label.text(row) {
            Ok(name) => self.name(name, b""),
            Err(_) => self.component(label, row, 0),
        }
    }

    /// Writes a name that stays a name: `_` replaces the `forbidden` bytes, and whatever would end
    /// the line, continue it, or start a comment.
    pub fn name(&mut self, name: &[u8], forbidden: &[u8]) -> &mut Self {
        let (mut rest, mut after_blank) = (name.trim_ascii(), true);
        while let [byte, after @ ..] = rest {
            let replaced = match rest {
                // The line ends of Unicode.
                [0xC2, 0x85, after @ ..] | [0xE2, 0x80, 0xA8 | 0xA9, after @ ..] => Some(after),
                [b'#'] | [b'#', b' ', ..] if after_blank => Some(after),
                [b'\\'] => Some(after),
                _ => (byte.is_ascii_control() || forbidden.contains(byte)).then_some(after),
            };
            self.put([if replaced.is_some() { b'_' } else { *byte }]);
            (rest, after_blank) = (replaced.unwrap_or(after), *byte == b' ');
        }
        self
    }
}

/// The characters of `text`, with U+FFFD for what is not UTF-8.
pub fn characters(text: &[u8]) -> impl Iterator<Item = char> {
    text.utf8_chunks().flat_map(|chunk| {
        let replacement = chunk.invalid().first().map(|_| char::REPLACEMENT_CHARACTER);
        chunk.valid().chars().chain(replacement)
    })
}
