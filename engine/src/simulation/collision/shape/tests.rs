use super::*;
use crate::math::{Rng, ivec2, rect};

type Point = [f64; 2];

/// A slow, obvious model in floating point: a part is convex hulls, each padded by a radius.
mod oracle {
    use super::*;

    fn cross(o: Point, a: Point, b: Point) -> f64 {
        (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0])
    }

    fn hull(mut points: Vec<Point>) -> Vec<Point> {
        points.sort_by(|a, b| a.partial_cmp(b).unwrap());
        points.dedup();
        let half = |points: &mut dyn Iterator<Item = &Point>| {
            let mut side: Vec<Point> = Vec::new();
            for &point in points {
                while matches!(side[..], [.., a, b] if cross(a, b, point) <= 0.0) {
                    side.pop();
                }
                side.push(point);
            }
            side.truncate(side.len().max(2) - 1);
            side
        };
        [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
    }

    /// The distance from the origin to a hull, which is negative inside it.
    fn distance(hull: &[Point]) -> f64 {
        let edges = || (0..hull.len()).map(|at| (hull[at], hull[(at + 1) % hull.len()]));
        let to_edge = |(a, b): (Point, Point)| {
            let along = [b[0] - a[0], b[1] - a[1]];
            let length = (along[0] * along[0] + along[1] * along[1]).max(1e-30);
            let share = (-(a[0] * along[0] + a[1] * along[1]) / length).clamp(0.0, 1.0);
            (a[0] + share * along[0]).hypot(a[1] + share * along[1])
        };
        let nearest = edges().map(to_edge).fold(f64::MAX, f64::min);
        if edges().all(|(a, b)| cross(a, b, [0.0; 2]) > 0.0) { -nearest } else { nearest }
    }

    fn corners(Rect { min, max }: Rect) -> Vec<Point> {
        [min, max, ivec2(min.x, max.y), ivec2(max.x, min.y)]
            .map(|at| [at.x.into(), at.y.into()])
            .into()
    }

    /// The only filled outlines that it knows are triangles.
    fn pieces(part: &Part) -> Vec<(Vec<Point>, f64)> {
        let squares = |points: &[IVec2]| {
            (points.iter().flat_map(|at| corners(rect(at.x, at.y, 1, 1))).collect(), 0.0)
        };
        match part {
            _ if part.bounds().is_empty() => Vec::new(),
            Part::Box(area) => vec![(corners(*area), 0.0)],
            Part::Circle { centre, radius } => {
                vec![(vec![[centre.x.into(), centre.y.into()]], f64::from(*radius))]
            }
            Part::Polyline(line) if line.is_filled() => vec![squares(line.points())],
            Part::Polyline(line) => line.lines().map(|ends| squares(&ends)).collect(),
            Part::Mask(mask) => pixels(mask.bounds())
                .filter(|at| mask.contains(*at))
                .map(|at| squares(&[at]))
                .collect(),
        }
    }

    /// Whether the parts overlap at any of the offsets from `from` to `to`.
    pub fn overlap(a: &Part, b: &Part, from: Point, to: Point) -> bool {
        let others = pieces(b);
        pieces(a).iter().any(|(a, a_radius)| {
            others.iter().any(|(b, b_radius)| {
                let gaps = a.iter().flat_map(|a| b.iter().map(move |b| [a[0] - b[0], a[1] - b[1]]));
                let swept =
                    gaps.flat_map(|gap| [from, to].map(|at| [gap[0] + at[0], gap[1] + at[1]]));
                distance(&hull(swept.collect())) < a_radius + b_radius - 1e-11
            })
        })
    }
}

fn pixels(area: Rect) -> impl Iterator<Item = IVec2> {
    (area.min.y..area.max.y).flat_map(move |y| (area.min.x..area.max.x).map(move |x| ivec2(x, y)))
}

fn vector(rng: &mut Rng, reach: i32) -> IVec2 {
    ivec2(rng.range(-reach..=reach), rng.range(-reach..=reach))
}

fn noise(rng: &mut Rng, size: IVec2, sparseness: u32) -> Mask {
    let min = vector(rng, 4);
    let area = rect(min.x, min.y, rng.range(1..=size.x), rng.range(1..=size.y));
    Mask::from_fn(area, |_| rng.one_in(sparseness)).unwrap()
}

fn smooth_part(rng: &mut Rng) -> Part {
    let reach = *rng.pick(&[2, 6, 14]).unwrap();
    let [a, b, c] = [(); 3].map(|()| vector(rng, reach));
    match rng.range(0..=5) {
        0 => rect(a.x, a.y, b.x.abs(), b.y.abs()).into(),
        1 | 2 => Part::circle(a, b.x.unsigned_abs() as u16),
        3 => Part::segment(a, b),
        4 => Polyline::new([a, b, c]).into(),
        _ => Polyline::closed([a, b, c]).into(),
    }
}

