//! Drawings that the parser would never finish with.

use beamtime::art::MAX_FILE_BYTES;
use std::collections::HashMap;
use usvg::roxmltree::{Document, Node};

/// The most bytes that a drawing may come to, with each reference replaced by what it names.
const MOST_WORK: usize = 2 * MAX_FILE_BYTES;
/// How deeply elements and references together may nest.
const MOST_DEPTH: usize = 128;
/// What an element counts for, apart from its attributes.
const ELEMENT_BYTES: usize = 64;

/// The parser copies an element for each reference to it, and tries every CSS rule on every copy.
pub fn check_work(document: &Document) -> Result<(), String> {
    let sheets = document.descendants().filter(|node| node.has_tag_name("style"));
    let css = sheets.flat_map(|sheet| sheet.children()).flat_map(|text| text.text());
    let selectors: usize = css.map(|css| css.matches(['{', ',']).count()).sum();
    let named = document.descendants().flat_map(|node| Some((node.attribute("id")?, node)));
    let (named, each) = (named.collect(), ELEMENT_BYTES + selectors);
    Work { named, each, done: 0, within: Vec::new() }.add(document.root_element(), 1)
}

struct Work<'a> {
    named: HashMap<&'a str, Node<'a, 'a>>,
    each: usize,
    done: usize,
    within: Vec<Node<'a, 'a>>,
}

impl<'a> Work<'a> {
    fn add(&mut self, node: Node<'a, 'a>, copies: usize) -> Result<(), String> {
        let bytes: usize = node.attributes().map(|attribute| attribute.value().len()).sum();
        self.done = self.done.saturating_add(copies.saturating_mul(self.each + bytes));
        if self.done > MOST_WORK || self.within.len() == MOST_DEPTH {
            return Err(format!(
                "comes to over {} MiB or {MOST_DEPTH} levels with its clones, markers and styles; \
                 simplify it",
                MOST_WORK >> 20
            ));
        }
        if self.within.contains(&node) {
            return Ok(());
        }
        self.within.push(node);
        for attribute in node.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            // A marker may stand at every point, and a point takes at least two bytes.
            let is_marker = name.starts_with("marker") || value.contains("marker");
            let copies = copies.saturating_mul(if is_marker { 1 + bytes / 2 } else { 1 });
            for id in references(name, value) {
                if let Some(&named) = self.named.get(id) {
                    self.add(named, copies)?;
                }
            }
        }
        node.children().filter(Node::is_element).try_for_each(|child| self.add(child, copies))?;
        self.within.pop();
        Ok(())
    }
}

/// The ids that an attribute names, as `href="#id"` or `url(#id)`.
fn references<'a>(name: &str, value: &'a str) -> impl Iterator<Item = &'a str> {
    let urls = value.split("url(").skip(1).flat_map(|rest| rest.split(')').next());
    let links = urls.chain((name == "href").then_some(value));
    links.flat_map(|link| link.trim_matches([' ', '"', '\'']).strip_prefix('#'))
}
