//! The arguments of one run, each in fenced memory of its own, and one of them perhaps spoiled.

use super::heap::uncounted;
use hewn::*;
use hewn_kernel::view::{Real, Scalar};
use std::cell::{Cell, RefCell};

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
    /// The last number is all ones: NaN, or an index out of range.
    BadValue,
    /// It lies on top of the first output list.
    Overlapping,
    Capacity(usize),
}
use Spoil::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Output,
    Scratch,
}

pub struct Argument {
    pub role: Role,
    pub spoils: Vec<Spoil>,
    pub capacity: Option<usize>,
    memory: Vec<u8>,
    start: usize,
    before: Vec<u8>,
    /// For an output list: its `count` field and the size of an element.
    count: Option<(*const usize, usize)>,
}

impl Argument {
    fn bytes(&self) -> &[u8] {
        &self.memory[self.start..][..self.before.len()]
    }

    pub fn is_unchanged(&self) -> bool {
        self.bytes() == self.before
    }

    pub fn is_fenced(&self) -> bool {
        let after = &self.memory[self.start + self.before.len()..];
        self.memory[..self.start].iter().chain(after).all(|&byte| byte == PAINT)
    }
}

/// Makes the arguments of a call. Each method gives a pointer that is valid for this run.
#[derive(Default)]
pub struct Trial {
    spoil: Option<(usize, Spoil)>,
    exempt: Cell<[bool; 2]>,
    #[expect(clippy::vec_box, reason = "the call holds pointers to them while the list grows")]
    descriptors: RefCell<Vec<Box<[u64; 16]>>>,
    pub(super) arguments: RefCell<Vec<Argument>>,
    pub(super) error: Cell<HewnError>,
}

/// An argument's memory, and how it is to be spoiled.
struct Placed {
    data: *mut u8,
    count: usize,
    spoil: Option<Spoil>,
}

const DESCRIBED: [Spoil; 5] = [Null, Misaligned, NullData, MisalignedData, HugeCount];

fn bytes_of<T>(values: &[T]) -> &[u8] {
    unsafe { std::slice::from_raw_parts(values.as_ptr().cast(), size_of_val(values)) }
}

impl Trial {
    pub(super) fn new(spoil: Option<(usize, Spoil)>) -> Self {
        Self { spoil, ..Self::default() }
    }

    /// The next argument may be null.
    pub fn nullable(&self) -> &Self {
        self.exempt.set([true, self.exempt.get()[1]]);
        self
    }

    /// The next argument may hold NaN or any index.
    pub fn unchecked(&self) -> &Self {
        self.exempt.set([self.exempt.get()[0], true]);
        self
    }

    /// Runs set-up code that needs the heap.
    pub fn prepare<T>(&self, work: impl FnOnce() -> T) -> T {
        uncounted(work)
    }

    pub fn error(&self) -> *mut HewnError {
        self.error.as_ptr()
    }

    /// A struct to read.
    pub fn value<T: Copy>(&self, value: &T) -> *const T {
        self.unchecked().slice(std::slice::from_ref(value))
    }

    /// Packed numbers or structs to read.
    pub fn slice<T: Copy>(&self, values: &[T]) -> *const T {
        let spoils = [Null, BadValue, Misaligned];
        let spoils = &spoils[..if align_of::<T>() > 1 { 3 } else { 2 }];
        self.place(Role::Input, bytes_of(values), size_of::<T>(), values.len(), false, spoils)
            .pointer()
    }

    /// One struct to write.
    pub fn out<T>(&self) -> *mut T {
        self.array(1)
    }

    /// Exactly `count` values to write.
    pub fn array<T>(&self, count: usize) -> *mut T {
        let spoils = &[Null, Misaligned][..if align_of::<T>() > 1 { 2 } else { 1 }];
        self.place(Role::Output, &[], size_of::<T>(), count, false, spoils).pointer()
    }

