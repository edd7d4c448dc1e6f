//! The text of a drawing that is being written again.

use super::style::Styles;
use beamtime::art::MAX_FILE_BYTES;
use usvg::roxmltree::Node;

pub const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// What a path stands in for. The parser keeps no mark of our own, so it is the path's miter limit.
#[derive(Clone, Copy, PartialEq)]
pub enum StandIn {
    Letters = 9001,
    Picture,
    FlowedText,
}

impl StandIn {
    pub fn of(path: &usvg::Path) -> Option<Self> {
        let limit = path.stroke()?.miterlimit().get();
        [Self::Letters, Self::Picture, Self::FlowedText].into_iter().find(|&it| it.mark() == limit)
    }

    fn mark(self) -> f32 {
        (self as u16).into()
    }

    pub fn style(self) -> String {
        let fill = if self == Self::Picture { "#fff" } else { "none" };
        let stroke = "stroke:#fff;stroke-opacity:1;stroke-width:.1;stroke-dasharray:none";
        format!("fill:{fill};{stroke};marker:none;stroke-miterlimit:{}", self.mark())
    }
}

pub struct Writer<'a> {
    pub styles: Styles<'a>,
    pub text: String,
}

impl Writer<'_> {
    /// Opens an element called `tag`, with the attributes of `node`.
    pub fn open(&mut self, tag: &str, node: Node) -> Result<(), String> {
        self.write(&format!("<{tag}"))?;
        if node.parent_element().is_none() {
            self.write(&format!(r#" xmlns="{SVG}" xmlns:xlink="{XLINK}""#))?;
        }
        for attribute in node.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            let (prefix, value) = match (attribute.namespace(), name) {
                (Some(XLINK), _) => ("xlink:", Some(value.into())),
                (Some(_), _) | (_, "filter") => ("", None),
                (_, "style") => ("", Some(self.styles.declarations(value))),
                (_, "fill" | "stroke") => ("", self.styles.paint(value)),
                _ => ("", Some(value.into())),
            };
            if let Some(value) = value {
                self.write(&format!(r#" {prefix}{name}="{}""#, escaped(&value)))?;
            }
        }
        self.write(">")
    }

    pub fn write(&mut self, text: &str) -> Result<(), String> {
        self.text += text;
        if self.text.len() > 2 * MAX_FILE_BYTES {
            return Err(format!("comes to over {} MiB; simplify it", MAX_FILE_BYTES >> 19));
        }
        Ok(())
    }
}

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
