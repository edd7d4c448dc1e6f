//! Tables for the terminal.

use std::fmt;

/// Rows of text in columns. Words line up on the left, and the numbers after them on the right.
pub(crate) struct Table<const N: usize> {
    word_columns: usize,
    rows: Vec<[String; N]>,
}

impl<const N: usize> Table<N> {
    pub(crate) fn new(word_columns: usize, heading: [&str; N]) -> Self {
        Self { word_columns, rows: vec![heading.map(String::from)] }
    }

    pub(crate) fn row(&mut self, cells: [&dyn fmt::Display; N]) {
        self.rows.push(cells.map(ToString::to_string));
    }
}

impl<const N: usize> fmt::Display for Table<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: [usize; N] = std::array::from_fn(|column| {
            self.rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
        });
        for row in &self.rows {
            let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
                match column < self.word_columns {
                    true => format!("  {cell:<width$}"),
                    false => format!("  {cell:>width$}"),
                }
            });
            writeln!(f, "{}", cells.collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

/// A count with commas between its thousands.
pub(crate) fn count(number: u64) -> impl fmt::Display {
    indicatif::HumanCount(number)
}

/// A count of things: `1 tick`, `2,000 ticks`.
pub(crate) fn counted(number: u64, thing: &str) -> String {
    format!("{} {thing}{}", count(number), if number == 1 { "" } else { "s" })
}
