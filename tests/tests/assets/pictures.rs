//! Pictures that have more than a machine can show.

use crate::files::*;
use beamtime::art::{Conversion, Dither, Rgb, take_notes};
use beamtime::prelude::*;

fn rgb(image: &Image) -> Vec<Rgb> {
    image.frame(0).pixels().flatten().map(|index| image.palette()[usize::from(index)]).collect()
}

#[test]
fn a_soft_shot_is_three_red_pixels_and_the_game_says_so_once() {
    let mut app = App::new();
    app.add_plugins(Unbudgeted);
    for _ in 0..2 {
        let shot = Image::load(path("soft-shot.png")).unwrap();
        assert_eq!(runs(&shot, 0, 0), [(None, 1), (RED, 3), (None, 1)]);
        app.update();
    }
    let [warning] = app.world().resource::<Problems>().warnings() else { panic!("not one") };
    assert!(warning.contains("soft-shot.png") && warning.contains("Conversion::least_alpha"));
}

#[test]
fn the_game_can_choose_what_alpha_shows_and_then_nothing_is_said() {
    let conversion = Conversion { least_alpha: Some(40), ..Default::default() };
    let shot = Image::load_with(path("soft-shot.png"), conversion).unwrap();
    assert_eq!((runs(&shot, 0, 0), take_notes()), (vec![(RED, 5)], vec![]));
}

#[test]
fn too_many_colours_are_reduced_to_near_ones() {
    let image = Image::from_bytes("sky", &gradient()).unwrap();
    assert_noted("reduced to 255");
    let error = |(at, [red, green, blue]): (u32, Rgb)| {
        let pairs = [(red, at % 64 * 4), (green, at / 64 * 16), (blue, 128)];
        pairs.map(|(shown, wanted)| wanted.abs_diff(shown.into())).iter().sum::<u32>()
    };
    // Giving each square of four pixels their mean colour would be out by 2 in red and 8 in green.
    assert!((0..).zip(rgb(&image)).map(error).sum::<u32>() <= 10 * 1024);
}

#[test]
fn dithering_shows_a_gradient_as_a_scatter_and_none_as_bands() {
    let ramp: Vec<_> =
        (0..1024).map(|at| (at % 128) as u8 + 64).map(|it| [it, it, it, 255]).collect();
    let bands = |dither| {
        let conversion = Conversion { colours: Some(4), dither, ..Default::default() };
        let image = Image::from_bytes_with("ramp", &png(128, &ramp), conversion).unwrap();
        let later = Image::from_bytes("ramp", &png(128, &ramp)).unwrap().reduced(4, dither);
        assert_eq!((image.used_indices().len(), rgb(&image)), (4, rgb(&later.unwrap())));
        runs(&image, 0, 4).len()
    };
    assert_eq!(bands(Dither::None), 4);
    assert!(bands(Dither::Diffused) > 20);
    assert_eq!(take_notes(), [""; 0]);
}

#[test]
fn art_that_fits_keeps_its_indices_and_a_kept_colour_is_not_chosen_again() {
    let flag = Image::from_rows("flag", &["3377"]).unwrap();
    let flag = flag.with_palette(&[[[255, 0, 0]; 4], [[0, 0, 255]; 4]].concat()).unwrap();
    assert_eq!(flag.reduced(2, Dither::Diffused).unwrap(), flag);
    assert_eq!(flag.best_colours(1, &[[255, 0, 0]]), [[0, 0, 255]]);
}

#[test]
fn an_animated_png_has_its_frames_and_times() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_animated(2, 0).unwrap();
    encoder.set_frame_delay(3, 50).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[255, 0, 0, 255, 0, 0]).unwrap();
    writer.set_frame_dimension(1, 1).and_then(|()| writer.set_frame_position(1, 0)).unwrap();
    writer.write_image_data(&[0, 255, 0]).and_then(|()| writer.finish()).unwrap();
    let image = Image::from_bytes("flash", &file).unwrap();
    assert_eq!(
        [runs(&image, 0, 0), runs(&image, 1, 0)],
        [vec![(RED, 2)], vec![(RED, 1), (GREEN, 1)]]
    );
    assert_eq!(image.animation("all"), Ok(Animation::looping(0..2, Ticks(3))));
}

#[test]
fn gif_bmp_and_jpeg_load() {
    let tiles = |name| runs(&Image::load(path(name)).unwrap(), 0, 0);
    assert_eq!([tiles("tiles.gif"), tiles("tiles.bmp")], [[(RED, 16), (GREEN, 16)]; 2]);
    let photo = rgb(&Image::load(path("tiles.jpg")).unwrap());
    assert!(
        matches!((photo[0], photo[31]), ([250..=255, ..5, ..5], [..5, 250..=255, ..5])),
        "{photo:?}"
    );
}

#[test]
fn a_file_of_the_wrong_kind_is_called_what_it_is() {
    for (name, kind) in [
        ("beep.8svx", "is an IFF 8SVX sound; give a PNG"),
        ("beep.wav", "is a WAV sound"),
        ("tune.mod", "is a ProTracker module"),
        ("page-clip.svg", "is an SVG drawing"),
        ("offset.tmx", "is a Tiled map"),
        ("level.ldtk", "is an LDtk project"),
    ] {
        assert!(Image::load(path(name)).unwrap_err().to_string().contains(kind), "{name}");
    }
}
