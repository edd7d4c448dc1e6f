//! Images written in code, and sheets cut into frames.

use super::image::{ImageData, check_size, points};
use super::{ArtError, Asset, Frame, Image};
use crate::math::IVec2;

impl Image {
    /// An image drawn as text, one string a row.
    ///
    /// `.` and a space are transparent. `0` to `9` and `a` to `z` are indices 0 to 35, and `#` is
    /// index 1. `|` separates frames that stand side by side. The palette is grey until
    /// [`with_palette`](Self::with_palette) sets it.
    ///
    /// ```
    /// # use beamtime::art::Image;
    /// let coin = Image::from_rows("coin", &[
    ///     ".22.|.2..",
    ///     "2112|.1..",
    ///     ".22.|.2..",
    /// ])?;
    /// assert_eq!(coin.frames().len(), 2);
    /// assert_eq!(coin.frame(0).pixel(1, 1), Some(1));
    /// assert_eq!(coin.frame(1).pixel(0, 1), None);
    /// # Ok::<(), beamtime::art::ArtError>(())
    /// ```
    pub fn from_rows(name: &str, rows: &[&str]) -> Result<Self, ArtError> {
        let frames = parse_frames(rows).map_err(|reason| ArtError::new(name, reason))?;
        Ok(Self(Asset::fixed(ImageData::new(name, Vec::new(), frames))))
    }

    /// Cuts a sheet into frames of `width` by `height`, left to right and then downwards.
    pub fn split(&self, width: i32, height: i32) -> Result<Self, ArtError> {
        let size = IVec2::new(width, height);
        self.then(move |old| {
            let sheet = old.frames[0].size;
            if size.min_element() < 1 || sheet % size != IVec2::ZERO {
                let IVec2 { x, y } = sheet;
                return Err(format!("is {x}x{y}, which frames of {width}x{height} do not divide"));
            }
            let frames = old.frames.iter().flat_map(|frame| {
                points(sheet / size).map(move |cell| frame.cut(cell * size, size))
            });
            let sheet = ImageData::new(&old.name, old.palette.clone(), frames.collect());
            Ok(ImageData { cycles: old.cycles.clone(), ..sheet })
        })
    }
}

impl Frame {
    /// The part at `corner`, which must lie inside this frame.
    pub(super) fn cut(&self, corner: IVec2, size: IVec2) -> Self {
        let offsets = points(size).map(|at| at + corner).map(|at| at.y * self.size.x + at.x);
        let (indices, opaque) =
            offsets.map(|at| (self.indices[at as usize], self.opaque[at as usize])).unzip();
        Self::masked(size, indices, opaque)
    }
}

fn parse_frames(rows: &[&str]) -> Result<Vec<Frame>, String> {
    let first = rows.first().unwrap_or(&"").split('|');
    let (count, width) = (first.clone().count(), first.map(str::len).next().unwrap_or(0));
    let size = check_size(width, rows.len(), count)?;
    let mut frames = vec![Vec::new(); count];
    for (number, row) in (1..).zip(rows) {
        for (pixels, part) in frames.iter_mut().zip(row.split('|')) {
            for symbol in part.chars() {
                pixels.push(parse_pixel(symbol).map_err(|why| format!("row {number} {why}"))?);
            }
        }
        if row.split('|').count() != count || row.split('|').any(|part| part.len() != width) {
            return Err(format!("row {number} ({row:?}) needs {count} frame(s) of {width} pixels"));
        }
    }
    Ok(frames.into_iter().map(|pixels| Frame::new(size, pixels.into_iter())).collect())
}

fn parse_pixel(symbol: char) -> Result<Option<u8>, String> {
    match (symbol, symbol.to_digit(36)) {
        ('.' | ' ', _) => Ok(None),
        ('#', _) => Ok(Some(1)),
        (_, Some(index)) => Ok(Some(index as u8)),
        _ => Err(format!("has {symbol:?}; use '.' for transparent, and 0-9, a-z or # for colours")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ragged_row_or_a_strange_symbol_is_named() {
        let error = |rows| Image::from_rows("ship", rows).unwrap_err().to_string();
        assert_eq!(error(&["##", "#"]), "ship: row 2 (\"#\") needs 1 frame(s) of 2 pixels");
        assert!(error(&["#é"]).starts_with("ship: row 1 has 'é'"));
        assert_eq!(error(&[]), "ship: has no pixels");
    }

    #[test]
    fn a_sheet_splits_across_and_then_down() {
        let sheet = Image::from_rows("sheet", &["1.2.", "3.4."]).unwrap();
        let frames = sheet.split(2, 1).unwrap();
        let corners: Vec<_> = frames.frames().iter().filter_map(|f| f.pixel(0, 0)).collect();
        assert_eq!(corners, [1, 2, 3, 4]);
        assert!(sheet.split(3, 1).is_err() && sheet.split(0, 1).is_err());
    }
}
