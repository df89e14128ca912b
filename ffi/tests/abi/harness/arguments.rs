//! The arguments of one run, each in fenced memory of its own, and one of them perhaps spoiled.

use super::flush::flush_to_zero;
use super::heap::uncounted;
use super::reals::Layout;
use super::spoil::Spoil::{self, *};
use super::spoil::{Argument, Exempt, Fenced, Role};
use super::{Outputs, Plan};
use hewn::*;
use hewn_kernel::view::{Real, Scalar};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt::Debug;

/// An address at which nothing is mapped.
pub const NOWHERE: *mut u8 = std::ptr::without_provenance_mut(1 << (usize::BITS - 2));

/// Makes the arguments of a call. Each method gives a pointer that is valid for this run.
#[derive(Default)]
pub struct Trial {
    plan: Plan,
    exempt: Cell<Exempt>,
    #[expect(clippy::vec_box, reason = "the call holds pointers to them while the list grows")]
    descriptors: RefCell<Vec<Box<[u64; 16]>>>,
    pub(super) arguments: RefCell<Vec<Argument>>,
    pub(super) error: Cell<HewnError>,
}

/// The elements that fit in memory which the call writes.
#[derive(Clone, Copy)]
enum Room {
    Exactly(usize),
    /// It is swept from 0.
    UpTo(usize),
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
    pub(super) fn new(plan: Plan) -> Self {
        Self { plan, ..Self::default() }
    }

    /// The next argument may be null.
    pub fn nullable(&self) -> &Self {
        self.exempt.update(|exempt| Exempt { nullable: true, ..exempt });
        self
    }

    /// The next argument may hold NaN or any index.
    pub fn unchecked(&self) -> &Self {
        self.exempt.update(|exempt| Exempt { unchecked: true, ..exempt });
        self
    }

    /// The next argument may have any number of elements.
    pub fn unlimited(&self) -> &Self {
        self.exempt.update(|exempt| Exempt { unlimited: true, ..exempt });
        self
    }

    /// The next argument is in the units of something that the sweep cannot scale.
    pub fn anchored(&self) -> &Self {
        self.exempt.update(|exempt| Exempt { anchored: true, ..exempt });
        self
    }

    /// What has been written so far.
    pub fn outputs(&self) -> Outputs {
        Outputs::of(&self.arguments.borrow())
    }

    /// Runs set-up code that needs the heap.
    pub fn prepare<T>(&self, work: impl FnOnce() -> T) -> T {
        uncounted(work)
    }

    /// The last argument, after which only the call runs.
    pub fn error(&self) -> *mut HewnError {
        flush_to_zero(self.plan.flushes);
        self.error.as_ptr()
    }

    /// Any argument, which may come back spoiled if it is a `double`.
    pub fn pass<T: Any>(&self, mut argument: T) -> T {
        if let Some(real) = (&mut argument as &mut dyn Any).downcast_mut::<f64>() {
            *real = unsafe { *self.place(Role::Input, &[*real], None, &[]).pointer() };
        }
        argument
    }

    /// A struct to read.
    pub fn value<T: Debug>(&self, value: &T) -> *const T {
        self.place(Role::Input, std::slice::from_ref(value), None, &[Null, Misaligned]).pointer()
    }

    /// Packed numbers or structs to read.
    pub fn slice<T: Debug>(&self, values: &[T]) -> *const T {
        let spoils = &[Null, BadValue, Misaligned][..if align_of::<T>() > 1 { 3 } else { 2 }];
        self.place(Role::Input, values, None, spoils).pointer()
    }

    /// One struct to write.
    pub fn out<T: Debug>(&self) -> *mut T {
        self.array(1)
    }

    /// Exactly `count` values to write.
    pub fn array<T: Debug>(&self, count: usize) -> *mut T {
        let spoils = &[Null, Misaligned][..if align_of::<T>() > 1 { 2 } else { 1 }];
        self.place::<T>(Role::Output, &[], Some(Room::Exactly(count)), spoils).pointer()
    }

    /// A block that the call may do anything to, and that is swept from 0 to `size` bytes.
    pub fn block(&self, size: usize) -> (*mut std::ffi::c_void, usize) {
        let placed = self.place::<u8>(Role::Scratch, &[], Some(Room::UpTo(size)), &[NullData]);
        (placed.data.cast(), placed.count)
    }

    pub fn arena(&self, size: usize) -> *mut HewnArena {
        let spoils = [Null, Misaligned, NullData, HugeCount, Overlapping];
        let placed = self.place::<u8>(Role::Scratch, &[], Some(Room::UpTo(size)), &spoils);
        self.describe(
            &placed,
            HewnArena { memory: placed.data.cast(), size: placed.count, peak: 0 },
        )
    }

