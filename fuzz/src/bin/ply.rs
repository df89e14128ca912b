//! The PLY reader.

#![no_main]

use hewn_formats::Format::Ply;
use hewn_fuzz::readers::{read_and_write, seed};

libfuzzer_sys::fuzz_target!(init: seed(Ply), |file: &[u8]| read_and_write(file, Ply));
