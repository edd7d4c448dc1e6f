//! The title, the ending, and the fades from one screen to the next.

use super::art::Art;
use super::sounds::Song;
use super::{IN_LEVEL, Player, Session, WINDOW};
use beamtime_amiga::Chipset;
use beamtime_amiga::prelude::*;

const FADE: Ticks = Ticks(30);
/// The registers of the sun's glitter on the lake.
const GLITTER: std::ops::RangeInclusive<u8> = 28..=31;

/// What Ruins is showing.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// The title picture.
    #[default]
    Title,
    /// One of the levels.
    Level,
    /// The scores, once the guardian has fallen.
    Ending,
}

/// The screen that comes once the fade has ended.
#[derive(Resource, Default)]
pub(super) struct Leaving(Option<Screen>);

impl Leaving {
    pub fn has_begun(&self) -> bool {
        self.0.is_some()
    }

    /// Fades out the picture and the music, unless that has begun.
    pub fn go_to(&mut self, screen: Screen, palette: &mut Palette, sound: &mut Sound) {
        if !self.has_begun() {
            self.0 = Some(screen);
            palette.fade_out(FADE);
            sound.fade_music_out(FADE);
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let title = (show_picture.costs(Cycles(600)), show_title.costs(Cycles(900)));
    let ending = (show_picture.costs(Cycles(600)), show_ending.costs(Cycles(3000)));
    app.init_state::<Screen>()
        .init_resource::<Leaving>()
        .add_systems(OnEnter(Screen::Title), title.chain())
        .add_systems(OnEnter(Screen::Ending), ending.chain())
        .add_systems(OnExit(Screen::Level), note_scores.costs(Cycles(400)))
        .add_systems(Update, wait_for_fire.costs(Cycles(60)).run_if(not(in_state(Screen::Level))))
        .add_systems(Last, change_screen.costs(Cycles(40)));
}

/// Words across the middle of a level, for a moment.
pub(super) fn banner(art: &Art, words: &str) -> impl Bundle + use<> {
    (line(art, words, 72), Lifetime(Ticks(60)), IN_LEVEL)
}

fn line(art: &Art, words: &str, y: i32) -> impl Bundle + use<> {
    let text = Text::new(words).with_font(&art.font).centred();
    (text, Position::new(WINDOW.max.x / 2, y), OnScreen, Label("text"))
}

fn change_screen(
    mut leaving: ResMut<Leaving>,
    (mut palette, mut copper): (ResMut<Palette>, ResMut<Copper>),
    mut next: ResMut<NextState<Screen>>,
) {
    if let Some(screen) = leaving.0.take_if(|_| !palette.is_fading()) {
        next.set(screen);
        palette.clear();
        copper.clear();
    }
}

fn show_picture(
    mut commands: Commands,
    (art, screen): (Res<Art>, Res<State<Screen>>),
    (mut amiga, mut palette, mut sound): (ResMut<Amiga>, ResMut<Palette>, ResMut<Sound>),
    mut chipset: ResMut<Chipset>,
) -> Result {
    // The ending and the title share a picture, so no change of scenery tells them apart.
    chipset.begin_scene();
    *amiga = Amiga::default().planes(5);
    commands.spawn((Playfield::new(&art.title).with_parallax(0), DespawnOnExit(**screen)));
    palette.cycle(GLITTER, Ticks(7));
    palette.fade_in(FADE);
    Song::Title.play(&art, &mut sound)
}

fn show_title(mut commands: Commands, art: Res<Art>, scores: Res<HighScores>) {
    let lines = [
        (format!("BEST {:06}", scores.best()), 4),
        ("PRESS SPACE".into(), 214),
        ("ONE: ARROWS  Z FIRE  X JUMP".into(), 232),
        ("TWO: W A S D F FIRE  G JUMP".into(), 243),
    ];
    for (words, y) in lines {
        commands.spawn((line(&art, &words, y), DespawnOnExit(Screen::Title)));
    }
}

fn show_ending(mut commands: Commands, art: Res<Art>, session: Res<Session>) {
    let [one, two] = session.players.map(|player| player.score);
    let lines =
        [("THE GUARDIAN SLEEPS AGAIN".into(), 220), (format!("ONE {one:06}   TWO {two:06}"), 238)];
    for (words, y) in lines {
        commands.spawn((line(&art, &words, y), DespawnOnExit(Screen::Ending)));
    }
}

fn note_scores(session: Res<Session>, mut scores: ResMut<HighScores>, screen: Res<State<Screen>>) {
    if *screen != Screen::Level {
        let players = session.players.iter().filter(|player| player.has_joined);
        players.for_each(|player| _ = scores.add("", player.score.into()));
    }
}

fn wait_for_fire(
    (input, screen): (Res<Input>, Res<State<Screen>>),
    (mut session, mut leaving): (ResMut<Session>, ResMut<Leaving>),
    (mut palette, mut sound): (ResMut<Palette>, ResMut<Sound>),
) {
    if (input.pressed(FIRE) || input.pressed(START)) && !palette.is_fading() {
        *session = Session { level: 0, players: [Player::NEW, Player::default()] };
        let next = if *screen == Screen::Title { Screen::Level } else { Screen::Title };
        leaving.go_to(next, &mut palette, &mut sound);
    }
}
