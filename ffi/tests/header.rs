//! The committed header is the one that the source gives.

use std::path::PathBuf;

#[test]
fn the_header_is_fresh() {
    let ffi = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap());
    let mut generated = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(ffi.join("cbindgen.toml")).unwrap())
        .with_src(ffi.join("../kernel/src/error.rs"))
        .with_src(ffi.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut generated);
    let header = ffi.join("../include/hewn.h");
    if std::env::var_os("HEWN_BLESS").is_some() {
        std::fs::write(&header, &generated).unwrap();
    }
    assert!(
        std::fs::read(header).unwrap() == generated,
        "include/hewn.h is stale: run `HEWN_BLESS=1 cargo test -p hewn-ffi --test header`"
    );
}
