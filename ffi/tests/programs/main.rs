//! Compiles and runs the programs in `c_examples`, the README and the manual.
//!
//! A program passes by exiting with 0. `HEWN_PROGRAM=text` runs only those whose name holds the
//! text, and `CC` and `CXX` choose the compilers.

#![cfg(unix)]

mod bits;
mod toolchain;

use std::fs;
use std::path::{Path, PathBuf};
use toolchain::{Linkage, build_and_run, root, scratch};

#[test]
fn the_examples_run() {
    run_all(files_in(&root().join("c_examples"), &["c", "cpp"]), Linkage::Static);
}

#[test]
fn the_c_and_cpp_tests_pass_with_the_shared_library() {
    run_all(files_in(&root().join("c_examples/tests"), &["c", "cpp"]), Linkage::Shared);
}

#[test]
fn the_programs_in_the_manual_run() {
    let mut pages = files_in(root(), &["md"]);
    pages.extend(files_in(&root().join("docs"), &["md"]));
    run_all(pages.iter().flat_map(|page| extract_programs(page)).collect(), Linkage::Shared);
}

fn run_all(sources: Vec<PathBuf>, linkage: Linkage) {
    assert!(!sources.is_empty(), "no program was found");
    let wanted = std::env::var("HEWN_PROGRAM").unwrap_or_default();
    let failures: Vec<_> = (sources.iter())
        .filter(|source| source.file_name().unwrap().to_string_lossy().contains(&wanted))
        .filter_map(|source| build_and_run(source, linkage).err())
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_wanted =
        |file: &PathBuf| extensions.iter().any(|e| file.extension() == Some(e.as_ref()));
    let mut files: Vec<_> = files.filter(is_wanted).collect();
    files.sort();
    files
}

/// Saves each block fenced as exactly `c`, `cpp` or `rust` that has a `main`. It is named by its
/// page and line, and its lines keep their numbers.
fn extract_programs(page: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(page).unwrap();
    let mut lines = (1..).zip(text.lines());
    let mut programs = Vec::new();
    while let Some((number, fence)) = lines.find(|(_, line)| line.starts_with("```")) {
        let block = lines.by_ref().take_while(|(_, line)| !line.starts_with("```"));
        let code: String = block.flat_map(|(_, line)| [line, "\n"]).collect();
        let extension = match &fence[3..] {
            language @ ("c" | "cpp") if code.contains("int main(") => language,
            "rust" if code.contains("fn main(") => "rs",
            _ => continue,
        };
        let name = page.file_stem().unwrap().display();
        let source = scratch().join(format!("{name}-{number}.{extension}"));
        fs::write(&source, "\n".repeat(number) + &code).unwrap();
        programs.push(source);
    }
    programs
}
