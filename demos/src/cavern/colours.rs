//! The playfield's palette.

use beamtime_amiga::prelude::*;

pub(super) const COLOURS: [u16; 16] = [
    0x001, 0x113, 0x224, 0x457, 0x312, 0x633, 0xa54, 0xe96, 0xfff, 0xffa, 0xfc3, 0xf82, 0xd23,
    0xb4d, 0x4d6, 0x5df,
];

pub(super) fn coloured(image: Image) -> Result<Image, ArtError> {
    image.with_palette(&COLOURS.map(|colour| Rgb12(colour).into()))
}
