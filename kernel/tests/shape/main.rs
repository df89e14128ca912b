//! Implicit shapes, bounding volumes and contacts, against searches and closed forms.

mod closest;
mod contacts;
mod samples;
mod solids;
mod volumes;
