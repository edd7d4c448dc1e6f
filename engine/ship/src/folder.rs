//! A folder and its zip, which take their places only once both are complete.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Marks a folder as ours to replace.
pub const MARKER: &str = ".beamtime-ship";

pub struct Folder {
    place: PathBuf,
    /// Beside `place`, so that renaming moves no bytes.
    work: TempDir,
}

impl Folder {
    /// Checks that the folder `name` can be made in `out`.
    pub fn new(out: &Path, name: &str) -> Result<Self> {
        let place = out.join(name);
        ensure!(
            !place.exists() || place.join(MARKER).exists(),
            "{} was not made by beamtime-ship; move it, or choose another --out",
            place.display()
        );
        let work = fs::create_dir_all(out).and_then(|()| TempDir::with_prefix_in(".work-", out));
        let work = work.with_context(|| format!("cannot write in {}", out.display()))?;
        Ok(Self { place, work })
    }

    /// Where to write the file `name`. The folders above it are made.
    pub fn file(&self, name: &str) -> Result<PathBuf> {
        let path = self.contents().join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        Ok(path)
    }

    /// Zips the files, each with `prefix` before its name, and puts the zip and the folder in place.
    pub fn finish(self, prefix: &str) -> Result<()> {
        let (new_zip, zip) = (self.work.path().join("zip"), self.place.with_added_extension("zip"));
        self.zip(&new_zip, prefix)?;
        File::create(self.contents().join(MARKER))?;
        if self.place.exists() {
            fs::rename(&self.place, self.work.path().join("old"))
                .with_context(|| format!("cannot replace {}", self.place.display()))?;
        }
        fs::rename(self.contents(), &self.place)?;
        fs::rename(new_zip, &zip)?;
        let megabytes = zip.metadata()?.len() as f64 / 1e6;
        println!("Made {} and {} ({megabytes:.2} MB)", self.place.display(), zip.display());
        Ok(())
    }

    fn contents(&self) -> PathBuf {
        self.work.path().join("new")
    }

    fn zip(&self, path: &Path, prefix: &str) -> Result<()> {
        let mut zip = ZipWriter::new(File::create(path)?);
        for entry in WalkDir::new(self.contents()).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                let name = Path::new(prefix).join(entry.path().strip_prefix(self.contents())?);
                zip.start_file_from_path(name, with_permissions(&entry.metadata()?))?;
                std::io::copy(&mut File::open(entry.path())?, &mut zip)?;
            }
        }
        Ok(zip.finish().map(drop)?)
    }
}

/// A program must still be one after it is unzipped.
#[cfg(unix)]
fn with_permissions(file: &fs::Metadata) -> SimpleFileOptions {
    SimpleFileOptions::default().unix_permissions(std::os::unix::fs::MetadataExt::mode(file))
}

#[cfg(not(unix))]
fn with_permissions(_: &fs::Metadata) -> SimpleFileOptions {
    SimpleFileOptions::default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(out: &Path, file: &str) -> Folder {
        let folder = Folder::new(out, "game").unwrap();
        fs::write(folder.file(file).unwrap(), "").unwrap();
        folder
    }

    #[test]
    fn the_last_folder_stays_until_the_next_is_complete() {
        let out = tempfile::tempdir().unwrap();
        filled(out.path(), "first").finish("").unwrap();
        drop(filled(out.path(), "abandoned"));
        assert!(out.path().join("game/first").exists());

        filled(out.path(), "art/second").finish("game").unwrap();
        assert!(!out.path().join("game/first").exists());
        let zip = zip::ZipArchive::new(File::open(out.path().join("game.zip")).unwrap()).unwrap();
        assert_eq!((zip.len(), zip.index_for_name("game/art/second")), (1, Some(0)));
        assert_eq!(out.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn somebody_elses_folder_is_not_replaced() {
        let out = tempfile::tempdir().unwrap();
        fs::create_dir(out.path().join("game")).unwrap();
        assert!(Folder::new(out.path(), "game").is_err());
    }
}
