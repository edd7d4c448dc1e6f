//! Shapes as an editor draws them, and the collision shapes that they make of whole pixels.
//!
//! An editor's corners lie between pixels, and a [`Polyline`]'s are pixels. So each corner goes to
//! the pixel just inside it:
//!
//! ```text
//!         (4,0)      . . . 3
//!         /  |       . . # #
//!       /    |       . # # #
//!   (0,4)--(4,4)     1 # # 2     (0,3), (3,3), (3,0)
//! ```

use crate::collision::{Mask, Part, Polyline};
use crate::math::{IVec2, Rect, ivec2};
use glam::{Affine2, Mat2, Vec2, vec2};

/// The nearest whole number, held small enough that sums of a few cannot overflow.
pub fn whole(number: f64) -> i32 {
    (number.round() as i32).clamp(-1 << 24, 1 << 24)
}

#[derive(Clone)]
pub struct Figure {
    points: Vec<Vec2>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Line,
    Polygon,
    /// A polygon that stands for an ellipse.
    Ellipse,
}

/// The corners of the polygon that stands for a round figure.
const ROUND_CORNERS: usize = 24;

impl Figure {
    pub fn line(points: Vec<Vec2>) -> Self {
        Self { points, kind: Kind::Line }
    }

    pub fn polygon(points: Vec<Vec2>) -> Self {
        Self { points, kind: Kind::Polygon }
    }

    /// A box at the origin.
    pub fn rectangle(size: Vec2) -> Self {
        Self::polygon(vec![Vec2::ZERO, size * Vec2::X, size, size * Vec2::Y])
    }

    pub fn of_area(area: Rect) -> Self {
        let corner = Affine2::from_translation(area.min.as_vec2());
        Self::rectangle(area.size().as_vec2()).mapped(corner)
    }

    pub fn ellipse(size: Vec2) -> Self {
        Self { kind: Kind::Ellipse, ..Self::rounded(size, size / 2.0) }
    }

    /// A box at the origin, whose corners are rounded by `radii`.
    pub fn rounded(size: Vec2, radii: Vec2) -> Self {
        let steps = ROUND_CORNERS / 4;
        let arcs = (0..4).flat_map(|quarter| (0..=steps).map(move |step| (quarter, step)));
        let point = |(quarter, step): (usize, usize)| {
            let towards = |degrees: f64| turn(90.0 * quarter as f64 + degrees).matrix2.x_axis;
            let centre = size / 2.0 + (size / 2.0 - radii) * towards(45.0).signum();
            centre + radii * towards(90.0 * step as f64 / steps as f64)
        };
        Self::polygon(arcs.map(point).collect())
    }

    pub fn mapped(&self, map: Affine2) -> Self {
        Self { points: self.points.iter().map(|&at| map.transform_point2(at)).collect(), ..*self }
    }

    pub fn corners(&self) -> impl ExactSizeIterator<Item = IVec2> + Clone {
        self.points.iter().map(|at| ivec2(whole(at.x.into()), whole(at.y.into())))
    }

    /// The box around its corners, which is empty if they lie level.
    pub fn span(&self) -> Rect {
        let (min, max) = (self.corners().reduce(IVec2::min), self.corners().reduce(IVec2::max));
        Rect { min: min.unwrap_or_default(), max: max.unwrap_or_default() }
    }

    /// The box around the pixels that it covers.
    pub fn bounds(&self) -> Rect {
        let span = self.span();
        Rect { max: span.max + i32::from(self.kind == Kind::Line), ..span }
    }

    /// The same, but a line along the right or bottom edge of `tile` is moved into it.
    pub fn drawn_on(mut self, tile: Rect) -> Self {
        for at in self.points.iter_mut().filter(|_| self.kind == Kind::Line) {
            let edge = tile.max.as_vec2();
            *at = Vec2::select(at.round().cmpeq(edge), edge - 1.0, *at);
        }
        self
    }

    /// All of it, from `origin`.
    pub fn part(&self, origin: IVec2) -> Part {
        let bounds = self.bounds().moved(-origin);
        let mut corners: Vec<_> = self.corners().map(|at| at - origin).collect();
        let size = bounds.size();
        match self.kind {
            Kind::Line => Polyline::new(corners).into(),
            _ if bounds.is_empty() || self.is_box() => bounds.into(),
            Kind::Ellipse if size.x == size.y && size.x % 2 == 0 && self.is_circle() => {
                Part::circle(bounds.min + size / 2, (size.x / 2).try_into().unwrap_or(u16::MAX))
            }
            _ => {
                corners.dedup();
                corners.pop_if(|last| Some(*last + origin) == self.corners().next());
                let pixels = pixels_inside(&corners).map(|at| at.clamp(bounds.min, bounds.max - 1));
                Polyline::closed(pixels).into()
            }
        }
    }

