//! Drawings written by hand, on a page of 20x10 that is drawn at twice that size.

use super::flatten::distance;
use super::*;
use beamtime::art::take_notes;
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
    assert!(refusal(r#"<image width="5" height="5"/>"#).contains("only an embedded picture"));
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
        r#"<style>.st0{display:none}</style><image class="st0" width="9" height="9"/>"#,
        r#"<text y="5" visibility="hidden">Hi</text>"#,
        r#"<switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/>
            <a><text y="5">Text is not SVG - cannot display</text></a></switch>"#,
        r#"<text x="1"><tspan> </tspan></text>"#,
        r#"<path d="M21 0 h5"/><path d="M0 -1e6 h5"/>"#,
    ] {
        assert_eq!(shape(&format!("{unseen}{line}"), 40).as_ref(), Ok(&expected), "{unseen}");
    }
    assert_eq!(take_notes(), [""; 0]);
    let private = r#"<foreignObject requiredExtensions="&ns_ai;"/>"#;
    let illustrator = r#"<!DOCTYPE svg [<!ENTITY ns_ai "urn:ai">]>"#.to_owned()
        + &file(&format!("<switch>{private}<g>{line}</g></switch>"));
    assert_eq!(Svg::from_bytes("art.svg", illustrator.as_bytes(), 40).unwrap().shape(), &expected);
}

/// The lines through these points of the page.
fn lines(lines: &[&[(i32, i32)]]) -> Result<VectorShape, ArtError> {
    let point = |&(x, y): &(i32, i32)| (2 * x - 20, 10 - 2 * y);
    Ok(lines.iter().map(|line| VectorShape::line(line.iter().map(point))).collect())
}

