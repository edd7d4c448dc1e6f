//! A frozen frame, and turning its bitplanes and sprites into colours as the display chip does.

use crate::Rgb12;
use crate::chips::{Bitplane, ChipRam, HardwareSprite};
use crate::display::{Layout, REGISTERS};
use crate::stage::{Readout, Stage};
use beamtime::art::Rgb;
use beamtime::math::uvec2;
use beamtime::screen::{Canvas, Renderer, Rgba, Screen, View, Viewport};
use std::time::Duration;

const WIDTH: usize = Layout::WIDTH as usize;
/// A line's pixels are the values of their planes, or this plus the register of a sprite's colour.
const SPRITE: u8 = 64;

type Row = [u16; WIDTH / 16];

/// What the chips fetch for one frame.
pub(crate) struct Scanout {
    layout: Layout,
    /// For each line, a bit for each plane that is not blank there.
    planes: Vec<u8>,
    /// The rows of those planes, in order.
    rows: Vec<Row>,
    sprites: Vec<HardwareSprite>,
    /// How many pairs of sprite channels are in front of the odd planes, and of the even ones.
    pairs_in_front: [u8; 2],
    colours: Readout,
}

/// A screen of the right size for `layout`.
pub(crate) fn screen(layout: Layout) -> Screen {
    let world = layout.screen();
    Screen::new::<Monitor>(View { world, y_up: false, shape: 3 * world.size().as_uvec2() })
}

impl Scanout {
    pub fn capture(stage: &Stage, ram: &ChipRam) -> Self {
        let layout = stage.layout;
        let mut scanout = Self {
            layout,
            planes: Vec::new(),
            rows: Vec::with_capacity(layout.screen().max.y as usize * usize::from(layout.planes)),
            sprites: stage.video.sprites.clone(),
            pairs_in_front: stage.pairs_in_front(),
            colours: stage.readout.clone(),
        };
        scanout.fetch(ram, &stage.video.planes, layout.height);
        scanout.fetch(ram, &[], layout.panel_gap());
        let panel: Vec<_> = stage.panel.bitplanes().collect();
        scanout.fetch(ram, &panel, layout.panel - layout.panel_gap());
        scanout.rows.shrink_to_fit();
        scanout
    }

    fn fetch(&mut self, ram: &ChipRam, planes: &[Bitplane], lines: i32) {
        for line in 0..lines as u32 {
            let mut present = 0;
            for (number, plane) in planes.iter().enumerate() {
                let row: Row = plane.fetch(ram, 0, line);
                if row.iter().fold(0, |any, word| any | word) != 0 {
                    self.rows.push(row);
                    present |= 1 << number;
                }
            }
            self.planes.push(present);
        }
    }

    fn render(&self, pixels: &mut [Rgba]) {
        let Readout { top, changes, panel, .. } = &self.colours;
        let (mut registers, mut changes) = (*top, changes.iter().peekable());
        let mut colours = colour_table(&registers, self.layout.dual);
        let mut rows = self.rows.iter();
        for ((y, &planes), pixels) in (0..).zip(&self.planes).zip(pixels.as_chunks_mut::<WIDTH>().0)
        {
            let mut values =
                to_values((0..6).filter(|plane| planes >> plane & 1 == 1).zip(&mut rows));
            if y < self.layout.height {
                let changes_left = changes.len();
                while let Some(change) = changes.next_if(|change| i32::from(change.line) == y) {
                    registers[usize::from(change.register)] = change.colour;
                }
                if changes.len() != changes_left {
                    colours = colour_table(&registers, self.layout.dual);
                }
                self.add_sprites(y, &mut values);
            } else if y == self.layout.height {
                colours = colour_table(panel, false);
            }
            for (pixel, value) in pixels.iter_mut().zip(values) {
                *pixel = colours[usize::from(value % 128)];
            }
        }
    }

