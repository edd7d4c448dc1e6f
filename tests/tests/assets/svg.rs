//! Drawings as Figma, draw.io and Illustrator save them.

use crate::files::path;
use beamtime_vectrex::Svg;

fn strokes(name: &str) -> usize {
    let strokes = Svg::load(path(name), 100).unwrap().shape().lit_strokes();
    assert_eq!(beamtime::art::take_notes(), [""; 0]);
    strokes
}

#[test]
fn a_line_that_grazes_figmas_clip_of_the_page_is_whole() {
    assert_eq!(strokes("page-clip.svg"), 3);
}

#[test]
fn a_line_in_draw_ios_light_and_dark_colours_is_drawn() {
    assert_eq!(strokes("light-dark.svg"), 16);
}

#[test]
fn a_photograph_on_a_layer_that_illustrator_hid_by_class_is_passed_over() {
    assert_eq!(strokes("layer-hidden-by-class.svg"), 1);
}
