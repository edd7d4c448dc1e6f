//! The calls and variables that every port has, whatever its game.

use super::names::Names;
use crate::board::Board;

/// A name for the game, what it is in the runtime, and what it does.
type Row = (&'static str, &'static str, &'static str);

const CONTROLS: &[Row] = &[
    (
        "buttons",
        "buttons",
        "a bit for each that is held; the second player's are 16 times the first's",
    ),
    ("presses", "presses", "those that have gone down in this tick"),
    ("stick_x", "sticks", "negative, 0 or positive, with right and up positive"),
    ("stick_y", "sticks+1", ""),
    ("second_stick_x", "sticks+2", ""),
    ("second_stick_y", "sticks+3", ""),
    ("button_1", "1", "FIRE"),
    ("button_2", "2", ""),
    ("button_3", "4", ""),
    ("button_4", "8", ""),
];

const RECORDS: &[Row] = &[
    ("rec_y", "rec_y", "a signed byte of whole units, rounded down"),
    ("rec_x", "rec_x", ""),
    ("rec_next", "rec_next", "the next record of its kind, or 0"),
    ("rec_look", "rec_look", "its picture"),
    ("no_look", "no_look", "the look of what is hidden"),
    ("no_animation", "no_animation", "steps that leave the look as it is"),
    ("camera_y", "camera_y", "a word: the point of the world at the centre of the screen"),
    ("camera_x", "camera_x", ""),
];

const MEASURES: &[Row] = &[
    ("longest_frame", "longest_frame", "in 256 cycles; up to 117 holds 50 Hz"),
    ("overruns", "overruns", "the frames that have taken too long, up to 255"),
    ("shortages", "shortages", "the spawns and hits that have found no room"),
];

const NUMBERS: &[Row] = &[
    ("quick_random", "quick_random", "A: a count. Returns A below it; Z if 0. 82 cycles"),
    ("quick_state", "quick_state", "a word, which must not be 0"),
    ("random_below", "random_below", "the same with D, and the numbers of `Rng`. 2,159 cycles"),
    ("random_state", "random_state", "8 bytes; change one for another sequence"),
    ("divide", "divide", "Returns D: D / U, and U: the remainder, with no signs"),
    ("rotate", "rotate", "B: an angle, in 256ths of a turn. Turns these two words:"),
    ("vector_y", "vector_y", "they last only until the next call"),
    ("vector_x", "vector_x", ""),
    ("tile_at", "tile_at", "U: 16 by 16 cells of 16 units. A: y. B: x. Returns A: the cell there"),
    ("time_left", "time_left", "Returns A: what is left of the frame, in 256 cycles"),
];

const PRINTING: &[Row] = &[
    ("print_text", "print_text", "U: capitals, digits and signs, with a 0 behind them"),
    ("print_character", "print_character", "B: one of those"),
    ("print_number", "print_number", "D: from 0 to 65,535"),
    ("print_digits", "print_digits", "the same, as five digits"),
];

const HITS: &[Row] = &[
    ("read_hits", "read_hits", "B: a rule. Starts on its hits"),
    ("next_hit", "next_hit", "Returns X: `hit.a`, and Y: `hit.b`. Sets Z if there are no more"),
    ("hit_normal", "hit_normal", "Returns A and B: the y and x of that hit's normal"),
    ("kind_of", "kind_of", "X: a record of that hit. Returns A: its kind"),
    ("rec_shape", "rec_shape", "in a body's record: its shape"),
    ("rec_was", "rec_was", "the y and x that its sweep starts from; set them too, to teleport it"),
];

const SOUND: &[Row] = &[
    ("play_effect", "start_effect", "U: an effect"),
    ("play_music", "start_music", "U: a tune"),
    ("no_music", "no_music", "the tune that stops any other"),
];

const SECTIONS: [(&str, &[Row]); 7] = [
    ("The controllers", CONTROLS),
    ("Every entity's record", RECORDS),
    ("Bytes that say how the port is doing, which watch.lua shows", MEASURES),
    ("Numbers", NUMBERS),
    ("Printing, which adds to the text that a `print_to` call has emptied", PRINTING),
    ("Hits", HITS),
    ("Sound", SOUND),
];

/// Defines those that have been linked.
pub(super) fn define(board: &Board, names: &mut Names) {
    for (heading, rows) in SECTIONS.into_iter().filter(|(_, rows)| board.find(rows[0].1).is_some())
    {
        names.heading(heading);
        for (name, meaning, comment) in rows {
            names.define(name, board.spell(meaning), comment);
        }
    }
}
