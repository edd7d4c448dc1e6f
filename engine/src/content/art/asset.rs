//! Shared values that remember how they were read, so that they can be read again.

use super::{ArtError, embedded};
use crate::os::{self, game_file_stamp as stamp};
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

/// The largest file that is read: 16 MiB.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// How long an answer about a file on disk is trusted.
const POLL: Duration = Duration::from_millis(200);

static REREADS: AtomicU64 = AtomicU64::new(0);

/// How many times any asset has been read again because a file changed.
pub(super) fn rereads() -> u64 {
    REREADS.load(Ordering::Relaxed)
}

type Reader<T> = Arc<dyn Fn(&mut Files) -> Result<T, ArtError> + Send + Sync>;

/// An immutable value that is cheap to clone, and that can find a newer version of itself.
pub struct Asset<T> {
    value: Arc<T>,
    origin: Option<Arc<Origin<T>>>,
}

struct Origin<T> {
    read: Reader<T>,
    latest: Mutex<Latest<T>>,
}

struct Latest<T> {
    value: Result<Arc<T>, ArtError>,
    files: Files,
    checked: Option<Duration>,
}

impl<T: Send + Sync + 'static> Asset<T> {
    /// A value that came from no file, and never changes.
    pub fn fixed(value: T) -> Self {
        Self { value: Arc::new(value), origin: None }
    }

    /// The result of `read`, which runs again when any file that it read has changed.
    pub fn load(
        read: impl Fn(&mut Files) -> Result<T, ArtError> + Send + Sync + 'static,
    ) -> Result<Self, ArtError> {
        let mut files = Files::default();
        Ok(Self::watched(read(&mut files)?, files, Arc::new(read)))
    }

    /// A value made from this one by `step`, and made again after each reload.
    pub fn then<U: Send + Sync + 'static>(
        &self,
        step: impl Fn(&T) -> Result<U, ArtError> + Send + Sync + 'static,
    ) -> Result<Asset<U>, ArtError> {
        let Some(origin) = &self.origin else { return step(&self.value).map(Asset::fixed) };
        let latest = origin.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let value = step(latest.value.as_ref().unwrap_or(&self.value))?;
        let read = origin.read.clone();
        Ok(Asset::watched(value, latest.files.clone(), Arc::new(move |files| step(&read(files)?))))
    }

    /// The version now on disk, if it is not this one. All clones share one reading of it.
    pub fn newer(&self) -> Result<Option<Self>, ArtError> {
        let Some(origin) = &self.origin else { return Ok(None) };
        let mut latest = origin.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if latest.checked.is_none_or(|checked| os::clock() >= checked + POLL) {
            if latest.files.have_changed() {
                REREADS.fetch_add(1, Ordering::Relaxed);
                latest.files = Files::default();
                latest.value = (origin.read)(&mut latest.files).map(Arc::new);
            }
            latest.checked = Some(os::clock());
        }
        let value = latest.value.clone()?;
        Ok((!Arc::ptr_eq(&value, &self.value)).then(|| Self { value, origin: self.origin.clone() }))
    }

    /// A number shared by the clones of this version, and by no other value while one exists.
    pub fn id(&self) -> usize {
        Arc::as_ptr(&self.value).addr()
    }

    fn watched(value: T, files: Files, read: Reader<T>) -> Self {
        let value = Arc::new(value);
        let latest = Mutex::new(Latest { value: Ok(value.clone()), files, checked: None });
        Self { value, origin: Some(Arc::new(Origin { read, latest })) }
    }
}

impl<T> Clone for Asset<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), origin: self.origin.clone() }
    }
}

impl<T> Deref for Asset<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

/// Reads files for an [`Asset`], and notes which they were.
#[derive(Clone, Default)]
pub struct Files(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

impl Files {
    /// The whole of a file of at most [`MAX_FILE_BYTES`]. A relative path is looked for in the
    /// current folder, in the crate that Cargo is running, beside the program, and then
    /// [inside it](crate::embed_files). In a browser it is one of the files that were shipped.
    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>, ArtError> {
        self.0.push((path.to_owned(), stamp(path)));
        let bytes = match (os::open_game_file(path), embedded::find(path)) {
            (Err(_), Some(bytes)) => read_limited(bytes),
            (file, _) => file.and_then(read_limited),
        };
        bytes.map_err(|error| ArtError::new(path.display(), format!("cannot be read: {error}")))
    }

    fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, old)| stamp(path) != *old)
    }
}

fn read_limited(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(io::Error::other(format!("it is over the limit of {limit} MiB; split it")));
    }
    Ok(bytes)
}
