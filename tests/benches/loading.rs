//! Checks that loading time grows no faster than the file: each reader at one size, and at 16 times.
//!
//! It fails if time grows twice as fast as the file. At 16 times the size, no reader took more than
//! 21 times as long.

use beamtime::prelude::*;
use beamtime_amiga::{Module, Sample};
use beamtime_tests::timing::{is_wanted, seconds, show};
use beamtime_vectrex::Svg;
use std::process::ExitCode;

/// How much slower than the file's growth still passes, for caches and noise. A reader that took
/// quadratic time would be 16 times slower.
const SLACK: f64 = 2.0;

type Make = fn(usize) -> Vec<u8>;
type Load = fn(&[u8]) -> Result<(), ArtError>;

fn main() -> ExitCode {
    let image: Load = |file| Image::from_bytes("picture", file).map(drop);
    let readers: [(&str, Make, Load); 8] = [
        ("PNG, 512x1024", |scale| png(512, 64 * scale), image),
        ("ILBM, 512x1024, 5 planes", ilbm, image),
        ("Aseprite, 128 frames of 64x64", aseprite, image),
        ("Tiled, 256x1024 cells", tile_layer, load_map),
        ("Tiled, 16,000 objects", objects, load_map),
        ("SVG, 320 curves", svg, |file| Svg::from_bytes("drawing", file, 200).map(drop)),
        ("Module, 64 patterns", module, |file| Module::from_bytes("song", file).map(drop)),
        ("WAV, 128,000 samples", wav, |file| Sample::from_bytes("sample", file).map(drop)),
    ];
    println!("\n| File | Time | Times one of a 16th the size | Linear |\n|---|--:|--:|---|");
    let mut all_linear = true;
    for (name, make, load) in readers.into_iter().filter(|(name, ..)| is_wanted(name)) {
        let [small, large] = [make(1), make(16)].map(|file| seconds(|| load(&file).unwrap()));
        let linear = large / small < 16.0 * SLACK;
        let verdict = if linear { "yes" } else { "**no**" };
        println!("| {name} | {} | {:.1} | {verdict} |", show(large), large / small);
        all_linear &= linear;
    }
    if all_linear { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn noise(length: usize) -> Vec<u8> {
    let mut rng = Rng::new(1);
    (0..length).map(|_| rng.range(0..=15) as u8).collect()
}

fn png(width: usize, height: usize) -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.write_header().unwrap().write_image_data(&noise(width * height)).unwrap();
    file
}

fn ilbm(scale: usize) -> Vec<u8> {
    let [high, low] = (64 * scale as u16).to_be_bytes();
    let header = [2, 0, high, low, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0];
    let body = noise(64 * 5 * 64 * scale);
    let length = (body.len() as u32).to_be_bytes();
    [b"FORM\0\0\0\0ILBMBMHD\0\0\0\x14".as_slice(), &header, b"BODY", &length, &body].concat()
}

fn aseprite(scale: usize) -> Vec<u8> {
    let words =
        |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let block = |kind, data: Vec<u8>| [words(&[data.len() as u16 + 6, 0, kind]), data].concat();
    let layer = block(0x2004, words(&[1, 0, 0, 0, 0, 0, 255, 0, 0]));
    let cel = block(0x2005, [words(&[0, 0, 0, 255, 0, 0, 0, 0, 64, 64]), noise(64 * 64)].concat());
    let mut file = words(&[0, 0, 0xA5E0, 8 * scale as u16, 64, 64, 8]);
    file.resize(128, 0);
    for frame in 0..8 * scale {
        let layer = if frame == 0 { &layer[..] } else { &[] };
        file.extend(block(0xF1FA, [&[0; 10], layer, &cel].concat()));
    }
    file
}

fn map(height: usize, layer: &str) -> Vec<u8> {
    let tileset =
        r#"<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="t.png"/></tileset>"#;
    format!(
        r#"<map width="256" height="{height}" tilewidth="4" tileheight="4">{tileset}{layer}</map>"#
    )
    .into()
}

fn tile_layer(scale: usize) -> Vec<u8> {
    let height = 64 * scale;
    let ids = noise(256 * height).iter().map(u8::to_string).collect::<Vec<_>>().join(",");
    let data = format!(r#"<data encoding="csv">{ids}</data>"#);
    map(height, &format!(r#"<layer width="256" height="{height}">{data}</layer>"#))
}

fn objects(scale: usize) -> Vec<u8> {
    let objects = "<object name=\"bat\" x=\"8\" y=\"8\"/>\n".repeat(1000 * scale);
    map(1, &format!("<objectgroup>{objects}</objectgroup>"))
}

fn load_map(file: &[u8]) -> Result<(), ArtError> {
    TileMap::from_bytes(&[("level.tmx", file), ("t.png", &png(16, 16))]).map(drop)
}

fn svg(scale: usize) -> Vec<u8> {
    let paths = r#"<path d="M10 10 C20 40 60 40 90 10"/>"#.repeat(20 * scale);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200">{paths}</svg>"#).into()
}

fn module(scale: usize) -> Vec<u8> {
    let mut file = vec![0; 1084 + 4096 * scale];
    (file[950], file[952]) = (1, 4 * scale as u8 - 1);
    file[1080..1084].copy_from_slice(b"M.K.");
    file
}

fn wav(scale: usize) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    noise(8000 * scale)
        .into_iter()
        .for_each(|level| writer.write_sample(i16::from(level)).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}
