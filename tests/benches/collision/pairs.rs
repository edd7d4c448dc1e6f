//! All overlapping pairs, beside broccoli in the best of its configurations for each row.

use crate::scenes::{Groups, Layout, ROWS, Scene, inside};
use beamtime::collision::Search;
use beamtime::math::{IVec2, Rect, Rng, rect};
use beamtime_tests::timing::{heading, row, seconds};
use broccoli::Tree;
use broccoli::aabb::pin::AabbPin;
use broccoli::aabb::{BBox, Num};

pub type Frame = [Vec<Rect>; 2];

pub fn ordinary() {
    heading("All overlapping pairs", "broccoli");
    for (name, groups, layout) in ROWS {
        for count in [140, 1_000, 10_000, 100_000] {
            compare(&format!("{name}, {count}"), &Scene::new(groups, layout, count).frames(), 5.0);
        }
    }
}

pub fn awkward() {
    heading("Awkward scenes", "broccoli");
    let rng = &mut Rng::new(2);
    for (groups, name) in [(Groups::Two, "two groups"), (Groups::One, "one group")] {
        let mut changed =
            |scene: &str, count: usize, change: &dyn Fn(&mut Rng, usize, Rect) -> Rect| {
                let mut frames = Scene::new(groups, Layout::Uniform, count).frames();
                frames.truncate(8);
                for (index, area) in
                    frames.iter_mut().flatten().flat_map(|group| group.iter_mut().enumerate())
                {
                    *area = change(rng, index, *area);
                }
                compare(&format!("{scene}, {name}, {count}"), &frames, 1.0);
            };
        let world = Rect::centred(16_000_000, 16_000_000);
        changed("One huge box", 10_000, &|_, index, area| if index == 7 { world } else { area });
        changed("Sparse world", 10_000, &|rng, _, area| area.moved(inside(rng, world) - area.min));
        changed("Lattice 65,536 apart", 10_000, &|_, index, area| {
            area.moved(IVec2::new(index as i32 % 100, index as i32 / 100) * 65_536 - area.min)
        });
        changed("All on one spot", 1_000, &|_, _, area| rect(0, 0, area.size().x, area.size().y));
    }
}

fn compare(name: &str, frames: &[Frame], target: f64) {
    let mut search = Search::default();
    let ours = seconds(|| frames.iter().map(|frame| find(&mut search, frame).len()).sum::<usize>());
    row(name, ours / frames.len() as f64, broccoli_seconds(frames), target);
}

pub fn find<'a>(search: &'a mut Search, [a, b]: &Frame) -> &'a [[u32; 2]] {
    if b.is_empty() { search.within(a) } else { search.between(a, b) }
}

/// The time a frame, with whole or floating coordinates and whichever tree is fastest.
pub fn broccoli_seconds(frames: &[Frame]) -> f64 {
    let plans = if frames[0][1].is_empty() {
        &[Plan::Both][..]
    } else {
        &[Plan::Both, Plan::First, Plan::Second]
    };
    let times = plans
        .iter()
        .flat_map(|&plan| [time(frames, plan, |at| at), time(frames, plan, |at| at as f32)]);
    times.fold(f64::MAX, f64::min) / frames.len() as f64
}

fn time<N: Num>(frames: &[Frame], plan: Plan, number: impl Fn(i32) -> N + Copy) -> f64 {
    let mut peer = Broccoli { boxes: Vec::new(), pairs: Vec::new() };
    let sorted = |pairs: &[[u32; 2]]| {
        let mut pairs = pairs.to_vec();
        pairs.sort_unstable();
        pairs
    };
    for frame in frames.iter().take(4) {
        let agree =
            sorted(peer.find(frame, plan, number)) == sorted(find(&mut Search::default(), frame));
        assert!(agree, "broccoli finds other pairs");
    }
    seconds(|| frames.iter().map(|frame| peer.find(frame, plan, number).len()).sum::<usize>())
}

/// The groups that go into the tree. The other, if any, queries it.
#[derive(Clone, Copy)]
enum Plan {
    Both,
    First,
    Second,
}

struct Broccoli<N> {
    boxes: Vec<BBox<N, u32>>,
    pairs: Vec<[u32; 2]>,
}

impl<N: Num> Broccoli<N> {
    fn find(&mut self, [a, b]: &Frame, plan: Plan, number: impl Fn(i32) -> N) -> &[[u32; 2]] {
        // Its pair search counts edges that touch, and its query does not.
        let trim = i32::from(matches!(plan, Plan::Both));
        let convert = |(Rect { min, max }, id): (&Rect, u32)| {
            broccoli::bbox(
                broccoli::rect(
                    number(min.x),
                    number(max.x - trim),
                    number(min.y),
                    number(max.y - trim),
                ),
                id,
            )
        };
        let Self { boxes, pairs } = self;
        boxes.clear();
        boxes.extend(a.iter().chain(b).zip(0..).map(convert));
        pairs.clear();
        let split = a.len() as u32;
        let mut add = |i: u32, j: u32| match [i.min(j), i.max(j)] {
            pair if b.is_empty() => pairs.push(pair),
            [i, j] if i < split && j >= split => pairs.push([i, j - split]),
            _ => {}
        };
        let (first, second) = boxes.split_at_mut(a.len());
        let (tree, queries) = match plan {
            Plan::First => (first, second),
            Plan::Second => (second, first),
            Plan::Both => {
                Tree::new(boxes).find_colliding_pairs(|i, j| add(i.inner, j.inner));
                return pairs;
            }
        };
        let mut tree = Tree::new(tree);
        for query in queries {
            tree.find_all_intersect_rect(AabbPin::new(query), |i, j| add(i.inner, j.inner));
        }
        pairs
    }
}
