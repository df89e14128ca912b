//! Builds the libraries with cargo, and programs with the system's compilers.

use serde_json::Value;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

#[derive(Clone, Copy)]
pub enum Linkage {
    Static,
    Shared,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Where programs are built, and the folder that they run in.
pub fn scratch() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("programs");
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// The files that cargo makes for the static and the shared library, and for each crate in them.
static ARTIFACTS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["rustc", "-p", "hewn-ffi", "--crate-type", "staticlib,cdylib", "--target-dir"]);
    cargo.arg(target).arg("--message-format=json-render-diagnostics").current_dir(root());
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let files = |message: Value| serde_json::from_value::<Vec<_>>(message["filenames"].clone());
    messages.flat_map(|message| files(message.unwrap()).unwrap_or_default()).collect()
});

fn artifacts(start: &str) -> impl Iterator<Item = &'static PathBuf> {
    ARTIFACTS
        .iter()
        .filter(move |file| file.file_name().unwrap().to_str().unwrap().starts_with(start))
}

/// Fails with the command and all that it printed.
pub fn build_and_run(source: &Path, linkage: Linkage) -> Result<(), String> {
    let program = scratch().join(source.file_name().unwrap()).with_added_extension("out");
    let mut compiler = match source.extension().and_then(|extension| extension.to_str()) {
        Some("c") => c_family(compiler("CC", "cc"), "-std=c99", source, linkage),
        Some("cpp") => c_family(compiler("CXX", "c++"), "-std=c++17", source, linkage),
        _ => rustc(source),
    };
    run(compiler.arg("-o").arg(&program))?;
    run(Command::new(program).current_dir(scratch()))
}

/// Builds a C program of several files, with no arithmetic fused, against the shared library.
pub fn build_c(name: &str, sources: &[PathBuf]) -> Result<PathBuf, String> {
    let program = scratch().join(name);
    let mut compiler = compiler("CC", "cc");
    compiler.args(["-ffp-contract=off", "-o"]).arg(&program).args(&sources[1..]);
    run(&mut c_family(compiler, "-std=c99", &sources[0], Linkage::Shared)).map(|()| program)
}

/// The command in an environment variable, which may hold flags too.
fn compiler(variable: &str, usual: &str) -> Command {
    let words = std::env::var(variable).unwrap_or(usual.into());
    let mut words = words.split_whitespace();
    let mut compiler = Command::new(words.next().unwrap_or(usual));
    compiler.args(words);
    compiler
}

fn c_family(mut compiler: Command, standard: &str, source: &Path, linkage: Linkage) -> Command {
    compiler.args([standard, "-Wall", "-Wextra", "-Werror", "-pedantic"]);
    // libm goes first, or the archive's private copies of its functions would be picked.
    compiler.arg("-I").arg(root().join("include")).arg(source).arg("-lm");
    match linkage {
        // Leaving out the debug information makes the link several times faster.
        Linkage::Static => compiler.args(artifacts("libhewn.a")).args(["-ldl", "-Wl,-S"]),
        Linkage::Shared => compiler.args(artifacts(&format!("{DLL_PREFIX}hewn{DLL_SUFFIX}"))),
    };
    compiler.args(["-pthread", "-lm"]);
    compiler
}

fn rustc(source: &Path) -> Command {
    let mut rustc = compiler("RUSTC", "rustc");
    rustc.args(["--edition=2024", "--crate-name=example", "-Dwarnings", "-Cstrip=debuginfo"]);
    for name in ["hewn_kernel", "hewn_formats"] {
        let crate_files = format!("lib{name}-");
        rustc.args(
            artifacts(&crate_files).map(|file| format!("--extern={name}={}", file.display())),
        );
    }
    let folders = ARTIFACTS.iter().map(|file| file.parent().unwrap().display());
    rustc.args(folders.map(|folder| format!("-Ldependency={folder}"))).arg(source);
    rustc
}

fn run(command: &mut Command) -> Result<(), String> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if !output.status.success() {
        return Err(format!("{command:?}: {}\n{printed}", output.status));
    }
    print!("{printed}");
    Ok(())
}
