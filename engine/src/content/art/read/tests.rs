//! Files made by hand, read whole and then damaged at random.

use crate::art::{ColourCycle, HitBox, Image, Rgb};
use crate::math::{Rng, rect};
use flate2::{Compression, write::ZlibEncoder};
use png::{BitDepth, ColorType};
use std::io::Write;

/// Copies of `file` that are cut short, or have a few bytes changed, dropped or repeated.
pub fn mutations(file: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = Rng::new(file.len() as u64);
    (0..count).map(move |_| {
        let mut bytes = file.to_vec();
        for _ in 0..rng.range(1..=3) {
            let at = rng.range(0..=bytes.len() as i32 - 1) as usize;
            match rng.range(0..=9) {
                0 => bytes.truncate(at + 1),
                1 if at > 0 => drop(bytes.remove(at)),
                2 => bytes.insert(at, bytes[at]),
                3..=5 => bytes[at] = *rng.pick(b"\x00\x01\x02\x7F\x80\xFF-09").unwrap(),
                _ => bytes[at] ^= 1 << rng.range(0..=7),
            }
        }
        bytes
    })
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A PNG one pixel high. An indexed one has black, red, green and black again.
pub fn png(width: u32, kind: ColorType, depth: BitDepth, alphas: &[u8], row: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(kind);
    encoder.set_depth(depth);
    if kind == ColorType::Indexed {
        encoder.set_palette([0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 0].as_slice());
    }
    if !alphas.is_empty() {
        encoder.set_trns(alphas);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    file
}

fn pixels(file: &[u8]) -> Vec<Option<u8>> {
    Image::from_bytes("art", file).unwrap().frame(0).pixels().collect()
}

/// The colour of each pixel of a frame.
pub fn colours(image: &Image, frame: usize) -> Vec<Option<Rgb>> {
    let colour = |index: u8| image.palette()[usize::from(index)];
    image.frame(frame).pixels().map(|index| index.map(colour)).collect()
}

fn refusal(file: &[u8]) -> String {
    Image::from_bytes("art", file).unwrap_err().to_string()
}

#[test]
fn a_two_bit_png_keeps_two_black_entries_apart() {
    let file = png(5, ColorType::Indexed, BitDepth::Two, &[], &[0b00_11_01_10, 0b11_000000]);
    assert_eq!(pixels(&file), [None, Some(3), Some(1), Some(2), Some(3)]);
}

#[test]
fn a_png_with_no_transparency_loses_its_first_colour_only_if_that_is_a_background() {
    let starting_with = |first: [u8; 3]| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette([first, [9; 3]].concat());
        encoder.write_header().unwrap().write_image_data(&[0, 1]).unwrap();
        file
    };
    assert_eq!(pixels(&starting_with([255, 0, 255])), [None, Some(1)]);
    let brick = Image::from_bytes("art", &starting_with([170, 51, 34])).unwrap();
    assert!(brick.frame(0).pixels().eq([Some(0), Some(1)]));
    assert!(brick.with_transparent([170, 51, 34]).unwrap().frame(0).pixels().eq([None, Some(1)]));
    let moved = brick.with_index_0_moved().unwrap();
    assert_eq!((moved.frame(0).indices(), moved.palette()[2]), (&[2, 1][..], [170, 51, 34]));
}

#[test]
fn a_png_with_its_own_transparency_keeps_index_0() {
    let file = png(3, ColorType::Indexed, BitDepth::Eight, &[255, 0], &[0, 1, 2]);
    assert_eq!(pixels(&file), [Some(0), None, Some(2)]);
}

#[test]
fn true_colour_is_indexed_from_the_darkest_after_transparent() {
    let row = [[9, 9, 9, 255], [7, 7, 7, 0], [0, 0, 0, 255]];
    let file = png(3, ColorType::Rgba, BitDepth::Eight, &[], row.as_flattened());
    assert_eq!(pixels(&file), [Some(2), None, Some(1)]);
    let greys = png(2, ColorType::Grayscale, BitDepth::Sixteen, &[1, 2], &[1, 2, 1, 3]);
    assert_eq!(pixels(&greys), [None, Some(1)]);
}

#[test]
fn opaque_true_colour_gives_index_0_only_to_black() {
    let beside_white = |colour: [u8; 3]| {
        pixels(&png(2, ColorType::Rgb, BitDepth::Eight, &[], [colour, [255; 3]].as_flattened()))
    };
    assert_eq!(beside_white([221, 51, 51]), [Some(1), Some(2)]);
    assert_eq!(beside_white([0, 0, 0]), [Some(0), Some(1)]);
}

#[test]
fn an_image_moves_to_a_shared_palette_or_names_the_missing_colour() {
    let file = png(3, ColorType::Indexed, BitDepth::Eight, &[], &[0, 1, 3]);
    let image = Image::from_bytes("art", &file).unwrap();
    let moved = image.in_palette(&[[0; 3], [0; 3], [255, 0, 0]]).unwrap();
    assert!(moved.frame(0).pixels().eq([None, Some(2), Some(1)]));
    assert!(image.in_palette(&[[0; 3]]).unwrap_err().to_string().contains("#FF0000"));
}

#[test]
fn a_picture_over_the_limit_is_refused_with_a_remedy() {
    let wide = png(8200, ColorType::Grayscale, BitDepth::One, &[], &[0; 1025]);
    assert_eq!(refusal(&wide), "art: is 8200x1, and the limit is 8192 pixels a side; split it");
}

/// An ILBM of 3x1 with 32 greys, whose transparent colour is 2.
fn ilbm([planes, masking, compression]: [u8; 3], mode: u32, body: &[u8]) -> Vec<u8> {
    let header = [0, 3, 0, 1, 0, 0, 0, 0, planes, masking, compression, 0, 0, 2, 1, 1, 0, 0, 0, 0];
    let greys: Vec<u8> = (0..32).flat_map(|index| [index * 8; 3]).collect();
    let mode = mode.to_be_bytes();
    let chunks: [(_, &[u8]); 5] =
        [("BMHD", &header), ("ANNO", b"odd"), ("CMAP", &greys), ("CAMG", &mode), ("BODY", body)];
    let mut form = b"ILBM".to_vec();
    for (id, data) in chunks {
        form.extend([id.as_bytes(), &(data.len() as u32).to_be_bytes(), data].concat());
        form.resize(form.len().next_multiple_of(2), 0);
    }
    [b"FORM".as_slice(), &(form.len() as u32).to_be_bytes(), &form].concat()
}

#[test]
fn an_ilbm_is_transparent_by_index_0_mask_plane_or_chosen_colour() {
    let planes = [0b010_00000, 0, 0b001_00000, 0, 0b101_00000, 0];
    assert_eq!(pixels(&ilbm([2, 0, 0], 0, &planes[..4])), [None, Some(1), Some(2)]);
    assert_eq!(pixels(&ilbm([2, 1, 0], 0, &planes)), [Some(0), None, Some(2)]);
    assert_eq!(pixels(&ilbm([2, 2, 0], 0, &planes[..4])), [Some(0), Some(1), None]);
}

#[test]
fn a_compressed_half_brite_ilbm_halves_its_upper_colours() {
    let body = [1, 0b110_00000, 0, 128, 249, 0, 1, 0b010_00000, 0];
    let image = Image::from_bytes("art", &ilbm([6, 0, 1], 0x80, &body)).unwrap();
    assert_eq!(image.frame(0).indices(), [1, 33, 0]);
    assert_eq!([image.palette()[1], image.palette()[33]], [[8; 3], [4; 3]]);
    assert!(refusal(&ilbm([6, 0, 1], 0, &body[..6])).contains("end early"));
}

#[test]
fn a_hold_and_modify_ilbm_becomes_true_colour() {
    // Colour 1, then the same with all the red, and then with no blue either.
    let body = [0b110, 0b010, 0b010, 0b010, 0b001, 0b010].map(|plane: u8| [plane << 5, 0]);
    let image = Image::from_bytes("art", &ilbm([6, 0, 0], 0x800, body.as_flattened())).unwrap();
    assert_eq!(colours(&image, 0), [[8, 8, 8], [255, 8, 8], [255, 8, 0]].map(Some));
}

#[test]
fn an_ilbm_keeps_the_colour_cycles_that_are_turned_on() {
    let range = |flags| [b"CRNG\0\0\0\x08".as_slice(), &[0, 0, 16, 0, 0, flags, 4, 7]].concat();
    let file = [ilbm([2, 0, 0], 0, &[0; 4]), range(0), range(3)].concat();
    let image = Image::from_bytes("art", &file).unwrap().split(1, 1).unwrap();
    assert_eq!(image.colour_cycles(), [ColourCycle { indices: 4..=7, rate: 4096, reverse: true }]);
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn block(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let data = parts.concat();
    [&(data.len() as u32 + 6).to_le_bytes(), &words(&[kind])[..], &data].concat()
}

/// An indexed Aseprite file of 2x1, whose transparent index is 1.
fn aseprite(frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xA5E0, frames.len() as u16, 2, 1, 8, 1, 0, 0, 0, 0, 0, 0, 1]);
    file.resize(128, 0);
    for (millis, chunks) in frames {
        let header = words(&[chunks.len() as u16, *millis, 0, 0, 0]);
        file.extend(block(0xF1FA, &[&header, &chunks.concat()]));
    }
    file
}

