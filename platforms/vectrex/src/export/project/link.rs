//! Links all that a survey has found, on a board of its own.

use super::kinds::{Ported, Printing};
use super::names::{self, Names, OWNER, PREFIX};
use super::survey::Survey;
use super::{calls, steps::Loop};
use crate::beam::Console;
use crate::board::{Board, HITS, RAM_BYTES, RAM_START};
use crate::collision::port::{Bodies, Collision, Meeting};
use crate::compile::bytes;
use crate::draw::{Artist, DrawMethod};
use crate::export::header::start_console;
use crate::limits::{FRAME, ROM_BYTES};
use crate::runtime::{Runtime, SharedRuntime, link_vectors};
use crate::sound::{REGISTERS, Sound};
use beamtime::collision::{RuleState, Rules, Tier};
use bevy_ecs::prelude::*;
use std::fmt::Write;

/// The bytes of stack for the game's systems. The deepest of the calls that they make takes 16.
const GAME_STACK: usize = 36;
/// Those that the main loop adds to the most that the runtime has used in the run.
const LOOP_STACK: usize = 8;
/// `hit_bytes` in `impact.a09`.
const HIT_BYTES: usize = 12;
/// A player will make more contacts at once than the run did, so a rule gets half as many again, and these.
const SPARE_CONTACTS: usize = 2;
/// The rules also share one more for each so many bytes of RAM that the run has left free.
const SPARE_RAM: usize = 160;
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
        let (mut calls, top) = (Loop::default(), (RAM_END - stack) as u16);
        let (no_shape, limit) =
            link_rules(&mut board, &mut kinds, (&rules, survey), top, &mut calls)?;
        if kinds.iter().any(|kind| kind.printing.is_some()) {
            Printing::link_calls(&mut board, &mut artist);
        }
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
            i32::from(limit) - i32::from(start) - records.sum::<usize>() as i32
        };
        let most: Vec<_> = survey.kinds.iter().map(|kind| kind.most).collect();
        let spare_ram = [spare(&most), spare(&survey.fullest)];
        if board.is_full() || board.rom_end() > ROM_BYTES || start > limit {
            return Err(TOO_BIG.into());
        }
        let notes =
            kinds.iter().flat_map(Ported::notes).chain(rules.iter().flat_map(|it| note(it)));
        let notes = notes.chain(rules.iter().filter_map(|rule| empty_groups(rule, survey)));
        let (notes, game_ram) = (notes.collect(), [start, limit]);
        Ok(Self { board, names, calls, game_ram, spare_ram, notes })
    }
}

/// The calls that need to know nothing of the game.
pub(super) fn link_library(board: &mut Board, random: [u64; 2], [limit, top]: [u16; 2]) {
    let frame_time = (FRAME.0 as u16).swap_bytes().into();
    let constants =
        [("records_limit", limit.into()), ("hits_top", top.into()), ("frame_time", frame_time)];
    board.link_with(OWNER, &constants, include_str!("records.a09"));
    link_vectors(board);
    board.link(OWNER, include_str!("arithmetic.a09"));
    super::random::link(board, random);
}

/// Links the library, and then the rules and all that reads their hits, which lie below `top`. Returns
/// the shape that hits nothing, and the address that records must stay below.
fn link_rules(
    board: &mut Board,
    kinds: &mut [Ported],
    (rules, survey): (&[&RuleState], &Survey),
    top: u16,
    calls: &mut Loop,
) -> Result<(Option<u16>, u16), String> {
    if rules.is_empty() {
        link_library(board, survey.random, [top; 2]);
        return Ok((None, top));
    }
    let members: Vec<_> = kinds.iter().filter(|kind| kind.is_body()).collect();
    let bodies: Vec<Bodies> = members.iter().map(|kind| kind.bodies()).collect();
    let spare = SPARE_CONTACTS + RAM_BYTES.saturating_sub(survey.ram) / SPARE_RAM / rules.len();
    let meeting = |(rule, contacts): (&&RuleState, &usize)| {
        let side = |group| {
            (0..members.len()).filter(|&it| members[it].seen.groups.contains(group)).collect()
        };
        Meeting { sides: rule.groups().map(side), room: contacts + contacts / 2 + spare }
    };
    let meetings: Vec<_> = rules.iter().zip(&survey.contacts).map(meeting).collect();
    let mut collision = Collision::link(board, &bodies).ok_or(TOO_BIG)?;
    let hits = (HIT_BYTES * survey.hits.max(1)).min(RAM_BYTES) as u16;
    let limit = collision.place_working_space(top, &bodies, &meetings).min(top - hits);
    link_library(board, survey.random, [limit, top]);
    board.link(OWNER, include_str!("impact.a09"));
    board.link(OWNER, include_str!("hits.a09"));
    if members.iter().any(|kind| kind.bounces()) {
        board.link(OWNER, include_str!("bounce.a09"));
    }
    let tables = collision.link_rules(board, &bodies, &meetings).ok_or(TOO_BIG)?;
    let mut list = String::from("\nlist_hits: ldd #hits_top\nstd hits_end\n");
    for (((number, rule), meeting), table) in (1..).zip(rules).zip(&meetings).zip(tables) {
        let side = |kind| (0..2).map(|it| u8::from(meeting.sides[it].contains(&kind)) << it).sum();
        let sides = bytes([number].into_iter().chain((0..members.len()).map(side)));
        let sides = board.link(OWNER, &format!("\nrule_and_sides:\n{sides}"));
        _ = write!(list, "ldu #@{table}\nldx #@{sides}\njsr find_hits\n");
        let name = format!("test_{}_rule", names::word(rule.name()));
        board.link(OWNER, &format!("{name}: ldu #@{table}\njmp run_rule"));
        calls.rules.push(board.spell(&name));
    }
    board.link(OWNER, &(list + "jmp order_hits"));
    for (index, kind) in kinds.iter_mut().filter(|kind| kind.is_body()).enumerate() {
        kind.give_shapes(index + 1, collision.shapes(index).collect(), collision.nothing);
    }
    Ok((Some(collision.nothing), limit))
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

/// Names a rule that can find nothing, because a group of its had no member.
fn empty_groups(rule: &RuleState, survey: &Survey) -> Option<String> {
    let mut empty = rule.groups().to_vec();
    empty.dedup();
    empty.retain(|group| survey.kinds.iter().all(|kind| !kind.groups.contains(group)));
    (!empty.is_empty()).then(|| {
        format!(
            "The rule `{}` finds nothing in the port: the run had no `{}` with a collider. \
             Export a run that has one.",
            rule.name(),
            empty.join("` and no `")
        )
    })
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
