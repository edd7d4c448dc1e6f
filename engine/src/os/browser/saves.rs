//! Saved resources, in the site's local storage.

use super::page;
use std::io;

pub(crate) struct Saves;

impl Saves {
    pub fn of_user() -> Option<Self> {
        Some(Self)
    }

    pub fn describe(&self, name: &str) -> String {
        key(name)
    }

    pub fn read(&self, name: &str) -> io::Result<Option<String>> {
        Ok(page::read_save(&key(name)))
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        store(&key(name), Some(text))
    }

    pub fn set_aside(&self, name: &str) -> io::Result<String> {
        let mut keys = (1..).map(|number| format!("{}.damaged-{number}", key(name)));
        let aside = keys.find(|key| page::read_save(key).is_none()).expect("numbers do not end");
        store(&aside, self.read(name)?.as_deref())?;
        store(&key(name), None).map(|()| aside)
    }
}

fn key(name: &str) -> String {
    format!("beamtime/{name}")
}

fn store(key: &str, text: Option<&str>) -> io::Result<()> {
    let stored = page::write_save(key, text);
    stored.map_err(|cause| io::Error::other(cause.as_string().unwrap_or_default()))
}