fn layer(flags: u16, kind: u16, level: u16) -> Vec<u8> {
    block(0x2004, &[&words(&[flags, kind, level, 0, 0, 0, 255, 0, 0, 0, 0])])
}

fn cel(layer: u16, kind: u16, content: &[&[u8]]) -> Vec<u8> {
    block(0x2005, &[&words(&[layer, 0, 0]), &[255], &words(&[kind]), &[0; 7], &content.concat()])
}

fn walker() -> Vec<u8> {
    let picture = |layer, row: [u8; 2]| cel(layer, 2, &[&words(&[2, 1]), &zlib(&row)]);
    let tag =
        block(0x2018, &[&words(&[1, 0, 0, 0, 0, 0, 2]), &[2], &[0; 12], &words(&[4]), b"walk"]);
    let key = words(&[1, 0, 1, 0, 0, 0, 1, 0, 1, 0]);
    let slice = block(0x2022, &[&words(&[1, 0, 0, 0, 0, 0, 4]), b"feet", &key]);
    let palette = block(0x0004, &[&words(&[1]), &[2, 1, 9, 8, 7]]);
    let mut first = vec![layer(1, 0, 0), layer(1, 0, 0), layer(0, 1, 0), layer(1, 0, 1)];
    first.extend([tag, slice, palette, picture(0, [0, 3]), picture(1, [1, 2]), picture(3, [5, 5])]);
    aseprite(&[(40, first), (60, vec![cel(1, 1, &[&words(&[0])])]), (80, vec![])])
}

