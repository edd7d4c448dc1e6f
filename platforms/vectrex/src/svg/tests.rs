//! Drawings written by hand, on a page of 20x10 that is drawn at twice that size.

use super::flatten::distance;
use super::*;
use beamtime::math::Rng;
use usvg::tiny_skia_path::Point;

fn file(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10" stroke="red">{body}</svg>"#
    )
}

fn shape(body: &str, size: impl Into<SvgSize>) -> Result<VectorShape, ArtError> {
    Ok(Svg::from_bytes("art.svg", file(body).as_bytes(), size)?.shape().clone())
}

#[test]
fn the_page_is_centred_with_y_up_and_groups_apply() {
    let body = r#"<g transform="translate(1 0)"><path d="M9 0 v2 v3 h10"/></g>
        <path d="M0 0 h5" display="none"/><path d="M0 0 h5" opacity="0"/>"#;
    assert_eq!(shape(body, 40), Ok(VectorShape::line([(0, 10), (0, 0), (20, 0)])));
}

#[test]
fn a_filled_path_is_outlined_and_a_path_of_no_length_is_a_dot() {
    let filled = shape(r#"<path stroke="none" d="M10 5 h5 v5"/>"#, 40);
    assert_eq!(filled, Ok(VectorShape::outline([(0, 0), (10, 0), (10, -10)])));
    assert_eq!(shape(r#"<path d="M10 5 h0"/>"#, 40), Ok(VectorShape::dot()));
}

#[test]
fn random_curves_stay_within_the_tolerance() {
    let mut rng = Rng::new(5);
    for _ in 0..100 {
        let [x, y] = [20, 10].map(|side| [(); 4].map(|()| rng.range(0..=side) as f32));
        let [a, b, c, d] = [0, 1, 2, 3].map(|at| format!("{} {}", x[at], y[at]));
        let tolerance = Fixed::ratio(1, 1 << rng.range(0..=4));
        let shape =
            shape(&format!(r#"<path d="M{a} C{b} {c} {d}"/>"#), SvgSize { units: 200, tolerance });
        let units = |value: Fixed| value.to_bits() as f32 / 256.0;
        let point = |at: &beamtime::math::FixedVec2| Point::from_xy(units(at.x), units(at.y));
        let line: Vec<_> = shape.unwrap().lines().flatten().map(point).collect();
        for t in (0..=200).map(|step| step as f32 / 200.0) {
            let s = 1.0 - t;
            let at = |[a, b, c, d]: [f32; 4]| {
                s * s * (s * a + 3.0 * t * b) + t * t * (3.0 * s * c + t * d)
            };
            let exact = Point::from_xy(at(x) * 10.0 - 100.0, 50.0 - at(y) * 10.0);
            assert!(
                line.windows(2).any(|ends| distance(exact, ends[0], ends[1]) <= units(tolerance))
            );
        }
    }
}

#[test]
fn what_the_beam_cannot_draw_is_refused_with_a_remedy() {
    let refusal = |body: &str| shape(body, 40).unwrap_err().to_string();
    assert!(refusal("\n<text>Hi</text>").starts_with("art.svg: has <text> on line 2"));
    assert!(refusal("").contains("no visible lines"));
    assert!(refusal(r#"<path d="M0 0 h1e9"/>"#).contains("reaches over"));
    assert!(refusal(&r#"<circle r="9"/>"#.repeat(1000)).contains("over 10000 points"));
}

#[test]
fn entities_and_long_selectors_are_refused_before_they_can_blow_up() {
    let styled = |selector| {
        shape(&format!(r#"<style>{selector} {{fill:red}}</style><path d="M0 0 h5"/>"#), 40)
    };
    assert!(styled("/* a long comment, of many many words */ svg > g path, .a").is_ok());
    assert!(styled("g x g g").unwrap_err().to_string().contains("3 parts"));
    let long = format!(r#"<!ENTITY a "{}">"#, "x".repeat(5000));
    for entities in [r#"<!ENTITY b "x"><!ENTITY a "&b;&b;">"#, &long] {
        let file = format!("<!DOCTYPE svg [{entities}]>{}", file(&"&a;".repeat(5000)));
        let error = Svg::from_bytes("art.svg", file.as_bytes(), 40).err().unwrap();
        assert!(error.to_string().contains("entities"));
    }
}

#[test]
fn clones_markers_clips_and_styles_that_would_swamp_the_parser_are_refused() {
    let chain = |links: u32, link: &dyn Fn(u32, u32) -> String| -> String {
        (0..links).map(|id| link(id, id + 1)).collect()
    };
    let zigzag = format!(r#"d="M0 0{}""#, " h1".repeat(30));
    let clones = |id, next| {
        format!(r##"<g id="n{id}">{}</g>"##, format!(r##"<use href="#n{next}"/>"##).repeat(9))
    };
    let markers = |id, next| {
        format!(r#"<marker id="n{id}"><path {zigzag} marker-mid="url(#n{next})"/></marker>"#)
    };
    let clips = |id, next| format!(r#"<clipPath id="n{id}" clip-path="url(#n{next})"/>"#);
    let styles = format!("<style>{}</style>{}", ".a{}".repeat(6000), "<g/>".repeat(6000));
    for body in [chain(9, &clones), chain(9, &markers), chain(200, &clips), styles] {
        assert!(shape(&body, 40).unwrap_err().to_string().contains("comes to over 32 MiB"));
    }
    let arrows = r##"<marker id="head" overflow="visible"><path d="M0 0 l-1 1"/></marker>
        <path id="arrow" d="M1 1 h9" marker-end="url(#head)"/><use href="#arrow" y="3"/>"##;
    assert_eq!(shape(arrows, 40).unwrap().lit_strokes(), 4);
}

#[test]
fn what_editors_leave_in_a_file_unseen_is_passed_over() {
    let (line, expected) = (r#"<path d="M10 0 h5"/>"#, VectorShape::line([(0, 10), (10, 10)]));
    for unseen in [
        r#"<g style="fill:red; display: none"><image href="photo.png"/><text>Hi</text></g>"#,
        r#"<text x="1"><tspan> </tspan></text>"#,
        r#"<path d="M21 0 h5"/><path d="M0 -1e6 h5"/>"#,
    ] {
        assert_eq!(shape(&format!("{unseen}{line}"), 40).as_ref(), Ok(&expected), "{unseen}");
    }
    let private = r#"<foreignObject requiredExtensions="&ns_ai;"/>"#;
    let illustrator = r#"<!DOCTYPE svg [<!ENTITY ns_ai "urn:ai">]>"#.to_owned()
        + &file(&format!("<switch>{private}<g>{line}</g></switch>"));
    assert_eq!(Svg::from_bytes("art.svg", illustrator.as_bytes(), 40).unwrap().shape(), &expected);
}

#[test]
fn a_clip_is_refused_only_if_it_may_cut() {
    let clipped = |clip: &str| {
        shape(
            &format!(
                r##"<clipPath id="c">{clip}</clipPath><path clip-path="url(#c)" d="M2 2 h9"/>"##
            ),
            40,
        )
    };
    assert!(clipped(r#"<rect width="20" height="10"/>"#).is_ok());
    assert!(clipped(r#"<rect width="5" height="10"/>"#).is_err());
    assert!(clipped(r#"<ellipse cx="10" cy="5" rx="10" ry="5"/>"#).is_err());
}

#[test]
fn damaged_drawings_never_panic() {
    let file = file(
        r##"<path id="a" d="M1 2 a3 4 5 1 0 6 7 Q1 1 9 9z"/><use href="#a" transform="scale(2)"/>"##,
    );
    let (mut rng, mut drawn) = (Rng::new(9), 0);
    for _ in 0..3000 {
        let mut bytes = file.clone().into_bytes();
        for _ in 0..2 {
            bytes[rng.range(48..=file.len() as i32 - 1) as usize] =
                *rng.pick(b"09e-. zMa").unwrap();
        }
        drawn += usize::from(Svg::from_bytes("art.svg", &bytes, 40).is_ok());
    }
    assert!((1..3000).contains(&drawn));
}
