//! The committed header and C# declarations are the ones that the source gives.

mod csharp;

use std::path::PathBuf;

fn in_crate(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap()).join(path)
}

fn parse() -> cbindgen::Bindings {
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(in_crate("cbindgen.toml")).unwrap())
        .with_src(in_crate("../kernel/src/error.rs"))
        .with_src(in_crate("src/lib.rs"))
        .generate()
        .unwrap()
}

fn header() -> String {
    let mut text = Vec::new();
    parse().write(&mut text);
    String::from_utf8(text).unwrap()
}

fn assert_fresh(path: &str, generated: &[u8]) {
    let file = in_crate("..").join(path);
    if std::env::var_os("HEWN_BLESS").is_some() {
        std::fs::write(&file, generated).unwrap();
    }
    assert!(
        std::fs::read(file).unwrap() == generated,
        "{path} is stale: run `HEWN_BLESS=1 cargo test -p hewn-ffi --test header`"
    );
}

#[test]
fn the_header_is_fresh() {
    assert_fresh("include/hewn.h", header().as_bytes());
}

#[test]
fn the_csharp_declarations_are_fresh() {
    for (name, text) in csharp::files(&parse()) {
        assert_fresh(&format!("unity/Runtime/Core/Generated/{name}"), text.as_bytes());
    }
}

#[test]
fn the_header_defines_each_type_that_it_mentions() {
    let header = header();
    let mut types = (header.split(|letter: char| !letter.is_alphanumeric()))
        .filter(|word| word.starts_with("Hewn") && *word != "Hewn");
    let is_defined = |name: &str| {
        header.contains(&format!(" {name};")) || header.contains(&format!("(*{name})"))
    };
    assert_eq!(types.find(|name| !is_defined(name)), None, "list it in cbindgen.toml");
}