fn mirrored_tile() -> Vec<u8> {
    let tiles = zlib(&[1, 1, 4, 5]);
    let header = words(&[0, 0, 2, 0, 2, 0, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, tiles.len() as u16, 0]);
    let map = cel(0, 3, &[&words(&[1, 1, 32]), &[0; 26], &zlib(&[1, 0, 0, 0x80])]);
    aseprite(&[(100, vec![block(0x2023, &[&header, &tiles]), layer(1, 2, 0), map])])
}

#[test]
fn aseprite_flattens_visible_layers_and_follows_links() {
    let image = Image::from_bytes("art", &walker()).unwrap();
    let frames: Vec<Vec<_>> = image.frames().iter().map(|f| f.pixels().collect()).collect();
    assert_eq!(frames, [[Some(0), Some(2)], [None, Some(2)], [None, None]]);
    assert_eq!(image.palette()[2], [9, 8, 7]);
    assert_eq!(pixels(&mirrored_tile()), [Some(5), Some(4)]);
}

#[test]
fn aseprite_blends_layers_and_groups() {
    let palette = block(0x0004, &[&words(&[1]), &[2, 2, 200, 100, 0, 100, 255, 50]]);
    let blended = |kind, mode| block(0x2004, &[&words(&[1, kind, 0, 0, 0, mode, 255, 0, 0, 0, 0])]);
    let dot = |layer, index| cel(layer, 0, &[&words(&[1, 1]), &[index]]);
    for (mode, expected) in [
        (1, [78, 100, 0]),
        (2, [222, 255, 50]),
        (4, [100, 100, 0]),
        (10, [100, 155, 50]),
        (16, [255, 255, 50]),
        (17, [100, 0, 0]),
    ] {
        let under = vec![palette.clone(), layer(1, 0, 0), dot(0, 2)];
        let grouped = vec![blended(1, mode), layer(1, 0, 1), dot(2, 3)];
        for over in [vec![blended(0, mode), dot(1, 3)], grouped] {
            let mut file = aseprite(&[(100, [under.clone(), over].concat())]);
            file[14] = 3;
            let image = Image::from_bytes("art", &file).unwrap();
            assert_eq!(colours(&image, 0), [Some(expected), None], "mode {mode}");
        }
    }
}