    /// A block that the call may do anything to, and that is swept from 0 to `size` bytes.
    pub fn block(&self, size: usize) -> (*mut std::ffi::c_void, usize) {
        let placed = self.place(Role::Scratch, &[], 1, size, true, &[NullData]);
        (placed.data.cast(), placed.count)
    }

    pub fn arena(&self, size: usize) -> *mut HewnArena {
        let spoils = [Null, Misaligned, NullData, HugeCount, Overlapping];
        let placed = self.place(Role::Scratch, &[], 1, size, true, &spoils);
        self.describe(
            &placed,
            HewnArena { memory: placed.data.cast(), size: placed.count, peak: 0 },
        )
    }

    pub fn coords<T: Real, const N: usize>(&self, elements: &[[T; N]]) -> *const HewnCoords {
        let placed = self.place_view(Role::Input, elements);
        let scalar = placed.code((T::SCALAR == Scalar::F64).into());
        self.describe(
            &placed,
            HewnCoords {
                data: placed.data.cast(),
                count: placed.count,
                scalar,
                ..Default::default()
            },
        )
    }

    pub fn indices<const N: usize>(&self, simplices: &[[u32; N]]) -> *const HewnIndices {
        let placed = self.place_view(Role::Input, simplices);
        let index_type = placed.code(HEWN_U32);
        self.describe(
            &placed,
            HewnIndices {
                data: placed.data.cast(),
                count: placed.count,
                index_type,
                ..Default::default()
            },
        )
    }

    /// Room for `capacity` elements of `N` doubles.
    pub fn coords_out<const N: usize>(&self, capacity: usize) -> *mut HewnCoordsOut {
        let out = self.describe_coords(&self.place_list::<[f64; N]>(capacity));
        self.counted::<[f64; N], _>(out, std::mem::offset_of!(HewnCoordsOut, count))
    }

    /// Room for `capacity` simplices of `N` 32-bit indices.
    pub fn indices_out<const N: usize>(&self, capacity: usize) -> *mut HewnIndicesOut {
        let out = self.describe_indices(&self.place_list::<[u32; N]>(capacity));
        self.counted::<[u32; N], _>(out, std::mem::offset_of!(HewnIndicesOut, count))
    }

    pub fn buffer<T>(&self, capacity: usize) -> *mut HewnBuffer {
        let placed = self.place_list::<T>(capacity);
        let out = self.describe(
            &placed,
            HewnBuffer { data: placed.data.cast(), capacity: placed.count, count: 0 },
        );
        self.counted::<T, _>(out, std::mem::offset_of!(HewnBuffer, count))
    }

    /// Elements that the call edits in place.
    pub fn coords_in_place<const N: usize>(&self, elements: &[[f64; N]]) -> *mut HewnCoordsOut {
        self.describe_coords(&self.place_view(Role::Output, elements))
    }

    /// Simplices that the call edits in place.
    pub fn indices_in_place<const N: usize>(&self, simplices: &[[u32; N]]) -> *mut HewnIndicesOut {
        self.describe_indices(&self.place_view(Role::Output, simplices))
    }

    pub(super) fn written(&self) -> Vec<Vec<u8>> {
        let arguments = self.arguments.borrow();
        let outputs = arguments.iter().filter(|argument| argument.role == Role::Output);
        let written = |output: &Argument| match output.count {
            Some((count, size)) => {
                output.bytes()[..unsafe { count.read_unaligned() } * size].to_vec()
            }
            None => output.bytes().to_vec(),
        };
        outputs.map(written).collect()
    }

    fn place_view<T>(&self, role: Role, elements: &[T]) -> Placed {
        let spoils = uncounted(|| [&DESCRIBED[..], &[UnknownType, BadValue]].concat());
        self.place(role, bytes_of(elements), size_of::<T>(), elements.len(), false, &spoils)
    }

    fn place_list<T>(&self, capacity: usize) -> Placed {
        let mut spoils = uncounted(|| [&DESCRIBED[..], &[Overlapping]].concat());
        spoils.retain(|&spoil| spoil != MisalignedData || align_of::<T>() > 1);
        self.place(Role::Output, &[], size_of::<T>(), capacity, true, &spoils)
    }

