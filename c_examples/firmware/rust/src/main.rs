//! Welds a soup of two triangles on a Cortex-M4F.

#![no_std]
#![no_main]

use core::mem::MaybeUninit;
use hewn_kernel::{memory::Arena, mesh, view::Coords};

#[cortex_m_rt::entry]
fn main() -> ! {
    let [a, b, c, d] = [[0.0f32, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
    let soup = [a, b, c, a, c, d];
    let mut block = [MaybeUninit::uninit(); 1024];
    let mut arena = Arena::new(&mut block);

    let welded = mesh::weld(Coords::new(&soup), 0.001, &mut arena).unwrap();
    assert_eq!(welded.remap, [0, 1, 2, 0, 2, 3]);
    semihosting::println!("welded with {} bytes of scratch", arena.peak());
    semihosting::process::exit(0)
}
