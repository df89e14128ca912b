//! Objects, interactions, and a graph of steps that hosts plug their solvers into.
//!
//! The geometry is complexes in a [`Store`](crate::complex::Store), whose pool also holds the
//! scene. A callback is any value `T` of the host's: the scene hands it back in a [`Task`] when its
//! turn comes, and never calls anything itself.
//!
//! ```
//! use hewn_kernel::complex::Store;
//! use hewn_kernel::scene::{Capacity, Scene, Stage};
//!
//! let mut block = vec![core::mem::MaybeUninit::uninit(); 1 << 16];
//! let mut store = Store::new(&mut block, 1)?;
//! let mut scene = Scene::new(store.pool(), &Capacity { objects: 1, ..Capacity::default() })?;
//! let cloth = scene.add_object("cloth", Some("predict"))?;
//! scene.set_callback(scene.stage(cloth, Stage::Solve)?, Some("stretch"))?;
//!
//! let mut ran = Vec::new();
//! scene.advance(&mut store, 0.01, |_, _, task| Ok(ran.push(task.callback)))?;
//! assert_eq!(ran, ["predict", "stretch"]);
//! # Ok::<(), hewn_kernel::Error>(())
//! ```

mod collider;
mod events;
mod frame;
mod geometry;
mod graph;
mod interactions;
mod map;
mod objects;
mod steps;
mod table;
mod text;

pub use events::{AFTER_ADVANCE, BEFORE_ADVANCE, Event};
pub use frame::{Runner, Task};
pub use geometry::{Geometry, Uses};
pub use interactions::{Collision, InteractionId};
pub use map::Map;
pub use objects::{ObjectId, Stage};
pub use steps::{Owner, StepId};

use crate::bvh::{Kind, Quality, tree_scratch};
use crate::memory::{Buffer, Pool};
use crate::shape::Contact;
use crate::view::Scalar;
use crate::{Error, ErrorKind, Result};
use events::Queue;
use frame::Frame;
use graph::Graph;
use interactions::Interaction;
use objects::Object;
use table::Table;

/// The most of anything that a [`Capacity`] counts.
pub const MAX_CAPACITY: usize = 1 << 18;

/// How much a scene can hold at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capacity {
    /// Objects.
    pub objects: usize,
    /// Collisions and interactions of the host's.
    pub interactions: usize,
    /// Steps besides those that come with an object or a collision.
    pub steps: usize,
    /// Events that have been posted and not yet delivered.
    pub events: usize,
}

impl Capacity {
    fn check(&self) -> Result<()> {
        let counts = [self.objects, self.interactions, self.steps, self.events];
        let too_large = Error::new(ErrorKind::TooLarge, "a count is more than 2^18");
        (counts.into_iter().all(|count| count <= MAX_CAPACITY).then_some(()))
            .ok_or(too_large.about("capacity"))
    }

    fn all_steps(&self) -> usize {
        Stage::ALL.len() * self.objects + 2 * self.interactions + self.steps
    }
}

/// A flat set of named objects, and the steps that advance them.
///
/// A change that fails leaves the scene as it was. While a frame runs, changes to its objects,
/// interactions and steps are refused as [`Busy`](ErrorKind::Busy).
pub struct Scene<'s, T> {
    objects: Table<'s, Object<'s, T>>,
    /// The objects, in the order of their names.
    by_name: Buffer<'s, ObjectId>,
    interactions: Table<'s, Interaction<'s>>,
    graph: Graph<'s, T>,
    events: Queue<'s>,
    frame: Frame,
}

impl<'s, T: Copy> Scene<'s, T> {
    /// An empty scene, which gives its memory back to `pool` when it is dropped.
    pub fn new(pool: Pool<'s>, capacity: &Capacity) -> Result<Self> {
        capacity.check()?;
        Ok(Self {
            objects: Table::new(pool, table::Kind::Object, capacity.objects)?,
            by_name: Buffer::with_capacity(pool, capacity.objects)?,
            interactions: Table::new(pool, table::Kind::Interaction, capacity.interactions)?,
            graph: Graph::new(pool, capacity.all_steps())?,
            events: Queue::new(pool, capacity.events)?,
            frame: Frame::IDLE,
        })
    }

    /// The bytes that a full scene takes from its pool, if it has `elements` colliding simplices and
    /// mapped vertices, and at most `contacts` contacts at once.
    ///
    /// It is an estimate, which allows for a few edges at each step and geometries in each object.
    pub fn size(capacity: &Capacity, elements: usize, contacts: usize) -> Result<usize> {
        capacity.check()?;
        let tree = |count| tree_scratch(Kind::Tetrahedra, count, Scalar::F64, Quality::High);
        let parts = [
            Table::<Object<'_, T>>::cost(capacity.objects),
            Buffer::<ObjectId>::cost(capacity.objects),
            Table::<Interaction<'_>>::cost(capacity.interactions),
            Graph::<T>::cost(capacity.all_steps()),
            Buffer::<Event>::cost(capacity.events),
            capacity.objects * (Buffer::<geometry::Part<'_>>::cost(4) + tree(0)),
            tree(elements).saturating_mul(2),
            // A list that grows holds its old and its new room at once.
            Buffer::<Contact>::cost(contacts).saturating_mul(4),
        ];
        Ok(parts.into_iter().fold(0, usize::saturating_add))
    }

    fn pool(&self) -> Pool<'s> {
        self.by_name.pool()
    }
}

/// The name of an object or a step.
type Name = heapless::String<63, u8>;

fn checked_name(name: &str) -> Result<Name> {
    if name.is_empty() || name.contains(char::is_control) {
        return Err(Error::invalid("name", "is empty or holds a control character"));
    }
    name.try_into().map_err(|_| Error::invalid("name", "is longer than 63 bytes"))
}
