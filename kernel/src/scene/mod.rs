//! Objects, steps, interactions and events.
