//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// A file that takes its place only once it is complete.
///
/// The bytes go to a hidden file beside the target, which is renamed into place at the end. If it
/// is dropped instead, whatever was there before stays. A pipe or a device is written directly.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<File>,
    place: Place,
    folder: Option<PathBuf>,
}

#[derive(Debug)]
enum Place {
    Beside { hidden: TempPath, target: PathBuf },
    StandardOutput,
    Direct,
}

impl OutputFile {
    /// The file, as it was named.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Checks that `path` can be written, and starts the file.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        let (file, place) = open(path)?;
        let writer = BufWriter::with_capacity(1 << 16, file);
        Ok(Self { path: path.into(), writer, place, folder: None })
    }

    /// Starts the file `name` in a folder, which is made if it is not there.
    pub(crate) fn create_in(folder: &Path, name: &str) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Ok(Self { folder: Some(folder.into()), ..Self::create(&folder.join(name))? })
    }

    /// The folder that the option named, if it named one and not a file.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Writes more files beside this one. None takes its place until all are complete.
    pub fn write_beside(&self, files: &[(&str, String)]) -> io::Result<()> {
        let write = |(name, text): &(&str, String)| {
            let mut file = Self::create(&self.path.with_file_name(name))?;
            file.write_all(text.as_bytes()).and_then(|()| file.sync()).map(|()| file)
        };
        let written: io::Result<Vec<_>> = files.iter().map(write).collect();
        written?.into_iter().try_for_each(Self::commit)
    }

    /// Whether what has been written can be written over.
    pub(crate) fn can_rewind(&self) -> bool {
        self.target().is_some()
    }

    /// Whether it will take the place of the file at `path`.
    pub(crate) fn replaces(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.target() == Some(&path))
    }

    /// The file that it will replace, with links followed; `None` for a pipe or a device.
    fn target(&self) -> Option<&Path> {
        match &self.place {
            Place::Beside { target, .. } => Some(target),
            _ => None,
        }
    }

    pub(crate) fn is_standard_output(&self) -> bool {
        matches!(self.place, Place::StandardOutput)
    }

    /// Whether the two would spoil each other.
    pub(crate) fn clashes_with(&self, other: &Self) -> bool {
        self.target().is_some() && self.target() == other.target()
            || self.is_standard_output() && other.is_standard_output()
    }

    /// Gets every byte on to the disk, which is the last moment at which that can prove full.
    fn sync(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        if self.target().is_some() { self.writer.get_ref().sync_all() } else { Ok(()) }
    }

    /// Copies the file that this finished one would replace to a new name, which it gives, unless
    /// there is none or the two are the same.
    pub(crate) fn keep_old(&mut self) -> io::Result<Option<PathBuf>> {
        self.sync()?;
        let Place::Beside { hidden, target } = &self.place else { return Ok(None) };
        if !target.exists() || fs::read(target)? == fs::read(hidden)? {
            return Ok(None);
        }
        let stem = format!("{}-old", self.path.with_extension("").display());
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        let aside = unused_name(stem.as_ref(), &extension);
        fs::copy(target, &aside).map(|_| Some(aside))
    }

    /// Puts the finished file in place.
    pub(crate) fn commit(mut self) -> io::Result<()> {
        self.sync()?;
        if let Place::Beside { hidden, target } = self.place {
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

/// `STEM.EXTENSION`, or else `STEM-2.EXTENSION` and so on.
pub(crate) fn unused_name(stem: &Path, extension: &str) -> PathBuf {
    let mut path = stem.with_added_extension(extension);
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            break;
        }
        path = format!("{}-{number}.{extension}", stem.display()).into();
    }
    path
}

fn open(path: &Path) -> io::Result<(File, Place)> {
    let is_under = |names: &[&str]| names.iter().any(|name| path.starts_with(name));
    if path == "-" || is_under(&["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"]) {
        return Ok((standard_output()?, Place::StandardOutput));
    }
    // These may lead to a file that the shell has opened, which is not ours to replace.
    if is_under(&["/dev/stderr", "/dev/fd", "/proc/self/fd"]) {
        return Ok((File::options().append(true).open(path)?, Place::Direct));
    }
    // Opening the target itself finds folders, read-only files and names that are too long.
    let (target, permissions) = match File::options().write(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return Ok((file, Place::Direct)),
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
    Ok((file, Place::Beside { hidden, target }))
}

/// A second handle, since opening `/dev/stdout` fails where that is a socket.
fn standard_output() -> io::Result<File> {
    #[cfg(not(windows))]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.map(File::from)
}

/// The full path of a file that does not exist yet, in a folder that does.
fn new_file(path: &Path) -> io::Result<PathBuf> {
    if let Ok(link) = path.read_link() {
        return new_file(&path.with_file_name(link));
    }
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

    fn save(path: &Path, bytes: &[u8]) {
        let mut file = OutputFile::create(path).unwrap();
        file.write_all(bytes).and_then(|()| file.commit()).unwrap();
    }

    #[test]
    fn the_old_file_stays_until_the_new_one_is_committed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("report.json");
        fs::write(&path, "old").unwrap();

        let mut abandoned = OutputFile::create(&path).unwrap();
        abandoned.write_all(b"half").and_then(|()| abandoned.flush()).unwrap();
        drop(abandoned);
        assert_eq!(fs::read(&path).unwrap(), b"old");

        save(&path, b"new");
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_path_that_cannot_be_a_file_is_refused_at_once() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["", "missing/file", "new-folder/", &"long".repeat(100)] {
            assert!(OutputFile::create(&folder.path().join(name)).is_err(), "{name}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_and_not_replaced_whether_or_not_its_file_exists() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("file", &link).unwrap();
        for bytes in [b"old", b"new"] {
            save(&link, bytes);
            assert_eq!(fs::read(folder.path().join("file")).unwrap(), bytes);
        }
    }
}
