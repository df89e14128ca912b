//! Polygons, judged by brute force and closed forms.

mod boundary;
mod judge;
