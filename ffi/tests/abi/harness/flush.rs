//! The processor's mode in which denormals count as zero, as games and audio hosts set it.

use std::arch::asm;

/// Turns the mode on or off for this thread.
#[cfg(target_arch = "x86_64")]
pub fn flush_to_zero(is_on: bool) {
    const DEFAULT: u32 = 0x1F80;
    const RESULTS_AND_OPERANDS: u32 = 1 << 15 | 1 << 6;
    let control = DEFAULT | if is_on { RESULTS_AND_OPERANDS } else { 0 };
    unsafe { asm!("ldmxcsr [{}]", in(reg) &control) };
}

/// Turns the mode on or off for this thread.
#[cfg(target_arch = "aarch64")]
pub fn flush_to_zero(is_on: bool) {
    unsafe { asm!("msr fpcr, {}", in(reg) u64::from(is_on) << 24) };
}

#[test]
fn the_mode_takes_effect() {
    use std::hint::black_box;
    let halved = |is_on| {
        flush_to_zero(is_on);
        black_box(black_box(f64::MIN_POSITIVE) / 2.0).to_bits()
    };
    assert_eq!([halved(true), halved(false)], [0, 1 << 51]);
}
