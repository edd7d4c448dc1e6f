//! Attributes and properties, with errors that name the line.

use crate::art::parse_xml;
use crate::math::{IVec2, ivec2};
use roxmltree::{Document, Node};
use std::fmt::Display;
use std::str::FromStr;

/// Parses a map, a tileset or a template, each of which Tiled can also save as JSON.
pub fn parse<'a>(bytes: &'a [u8], root: &str) -> Result<Document<'a>, String> {
    if bytes.trim_ascii_start().starts_with(b"{") {
        return Err(format!("is JSON; in Tiled, save the {root} as XML (.tmx, .tsx or .tx)"));
    }
    parse_xml(bytes, root)
}

#[derive(Clone, Copy)]
pub struct Element<'a>(pub Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.0.children().filter(Node::is_element).map(Self)
    }

    pub fn all(self, tag: &'a str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    /// An attribute, or "" if it is absent.
    pub fn text(self, name: &str) -> &'a str {
        self.0.attribute(name).unwrap_or("")
    }

    pub fn get<T: FromStr>(self, name: &str) -> Result<Option<T>, String> {
        let bad = |text| self.error(format!("has a bad {name}: {text:?}"));
        self.0.attribute(name).map(|text| text.trim().parse().map_err(|_| bad(text))).transpose()
    }

    pub fn require<T: FromStr>(self, name: &str) -> Result<T, String> {
        self.get(name)?.ok_or_else(|| self.error(format!("has no {name}")))
    }

    /// Two attributes, rounded to whole pixels. Each that is absent comes from `default`.
    pub fn pixels(self, [x, y]: [&str; 2], default: IVec2) -> Result<IVec2, String> {
        let (x, y) = (self.get(x)?.map_or(default.x, whole), self.get(y)?.map_or(default.y, whole));
        Ok(ivec2(x, y))
    }

    /// Tiled has called this both "type" and "class".
    pub fn class(self) -> &'a str {
        self.0.attribute("class").unwrap_or(self.text("type"))
    }

    pub fn properties(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.all("properties").flat_map(|list| list.all("property")).map(|Self(property)| {
            let value = property.attribute("value").or(property.text());
            (Self(property).text("name"), value.unwrap_or(""))
        })
    }

    pub fn is_solid(self) -> Result<bool, String> {
        match self.properties().find(|(name, _)| name.eq_ignore_ascii_case("solid")) {
            None | Some((_, "false")) => Ok(false),
            Some((_, "true")) => Ok(true),
            Some((_, other)) => Err(self.error(format!("has solid = {other:?}; make it a bool"))),
        }
    }

    pub fn error(self, what: impl Display) -> String {
        let line = self.0.document().text_pos_at(self.0.range().start).row;
        let name = self.0.attribute("name").map_or(String::new(), |name| format!(" {name:?}"));
        format!("{}{name} on line {line} {what}", self.tag())
    }
}

/// The nearest whole number, held small enough that sums of a few cannot overflow.
pub fn whole(number: f64) -> i32 {
    (number.round() as i32).clamp(-1 << 24, 1 << 24)
}
