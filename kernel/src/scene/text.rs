//! Steps, cycles and the whole graph as text.

use super::graph::EARLIER;
use super::steps::Step;
use super::table::slot_of;
use super::{Owner, Scene, StepId};
use crate::Result;
use core::fmt::{self, Display, Write};

impl<T: Copy> Scene<'_, T> {
    /// A step's name after its owner's, as in "cloth.solve" or "cloth+floor.detect".
    pub fn label(&self, step: StepId) -> Result<impl Display> {
        let step = self.graph.steps.get(step.0)?;
        Ok(fmt::from_fn(move |out| self.write_label(out, step)))
    }

    /// The last cycle that was refused, as in "a.solve -> a.finish -> a.solve". It leaves out the
    /// steps that the refused call would have added, and any that have been removed since.
    pub fn cycle(&self) -> impl Display {
        fmt::from_fn(|out| {
            let labels = || self.graph.cycle.iter().filter_map(|&step| self.label(step).ok());
            labels().try_for_each(|label| write!(out, "{label} -> "))?;
            labels().next().map_or(Ok(()), |first| first.fmt(out))
        })
    }

    /// The graph in Graphviz's DOT language. The steps of interactions are shaded.
    pub fn dot(&self) -> impl Display {
        fmt::from_fn(|out| {
            writeln!(out, "digraph scene {{\n  node [shape=box];")?;
            for (id, step) in self.graph.steps.iter() {
                write!(out, "  s{} [label=\"", slot_of(id))?;
                self.write_label(&mut Escaping(out), step)?;
                let is_shared = matches!(step.owner, Owner::Interaction(_));
                writeln!(out, "\"{}];", if is_shared { ", style=filled" } else { "" })?;
                for earlier in step.neighbours[EARLIER].iter() {
                    writeln!(out, "  s{} -> s{};", slot_of(earlier.0), slot_of(id))?;
                }
            }
            writeln!(out, "}}")
        })
    }

    fn write_label(&self, out: &mut dyn Write, step: &Step<'_, T>) -> fmt::Result {
        let name = |object| self.name(object).unwrap_or_default();
        match step.owner {
            Owner::Scene => {}
            Owner::Object(object) => write!(out, "{}.", name(object))?,
            Owner::Interaction(id) => {
                let [first, second] = self.interactions.get(id.0).map_err(|_| fmt::Error)?.objects;
                write!(out, "{}+{}.", name(first), name(second))?;
            }
        }
        out.write_str(&step.name)
    }
}

/// Keeps text within the quotes of a label, and free of escapes and entities.
struct Escaping<'w>(&'w mut dyn Write);

impl Write for Escaping<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| match character {
            '"' | '\\' => write!(self.0, "\\{character}"),
            '&' => self.0.write_str("&amp;"),
            _ => self.0.write_char(character),
        })
    }
}
