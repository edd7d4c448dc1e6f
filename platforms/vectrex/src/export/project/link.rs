//! Links all that a survey has found, on a board of its own.

use super::kinds::{Ported, Printing};
use super::names::{self, Names, PREFIX};
use super::survey::Survey;
use super::{calls, main_loop::Loop};
use crate::beam::Console;
use crate::board::{Board, HITS, RAM_BYTES, RAM_START};
use crate::collision::port::{Bodies, Collision, Meeting};
use crate::compile::bytes;
use crate::draw::{Artist, DrawMethod};
use crate::export::header::start_console;
use crate::machine::{FRAME, ROM_BYTES};
use crate::runtime::{Runtime, SharedRuntime, link_vectors};
use crate::sound::{REGISTERS, Sound};
use beamtime::collision::{RuleState, Rules, Tier};
use bevy_ecs::prelude::*;
use std::fmt::Write;

pub(super) const OWNER: &str = "port";
/// The bytes of stack for the game's systems. The deepest of the calls that they make takes 26.
const GAME_STACK: usize = 40;
/// Those that the main loop adds to the most that the runtime has used in the run.
const LOOP_STACK: usize = 8;
/// `hit_bytes` in `hits.a09`.
const HIT_BYTES: usize = 6;
/// A player will make more contacts at once than the run did, so a rule gets twice those, and these.
const SPARE_CONTACTS: usize = 2;
const RAM_END: usize = RAM_START as usize + RAM_BYTES;

const TOO_BIG: &str = "the game does not fit a cartridge even without code of its own. The summary \
    says what takes the room";

/// All of a port but its main loop and the game's own code.
pub(super) struct Port {
    pub board: Board,
    pub names: Names,
    /// What the main loop calls.
    pub calls: Loop,
    /// The first address for the game's variables, and the one that they must stay below.
    pub game_ram: [u16; 2],
    /// The bytes that those can have if every kind keeps the most records that it has had, and if
    /// only those of the run's fullest tick are kept.
    pub spare_ram: [i32; 2],
    /// Where the port will differ from the game.
    pub notes: Vec<String>,
}

impl Port {
    pub fn link(world: &World) -> Result<Self, String> {
        let (survey, method) = (world.resource::<Survey>(), *world.resource::<DrawMethod>());
        if method == DrawMethod::Bios {
            return Err("a port must run without the BIOS, and the game is drawn by the `bios` \
                method. Draw with `tuned` or `classic`"
                .into());
        }
        let stack = world.resource::<SharedRuntime>().lock().board.ram_extent().1;
        let stack = (stack + LOOP_STACK).max(GAME_STACK);
        let rules: Vec<_> =
            world.get_resource::<Rules>().into_iter().flat_map(Rules::iter).collect();
        let mut board = Runtime::on(Board::with_prefix(PREFIX)).board;
        let mut artist = Artist::for_port(&mut board, method, *world.resource::<Console>());
        let mut kinds: Vec<Ported> = Vec::new();
        for (seen, name) in survey.kinds.iter().zip(names::of_kinds(&survey.kinds)) {
            let parents = seen.identity.parent.map(|parent| &kinds[parent]);
            let bounces = survey.has_rebounds && seen.is_put_back;
            kinds.push(Ported::link(seen, name, parents, bounces, (&mut board, &mut artist))?);
        }
        let limit = RAM_END - stack - HIT_BYTES * survey.hits;
        link_library(&mut board, survey.random, [limit, RAM_END - stack]);
        if kinds.iter().any(|kind| kind.printing.is_some()) {
            Printing::link_calls(&mut board, &mut artist);
        }
        let mut calls = Loop::default();
        let no_shape = link_rules(&mut board, &mut kinds, (&rules, survey), &mut calls)?;
        let sounds = world.resource::<Sound>().link_for_port(&mut board);

        let mut names = Names::default();
        calls::define(&board, &mut names);
        for (name, address, comment) in &sounds {
            names.address(name, &board, *address, comment);
        }
        if let Some(no_shape) = no_shape {
            names.heading("Rules");
            for (number, rule) in (1..).zip(&rules) {
                let [a, b] = rule.groups();
                let name = format!("rule_{}", names::word(rule.name()));
                let name = names.define(&name, number, &format!("X: {a}, Y: {b}"));
                calls.rule_names.push((rule.name(), name));
            }
            names.address("no_shape", &board, no_shape, "the shape of a body that hits nothing");
        }
        Ported::link_calls(&kinds, &mut board, &mut names, &mut calls);
        let start = link_start(&mut board).ok_or(TOO_BIG)?;
        let spare = |counts: &[usize]| {
            let records = kinds.iter().zip(counts).map(|(kind, count)| kind.size() * count);
            limit as i32 - i32::from(start) - records.sum::<usize>() as i32
        };
        let most: Vec<_> = survey.kinds.iter().map(|kind| kind.most).collect();
        let spare_ram = [spare(&most), spare(&survey.fullest)];
        if board.is_full() || board.rom_end() > ROM_BYTES || usize::from(start) > limit {
            return Err(TOO_BIG.into());
        }
        let notes =
            kinds.iter().flat_map(Ported::notes).chain(rules.iter().flat_map(|it| note(it)));
        let (notes, game_ram) = (notes.collect(), [start, limit as u16]);
        Ok(Self { board, names, calls, game_ram, spare_ram, notes })
    }
}

