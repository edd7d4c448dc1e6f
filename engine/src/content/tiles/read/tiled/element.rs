//! The elements of Tiled's files, with errors that name the line.

use crate::math::{IVec2, ivec2};
use crate::tiles::read::whole;
use crate::tiles::tile::Properties;
use roxmltree::Node;
use std::fmt::Display;
use std::str::FromStr;

#[derive(Clone, Default)]
pub struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Self>,
    pub content: String,
    /// From 1. It is 0 in JSON.
    line: usize,
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    /// `place` is the offset of the element before this, and its line.
    pub fn from_xml(node: Node, place: &mut (usize, usize)) -> Self {
        let start = node.range().start.max(place.0);
        let passed = &node.document().input_text().as_bytes()[place.0..start];
        *place = (start, place.1 + passed.iter().filter(|&&byte| byte == b'\n').count());
        let (line, inner) = (place.1, node.children().filter(Node::is_element));
        Self {
            tag: node.tag_name().name().into(),
            attributes: node.attributes().map(|it| (it.name().into(), it.value().into())).collect(),
            children: inner.map(|child| Self::from_xml(child, place)).collect(),
            content: node.children().filter(Node::is_text).flat_map(|text| text.text()).collect(),
            line,
        }
    }

    pub fn all(&self, tag: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.all(tag).next()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, text)| text.as_str())
    }

    /// An attribute, or "" if it is absent.
    pub fn text(&self, name: &str) -> &str {
        self.attribute(name).unwrap_or("")
    }

    pub fn get<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        let bad = |text| self.error(format!("has a bad {name}: {text:?}"));
        self.attribute(name).map(|text| text.trim().parse().map_err(|_| bad(text))).transpose()
    }

    pub fn require<T: FromStr>(&self, name: &str) -> Result<T, String> {
        self.get(name)?.ok_or_else(|| self.error(format!("has no {name}")))
    }

    /// A number that is within bounds for sums and products.
    pub fn number(&self, name: &str, default: f32) -> Result<f32, String> {
        let number = self.get::<f32>(name)?.filter(|number| !number.is_nan());
        Ok(number.unwrap_or(default).clamp(-1e7, 1e7))
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.attribute(name).and_then(truth)
    }

    /// Two attributes, rounded to whole pixels. Each that is absent comes from `default`.
    pub fn pixels(&self, [x, y]: [&str; 2], default: IVec2) -> Result<IVec2, String> {
        let (x, y) = (self.get(x)?.map_or(default.x, whole), self.get(y)?.map_or(default.y, whole));
        Ok(ivec2(x, y))
    }

    /// Tiled has called this both "type" and "class".
    pub fn class(&self) -> &str {
        self.attribute("class").unwrap_or(self.text("type"))
    }

    /// The members of a custom class are named "property.member", and those of a list "property.0".
    pub fn properties(&self) -> Properties {
        let mut all = Properties::new();
        self.gather_properties("", &mut all);
        all
    }

    fn gather_properties(&self, prefix: &str, all: &mut Properties) {
        let named = self.all("properties").flat_map(|list| list.all("property"));
        let named = named.map(|property| (property.text("name").to_owned(), property));
        let listed = self.all("item").enumerate().map(|(place, item)| (place.to_string(), item));
        for (name, property) in named.chain(listed) {
            // Names are kept short enough that nesting cannot multiply a file's size.
            let name: String = prefix.chars().chain(name.chars()).take(256).collect();
            property.gather_properties(&format!("{name}."), all);
            all.insert(name, property.attribute("value").unwrap_or(property.own_content()).into());
        }
    }

    fn own_content(&self) -> &str {
        if self.children.is_empty() { &self.content } else { "" }
    }

    /// What its property `solid` says, if it has one.
    pub fn solid(&self) -> Result<Option<bool>, String> {
        let mut named = self.all("properties").flat_map(|list| list.all("property"));
        let found = named.find(|property| property.text("name").eq_ignore_ascii_case("solid"));
        let bad = |text| self.error(format!("has solid = {text:?}; make it a bool"));
        found.map(|it| it.text("value")).map(|it| truth(it).ok_or_else(|| bad(it))).transpose()
    }

    pub fn error(&self, what: impl Display) -> String {
        let name = self.attribute("name").map_or(String::new(), |name| format!(" {name:?}"));
        let line = if self.line > 0 { format!(" on line {}", self.line) } else { String::new() };
        format!("{}{name}{line} {what}", self.tag)
    }
}

fn truth(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "1" | "true" | "yes" => Some(true),
        "0" | "false" | "no" => Some(false),
        _ => None,
    }
}
