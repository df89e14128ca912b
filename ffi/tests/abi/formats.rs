use crate::harness::{Trial, message};
use hewn::*;
use hewn_kernel::ErrorKind;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

const SQUARE: &[u8] =
    b"v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvn 0 0 1\ng lid\nf 1//1 2//1 3//1 4//1\n";
const FORMATS: [u32; 4] = [HEWN_FORMAT_OBJ, HEWN_FORMAT_STL, HEWN_FORMAT_PLY, HEWN_FORMAT_MSH];

/// A store that holds the square, and the bytes that its sink has taken.
struct Host {
    _block: Box<[MaybeUninit<u8>]>,
    scratch: Box<[MaybeUninit<u8>]>,
    arena: HewnArena,
    store: *mut HewnStore,
    square: HewnComplex,
    file: Vec<u8>,
}

impl Host {
    fn new() -> Self {
        let (mut block, scratch) = (hewn_testkit::block(1 << 18), hewn_testkit::block(1 << 16));
        let (memory, mut store) = (block.as_mut_ptr().cast(), null_mut());
        assert_eq!(unsafe { hewn_store_create(&mut store, memory, 1 << 18, 4, null_mut()) }, 0);
        let (arena, file) = (HewnArena::default(), Vec::with_capacity(1 << 12));
        let mut host = Self { _block: block, scratch, arena, store, square: 0, file };
        (host.arena.memory, host.arena.size) = (host.scratch.as_mut_ptr().cast(), 1 << 16);
        host.square = host.read(SQUARE, HEWN_FORMAT_OBJ).unwrap();
        host
    }

    fn read(&mut self, file: &[u8], format: u32) -> Result<HewnComplex, String> {
        let (mut result, mut error, bytes) = (0, HewnError::default(), file.as_ptr().cast());
        let Self { store, arena, .. } = self;
        let status = unsafe {
            hewn_file_read(
                &mut result,
                *store,
                bytes,
                file.len(),
                format,
                null(),
                arena,
                &mut error,
            )
        };
        if status == HEWN_OK { Ok(result) } else { Err(message(&error)) }
    }

    fn write(&mut self, sink: HewnSink, format: u32) -> HewnStatus {
        let (store, square, host) = (self.store, self.square, &raw mut *self);
        let arena = unsafe { &raw mut (*host).arena };
        unsafe {
            hewn_file_write(sink, host.cast(), store, square, format, null(), arena, null_mut())
        }
    }

    fn available(&self) -> usize {
        let mut bytes = 0;
        assert_eq!(unsafe { hewn_store_available(&mut bytes, self.store, null_mut()) }, HEWN_OK);
        bytes
    }
}

unsafe extern "C" fn keep(host: *mut c_void, bytes: *const c_void, size: usize) -> i32 {
    let file = unsafe { &mut (*host.cast::<Host>()).file };
    file.extend_from_slice(unsafe { std::slice::from_raw_parts(bytes.cast(), size) });
    0
}

/// Runs a writer on a new host, and keeps what the first run sends. Every other run must send the
/// same, or nothing if it fails.
fn send(
    t: &Trial,
    first: &std::cell::OnceCell<Vec<u8>>,
    write: impl FnOnce(*mut c_void, *mut HewnStore, HewnComplex) -> HewnStatus,
) -> HewnStatus {
    let mut host = t.prepare(Host::new);
    let (store, square, before) = (host.store, host.square, host.available());
    let status = write((&raw mut host).cast(), store, square);
    let first = t.prepare(|| first.get_or_init(|| host.file.clone()));
    assert_eq!(host.file, if status == HEWN_OK { &first[..] } else { &[] });
    assert_eq!(host.available(), before);
    status
}

/// Sweeps a writer, and gives what it sends.
macro_rules! sent {
    ($t:ident, $context:ident, $store:ident, $square:ident => $call:expr) => {{
        let first = std::cell::OnceCell::new();
        crate::harness::sweep(|$t| send($t, &first, |$context, $store, $square| unsafe { $call }));
        first.into_inner().unwrap()
    }};
}

#[test]
fn formats_follow_the_extension() {
    let format = |path: &std::ffi::CStr| unsafe { hewn_file_format(path.as_ptr()) };
    assert_eq!([c"a.obj", c"my parts/PART.STL", c"é.obj.Ply", c".msh"].map(format), FORMATS);
    assert_eq!([c"", c"obj", c"a.obj/b", c"a.glb"].map(format), [0; 4]);
    assert_eq!(unsafe { hewn_file_format(null()) }, 0);
    assert_eq!(Host::new().read(SQUARE, 0).unwrap_err(), "format: is not OBJ, STL, PLY or MSH");
}

