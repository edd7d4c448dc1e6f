//! From the bytes of an SVG file to a shape.

use super::SvgSize;
use super::check::check_work;
use super::plain::plain;
use super::trace::Tracer;
use crate::VectorShape;
use beamtime::art::{ArtError, MAX_FILE_BYTES, note, parse_xml, wrong_kind};
use beamtime::math::Fixed;
use flate2::read::GzDecoder;
use std::borrow::Cow;
use std::io::Read;
use usvg::roxmltree::Document;
use usvg::tiny_skia_path::Point;
use usvg::{ImageHrefResolver, Options, Resolvers, Transform, Tree};

pub fn shape(name: &str, bytes: &[u8], size: SvgSize) -> Result<VectorShape, ArtError> {
    let (shape, changes) = trace(bytes, size).map_err(|why| ArtError::new(name, why))?;
    changes.into_iter().for_each(|change| note(name, change));
    Ok(shape)
}

fn trace(bytes: &[u8], size: SvgSize) -> Result<(VectorShape, Vec<&'static str>), String> {
    if size.units < 1 || size.tolerance < Fixed::ratio(1, 64) {
        return Err("needs a size of at least 1, and a tolerance of at least 1/64".into());
    }
    let tree = parse(&unpacked(bytes)?)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = size.units as f32 / width.max(height);
    let centred = Transform::from_translate(-width / 2.0, -height / 2.0).post_scale(scale, -scale);
    // Rounding to 256ths moves a point by less than one of them.
    let tolerance = (size.tolerance.to_bits() - 1) as f32 / 256.0;
    let edge = Point::from_xy(width * scale / 2.0 + tolerance, height * scale / 2.0 + tolerance);
    let mut tracer = Tracer::new(edge, tolerance);
    tracer.group(tree.root(), centred)?;
    tracer.finish()
}

/// An .svgz is compressed with gzip.
fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    if !bytes.starts_with(b"\x1F\x8B") {
        return Ok(bytes.into());
    }
    let mut text = Vec::new();
    GzDecoder::new(bytes)
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut text)
        .map_err(damaged)?;
    if text.len() > MAX_FILE_BYTES {
        return Err(format!("unpacks to over {} MiB; simplify it", MAX_FILE_BYTES >> 20));
    }
    Ok(text.into())
}

fn parse(bytes: &[u8]) -> Result<Tree, String> {
    const NEEDED: &str = "an SVG drawing";
    // Only ASCII means anything to the beam, so any 8-bit encoding will do.
    let text = String::from_utf8_lossy(bytes);
    if !text.contains("<svg") && !text.contains(":svg") {
        return Err(wrong_kind(bytes, NEEDED));
    }
    let plain = plain(&parse_xml(text.as_bytes(), "svg", NEEDED)?)?;
    let document = Document::parse(&plain).map_err(damaged)?;
    check_work(&document)?;
    // By default the parser reads whole any file that an image names.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    Tree::from_xmltree(&document, &Options::default(), &Resolvers { image_href }).map_err(damaged)
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is damaged ({cause}); save it as plain SVG")
}
