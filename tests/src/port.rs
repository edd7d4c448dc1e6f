//! Builds an exported project with `asm80`, and plays it in MAME with scripted input.

use crate::mame;
use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

/// The calls whose cycles the engine charges, so that a system's price leaves them out.
const ENGINES: [&str; 5] = ["spawn_", "despawn_", "bounce_", "stop_", "play_"];

/// The first player's controller in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pad {
    /// -1, 0 or 1.
    pub across: i32,
    /// Whether button 1 is held.
    pub fire: bool,
}

/// What MAME saw of one frame.
#[derive(Clone, Debug)]
pub struct Frame {
    /// From one reload of timer 2 to the next, and to the closing wait.
    pub period: u32,
    /// See `period`.
    pub cycles: u32,
    /// The fewest cycles for which the beam's Y, reference, intensity and zero were held.
    pub holds: [u32; 4],
    /// The cycles of each of the game's routines, by its name without `game_`.
    pub systems: BTreeMap<String, u32>,
    /// The console's RAM as the frame ended.
    ram: Vec<u8>,
}

impl Frame {
    /// The byte at an address of RAM.
    pub fn byte(&self, address: u16) -> u8 {
        self.ram[usize::from(address - 0xC800)]
    }

    /// The word there.
    pub fn word(&self, address: u16) -> u16 {
        u16::from_be_bytes([self.byte(address), self.byte(address + 1)])
    }
}

/// A project that has been built.
pub struct Cartridge<'a> {
    folder: &'a Path,
    names: BTreeMap<String, u16>,
}

impl<'a> Cartridge<'a> {
    /// Builds the project in `folder`.
    ///
    /// # Panics
    /// If `asm80` is not installed, or refuses it.
    pub fn build(folder: &'a Path) -> Self {
        let arguments = ["-t", "bin", "main.a09"];
        let output = Command::new("asm80").args(arguments).current_dir(folder).output();
        let output = output.expect("asm80 is installed: npm install --global asm80");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        fs::copy(folder.join("main.bin"), folder.join("cart.bin")).unwrap();
        let name = |line: &str| {
            let (name, value) = line.split_once(" DEFINED AT")?.0.split_once(':')?;
            Some((name.to_lowercase(), u16::from_str_radix(value.trim(), 16).ok()?))
        };
        let listing = fs::read_to_string(folder.join("main.lst")).unwrap();
        Self { folder, names: listing.lines().filter_map(name).collect() }
    }

    /// The value of a name in the project.
    pub fn value(&self, name: &str) -> u16 {
        *self.names.get(name).unwrap_or_else(|| panic!("the project has no `{name}`"))
    }

    /// The game's routines, in the order of their addresses. Each reaches as far as the next.
    pub fn routines(&self) -> Vec<(&str, Range<u16>)> {
        let all =
            self.names.iter().filter_map(|(name, at)| Some((name.strip_prefix("game_")?, *at)));
        let is_mark = |name: &str| name.starts_with("ram") || name.starts_with("rom");
        let mut starts: Vec<_> = all.filter(|(name, _)| !is_mark(name)).collect();
        starts.sort_by_key(|start| start.1);
        let ends = starts.iter().skip(1).map(|start| start.1).chain([self.value("game_rom_end")]);
        starts.iter().zip(ends).map(|(&(name, start), end)| (name, start..end)).collect()
    }

    /// The address of each record of a kind, the newest first.
    pub fn records(&self, kind: &str, frame: &Frame) -> Vec<u16> {
        let follow = |link: u16| Some(frame.word(link)).filter(|record| *record != 0);
        let next = |record: &u16| follow(record + self.value("rec_next"));
        std::iter::successors(follow(self.value(&format!("first_{kind}"))), next).collect()
    }

    /// Plays a frame for each of `pads`, from RAM that is full of rubbish. The last frame's picture
    /// is saved as `snap/frame.png`.
    pub fn play(&self, pads: &[Pad]) -> Vec<Frame> {
        let routines = self.routines();
        let list = |items: Vec<String>| format!("{{{}}}", items.join(","));
        let is_engines = |name: &str| ENGINES.iter().any(|start| name.starts_with(start));
        let engines = self.names.iter().filter(|(name, _)| is_engines(name));
        let settings = [
            (
                "pads",
                list(pads.iter().map(|it| format!("{{{},{}}}", it.across, it.fire)).collect()),
            ),
            ("routines", list(routines.iter().map(|it| it.1.start.to_string()).collect())),
            ("engines", list(engines.map(|(_, address)| address.to_string()).collect())),
            ("main_loop", self.value("main_loop").to_string()),
            ("game_rom", self.value("game_rom").to_string()),
            ("game_rom_end", self.value("game_rom_end").to_string()),
        ];
        let settings = settings.map(|(name, value)| format!("local {name} = {value}\n")).concat();
        mame::play(self.folder, pads.len() / 10 + 2, &(settings + include_str!("port.lua")));
        let frame = |line: &str| {
            let (numbers, ram) = line.rsplit_once(' ').unwrap();
            let mut numbers = numbers.split_whitespace().map(|number| number.parse().unwrap());
            let byte = |at| u8::from_str_radix(&ram[at..at + 2], 16).unwrap();
            Frame {
                period: numbers.next().unwrap(),
                cycles: numbers.next().unwrap(),
                holds: [(); 4].map(|()| numbers.next().unwrap()),
                systems: routines.iter().map(|it| it.0.to_owned()).zip(numbers).collect(),
                ram: (0..ram.len()).step_by(2).map(byte).collect(),
            }
        };
        let log = fs::read_to_string(self.folder.join("frames.txt")).unwrap();
        let frames: Vec<_> = log.lines().take(pads.len()).map(frame).collect();
        assert_eq!(frames.len(), pads.len(), "the cartridge stopped reloading timer 2");
        frames
    }
}
