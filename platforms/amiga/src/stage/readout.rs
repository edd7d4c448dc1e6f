//! Reading a copper list and its chains of sprites, as the chips will. So the picture and the DMA
//! of a frame are those that the 68000 has made.

use super::copper::{BPL1PT, BPLCON1, COLOR00, COP2LC, COPJMP2, END, SPR0PT};
use crate::Rgb12;
use crate::chips::{Bitplane, ChipRam, FixedDma, HardwareSprite, Video};
use crate::display::{ColourChange, Layout, REGISTERS};
use beamtime::math::ivec2;

const TOP: i32 = FixedDma::WINDOW_TOP as i32;

/// What a copper list does, besides what [`Video`] has.
#[derive(Clone, Default)]
pub(crate) struct Readout {
    /// The registers at the top of the screen.
    pub top: [Rgb12; REGISTERS],
    pub changes: Vec<ColourChange>,
    /// The registers in the panel.
    pub panel: [Rgb12; REGISTERS],
    /// The lines of the frame that the copper waits for, each with the moves that it then makes.
    pub moves: Vec<(usize, usize)>,
}

impl Readout {
    /// Follows the list at `address`, and puts its planes and sprites in `video`.
    pub fn read(
        &mut self,
        ram: &ChipRam,
        mut address: u32,
        layout: Layout,
        scrolls: bool,
        video: &mut Video,
    ) {
        let (mut registers, mut line) = ([0_u16; 256], -TOP);
        let pointer = |registers: &[u16; 256], register: u16| {
            let n = usize::from(register / 2);
            u32::from(registers[n]) << 16 | u32::from(registers[n + 1])
        };
        self.changes.clear();
        self.moves.clear();
        self.moves.push((0, 0));
        video.planes.clear();
        loop {
            let instruction @ [first, value] = [ram.word(address), ram.word(address + 2)];
            address += 4;
            if instruction == END {
                break;
            } else if first & 1 == 1 {
                line += i32::from(((first >> 8) as i32 + 1 - TOP - line) as u8);
                line += if line < 0 { 256 } else { 0 };
                self.moves.push(((TOP + line) as usize, 0));
                continue;
            }
            self.moves.last_mut().into_iter().for_each(|(_, moves)| *moves += 1);
            registers[usize::from(first / 2 % 256)] = value;
            match first {
                COPJMP2 => address = pointer(&registers, COP2LC),
                COLOR00.. => {
                    self.set_colour(line, layout, (first - COLOR00) as u8 / 2, Rgb12(value))
                }
                // The low word of a plane's pointer, which comes second.
                BPL1PT..0x0f8 if first & 2 != 0 && line < layout.height => {
                    let n = usize::from(first - BPL1PT) / 4;
                    let delay = (registers[usize::from(BPLCON1 / 2)] >> (n % 2 * 4)) as u8 & 15;
                    let pointer =
                        pointer(&registers, first - 2) + 2 * u32::from(scrolls && delay == 0);
                    if line >= 0 {
                        video.planes[n].split = Some((line as u32, pointer));
                    } else {
                        let depth = layout.depth(layout.fields()[n % layout.fields().len()]);
                        let (row_bytes, scroll) = (46 * u32::from(depth), (16 - delay) % 16);
                        video.planes.push(Bitplane { pointer, row_bytes, scroll, split: None });
                    }
                }
                _ => {}
            }
        }
        video.sprites.clear();
        for channel in 0..8 {
            read_chain(ram, channel, pointer(&registers, SPR0PT + 4 * u16::from(channel)), video);
        }
    }

    fn set_colour(&mut self, line: i32, layout: Layout, register: u8, colour: Rgb12) {
        if line < 0 {
            self.top[usize::from(register)] = colour;
        } else if line < layout.height {
            self.changes.push(ColourChange { line: line as u8, register, colour });
        } else if line == layout.height {
            self.panel[usize::from(register)] = colour;
        }
    }
}

fn read_chain(ram: &ChipRam, channel: u8, mut address: u32, video: &mut Video) {
    while ram.word(address) != 0 {
        let [pos, ctl] = [0, 2].map(|offset| i32::from(ram.word(address + offset)));
        let (top, end) = (pos >> 8 | ctl << 6 & 256, ctl >> 8 | ctl << 7 & 256);
        let position = ivec2(((pos & 255) << 1 | ctl & 1) - 128, top - TOP);
        let row = |n: i32| [4, 6].map(|offset| ram.word(address + 4 * n as u32 + offset));
        let rows = (0..end - top).map(row).collect();
        video.sprites.push(HardwareSprite { channel, position, attached: ctl & 0x80 != 0, rows });
        address += 4 + 4 * (end - top) as u32;
    }
}
