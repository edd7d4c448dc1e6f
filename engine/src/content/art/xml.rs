//! XML files, within limits.

use super::error::damaged;
use super::{MAX_FILE_BYTES, wrong_kind};
use roxmltree::{Document, ParsingOptions};

/// How deeply the elements of an XML file may nest.
pub const MAX_NESTING: usize = 64;

const MAX_NODES: u32 = 1 << 21;

/// Parses UTF-8 XML whose outermost element is `root`. The error is a reason for an
/// [`ArtError`](super::ArtError), which asks for what is `needed`, such as "an SVG drawing".
pub fn parse_xml<'a>(bytes: &'a [u8], root: &str, needed: &str) -> Result<Document<'a>, String> {
    let start = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start();
    if !start.starts_with(b"<") {
        return Err(wrong_kind(bytes, needed));
    }
    // Blank lines before an XML declaration are not allowed, and are easily pasted in.
    let text = str::from_utf8(if start.starts_with(b"<?xml") { start } else { bytes });
    let text = text.or(Err("is not UTF-8 text; save it as plain UTF-8"))?;
    if entity_bytes(text).is_none_or(|bytes| bytes > MAX_FILE_BYTES) {
        return Err(
            "has XML entities that could grow too large; save it as plain SVG or XML".into()
        );
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => format!("has over {MAX_NODES} XML nodes; split it"),
        roxmltree::Error::NoRootNode => "is empty; save it again".into(),
        _ if !text.contains(&format!("<{root}")) => wrong_kind(bytes, needed),
        _ => damaged(error),
    })?;
    if document.root_element().tag_name().name() != root {
        return Err(wrong_kind(bytes, needed));
    }
    if document.descendants().any(|node| node.ancestors().nth(MAX_NESTING + 1).is_some()) {
        return Err(format!("nests over {MAX_NESTING} deep; ungroup some of it"));
    }
    Ok(document)
}

/// The most that the file's own entities expand to, or `None` if they may refer to each other.
/// Illustrator declares a few.
fn entity_bytes(text: &str) -> Option<usize> {
    let mut longest = 0;
    for declaration in text.split("<!ENTITY").skip(1) {
        let (quote, rest) = declaration[declaration.find(['"', '\''])?..].split_at(1);
        let (value, _) = rest.split_once(quote).filter(|(value, _)| !value.contains('&'))?;
        longest = value.len().max(longest);
    }
    longest.checked_mul(text.matches('&').count())
}
