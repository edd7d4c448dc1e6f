//! Finds the lines that show in a parsed drawing.

use super::Svg;
use super::clip::{Cutter, Line, Pane, Window, outlines};
use super::flatten::{sample, simplify};
use super::writer::StandIn;
use crate::VectorShape;
use beamtime::math::{Fixed, FixedVec2};
use std::collections::BTreeSet;
use usvg::tiny_skia_path::{Path as Data, PathBuilder, Point};
use usvg::{
    ClipPath, FillRule, Group, Mask, MaskType, Node, Opacity, Paint, Path, Rect, Transform,
};

/// How far from the centre a point may lie, in game units.
const REACH: f32 = 4096.0;
/// The least that a mask may let through of a line that is still to be drawn.
const FAINT: f32 = 1.0 / 16.0;
/// What one point of a clip counts for against the limit on cutting.
const TESTS_A_POINT: usize = 64;

const LETTERS: &str = "has text, which is drawn in the stroke font, in ASCII capitals; convert it \
    to paths to keep its own font";
const FLOWED_TEXT: &str = "has text in a frame, on a path or in HTML, which is left out; convert it \
    to plain text or to paths";
const PICTURE: &str = "has an embedded picture, which is left out, as the beam draws only lines; \
    trace it, and hide or delete it";
const DASHES: &str = "has dashed lines, which are drawn whole, as each dash would cost a stroke; \
    convert the dashes to paths to keep them";

pub struct Tracer {
    /// How far the page reaches from its centre.
    edge: Point,
    tolerance: f32,
    allowance: usize,
    cutter: Cutter,
    /// The clips and masks of the groups that are open.
    windows: Vec<Window>,
    lines: Vec<VectorShape>,
    changes: BTreeSet<&'static str>,
}

impl Tracer {
    pub fn new(edge: Point, tolerance: f32) -> Self {
        let (allowance, cutter) = (Svg::MAX_POINTS, Cutter::new(tolerance));
        Self {
            edge,
            tolerance,
            allowance,
            cutter,
            windows: vec![],
            lines: vec![],
            changes: [].into(),
        }
    }

    /// The shape, and what had to be changed in it.
    pub fn finish(self) -> Result<(VectorShape, Vec<&'static str>), String> {
        if !self.lines.is_empty() {
            Ok((self.lines.into_iter().collect(), self.changes.into_iter().collect()))
        } else if self.changes.contains(PICTURE) {
            Err("has only an embedded picture, and the beam draws only lines; trace it".into())
        } else {
            Err("has no visible lines; give its paths a stroke, and put them on the page".into())
        }
    }

    pub fn group(&mut self, group: &Group, outer: Transform) -> Result<(), String> {
        if group.opacity().get() == 0.0 {
            return Ok(());
        }
        let (transform, open) = (outer.pre_concat(group.transform()), self.windows.len());
        let windows = self.windows_of(group, transform)?;
        self.windows.extend(windows);
        group.children().iter().try_for_each(|node| match node {
            Node::Group(inner) => self.group(inner, transform),
            Node::Path(path) if path.is_visible() => self.path(path, transform),
            _ => Ok(()),
        })?;
        self.windows.truncate(open);
        Ok(())
    }

