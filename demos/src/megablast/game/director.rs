//! When a wave's enemies arrive, and when they dive.

use super::enemies::{Alien, Flight, Kind};
use super::loose::Room;
use super::text::banner;
use super::wave::Wave;
use super::{Session, sounds};
use crate::megablast::MAX_ENEMIES;
use crate::megablast::art::Art;
use beamtime_vectrex::prelude::*;

/// Ways in, for a squad that starts on the right. Each begins with the place where it appears.
const ROUTES: [&[(i32, i32)]; 4] = [
    &[(30, 120), (10, 60), (-75, 0), (-55, -45), (-10, -10)],
    &[(118, 20), (70, -40), (10, -20), (30, 30), (75, 10), (30, -20)],
    &[(100, 120), (95, 20), (40, -50), (-50, -45), (-90, 10)],
    &[(60, 120), (-80, 70), (70, 10), (-60, -40), (0, 10)],
];

/// Ways right across the screen.
const RAIDS: [&[(i32, i32)]; 2] = [
    &[(110, 120), (-70, 70), (-80, 10), (70, 0), (80, -50), (-60, -50), (-120, 40), (-110, 125)],
    &[(118, -30), (0, -40), (-60, 20), (0, 85), (60, 20), (0, -30), (-100, 30), (-90, 125)],
];

const SQUAD: usize = 5;
/// The ticks from a wave's banner to its first enemy, between those of a squad, and between squads.
const LEAD_IN: u32 = 80;
const FILE_GAP: u32 = 8;
const SQUAD_GAP: u32 = 100;
const ALL_RAIDERS_BONUS: u32 = 10_000;

impl Wave {
    /// The next enemy and where it appears, if it is due.
    fn arrival(&self) -> Option<(Alien, IVec2)> {
        let (slot, squad) = (self.launched, self.launched / SQUAD);
        let due = LEAD_IN + squad as u32 * SQUAD_GAP + (slot % SQUAD) as u32 * FILE_GAP;
        if slot >= self.size() || self.age < due {
            return None;
        }
        if self.has_mothership() && slot + 1 == self.size() {
            let mothership = Alien::new(Kind::Mothership, self.number, Flight::Patrolling, None);
            return Some((mothership, ivec2(0, 115)));
        }
        let routes: &[_] = if self.is_raid() { &RAIDS } else { &ROUTES };
        let route = routes[(self.number as usize + squad / 2) % routes.len()];
        let side = if squad % 2 == 0 { 1 } else { -1 };
        let row = if self.is_raid() { squad % 2 } else { slot / 7 };
        let kind = [Kind::Moth, Kind::Crab, Kind::Warden][row];
        let flight = Flight::Route { ahead: &route[1..], side };
        let alien = Alien::new(kind, self.number, flight, (!self.is_raid()).then_some(slot));
        Some((alien, ivec2(route[0].0 * side, route[0].1)))
    }
}

pub(super) fn direct(
    mut commands: Commands,
    mut wave: ResMut<Wave>,
    mut aliens: Query<(&mut Alien, &Position)>,
    (mut session, mut room): (ResMut<Session>, ResMut<Room>),
    art: Res<Art>,
    mut rng: ResMut<Rng>,
    mut sound: ResMut<Sound>,
) {
    wave.age += 1;
    if let Some((alien, place)) = wave.arrival().filter(|_| room.take(1)) {
        wave.launched += 1;
        commands.spawn(alien.at(place, &art));
    } else if wave.launched >= wave.size() && aliens.is_empty() {
        if wave.is_raid() && wave.destroyed == wave.size() {
            session.score += ALL_RAIDERS_BONUS;
            commands.spawn(banner(format!("PERFECT {ALL_RAIDERS_BONUS}"), -10));
        }
        *wave = Wave { number: wave.number + 1, ..Wave::default() };
        commands.spawn(banner(wave.title(), 15));
    } else if wave.launched >= 2 * SQUAD.min(wave.size() / 2) && rng.one_in(dive_odds(&wave)) {
        // The first waiting enemy from a random place on takes up to two neighbours with it.
        let start = rng.range(0..=MAX_ENEMIES as i32 - 1) as usize;
        let turn = |alien: &Alien| (alien.slot.unwrap_or(0) + start) % MAX_ENEMIES;
        let mut waiting: Vec<_> =
            aliens.iter_mut().filter(|(a, _)| a.flight == Flight::Waiting).collect();
        waiting.sort_by_key(|(alien, _)| turn(alien));
        waiting.truncate(rng.range(1..=1 + wave.number.min(8) as i32 / 4) as usize);
        for (mut alien, position) in waiting {
            alien.dive(position);
            sound.play(&sounds::DIVE);
        }
    }
}

/// A dive starts once in this many ticks, on average. The last survivors grow desperate.
fn dive_odds(wave: &Wave) -> u32 {
    if wave.destroyed + 4 >= wave.size() { 20 } else { 600 / (5 + wave.number.min(15)) }
}