fn along(offset: IVec2, step: IVec2, time: f64) -> Point {
    [0, 1].map(|axis| f64::from(offset[axis]) + f64::from(step[axis]) * time)
}

#[test]
fn sweeps_agree_with_convex_hulls() {
    let (mut midway, mut passed) = (0, 0);
    for seed in 0..40_000 {
        let rng = &mut Rng::new(seed);
        let (a, b, offset) = (smooth_part(rng), smooth_part(rng), vector(rng, 14));
        let step = vector(rng, 10) - offset * rng.range(0..=2);
        let truth =
            |from, to| oracle::overlap(&a, &b, along(offset, step, from), along(offset, step, to));
        let touch = sweep(&a.clone().into(), &b.clone().into(), offset, step);
        let case = format!("seed {seed}: {a:?} {b:?} {offset} {step} {touch:?}");
        assert_eq!(touch.is_some(), truth(0.0, 1.0), "{case}");
        let Some(touch) = touch else { continue };
        let time = touch.time.of(1 << 40) as f64 / (1u64 << 40) as f64;
        assert!(truth(0.0, time + 1e-5), "early, {case}");
        assert!(time == 0.0 || !truth(0.0, time - 1e-6), "late, {case}");
        assert_eq!(touch.at_end.is_some(), truth(1.0, 1.0), "{case}");
        assert_ne!(touch.normal, IVec2::ZERO, "{case}");
        assert!(
            time == 0.0 || touch.normal.dot(step) <= 0,
            "the normal must face the motion, {case}"
        );
        midway += u32::from(time > 0.0);
        passed += u32::from(touch.at_end.is_none());
    }
    assert!(midway > 3_000 && passed > 3_000);
}

/// When the first of `count` steps `overlaps`, or is half way through a diagonal that is blocked both ways.
fn first_step(
    count: i32,
    at: impl Fn(i32) -> IVec2,
    overlaps: impl Fn(IVec2) -> bool,
) -> Option<Moment> {
    (0..=count).find_map(|index| {
        let (from, to) = (at((index - 1).max(0)), at(index));
        let is_blocked = overlaps(from.with_x(to.x)) && overlaps(from.with_y(to.y));
        let halves =
            if overlaps(to) { Some(2 * index) } else { is_blocked.then_some(2 * index - 1) };
        Some(Moment::new(halves? as u64, 2 * count as u64))
    })
}

#[test]
fn a_long_polyline_meets_what_its_lines_do_and_holds_what_they_wind_around() {
    let (mut hits, mut inside) = (0, 0);
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let mut at = IVec2::ZERO;
        let walk = |_| {
            at += vector(rng, 12);
            at
        };
        let outline = Polyline::closed((0..seed % 90 + 3).map(walk).collect::<Vec<_>>());
        let lines = Shape::compound(outline.lines().map(|[from, to]| Part::segment(from, to)));
        let (other, offset, step) =
            (Shape::from(smooth_part(rng)), vector(rng, 40), vector(rng, 30));
        let when = |shape: &Shape| {
            sweep(&other, shape, offset, step).map(|it| (it.time, it.at_end.is_some()))
        };
        assert_eq!(when(&outline.hollow().into()), when(&lines), "seed {seed}");
        hits += u32::from(when(&lines).is_some());

        let turned =
            |[from, to]: [IVec2; 2]| (from - offset).as_vec2().angle_to((to - offset).as_vec2());
        if overlap(&Shape::point(), &lines, offset).is_none() {
            let is_inside = outline.lines().map(turned).sum::<f32>().abs() > 3.0;
            assert_eq!(
                overlap(&Shape::point(), &outline.into(), offset).is_some(),
                is_inside,
                "seed {seed}"
            );
            inside += u32::from(is_inside);
        }
    }
    assert!(hits > 80 && inside > 15, "{hits}, {inside}");
}

#[test]
fn a_mask_is_tested_at_each_pixel_of_the_motion() {
    let mut hits = 0;
    for seed in 0..5_000 {
        let rng = &mut Rng::new(seed);
        let mask = Part::from(noise(rng, ivec2(6, 6), 3));
        let other =
            if rng.one_in(4) { noise(rng, ivec2(4, 4), 3).into() } else { smooth_part(rng) };
        let (offset, step) = (vector(rng, 8), vector(rng, 12));
        let count = step.abs().max_element();
        let at = |index: i32| {
            offset
                + step
                    .map(|side| (f64::from(side * index) / f64::from(count.max(1))).round() as i32)
        };
        let overlaps = |at: IVec2| {
            let at = at.to_array().map(f64::from);
            oracle::overlap(&mask, &other, at, at)
        };
        let truth = first_step(count, at, overlaps).map(|time| (time, overlaps(at(count))));
        let (a, b) = (Shape::from(mask), Shape::from(other));
        for touch in [sweep(&a, &b, offset, step), sweep(&b, &a, -offset, -step)] {
            assert_eq!(
                touch.map(|touch| (touch.time, touch.at_end.is_some())),
                truth,
                "seed {seed}"
            );
        }
        hits += u32::from(truth.is_some());
    }
    assert!(hits > 300);
}

