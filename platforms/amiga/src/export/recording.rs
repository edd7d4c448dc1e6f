//! What an export keeps of each tick, and dividing the run into parts that each fit in chip RAM.

use super::main_loop;
use super::part::{Frame, Part, Start};
use super::sizes::{LOG, MOST_TICKS, PAGE, SECTORS};
use super::summary::Summary;
use crate::Chipset;
use crate::board::{SharedBoard, Tape};
use crate::chips::{ChipRam, FixedDma};
use crate::sound::{Sound, SoundTrack};
use beamtime::prelude::*;

const CLXCON: usize = 0x98;

#[derive(Resource, Default)]
pub(super) struct Recording {
    /// The number of its first tick.
    pub from: u64,
    pub parts: Vec<Part>,
    /// Why it has had to stop.
    pub misfit: Option<String>,
    pub summary: Summary,
    /// The machine as the tick that is running found it.
    before: Option<Start>,
    /// The memory as the last tick left it. A pause changes that, and is no part of a disk.
    after: ChipRam,
    sound: SoundTrack,
}

impl Recording {
    pub fn new(from: u64) -> Self {
        Self { from, ..Self::default() }
    }

    pub fn ticks(&self) -> usize {
        self.parts.iter().map(|part| part.frames.len()).sum()
    }

    pub fn before_tick(&mut self, world: &World) {
        let (mut board, stage) =
            (world.resource::<SharedBoard>().lock(), &world.resource::<Chipset>().stage);
        // The count of ticks moves on as the next one starts.
        if self.misfit.is_none() && world.resource::<Tick>().0 + 1 >= self.from {
            let (ram, clxcon) = (board.ram().clone(), board.register(CLXCON));
            self.before = Some(Start {
                ram,
                clxcon,
                layout: stage.layout,
                scrolls: stage.scrolls,
                hits: hits_so_far(world),
            });
            board.tape = Some(Tape::default());
        }
    }

    pub fn tick(&mut self, world: &World) {
        let (Some(start), tick) = (self.before.take(), world.resource::<Tick>().0) else { return };
        let (mut board, sound) =
            (world.resource::<SharedBoard>().lock(), world.resource::<Sound>());
        board.catch_up(world.resource::<Ledger>().total());
        self.sound.load(sound, &mut board);
        let (top, tape) = (board.top().next_multiple_of(PAGE), board.tape.take());
        let Some(tape) = tape.filter(|_| tick >= self.from) else { return };

        let (hits, found) =
            (hits_so_far(world).saturating_sub(start.hits), board.word(board.address("hits")));
        self.summary.add(world.resource(), hits, found.into());
        let follows_on = std::mem::replace(&mut self.after, board.ram().clone()) == start.ram;
        let line = FixedDma::WINDOW_TOP as i32 + start.layout.height;
        let mut frame = Frame {
            tick,
            line,
            before: tape.before.clone(),
            steps: tape.frame.clone(),
            late: tape.after_display.clone(),
            sound: <_>::default(),
        };
        let fits = |top: u32, bytes: u32| top + bytes <= LOG;
        let goes_on =
            self.parts.last_mut().filter(|_| follows_on && !tape.is_new_scene).is_some_and(
                |part| {
                    part.released.extend(tape.released.iter().cloned());
                    let loads = part.late_loads(&tape, &start.ram);
                    let bytes =
                        frame.most_bytes() + loads.iter().map(|step| 2 * step.words()).sum::<u32>();
                    fits(part.top.max(top), part.bytes + bytes)
                        && frame.before.splice(..0, loads).count() == 0
                },
            );
        if !goes_on {
            if !fits(top, main_loop::PLAYER_BYTES + frame.most_bytes()) {
                let (needed, all) = (
                    top + main_loop::PLAYER_BYTES + frame.most_bytes() + ChipRam::BYTES - LOG,
                    ChipRam::BYTES,
                );
                return self.stop(format!("tick {tick} needs {needed} bytes of chip RAM to be played from a disk, and an Amiga 500 has {all}"));
            }
            self.begin_part(start, tape.is_new_scene, follows_on);
        }
        frame.sound = self.sound.stores(sound);
        let Some(part) = self.parts.last_mut() else { return };
        for (address, words) in
            tape.loads.iter().filter(|load| !part.is_reused(load)).collect::<Vec<_>>()
        {
            part.image.write(*address, words.iter().copied());
        }
        let (old_top, old_bytes) = (part.top, part.bytes);
        (part.top, part.bytes) = (old_top.max(top), old_bytes + frame.most_bytes());
        part.released.extend(tape.released.into_iter().filter(|_| !goes_on && !tape.is_new_scene));
        part.frames.push(frame);
        // The boot block has two sectors.
        if self.parts.iter().map(Part::sectors).sum::<u32>() + 2 > SECTORS {
            self.take_back_last_frame(old_top);
            self.stop("the run is too long for a disk's 880 KB".into());
        } else if self.ticks() > MOST_TICKS {
            self.take_back_last_frame(old_top);
            self.stop("the run is too long for the disk's log of its frames".into());
        }
    }

    fn begin_part(&mut self, start: Start, is_new_scene: bool, follows_on: bool) {
        let (image, spoilt_from) = (
            start.ram.clone(),
            self.parts.last().filter(|_| follows_on).map_or(0, |part| part.top),
        );
        let (frames, released, bytes) = (Vec::new(), Vec::new(), main_loop::PLAYER_BYTES);
        self.parts.push(Part {
            start,
            image,
            is_new_scene,
            frames,
            top: 0,
            bytes,
            spoilt_from,
            released,
        });
        self.sound.silence();
    }

    fn take_back_last_frame(&mut self, top: u32) {
        self.parts.last_mut().into_iter().for_each(|part| (_, part.top) = (part.frames.pop(), top));
        self.parts.retain(|part| !part.frames.is_empty());
    }

    fn stop(&mut self, cause: String) {
        let (fitting, end) = (self.ticks(), self.from + self.ticks() as u64);
        self.misfit = Some(match fitting {
            0 => format!("{cause}. The summary says what takes the room"),
            _ => format!(
                "{cause}: {fitting} ticks would fit. Use --ticks {end}, or a later --export-from"
            ),
        });
    }
}

fn hits_so_far(world: &World) -> u64 {
    world.resource::<Rules>().iter().map(|rule| rule.totals().hits).sum()
}
