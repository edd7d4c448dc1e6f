//! XML files, within limits.

use super::MAX_FILE_BYTES;
use super::read::damaged;
use roxmltree::{Document, ParsingOptions};

/// How deeply the elements of an XML file may nest.
pub const MAX_NESTING: usize = 64;

const MAX_NODES: u32 = 1 << 21;
const NOT_UTF8: &str = "is not UTF-8 text; save it as plain UTF-8";

/// Parses UTF-8 XML whose outermost element is `root`. The error is a reason for an
/// [`ArtError`](super::ArtError).
pub fn parse_xml<'a>(bytes: &'a [u8], root: &str) -> Result<Document<'a>, String> {
    let text = str::from_utf8(bytes).map_err(|_| not_text(bytes, root))?;
    if entity_bytes(text).is_none_or(|bytes| bytes > MAX_FILE_BYTES) {
        return Err(
            "has XML entities that could grow too large; save it as plain SVG or XML".into()
        );
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => format!("has over {MAX_NODES} XML nodes; split it"),
        roxmltree::Error::NoRootNode => "is empty; save it again".into(),
        _ => damaged(error),
    })?;
    let found = document.root_element().tag_name().name();
    if found != root {
        return Err(format!("holds <{found}>, where <{root}> is needed"));
    }
    if document.descendants().any(|node| node.ancestors().nth(MAX_NESTING + 1).is_some()) {
        return Err(format!("nests over {MAX_NESTING} deep; ungroup some of it"));
    }
    Ok(document)
}

/// The reason for refusing a file that is not UTF-8, which is often another kind of file altogether.
fn not_text(bytes: &[u8], root: &str) -> String {
    let kind = match bytes {
        [0x1F, 0x8B, ..] => {
            return "is compressed with gzip, as an .svgz is; unpack it, or save it uncompressed"
                .into();
        }
        [0x89, b'P', b'N', b'G', ..] => "a PNG picture",
        [0xFF, 0xD8, 0xFF, ..] => "a JPEG picture",
        [b'G', b'I', b'F', b'8', ..] => "a GIF picture",
        [b'F', b'O', b'R', b'M', ..] => "an IFF file",
        [_, _, _, _, 0xE0, 0xA5, ..] => "an Aseprite file",
        [b'%', b'P', b'D', b'F', ..] => "a PDF file",
        // UTF-16 starts with one of these marks, and no 8-bit text has a zero.
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => return NOT_UTF8.into(),
        _ if !bytes.contains(&0) => return NOT_UTF8.into(),
        _ => "a binary file",
    };
    let needed = match root {
        "svg" => "an SVG drawing".into(),
        "map" | "tileset" | "template" => format!("a {root} saved by Tiled"),
        _ => format!("XML that holds <{root}>"),
    };
    format!("is {kind}; give {needed} in its place")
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_kind_of_file_is_called_what_it_is() {
        let reason = |bytes: &[u8], root| parse_xml(bytes, root).unwrap_err();
        assert_eq!(reason(b"\x89PNG", "svg"), "is a PNG picture; give an SVG drawing in its place");
        assert!(reason(b"\x89PNG", "map").contains("a map saved by Tiled"));
        assert!(reason(b"\x1F\x8B\x08\0", "svg").contains(".svgz"));
        assert!(reason(b"RIFF\xFF\0", "svg").contains("binary"));
        assert_eq!([b"\xFF\xFE<\0", b"<a\xE9>"].map(|text| reason(text, "svg")), [NOT_UTF8; 2]);
    }
}