    fn add_sprites(&self, y: i32, values: &mut [u8; WIDTH]) {
        let on_line = self
            .sprites
            .iter()
            .filter(|sprite| (sprite.area().min.y..sprite.area().max.y).contains(&y));
        let columns = |sprite: &HardwareSprite| {
            sprite.position.x.max(0)..(sprite.position.x + 16).min(Layout::WIDTH)
        };
        // Two bits for each channel, at each pixel.
        let (mut bits, mut attached) = ([0_u16; WIDTH], [false; 4]);
        for sprite in on_line.clone() {
            let [data, datb] = sprite.row(y);
            attached[usize::from(sprite.channel / 2)] |= sprite.attached;
            for x in columns(sprite) {
                let bit = |word: u16| word >> (15 - (x - sprite.position.x)) & 1;
                bits[x as usize] |= (bit(data) | bit(datb) << 1) << (2 * sprite.channel);
            }
        }
        for x in on_line.flat_map(columns).map(|x| x as usize).filter(|&x| bits[x] != 0) {
            let channel = bits[x].trailing_zeros() as u8 / 2;
            let pair = channel / 2;
            let planes = [0b01_0101, 0b10_1010].into_iter().zip(self.pairs_in_front);
            let covering = planes.filter(|&(_, in_front)| pair >= in_front).map(|it| it.0);
            if values[x] >= SPRITE || values[x] & covering.sum::<u8>() != 0 {
                continue;
            }
            let colour = match attached[usize::from(pair)] {
                true => (bits[x] >> (4 * pair) & 15) as u8,
                false => 4 * pair + (bits[x] >> (2 * channel) & 3) as u8,
            };
            values[x] = SPRITE + 16 + colour;
        }
    }
}

/// Joins the rows of some planes into a value for each pixel.
fn to_values<'a>(rows: impl Iterator<Item = (u8, &'a Row)>) -> [u8; WIDTH] {
    /// Each bit of a byte in a byte of its own, with the top bit first.
    static SPREAD: [u64; 256] = {
        let (mut table, mut n) = ([0; 256], 0);
        while n < 256 {
            table[n] = (n as u64).wrapping_mul(0x8040_2010_0804_0201) >> 7 & 0x0101_0101_0101_0101;
            n += 1;
        }
        table
    };
    let mut eights = [[0_u64; 2]; WIDTH / 16];
    for (plane, row) in rows {
        for ([left, right], word) in eights.iter_mut().zip(row) {
            *left |= SPREAD[usize::from(word >> 8)] << plane;
            *right |= SPREAD[usize::from(word & 0xff)] << plane;
        }
    }
    let mut values = [0; WIDTH];
    for (bytes, eight) in values.as_chunks_mut().0.iter_mut().zip(eights.as_flattened()) {
        *bytes = eight.to_le_bytes();
    }
    values
}

fn colour_table(registers: &[Rgb12; REGISTERS], dual: bool) -> [Rgba; 128] {
    let alternate_bits = |value: usize| value & 1 | value >> 1 & 2 | value >> 2 & 4;
    std::array::from_fn(|value| {
        let colour = match (value, alternate_bits(value), alternate_bits(value >> 1)) {
            (64.., _, _) => registers[value % REGISTERS],
            (1.., 0, back) if dual => registers[8 + back],
            (_, front, _) if dual => registers[front],
            (REGISTERS.., _, _) => registers[value % REGISTERS].half_brite(),
            _ => registers[value],
        };
        let [red, green, blue] = Rgb::from(colour);
        [red, green, blue, 255]
    })
}

/// Shows a [`Scanout`] with square, sharp pixels.
#[derive(Default)]
struct Monitor(Vec<Rgba>);

impl Renderer for Monitor {
    type Content = Scanout;

    fn draw(&mut self, scanout: &Scanout, _: Duration, viewport: &Viewport, canvas: &mut Canvas) {
        let lines = scanout.planes.len();
        self.0.resize(WIDTH * lines, Rgba::default());
        scanout.render(&mut self.0);
        canvas.stretch(viewport.area, uvec2(WIDTH as u32, lines as u32), &self.0);
    }
}
