//! What must be refused before the parser sees it.

use beamtime::art::MAX_FILE_BYTES;
use std::collections::HashMap;
use usvg::roxmltree::{Document, Node};

/// The most bytes that a drawing may come to, with each reference replaced by what it names.
const MOST_WORK: usize = 2 * MAX_FILE_BYTES;
/// How deeply elements and references together may nest.
const MOST_DEPTH: usize = 128;
/// What an element counts for, apart from its attributes.
const ELEMENT_BYTES: usize = 64;

/// The parser would leave these out without a word, or never finish with them.
pub fn check_elements(document: &Document) -> Result<(), String> {
    for node in document.descendants() {
        let tag = node.tag_name().name();
        let remedy = match tag {
            "text" | "flowRoot" if !is_hidden(node) && has_words(node) => {
                "the beam draws only lines, so convert it to paths, or use `Text`"
            }
            "image" | "feImage" | "foreignObject" if !is_hidden(node) => {
                "the beam draws only lines, so trace it and delete it"
            }
            "style" if node.children().flat_map(|text| text.text()).any(has_long_selector) => {
                "a CSS selector may have 3 parts, so save it with its styles inline"
            }
            _ => continue,
        };
        let line = document.text_pos_at(node.range().start).row;
        return Err(format!("has <{tag}> on line {line}; {remedy}"));
    }
    Ok(())
}

/// Whether it is on a hidden layer, as a traced photograph often is, or is an editor's own data.
fn is_hidden(node: Node) -> bool {
    node.ancestors().any(|node| {
        let style = node.attribute("style").unwrap_or("").replace(' ', "");
        style.split(';').any(|rule| rule == "display:none")
            || node.attribute("display") == Some("none")
            || node.has_attribute("requiredExtensions")
    })
}

/// A stray click with Inkscape's text tool leaves an element with none.
fn has_words(node: Node) -> bool {
    let texts = node.descendants().filter(|inner| inner.is_text()).flat_map(|inner| inner.text());
    texts.flat_map(str::split_whitespace).next().is_some()
}

/// The time that it takes to match a selector grows exponentially with its parts.
fn has_long_selector(css: &str) -> bool {
    let code: String = css.split("*/").flat_map(|part| part.split("/*").next()).collect();
    let selectors = code.split('}').flat_map(|rule| rule.split_once('{')).map(|rule| rule.0);
    let parts = |selector: &str| selector.split_whitespace().filter(|part| *part != ">").count();
    selectors.flat_map(|list| list.split(',')).any(|selector| parts(selector) > 3)
}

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