/// The calls that need to know nothing of the game.
pub(super) fn link_library(board: &mut Board, random: [u64; 2], [limit, top]: [usize; 2]) {
    let frame_time = (FRAME.0 as u16).swap_bytes().into();
    let constants =
        [("records_limit", limit as i32), ("hits_top", top as i32), ("frame_time", frame_time)];
    board.link_with(OWNER, &constants, include_str!("records.a09"));
    link_vectors(board);
    board.link(OWNER, include_str!("arithmetic.a09"));
    super::random::link(board, random);
}

/// Links the rules and all that reads their hits. Returns the shape that hits nothing.
fn link_rules(
    board: &mut Board,
    kinds: &mut [Ported],
    (rules, survey): (&[&RuleState], &Survey),
    calls: &mut Loop,
) -> Result<Option<u16>, String> {
    if rules.is_empty() {
        return Ok(None);
    }
    let members: Vec<_> = kinds.iter().filter(|kind| kind.is_body()).collect();
    let bodies: Vec<Bodies> = members.iter().map(|kind| kind.bodies()).collect();
    let meeting = |(rule, contacts): (&&RuleState, &usize)| {
        let side = |group| {
            (0..members.len()).filter(|&it| members[it].seen.groups.contains(group)).collect()
        };
        Meeting { sides: rule.groups().map(side), room: 2 * contacts + SPARE_CONTACTS }
    };
    let meetings: Vec<_> = rules.iter().zip(&survey.contacts).map(meeting).collect();
    let mut collision = Collision::link(board, &bodies).ok_or(TOO_BIG)?;
    board.link(OWNER, include_str!("impact.a09"));
    board.link(OWNER, include_str!("hits.a09"));
    if members.iter().any(|kind| kind.bounces()) {
        board.link(OWNER, include_str!("bounce.a09"));
    }
    let tables = collision.link_rules(board, &bodies, &meetings).ok_or(TOO_BIG)?;
    for (((number, rule), meeting), table) in (1..).zip(rules).zip(&meetings).zip(tables) {
        let side = |kind| (0..2).map(|it| u8::from(meeting.sides[it].contains(&kind)) << it).sum();
        let (name, mut source) = (format!("test_rule_{}", names::word(rule.name())), String::new());
        _ = write!(source, "\n{name}: ldu #@{table}\nldx #@sides\njmp find_hits\n@sides:\n");
        source += &bytes([number].into_iter().chain((0..members.len()).map(side)));
        let routine = board.link(OWNER, &source);
        calls.rules.push(board.spell(&format!("@{routine}")));
    }
    for (index, kind) in kinds.iter_mut().filter(|kind| kind.is_body()).enumerate() {
        kind.give_shapes(index + 1, collision.shapes(index).collect());
    }
    Ok(Some(collision.nothing))
}

/// Links `start_runtime`, with the RAM as the board has it. Returns the first address behind that.
fn link_start(board: &mut Board) -> Option<u16> {
    let used = board.ram_extent().0.max(usize::from(HITS - RAM_START) + 1);
    let first_ram = bytes(
        board.core.bytes(RAM_START, Some(used).filter(|it| *it < RAM_BYTES)?).iter().copied(),
    );
    let silence = bytes([0; REGISTERS].into_iter());
    board.link(OWNER, &start_console());
    let source = include_str!("start.a09");
    board.link(
        OWNER,
        &format!("{source}first_sound:\n{silence}first_ram:\n{first_ram}runtime_end:"),
    );
    Some(RAM_START + used as u16)
}

fn note(rule: &RuleState) -> Option<String> {
    let is_exact = rule.strategy().is_none_or(|strategy| strategy.is_exact());
    (rule.tier() != Tier::Required || !is_exact).then(|| {
        format!(
            "The port runs the rule `{}` in every tick, and tests every pair exactly.",
            rule.name()
        )
    })
}
