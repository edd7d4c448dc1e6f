//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// A file that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct OutputError {
    /// The file, as it was named.
    pub path: PathBuf,
    /// What the system said.
    pub cause: io::Error,
}

/// A file that takes its place only once it is complete.
///
/// Create it before the work starts, so that a bad path is found early. The bytes go to a hidden
/// file beside the target, which [`commit`](Self::commit) renames into place. If it is dropped
/// instead, whatever was there before stays. A pipe or a device is written directly.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The hidden file and the one that it will replace, unless the target is written directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Checks that `path` can be written, and starts the file.
    pub fn create(path: impl Into<PathBuf>) -> Result<Self, OutputError> {
        let path = path.into();
        match open(&path) {
            Ok((file, rename)) => {
                Ok(Self { path, writer: BufWriter::with_capacity(1 << 16, file), rename })
            }
            Err(cause) => Err(OutputError { path, cause }),
        }
    }

    /// The file, as it was named.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file that it will replace, with links followed; `None` for a pipe or a device.
    pub fn target(&self) -> Option<&Path> {
        self.rename.as_ref().map(|(_, target)| target.as_path())
    }

    /// Names this file in an error that came from writing to it.
    pub fn error(&self, cause: io::Error) -> OutputError {
        OutputError { path: self.path.clone(), cause }
    }

    /// Writes `bytes`, and commits the file.
    pub fn save(mut self, bytes: &[u8]) -> Result<(), OutputError> {
        self.write_all(bytes).map_err(|cause| self.error(cause))?;
        self.commit()
    }

    /// Puts the finished file in place.
    pub fn commit(mut self) -> Result<(), OutputError> {
        self.put_in_place().map_err(|cause| self.error(cause))
    }

    fn put_in_place(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        if let Some((hidden, target)) = self.rename.take() {
            self.writer.get_ref().sync_all()?;
            hidden.persist(target)?;
        }
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Seek for OutputFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.writer.seek(to)
    }
}

fn open(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    // These may lead to a file that the shell has opened, which is not ours to replace.
    if ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|at| path.starts_with(at))
    {
        return Ok((File::options().append(true).open(path)?, None));
    }
    // Opening the target itself finds folders, read-only files and names that are too long.
    let (target, permissions) = match File::options().write(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return Ok((file, None)),
        Ok(file) => (fs::canonicalize(path)?, Some(file.metadata()?.permissions())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => (new_file(path)?, None),
        Err(error) => return Err(error),
    };
    let folder = target.parent().unwrap_or(&target);
    let (file, hidden) = tempfile::Builder::new()
        .prefix(".beamtime-")
        .make_in(folder, |hidden| File::create_new(hidden))?
        .into_parts();
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    Ok((file, Some((hidden, target))))
}

/// The full path of a file that does not exist yet, in a folder that does.
fn new_file(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !names_folder => Ok(fs::canonicalize(folder)?.join(name)),
        _ => Err(io::Error::other("that names a folder; add the name of a file")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_new_one_is_committed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("report.json");
        fs::write(&path, "old").unwrap();

        let mut abandoned = OutputFile::create(&path).unwrap();
        abandoned.write_all(b"half").and_then(|()| abandoned.flush()).unwrap();
        drop(abandoned);
        assert_eq!(fs::read(&path).unwrap(), b"old");

        OutputFile::create(&path).unwrap().save(b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_path_that_cannot_be_a_file_is_refused_by_name_at_once() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["", "missing/file", "new-folder/", &"long".repeat(100)] {
            let path = folder.path().join(name);
            let error = OutputFile::create(&path).unwrap_err().to_string();
            assert!(error.starts_with(&format!("cannot write {}: ", path.display())), "{error}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_and_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();

        OutputFile::create(&link).unwrap().save(b"new").unwrap();

        assert_eq!(fs::read(&file).unwrap(), b"new");
    }
}
