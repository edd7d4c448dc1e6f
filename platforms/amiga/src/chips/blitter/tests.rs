use super::*;
use beamtime::math::Rng;

const ALL: u16 = Blit::USEA | Blit::USEB | Blit::USEC | Blit::USED;
const AREA: usize = 1024;

fn word(rng: &mut Rng) -> u16 {
    rng.bits() as u16
}

/// A blit whose channels work around the word indices `homes`.
fn random_blit(rng: &mut Rng, homes: [i32; 4]) -> Blit {
    let (width, height) = (rng.range(1..=6) as u32, rng.range(1..=6) as u32);
    let mut blit = Blit::new(0, Minterm::ZERO, width, height);
    [blit.a, blit.b, blit.c, blit.d] = homes.map(|home| Channel {
        pointer: (2 * home + rng.range(0..=9)) as u32,
        modulo: rng.range(-2..=9) as i16,
        data: word(rng),
    });
    (blit.bltcon0, blit.bltafwm, blit.bltalwm) = (word(rng), word(rng), word(rng));
    blit.bltcon1 = word(rng) & if rng.one_in(3) { 0xf01e } else { 0xf000 };
    blit
}

/// The rules of block mode applied to one pixel at a time, for sources that D does not touch.
fn by_pixels(ram: &ChipRam, blit: &Blit) -> (Vec<u16>, bool) {
    let (width, descending) = (blit.width() as i32, blit.has(Blit::DESC));
    let bit_number = |pixel: i32| if descending { pixel % 16 } else { 15 - pixel % 16 };
    let index = |channel: Channel, pixel: i32| {
        let words = pixel / 16 + pixel / 16 / width * i32::from(channel.modulo >> 1);
        (channel.pointer as i32 / 2 + if descending { -words } else { words }) as usize
    };
    let source = |bit: u16, channel: Channel, pixel: i32| {
        let word =
            || if blit.uses(bit) { ram.words()[index(channel, pixel)] } else { channel.data };
        pixel >= 0 && word() >> bit_number(pixel) & 1 == 1
    };
    let unmasked = |pixel: i32| {
        let lets =
            |mask: u16, column| pixel / 16 % width != column || mask >> bit_number(pixel) & 1 == 1;
        lets(blit.bltafwm, 0) && lets(blit.bltalwm, width - 1)
    };
    let result = |pixel: i32| {
        let from_a = pixel - blit.a_shift() as i32;
        let from_b = if blit.uses(Blit::USEB) { pixel } else { pixel % 16 } - blit.b_shift() as i32;
        let a = source(Blit::USEA, blit.a, from_a) && unmasked(from_a);
        let (b, c) = (source(Blit::USEB, blit.b, from_b), source(Blit::USEC, blit.c, pixel));
        blit.bltcon0 >> (4 * u8::from(a) + 2 * u8::from(b) + u8::from(c)) & 1 == 1
    };
    let (mut memory, mut zero, mut carry) = (ram.words()[..AREA].to_vec(), true, false);
    for word in 0..blit.words() as i32 {
        if word % width == 0 {
            carry = blit.has(Blit::FCI);
        }
        let mut stored = 0;
        for bit in 0..16 {
            let set = result(16 * word + bit_number(bit));
            let inside = carry && blit.fills();
            stored |=
                u16::from(if blit.has(Blit::EFE) { set ^ inside } else { set | inside }) << bit;
            carry ^= set;
        }
        zero &= stored == 0;
        if blit.uses(Blit::USED) {
            memory[index(blit.d, 16 * word)] = stored;
        }
    }
    (memory, zero)
}

#[test]
fn block_blits_match_a_pixel_loop() {
    let (mut rng, mut ram, mut blitter) = (Rng::new(1), ChipRam::default(), Blitter::default());
    for _ in 0..3000 {
        ram.write(0, (0..AREA).map(|_| word(&mut rng)));
        let blit = random_blit(&mut rng, [128, 384, 640, 896]);
        let (memory, zero) = by_pixels(&ram, &blit);
        assert_eq!(blitter.run(&mut ram, &blit).bzero, zero, "{blit:x?}");
        assert!(ram.words()[..AREA] == memory, "{blit:x?}");
    }
}

#[test]
fn the_fast_path_changes_nothing_when_channels_share_memory() {
    let (mut rng, mut blitter) = (Rng::new(2), Blitter::default());
    let (mut fast, mut slow) = (ChipRam::default(), ChipRam::default());
    for _ in 0..5000 {
        fast.write(0, (0..256).map(|_| word(&mut rng)));
        slow.write(0, fast.read(0).take(256));
        let homes = [(); 4].map(|()| rng.range(100..=140));
        let mut blit = random_blit(&mut rng, homes);
        if rng.one_in(2) {
            blit.c = blit.d;
        }
        assert_eq!(blitter.run(&mut fast, &blit).bzero, block::run(&mut slow, &blit));
        assert!(fast.words()[..256] == slow.words()[..256], "{blit:x?}");
    }
}

#[test]
fn a_blit_wraps_round_the_top_of_chip_ram() {
    let mut ram = ChipRam::default();
    let mut blit = Blit::new(Blit::USED, Minterm::A, 2, 1);
    (blit.a.data, blit.d.pointer) = (0x1234, ChipRam::BYTES - 2);
    let result = Blitter::default().run(&mut ram, &blit);
    assert_eq!([ram.word(ChipRam::BYTES - 2), ram.word(0), ram.word(2)], [0x1234, 0x1234, 0]);
    assert_eq!(result.pointers[3], 2);
}

#[test]
fn masks_that_only_touch_leave_bzero_set() {
    let mut ram = ChipRam::default();
    ram.write(0, [0xff00]);
    let mut bzero_at = |shift| {
        let blit = Blit::new(Blit::USEA | Blit::USEC, Minterm::A_AND_C, 1, 1).shifted(shift, 0);
        Blitter::default().run(&mut ram, &blit).bzero
    };
    assert_eq!([bzero_at(8), bzero_at(7)], [true, false]);
}

#[test]
fn each_channel_combination_takes_the_slots_of_the_manual() {
    // Indexed by the enable bits ABCD.
    let plain = [2, 2, 2, 3, 3, 3, 3, 4, 2, 2, 2, 3, 3, 3, 3, 4];
    let filling = [2, 3, 2, 3, 3, 4, 3, 4, 2, 3, 2, 3, 3, 4, 3, 4];
    for (n, channels) in (0..=ALL).step_by(0x100).enumerate() {
        let blit = Blit::new(channels, Minterm::ZERO, 1, 1);
        assert_eq!(blit.steps_per_word(), plain[n]);
        assert_eq!(Blit { bltcon1: Blit::IFE, ..blit }.steps_per_word(), filling[n]);
    }
}
