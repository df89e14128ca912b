//! Times Hewn beside its peers. `benches/compare` builds and starts it.

mod chart;
mod clock;
mod tables;

use clap::Parser;
use clock::{Interleaved, Results};
use hewn_benches::{Bench, Files, JOBS};
use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};

/// Checks and times Hewn beside its peers, and prints the results as Markdown.
#[derive(Parser)]
#[command(name = "benches/compare", after_help = "A first argument of --built skips the build.")]
struct Arguments {
    /// The jobs to run, or else all of them
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(JOBS.iter().map(|job| job.0)))]
    jobs: Vec<String>,
    /// Real inputs: meshes and JSON outlines. A folder's files are timed together
    #[arg(long, num_args = 1.., value_name = "PATH")]
    files: Vec<PathBuf>,
    /// Run only the races whose "job, input" contains this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Check the answers and time nothing, as under a profiler
    #[arg(long)]
    check: bool,
    /// Rewrite docs/performance.md and docs/speed.svg from the latest whole run of each job
    #[arg(long, conflicts_with_all = ["only", "check"])]
    write: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { jobs, files, only, check, write } = Arguments::parse();
    let files = &Files::read(&files).map_err(|error| format!("--files: {error}"))?;
    let record = std::env::current_exe()?.with_file_name("results.json");
    let kept = std::fs::read(&record).ok().and_then(|json| serde_json::from_slice(&json).ok());
    let mut latest: BTreeMap<String, Results> = kept.unwrap_or_default();
    let chosen: Vec<_> = JOBS
        .iter()
        .filter(|job| jobs.is_empty() || jobs.iter().any(|name| name == job.0))
        .collect();
    for (name, job) in &chosen {
        eprintln!("{name}");
        let mut clock = Interleaved::new(only.clone().unwrap_or_default(), !check);
        job(&mut Bench { clock: &mut clock, files });
        latest.insert((*name).into(), clock.results);
    }
    let results: Vec<_> = chosen.iter().map(|job| &latest[job.0]).collect();
    tables::all(&results).iter().for_each(|(_, table)| println!("{table}"));
    if only.is_none() && !check {
        std::fs::write(&record, serde_json::to_vec(&latest)?)?;
    }
    if write {
        let of = |name: &str| latest.get(name).ok_or(format!("the job {name} has not been run"));
        publish(&JOBS.iter().map(|job| of(job.0)).collect::<Result<Vec<_>, _>>()?)?;
    }
    Ok(())
}

/// Puts each table between its two comments in the manual, and draws the chart.
fn publish(results: &[&Results]) -> Result<(), Box<dyn Error>> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let mut page = std::fs::read_to_string(docs.join("performance.md"))?;
    for (name, table) in tables::all(results).into_iter().chain([("machine", machine()?)]) {
        let (open, close) = (format!("<!-- {name} -->\n"), format!("<!-- /{name} -->"));
        let (start, end) = page.find(&open).zip(page.find(&close)).ok_or(format!("no {open}"))?;
        page.replace_range(start + open.len()..end, &table);
    }
    std::fs::write(docs.join("performance.md"), page)?;
    Ok(std::fs::write(docs.join("speed.svg"), chart::draw(results))?)
}

fn machine() -> std::io::Result<String> {
    let info = std::fs::read_to_string("/proc/cpuinfo")?;
    let field = |name: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map_or("unknown", |(_, value)| value.trim())
    };
    let has = |flag: &&str| field("flags").split(' ').any(|found| found.eq_ignore_ascii_case(flag));
    let vectors = ["AVX512F", "AVX2", "SSE2"].into_iter().find(has).unwrap_or("its own vectors");
    let (name, family, model) = (field("model name"), field("cpu family"), field("model"));
    Ok(format!(
        "Measured on one core of: {name} (family {family}, model {model}) with {vectors}, Linux.\n"
    ))
}
