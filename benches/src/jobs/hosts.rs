//! Hewn from other programs, which `benches/compare` builds in the folder `HEWN_HOSTS`.

use super::files::Desk;
use crate::inputs::Input;
use crate::peers::Remote;
use crate::{Bench, Role};
use hewn::*;
use hewn_testkit::shapes::bumpy_torus;
use std::path::{Path, PathBuf};
use std::process::Command;

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

fn calls(bench: &mut Bench, folder: &Path) {
    let start = |language: &'static str| {
        move |_| {
            Some((Remote::start(Command::new(folder.join("calls")).arg(language)).runner(), true))
        }
    };
    bench
        .race("Bounds", &Input::one("8 points, from C", ()), "call", |()| 1)
        .remote("Hewn", Role::Hewn, start("c"))
        .remote("through `hewn.hpp`", Role::Path { bytes: 1.0, limit: 2.0 }, start("c++"))
        .run();
}

fn haptics(bench: &mut Bench, folder: &Path) {
    let report = output(&mut Command::new(folder.join("haptics")));
    let median = report.split_whitespace().skip_while(|word| *word != "median").nth(1);
    let median: f64 = median.and_then(|word| word.parse().ok()).expect("it prints its median");
    bench.budget("The median tick of `haptics.c`, refit included", 1e3 * median, 300.0, "µs");
}

fn tool(bench: &mut Bench, folder: &Path) {
    let (desk, surface) = (Desk::new(), bumpy_torus(1000, 250));
    let (from, to) = (folder.join("torus.obj"), folder.join("torus.ply"));
    let input =
        Input::one("500k triangles", desk.file(&surface, HEWN_FORMAT_OBJ, true)).with_paths();
    std::fs::write(&from, &input.items[0].bytes).expect("the build folder takes files");
    bench
        .race("OBJ to PLY in memory", &input, "triangle", |_| surface.triangles.len())
        .hewn(|file, _| {
            let complex = desk.read(file);
            desk.write(complex, HEWN_FORMAT_PLY, false);
            call!(hewn_complex_destroy(desk.store, complex));
        })
        .path("the tool, from file to file", 1.0, |_, _| {
            output(Command::new(folder.join("../release/hewn")).arg("convert").args([&from, &to]));
        })
        .run();
}

pub fn run(bench: &mut Bench) {
    if let Some(folder) = std::env::var_os("HEWN_HOSTS").map(PathBuf::from) {
        [calls, haptics, tool].iter().for_each(|race| race(bench, &folder));
    }
}
