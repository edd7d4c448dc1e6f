//! Writes a drawing again with only what the parser reads rightly.
//!
//! The parser drops text, pictures and lines in colours that it does not know, all without a word.
//! Each becomes a path here, so that the parser's own rules say whether it shows.

use super::lettering::lettering;
use super::style::Styles;
use super::writer::{SVG, StandIn, Writer, escaped};
use usvg::roxmltree::{Document, Node};

pub fn plain(document: &Document) -> Result<String, String> {
    let mut writer = Writer { styles: Styles::new(document), text: String::new() };
    writer.element(document.root_element())?;
    Ok(writer.text)
}

impl Writer<'_> {
    fn element(&mut self, node: Node) -> Result<(), String> {
        let tag = node.tag_name().name();
        match tag {
            _ if node.tag_name().namespace().is_some_and(|space| space != SVG) => {}
            _ if is_for_old_viewers(node) => {}
            "filter" | "linearGradient" | "radialGradient" | "pattern" | "metadata" => {}
            "style" => {
                let css: String = node.children().flat_map(|text| text.text()).collect();
                self.write(&format!("<style>{}</style>", escaped(&self.styles.sheet(&css)?)))?;
            }
            "text" | "flowRoot" if !has_words(node) => {}
            "text" if !node.descendants().any(|inner| inner.tag_name().name() == "textPath") => {
                lettering(node, self)?;
            }
            "text" | "flowRoot" => self.stand_in(node, StandIn::FlowedText)?,
            "foreignObject" => self.stand_in(node, StandIn::FlowedText)?,
            "image" => self.stand_in(node, StandIn::Picture)?,
            _ => {
                self.open(tag, node)?;
                node.children().filter(Node::is_element).try_for_each(|it| self.element(it))?;
                self.write(&format!("</{tag}>"))?;
            }
        }
        Ok(())
    }

    /// A box in the place of `node`.
    fn stand_in(&mut self, node: Node, kind: StandIn) -> Result<(), String> {
        let side = |name, default| escaped(node.attribute(name).unwrap_or(default));
        let (x, y) = (side("x", "0"), side("y", "0"));
        let (width, height, style) = (side("width", "100%"), side("height", "100%"), kind.style());
        self.open("g", node)?;
        self.write(&format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" style="{style}"/></g>"#
        ))
    }
}

/// draw.io ends a file with a choice between nothing and a warning to viewers that have no HTML.
fn is_for_old_viewers(node: Node) -> bool {
    let is_nothing = |first: Node| {
        let needs = first.attribute("requiredFeatures").unwrap_or("");
        needs.ends_with("#Extensibility") && !first.has_children()
    };
    node.tag_name().name() == "switch" && node.first_element_child().is_some_and(is_nothing)
}

/// A stray click with Inkscape's text tool leaves an element with none.
fn has_words(node: Node) -> bool {
    let texts = node.descendants().filter(|inner| inner.is_text()).flat_map(|inner| inner.text());
    texts.flat_map(str::split_whitespace).next().is_some()
}
