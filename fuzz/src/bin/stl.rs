//! The STL reader.

#![no_main]

use hewn_formats::Format::Stl;
use hewn_fuzz::readers::{read_and_write, seed};

libfuzzer_sys::fuzz_target!(init: seed(Stl), |file: &[u8]| read_and_write(file, Stl));