#[test]
fn wide_masks_agree_with_a_pixel_loop() {
    let mut answers = [0; 2];
    for seed in 0..600 {
        let rng = &mut Rng::new(seed);
        let [a, b] = [(); 2].map(|()| noise(rng, ivec2(200, 20), 15));
        for offset in [(); 4].map(|()| vector(rng, 10) + ivec2(rng.range(-130..=130), 0)) {
            let truth = pixels(a.bounds()).any(|at| a.contains(at) && b.contains(at + offset));
            assert_eq!(a.overlaps(&b, offset), truth, "seed {seed}");
            answers[usize::from(truth)] += 1;
        }
        let area = rect(rng.range(-9..=99), 2, rng.range(0..=150), 9);
        let mut covered: Vec<_> = a.runs(area).flat_map(pixels).collect();
        covered.sort_by_key(|at| (at.y, at.x));
        assert_eq!(covered, pixels(area).filter(|at| a.contains(*at)).collect::<Vec<_>>());
    }
    assert!(answers.iter().all(|count| *count > 300), "{answers:?}");
}

#[test]
fn small_masks_agree_with_a_pixel_loop_at_every_offset() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let [a, b] = [(); 2].map(|()| noise(rng, ivec2(7, 7), 5));
        for offset in pixels(Rect::centred(32, 32)) {
            let truth = pixels(a.bounds()).any(|at| a.contains(at) && b.contains(at + offset));
            assert_eq!(a.overlaps(&b, offset), truth, "seed {seed} at {offset}");
        }
    }
}

#[test]
fn a_mask_holds_the_pixels_that_it_was_given() {
    let is_set = |at: IVec2| (at.x * 7 + at.y * 3) % 5 == 0 && rect(-60, 1, 130, 3).contains(at);
    let mask = Mask::from_fn(rect(-70, -2, 200, 9), is_set).unwrap();
    assert_eq!(mask.bounds(), rect(-60, 1, 130, 3).intersection(mask.bounds()));
    assert!(pixels(rect(-80, -5, 230, 15)).all(|at| mask.contains(at) == is_set(at)));
    assert!(
        pixels(mask.bounds())
            .all(|at| mask.moved(ivec2(3, -9)).contains(at + ivec2(3, -9)) == is_set(at))
    );
}

#[test]
fn an_oversized_mask_is_refused_with_the_limit() {
    let error = Mask::from_fn(rect(0, 0, 20_000, 1), |_| true).unwrap_err().to_string();
    assert_eq!(
        error,
        "a mask of 20000x1 pixels is over the limit of 16384 a side; split it into several"
    );
}

#[test]
fn filling_closes_a_hole_but_not_a_bay() {
    let diamond = Mask::from_fn(Rect::centred(9, 9), |at| at.abs().element_sum() == 3).unwrap();
    assert_eq!(
        Ok(diamond.filled()),
        Mask::from_fn(Rect::centred(9, 9), |at| at.abs().element_sum() <= 3)
    );
    let cup = Mask::from_fn(rect(0, 0, 3, 3), |at| at.x != 1 || at.y == 2).unwrap();
    assert_eq!(cup.filled(), cup);
}

#[test]
fn a_concave_outline_is_filled_inside_only() {
    let cup = Shape::polygon([
        (0, 0),
        (30, 0),
        (30, 30),
        (20, 30),
        (20, 10),
        (10, 10),
        (10, 30),
        (0, 30),
    ]);
    let holds = |x, y| overlap(&Shape::circle(2), &cup, ivec2(x, y)).is_some();
    assert_eq!(
        [holds(5, 20), holds(15, 20), holds(25, 20), holds(15, 5)],
        [true, false, true, true]
    );
}

#[test]
fn the_first_part_to_touch_is_named_and_empty_parts_keep_their_place() {
    let comb = Shape::compound([Rect::EMPTY, rect(0, 0, 2, 2), rect(0, 4, 5, 2), rect(0, 8, 5, 2)]);
    let touch = sweep(&comb, &rect(0, 0, 9, 10).into(), ivec2(-10, 0), ivec2(10, 0)).unwrap();
    assert_eq!((touch.parts, touch.time, touch.at_end), ([2, 0], Moment::new(1, 2), Some([1, 0])));
}

