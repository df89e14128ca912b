//! The host: its memory, the handles that it has been given, and what it checks after each call.

use hewn::*;
use hewn_fuzz::Tape;
use hewn_kernel::ErrorKind;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::{CStr, c_void};
use std::ptr::null_mut;

/// Makes a call that may fail. With `_` first, it gives that output.
macro_rules! attempt {
    ($function:ident(_ $(, $argument:expr)*)) => {{
        let mut result = Default::default();
        attempt!($function(&mut result $(, $argument)*)).map(|()| result)
    }};
    ($function:ident($($argument:expr),*)) => {{
        let mut error = HewnError::default();
        let status = unsafe { $function($($argument,)* &mut error) };
        $crate::host::outcome(stringify!($function), status, error)
    }};
}

pub type Outcome<T = ()> = Result<T, HewnError>;

pub fn outcome(function: &str, status: HewnStatus, error: HewnError) -> Outcome {
    assert_eq!(status, error.status, "{function}");
    assert_ne!(status, ErrorKind::Internal as HewnStatus, "{function}");
    if status == HEWN_OK { Ok(()) } else { Err(error) }
}

/// What a call that succeeds may change.
#[derive(Clone, Copy)]
pub enum Reach {
    Nothing,
    Complex(HewnComplex),
    Anything,
}

#[derive(Clone, Copy)]
pub enum Handle {
    Complex,
    Column,
    Object,
    Step,
    Interaction,
}

pub struct Host<'a> {
    pub store: *mut HewnStore,
    pub scene: Cell<*mut HewnScene>,
    /// How many callbacks and sinks are running.
    pub depth: Cell<u32>,
    tape: RefCell<Tape<'a>>,
    /// Every handle of each kind, stale or not.
    handles: RefCell<[Vec<u64>; 5]>,
    /// Counts the callbacks, sinks and frames, whose work a failure does not undo.
    pub interludes: Cell<usize>,
}

/// The bytes of each complex, and the scene's graph.
type Snapshot = (BTreeMap<HewnComplex, Vec<u8>>, Vec<u8>);

