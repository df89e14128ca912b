//! The arguments that several commands share.

use crate::failure::{Failure, InFile, Result};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Parses `N` finite numbers with commas between them, as a `value_parser`.
pub fn numbers<const N: usize>(text: &str) -> std::result::Result<[f64; N], String> {
    let finite = |field: &str| field.trim().parse().ok().filter(|n: &f64| n.is_finite());
    let numbers: Option<Vec<f64>> = text.split(',').map(finite).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("expected {N} numbers with commas between them"))
}

/// Parses one factor for all three axes, or one for each.
pub fn factors(text: &str) -> std::result::Result<[f64; 3], String> {
    numbers(text).map(|[all]| [all; 3]).or_else(|_| numbers(text))
}

/// `IN OUT`, or `IN... FOLDER`.
#[derive(clap::Args)]
pub struct Files {
    /// The meshes to read: .obj, .stl, .ply or .msh
    #[arg(value_name = "IN", required = true)]
    inputs: Vec<PathBuf>,
    /// The file to write, or a folder that gets a file named after each input
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

impl Files {
    /// The last path is the output. `None` if no input comes before it.
    pub fn from_paths(paths: &[PathBuf]) -> Option<Self> {
        let (output, inputs) = paths.split_last().filter(|(_, inputs)| !inputs.is_empty())?;
        Some(Self { inputs: inputs.to_vec(), output: output.clone() })
    }

    /// Runs `job` on each input and its output. Files in a folder get `extension`, or keep theirs.
    pub fn each(
        &self,
        extension: Option<&str>,
        mut job: impl FnMut(&Path, &Path) -> Result,
    ) -> Result {
        let outputs = self.outputs(extension)?;
        let mut outputs = outputs.iter();
        each(&self.inputs, |input| job(input, outputs.next().expect("one for each input")))
    }

    pub fn is_into_folder(&self) -> bool {
        self.output.to_string_lossy().ends_with(std::path::is_separator) || self.output.is_dir()
    }

    fn outputs(&self, extension: Option<&str>) -> Result<Vec<PathBuf>> {
        if !self.is_into_folder() {
            return self.only_output(extension).map(|output| vec![output]);
        }
        let named_after = |input: &PathBuf| {
            let output = self.output.join(input.file_name().unwrap_or_default());
            extension.map_or_else(|| output.clone(), |extension| output.with_extension(extension))
        };
        let outputs: Vec<_> = self.inputs.iter().map(named_after).collect();
        self.check_distinct(&outputs)?;
        std::fs::create_dir_all(&self.output).in_file(&self.output)?;
        Ok(outputs)
    }

    fn only_output(&self, extension: Option<&str>) -> Result<PathBuf> {
        let given = self.output.extension().unwrap_or_default();
        let complaint = match extension {
            _ if self.inputs.len() > 1 => "several inputs need a folder, such as out/".into(),
            Some(wanted) if !given.eq_ignore_ascii_case(wanted) => {
                format!("the name must end in .{wanted}")
            }
            _ => return Ok(self.output.clone()),
        };
        Err(Failure::usage(complaint)).in_file(&self.output)
    }

    /// A name that the tool chose must not land on an input or on another result.
    fn check_distinct(&self, outputs: &[PathBuf]) -> Result {
        let inputs: HashSet<_> = self.inputs.iter().flat_map(|path| path.canonicalize()).collect();
        let mut taken = HashSet::new();
        for output in outputs {
            if output.canonicalize().is_ok_and(|path| inputs.contains(&path)) {
                return Err(Failure::usage("this would replace an input")).in_file(output);
            }
            // Many file systems ignore case.
            if !taken.insert(output.to_string_lossy().to_lowercase()) {
                return Err(Failure::usage("two inputs would be written here")).in_file(output);
            }
        }
        Ok(())
    }
}

/// Runs `job` on each input. One that fails is reported and does not stop the rest.
pub fn each(inputs: &[PathBuf], mut job: impl FnMut(&Path) -> Result) -> Result {
    if let [input] = inputs {
        return job(input).in_file(input);
    }
    let failures = inputs.iter().filter_map(|input| job(input).in_file(input).err());
    let mut failures: Vec<_> = failures.inspect(Failure::tell).collect();
    let summary = format!("{} of {} files failed", failures.len(), inputs.len());
    failures.pop().map_or(Ok(()), |last| Err(last.reworded(summary)))
}
