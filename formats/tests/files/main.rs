//! Files as exporters write them, round trips, damage, and text that must stay text.

mod damage;
mod fixtures;
mod growth;
mod judge;
mod msh;
mod names;
mod obj;
mod ply;
mod round_trips;
mod samples;
mod stl;
