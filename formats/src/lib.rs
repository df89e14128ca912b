//! Mesh files between bytes and complexes, without a heap.

#![no_std]
