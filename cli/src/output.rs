//! What the tool prints: results as text or JSON, and remarks.

use crate::failure::Result;
use serde_json::Value;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

/// Writes to the standard output. A reader that has gone, as `head` does, is no failure.
pub fn print(contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    let mut out = BufWriter::new(io::stdout().lock());
    match contents(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Writes a line to the standard error.
pub fn remark(message: impl Display) {
    // With the standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "hewn: {message}");
}

/// Prints an object as one line of JSON, or as a table of its fields.
pub fn report(fields: &Value, as_json: bool) -> Result {
    print(|out| if as_json { writeln!(out, "{fields}") } else { table(out, fields) })
}

fn table(out: &mut dyn Write, fields: &Value) -> io::Result<()> {
    let fields = fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let width = fields.clone().map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, value) in fields {
        writeln!(out, "{:width$}  {}", name.replace('_', " "), words(value))?;
    }
    Ok(())
}

fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.replace(char::is_control, "\u{fffd}"),
        Value::Bool(answer) => if *answer { "yes" } else { "no" }.into(),
        Value::Number(number) if number.is_f64() => rounded(number.as_f64().unwrap_or_default()),
        Value::Array(items) if items.is_empty() => "none".into(),
        Value::Array(items) => {
            let list = items.iter().map(words).collect::<Vec<_>>().join(", ");
            if items[0].is_number() { format!("({list})") } else { list }
        }
        other => other.to_string(),
    }
}

/// Seven significant digits, with an exponent only for very large and very small numbers.
fn rounded(number: f64) -> String {
    let rounded = format!("{number:.6e}").parse().unwrap_or(number) + 0.0;
    match rounded == 0.0 || (1e-6..1e12).contains(&rounded.abs()) {
        true => rounded.to_string(),
        false => format!("{rounded:e}"),
    }
}
