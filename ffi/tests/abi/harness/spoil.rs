//! The ways to spoil an argument, and the fenced memory that holds it.

use super::reals::Layout;

const FENCE: usize = 64;
const PAINT: u8 = 0xA5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spoil {
    Null,
    Misaligned,
    NullData,
    MisalignedData,
    UnknownType,
    HugeCount,
    /// 2^32 more elements, at an address where reading any would crash.
    TooMany,
    /// The last number is all ones: NaN, or an index out of range.
    BadValue,
    /// It lies on top of the first output list.
    Overlapping,
    Capacity(usize),
    Empty,
    /// The real with this index has this value.
    Number(usize, f64),
    /// Each real that was 0 has this value.
    Zeros(f64),
    /// Each real is multiplied.
    Scaled(f64),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Output,
    Scratch,
}

/// What a test does not ask of an argument. [`Trial`](super::Trial) has a method for each.
#[derive(Clone, Copy, Default)]
pub struct Exempt {
    pub nullable: bool,
    pub unchecked: bool,
    pub unlimited: bool,
    pub anchored: bool,
}

pub struct Argument {
    pub role: Role,
    /// The spoils that must be refused.
    pub spoils: Vec<Spoil>,
    pub capacity: Option<usize>,
    /// The reals that it was given, before any spoil.
    pub reals: Vec<f64>,
    /// Whether it is a view of the host's elements.
    pub is_view: bool,
    pub exempt: Exempt,
    pub layout: Layout,
    pub memory: Fenced,
    /// For an output list, its `count` field.
    pub count: Option<*const usize>,
}

/// Bytes between two painted fences, and what they held at first.
pub struct Fenced {
    all: Vec<u8>,
    start: usize,
    before: Vec<u8>,
}

impl Fenced {
    /// `size` bytes that start with `contents`, as `spoil` changes them.
    pub fn new(size: usize, contents: &[u8], layout: Layout, spoil: Option<Spoil>) -> Self {
        let mut all = vec![PAINT; size + 3 * FENCE];
        let start = FENCE + all.as_ptr().align_offset(FENCE);
        let own = &mut all[start..][..contents.len()];
        own.copy_from_slice(contents);
        match spoil {
            Some(Spoil::BadValue) => own[contents.len() - layout.size.min(8)..].fill(0xFF),
            Some(Spoil::Number(index, value)) => {
                layout.reals(own.len()).nth(index).unwrap().write(own, value)
            }
            Some(Spoil::Zeros(value)) => {
                layout.map(own, |real| if real == 0.0 { value } else { real })
            }
            Some(Spoil::Scaled(factor)) => layout.map(own, |real| real * factor),
            _ => {}
        }
        Self { before: all[start..][..size].to_vec(), all, start }
    }

    pub fn pointer(&mut self) -> *mut u8 {
        self.all.as_mut_ptr().wrapping_add(self.start)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.all[self.start..][..self.before.len()]
    }

    pub fn is_unchanged(&self) -> bool {
        self.bytes() == self.before
    }

    pub fn is_fenced(&self) -> bool {
        let after = &self.all[self.start + self.before.len()..];
        self.all[..self.start].iter().chain(after).all(|&byte| byte == PAINT)
    }
}
