//! The manual's links lead somewhere. `src/manual.rs` compiles and runs its snippets.

use std::fs;
use std::path::{Path, PathBuf};

#[test]
fn every_link_of_the_manual_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.is_file()).chain([root.join("README.md")]);
    let broken: Vec<_> = pages.flat_map(broken_links).collect();
    assert_eq!(broken, [""; 0]);
}

fn broken_links(page: PathBuf) -> Vec<String> {
    let text = fs::read_to_string(&page).unwrap();
    let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    let is_broken = |link: &&str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
        !file.exists() || !anchor.is_empty() && !has_heading(&file, anchor)
    };
    let name = page.file_name().unwrap().display();
    let broken = links.filter(|link| !link.contains("://")).filter(is_broken);
    broken.map(|link| format!("{name}: {link}")).collect()
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap();
    let mut headings = text.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
    headings.any(|(_, words)| {
        let kept =
            words.chars().filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
        kept.collect::<String>().to_lowercase().replace(' ', "-") == anchor
    })
}
