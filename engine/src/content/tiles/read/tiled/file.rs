//! Opening one of Tiled's files, whichever way it was saved.

use super::element::Element;
use super::json;
use crate::art::parse_xml;
use crate::tiles::read::parse_json;
use crate::tiles::read::source::Source;
use serde_json::Value;
use std::path::{Path, PathBuf};

impl Element {
    /// A map, a tileset or a template, as `root` says. `json` is the same file, if that is JSON.
    pub fn parse(bytes: &[u8], json: Option<Value>, root: &str) -> Result<Self, String> {
        let needed = match root {
            "map" => "a Tiled map or an LDtk project".into(),
            _ => format!("a Tiled {root}"),
        };
        match json {
            Some(json) => json::root(json, root, &needed),
            None => {
                Ok(Self::from_xml(parse_xml(bytes, root, &needed)?.root_element(), &mut (0, 1)))
            }
        }
    }

    /// The file that `link` names in the file `from`, and where it was found.
    pub fn load(
        from: &Path,
        link: &str,
        root: &str,
        source: &mut Source,
    ) -> Result<(Self, PathBuf), String> {
        let (path, bytes) = source.read(from, link)?;
        let element = parse_json(&bytes).and_then(|json| Self::parse(&bytes, json, root));
        Ok((element.map_err(|reason| format!("{}: {reason}", path.display()))?, path))
    }
}