#[test]
fn aseprite_gives_durations_tags_and_hit_boxes() {
    let image = Image::from_bytes("art", &walker()).unwrap();
    assert!(image.frames().iter().map(|frame| frame.millis()).eq([40, 60, 80]));
    assert_eq!(image.tag("walk").unwrap().frames, [0, 1, 2, 1]);
    assert_eq!(image.frame(0).hit_boxes(), []);
    assert_eq!(
        image.frame(2).hit_boxes(),
        [HitBox { name: "feet".into(), area: rect(1, 0, 1, 1) }]
    );
}

#[test]
fn a_later_aseprite_frame_may_add_to_the_palette_or_recolour_it() {
    // One entry of a palette of eight, as Aseprite writes a change.
    let entry = |index, grey| {
        block(
            0x2019,
            &[&words(&[8, 0, index, 0, index, 0, 0, 0, 0, 0, 0]), &[grey, grey, grey, 255]],
        )
    };
    let picture = |index| cel(0, 0, &[&words(&[1, 1]), &[index]]);
    let changing = |index| {
        let first = vec![layer(1, 0, 0), entry(2, 20), picture(2)];
        aseprite(&[(40, first), (40, vec![entry(index, 30), picture(index as u8)])])
    };
    assert_eq!(Image::from_bytes("art", &changing(3)).unwrap().palette()[2..], [[20; 3], [30; 3]]);
    let recoloured = Image::from_bytes("art", &changing(2)).unwrap();
    assert_eq!([0, 1].map(|frame| colours(&recoloured, frame)[0]), [Some([20; 3]), Some([30; 3])]);
}

#[test]
fn hit_boxes_become_a_collider_that_follows_the_tag() {
    use crate::prelude::*;
    let image = Image::from_bytes("art", &walker()).unwrap();
    let mut app = App::new();
    let walker = (HitBoxes::new(&image).unwrap(), image.animation("walk").unwrap());
    let walker = app.add_plugins(Unbudgeted).world_mut().spawn(walker).id();
    let shapes = [(); 3].map(|()| {
        app.update();
        app.world().resource::<crate::collision::Bodies>().of(walker).unwrap().shape.bounds()
    });
    assert_eq!(shapes.map(Rect::is_empty), [true, true, false]);
    assert_eq!(shapes[2], rect(0, 0, 1, 1));
}

#[test]
fn a_small_aseprite_file_with_a_vast_cel_is_refused_before_unpacking() {
    let vast = cel(0, 2, &[&words(&[60_000, 60_000]), &zlib(&[0])]);
    assert!(refusal(&aseprite(&[(100, vec![layer(1, 0, 0), vast])])).contains("unpacks to over"));
}

#[test]
fn damaged_pictures_are_refused_or_whole_and_never_panic() {
    let files = [
        ilbm([2, 1, 0], 0, &[0xAA; 6]),
        ilbm([6, 2, 1], 0x80, &[1, 0xC0, 0, 128, 249, 0, 1, 0x40, 0]),
        ilbm([24, 0, 1], 0, &[209, 0x55]),
        [b"FORM\0\0\0\0PBM ".as_slice(), &ilbm([8, 0, 0], 0, &[1, 2, 3, 0])[12..]].concat(),
        png(5, ColorType::Indexed, BitDepth::Two, &[0], &[0x1B, 0xC0]),
        walker(),
        mirrored_tile(),
    ];
    for file in files {
        Image::from_bytes("art", &file).unwrap();
        for image in mutations(&file, 4000).flat_map(|bytes| Image::from_bytes("art", &bytes)) {
            for frame in image.frames() {
                assert_eq!(frame.indices().len() as i32, image.size().element_product());
                assert!(frame.indices().iter().all(|&at| usize::from(at) < image.palette().len()));
            }
        }
    }
}
