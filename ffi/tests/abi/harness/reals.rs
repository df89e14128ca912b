//! Finds the real numbers in any C struct, so that they can be spoiled and judged.

use super::heap::uncounted;
use std::any::type_name;
use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Debug;
use std::mem::MaybeUninit;

/// Where a `float` or a `double` lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Real {
    offset: usize,
    is_double: bool,
}

impl Real {
    pub fn read(self, bytes: &[u8]) -> f64 {
        let bytes = &bytes[self.offset..];
        match self.is_double {
            true => f64::from_ne_bytes(*bytes.first_chunk().unwrap()),
            false => f32::from_ne_bytes(*bytes.first_chunk().unwrap()).into(),
        }
    }

    pub fn write(self, bytes: &mut [u8], value: f64) {
        let bytes = &mut bytes[self.offset..];
        match self.is_double {
            true => bytes[..8].copy_from_slice(&value.to_ne_bytes()),
            false => bytes[..4].copy_from_slice(&(value as f32).to_ne_bytes()),
        }
    }
}

/// The size of an element, and its reals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub size: usize,
    reals: &'static [Real],
}

impl Layout {
    /// For a type of which any bits are valid, as they are of every type in the header.
    pub fn of<T: Debug>() -> Self {
        thread_local!(static KNOWN: RefCell<HashMap<&'static str, &'static [Real]>> = RefCell::default());
        let find =
            |known: &mut HashMap<_, _>| *known.entry(type_name::<T>()).or_insert_with(probe::<T>);
        Self { size: size_of::<T>(), reals: uncounted(|| KNOWN.with_borrow_mut(find)) }
    }

    /// The reals in `bytes` of such elements.
    pub fn reals(self, bytes: usize) -> impl Iterator<Item = Real> {
        let shifted = move |start| {
            self.reals.iter().map(move |&real| Real { offset: start + real.offset, ..real })
        };
        (0..bytes).step_by(self.size).flat_map(shifted)
    }

    /// Replaces each real in `bytes`.
    pub fn map(self, bytes: &mut [u8], change: impl Fn(f64) -> f64) {
        self.reals(bytes.len()).for_each(|real| real.write(bytes, change(real.read(bytes))));
    }
}

/// A real is wherever writing a NaN makes the value print one.
fn probe<T: Debug>() -> &'static [Real] {
    let holds = |offset: usize, is_double| {
        let mut value = MaybeUninit::<T>::zeroed();
        let bytes =
            unsafe { std::slice::from_raw_parts_mut(value.as_mut_ptr().cast(), size_of::<T>()) };
        let real = Real { offset, is_double };
        real.write(bytes, f64::NAN);
        format!("{:?}", unsafe { value.assume_init() }).contains("NaN").then_some(real)
    };
    let words = size_of::<T>() / 4;
    let real_at = |word: usize| {
        let may_be_double =
            word.is_multiple_of(2) && word + 1 < words && holds(4 * word + 4, false).is_none();
        if may_be_double {
            holds(4 * word, false).or(holds(4 * word, true))
        } else {
            holds(4 * word, false)
        }
    };
    Vec::from_iter((0..words).filter_map(real_at)).leak()
}

#[test]
fn the_reals_of_a_struct_are_found() {
    let found =
        |layout: Layout| Vec::from_iter(layout.reals.iter().map(|at| (at.offset, at.is_double)));
    assert_eq!(found(Layout::of::<hewn::HewnComplexWeldOptions>()), [(0, true)]);
    assert_eq!(found(Layout::of::<hewn::HewnSource>()), [12, 16, 20].map(|offset| (offset, false)));
    assert_eq!(found(Layout::of::<hewn::HewnCoords>()), []);
}