    fn path(&mut self, path: &Path, transform: Transform) -> Result<(), String> {
        let stroke = path.stroke().filter(|stroke| stroke.opacity().get() > 0.0);
        let fill = path.fill().filter(|fill| fill.opacity().get() > 0.0);
        let too_far = || format!("reaches over {REACH} units from its centre; make it smaller");
        if stroke.is_none() && fill.is_none() {
            return Ok(());
        }
        let data = path.data().clone().transform(transform).ok_or_else(too_far)?;
        if self.is_off_page(data.bounds()) {
            return Ok(());
        }
        let stand_in = StandIn::of(path);
        if let Some(kind @ (StandIn::Picture | StandIn::FlowedText)) = stand_in {
            self.changes.insert(if kind == StandIn::Picture { PICTURE } else { FLOWED_TEXT });
            return Ok(());
        }
        let mut lines = sample(&data, self.tolerance, &mut self.allowance).ok_or_else(too_many)?;
        if stroke.is_none() {
            lines.iter_mut().for_each(close);
        }
        if !self.windows.is_empty() {
            let scale = (transform.sx * transform.sy - transform.kx * transform.ky).abs().sqrt();
            let width = stroke.map_or(0.0, |stroke| stroke.width().get() * scale);
            let cut = self.cutter.strokes(&lines, width, &self.windows)?;
            let uncut = std::mem::replace(&mut lines, cut);
            let ends = 2 * lines.len().saturating_sub(uncut.len());
            let mut added = Vec::new();
            if let (None, Some(fill)) = (stroke, fill) {
                added = self.cutter.edges_across(&pane(uncut, fill.rule(), true), &self.windows)?;
            }
            let points = ends + added.iter().map(Vec::len).sum::<usize>();
            self.allowance = self.allowance.checked_sub(points).ok_or_else(too_many)?;
            lines.extend(added);
        }
        for line in lines {
            if !line.iter().all(|point| point.x.abs().max(point.y.abs()) <= REACH) {
                return Err(too_far());
            }
            self.changes.extend(stand_in.map(|_| LETTERS));
            self.changes.extend(stroke.and_then(|stroke| stroke.dasharray()).map(|_| DASHES));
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

    /// A clip or a mask may have one of its own, and a line must pass them all.
    fn windows_of(&mut self, group: &Group, transform: Transform) -> Result<Vec<Window>, String> {
        let mut windows = Vec::new();
        for clip in std::iter::successors(group.clip_path(), |clip| ClipPath::clip_path(clip)) {
            let panes = self.panes(clip.root(), transform.pre_concat(clip.transform()), None)?;
            windows.push(Window { panes });
        }
        for mask in std::iter::successors(group.mask(), |mask| Mask::mask(mask)) {
            let frame = self.outlines(PathBuilder::from_rect(mask.rect().to_rect()), transform)?;
            windows.push(Window { panes: vec![pane(frame, FillRule::NonZero, true)] });
            windows.push(Window { panes: self.panes(mask.root(), transform, Some(mask.kind()))? });
        }
        Ok(windows)
    }

    /// The shapes in a group of a clip, or of a `mask`.
    fn panes(
        &mut self,
        group: &Group,
        outer: Transform,
        mask: Option<MaskType>,
    ) -> Result<Vec<Pane>, String> {
        let (transform, mut panes) = (outer.pre_concat(group.transform()), Vec::new());
        for node in group.children() {
            match node {
                Node::Group(inner) if inner.opacity().get() >= FAINT => {
                    panes.extend(self.panes(inner, transform, mask)?);
                }
                Node::Path(path) if path.is_visible() => {
                    let fill = path.fill().and_then(|fill| {
                        let lets_through = lets_through(fill.paint(), fill.opacity(), mask)?;
                        Some((path.data().clone(), fill.rule(), lets_through))
                    });
                    let stroke = path.stroke().filter(|_| mask.is_some()).and_then(|stroke| {
                        let lets_through = lets_through(stroke.paint(), stroke.opacity(), mask)?;
                        let band =
                            path.data().stroke(&stroke.to_tiny_skia(), transform.get_scale().0);
                        Some((band?, FillRule::NonZero, lets_through))
                    });
                    for (data, rule, lets_through) in fill.into_iter().chain(stroke) {
                        panes.push(pane(self.outlines(data, transform)?, rule, lets_through));
                    }
                }
                _ => {}
            }
        }
        let within = self.windows_of(group, transform)?;
        let points: usize = outlines(&within).into_iter().map(Vec::len).sum();
        for pane in &mut panes {
            self.cutter.spend(points.saturating_mul(TESTS_A_POINT))?;
            pane.within.extend(within.iter().cloned());
        }
        Ok(panes)
    }

    fn outlines(&mut self, data: Data, transform: Transform) -> Result<Vec<Line>, String> {
        let Some(data) = data.transform(transform) else { return Ok(Vec::new()) };
        let mut allowance = Svg::MAX_POINTS;
        let mut lines = sample(&data, self.tolerance, &mut allowance).ok_or_else(too_many)?;
        self.cutter.spend((Svg::MAX_POINTS - allowance) * TESTS_A_POINT)?;
        lines.iter_mut().for_each(close);
        Ok(lines)
    }
}

fn pane(outlines: Vec<Line>, rule: FillRule, lets_through: bool) -> Pane {
    Pane { outlines, is_even_odd: rule == FillRule::EvenOdd, lets_through, within: Vec::new() }
}

/// Whether a paint in a clip or a `mask` shows a line or hides it, unless it does neither.
fn lets_through(paint: &Paint, opacity: Opacity, mask: Option<MaskType>) -> Option<bool> {
    let light = match (paint, mask) {
        (_, None) => return Some(true),
        (Paint::Color(it), Some(MaskType::Luminance)) => it.red.max(it.green).max(it.blue),
        _ => 255,
    };
    match f32::from(light) / 255.0 * opacity.get() >= FAINT {
        true => Some(true),
        false => (opacity.get() > 1.0 - FAINT).then_some(false),
    }
}

fn close(line: &mut Line) {
    line.push(line[0]);
}

fn too_many() -> String {
    format!("needs over {} points; simplify it, or raise the tolerance", Svg::MAX_POINTS)
}
