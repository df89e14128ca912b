//! Every exported function, called as a C host would: rightly, and then wrongly in every way.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "these tests play the C host")]

#[macro_use]
mod harness;

mod complex;
mod contact;
mod filter;
mod formats;
mod fracture;
mod limits;
mod math;
mod mesh;
mod polygon;
mod query;
mod scene;
mod shape;
mod threads;
mod version;
mod view;
mod weld;

#[test]
fn every_exported_function_is_tested() {
    let ffi = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |path: std::path::PathBuf| std::fs::read_to_string(path).unwrap_or_default();
    let files = std::fs::read_dir(ffi.join("tests/abi")).unwrap();
    let tests: String = files.map(|file| read(file.unwrap().path())).collect();
    let tests: String = tests.split_whitespace().collect();
    let header = read(ffi.join("../include/hewn.h"));
    let untested: Vec<_> = (header.lines())
        .filter(|line| !line.starts_with("//") && !line.contains("hewn_fault"))
        .filter_map(|line| Some((line, &line[line.find("hewn_")?..=line.find('(')?])))
        .filter(|(line, name)| {
            let sweeps = if line.starts_with("HewnStatus") { "=>" } else { "" };
            !tests.contains(&format!("{sweeps}{name}"))
        })
        .map(|(_, name)| name)
        .collect();
    assert!(untested.is_empty(), "missing from the sweeps: {untested:?}");
}
