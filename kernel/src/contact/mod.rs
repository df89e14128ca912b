//! Contacts with a point, a normal and a depth.
