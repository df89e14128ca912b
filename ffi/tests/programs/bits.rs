//! The program in `c_examples/bits`, which calls every function and hashes the results.

use crate::files_in;
use crate::toolchain::{build_c, root};
use std::fs;
use std::process::Command;

const REPIN: &str = "HEWN_BLESS=1 cargo test -p hewn-ffi --test programs bits";

#[test]
fn every_function_gives_the_pinned_bits() {
    let folder = root().join("c_examples/bits");
    let program = build_c("bits", &files_in(&folder, &["c"])).unwrap_or_else(|log| panic!("{log}"));
    let output = Command::new(program).output().unwrap();
    let [hashes, calls] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{}\n{hashes}{calls}", output.status);

    let header = fs::read_to_string(root().join("include/hewn.h")).unwrap();
    let left_out: Vec<_> = (header.lines().filter(|line| !line.starts_with("//")))
        .filter_map(|line| Some(&line[line.find("hewn_")?..line.find('(')?]))
        .filter(|&name| name != "hewn_fault" && !calls.split_whitespace().any(|it| it == name))
        .collect();
    assert!(left_out.is_empty(), "c_examples/bits never calls {left_out:?}");

    let pinned = folder.join("pinned.txt");
    if std::env::var_os("HEWN_BLESS").is_some() {
        fs::write(&pinned, &hashes).unwrap();
    }
    let pinned = fs::read_to_string(pinned).unwrap();
    let changed: Vec<_> = hashes.lines().filter(|line| !pinned.contains(line)).collect();
    assert!(hashes == pinned, "these changed: {changed:#?}\nIf they were meant to, run `{REPIN}`");
}
