//! A temporary folder to run the tool in.

use hewn_testkit::Surface;
use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;

pub const HEWN: &str = env!("CARGO_BIN_EXE_hewn");

pub struct Desk(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub printed: String,
    pub remarks: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write(name, contents);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The sorted names in a folder, hidden ones too.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    pub fn outcome(&self, command: &mut Command) -> Outcome {
        let output = command.current_dir(self.0.path()).output().unwrap();
        let [printed, remarks] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code(), printed, remarks }
    }

    /// Runs the tool with arguments that spaces part, and checks its exit status.
    #[track_caller]
    pub fn expect(&self, status: i32, arguments: &str) -> Outcome {
        let outcome = self.outcome(Command::new(HEWN).args(arguments.split_whitespace()));
        assert_eq!(outcome.status, Some(status), "hewn {arguments}: {outcome:?}");
        outcome
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> Outcome {
        self.expect(0, arguments)
    }

    #[track_caller]
    pub fn info(&self, name: &str) -> Value {
        serde_json::from_str(&self.run(&format!("info --json {name}")).printed).unwrap()
    }
}

/// A surface as the text of an OBJ file.
pub fn obj(surface: &Surface) -> String {
    let vertices = surface.positions.iter().map(|[x, y, z]| format!("v {x:?} {y:?} {z:?}\n"));
    let face = |[a, b, c]: [u32; 3]| format!("f {} {} {}\n", a + 1, b + 1, c + 1);
    vertices.chain(surface.triangles.iter().copied().map(face)).collect()
}

pub fn cube() -> String {
    obj(&hewn_testkit::shapes::gridded_box(1, 1, 1))
}

/// Two tetrahedra of volume 1/6 that share a face. The second is inverted.
pub const TWO_TETRAHEDRA: &str = "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n\
    $Nodes\n5\n1 0 0 0\n2 1 0 0\n3 0 1 0\n4 0 0 1\n5 0 0 -1\n$EndNodes\n\
    $Elements\n2\n1 4 2 0 1 1 2 3 4\n2 4 2 0 1 1 2 3 5\n$EndElements\n";
