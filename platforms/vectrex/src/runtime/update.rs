//! Links the routine that does the engine's work for one kind of entity.

use super::kind::{HIGH, Kind, LOW, Layout, Setting};
use crate::board::Board;
use beamtime::math::{Angle, Rect};

const OWNER: &str = "runtime/motion";

/// Links `vectors.a09`, unless it is there already.
pub(crate) fn link_vectors(board: &mut Board) {
    if board.find("zoom_vector").is_none() {
        let sine = |step| format!("fdb {}\n", Angle(step).sin().to_bits());
        board.link(
            OWNER,
            &(include_str!("vectors.a09").to_owned() + &(0..=64).map(sine).collect::<String>()),
        );
    }
}

/// The four words of a wrapping area: the lowest y, the height, the lowest x and the width.
pub(super) fn area_words(area: Rect) -> [u16; 4] {
    [area.min.y, area.size().y, area.min.x, area.size().x].map(|number| number as u16)
}

/// The routine for the records in `list`, if they need any work.
pub(super) fn link(board: &mut Board, kind: &Kind, layout: &Layout, list: u16) -> Option<u16> {
    let Kind { family, needs, parent } = *kind;
    let wraps = family.wraps != [false; 2];
    let counts = family.has_timer || family.has_lifetime || family.is_animated;
    if !(counts || wraps || needs.moves != [false; 2] || parent.is_some()) {
        return None;
    }
    if parent.is_some() {
        link_vectors(board);
    }
    let shared_area = match needs.area {
        Setting::Shared(area) if wraps => {
            let [a, b, c, d] = area_words(area);
            board.link(OWNER, &format!("\nwrap_area: fdb {a},{b},{c},{d}"))
        }
        _ => 0,
    };
    let head = [
        ("list", list.into()),
        ("timer", layout.timer),
        ("lifetime", layout.lifetime),
        ("animation", layout.animation),
        ("own_area", layout.area),
        ("shared_area", shared_area.into()),
    ];
    let routine = board.link_with(OWNER, &head, include_str!("update_head.a09"));
    for axis in (0..2).filter(|&axis| needs.moves[axis] || family.wraps[axis]) {
        let constants = [
            ("far", needs.far.into()),
            ("moves", needs.moves[axis].into()),
            ("wraps", family.wraps[axis].into()),
            ("high", HIGH[axis]),
            ("low", LOW[axis]),
            ("fraction", layout.fractions[axis]),
            ("velocity", layout.velocities[axis]),
            ("edge", 4 * axis as i32),
        ];
        board.link_with(OWNER, &constants, include_str!("move_axis.a09"));
    }
    let tail = [
        ("parent", layout.parent),
        ("angle", layout.angle),
        ("parent_far", parent.is_some_and(|parent| parent.far).into()),
        ("parent_angle", parent.map_or(0, |parent| parent.angle)),
        ("parent_zoom", parent.map_or(0, |parent| parent.zoom)),
    ];
    board.link_with(OWNER, &tail, include_str!("update_tail.a09"));
    Some(routine)
}
