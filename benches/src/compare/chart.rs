//! The README's chart: a bar for each job, on a logarithmic scale from level with the fastest peer.

use crate::clock::Results;
use crate::tables::{figure, ratios};
use hewn_benches::Heat;

/// Each bar's label, and how the "job, input" of its races start. A race goes to the first bar
/// that takes it.
const HEADLINES: [(&str, &[&str]); 16] = [
    ("Filter", &["Filter"]),
    ("Fracture", &["Fracture"]),
    ("Surface of tetrahedra", &["Tetrahedra"]),
    ("Voronoi cells in space", &["Voronoi cells in space"]),
    ("Voronoi cells in the plane", &["Voronoi"]),
    ("Triangulation", &["Triangulation"]),
    ("Sort and fan", &["Sort"]),
    ("Exact weld", &["Exact weld"]),
    ("A call on 8 points", &["Bounds, 8", "Transform, 8", "Transform with normals and bounds, 8"]),
    ("Bounds", &["Bounds"]),
    ("Transform", &["Transform"]),
    ("Reading files", &["Read"]),
    ("Tree build and refit", &["Tree"]),
    ("Closest point", &["Closest point"]),
    ("Mesh overlap", &["Mesh overlap"]),
    ("Rays", &["Rays"]),
];
const ROW: usize = 24;
const TOP: usize = 64;

struct Bar {
    job: &'static str,
    peer: String,
    mean: f64,
    range: [f64; 2],
}

impl Bar {
    /// Takes the fastest peer on each input, and names the one that is so most often.
    fn new(job: &'static str, heats: &[&Heat]) -> Option<Self> {
        let fastest = |heat| {
            let peers = ratios(heat).filter(|(peer, ..)| peer.name != "memcpy");
            peers.min_by(|a, b| a.1.total_cmp(&b.1))
        };
        let best: Vec<_> = heats.iter().copied().filter_map(fastest).collect();
        let wins = |name: &&String| best.iter().filter(|best| best.0.name == **name).count();
        let peer =
            best.iter().map(|best| &best.0.name).max_by_key(wins)?.split('\'').next()?.into();
        let each = || best.iter().map(|best| best.1);
        let mean = (each().map(f64::ln).sum::<f64>() / best.len() as f64).exp();
        Some(Self { job, peer, mean, range: [each().reduce(f64::min)?, each().reduce(f64::max)?] })
    }

    fn draw(&self, y: usize) -> String {
        let Self { job, peer, mean, range } = self;
        let ([low, high], level, end) = (range.map(x), x(1.0), x(*mean));
        let (left, width) = (level.min(end), (end - level).abs());
        let colour = if *mean < 1.0 { "#e08a5a" } else { "#6aa5d8" };
        format!(
            r##"<g transform="translate(0 {y})"><text x="16" y="4">{job}</text>
<text x="190" y="4" fill="#667">{peer}</text>
<text x="330" y="4" text-anchor="end" font-weight="bold">{}×</text>
<rect x="{left:.0}" y="-8" width="{width:.0}" height="16" fill="{colour}"/>
<path d="M{low:.0} -4v8m0 -4H{high:.0}m0 -4v8" stroke="#223" fill="none"/></g>
"##,
            figure(*mean)
        )
    }
}

fn x(ratio: f64) -> f64 {
    480.0 + 44.0 * ratio.log2().clamp(-3.0, 6.0)
}

pub fn draw(results: &[&Results]) -> String {
    let mut heats: Vec<_> = results.iter().flat_map(|results| &results.heats).collect();
    let bar = |(label, starts): (_, &[&str])| {
        let is_taken = |heat: &mut &Heat| {
            starts.iter().any(|start| format!("{}, {}", heat.job, heat.input).starts_with(start))
        };
        Bar::new(label, &heats.extract_if(.., is_taken).collect::<Vec<_>>())
    };
    let mut bars: Vec<_> = HEADLINES.into_iter().filter_map(bar).collect();
    bars.sort_by(|a, b| b.mean.total_cmp(&a.mean));
    let bottom = TOP + ROW * bars.len();
    let tick = |ratio: f64| {
        let (x, top, label) = (x(ratio), TOP - 4, bottom + 16);
        let colour = if ratio == 1.0 { "#223" } else { "#dde" };
        format!(
            r##"<path d="M{x:.0} {top}V{bottom}" stroke="{colour}"/>
<text x="{x:.0}" y="{label}" text-anchor="middle" fill="#667">{ratio}×</text>
"##
        )
    };
    let ticks = [0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0].map(tick).concat();
    let rows = bars.iter().enumerate().map(|(row, bar)| bar.draw(TOP + ROW * row + ROW / 2));
    let (rows, height) = (rows.collect::<String>(), bottom + 30);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{height}" viewBox="0 0 760 {height}" font-family="sans-serif" font-size="12" fill="#223">
<rect width="760" height="{height}" rx="6" fill="#fff"/>
<text x="16" y="26" font-size="15" font-weight="bold">Hewn's speed as a multiple of the fastest peer's</text>
<text x="16" y="45" fill="#667">One thread. A bar is the geometric mean of a job's inputs, and its line runs from the worst to the best.</text>
{ticks}{rows}</svg>
"##
    )
}
