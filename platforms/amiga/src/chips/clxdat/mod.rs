//! The collision registers, after chapter 7 of the Amiga Hardware Reference Manual.
//!
//! | CLXCON bits | Meaning |
//! |---|---|
//! | 15-12 | Let sprite 7, 5, 3, 1 take part |
//! | 11-6 | Compare plane 6 to 1 |
//! | 5-0 | The value that plane 6 to 1 must have |
//!
//! | CLXDAT bits | Meaning; group g is sprite 2g, and sprite 2g + 1 if it takes part |
//! |---|---|
//! | 0 | Odd planes with even planes |
//! | 1-4, 5-8 | Odd planes, even planes with group 0 to 3 |
//! | 9-11, 12-13, 14 | Group 0 with 1 to 3; group 1 with 2 and 3; group 2 with 3 |
//! | 15 | Always reads as 1 |
//!
//! Where real machines differ from the manual, this follows the machines: with a single playfield
//! the odd planes match only where the even ones do too, and nothing collides in the border.
//! Reads and register changes in the middle of a frame are left out.

use super::{ChipRam, HardwareSprite, Video};
use beamtime::math::{IVec2, ivec2};
use std::ops::{BitOr, BitOrAssign};

/// What takes part in hardware collisions. A side with no compared plane matches everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clxcon(pub u16);

impl Clxcon {
    /// Also requires `plane`, from 1 to 6, to have `value`.
    pub const fn compare(self, plane: u8, value: bool) -> Self {
        let bit = 1 << (plane - 1);
        Self(self.0 & !bit | bit << 6 | if value { bit } else { 0 })
    }

    /// Lets the odd sprite of `group`, from 0 to 3, take part. It does not otherwise, even when
    /// it is attached.
    pub const fn with_odd_sprite(self, group: u8) -> Self {
        Self(self.0 | 0x1000 << group)
    }

    fn includes(self, sprite: &HardwareSprite) -> bool {
        sprite.channel.is_multiple_of(2) || self.0 & 0x1000 << group(sprite) != 0
    }
}

/// Which kinds of thing have overlapped. Bits gather until the register is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clxdat(pub u16);

impl Clxdat {
    /// No collision.
    pub const NONE: Self = Self(0);
    /// All fifteen collisions.
    pub const ALL: Self = Self(0x7fff);
    /// The odd planes with the even planes.
    pub const PLAYFIELDS: Self = Self(1);

    /// The odd planes with a sprite group, from 0 to 3.
    pub const fn odd_planes(group: u8) -> Self {
        Self(1 << (1 + group))
    }

    /// The even planes with a sprite group, from 0 to 3.
    pub const fn even_planes(group: u8) -> Self {
        Self(1 << (5 + group))
    }

    /// Two sprite groups with each other. A group never collides with itself.
    pub const fn sprites(one: u8, other: u8) -> Self {
        const BITS: [[u16; 4]; 4] = [
            [0, 1 << 9, 1 << 10, 1 << 11],
            [1 << 9, 0, 1 << 12, 1 << 13],
            [1 << 10, 1 << 12, 0, 1 << 14],
            [1 << 11, 1 << 13, 1 << 14, 0],
        ];
        Self(BITS[one as usize][other as usize])
    }

    /// Whether any of `bits` is set.
    pub const fn any(self, bits: Self) -> bool {
        self.0 & bits.0 != 0
    }

    /// Reads the register as the CPU does, which clears it.
    pub fn read(&mut self) -> u16 {
        std::mem::take(self).0 | 0x8000
    }
}

impl BitOr for Clxdat {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Clxdat {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Video {
    /// Those of the `wanted` bits that showing this frame sets. Finding [`Clxdat::PLAYFIELDS`]
    /// takes the host a look at the whole window, so leave it out if it is of no use.
    pub fn collisions(&self, ram: &ChipRam, clxcon: Clxcon, wanted: Clxdat) -> Clxdat {
        let mut found = Clxdat::NONE;
        if wanted.any(Clxdat::PLAYFIELDS) && self.playfields_meet(ram, clxcon) {
            found |= Clxdat::PLAYFIELDS;
        }
        let mut sprites = self.sprites.iter().filter(|sprite| clxcon.includes(sprite));
        while let Some(sprite) = sprites.next() {
            found |= self.planes_under(ram, clxcon, sprite);
            for other in sprites.clone().filter(|other| self.sprites_meet(sprite, other)) {
                found |= Clxdat::sprites(group(sprite), group(other));
            }
        }
        Clxdat(found.0 & wanted.0)
    }

    /// Where the odd and the even planes match, among the 16 pixels from `at` rightwards.
    fn matches(&self, ram: &ChipRam, clxcon: Clxcon, at: IVec2) -> [u16; 2] {
        let mut sides = [self.inside(at.x); 2];
        for plane in (0..6).filter(|plane| clxcon.0 & 0x40 << plane != 0) {
            let pixels = self.pixels(ram, plane, at);
            sides[plane % 2] &= if clxcon.0 & 1 << plane != 0 { pixels } else { !pixels };
        }
        let [odd, even] = sides;
        [if self.dual { odd } else { odd & even }, even]
    }

    fn playfields_meet(&self, ram: &ChipRam, clxcon: Clxcon) -> bool {
        (self.window.min.y..self.window.max.y).any(|y| {
            (self.window.min.x..self.window.max.x).step_by(16).any(|x| {
                let [odd, even] = self.matches(ram, clxcon, ivec2(x, y));
                odd & even != 0
            })
        })
    }

    fn planes_under(&self, ram: &ChipRam, clxcon: Clxcon, sprite: &HardwareSprite) -> Clxdat {
        let shown = sprite.area().intersection(self.window);
        let bits = [Clxdat::odd_planes(group(sprite)), Clxdat::even_planes(group(sprite))];
        let mut found = Clxdat::NONE;
        for y in shown.min.y..shown.max.y {
            let sides = self.matches(ram, clxcon, ivec2(sprite.position.x, y));
            for (side, bit) in sides.into_iter().zip(bits) {
                if side & opaque(sprite, y) != 0 {
                    found |= bit;
                }
            }
        }
        found
    }

    fn sprites_meet(&self, one: &HardwareSprite, other: &HardwareSprite) -> bool {
        let shared = one.area().intersection(other.area()).intersection(self.window);
        let from_left = |sprite: &HardwareSprite, y| {
            opaque(sprite, y) << (shared.min.x - sprite.position.x) & self.inside(shared.min.x)
        };
        !shared.is_empty()
            && (shared.min.y..shared.max.y).any(|y| from_left(one, y) & from_left(other, y) != 0)
    }
}

fn group(sprite: &HardwareSprite) -> u8 {
    sprite.channel / 2
}

fn opaque(sprite: &HardwareSprite, y: i32) -> u16 {
    let [data, datb] = sprite.row(y);
    data | datb
}

#[cfg(test)]
mod tests;