impl Host<'_> {
    pub fn play(bytes: &[u8]) {
        let mut tape = Tape(bytes);
        let mut block = hewn_testkit::block(6000 + 200 * usize::from(tape.byte()));
        let store =
            attempt!(hewn_store_create(_, block.as_mut_ptr().cast(), block.len(), 6)).unwrap();
        let (scene, depth, handles, interludes) = Default::default();
        let host = Host { store, scene, depth, tape: tape.into(), handles, interludes };
        let free = || attempt!(hewn_store_available(_, store)).unwrap();
        let before: usize = free();
        while !host.tape.borrow().is_spent() {
            host.step();
        }
        host.clear();
        assert_eq!(free(), before, "the store leaks");
    }

    fn step(&self) {
        let (before, interludes) = (self.snapshot(), self.interludes.get());
        let result = match self.below(8) {
            0 => self.mesh_call(),
            1..5 => self.complex_call(),
            _ => self.scene_call(),
        };
        if self.interludes.get() != interludes {
            return;
        }
        let after = self.snapshot();
        let is_kept = |handle: &HewnComplex| after.0.get(handle) == before.0.get(handle);
        match result {
            Err(error) => assert!(after == before, "a failure changed something: {error:?}"),
            Ok(Reach::Nothing) => assert!(before.0.keys().all(is_kept)),
            Ok(Reach::Complex(own)) => assert!(before.0.keys().all(|it| *it == own || is_kept(it))),
            Ok(Reach::Anything) => {}
        }
    }

    /// The body of a callback or a sink: perhaps another call, and then its status.
    pub fn interlude(&self) -> i32 {
        self.interludes.update(|count| count + 1);
        self.depth.update(|depth| depth + 1);
        while self.depth.get() < 3 && self.below(4) == 1 {
            self.step();
        }
        self.depth.update(|depth| depth - 1);
        (self.below(16) == 1).into()
    }

    pub fn user(&self) -> *mut c_void {
        std::ptr::from_ref(self).cast_mut().cast()
    }

    fn clear(&self) {
        if !self.scene.get().is_null() {
            // Only a frame that the host has begun is there to end.
            _ = attempt!(hewn_scene_end(self.scene.get()));
            attempt!(hewn_scene_destroy(self.scene.get())).unwrap();
        }
        for complex in self.snapshot_complexes().into_keys() {
            for column in self.columns(complex) {
                _ = attempt!(hewn_column_end_write(self.store, column));
            }
            attempt!(hewn_complex_destroy(self.store, complex)).unwrap();
        }
    }

    fn snapshot(&self) -> Snapshot {
        let mut graph = Vec::<u8>::with_capacity(1 << 14);
        let mut text = HewnBuffer { data: graph.as_mut_ptr().cast(), capacity: 1 << 14, count: 0 };
        _ = attempt!(hewn_scene_dot(&mut text, self.scene.get()));
        unsafe { graph.set_len(text.count) };
        (self.snapshot_complexes(), graph)
    }

    fn snapshot_complexes(&self) -> BTreeMap<HewnComplex, Vec<u8>> {
        let all = &self.handles.borrow()[Handle::Complex as usize];
        let contents = |&complex: &HewnComplex| {
            let mut bytes = Vec::new();
            self.columns(complex).into_iter().for_each(|column| self.dump(column, &mut bytes));
            (!bytes.is_empty()).then_some((complex, bytes))
        };
        all.iter().filter_map(contents).collect()
    }

    pub fn columns(&self, complex: HewnComplex) -> Vec<HewnColumn> {
        let at = |of, index| attempt!(hewn_column_at(_, self.store, complex, of, index)).ok();
        (0..=HEWN_META).flat_map(|of| (0..).map_while(move |index| at(of, index))).collect()
    }

    fn dump(&self, column: HewnColumn, bytes: &mut Vec<u8>) {
        let info: HewnColumnInfo = attempt!(hewn_column_info(_, self.store, column)).unwrap();
        bytes.extend(unsafe { CStr::from_ptr(info.name) }.to_bytes_with_nul());
        bytes.extend([info.collection, info.kind, info.role, info.is_open].map(|n| n as u8));
        if info.kind == HEWN_KIND_TEXT {
            for row in 0..info.rows {
                let text = attempt!(hewn_column_text(_, null_mut(), self.store, column, row));
                bytes.extend(unsafe { CStr::from_ptr(text.unwrap()) }.to_bytes_with_nul());
            }
            return;
        }
        let data: *const c_void = attempt!(hewn_column_read(
            _,
            null_mut(),
            self.store,
            column,
            info.kind,
            info.components
        ))
        .unwrap();
        let size = info.rows * info.components as usize * width(info.kind);
        bytes.extend(unsafe { std::slice::from_raw_parts(data.cast::<u8>(), size) });
    }

    pub fn keep(&self, kind: Handle, handle: u64) -> Reach {
        self.handles.borrow_mut()[kind as usize].push(handle);
        Reach::Nothing
    }

    /// Mostly a recent handle of this kind, and at times 0 or one of another kind.
    pub fn handle(&self, kind: Handle) -> u64 {
        let choice = self.below(256);
        let all = &self.handles.borrow()[if choice < 250 { kind as usize } else { choice % 5 }];
        all.iter()
            .rev()
            .nth(choice % (all.len() + usize::from(choice > 200)).max(1))
            .copied()
            .unwrap_or(0)
    }

    pub fn draw<T>(&self, choose: impl FnOnce(&mut Tape) -> T) -> T {
        choose(&mut self.tape.borrow_mut())
    }

    pub fn below(&self, count: usize) -> usize {
        self.draw(|tape| tape.below(count))
    }

    /// One of `count` constants, or the first that is not one.
    pub fn constant(&self, count: u32) -> u32 {
        self.below(count as usize + 1) as u32
    }

    /// Mostly a small whole number.
    pub fn number(&self) -> f64 {
        const ODD: [f64; 10] =
            [f64::NAN, f64::INFINITY, -0.0, 5e-324, 1e-40, 1e-30, 1e30, -1e38, 1e59, f64::MAX];
        let choice = self.below(256);
        ODD.get(255 - choice).copied().unwrap_or((choice % 5) as f64)
    }

    pub fn transform(&self) -> Outcome<HewnTransform> {
        let [x, y, z] = [(); 3].map(|()| self.number() - 1.0);
        match self.below(3) {
            0 => attempt!(hewn_transform_translate(_, x, y, z)),
            1 => attempt!(hewn_transform_scale(_, x, y, z)),
            _ => attempt!(hewn_transform_rotate(_, [x, y, 1.0].as_ptr(), z)),
        }
    }

    /// Runs `work` on an arena of `enough` bytes, which must do, or at times on a smaller one.
    pub fn with_arena<T>(
        &self,
        enough: usize,
        work: impl FnOnce(&mut HewnArena) -> Outcome<T>,
    ) -> Outcome<T> {
        let size = enough - enough * self.below(256).saturating_sub(223) / 32;
        let mut block = hewn_testkit::block(size);
        work(&mut HewnArena { memory: block.as_mut_ptr().cast(), size, peak: 0 }).inspect_err(
            |error| {
                let subject = unsafe {
                    std::slice::from_raw_parts(error.subject.cast::<u8>(), error.subject_length)
                };
                assert!(subject != b"block" || size < enough, "{enough} bytes were promised to do");
            },
        )
    }
}

/// The bytes in one number of a `HEWN_KIND_*`.
pub fn width(kind: u32) -> usize {
    [4, 8, 1, 1, 2, 2, 4, 4, 8, 8][kind as usize]
}
