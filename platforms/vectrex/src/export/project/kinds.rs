//! A kind of entity in a port: its record, its pictures and its calls.

use super::names::{Names, OWNER, word};
use super::steps::Loop;
use super::survey::{MOST_OF_A_KIND, Seen};
use crate::board::Board;
use crate::collision::port::Bodies;
use crate::draw::Artist;
use crate::draw::port::Portrait;
use crate::runtime::{Layer, Layout, List, Setting};
use beamtime::math::Fixed;
use rustc_hash::FxHashMap;
use std::fmt::Write;

/// The bytes that `bounce.a09` keeps in a record.
const TURN_BYTES: i32 = 6;
/// A text that changes has room for at least so many characters, and for two more than the run saw.
const LEAST_TEXT: usize = 6;
/// The time that a piece of decoration asks for, in 256 cycles. No look holds the beam for longer.
const DECORATION_TIME: i32 = 8;
const AXES: [&str; 2] = ["y", "x"];

pub(super) struct Ported<'a> {
    pub seen: &'a Seen,
    name: String,
    list: List,
    timers: Option<u16>,
    update: Option<u16>,
    draw: Option<u16>,
    /// Each with its name and a description.
    looks: Vec<(u16, String, String)>,
    animations: Vec<u16>,
    /// Its number among the bodies, and its shapes.
    number: usize,
    shapes: Vec<u16>,
    /// The numbers of those that the rules cannot take, and which so hit nothing.
    lost_shapes: Vec<usize>,
    pub printing: Option<Printing>,
    /// The offsets of the bytes for a bounce and for the game, or 0, and the one behind the record.
    turn: i32,
    own: i32,
    end: i32,
    parent: Option<String>,
}

/// What a kind needs for text that changes.
pub(super) struct Printing {
    font: u16,
    characters: String,
    room: usize,
    offset: i32,
}

impl Printing {
    pub fn link_calls(board: &mut Board, artist: &mut Artist) {
        let [start, end] = artist.link_glyph_runs(board).map(i32::from);
        let constants = [("glyphs_start", start), ("glyphs_end", end)];
        board.link_with(OWNER, &constants, include_str!("print.a09"));
    }
}

impl<'a> Ported<'a> {
    /// Links its pictures and its list, and the routines that update and draw that.
    pub fn link(
        seen: &'a Seen,
        name: String,
        parents: Option<&Self>,
        bounces: bool,
        (board, artist): (&mut Board, &mut Artist),
    ) -> Result<Self, String> {
        let (mut kind, mut portraits) = (seen.kind, seen.portraits.iter().collect::<Vec<_>>());
        let (mut looks, mut animations) = (Vec::<(u16, String, String)>::new(), Vec::new());
        portraits.sort_by_key(|it| {
            let area = it.art.sizes().first().map(|size| i64::from(size.x) * i64::from(size.y));
            (area, it.pose.flip.x, it.pose.flip.y, it.pose.zoom)
        });
        for portrait in portraits {
            let linked = artist.link_portrait(board, kind.family.label, portrait);
            let linked =
                linked.map_err(|error| format!("the port cannot draw `{name}`: {error}"))?;
            (kind.needs.large, kind.needs.far) =
                (kind.needs.large | linked.is_large, kind.needs.far | linked.is_large);
            animations.extend(linked.steps.filter(|steps| !animations.contains(steps)));
            for (frame, address) in linked.addresses.into_iter().enumerate() {
                if looks.iter().all(|look| look.0 != address) {
                    let (name, description) = describe(portrait, frame, looks.len() + 1);
                    looks.push((address, name, description));
                }
            }
        }
        // A player may reach speeds that the run did not, and words wrap at any.
        kind.needs.far |= kind.family.wraps != [false; 2];
        kind.adopt(parents.map(|parents| &parents.list));
        let (list, [timers, update]) = List::link_for_port(board, kind, &name);
        let draw = (kind.family.layer != Layer::Never).then(|| artist.link_kind(board, &list));
        let mut end = list.layout.end;
        let mut field = |bytes: i32| {
            end += bytes;
            if bytes > 0 { end - bytes } else { 0 }
        };
        let turn = field(if bounces && kind.needs.moves != [false; 2] { TURN_BYTES } else { 0 });
        let (own, writing) = (field(seen.own_bytes as i32), &seen.writing);
        let printing = writing.changes.then(|| {
            let mut characters = writing.characters.clone();
            characters.extend('0'..='9');
            let characters: String = characters.into_iter().collect();
            let room = (writing.longest + 2).max(LEAST_TEXT).min(255 / usize::from(writing.size));
            let font = artist.link_font(board, writing.size, &characters);
            Printing { font, characters, room, offset: field(4 + 2 * room as i32 + 2) }
        });
        let (number, shapes, parent) = (0, Vec::new(), parents.map(|it| it.name.clone()));
        let ported = Self {
            seen,
            name,
            list,
            timers,
            update,
            draw,
            looks,
            animations,
            number,
            shapes,
            lost_shapes: Vec::new(),
            printing,
            turn,
            own,
            end,
            parent,
        };
        match ported.size() {
            ..=255 => Ok(ported),
            bytes => Err(format!(
                "a record of `{}` takes {bytes} bytes, and the limit is 255. Declare fewer for its components",
                ported.name
            )),
        }
    }

