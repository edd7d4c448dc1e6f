//! Finds the lines in an SVG file.

use super::check::{check_elements, check_work};
use super::flatten::{sample, simplify};
use super::{Svg, SvgSize};
use crate::VectorShape;
use beamtime::art::parse_xml;
use beamtime::math::{Fixed, FixedVec2};
use usvg::tiny_skia_path::Point;
use usvg::{Group, ImageHrefResolver, Node, Options, Path, Rect, Resolvers, Transform, Tree};

/// How far from the centre a point may lie, in game units.
const REACH: f32 = 4096.0;

pub fn shape(bytes: &[u8], size: SvgSize) -> Result<VectorShape, String> {
    if size.units < 1 || size.tolerance < Fixed::ratio(1, 64) {
        return Err("needs a size of at least 1, and a tolerance of at least 1/64".into());
    }
    let document = parse_xml(bytes, "svg", "an SVG drawing")?;
    check_elements(&document)?;
    check_work(&document)?;
    // By default the parser reads whole any file that an image names.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = Tree::from_xmltree(&document, &Options::default(), &Resolvers { image_href });
    let tree = tree.map_err(|cause| format!("is damaged ({cause}); save it as plain SVG"))?;

    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = size.units as f32 / width.max(height);
    let centred = Transform::from_translate(-width / 2.0, -height / 2.0).post_scale(scale, -scale);
    // Rounding to 256ths moves a point by less than one of them.
    let tolerance = (size.tolerance.to_bits() - 1) as f32 / 256.0;
    let edge = Point::from_xy(width * scale / 2.0 + tolerance, height * scale / 2.0 + tolerance);
    let mut tracer = Tracer { edge, tolerance, allowance: Svg::MAX_POINTS, lines: Vec::new() };
    tracer.group(tree.root(), centred)?;
    if tracer.lines.is_empty() {
        return Err(
            "has no visible lines; give its paths a stroke, and put them on the page".into()
        );
    }
    Ok(tracer.lines.into_iter().collect())
}

struct Tracer {
    /// How far the page reaches from its centre.
    edge: Point,
    tolerance: f32,
    allowance: usize,
    lines: Vec<VectorShape>,
}

impl Tracer {
    fn group(&mut self, group: &Group, outer: Transform) -> Result<(), String> {
        if group.opacity().get() == 0.0 {
            return Ok(());
        }
        if group.mask().is_some() || is_cut(group) {
            return Err("clips or masks its lines, which the beam cannot; cut the paths".into());
        }
        let transform = outer.pre_concat(group.transform());
        group.children().iter().try_for_each(|node| match node {
            Node::Group(inner) => self.group(inner, transform),
            Node::Path(path) if is_painted(path) => self.path(path, transform),
            _ => Ok(()),
        })
    }

    fn path(&mut self, path: &Path, transform: Transform) -> Result<(), String> {
        let near = |point: &Point| point.x.abs().max(point.y.abs()) <= REACH;
        let data = path.data().clone().transform(transform);
        if data.as_ref().is_some_and(|data| self.is_off_page(data.bounds())) {
            return Ok(());
        }
        let data = data.filter(|data| data.points().iter().all(near));
        let data =
            data.ok_or(format!("reaches over {REACH} units from its centre; make it smaller"))?;
        let lines = sample(&data, self.tolerance, &mut self.allowance).ok_or_else(|| {
            format!("needs over {} points; simplify it, or raise the tolerance", Svg::MAX_POINTS)
        })?;
        for mut line in lines {
            if path.stroke().is_none() {
                line.push(line[0]);
            }
            let fixed = |units: f32| Fixed::from_bits((units * 256.0).round() as i32);
            let points = simplify(&line, self.tolerance).into_iter();
            self.lines
                .push(VectorShape::line(points.map(|at| FixedVec2::new(fixed(at.x), fixed(at.y)))));
        }
        Ok(())
    }

    /// People keep sketches beside the page, where no viewer shows them.
    fn is_off_page(&self, bounds: Rect) -> bool {
        bounds.left().max(-bounds.right()) > self.edge.x
            || bounds.top().max(-bounds.bottom()) > self.edge.y
    }
}

fn is_painted(path: &Path) -> bool {
    let opacities =
        [path.stroke().map(|stroke| stroke.opacity()), path.fill().map(|fill| fill.opacity())];
    path.is_visible() && opacities.into_iter().flatten().any(|opacity| opacity.get() > 0.0)
}

/// Editors often clip to a rectangle around the whole drawing, which cuts nothing.
fn is_cut(group: &Group) -> bool {
    let Some(clip) = group.clip_path() else { return false };
    let mut root = clip.root();
    while let [Node::Group(inner)] = root.children() {
        root = inner;
    }
    let [Node::Path(path)] = root.children() else { return true };
    let (edge, inside) = (path.data().bounds(), group.bounding_box());
    let is_corner = |at: &Point| {
        [edge.left(), edge.right()].contains(&at.x) && [edge.top(), edge.bottom()].contains(&at.y)
    };
    let upright = !clip.transform().has_skew() && !path.abs_transform().has_skew();
    let is_box = upright && path.data().len() >= 5 && path.data().points().iter().all(is_corner);
    let outer = clip.root().bounding_box().and_then(|outer| outer.transform(clip.transform()));
    let holds = |(outer, inner): (Rect, Rect)| {
        (outer.left() <= inner.left() && inner.right() <= outer.right())
            && (outer.top() <= inner.top() && inner.bottom() <= outer.bottom())
    };
    !(is_box && outer.zip(inside).is_some_and(holds))
}