#[test]
fn reading() {
    for format in FORMATS {
        let mut host = Host::new();
        assert_eq!(host.write(Some(keep), format), HEWN_OK);
        let (file, options) = (&host.file, HewnReadOptions { bits: 32, bare: 1 });
        let out = sweep!(t => hewn_file_read_sizes(t.out(), t.unchecked().slice(file).cast(), file.len(), format, t.error()));
        let sizes = out.value::<HewnReadSizes>(0);
        let store = |t: &Trial, block: &mut Box<[MaybeUninit<u8>]>| {
            let (memory, mut store) = (block.as_mut_ptr().cast(), null_mut());
            assert_eq!(
                unsafe { hewn_store_create(&mut store, memory, sizes.store, 4, t.error()) },
                0
            );
            store
        };
        let block = std::cell::RefCell::new(hewn_testkit::block(sizes.store));
        let out = sweep!(t => hewn_file_read(t.out(), store(t, &mut block.borrow_mut()), t.unchecked().slice(file).cast(), file.len(), format, t.nullable().value(&options), t.arena(sizes.scratch), t.error()));
        assert_ne!(out.value::<HewnComplex>(0), 0);
    }
}

#[test]
fn a_damaged_file_names_its_line_and_leaves_the_store_as_it_was() {
    let mut host = Host::new();
    let before = host.available();
    let refusal = host.read(b"v 0 0 0\nf 0 1 2\n", HEWN_FORMAT_OBJ).unwrap_err();
    assert_eq!(refusal, "line 2: an index is 0, but OBJ counts from 1");
    assert_eq!(host.available(), before);
}

#[test]
fn writing() {
    let (host, text) = (Host::new(), HewnWriteOptions { text: 1 });
    let out = sweep!(t => hewn_file_write_scratch(t.out(), host.store, host.square, t.error()));
    let scratch = out.value(0);
    for (format, start) in FORMATS.into_iter().zip(["# ", "solid", "ply\nformat ascii", "$Mesh"]) {
        let file = sent!(t, context, store, square => hewn_file_write(Some(keep), context, store, square, format, t.nullable().value(&text), t.arena(scratch), t.error()));
        assert!(file.starts_with(start.as_bytes()));
    }
}

#[test]
fn losses_and_spreadsheets() {
    let binary = HewnWriteOptions::default();
    let lost = sent!(t, context, store, square => hewn_file_losses(Some(keep), context, store, square, HEWN_FORMAT_PLY, t.nullable().value(&binary), t.error()));
    assert_eq!(lost, b"the column `group` of the triangles\n");
    let csv = sent!(t, context, store, square => hewn_file_write_csv(Some(keep), context, store, square, HEWN_TRIANGLES, t.error()));
    assert!(csv.ends_with(b"\"group\"\r\n0,0,1,2,\"lid\"\r\n1,0,2,3,\"lid\"\r\n"));
    let json = sent!(t, context, store, square => hewn_file_write_json(Some(keep), context, store, square, t.error()));
    assert!(String::from_utf8(json).unwrap().contains(r#""group": ["lid", "lid"]"#));
}

#[test]
fn a_sink_may_fail_or_be_missing() {
    unsafe extern "C" fn fail(_: *mut c_void, _: *const c_void, _: usize) -> i32 {
        -1
    }
    let mut host = Host::new();
    assert_eq!(host.write(Some(fail), HEWN_FORMAT_OBJ), ErrorKind::CallbackFailed as HewnStatus);
    assert_eq!(host.write(None, HEWN_FORMAT_OBJ), ErrorKind::InvalidArgument as HewnStatus);
    assert_eq!(host.write(Some(keep), HEWN_FORMAT_OBJ), HEWN_OK);
}

#[test]
fn a_sink_may_destroy_the_complex_and_reuse_its_memory() {
    unsafe extern "C" fn meddle(context: *mut c_void, bytes: *const c_void, size: usize) -> i32 {
        let host = unsafe { &mut *context.cast::<Host>() };
        unsafe { hewn_complex_destroy(host.store, host.square, null_mut()) };
        let (lent, mut own) = (host.arena, [0u8; 8192]);
        let is_arena_guarded = host.read(SQUARE, HEWN_FORMAT_OBJ).is_err();
        host.arena = HewnArena { memory: own.as_mut_ptr().cast(), size: own.len(), peak: 0 };
        host.square = host.read(&b"v 7 7 7\n".repeat(300), HEWN_FORMAT_OBJ).unwrap_or(0);
        host.arena = lent;
        unsafe { keep(context, bytes, size) + i32::from(!is_arena_guarded || host.square == 0) }
    }
    let cloud: String = (0..1500).map(|x| format!("v {x} 0 0\n")).collect();
    let [plain, meddled] = [keep, meddle].map(|sink| {
        let mut host = Host::new();
        host.square = host.read(cloud.as_bytes(), HEWN_FORMAT_OBJ).unwrap();
        assert_eq!((host.write(Some(sink), HEWN_FORMAT_OBJ), host.arena.size), (HEWN_OK, 1 << 16));
        host.file
    });
    assert!(plain.len() > 3 * 4096 && plain == meddled);
}