    /// The bytes of a record.
    pub fn size(&self) -> usize {
        (self.end - self.list.layout.start) as usize
    }

    pub fn is_body(&self) -> bool {
        self.list.kind.family.groups.is_some()
    }

    pub fn bounces(&self) -> bool {
        self.turn != 0
    }

    pub fn bodies(&self) -> Bodies<'_> {
        let Seen { outlines, most, fastest, .. } = self.seen;
        Bodies { list: &self.list, outlines, most: *most, fastest: *fastest }
    }

    pub fn give_shapes(&mut self, number: usize, shapes: Vec<u16>, nothing: u16) {
        self.lost_shapes = (1..=shapes.len()).filter(|it| shapes[it - 1] == nothing).collect();
        (self.number, self.shapes) = (number, shapes);
    }

    /// Where the port will differ from the game.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let name = &self.name;
        let shapes = self.seen.makes_shapes.then(|| {
            format!(
                "The game makes pictures for `{name}` in play. The port has only the first few."
            )
        });
        let wraps = (self.is_body() && self.seen.identity.wraps).then(|| {
            format!("As a `{name}` wraps, the port sweeps it only on the side where it arrives.")
        });
        let more =
            [(self.seen.has_more_texts, "texts"), (self.seen.has_more_outlines, "colliders")];
        let more = more.into_iter().filter(|it| it.0).map(move |(_, what)| {
            format!("The game has over {MOST_OF_A_KIND} {what} for `{name}`. The port has only the first {MOST_OF_A_KIND}.")
        });
        let lost = self.lost_shapes.iter().map(move |number| {
            format!(
                "`{name}_shape_{number}` hits nothing in the port, whose rules take no masks, tile maps or \
                 shapes over 8,192 units from their origins. Give it boxes, circles or lines."
            )
        });
        shapes.into_iter().chain(wraps).chain(more).chain(lost)
    }

    /// Links the calls of all the kinds, names them, and puts them in the main loop.
    pub fn link_calls(kinds: &[Self], board: &mut Board, names: &mut Names, calls: &mut Loop) {
        let (mut pools, mut clear) = (FxHashMap::default(), String::new());
        let mut by_name: Vec<_> = kinds.iter().collect();
        by_name.sort_by_key(|kind| (kind.list.kind.family.depth, &kind.name));
        for kind in by_name {
            let pool = *pools.entry((kind.list.layout.start, kind.end)).or_insert_with(|| {
                board.link(OWNER, "\nshared_pool: rmb 2");
                board.address("shared_pool")
            });
            kind.link_own_calls(board, pool);
            kind.define(board, names);
            let call = |job: &str| {
                let label = format!("entity_{}_{job}", kind.name);
                board.find(&label).map(|_| board.spell(&label))
            };
            calls.expiry.extend(kind.timers.map(|routine| board.spell(&format!("@{routine}"))));
            calls.expiry.extend(call("expire"));
            calls.motion.extend(call("move"));
            calls.putting_back.extend(call("put_back"));
            calls.decoration.extend(call("draw"));
            if let Some(draw) = kind.draw.filter(|_| call("draw").is_none()) {
                calls.drawing.push((board.spell(&format!("@{draw}")), kind.name.clone()));
            }
            _ = writeln!(clear, "jsr entity_{}_clear", kind.name);
        }
        let all = board.link(
            OWNER,
            &format!("\ndespawn_all: pshs x\n{clear}ldd records_start\nstd records_end\npuls x,pc"),
        );
        names.heading("All kinds");
        names.address(
            "despawn_all",
            board,
            all,
            "frees their RAM for other kinds, as between screens",
        );
    }

    fn link_own_calls(&self, board: &mut Board, pool: u16) {
        let (List { kind, layout, head, .. }, printing) = (&self.list, self.printing.as_ref());
        let far = ("far", kind.needs.far.into());
        for (axis, letter) in AXES.into_iter().enumerate() {
            let [high, low] = Layout::position(axis);
            let constants =
                [far, ("high", high), ("low", low), ("fraction", layout.fractions[axis])];
            if kind.needs.moves[axis] || self.bounces() {
                board.link_with(
                    OWNER,
                    &constants,
                    &include_str!("nudge.a09").replace("AXIS", letter),
                );
            }
        }
        let room = printing.map_or(0, |it| it.room as i32);
        let constants = [
            far,
            ("list", (*head).into()),
            ("pool", pool.into()),
            ("record_bytes", self.size() as i32),
            ("update", self.update.unwrap_or(0).into()),
            ("draw", self.draw.unwrap_or(0).into()),
            (
                "decoration",
                if kind.family.layer == Layer::Decoration { DECORATION_TIME } else { 0 },
            ),
            ("body", self.is_body().into()),
            ("wraps", (self.seen.identity.wraps && kind.needs.moves != [false; 2]).into()),
            ("lifetime", layout.lifetime),
            ("fraction_y", layout.fractions[0]),
            ("fraction_x", layout.fractions[1]),
            ("velocity_y", layout.velocities[0]),
            ("velocity_x", layout.velocities[1]),
            ("turn", self.turn),
            ("text", printing.map_or(0, |it| it.offset)),
            ("font", printing.map_or(0, |it| it.font.into())),
            ("text_room", room),
            ("text_reach", room * i32::from(self.seen.writing.size)),
        ];
        let source = include_str!("kind.a09").replace("        fill\n", &self.filling(board));
        board.link_with(OWNER, &constants, &source.replace("KIND", &self.name));
    }

    /// The source that gives a new record at X its first values.
    fn filling(&self, board: &Board) -> String {
        let (layout, first) = (&self.list.layout, self.seen.first.needs);
        let end = self.printing.as_ref().map_or(self.end, |it| it.offset);
        let mut image = vec![0; end as usize];
        let mut set = |offset: i32, bytes: &[u8]| {
            if offset != 0 {
                image[offset as usize..][..bytes.len()].copy_from_slice(bytes);
            }
        };
        let word = |name: &str| board.address(name).to_be_bytes();
        let look = i32::from(board.address("rec_look"));
        set(look, &self.looks.first().map_or(word("no_look"), |look| look.0.to_be_bytes()));
        if let Some(shape) = self.shapes.first() {
            set(board.address("rec_shape").into(), &shape.to_be_bytes());
        }
        let steps = self.animations.first().map_or(word("no_animation"), |it| it.to_be_bytes());
        set(layout.animation, &[1, steps[0], steps[1]]);
        set(layout.zoom, &[1, 0]);
        set(layout.lifetime, &word("forever"));
        set(layout.area, &Layout::area_bytes(first.area));
        if let Setting::Shared(intensity) = first.intensity {
            set(layout.intensity, &[intensity]);
        }
        // The last word may overlap the one before it.
        let offsets = (look..end).step_by(2).map(|offset| offset.min(end - 2) as usize);
        let mut words: Vec<_> = offsets.map(|at| ([image[at], image[at + 1]], at)).collect();
        words.sort_unstable();
        let same = |words: &[([u8; 2], usize)]| {
            let stores: String = words.iter().map(|word| format!("std {},x\n", word.1)).collect();
            format!("ldd #${:04X}\n{stores}", u16::from_be_bytes(words[0].0))
        };
        words.chunk_by(|a, b| a.0 == b.0).map(same).collect()
    }

    /// Names its calls, fields, looks and shapes, straight after its calls have been linked.
    fn define(&self, board: &Board, names: &mut Names) {
        let (name, seen, layout) = (&self.name, self.seen, &self.list.layout);
        let components = match seen.identity.components.join(", ") {
            none if none.is_empty() => format!("with the label `{}`", seen.identity.label),
            some => format!("with {some}"),
        };
        let (most, size) = (seen.most, self.size());
        names.heading(&format!(
            "`{name}`: entities {components}. The run had up to {most}, of {size} bytes."
        ));
        let text = self.printing.as_ref().map_or(String::new(), |it| {
            format!("X: a record. Empties its text, which holds {} of: {}", it.room, it.characters)
        });
        for (call, job, comment) in [
            ("spawn", "spawn", "A: y. B: x. Returns X: a new record. Sets Z if there is no room"),
            ("despawn", "despawn", "X: a record. Returns X: the next. Sets Z if there is none"),
            ("bounce", "bounce", "X: a record of the hit. Sets Z if it never got that far"),
            ("stop", "stop", "the same, as `Rebound::stop`"),
            ("print_to", "print", &text),
        ] {
            if let Some(address) = board.find(&format!("entity_{name}_{job}")) {
                names.address(&format!("{call}_{name}"), board, address, comment);
            }
        }
        names.address(
            &format!("first_{name}"),
            board,
            self.list.head,
            "a word: the newest record, or 0",
        );
        names.address(&format!("{name}_count"), board, board.address("entity_count"), "a byte");
        if self.is_body() {
            names.define(&format!("{name}_kind"), self.number, "what `kind_of` gives");
        }
        let after = |field: i32, bytes| if field == 0 { 0 } else { field + bytes };
        let high = |axis| if self.list.kind.needs.far { Layout::position(axis)[0] } else { 0 };
        let parent =
            format!("a word: its parent, which is a `{}`", self.parent.as_deref().unwrap_or(""));
        for (field, offset, comment) in [
            ("high_y", high(0), "the high byte of a position of 16 bits"),
            ("high_x", high(1), ""),
            ("fraction_y", layout.fractions[0], "a byte: 256ths of a unit"),
            ("fraction_x", layout.fractions[1], "a byte: 256ths of a unit"),
            ("velocity_y", layout.velocities[0], "a signed word: 256ths of a unit a tick"),
            ("velocity_x", layout.velocities[1], "a signed word: 256ths of a unit a tick"),
            ("angle", layout.angle, "a byte: 256ths of a turn"),
            ("zoom", layout.zoom, "a word: 256ths"),
            ("intensity", layout.intensity, "a byte, from 0 to 127"),
            ("step_ticks", layout.animation, "a byte; store 1 here to start an animation"),
            ("next_step", after(layout.animation, 1), "a word; store that animation here"),
            ("lifetime", layout.lifetime, "a word: ticks"),
            ("timer", layout.timer, "a word: the ticks until it rings"),
            (
                "timer_again",
                after(layout.timer, 2),
                "a word: those that it starts again with, or 0",
            ),
            ("timer_rang", after(layout.timer, 4), "a byte, which is 1 for a tick"),
            (
                "wrap_area",
                layout.area,
                "four words: the lowest y, the height, the lowest x, the width",
            ),
            ("parent", layout.parent, &parent),
            ("offset_y", after(layout.parent, 2), "a signed word: its place against that"),
            ("offset_x", after(layout.parent, 4), ""),
            ("offset_angle", after(layout.parent, 6), "a byte"),
            ("own", self.own, &format!("{} bytes, which the game has declared", seen.own_bytes)),
        ] {
            if offset != 0 {
                names.define(&format!("{name}_{field}"), offset, comment);
            }
        }
        for (address, look, description) in &self.looks {
            names.address(&format!("{name}_look_{look}"), board, *address, description);
        }
        for (number, &steps) in (1..).zip(&self.animations) {
            names.address(&format!("{name}_animation_{number}"), board, steps, "");
        }
        for ((number, &shape), outline) in (1..).zip(&self.shapes).zip(&seen.outlines) {
            let size = outline.body.shape.bounds().size();
            let description = format!("{} by {}", size.x, size.y);
            names.address(&format!("{name}_shape_{number}"), board, shape, &description);
        }
    }
}

/// The end of a look's name, and its description.
fn describe(portrait: &Portrait, frame: usize, number: usize) -> (String, String) {
    if let Some((text, _)) = portrait.art.text() {
        let name = Some(word(text)).filter(|name| !name.is_empty());
        return (name.unwrap_or("blank".into()), text.replace(['\n', '"', '\''], " "));
    }
    let (sizes, pose) = (portrait.art.sizes(), &portrait.pose);
    let mut description = format!("{} by {}", sizes[frame].x, sizes[frame].y);
    if sizes.len() > 1 {
        _ = write!(description, ", frame {frame}");
    }
    for (_, axis) in [(pose.flip.x, "x"), (pose.flip.y, "y")].into_iter().filter(|it| it.0) {
        _ = write!(description, ", flipped in {axis}");
    }
    if let Some(doublings) =
        pose.zoom.abs().to_bits().checked_ilog2().filter(|_| pose.zoom != Fixed::ONE)
    {
        _ = write!(description, ", for a zoom of {} to {}", 1 << doublings, (2 << doublings) - 1);
    }
    (number.to_string(), description)
}
