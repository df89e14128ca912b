//! Another Rust library, with its own copy of the runtime.

#[no_mangle]
pub extern "C" fn neighbour_catches_a_panic() -> i32 {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err().into()
}
