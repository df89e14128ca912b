//! The results as Markdown. A figure that misses its target is bold.

use crate::clock::Results;
use hewn_benches::{Budget, Entrant, Heat, Role};

/// Each table with its name. One without rows is empty.
pub fn all(results: &[&Results]) -> [(&'static str, String); 4] {
    let heats = || results.iter().flat_map(|results| &results.heats);
    let budgets = results.iter().flat_map(|results| &results.budgets).map(budget);
    let solos: Vec<_> = heats().filter(|h| h.entrants.len() == 1 && h.limit.is_none()).collect();
    [
        ("peers", table("Job | Input | Hewn | Speed against each peer (target)", peers(heats()))),
        ("budgets", table("What | Measured | Limit", budgets.chain(heats().filter_map(deadline)))),
        (
            "paths",
            table(
                "Job | Path | Time against the tuned path | For each byte (limit)",
                heats().flat_map(paths),
            ),
        ),
        ("others", table("Operation | Input and time", others(&solos))),
    ]
}

/// Hewn's speed as a multiple of each peer's, with the target.
pub fn ratios(heat: &Heat) -> impl Iterator<Item = (&Entrant, f64, Option<f64>)> {
    heat.entrants.iter().filter_map(|peer| match peer.role {
        Role::Peer { target } => {
            Some((peer, peer.nanoseconds / heat.entrants[0].nanoseconds, target))
        }
        _ => None,
    })
}

/// With two or three digits that matter.
pub fn figure(value: f64) -> String {
    let decimals = [10.0, 1.0].iter().filter(|&&limit| value < limit).count();
    format!("{value:.decimals$}")
}

fn table(head: &str, rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|row| format!("| {row} |\n")).collect();
    let rule = " --- |".repeat(head.split('|').count());
    if rows.is_empty() { rows } else { format!("| {head} |\n|{rule}\n{rows}") }
}

fn bold_if(is_missed: bool, text: String) -> String {
    if is_missed { format!("**{text}**") } else { text }
}

fn time(heat: &Heat, nanoseconds: f64) -> String {
    let units = [(1e6, "ms"), (1e3, "µs")];
    let (scale, unit) = units.into_iter().find(|unit| nanoseconds >= unit.0).unwrap_or((1.0, "ns"));
    format!("{} {unit}/{}", figure(nanoseconds / scale), heat.unit)
}

fn peers<'a>(heats: impl Iterator<Item = &'a Heat>) -> impl Iterator<Item = String> {
    let cell = |(peer, ratio, target): (&Entrant, f64, Option<f64>)| {
        let mark = if peer.is_right { "" } else { "†" };
        let text = format!("{}{mark} {}×", peer.name, figure(ratio));
        target.map_or(text.clone(), |aim| format!("{} ({aim})", bold_if(ratio < aim, text)))
    };
    heats.filter(|heat| ratios(heat).next().is_some()).map(move |heat| {
        let cells: Vec<_> = ratios(heat).map(cell).collect();
        let own = time(heat, heat.entrants[0].nanoseconds);
        format!("{} | {} | {own} | {}", heat.job, heat.input, cells.join(", "))
    })
}

fn budget(Budget { name, value, limit, unit }: &Budget) -> String {
    let measured = bold_if(value > limit, format!("{} {unit}", figure(*value)));
    format!("{name} | {measured} | {limit} {unit}")
}

fn deadline(heat: &Heat) -> Option<String> {
    let (name, unit) = (format!("{}, {}", heat.job, heat.input), format!("ns/{}", heat.unit));
    Some(budget(&Budget { name, value: heat.entrants[0].nanoseconds, limit: heat.limit?, unit }))
}

fn paths(heat: &Heat) -> impl Iterator<Item = String> {
    heat.entrants.iter().filter_map(|path| {
        let Role::Path { bytes, limit } = path.role else { return None };
        let whole = path.nanoseconds / heat.entrants[0].nanoseconds;
        let cost = whole / bytes;
        let cost = bold_if(cost > limit, format!("{}×", figure(cost)));
        let own = figure(whole);
        Some(format!("{}, {} | {} | {own}× | {cost} ({limit})", heat.job, heat.input, path.name))
    })
}

/// A row for each job, with all its inputs.
fn others(heats: &[&Heat]) -> impl Iterator<Item = String> {
    let is_first = |&(k, heat): &(usize, &&Heat)| heats[..k].iter().all(|h| h.job != heat.job);
    heats.iter().enumerate().filter(is_first).map(|(_, first)| {
        let cell =
            |heat: &&Heat| format!("{}: {}", heat.input, time(heat, heat.entrants[0].nanoseconds));
        let cells: Vec<_> = heats.iter().filter(|heat| heat.job == first.job).map(cell).collect();
        format!("{} | {}", first.job, cells.join("; "))
    })
}
