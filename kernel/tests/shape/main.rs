//! Implicit shapes, bounding volumes and closest points, against searches and closed forms.

mod closest;
