//! The files in `tests/files`, each made as one editor or another writes it.

use beamtime::art::Rgb;
use beamtime::prelude::*;
use std::path::PathBuf;

pub const RED: Option<Rgb> = Some([255, 0, 0]);
pub const GREEN: Option<Rgb> = Some([0, 255, 0]);

pub fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "files", name].iter().collect()
}

pub fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

/// The colours along row `y` of a frame, each with the length of its run.
pub fn runs(image: &Image, frame: usize, y: i32) -> Vec<(Option<Rgb>, usize)> {
    let colour = |x| image.frame(frame).pixel(x, y).map(|it| image.palette()[usize::from(it)]);
    let row: Vec<_> = (0..image.size().x).map(colour).collect();
    row.chunk_by(|one, next| one == next).map(|run| (run[0], run.len())).collect()
}

/// A PNG of these pixels, row by row.
pub fn png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, pixels.len() as u32 / width);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    file
}

/// 64x16, with 1,024 different colours.
pub fn gradient() -> Vec<u8> {
    let pixel = |at: u32| [(at % 64 * 4) as u8, (at / 64 * 16) as u8, 128, 255];
    png(64, &(0..1024).map(pixel).collect::<Vec<_>>())
}

/// Requires that loading has said just one thing, which has these words.
#[track_caller]
pub fn assert_noted(words: &str) {
    let notes = beamtime::art::take_notes();
    assert!(notes.len() == 1 && notes[0].contains(words), "{notes:?}");
}
