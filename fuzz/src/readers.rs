//! The readers' targets, which differ only in their format.

use crate::file_judge::judge_reading;
use crate::fixtures::save;
use crate::samples::samples;
use hewn_formats::Format;
use hewn_kernel::complex::Complex;
use std::fs;
use std::path::Path;

/// Puts the tests' sample files in the corpus, before the fuzzer reads it.
pub fn seed(format: Format) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(format.extension());
    fs::create_dir_all(&corpus).unwrap();
    for (number, (file, _)) in samples().iter().filter(|(_, own)| *own == format).enumerate() {
        fs::write(corpus.join(format!("sample-{number}")), file).unwrap();
    }
}

/// A file is refused with its place, or gives a valid complex. Writing that keeps its geometry,
/// and what has been written once comes back as the same bytes.
pub fn read_and_write(file: &[u8], format: Format) {
    // Binary STL would round the positions.
    let style = (format, format == Format::Stl || file.len().is_multiple_of(2));
    let resaved = |file: &[u8], original: &Complex| {
        let mut again = Vec::new();
        let is_read = judge_reading(file, format, |copy| {
            assert_eq!(corners::<2>(copy), corners::<2>(original));
            assert_eq!(corners::<3>(copy), corners::<3>(original));
            assert_eq!(corners::<4>(copy), corners::<4>(original));
            again = save(copy, style);
        });
        assert!(is_read, "{}", file.escape_ascii());
        again
    };
    judge_reading(file, format, |complex| {
        let second = resaved(&save(complex, style), complex);
        // OBJ may drop an unused vertex that differs from the one before only in its attributes.
        assert!(
            resaved(&second, complex) == second || format == Format::Obj,
            "{}",
            second.escape_ascii()
        );
    });
}

fn corners<const N: usize>(complex: &Complex) -> Vec<[f64; 3]> {
    let vertices = complex.topology::<N>().as_flattened().iter();
    vertices.map(|&vertex| complex.positions().get(vertex as usize)).collect()
}
