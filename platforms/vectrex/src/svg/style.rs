//! CSS with only what matters to a line, in words that the parser knows.
//!
//! At one value that it does not know, the parser loses the rest of that rule.

use std::collections::HashSet;
use std::str::FromStr;
use svgtypes::Color;
use usvg::roxmltree::Document;

/// How the names of the properties that matter begin.
const KEPT: [&str; 11] = [
    "fill",
    "stroke",
    "display",
    "visibility",
    "opacity",
    "clip",
    "mask",
    "marker",
    "transform",
    "overflow",
    "font",
];

/// What a paint becomes when all that is known of it is that it shows. It lets a mask show, too.
const SHOWS: &str = "#fff";

pub struct Styles<'a> {
    ids: HashSet<&'a str>,
}

impl<'a> Styles<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { ids: document.descendants().flat_map(|node| node.attribute("id")).collect() }
    }

    /// The content of a `<style>`.
    pub fn sheet(&self, css: &str) -> Result<String, String> {
        let mut sheet = String::new();
        for piece in uncommented(css).split_inclusive(['{', '}']) {
            if let Some(before) = piece.strip_suffix('{') {
                // What stands before a `;` is an `@import`, or belongs to an outer rule.
                let selectors = before.rsplit(';').next().unwrap_or("").trim();
                if !selectors.starts_with('@') && selectors.split(',').any(is_long) {
                    return Err(
                        "has a CSS selector of over 3 parts; save it with its styles inline".into(),
                    );
                }
                sheet.extend([selectors, "{"]);
            } else if let Some(inside) = piece.strip_suffix('}') {
                sheet.extend([&self.declarations(inside), "}"]);
            }
        }
        Ok(sheet)
    }

    /// The content of a rule, or of a `style` attribute.
    pub fn declarations(&self, css: &str) -> String {
        let declaration = |text: &str| {
            let (name, value) = text.split_once(':')?;
            let name = name.trim().to_ascii_lowercase();
            let (value, priority) = value.split_at(value.find('!').unwrap_or(value.len()));
            let value = match &*name {
                "fill" | "stroke" => self.paint(value)?,
                _ if value.contains("var(") || value.contains("calc(") => return None,
                // Of a font only the size matters, and its name may hold anything.
                "font" | "font-size" => {
                    return font_size(value).map(|it| format!("font-size:{it};"));
                }
                _ if name.starts_with("font") || value.trim().is_empty() => return None,
                _ => value.trim().into(),
            };
            KEPT.iter().any(|it| name.starts_with(it)).then(|| format!("{name}:{value}{priority};"))
        };
        uncommented(css).split(';').flat_map(declaration).collect()
    }

    /// A fill or a stroke, unless it says nothing.
    pub fn paint(&self, text: &str) -> Option<String> {
        let mut text = text.trim();
        // What a viewer falls back on may itself have a fallback.
        for _ in 0..8 {
            let (function, arguments) = text.split_once('(').unwrap_or((text, ""));
            text = match &*function.to_ascii_lowercase() {
                "" | "null" | "undefined" | "unset" => return None,
                word @ ("none" | "inherit" | "context-fill" | "context-stroke") => {
                    return Some(word.into());
                }
                "url" => {
                    let (link, fallback) = arguments.split_once(')').unwrap_or((arguments, ""));
                    if self.ids.contains(link.trim_matches([' ', '"', '\'', '#'])) {
                        break;
                    }
                    Some(fallback.trim()).filter(|it| !it.is_empty()).unwrap_or("none")
                }
                "light-dark" => first_argument(arguments).0,
                "var" => match first_argument(first_argument(arguments).1).0 {
                    "" => break,
                    fallback => fallback,
                },
                _ => return Some(colour(text)),
            };
        }
        Some(SHOWS.into())
    }
}

fn colour(text: &str) -> String {
    let alpha = text.rsplit_once('/').map(|(_, alpha)| alpha.trim_matches([' ', '%', ')']).parse());
    match Color::from_str(text) {
        _ if alpha == Some(Ok(0.0_f32)) => "none".into(),
        Ok(Color { red, green, blue, alpha }) => {
            format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")
        }
        Err(_) => SHOWS.into(),
    }
}

/// The first of a function's arguments, and those after it.
fn first_argument(arguments: &str) -> (&str, &str) {
    let mut depth = 0;
    let ends = |symbol| {
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        depth < 0 || depth == 0 && symbol == ','
    };
    let (first, rest) = arguments.split_once(ends).unwrap_or((arguments, ""));
    (first.trim(), rest)
}

fn font_size(font: &str) -> Option<&str> {
    let mut words = font.split([' ', '/']).filter(|word| svgtypes::Length::from_str(word).is_ok());
    // A bare number before the size is a weight.
    words.clone().find(|word| word.parse::<f32>().is_err()).or(words.next())
}

fn uncommented(css: &str) -> String {
    css.split("*/").flat_map(|part| part.split("/*").next()).collect()
}

/// The time that it takes to match a selector grows exponentially with its parts.
fn is_long(selector: &str) -> bool {
    selector.split_whitespace().filter(|part| *part != ">").count() > 3
}
