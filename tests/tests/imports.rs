//! No import runs in a circle, so each module can be read knowing only those below it.
//!
//! This reads the `crate::` and `super::` paths of the source, and follows each re-export to the
//! file that defines the name. Comments and tests may name anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module or an item, as its path from the crate's root.
type Name = Vec<String>;

/// A machine's model makes its strategies, and they count their work on a meter that holds the model.
const METHODS: [&str; 4] = ["meter", "model", "strategy", "test"];

#[test]
fn the_engines_modules_import_one_way() {
    let is_method = |module: &str| {
        let inner = module.strip_prefix("simulation/collision/").unwrap_or_default();
        METHODS.iter().any(|method| inner.starts_with(method))
    };
    let mut circles = Source::read("engine/src").circles();
    circles.retain(|import| !import.split(" uses ").all(is_method));
    assert_eq!(circles, [""; 0]);
}

#[test]
fn the_vectrex_imports_one_way() {
    assert_eq!(Source::read("platforms/vectrex/src").circles(), [""; 0]);
}

#[test]
fn the_demos_import_one_way() {
    assert_eq!(Source::read("demos/src").circles(), [""; 0]);
}

#[test]
fn the_amigas_modules_import_one_way() {
    assert_eq!(Source::read("platforms/amiga/src").circles(), [""; 0]);
}

#[test]
fn a_circle_is_found_through_braces_and_re_exports() {
    let source = Source::of([
        ("", "pub use art::Image;"),
        ("art", "pub use image::Image;"),
        ("art/image", "use crate::{math::Rect, tiles::{Map, Tile}};"),
        ("math", "// crate::art\n#[cfg(test)]\nmod tests { use crate::art; }"),
        ("tiles", "fn draw(_: &crate::Image) {}"),
    ]);
    assert_eq!(source.circles(), ["art/image uses tiles", "tiles uses art/image"]);
}

/// The modules of a crate.
struct Source(BTreeMap<Name, Module>);

/// The paths in a file, as they are written.
struct Module {
    paths: Vec<Name>,
    /// Those in its `use` lines, whose names other modules can take from it.
    imports: Vec<Name>,
}

impl Module {
    fn parse(text: &str) -> Self {
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines: Vec<_> = text.lines().map(|line| line.split("//").next().unwrap()).collect();
        let code = lines.join("\n");
        let uses = code.split_inclusive(';').filter_map(|it| Some(it.split_once("use ")?.1));
        Self { paths: paths_in(&code), imports: uses.flat_map(paths_in).collect() }
    }
}

impl Source {
    fn read(folder: &str) -> Self {
        let mut files = Vec::new();
        read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder), "", &mut files);
        Self::of(files.iter().map(|(module, text)| (module.as_str(), text.as_str())))
    }

    fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self(files.into_iter().map(|(module, text)| (name(module), Module::parse(text))).collect())
    }

    fn circles(&self) -> Vec<String> {
        self.0.keys().flat_map(|folder| self.circles_in(folder)).collect()
    }

    /// The imports that are part of a circle between the files and folders of `folder`.
    fn circles_in(&self, folder: &Name) -> Vec<String> {
        let child = |module: &Name| module.strip_prefix(&folder[..])?.first().cloned();
        let mut imports = BTreeMap::new();
        for (user, module) in &self.0 {
            for used in module.paths.iter().filter_map(|path| self.home_of(path, user)) {
                if let Some(pair) = child(user).zip(child(&used)).filter(|(a, b)| a != b) {
                    imports.insert(pair, format!("{} uses {}", user.join("/"), used.join("/")));
                }
            }
        }
        let leads = |from: &String, to: &String| {
            let mut reached = BTreeSet::from([from]);
            while imports.keys().any(|(a, b)| reached.contains(a) && reached.insert(b)) {}
            reached.contains(to)
        };
        imports.iter().filter(|((a, b), _)| leads(b, a)).map(|(_, it)| it.clone()).collect()
    }

    /// The module that defines `path`, as written in `user`. `None` if it is another crate's.
    fn home_of(&self, path: &[String], user: &Name) -> Option<Name> {
        let mut module = user.clone();
        for (place, part) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                _ if self.0.contains_key(&child) => module = child,
                _ if place == 0 => return None,
                _ => {
                    let import = self.0[&module].imports.iter().find(|it| it.last() == Some(part));
                    let Some(import) = import else { break };
                    return self.home_of(&[import, &path[place + 1..]].concat(), &module);
                }
            }
        }
        Some(module)
    }
}

fn name(module: &str) -> Name {
    module.split_terminator('/').map(String::from).collect()
}

/// Adds the module and the text of each file but those of tests.
fn read_folder(folder: &Path, module: &str, files: &mut Vec<(String, String)>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let inner = match path.file_stem().unwrap().to_str().unwrap() {
            "tests" => continue,
            "lib" | "mod" => module.to_string(),
            stem => format!("{module}{stem}/"),
        };
        if path.is_dir() {
            read_folder(&path, &inner, files);
        } else if path.extension().is_some_and(|it| it == "rs") {
            files.push((inner, fs::read_to_string(path).unwrap()));
        }
    }
}

/// Every `a::b` in `code`, with `a::{b, c}` as `a::b` and `a::c`.
fn paths_in(code: &str) -> Vec<Name> {
    let mut paths = Vec::new();
    // What stands before each open brace, and the path that is being read.
    let (mut prefixes, mut path) = (Vec::new(), String::new());
    for letter in code.chars() {
        if letter.is_alphanumeric() || "_:".contains(letter) {
            path.push(letter);
        } else if letter == '{' && path.ends_with("::") {
            prefixes.push(std::mem::take(&mut path));
        } else {
            let whole = prefixes.concat() + &std::mem::take(&mut path);
            if whole.contains("::") && (letter == '*' || !whole.ends_with("::")) {
                paths.push(whole.split_terminator("::").map(String::from).collect());
            }
            if letter == '}' {
                prefixes.pop();
            }
        }
    }
    paths
}
