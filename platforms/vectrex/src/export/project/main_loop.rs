//! `main.a09`, which has the order of a tick, and `game.a09` as it is before the game is written.

use super::link::Port;
use super::names::{Names, word};
use super::steps::Loop;
use crate::limits::ROM_BYTES;
use beamtime::Draw;
use beamtime::collision::RuleSchedule;
use beamtime::host::GameSystem;
use bevy_app::MainScheduleOrder;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use std::any::Any;

/// When the main loop calls a system.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Time {
    Start,
    BeforeMotion,
    AfterRules,
    Never,
}

struct Routine {
    system: GameSystem,
    label: String,
    time: Time,
    /// The name of the rule whose hits it reads.
    rule: Option<String>,
    /// Whether the game has a file of its own, and that lacks it.
    is_missing: bool,
}

/// The game's systems, in the order in which they run.
pub(super) struct Systems(Vec<Routine>);

impl Systems {
    /// `written` is the game's own source, if it has any yet.
    pub fn of(world: &World, calls: &Loop, names: &mut Names, written: Option<&str>) -> Self {
        for label in ["game_ram", "game_ram_end", "game_rom", "game_rom_end"] {
            names.claim(label);
        }
        let order = world.resource::<MainScheduleOrder>();
        let place = |label| order.labels.iter().position(|it| *it == label);
        let routine = |system: GameSystem| {
            let time = match place(system.schedule) {
                _ if order.startup_labels.contains(&system.schedule) => Time::Start,
                Some(own) if Some(own) < place(Draw.intern()) => Time::BeforeMotion,
                Some(_) => Time::AfterRules,
                None if (&*system.schedule as &dyn Any).is::<RuleSchedule>() => Time::AfterRules,
                None => Time::Never,
            };
            let rule = calls.rule_names.iter().find(|it| Some(it.0) == system.reads_hits_of);
            let label = names.claim(&format!("game_{}", word(&system.name)));
            let is_missing = written.is_some_and(|source| !defines(source, &label));
            Routine { system, label, time, rule: rule.map(|rule| rule.1.clone()), is_missing }
        };
        Self(GameSystem::all(world).into_iter().map(routine).collect())
    }

    fn missing(&self) -> impl Iterator<Item = &Routine> {
        self.0.iter().filter(|routine| routine.is_missing)
    }

    /// The start of each routine that the game's own file lacks.
    pub fn missing_stubs(&self) -> String {
        self.missing().map(Routine::stub).collect()
    }

    /// The source to go in front of the main loop and behind the game's code, so that a missing
    /// routine does nothing, and so that writing it needs no other export.
    fn stand_ins(&self) -> [String; 2] {
        let empty: String =
            self.missing().map(|it| format!("{} equ rt_no_routine\n", it.label)).collect();
        if empty.is_empty() {
            return Default::default();
        }
        let open = "; A routine in this block takes the place of the empty one behind it.\n        .block\n";
        let close = "        .endblock\n\n; The routines that game.a09 lacked at the last export\n";
        [open.into(), format!("{close}{empty}")]
    }

    fn calls(&self, time: Time) -> String {
        let due = self.0.iter().filter(|routine| routine.time == time);
        due.map(|routine| call(&routine.label, &routine.price())).collect()
    }

    pub fn main_loop(&self, title: &str, port: &Port) -> String {
        let Port { board, calls, game_ram: [ram, ram_limit], .. } = port;
        let all = |routines: &[String]| routines.iter().map(|it| call(it, "")).collect::<String>();
        let linked =
            |name: &str| board.find(name).map_or(String::new(), |_| call(&board.spell(name), ""));
        let [open_block, close_block] = self.stand_ins();
        let parts = [
            ("TITLE", title.replace(char::is_control, " ")),
            ("ROM_BYTES", ROM_BYTES.to_string()),
            ("RAM_START", format!("${ram:04X}")),
            ("RAM_LIMIT", format!("${ram_limit:04X}")),
            ("OPEN_BLOCK\n", open_block),
            ("CLOSE_BLOCK\n", close_block),
            ("START_UP\n", linked("reset_sound") + &self.calls(Time::Start)),
            ("UPDATE\n", all(&calls.expiry) + &self.calls(Time::BeforeMotion)),
            ("MOTION\n", all(&calls.motion)),
            ("SOUND\n", linked("update_sound")),
            ("PICTURE\n", calls.drawing.iter().map(|(it, kind)| call(it, kind)).collect()),
            ("RULES\n", all(&calls.rules) + &linked("list_hits")),
            ("REACT\n", self.calls(Time::AfterRules)),
            ("SETTLE\n", all(&calls.putting_back) + &linked("keep_all_positions")),
            ("DECORATION\n", all(&calls.decoration)),
        ];
        let template = include_str!("main.a09").to_owned();
        parts.iter().rev().fold(template, |text, (mark, part)| text.replace(mark, part))
    }

    pub fn skeleton(&self, title: &str) -> String {
        let top = include_str!("game.a09").replace("TITLE", &title.replace(char::is_control, " "));
        top + &self.0.iter().map(Routine::stub).collect::<String>()
    }
}

fn defines(source: &str, label: &str) -> bool {
    let first_words = source.lines().map(|line| line.trim_start().split([':', ' ', '\t']).next());
    first_words.flatten().any(|word| word.eq_ignore_ascii_case(label))
}

impl Routine {
    fn stub(&self) -> String {
        let Self { system, label, time, rule, .. } = self;
        let mut source = format!("\n; {:?}: {}\n", system.schedule, self.price());
        if *time == Time::Never {
            source += "; The main loop does not call this. The game calls it, when it is due.\n";
        }
        let body = rule.as_ref().map_or("        rts\n".into(), |rule| {
            include_str!("reaction.a09").replace("RULE", rule)
        });
        format!("{source}{label}:\n        .block\n{body}        .endblock\n")
    }

    fn price(&self) -> String {
        match &self.system.price {
            Some(price) => format!("declared at {price}"),
            None if self.time == Time::Start => "runs once".into(),
            None => "unpriced".into(),
        }
    }
}

fn call(routine: &str, comment: &str) -> String {
    format!("{}\n", format!("        jsr   {routine:<28} ; {comment}").trim_end_matches([' ', ';']))
}
