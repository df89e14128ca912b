//! Shapes and measures for tests and benchmarks. It shares no code with the kernel, so its
//! answers are independent.

pub mod files;
mod measures;
pub mod outlines;
pub mod shapes;
mod solid;
mod surface;

pub use fastrand::Rng;
pub use measures::distance_to_triangle;
pub use solid::Solid;
pub use surface::Surface;

use glam::DVec3;
use quickcheck::{Gen, QuickCheck, Testable};
use std::mem::MaybeUninit;

/// An uninitialised block for an arena or a store.
pub fn block(bytes: usize) -> Box<[MaybeUninit<u8>]> {
    Box::new_uninit_slice(bytes)
}

/// Checks a property on `cases` inputs that are the same in every run. For a longer hunt, the
/// variables `HEWN_SEED` and `HEWN_CASES` choose other inputs and more of them.
pub fn check(cases: u64, property: impl Testable) {
    let setting = |name: &str| std::env::var(name).ok().and_then(|text| text.parse().ok());
    let cases = setting("HEWN_CASES").unwrap_or(cases);
    let generator = Gen::from_size_and_seed(32, setting("HEWN_SEED").unwrap_or(1));
    QuickCheck::new().rng(generator).tests(cases).max_tests(10 * cases).quickcheck(property);
}

/// A seeded source of randomness, as an argument of a property. It does not shrink.
#[derive(Clone, Copy, Debug)]
pub struct Seed(pub u64);

impl Seed {
    /// The generator.
    pub fn rng(self) -> Rng {
        Rng::with_seed(self.0)
    }
}

impl quickcheck::Arbitrary for Seed {
    fn arbitrary(generator: &mut Gen) -> Self {
        // Two draws, because one is often a boundary value and so repeats.
        Self(u64::arbitrary(generator) ^ u64::arbitrary(generator).rotate_left(17))
    }
}

/// A point in the cube from -1 to 1.
pub fn random_vec3(rng: &mut Rng) -> DVec3 {
    DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 2.0 - 1.0
}
