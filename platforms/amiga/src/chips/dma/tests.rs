use super::*;
use crate::chips::{Blit, Minterm};
use beamtime::math::Rng;

const FRAME: Cycles = Cycles(2 * Slot::PER_FRAME as u32);

fn with_planes(planes: u8) -> DmaMap {
    let mut fixed = FixedDma::default();
    fixed.add_planes(44..300, planes, false);
    DmaMap::new(fixed)
}

fn random_frame(rng: &mut Rng) -> FixedDma {
    let mut fixed = FixedDma::default();
    fixed.add_planes(44..rng.range(45..=300) as usize, rng.range(0..=6) as u8, rng.one_in(2));
    for _ in 0..4 {
        let top = rng.range(44..=280) as usize;
        fixed.add_sprite(rng.range(0..=7) as u8, top..top + 16);
        fixed.add_audio(rng.range(0..=3) as u8, rng.range(0..=400) as usize);
        fixed.add_copper(top, rng.range(0..=80) as usize);
    }
    fixed
}

fn count(fixed: &FixedDma, owner: Owner) -> usize {
    fixed.owners().into_iter().filter(|&slot| slot == Some(owner)).count()
}

#[test]
fn each_user_takes_its_share_of_the_frame() {
    let mut fixed = FixedDma::default();
    fixed.add_planes(44..252, 4, true);
    fixed.add_sprite(0, 100..116);
    fixed.add_audio(2, 83);
    fixed.add_copper(0, 70);
    let owners = [Owner::Refresh, Owner::Bitplane, Owner::Sprite, Owner::Audio, Owner::Copper];
    assert_eq!(
        owners.map(|owner| count(&fixed, owner)),
        [1252, 4 * 21 * 208, 16 + 2 * 17, 83, 143]
    );
}

#[test]
fn blit_times_match_counting_free_slots_one_by_one() {
    let (mut rng, mut map) = (Rng::new(1), DmaMap::default());
    for _ in 0..60 {
        let fixed = random_frame(&mut rng);
        let taken = fixed.owners();
        map.set(fixed);
        let blit = Blit::new(Blit::USEA, Minterm::A, 20, rng.range(1..=1024) as u32);
        let start = rng.range(0..=Slot::PER_FRAME as i32) as usize;
        let mut free = (start + 1..).filter(|slot| taken[slot % Slot::PER_FRAME].is_none());
        let last = free.nth(1 + 2 * blit.words() as usize).unwrap() + 2;
        assert_eq!(map.blit_end(Slot(start as u64), &blit), Slot(last as u64 + 1));
    }
}

#[test]
fn cpu_times_are_within_one_percent_of_running_slot_by_slot() {
    let mut rng = Rng::new(2);
    for _ in 0..30 {
        let map = DmaMap::new(random_frame(&mut rng));
        let start = Slot::at(rng.range(0..=312) as usize, rng.range(0..=226) as usize);
        let mut contest = Contest::new(&map, start, BusPattern::TYPICAL);
        contest.nth(20_000);
        let took = map.cpu_end(start, contest.cpu_work()).0 - start.0;
        assert!(took.abs_diff(20_001) < 200, "{took}");
    }
}

#[test]
fn planes_slow_the_cpu_as_they_do_in_vamiga() {
    for (planes, per_mille) in [(0, 991), (2, 939), (4, 939), (5, 861), (6, 748)] {
        let took = with_planes(planes).cpu_end(Slot(0), FRAME * 10).since(Slot(0));
        let speed = u64::from(FRAME.0) * 10_000 / u64::from(took.0);
        assert!(speed.abs_diff(per_mille) <= 2, "{planes} planes: {speed}");
    }
}

/// The time of a blit in the border, as a percentage of its time alone, and the CPU's speed meanwhile.
fn contest(channels: u16, priority: Priority) -> [u32; 2] {
    let (map, blit) = (with_planes(0), Blit::new(channels, Minterm::A, 20, 200));
    let mut contest = Contest::new(&map, Slot(0), BusPattern::new("r.").unwrap());
    contest.start(&blit, priority);
    while contest.is_blitting() {
        contest.next();
    }
    let (took, alone) = (contest.now().since(Slot(0)), map.blit_end(Slot(0), &blit).since(Slot(0)));
    [(100 * took.0 + alone.0 / 2) / alone.0, 100 * contest.cpu_work().0 / took.0]
}

#[test]
fn a_copy_shuts_the_cpu_out_unless_the_bus_is_shared() {
    assert_eq!(contest(Blit::USEA | Blit::USED, Priority::Blitter), [100, 0]);
    assert_eq!(contest(Blit::USEA | Blit::USED, Priority::Shared), [125, 39]);
}

#[test]
fn the_cpu_runs_in_the_idle_slots_of_a_clear() {
    assert_eq!(contest(Blit::USED, Priority::Blitter), [100, 98]);
    assert_eq!(contest(Blit::USED, Priority::Shared), [100, 98]);
}

#[test]
fn a_blit_of_many_frames_ends_where_slot_by_slot_says() {
    let map = DmaMap::new(random_frame(&mut Rng::new(3)));
    let blit = Blit::new(Blit::USEA | Blit::USEB | Blit::USED, Minterm::A, 64, 1000);
    let mut contest = Contest::new(&map, Slot::at(100, 7), BusPattern::TYPICAL);
    contest.start(&blit, Priority::Blitter);
    while contest.is_blitting() {
        contest.next();
    }
    assert!(contest.now().since(Slot(0)) > FRAME * 3);
    assert_eq!(map.blit_end(Slot::at(100, 7), &blit), contest.now());
    assert_eq!(map.cpu_end(Slot(0), Cycles::MAX).since(Slot(0)), Cycles::MAX);
}
