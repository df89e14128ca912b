//! Any sequence of C calls on one store and its scene, from callbacks and sinks too.
//!
//! No call may be an internal error. One that fails changes nothing, one that succeeds changes no
//! complex but its own, and once everything is destroyed the store is as empty as it began.

#![no_main]

#[macro_use]
mod host;
mod complexes;
mod meshes;
mod scenes;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| host::Host::play(bytes));
