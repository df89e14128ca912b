//! Builds the libraries with cargo, and programs with the system's compilers.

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

/// The folder of the static, the shared and the Rust libraries.
static LIBRARIES: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    for arguments in
        ["rustc -p hewn-ffi --crate-type staticlib,cdylib", "build -p hewn-kernel -p hewn-formats"]
    {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments.split(' ')).arg("--target-dir").arg(target).current_dir(root());
        run(&mut cargo).unwrap_or_else(|log| panic!("{log}"));
    }
    target.join("debug")
});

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
        Linkage::Static => compiler.arg(LIBRARIES.join("libhewn.a")).args(["-ldl", "-Wl,-S"]),
        Linkage::Shared => compiler.arg(LIBRARIES.join(format!("{DLL_PREFIX}hewn{DLL_SUFFIX}"))),
    };
    compiler.args(["-pthread", "-lm"]);
    compiler
}

fn rustc(source: &Path) -> Command {
    let mut rustc = compiler("RUSTC", "rustc");
    rustc.args(["--edition=2024", "--crate-name=example", "-Dwarnings", "-Cstrip=debuginfo"]);
    for name in ["hewn_kernel", "hewn_formats"] {
        rustc.arg(format!("--extern={name}={}/lib{name}.rlib", LIBRARIES.display()));
    }
    rustc.arg("-L").arg(LIBRARIES.join("deps")).arg(source);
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
