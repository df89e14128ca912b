//! The peers that are not crates. `benches/compare` installs them and names them in the
//! environment, and without it they stay out of the races.

use crate::Runner;
use serde_json::Value;
use std::ffi::c_void;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

type Point = [f32; 3];

/// Declares the functions of `benches/peers/*.cpp`.
macro_rules! native {
    ($($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Native {
            _library: libloading::Library,
            $($name: unsafe extern "C" fn($($type),*) $(-> $result)?,)*
        }

        impl Native {
            fn load() -> Option<Self> {
                let library = crate::abi::load("HEWN_PEERS")?;
                // SAFETY: the declarations match the C++ sources.
                $(let $name = *unsafe { library.get(stringify!($name)) }.expect("it is built");)*
                Some(Self { _library: library, $($name),* })
            }

            $(pub fn $name(&self, $($argument: $type),*) $(-> $result)? {
                // SAFETY: the races describe their buffers truthfully.
                unsafe { (self.$name)($($argument),*) }
            })*
        }
    };
}

native! {
    cgal_filter(corners: *mut [f64; 3], positions: *const Point, vertices: usize,
        triangles: *const [u32; 3], count: usize, cosine: f64) -> usize;
    embree_create(positions: *const Point, vertices: usize, triangles: *const [u32; 3],
        count: usize, quality: u32, flags: u32) -> *mut c_void;
    embree_update(tree: *mut c_void);
    embree_destroy(tree: *mut c_void);
    embree_rays(reaches: *mut f32, tree: *mut c_void, rays: *const [Point; 2], count: usize);
    embree_packets(reaches: *mut f32, tree: *mut c_void, rays: *const [Point; 2], count: usize);
    embree_closest(distances: *mut f32, tree: *mut c_void, points: *const Point, count: usize);
    eigen_bounds(bounds: *mut [Point; 2], points: *const Point, count: usize);
    eigen_points(out: *mut Point, points: *const Point, count: usize, matrix: *const f32);
    eigen_normals(out: *mut Point, normals: *const Point, count: usize, matrix: *const f32);
    glm_bounds(bounds: *mut [Point; 2], points: *const Point, count: usize);
    glm_points(out: *mut Point, points: *const Point, count: usize, matrix: *const f32);
    glm_normals(out: *mut Point, normals: *const Point, count: usize, matrix: *const f32);
    sorted_fans(triangles: *mut [u32; 3], points: *const [f32; 2], sizes: *const u32, count: usize);
    voro_cells(volumes: *mut f64, sites: *const [f64; 3], count: usize);
}

/// The C++ peers.
pub fn native() -> Option<&'static Native> {
    static NATIVE: LazyLock<Option<Native>> = LazyLock::new(Native::load);
    NATIVE.as_ref()
}

/// A program that answers each line with a line, and a number of runs with their seconds.
pub struct Remote {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Remote {
    pub fn start(command: &mut Command) -> Self {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self { answers: BufReader::new(child.stdout.take().expect("it is piped")), child }
    }

    fn ask(&mut self, question: impl ToString) -> String {
        let (input, mut answer) = (self.child.stdin.as_mut().expect("it is piped"), String::new());
        input.write_all((question.to_string() + "\n").as_bytes()).expect("the program is running");
        self.answers.read_line(&mut answer).expect("the program is running");
        answer
    }

    pub fn runner(mut self) -> Runner<'static> {
        Box::new(move |times| {
            Duration::from_secs_f64(self.ask(times).trim().parse().expect("it answers in seconds"))
        })
    }
}

impl Drop for Remote {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        _ = self.child.wait();
    }
}

/// Starts a job of `benches/peers/wheels.py`, and checks its answer for each item.
pub fn python<T>(
    job: &str,
    items: &[T],
    describe: impl Fn(&T) -> Value,
    mut is_right: impl FnMut(&T, &[f64]) -> bool,
) -> Option<(Runner<'static>, bool)> {
    let mut command = Command::new(std::env::var_os("HEWN_PYTHON")?);
    let mut remote = Remote::start(command.args(["-c", include_str!("../peers/wheels.py"), job]));
    let answers = remote.ask(items.iter().map(describe).collect::<Value>());
    let answers: Vec<Vec<f64>> = serde_json::from_str(&answers).expect("it answers in JSON");
    let wrong = items.iter().zip(&answers).filter(|(item, answer)| !is_right(item, answer)).count();
    Some((remote.runner(), wrong == 0))
}
