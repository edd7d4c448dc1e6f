//! The files that a viewer asks for in play, written in the background so that the game goes on.

use crate::os::{self, Job, OutputFile, unused_name};
use crate::profile::overlay::GifFrames;
use crate::screen::{Canvas, Gif};
use embedded_graphics::prelude::Size;
use std::io;
use std::path::Path;

/// A GIF is made smaller than a window that is taller than this.
const TALLEST_GIF: u32 = 900;

/// The file that is being written, if any. Dropping this waits for it.
#[derive(Default)]
pub(super) struct Saving(Option<Job<Result<String, String>>>);

impl Saving {
    /// Starts to write `STEM.png`, and says what it is doing.
    pub fn screenshot(&mut self, stem: &Path, canvas: Canvas) -> Result<String, String> {
        self.start(stem, "png", move |file| canvas.write_png(file))
    }

    /// Starts to write `STEM.gif`, and says what it is doing.
    pub fn gif(
        &mut self,
        stem: &Path,
        mut clip: GifFrames,
        window: Size,
    ) -> Result<String, String> {
        let size = window * TALLEST_GIF / window.height.max(TALLEST_GIF);
        self.start(stem, "gif", move |file| {
            let (mut gif, mut canvas) =
                (Gif::new(file, size)?, Canvas::new(size.width, size.height).plain());
            while let Some(lasts) = clip.paint_next(&mut canvas) {
                gif.add(&canvas, lasts)?;
            }
            gif.finish().map(drop)
        })
    }

    /// How the writing went, once, when it has ended.
    pub fn outcome(&mut self) -> Option<Result<String, String>> {
        self.0.take_if(|job| job.is_done())?.wait()
    }

    /// Starts to `write` `STEM.EXTENSION`, and says what it is doing.
    pub fn start(
        &mut self,
        stem: &Path,
        extension: &str,
        write: impl FnOnce(&mut OutputFile) -> io::Result<()> + Send + 'static,
    ) -> Result<String, String> {
        if self.0.is_some() {
            return Err("The last file is still being saved".into());
        }
        let path = unused_name(stem, extension);
        let mut file = OutputFile::create(&path).map_err(|cause| cannot_write(&path, cause))?;
        let saving = format!("Saving {}", path.display());
        self.0 = Some(Job::start(move || {
            let outcome = write(&mut file).and_then(|()| file.commit());
            let outcome = outcome.map_err(|cause| cannot_write(&path, cause));
            let outcome = outcome.map(|()| format!("Saved {}", path.display()));
            let (Ok(message) | Err(message)) = &outcome;
            os::complain(message);
            outcome
        }));
        Ok(saving)
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        self.0.take().map(Job::wait);
    }
}

fn cannot_write(path: &Path, cause: io::Error) -> String {
    format!("cannot write {}: {cause}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screenshot_never_replaces_an_earlier_one() {
        let folder = tempfile::tempdir().unwrap();
        let stem = folder.path().join("game-7");
        std::fs::write(folder.path().join("game-7.png"), "earlier").unwrap();

        Saving::default().screenshot(&stem, Canvas::new(2, 2)).unwrap();

        let read = |name| std::fs::read(folder.path().join(name)).unwrap();
        assert_eq!(read("game-7.png"), b"earlier");
        assert!(read("game-7-2.png").starts_with(b"\x89PNG"));
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_named() {
        let stem = tempfile::tempdir().unwrap().path().join("game-7");
        let error = Saving::default().screenshot(&stem, Canvas::new(2, 2)).unwrap_err();
        assert!(error.starts_with(&format!("cannot write {}.png", stem.display())), "{error}");
    }
}
