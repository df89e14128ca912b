//! The MSH reader.

#![no_main]

use hewn_formats::Format::Msh;
use hewn_fuzz::readers::{read_and_write, seed};

libfuzzer_sys::fuzz_target!(init: seed(Msh), |file: &[u8]| read_and_write(file, Msh));