    fn place(
        &self,
        role: Role,
        contents: &[u8],
        size: usize,
        count: usize,
        swept: bool,
        spoils: &[Spoil],
    ) -> Placed {
        uncounted(|| {
            let mut arguments = self.arguments.borrow_mut();
            let spoil =
                self.spoil.filter(|(number, _)| *number == arguments.len()).map(|(_, spoil)| spoil);
            let first_list = arguments
                .iter_mut()
                .find(|other| other.count.is_some() && !other.before.is_empty());
            let first_list = first_list.map(|other| other.memory[other.start..].as_mut_ptr());
            let [nullable, unchecked] = self.exempt.take();
            let applies = |spoil: &Spoil| match spoil {
                Null => !nullable && count > 0,
                BadValue => !unchecked && count > 0,
                Overlapping => first_list.is_some() && count > 0,
                _ => count > 0,
            };
            let spoils = spoils.iter().copied().filter(applies).collect();

            let count = if let Some(Capacity(smaller)) = spoil { smaller } else { count };
            let mut memory = vec![PAINT; count * size + 3 * FENCE];
            let start = FENCE + memory.as_ptr().align_offset(FENCE);
            memory[start..][..contents.len()].copy_from_slice(contents);
            if spoil == Some(BadValue) {
                memory[start..][..contents.len()]
                    .iter_mut()
                    .rev()
                    .take(size.min(8))
                    .for_each(|byte| *byte = 0xFF);
            }
            let before = memory[start..][..count * size].to_vec();
            let data = match spoil {
                Some(NullData) => std::ptr::null_mut(),
                Some(Overlapping) => first_list.unwrap(),
                _ => memory
                    .as_mut_ptr()
                    .wrapping_add(start + usize::from(spoil == Some(MisalignedData))),
            };
            arguments.push(Argument {
                role,
                spoils,
                capacity: swept.then_some(count),
                memory,
                start,
                before,
                count: None,
            });
            Placed { data, count: if spoil == Some(HugeCount) { usize::MAX } else { count }, spoil }
        })
    }

    fn describe_coords(&self, placed: &Placed) -> *mut HewnCoordsOut {
        let scalar = placed.code(HEWN_F64);
        self.describe(
            placed,
            HewnCoordsOut {
                data: placed.data.cast(),
                capacity: placed.count,
                scalar,
                ..Default::default()
            },
        )
    }

    fn describe_indices(&self, placed: &Placed) -> *mut HewnIndicesOut {
        let index_type = placed.code(HEWN_U32);
        self.describe(
            placed,
            HewnIndicesOut {
                data: placed.data.cast(),
                capacity: placed.count,
                index_type,
                ..Default::default()
            },
        )
    }

    fn describe<T>(&self, placed: &Placed, descriptor: T) -> *mut T {
        let mut descriptors = self.descriptors.borrow_mut();
        uncounted(|| descriptors.push(Box::default()));
        let data = descriptors.last_mut().unwrap().as_mut_ptr();
        unsafe { data.cast::<T>().write(descriptor) };
        Placed { data: data.cast(), ..*placed }.pointer()
    }

    fn counted<E, T>(&self, out: *mut T, offset: usize) -> *mut T {
        let count = out.wrapping_byte_add(offset).cast_const().cast();
        self.arguments.borrow_mut().last_mut().unwrap().count =
            (!out.is_null()).then_some((count, size_of::<E>()));
        out
    }
}

impl Placed {
    fn pointer<T>(&self) -> *mut T {
        match self.spoil {
            Some(Null) => std::ptr::null_mut(),
            Some(Misaligned) => self.data.wrapping_add(1).cast(),
            _ => self.data.cast(),
        }
    }

    fn code(&self, right: u32) -> u32 {
        if self.spoil == Some(UnknownType) { 99 } else { right }
    }
}
