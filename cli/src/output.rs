//! What the tool prints: results as text or JSON, and remarks.

use crate::failure::{InFile, Result};
use serde_json::Value;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

/// Writes to the standard output. A reader that has gone, as `head` does, is no failure.
pub fn print(contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    let mut out = BufWriter::new(io::stdout().lock());
    match contents(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error).in_file("the standard output".as_ref())
        }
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

/// A line for each field. One that is an object gets a line for each field of its own.
fn table(out: &mut dyn Write, report: &Value) -> io::Result<()> {
    let width = fields(report).map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, value) in fields(report) {
        let inner = fields(value).map(|(name, value)| format!("{name}: {}", words(value)));
        let inner = inner.reduce(|above, line| format!("{above}\n{:width$}  {line}", ""));
        writeln!(out, "{name:width$}  {}", inner.unwrap_or_else(|| words(value)))?;
    }
    Ok(())
}

fn fields(object: &Value) -> impl Iterator<Item = (String, &Value)> {
    let present = object.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    present.map(|(name, value)| (name.replace('_', " "), value))
}

fn words(value: &Value) -> String {
    let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    match value {
        Value::String(text) => text.replace(char::is_control, "\u{fffd}"),
        Value::Bool(answer) => if *answer { "yes" } else { "no" }.into(),
        Value::Number(number) if number.is_f64() => rounded(number.as_f64().unwrap_or_default()),
        Value::Array(items) if items.first().is_some_and(Value::is_number) => {
            format!("({})", list(items.iter().map(words).collect()))
        }
        Value::Array(items) => list(items.iter().map(words).collect()),
        Value::Object(_) => {
            list(fields(value).map(|(name, value)| format!("{name} {}", words(value))).collect())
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
