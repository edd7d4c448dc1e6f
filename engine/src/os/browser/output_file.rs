//! Files that are made in memory, and then downloaded.

use std::io::{self, Cursor, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// A file that the browser downloads once it is complete.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
}

impl OutputFile {
    /// The file, as it was named.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        Ok(Self { path: path.into(), bytes: Cursor::default() })
    }

    pub(crate) fn create_in(_: &Path, _: &str) -> io::Result<Self> {
        Err(io::Error::other("a browser cannot write a folder; give the name of a file"))
    }

    /// The folder that the option named, which in a browser it never does.
    pub fn folder(&self) -> Option<&Path> {
        None
    }

    /// Downloads more files.
    pub fn write_beside(&self, files: &[(&str, String)]) -> io::Result<()> {
        files.iter().for_each(|(name, text)| super::page::download(name, text.as_bytes()));
        Ok(())
    }

    pub(crate) fn can_rewind(&self) -> bool {
        true
    }

    pub(crate) fn replaces(&self, _: &Path) -> bool {
        false
    }

    pub(crate) fn is_standard_output(&self) -> bool {
        false
    }

    pub(crate) fn clashes_with(&self, other: &Self) -> bool {
        self.path == other.path
    }

    pub(crate) fn keep_old(&mut self) -> io::Result<Option<PathBuf>> {
        Ok(None)
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        super::page::download(&self.path.to_string_lossy(), self.bytes.get_ref());
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for OutputFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}
