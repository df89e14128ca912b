//! Rows of numbers in a text file, as editors, scripts and spreadsheets save them.

use crate::failure::{Failure, InFile, Result};
use crate::files;
use std::path::Path;

#[derive(Debug, PartialEq)]
pub struct Row {
    /// Counted from 1.
    pub line: usize,
    pub numbers: Vec<f64>,
}

/// The rows of a file, each of which has one of `widths` finite numbers.
///
/// Spaces, tabs, commas or semicolons part the numbers, and with semicolons a comma is a decimal
/// mark. Blank lines, `#` comments and a first row of headings are skipped.
pub fn read(path: &Path, widths: &[usize]) -> Result<Vec<Row>> {
    parse(&files::read_text(path)?, widths).in_file(path)
}

fn parse(text: &str, widths: &[usize]) -> Result<Vec<Row>> {
    let text = text.replace("\r\n", "\n");
    let mut lines = (1..)
        .zip(text.split(['\n', '\r']).map(fields))
        .filter(|(_, fields)| !fields.is_empty())
        .peekable();
    lines.next_if(|(_, fields)| fields.iter().all(|field| is_heading(field)));
    lines
        .map(|(line, fields)| match numbers(&fields, widths) {
            Ok(numbers) => Ok(Row { line, numbers }),
            Err(reason) => Err(Failure::refused(format_args!("line {line}: {reason}"))),
        })
        .collect()
}

fn fields(line: &str) -> Vec<&str> {
    let line = line.split('#').next().unwrap_or_default();
    let line = line.trim_end_matches([',', ';', ' ', '\t']);
    let fields: Vec<_> = match [';', ','].into_iter().find(|&mark| line.contains(mark)) {
        Some(mark) => line.split(mark).collect(),
        None => line.split_whitespace().collect(),
    };
    fields.into_iter().map(|field| field.trim().trim_matches('"')).collect()
}

fn is_heading(field: &str) -> bool {
    field.starts_with(|first: char| first.is_alphabetic() || "([".contains(first))
        && field.contains(char::is_alphabetic)
        && field.parse::<f64>().is_err()
}

fn numbers(fields: &[&str], widths: &[usize]) -> std::result::Result<Vec<f64>, String> {
    let number = |field: &&str| match field.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ if field.contains([' ', '\t']) => {
            Err("the separators are mixed, or there is a decimal comma without semicolons".into())
        }
        _ => {
            Err(format!("{:?} is not a finite number", field.chars().take(40).collect::<String>()))
        }
    };
    let numbers = fields.iter().map(number).collect::<std::result::Result<Vec<_>, String>>()?;
    if !widths.contains(&numbers.len()) {
        let wanted = widths.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
        return Err(format!("there are {} numbers, not {wanted}", numbers.len()));
    }
    Ok(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_layout_gives_the_same_numbers() {
        for text in [
            "1.5 2 -3\n4 5 6e0",
            "# sites\r\n\r\n 1.5\t2\t-3 # first\r\n+4  5 6.\r\n",
            "x,y,z\n1.5, 2, -3,\n\"4\",\"5\",\"6\"\n,,\n",
            "X (mm);Y (mm);Z (mm)\r1,5;2;-3\r4;5;6\r",
        ] {
            let rows: Vec<_> = parse(text, &[3]).unwrap().into_iter().map(|r| r.numbers).collect();
            assert_eq!(rows, [[1.5, 2.0, -3.0], [4.0, 5.0, 6.0]], "{text:?}");
        }
    }

    #[test]
    fn a_doubtful_row_is_refused_with_its_line() {
        for row in ["1,5 2,5 3,5", "1,,2,3", "1 2", "nan nan nan", "1 2 z", "1e999 0 0", "(1,2,3)"]
        {
            let failure = parse(&format!("\n{row}\n"), &[3, 6]).unwrap_err();
            assert!(format!("{failure:?}").contains("line 2"), "{row}");
        }
    }
}
