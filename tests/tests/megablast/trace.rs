//! Works out the hits from the trace alone, with none of the engine's code.

use crate::run_for;
use serde::Deserialize;
use std::collections::BTreeSet;

#[derive(Deserialize)]
struct Line {
    tick: u64,
    bodies: Vec<Body>,
    hits: Vec<Hit>,
}

#[derive(Deserialize)]
struct Body {
    id: u64,
    groups: Vec<String>,
    boxes: Vec<[f64; 4]>,
    moved: [f64; 2],
}

#[derive(Deserialize)]
struct Hit {
    rule: String,
    a: u64,
    b: u64,
    start_tick: u64,
}

/// For each pair of boxes, the open span of time in which they overlap; the tick runs from 0 to 1.
fn overlaps(a: &Body, b: &Body) -> Vec<(f64, f64)> {
    let span = |p: &[f64; 4], q: &[f64; 4]| {
        (0..2).fold((f64::MIN, f64::MAX), |(enter, leave), axis| {
            let speed = a.moved[axis] - b.moved[axis];
            let (near, far) = (q[axis] - p[axis + 2], q[axis + 2] - p[axis]);
            if speed == 0.0 {
                return if near < 0.0 && far > 0.0 { (enter, leave) } else { (f64::MAX, f64::MIN) };
            }
            let (s, t) = ((speed + near) / speed, (speed + far) / speed);
            (enter.max(s.min(t)), leave.min(s.max(t)))
        })
    };
    let spans = a.boxes.iter().flat_map(|p| b.boxes.iter().map(move |q| span(p, q)));
    spans.filter(|&(enter, leave)| enter < leave && enter < 1.0 && leave > 0.0).collect()
}

#[test]
fn a_reader_of_the_trace_arrives_at_the_same_hits() {
    for args in ["--scene dive --ticks 400 --seed 5", "--scene game --ticks 1500 --seed 5"] {
        let (mut touching, mut total) = (BTreeSet::new(), 0);
        for text in run_for("--trace", args).0.lines() {
            let line: Line = serde_json::from_str(text).unwrap();
            let group =
                |name| line.bodies.iter().filter(move |b| b.groups.iter().any(|g| g == name));
            let (before, mut starts) = (std::mem::take(&mut touching), Vec::new());
            for (shot, enemy) in group("shot").flat_map(|s| group("enemy").map(move |e| (s, e))) {
                let (spans, pair) = (overlaps(shot, enemy), (shot.id, enemy.id));
                if spans.iter().any(|&(_, leave)| leave > 1.0) {
                    touching.insert(pair);
                }
                let first = spans.iter().map(|span| span.0.max(0.0)).reduce(f64::min);
                starts.extend(first.filter(|_| !before.contains(&pair)).map(|time| (time, pair)));
            }
            starts.sort_by(|x, y| x.partial_cmp(y).unwrap());

            let hits = line.hits.iter().filter(|hit| hit.rule == "shot-enemy");
            let reported: Vec<_> = hits.map(|hit| (hit.start_tick, (hit.a, hit.b))).collect();
            let expected: Vec<_> = starts.iter().map(|&(_, pair)| (line.tick, pair)).collect();
            assert_eq!(reported, expected, "{args}");
            total += starts.len();
        }
        assert!(total >= 20, "{args}: only {total} hits");
    }
}
