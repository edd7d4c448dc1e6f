//! Saved resources, as files in the user's data folder.

use super::{OutputFile, unused_name};
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

/// Texts that outlast the program, by name.
pub(crate) struct Saves(pub PathBuf);

impl Saves {
    pub fn of_user() -> Option<Self> {
        Some(Self(dirs::data_dir()?.join("beamtime")))
    }

    /// What to call it in a message.
    pub fn describe(&self, name: &str) -> String {
        self.file(name).display().to_string()
    }

    pub fn read(&self, name: &str) -> io::Result<Option<String>> {
        let file = self.file(name);
        file.is_file().then(|| fs::read_to_string(&file)).transpose()
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let mut file = OutputFile::create(&self.file(name))?;
        file.write_all(text.as_bytes())?;
        file.commit()
    }

    /// Moves a damaged one out of the way, and says where to.
    pub fn set_aside(&self, name: &str) -> io::Result<String> {
        let aside = unused_name(&self.0.join(name), "damaged");
        fs::rename(self.file(name), &aside).map(|()| aside.display().to_string())
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}.json"))
    }
}
