//! The filter, against known answers and against its guarantee.

mod appearance;
mod cases;
mod guarantee;
mod judge;
