//! The figures on the screen, and a cross for each missed hit.

use super::knobs::Knobs;
use super::reference::Reference;
use super::{INSTRUMENT, Shot, Target, range};
use beamtime_vectrex::beamtime::Watch;
use beamtime_vectrex::beamtime::budget::Category;
use beamtime_vectrex::prelude::*;

/// The ticks between two readings, which keeps the figures still enough to read.
const READING: i64 = 25;
const MOST_CROSSES: usize = 10;

/// What has happened since a knob was last turned.
#[derive(Resource, Default)]
struct Tally {
    ticks: i64,
    hits: usize,
    missed: usize,
    cycles: i64,
    saved: i64,
}

#[derive(Component, Clone, Copy)]
enum Line {
    Strategy,
    Shots,
    Hits,
    Cycles,
}

#[derive(Component)]
struct Cross;

pub(super) fn plugin(app: &mut App) {
    let watch = (count, mark_misses, range::flash, show).chain().in_set(Observe);
    app.init_resource::<Tally>()
        .add_systems(Startup, write_lines)
        .add_systems(First, (|mut watch: ResMut<Watch>| watch.audit = true).costs(INSTRUMENT))
        .add_systems(Last, watch);
}

fn write_lines(mut commands: Commands) {
    let text = |text, y| (Text::new(text).size(8).centred(), Position::new(0, y), Label("text"));
    for (line, y) in
        [(Line::Strategy, 112), (Line::Shots, 96), (Line::Hits, -96), (Line::Cycles, -110)]
    {
        commands.spawn((line, text("", y)));
    }
    commands.spawn((text("ARROWS:SHOT Z:METHOD X/C:N", -126), Intensity(60)));
}

fn count(
    mut tally: ResMut<Tally>,
    knobs: Res<Knobs>,
    rules: Res<Rules>,
    ledger: Res<Ledger>,
    reference: NonSend<Reference>,
) {
    let Some(rule) = rules.of::<Shot, Target>() else { return };
    if knobs.is_changed() {
        *tally = Tally::default();
    }
    let cycles = i64::from(ledger.spent_on(Category::Collision).0);
    tally.ticks += 1;
    tally.hits += rule.hits().len();
    tally.missed += rule.misses().len();
    tally.cycles += cycles;
    tally.saved += i64::from(reference.cycles().0) - cycles;
}

fn mark_misses(
    mut commands: Commands,
    rules: Res<Rules>,
    crosses: Query<(Entity, &SpawnOrder), With<Cross>>,
) {
    let misses = rules.of::<Shot, Target>().map_or(&[][..], |rule| rule.misses());
    let oldest = crosses.iter().sort::<&SpawnOrder>();
    let excess = (oldest.len() + misses.len()).saturating_sub(MOST_CROSSES);
    oldest.take(excess).for_each(|(cross, _)| commands.entity(cross).despawn());
    for miss in misses {
        let cross =
            VectorShape::line([(-4, -4), (4, 4)]).and(VectorShape::line([(-4, 4), (4, -4)]));
        commands.spawn((
            Cross,
            cross,
            Position::from(miss.at),
            Lifetime(Ticks(100)),
            Label("misses"),
        ));
    }
}

fn show(
    mut lines: Query<(&Line, &mut Text)>,
    tally: Res<Tally>,
    knobs: Res<Knobs>,
    rules: Res<Rules>,
) {
    if tally.ticks % READING != 1 {
        return;
    }
    let strategy = rules.of::<Shot, Target>().and_then(|rule| rule.strategy());
    let longest = range::skip_analysis(&knobs).longest_period().0;
    for (line, mut text) in &mut lines {
        text.set(match line {
            Line::Strategy => strategy.map(|strategy| strategy.name()).unwrap_or_default(),
            Line::Shots => format!("SPEED {} SIZE {} MAX N {longest}", knobs.speed, knobs.size),
            Line::Hits => format!("HIT {} MISSED {}", tally.hits, tally.missed),
            Line::Cycles => {
                format!("CYCLES {} SAVED {}", tally.cycles / tally.ticks, tally.saved / tally.ticks)
            }
        });
    }
}
