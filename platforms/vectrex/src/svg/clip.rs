//! Cuts lines to what clips and masks let through.
//!
//! A line is cut wherever it crosses an edge. Each piece is then wholly inside or wholly outside,
//! so a look just to either side of its middle settles it, even where it runs along an edge.

use super::flatten::between;
use usvg::tiny_skia_path::Point;

pub type Line = Vec<Point>;

/// The most tests of a line or a point against an edge, for one drawing.
const MOST_TESTS: usize = 100_000_000;

/// What a clip or a mask lets through.
#[derive(Clone, Default)]
pub struct Window {
    /// From the back to the front. The frontmost that covers a point decides.
    pub panes: Vec<Pane>,
}

/// A filled shape.
#[derive(Clone)]
pub struct Pane {
    /// Each ends where it begins.
    pub outlines: Vec<Line>,
    pub is_even_odd: bool,
    pub lets_through: bool,
    /// The clips on this shape itself.
    pub within: Vec<Window>,
}

impl Pane {
    fn covers(&self, point: Point) -> bool {
        let crossing = |[from, to]: &[Point; 2]| {
            let side = (*to - *from).cross(point - *from);
            match (from.y <= point.y, to.y <= point.y) {
                (true, false) if side > 0.0 => 1,
                (false, true) if side < 0.0 => -1,
                _ => 0,
            }
        };
        let turns: i32 = self.outlines.iter().flat_map(|it| it.array_windows()).map(crossing).sum();
        (if self.is_even_odd { turns % 2 } else { turns }) != 0 && shows(&self.within, point)
    }
}

fn shows(windows: &[Window], point: Point) -> bool {
    let top = |window: &Window| {
        window.panes.iter().rfind(|it| it.covers(point)).map(|it| it.lets_through)
    };
    windows.iter().all(|window| top(window) == Some(true))
}

pub fn outlines(windows: &[Window]) -> Vec<&Line> {
    let panes = windows.iter().flat_map(|window| &window.panes);
    panes.flat_map(|pane| pane.outlines.iter().chain(outlines(&pane.within))).collect()
}

pub struct Cutter {
    /// How far to the side of a line to look.
    near: f32,
    tests: usize,
}

impl Cutter {
    pub fn new(tolerance: f32) -> Self {
        Self { near: tolerance / 4.0, tests: 0 }
    }

    /// The parts of `lines` that show, if they are `width` wide.
    pub fn strokes(
        &mut self,
        lines: &[Line],
        width: f32,
        windows: &[Window],
    ) -> Result<Vec<Line>, String> {
        let reaches = [self.near, -self.near, 0.49 * width, -0.49 * width];
        let near = self.near;
        self.cut(&lines.iter().collect::<Vec<_>>(), &outlines(windows), |middle, across| {
            let along = Point::from_xy(across.y, -across.x);
            let probes =
                reaches.map(|it| (across, it)).into_iter().chain([(along, near), (along, -near)]);
            probes.into_iter().any(|(way, reach)| shows(windows, beside(middle, way, reach)))
        })
    }

    /// The edges of `windows` that cross `fill`, and so outline what shows of it.
    pub fn edges_across(&mut self, fill: &Pane, windows: &[Window]) -> Result<Vec<Line>, String> {
        let (edges, near) = (outlines(windows), self.near);
        let all: Vec<_> = edges.iter().copied().chain(&fill.outlines).collect();
        self.cut(&edges, &all, |middle, across| {
            let [left, right] = [near, -near].map(|reach| beside(middle, across, reach));
            fill.covers(left) && fill.covers(right) && shows(windows, left) != shows(windows, right)
        })
    }

    /// `keeps` is given the middle of each piece, and a direction across it.
    fn cut(
        &mut self,
        lines: &[&Line],
        edges: &[&Line],
        keeps: impl Fn(Point, Point) -> bool,
    ) -> Result<Vec<Line>, String> {
        let edges: Vec<_> = edges.iter().flat_map(|line| line.array_windows()).collect();
        let mut kept: Vec<Line> = Vec::new();
        for line in lines {
            let mut is_joined = false;
            for &[from, to] in line.array_windows() {
                let mut across = Point::from_xy(from.y - to.y, to.x - from.x);
                if !across.normalize() {
                    across = Point::from_xy(1.0, 0.0);
                }
                let mut times: Vec<_> =
                    edges.iter().flat_map(|it| crossing([from, to], **it)).collect();
                times.extend([0.0, 1.0]);
                times.sort_by(f32::total_cmp);
                self.spend(edges.len() * times.len())?;
                // A sliver is too short to judge, and goes as the piece before it does.
                let is_sliver = |start, end| (end - start) * from.distance(to) < self.near / 16.0;
                for &[start, end] in times.array_windows() {
                    let is_judged = !is_sliver(start, end) || line.len() == 2 && times.len() == 2;
                    let middle = between(from, to, (start + end) / 2.0);
                    let is_kept = if is_judged { keeps(middle, across) } else { is_joined };
                    if is_kept && !is_joined {
                        kept.push(vec![between(from, to, start)]);
                    }
                    if let Some(last) = kept.last_mut().filter(|_| is_kept) {
                        // Only the ends of a run and the line's own points are needed.
                        last.truncate(last.len() - usize::from(is_joined && start > 0.0));
                        last.push(between(from, to, end));
                    }
                    is_joined = is_kept;
                }
            }
        }
        Ok(kept)
    }

    pub fn spend(&mut self, tests: usize) -> Result<(), String> {
        self.tests = self.tests.saturating_add(tests);
        if self.tests > MOST_TESTS {
            return Err("has clips or masks that cut too many lines; simplify them".into());
        }
        Ok(())
    }
}

fn beside(point: Point, way: Point, reach: f32) -> Point {
    Point::from_xy(point.x + way.x * reach, point.y + way.y * reach)
}

/// How far along `line` it is crossed by `edge`, if that is between its ends.
fn crossing([from, to]: [Point; 2], [start, end]: [Point; 2]) -> Option<f32> {
    let (line, edge, gap) = (to - from, end - start, start - from);
    let (time, along_edge) =
        (gap.cross(edge) / line.cross(edge), gap.cross(line) / line.cross(edge));
    (time > 0.0 && time < 1.0 && (-0.001..=1.001).contains(&along_edge)).then_some(time)
}