    /// As much of it as lies in `cell`, from the cell's corner.
    pub fn part_in(&self, cell: Rect) -> Option<Part> {
        let (bounds, inside) = (self.bounds(), self.bounds().intersection(cell));
        if inside.is_empty() {
            return None;
        } else if inside == bounds {
            return Some(self.part(cell.min));
        } else if self.is_box() {
            return Some(inside.moved(-cell.min).into());
        }
        let rows: Vec<_> = (inside.min.y..inside.max.y).map(|y| self.runs(y)).collect();
        let covers = |at: IVec2| {
            let at = at + cell.min;
            let mut runs = rows[(at.y - inside.min.y) as usize].iter();
            runs.any(|&[from, to]| (from..=to).contains(&(at.x as f32 + 0.5)))
        };
        let mask = Mask::trimmed(inside.moved(-cell.min), covers);
        let area = mask.bounds();
        let is_full = crate::art::image::points(area.size()).all(|at| mask.contains(at + area.min));
        (!area.is_empty()).then(|| if is_full { area.into() } else { mask.into() })
    }

    /// From where to where it covers the middle of row `y`.
    fn runs(&self, y: i32) -> Vec<[f32; 2]> {
        let (y, corners) = (y as f32, self.corners().map(|at| at.as_vec2()));
        let edges = corners.clone().zip(corners.cycle().skip(1));
        let x_at = |(a, b): (Vec2, Vec2), y: f32| {
            a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0)
        };
        if self.kind == Kind::Line {
            let lines = edges.take(self.points.len() - 1);
            let run = |line @ (a, b): (Vec2, Vec2)| {
                let [from, to] = match a.y == b.y {
                    true => [a.x, b.x],
                    false => [x_at(line, y - 0.5), x_at(line, y + 0.5)],
                };
                [from.min(to), from.max(to) + 1.0]
            };
            return lines
                .filter(|(a, b)| a.y.min(b.y) <= y && y <= a.y.max(b.y))
                .map(run)
                .collect();
        }
        let crossing = edges.filter(|(a, b)| (a.y <= y) != (b.y <= y));
        let mut crossings: Vec<_> = crossing.map(|edge| x_at(edge, y + 0.5)).collect();
        crossings.sort_by(f32::total_cmp);
        crossings.as_chunks().0.to_vec()
    }

    fn is_box(&self) -> bool {
        let Rect { min, max } = self.span();
        let edges = self.corners().zip(self.corners().cycle().skip(1));
        let has = |corner| self.corners().any(|at| at == corner);
        self.kind == Kind::Polygon
            && self.points.len() == 4
            && edges.into_iter().all(|(a, b)| a.cmpeq(b).any())
            && [min, max, min.with_x(max.x), max.with_x(min.x)].into_iter().all(has)
    }

    fn is_circle(&self) -> bool {
        let span = self.span();
        let (centre, radius) = ((span.min + span.max).as_vec2() / 2.0, span.size().x as f32 / 2.0);
        self.points.iter().all(|at| (at.distance(centre) - radius).abs() < 1.0)
    }
}

/// The pixel just inside each corner of a polygon.
fn pixels_inside(corners: &[IVec2]) -> impl Iterator<Item = IVec2> {
    let at = |index: usize| (corners[index % corners.len()] - corners[0]).as_vec2();
    let winding = (0..corners.len()).map(|n| at(n).perp_dot(at(n + 1))).sum::<f32>().signum();
    let inwards = move |edge| (at(edge + 1) - at(edge)).normalize_or_zero().perp() * winding;
    (0..corners.len()).map(move |corner| {
        let inwards = inwards(corner + corners.len() - 1) + inwards(corner);
        corners[corner] - IVec2::from(inwards.cmplt(Vec2::splat(-0.001)))
    })
}

/// A clockwise turn about the origin, where y grows downwards. Quarter turns are exact.
pub fn turn(degrees: f64) -> Affine2 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let [sin, cos] = [sin, cos].map(|it| if it.abs() < 1e-9 { 0.0 } else { it as f32 });
    Affine2::from_mat2(Mat2::from_cols(vec2(cos, sin), vec2(-sin, cos)))
}

/// Mirrors a box of `size` about its diagonal, and then in x and in y, as `flips` say. Its top left
/// corner stays at the origin.
pub fn flip(size: IVec2, [x, y, diagonal]: [bool; 3]) -> Affine2 {
    let swap = if diagonal { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
    let mirrored = vec2(x.into(), y.into());
    let shift = mirrored * (swap * size.as_vec2());
    Affine2::from_mat2_translation(Mat2::from_diagonal(1.0 - 2.0 * mirrored) * swap, shift)
}
