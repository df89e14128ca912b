//! Sorting, fanning, triangulating and extruding polygons.
