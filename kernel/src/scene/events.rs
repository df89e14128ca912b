//! The bounded queue of events, and their delivery to listeners.

use super::{ObjectId, Owner, Scene, StepId, Task};
use crate::memory::{Buffer, Pool};
use crate::{Error, Result};
use core::iter::repeat_n;

/// The kind of event that every listener gets just before the steps of a frame.
pub const BEFORE_ADVANCE: u32 = u32::MAX - 1;
/// The kind of event that every listener gets at the very end of a frame.
pub const AFTER_ADVANCE: u32 = u32::MAX;

/// A message to an object.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Event {
    /// What it means. The host may use any number below [`BEFORE_ADVANCE`].
    pub kind: u32,
    /// The sender, or none.
    pub from: ObjectId,
    /// The receiver, or none for every object that listens.
    pub to: ObjectId,
    /// Any whole number, such as an element or a handle.
    pub value: u64,
    /// Any numbers, such as a point and a force.
    pub data: [f64; 4],
}

pub(super) struct Queue<'s> {
    ring: Buffer<'s, Event>,
    front: usize,
    len: usize,
    overflows: u64,
    round: Round,
}

/// What is left of a round of deliveries. Events that listeners post wait for the next round, so
/// every round ends.
#[derive(Default)]
struct Round {
    /// An event for every listener, and the slot of the next object to offer it to.
    broadcast: Option<(Event, usize)>,
    queued: usize,
    /// The kind of event that closes the round.
    last: Option<u32>,
}

impl<'s> Queue<'s> {
    pub fn new(pool: Pool<'s>, capacity: usize) -> Result<Self> {
        let ring = Buffer::collect(pool, repeat_n(Event::default(), capacity))?;
        Ok(Self { ring, front: 0, len: 0, overflows: 0, round: Round::default() })
    }

    pub fn start_round(&mut self, last: u32) {
        self.round = Round { broadcast: None, queued: self.len, last: Some(last) };
    }

    fn pop(&mut self) -> Option<Event> {
        if self.round.queued == 0 {
            return self.round.last.take().map(|kind| Event { kind, ..Event::default() });
        }
        let event = self.ring[self.front];
        self.front = (self.front + 1) % self.ring.len();
        (self.len, self.round.queued) = (self.len - 1, self.round.queued - 1);
        Some(event)
    }
}

impl<T: Copy> Scene<'_, T> {
    /// Sets or clears the callback that gets an object's events.
    pub fn listen(&mut self, object: ObjectId, listener: Option<T>) -> Result<()> {
        self.check_idle()?;
        self.objects.get_mut(object.0).map(|object| object.listener = listener)
    }

    /// Queues an event, during a frame or between two. A frame delivers the queue in order, before
    /// its steps and again after them. An event whose receiver is gone or does not listen is dropped.
    ///
    /// A full queue refuses the event, and counts it among the [`overflows`](Self::overflows).
    pub fn post(&mut self, event: Event) -> Result<()> {
        if event.kind >= BEFORE_ADVANCE {
            return Err(Error::invalid("event", "only the scene sends this kind"));
        }
        if event.to != ObjectId::default() {
            self.objects.get(event.to.0)?;
        }
        let queue = &mut self.events;
        if queue.len == queue.ring.len() {
            queue.overflows += 1;
            return Err(Error::buffer_too_small("events", queue.len + 1));
        }
        let back = (queue.front + queue.len) % queue.ring.len();
        queue.ring.make_mut()?[back] = event;
        queue.len += 1;
        Ok(())
    }

    /// How many events a full queue has refused since the scene was made.
    pub fn overflows(&self) -> u64 {
        self.events.overflows
    }

    /// The next delivery of this round.
    pub(super) fn next_delivery(&mut self, dt: f64) -> Option<Task<T>> {
        loop {
            let (event, to) = self.next_receiver()?;
            if let Some(callback) = self.objects.get(to.0).ok().and_then(|it| it.listener) {
                let (step, owner) = (StepId::default(), Owner::Object(to));
                return Some(Task { callback, dt, step, owner, event: Some(event) });
            }
        }
    }

    fn next_receiver(&mut self) -> Option<(Event, ObjectId)> {
        loop {
            if let Some((event, cursor)) = &mut self.events.round.broadcast
                && let Some(id) = self.objects.next(cursor, |object| object.listener.is_some())
            {
                return Some((*event, ObjectId(id)));
            }
            self.events.round.broadcast = None;
            match self.events.pop()? {
                event if event.to != ObjectId::default() => return Some((event, event.to)),
                event => self.events.round.broadcast = Some((event, 0)),
            }
        }
    }
}
