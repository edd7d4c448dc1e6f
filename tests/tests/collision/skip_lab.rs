//! The skip lab, played by its keys.

use beamtime::Settings;
use beamtime_demos::skip_lab::SkipLab;
use beamtime_vectrex::prelude::*;

/// Presses `keys`, lets the range run, and reads the two numbers on the line that starts with `word`.
fn read_after(keys: &[Action], word: &str) -> [i64; 2] {
    read_with(None, keys, word)
}

fn read_with(strategy: Option<StrategyKind>, keys: &[Action], word: &str) -> [i64; 2] {
    let mut app = App::new();
    app.add_plugins(SkipLab).insert_resource(Settings { strategy, ..Settings::default() });
    for &key in keys {
        app.controls().tap(key);
        (0..2).for_each(|_| app.update());
    }
    (0..300).for_each(|_| app.update());
    let mut lines = app.world_mut().query::<&Text>();
    let line =
        lines.iter(app.world()).map(Text::as_str).find(|line| line.starts_with(word)).unwrap();
    let numbers: Vec<i64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
    numbers.try_into().unwrap()
}

#[test]
fn auto_misses_nothing_and_a_shortcut_trades_hits_for_cycles() {
    assert!(matches!(read_after(&[], "HIT"), [(50..), 0]));
    assert!(matches!(read_after(&[BUTTON_3, BUTTON_3], "HIT"), [(1..), (50..)]));
    assert!(matches!(read_after(&[BUTTON_3, BUTTON_3], "CYCLES"), [(1..), (1..)]));
}

#[test]
fn all_pairs_saves_nothing_against_its_twin() {
    assert!(matches!(read_with(Some(StrategyKind::AllPairs), &[UP, RIGHT], "CYCLES"), [(1..), 0]));
}