    pub fn coords<T: Real + Debug, const N: usize>(
        &self,
        elements: &[[T; N]],
    ) -> *const HewnCoords {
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
        self.counted(out, std::mem::offset_of!(HewnCoordsOut, count))
    }

    /// Room for `capacity` simplices of `N` 32-bit indices.
    pub fn indices_out<const N: usize>(&self, capacity: usize) -> *mut HewnIndicesOut {
        let out = self.describe_indices(&self.place_list::<[u32; N]>(capacity));
        self.counted(out, std::mem::offset_of!(HewnIndicesOut, count))
    }

    pub fn buffer<T: Debug>(&self, capacity: usize) -> *mut HewnBuffer {
        let placed = self.place_list::<T>(capacity);
        let out = self.describe(
            &placed,
            HewnBuffer { data: placed.data.cast(), capacity: placed.count, count: 0 },
        );
        self.counted(out, std::mem::offset_of!(HewnBuffer, count))
    }

    /// Elements that the call edits in place.
    pub fn coords_in_place<const N: usize>(&self, elements: &[[f64; N]]) -> *mut HewnCoordsOut {
        self.describe_coords(&self.place_view(Role::Output, elements))
    }

    /// Simplices that the call edits in place.
    pub fn indices_in_place<const N: usize>(&self, simplices: &[[u32; N]]) -> *mut HewnIndicesOut {
        self.describe_indices(&self.place_view(Role::Output, simplices))
    }

    fn place_view<T: Debug>(&self, role: Role, elements: &[T]) -> Placed {
        let spoils = uncounted(|| [&DESCRIBED[..], &[UnknownType, BadValue, TooMany]].concat());
        self.place(role, elements, None, &spoils)
    }

    fn place_list<T: Debug>(&self, capacity: usize) -> Placed {
        let mut spoils = uncounted(|| [&DESCRIBED[..], &[Overlapping]].concat());
        spoils.retain(|&spoil| spoil != MisalignedData || align_of::<T>() > 1);
        self.place::<T>(Role::Output, &[], Some(Room::UpTo(capacity)), &spoils)
    }

    /// Adds an argument that holds `contents`, or else has `room`.
    fn place<T: Debug>(
        &self,
        role: Role,
        contents: &[T],
        room: Option<Room>,
        spoils: &[Spoil],
    ) -> Placed {
        uncounted(|| self.place_bytes(role, bytes_of(contents), Layout::of::<T>(), room, spoils))
    }

    fn place_bytes(
        &self,
        role: Role,
        contents: &[u8],
        layout: Layout,
        room: Option<Room>,
        spoils: &[Spoil],
    ) -> Placed {
        let mut arguments = self.arguments.borrow_mut();
        let spoil = self
            .plan
            .spoil
            .filter(|_| self.plan.argument.is_none_or(|number| number == arguments.len()));
        let first_list = arguments
            .iter_mut()
            .find(|other| other.count.is_some() && !other.memory.bytes().is_empty());
        let first_list = first_list.map(|other| other.memory.pointer());
        let (count, capacity) = match (room, spoil) {
            (None, _) => (contents.len() / layout.size, None),
            (Some(Room::Exactly(count)), _) => (count, None),
            (Some(Room::UpTo(_)), Some(Capacity(count))) | (Some(Room::UpTo(count)), _) => {
                (count, Some(count))
            }
        };
        let (exempt, is_view) = (self.exempt.take(), spoils.contains(&UnknownType));
        let applies = |spoil: &Spoil| match spoil {
            Null => !exempt.nullable,
            BadValue => !exempt.unchecked,
            TooMany => !exempt.unlimited && usize::BITS > 32,
            Overlapping => first_list.is_some(),
            _ => true,
        };
        let mut memory = Fenced::new(count * layout.size, contents, layout, spoil);
        let (data, declared) = match spoil {
            Some(NullData) => (std::ptr::null_mut(), count),
            Some(Overlapping) => (first_list.unwrap(), count),
            Some(MisalignedData) => (memory.pointer().wrapping_add(1), count),
            Some(HugeCount) => (memory.pointer(), usize::MAX),
            Some(TooMany) => (NOWHERE, count + u32::MAX as usize + 1),
            Some(Empty) if is_view => (memory.pointer(), 0),
            _ => (memory.pointer(), count),
        };
        arguments.push(Argument {
            role,
            spoils: spoils.iter().copied().filter(|spoil| count > 0 && applies(spoil)).collect(),
            capacity,
            reals: layout.reals(contents.len()).map(|real| real.read(contents)).collect(),
            is_view,
            exempt,
            layout,
            memory,
            count: None,
        });
        Placed { data, count: declared, spoil }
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

    fn counted<T>(&self, out: *mut T, offset: usize) -> *mut T {
        let count = out.wrapping_byte_add(offset).cast_const().cast();
        self.arguments.borrow_mut().last_mut().unwrap().count = (!out.is_null()).then_some(count);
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
