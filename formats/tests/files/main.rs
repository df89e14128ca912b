//! Files as exporters write them, round trips, damage, and text that must stay text.

mod damage;
mod fixtures;
mod growth;
mod msh;
mod names;
mod obj;
mod ply;
mod round_trips;
mod stl;
