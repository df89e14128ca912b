//! The OBJ reader.

#![no_main]

use hewn_formats::Format::Obj;
use hewn_fuzz::readers::{read_and_write, seed};

libfuzzer_sys::fuzz_target!(init: seed(Obj), |file: &[u8]| read_and_write(file, Obj));
