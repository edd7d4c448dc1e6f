//! Text in a drawing, as paths in the stroke font.

use super::writer::{StandIn, Writer};
use crate::font::{self, ADVANCE};
use svgtypes::{Length, LengthListParser, LengthUnit};
use usvg::roxmltree::Node;

/// The width and height of an em on the font's grid, which gives it an ordinary font's proportions.
const EM: [f64; 2] = [11.0, 9.0];

/// Words that start at a place of their own.
#[derive(Clone)]
struct Run<'a> {
    /// The `<text>` or `<tspan>` that places it, and so gives it its style.
    node: Node<'a, 'a>,
    /// The start of its baseline: across and down in the drawing's units, and then further in ems.
    at: [f64; 2],
    ems: [f64; 2],
    words: String,
}

pub fn lettering(text: Node, writer: &mut Writer) -> Result<(), String> {
    writer.open("g", text)?;
    for run in runs(text) {
        let ([x, y], style) = (run.at, StandIn::Letters.style());
        let spans: Vec<_> = run.node.ancestors().take_while(|&outer| outer != text).collect();
        spans.iter().rev().try_for_each(|&span| writer.open("g", span))?;
        // The parser works out the size of an em, from wherever the file sets it.
        writer.write(&format!(
            r#"<svg x="{x}" y="{y}" width="1em" height="1em" viewBox="0 0 {} {}"
            preserveAspectRatio="none" overflow="visible"><path style="{style}" d=""#,
            EM[0], EM[1]
        ))?;
        run.write_strokes(writer)?;
        writer.write(&format!(r#""/></svg>{}"#, "</g>".repeat(spans.len())))?;
    }
    writer.write("</g>")
}

fn runs<'a>(text: Node<'a, 'a>) -> Vec<Run<'a>> {
    let mut run = Run { node: text, at: [0.0; 2], ems: [0.0; 2], words: String::new() };
    let mut runs = Vec::new();
    for node in text.descendants() {
        let is_label =
            node.parent().is_some_and(|it| matches!(it.tag_name().name(), "title" | "desc"));
        run.words += node.text().filter(|_| node.is_text() && !is_label).unwrap_or("");
        let length = |name| LengthListParser::from(node.attribute(name)?).next()?.ok();
        if length("x").or(length("y")).is_some() {
            let next = Run { node, words: String::new(), ..run };
            runs.push(std::mem::replace(&mut run, next));
        }
        let is_fresh = run.words.trim().is_empty();
        for (axis, [place, shift]) in [["x", "dx"], ["y", "dy"]].into_iter().enumerate() {
            if length(place).is_some() {
                (run.at[axis], run.ems[axis]) = (0.0, 0.0);
            }
            for Length { number, unit } in [place, shift].into_iter().flat_map(length) {
                let sums = if unit == LengthUnit::Em { &mut run.ems } else { &mut run.at };
                sums[axis] += if is_fresh { number } else { 0.0 };
            }
        }
    }
    runs.into_iter().chain([run]).filter(|run| !run.words.trim().is_empty()).collect()
}

impl Run<'_> {
    fn write_strokes(&self, writer: &mut Writer) -> Result<(), String> {
        let words = self.words.split_whitespace().collect::<Vec<_>>().join(" ");
        let advance = f64::from(ADVANCE);
        let width = words.chars().count() as f64 * advance - f64::from(ADVANCE - font::WIDTH);
        let left = self.ems[0] * EM[0] - width * self.share_before_anchor();
        for (place, character) in words.chars().enumerate() {
            let glyph = font::index(character).or(font::index('?'));
            for line in glyph.into_iter().flat_map(font::lines) {
                let point = |at: &glam::IVec2| {
                    let x = left + place as f64 * advance + f64::from(at.x);
                    format!("{x} {} ", self.ems[1] * EM[1] - f64::from(at.y))
                };
                let dot = if line.len() == 1 { "h0" } else { "" };
                writer.write(&format!("M{}{dot}", line.iter().map(point).collect::<String>()))?;
            }
        }
        Ok(())
    }

    fn share_before_anchor(&self) -> f64 {
        let anchor = self.node.ancestors().find_map(|node| {
            let styled = node.attribute("style").and_then(|style| style.split_once("text-anchor"));
            let styled = styled.and_then(|(_, rest)| rest.split(';').next());
            styled.or(node.attribute("text-anchor"))
        });
        match anchor.map(|anchor| anchor.trim_matches([':', ' '])) {
            Some("middle") => 0.5,
            Some("end") => 1.0,
            _ => 0.0,
        }
    }
}