#[test]
fn circles_give_their_contact_angle() {
    let touch = sweep(&Shape::circle(2), &Shape::circle(3), ivec2(-14, 3), ivec2(20, 0)).unwrap();
    assert_eq!((touch.time, touch.normal), (Moment::new(1, 2), ivec2(-4, 3) * 256));
    assert_eq!(touch.angle(), Angle::degrees(143));
    assert_eq!(sweep(&Shape::circle(2), &Shape::circle(3), ivec2(-14, 5), ivec2(30, 0)), None);
}

#[test]
fn flips_and_quarter_turns_move_every_pixel_exactly() {
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let shape = Shape::compound([smooth_part(rng), noise(rng, ivec2(9, 9), 2).into()]);
        let flipped = shape.transformed(BVec2::new(true, false), Angle(0));
        let turned = shape.transformed(BVec2::new(false, true), Angle::QUARTER);
        let part_at = |shape, at| overlap(&Shape::point(), shape, at);
        for at in pixels(Rect::centred(24, 24)) {
            assert_eq!(
                part_at(&flipped, ivec2(-1 - at.x, at.y)),
                part_at(&shape, at),
                "seed {seed}"
            );
            assert_eq!(part_at(&turned, ivec2(at.y, at.x)), part_at(&shape, at), "seed {seed}");
        }
    }
}

#[test]
fn turning_keeps_a_lone_pixel_and_opens_no_hole() {
    let dot = Shape::from(Mask::from_fn(rect(7, 3, 1, 1), |_| true).unwrap());
    let slab = rect(-9, -4, 30, 8);
    let slabs = [Shape::from(slab), Mask::from_fn(slab, |_| true).unwrap().into()];
    for angle in (0..=u8::MAX).map(Angle) {
        let turned = |shape: &Shape| shape.transformed(BVec2::new(false, true), angle);
        assert!(!turned(&dot).bounds().is_empty());
        for slab in slabs.iter().map(turned) {
            let covers =
                |length| overlap(&Shape::point(), &slab, angle.vector(length).floor()).is_some();
            assert!((-7..=19).all(covers) && !covers(24) && !covers(-12), "{angle:?}");
        }
    }
}

#[test]
fn the_ends_of_the_coordinates_overflow_nothing() {
    const ENDS: [i32; 5] = [i32::MIN, -1, 0, 1, i32::MAX];
    let (low, high) = (IVec2::MIN, IVec2::MAX);
    let everything = Shape::from(Rect { min: low, max: high });
    let shapes = [
        everything.clone(),
        Shape::point(),
        Shape::circle(u16::MAX),
        Part::circle(high, 9).into(),
        Shape::polygon([low, high, ivec2(low.x, 5)]),
        Mask::from_fn(rect(0, 0, 3, 3), |_| true).unwrap().into(),
    ];
    for (a, b) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
        for [x, y, dx, dy] in
            (0..625).map(|case| [1, 5, 25, 125].map(|digit| ENDS[case / digit % 5]))
        {
            let has_mask = [a, b].iter().any(|shape| matches!(shape.parts(), [Part::Mask(_)]));
            let step = if has_mask { ivec2(dx, dy).signum() } else { ivec2(dx, dy) };
            let touch = sweep(a, b, ivec2(x, y), step);
            let at_start = overlap(a, b, ivec2(x, y));
            assert!(at_start.is_none() || touch.is_some_and(|touch| touch.time == Moment::ZERO));
        }
    }
    let across = sweep(&Shape::circle(1), &Shape::point(), low / 2, high).unwrap();
    assert_eq!((across.time.to_fixed().to_bits(), across.at_end), (127, None));
    assert_eq!(overlap(&everything, &Shape::default(), IVec2::ZERO), None);
}

#[test]
fn a_fast_mask_meets_a_long_line_at_the_first_step_that_overlaps() {
    let mut hits = 0;
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let (mask, reach) = (Shape::from(noise(rng, ivec2(4, 4), 2)), vector(rng, 300));
        let line = Shape::polyline([-reach, vector(rng, 9), reach]);
        let (offset, step) = (vector(rng, 12) - reach, reach * 2 + vector(rng, 20));
        let count = step.abs().max_element();
        let at = |index: i32| offset + step.signum() * ((step.abs() * index + count / 2) / count);
        let time = first_step(count, at, |at| overlap(&mask, &line, at).is_some());
        assert_eq!(sweep(&mask, &line, offset, step).map(|touch| touch.time), time, "seed {seed}");
        hits += u32::from(time.is_some());
    }
    assert!((50..280).contains(&hits), "{hits}");
}
