//! Calls on complexes, columns and files.

use crate::host::{Handle, Host, Outcome, Reach, width};
use hewn::*;
use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};

/// Names that mean something to Hewn, and two that do not.
const NAMES: [&CStr; 16] = [
    c"a",
    c"b c",
    c"normal",
    c"uv",
    c"colour",
    c"part",
    c"parent",
    c"on_surface",
    c"group",
    c"material",
    c"object",
    c"position",
    c"topology",
    c"radius",
    c"N",
    c"",
];

impl Host<'_> {
    pub fn complex_call(&self) -> Outcome<Reach> {
        let (store, complex) = (self.store, self.handle(Handle::Complex));
        let collection = self.constant(6);
        match self.below(12) {
            0 | 1 => return self.create().map(|made| self.keep(Handle::Complex, made)),
            2 | 3 => return self.derive(complex).map(|made| self.keep(Handle::Complex, made)),
            4 => return self.send(complex).map(|()| Reach::Nothing),
            5 => attempt!(hewn_complex_destroy(store, complex)),
            6 => attempt!(hewn_complex_transform(store, complex, &self.transform()?)),
            7 => {
                let rows = self.draw(|tape| tape.pick(&[0, 1, 2, 3, 5, 9, 1 << 32, usize::MAX]));
                attempt!(hewn_complex_resize(store, complex, collection, rows))
            }
            8 => {
                let order = self.draw(|tape| tape.several(8, |tape| tape.below(8) as u32));
                attempt!(hewn_complex_reorder(
                    store,
                    complex,
                    collection,
                    order.as_ptr(),
                    order.len()
                ))
            }
            9 => {
                let (name, kind) = (NAMES[self.below(16)].as_ptr(), self.constant(11));
                let (components, role) = (self.constant(4), self.constant(4));
                attempt!(hewn_column_create(
                    _,
                    store,
                    complex,
                    collection,
                    name,
                    kind,
                    components,
                    role,
                    null()
                ))
                .map(|column| _ = self.keep(Handle::Column, column))
            }
            _ => return self.column_call(complex),
        }?;
        Ok(Reach::Complex(complex))
    }

    fn create(&self) -> Outcome<HewnComplex> {
        let dim = self.constant(4);
        if dim == 4 {
            return attempt!(hewn_complex_create_implicit(_, self.store, self.constant(6)));
        }
        let (count, rows) = (self.below(9), self.below(7));
        let doubles: Vec<_> = (0..3 * count).map(|_| self.number()).collect();
        let floats: Vec<_> = doubles.iter().map(|&number| number as f32).collect();
        let corners: Vec<_> =
            (0..rows * (dim as usize + 1)).map(|_| self.below(count) as u32).collect();
        let scalar = self.constant(1);
        let data =
            if scalar == HEWN_F64 { doubles.as_ptr().cast() } else { floats.as_ptr().cast() };
        let positions = HewnCoords { data, count, scalar, ..Default::default() };
        let simplices =
            HewnIndices { data: corners.as_ptr().cast(), count: rows, ..Default::default() };
        let simplices = if rows == 0 { null() } else { &raw const simplices };
        attempt!(hewn_complex_create(_, self.store, dim, &positions, simplices))
    }

    fn derive(&self, source: HewnComplex) -> Outcome<HewnComplex> {
        let (store, operation, choice) = (self.store, self.constant(10), self.constant(2));
        match operation {
            10 => return attempt!(hewn_complex_copy(_, store, source)),
            8 => return attempt!(hewn_complex_bake(_, store, source)),
            9 => {
                let parts = [source, self.handle(Handle::Complex)];
                return attempt!(hewn_complex_merge(_, store, parts.as_ptr(), choice as usize));
            }
            _ => {}
        }
        let enough = attempt!(hewn_complex_scratch(_, store, source, operation))?;
        self.with_arena(enough, |arena| match (operation, choice) {
            (HEWN_OPERATION_WELD, _) => {
                let options =
                    HewnComplexWeldOptions { tolerance: self.number(), ignore_attributes: choice };
                attempt!(hewn_complex_weld(_, store, source, &options, arena))
            }
            (HEWN_OPERATION_FILTER, _) => {
                let options = HewnFilterOptions { tolerance: self.number(), ..Default::default() };
                attempt!(hewn_complex_filter(_, null_mut(), store, source, &options, choice, arena))
            }
            (HEWN_OPERATION_SURFACE, 0) => attempt!(hewn_complex_surface(_, store, source, arena)),
            (HEWN_OPERATION_SURFACE, _) => {
                attempt!(hewn_complex_label_surface(_, store, source, arena))
            }
            (HEWN_OPERATION_EDGES, _) => {
                attempt!(hewn_complex_derive_edges(_, store, source, arena))
            }
            (HEWN_OPERATION_FACES, _) => {
                attempt!(hewn_complex_derive_faces(_, store, source, arena))
            }
            (HEWN_OPERATION_ORIENT, _) => {
                attempt!(hewn_complex_orient(_, store, source, choice, arena))
            }
            (HEWN_OPERATION_PARTS, 2) => {
                attempt!(hewn_complex_label_parts(_, null_mut(), store, source, arena))
            }
            (HEWN_OPERATION_PARTS, _) => {
                attempt!(hewn_complex_part(_, store, source, choice, arena))
            }
            _ => attempt!(hewn_complex_vertex_normals(_, store, source, self.number(), arena)),
        })
    }

    fn column_call(&self, complex: HewnComplex) -> Outcome<Reach> {
        let (store, columns) = (self.store, self.columns(complex));
        let (column, reach) = match columns.get(self.below(columns.len() + 1)) {
            Some(&column) => (column, Reach::Complex(complex)),
            None => (self.handle(Handle::Column), Reach::Anything),
        };
        match self.below(6) {
            0 => attempt!(hewn_column_destroy(store, column)),
            1 => attempt!(hewn_column_end_write(store, column)),
            2 => {
                let text = NAMES[self.below(16)];
                attempt!(hewn_column_set_text(
                    store,
                    column,
                    self.below(4),
                    text.as_ptr(),
                    text.count_bytes()
                ))
            }
            3 => self.scribble(column),
            _ => self
                .scribble(column)
                .map(|()| attempt!(hewn_column_end_write(store, column)).unwrap()),
        }?;
        Ok(reach)
    }

    /// Opens a column and writes one number, which may be NaN or an index out of range.
    fn scribble(&self, column: HewnColumn) -> Outcome {
        let HewnColumnInfo { kind, components, rows, .. } =
            attempt!(hewn_column_info(_, self.store, column))?;
        let data: *mut c_void =
            attempt!(hewn_column_begin_write(_, null_mut(), self.store, column, kind, components))?;
        let (numbers, number) = (rows * components as usize, self.number());
        let bits = match kind {
            HEWN_KIND_F32 => (number as f32).to_bits().into(),
            HEWN_KIND_F64 => number.to_bits(),
            _ => number as u64,
        };
        if numbers > 0 {
            let at = data.wrapping_byte_add(self.below(numbers) * width(kind));
            unsafe { at.copy_from(bits.to_le_bytes().as_ptr().cast(), width(kind)) };
        }
        Ok(())
    }

    /// Writes a file to a sink that may call Hewn. What is written must be read back.
    fn send(&self, complex: HewnComplex) -> Outcome {
        let (store, format) = (self.store, 1 + self.constant(5));
        let mut sent = (self, Vec::<u8>::new());
        let (sink, context): (HewnSink, _) = (Some(sink), (&raw mut sent).cast());
        let options = HewnWriteOptions { text: self.constant(1) };
        match format {
            5 => return attempt!(hewn_file_write_json(sink, context, store, complex)),
            6 => {
                return attempt!(hewn_file_write_csv(
                    sink,
                    context,
                    store,
                    complex,
                    self.constant(6)
                ));
            }
            _ => {}
        }
        let enough = attempt!(hewn_file_write_scratch(_, store, complex))?;
        self.with_arena(enough, |arena| {
            attempt!(hewn_file_write(sink, context, store, complex, format, &options, arena))
        })?;
        let format = hewn_formats::Format::ALL[format as usize - 1];
        assert!(
            hewn_fuzz::file_judge::judge_reading(&sent.1, format, |_| ()),
            "{}",
            sent.1.escape_ascii()
        );
        Ok(())
    }
}

type Sent<'a> = (&'a Host<'a>, Vec<u8>);

unsafe extern "C" fn sink(context: *mut c_void, bytes: *const c_void, size: usize) -> i32 {
    let (host, file) = unsafe { &mut *context.cast::<Sent>() };
    file.extend(unsafe { std::slice::from_raw_parts(bytes.cast::<u8>(), size) });
    host.interlude()
}
