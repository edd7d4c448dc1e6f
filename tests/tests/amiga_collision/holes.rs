//! Colour 0 inside a picture.

use super::*;

/// A frame of 16 x 16 pixels, whose inside is `inside`.
fn frame(inside: Option<u8>) -> Image {
    picture("skull.png", 16, 16, |x, y| if x % 15 == 0 || y % 15 == 0 { Some(1) } else { inside })
}

/// A small ship that appears inside a rock.
fn inside(rock: &Image, contour: impl Bundle, method: Method) -> Scene {
    let mut scene = Scene::new(method);
    scene.rock(rock, 40, 40, contour);
    scene.ship(&solid(2, 2, 1), 47, 47, Lifetime(Ticks(2)));
    scene.run(5);
    scene
}

#[test]
fn a_bobs_default_mask_loses_no_hit_to_a_hole() {
    for hole in [None, Some(0)] {
        for method in EXACT {
            let scene = inside(&frame(hole), (), method);
            assert_eq!(scene.hit_ticks(), [0], "{method}");
            assert_eq!(
                scene.warnings().contains("skull.png"),
                method == Method::Clxdat,
                "{method}"
            );
        }
    }
}

#[test]
fn hardware_falls_through_a_hole_and_the_warning_names_the_picture_and_both_fixes() {
    let bare = inside(&frame(Some(0)), (), Method::BareClxdat);
    assert_eq!(bare.audit().missed, 1);
    for scene in [bare, inside(&frame(Some(0)), Contour::NonZero, Method::Bzero)] {
        assert!(scene.hit_ticks().is_empty());
        for wanted in ["skull.png", "fall through", "another colour", "Contour::Drawn"] {
            assert!(scene.warnings().contains(wanted), "{}", scene.warnings());
        }
    }
}

#[test]
fn another_black_or_a_drawn_contour_closes_the_hole() {
    let repainted = inside(&frame(Some(3)), Contour::NonZero, Method::BareClxdat);
    let outlined = inside(&frame(Some(0)), Contour::Drawn(solid(16, 16, 1)), Method::Bzero);
    for scene in [repainted, outlined] {
        assert_eq!((scene.hit_ticks(), scene.warnings()), (vec![0], String::new()));
    }
}

#[test]
fn a_drawn_contour_can_leave_a_shield_out() {
    let hull = picture("hull", 16, 16, |x, _| (x < 4).then_some(1));
    for method in EXACT {
        assert!(
            inside(&solid(16, 16, 1), Contour::Drawn(hull.clone()), method).hit_ticks().is_empty()
        );
    }
}