#[test]
fn a_clip_or_a_mask_cuts_a_line() {
    let cut = |kind: &str, inner: &str| {
        let by = if kind == "mask" { "mask" } else { "clip-path" };
        let cutter =
            format!(r#"<{kind} id="c" maskUnits="userSpaceOnUse" stroke="none">{inner}</{kind}>"#);
        shape(
            &format!(r#"{cutter}<path {by}="url(#c)" transform="translate(1)" d="M1 5 h16"/>"#),
            40,
        )
    };
    let strip =
        |x, width, fill| format!(r#"<rect x="{x}" width="{width}" height="10" fill="{fill}"/>"#);
    let (whole, holed) =
        (lines(&[&[(2, 5), (18, 5)]]), lines(&[&[(2, 5), (6, 5)], &[(8, 5), (18, 5)]]));
    assert_eq!(cut("clipPath", &strip(0, 20, "none")), whole);
    assert_eq!(cut("clipPath", &(strip(0, 5, "red") + &strip(7, 13, "red"))), holed);
    assert_eq!(cut("clipPath", &(strip(0, 9, "red") + &strip(7, 13, "red"))), whole);
    assert_eq!(
        cut("clipPath", r#"<path clip-rule="evenodd" d="M0 0h20v9h-20zM5 1h2v7h-2z"/>"#),
        holed
    );
    assert_eq!(cut("clipPath", r#"<circle cx="9" cy="5" r="4"/>"#), lines(&[&[(6, 5), (14, 5)]]));
    assert_eq!(cut("mask", &(strip(0, 20, "white") + &strip(5, 2, "black"))), holed);
    assert_eq!(cut("mask", &strip(0, 20, "oklch(1 0 0)")), whole);
}

#[test]
fn a_stroke_on_the_edge_of_its_own_mask_stays_whole() {
    let outline = r#"d="M2 2 H8 C12 2 12 8 8 8 H2 Z""#;
    let plain = shape(&format!("<path {outline}/>"), 40);
    let outside = r#"<rect width="20" height="10" fill="white"/><path fill="black""#;
    for inner in [r#"<path fill="white""#, outside] {
        let mask = format!(r#"<mask id="m" stroke="none">{inner} {outline}/></mask>"#);
        assert_eq!(shape(&format!(r#"{mask}<path mask="url(#m)" {outline}/>"#), 40), plain);
    }
}

#[test]
fn a_fill_is_outlined_where_its_clip_cuts_it() {
    let body = r#"<mask id="m" style="mask-type:alpha" stroke="none"><path d="M2 2 h4 v4 z"/></mask>
        <rect mask="url(#m)" stroke="none" width="20" height="10"/>"#;
    assert_eq!(shape(body, 40), lines(&[&[(2, 2), (6, 2), (6, 6), (2, 2)]]));
}

#[test]
fn random_lines_are_kept_just_where_they_are_inside_a_round_clip() {
    let mut rng = Rng::new(8);
    for _ in 0..100 {
        let [a, b] = [(); 2].map(|()| [20, 10].map(|side| rng.range(0..=side) as f32));
        let body = format!(
            r#"<clipPath id="c"><circle cx="10" cy="5" r="4"/></clipPath><path d="M0 0 h0"/>
            <path clip-path="url(#c)" stroke-width=".01" d="M{} {} {} {}"/>"#,
            a[0], a[1], b[0], b[1]
        );
        let shape = shape(&body, 200).unwrap();
        let units = |value: Fixed| value.to_bits() as f32 / 2560.0;
        let point =
            |at: &beamtime::math::FixedVec2| Point::from_xy(10.0 + units(at.x), 5.0 - units(at.y));
        let drawn: Vec<Vec<_>> =
            shape.lines().skip(1).map(|it| it.iter().map(point).collect()).collect();
        for t in (0..=50).map(|step| step as f32 / 50.0) {
            let at = Point::from_xy(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t);
            let depth = 4.0 - at.distance(Point::from_xy(10.0, 5.0));
            let is_drawn = drawn.iter().any(|it| distance(at, it[0], it[it.len() - 1]) < 0.01);
            assert!(depth.abs() < 0.05 || is_drawn == (depth > 0.0), "{body}");
        }
    }
}

#[test]
fn colour_never_decides_whether_a_line_is_drawn() {
    let line = |style: &str| {
        let inline = format!(r#"<path fill="none" style="stroke:{style}" d="M1 1 h5"/>"#);
        let sheet = format!(
            r#"<style>@supports (color: light-dark(#000, #fff)) {{ a {{ --b: c }} }}
            .a {{ color: light-dark(rgb(0,0,0), red); stroke: {style} !important }}</style>
            <path class="a" fill="none" stroke="none" d="M1 2 h5"/>"#
        );
        let attribute = format!(r#"<path fill="none" stroke="{style}" d="M1 3 h5"/>"#);
        let gradient =
            r#"<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient>"#;
        shape(&format!("{gradient}{inline}{sheet}{attribute}"), 40).map_or(0, |it| it.lit_strokes())
    };
    for shown in [
        "black",
        "white",
        "currentColor",
        "CanvasText",
        "light-dark(rgb(0, 0, 0), rgb(255, 255, 255))",
        "var(--ink)",
        "var(--ink, rgb(1 2 3))",
        "oklch(70% 0.1 200 / 50%)",
        "color(display-p3 1 0 0)",
        "#CD853F icc-color(acmecmyk, 0.11, 0.48, 0.83, 0.00)",
        "url(#g)",
        "url(#gone) red",
    ] {
        assert_eq!(line(shown), 3, "{shown}");
    }
    for unseen in ["none", "transparent", "#1230", "lab(1 2 3 / 0)", "light-dark(transparent, red)"]
    {
        assert_eq!(line(unseen), 0, "{unseen}");
    }
}

#[test]
fn text_is_drawn_in_the_stroke_font_and_a_picture_is_left_out_and_both_are_said() {
    let body = r#"<g style="font-size:4.5px"><text x="2" y="4">L<tspan x="2" dy="1em">l</tspan></text></g>
        <image width="5" height="5" href="photo.png"/>"#;
    let shape = shape(body, 40).unwrap();
    let corners: Vec<_> = shape.lines().map(|line| (line[0].round(), line[1].round())).collect();
    let stem = |top, bottom| (beamtime::math::ivec2(-16, top), beamtime::math::ivec2(-16, bottom));
    assert_eq!(corners, [stem(8, 2), stem(-1, -7)]);
    let notes = take_notes().concat();
    assert!(notes.contains("stroke font") && notes.contains("embedded picture"), "{notes}");
}

#[test]
fn a_file_may_be_compressed_in_latin_1_or_without_its_namespace() {
    let plain = file(r#"<path id="?" d="M1 1 h5"/>"#);
    let mut packed = Vec::new();
    let mut packer = flate2::read::GzEncoder::new(plain.as_bytes(), flate2::Compression::fast());
    std::io::Read::read_to_end(&mut packer, &mut packed).unwrap();
    let latin = plain.bytes().map(|byte| if byte == b'?' { 0xE9 } else { byte }).collect();
    for file in [packed, latin, plain.replace("xmlns", "class").into()] {
        let shape = Svg::from_bytes("art.svg", &file, 40).map(|svg| svg.shape().clone());
        assert_eq!(shape, lines(&[&[(1, 1), (6, 1)]]));
    }
    let picture = Svg::from_bytes("art", b"\x89PNG", 40).err().unwrap().to_string();
    assert_eq!(picture, "art: is a PNG picture; give an SVG drawing in its place");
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
