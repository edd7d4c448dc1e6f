//! The key that changes how the ship's pixels are tested.

use super::{Fire, Options, Ship, Wall};
use beamtime_amiga::prelude::*;
use clap::ValueEnum;

const NEXT: Action = Action::new("method");

/// A method for the ship against the walls, and one for enemy fire against the ship.
#[derive(ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Methods {
    /// CLXDAT for the walls and BZERO for fire
    #[default]
    Clxdat,
    /// The register alone for the walls, which can miss
    #[value(alias = "clxdat-bare")]
    Bare,
    /// BZERO for both
    Bzero,
    /// BZERO through an off-screen buffer for both
    #[value(alias = "bzero-off-screen")]
    OffScreen,
    /// A btst for each pixel
    Btst,
    /// The CPU, a word at a time
    Shapes,
}

/// The right of the panel, which has the best score unless the method has just been changed.
#[derive(Component)]
struct Caption;

const CAPTION_TICKS: Ticks = Ticks(100);

impl Methods {
    fn parts(self) -> (&'static str, [Method; 2]) {
        match self {
            Self::Clxdat => ("CLXDAT+BZERO", [Method::Clxdat, Method::Bzero]),
            Self::Bare => ("BARE CLXDAT", [Method::BareClxdat, Method::Bzero]),
            Self::Bzero => ("BZERO", [Method::Bzero; 2]),
            Self::OffScreen => ("OFF SCREEN", [Method::BzeroOffScreen; 2]),
            Self::Btst => ("BTST", [Method::Btst; 2]),
            Self::Shapes => ("CPU ROWS", [Method::Shapes; 2]),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let change = (
        next.costs(Cycles(30)).run_if(on_press(NEXT)),
        apply.costs(Cycles(60)).run_if(resource_changed::<Options>),
        show_method.costs(Cycles(60)).run_if(on_press(NEXT)),
        show_best.costs(Cycles(900)).run_if(caption_is_due),
    );
    app.bind(NEXT, [Key::Tab])
        .add_systems(Startup, add_caption)
        .add_systems(Update, change.chain());
}

fn add_caption(mut commands: Commands) {
    commands.spawn((
        Caption,
        Text::new("").with_colour(Rgb12(0x5df)).in_panel(),
        Position::new(216, 1),
        Timer::once(Ticks(1)),
    ));
}

fn next(mut options: ResMut<Options>) {
    let all = Methods::value_variants();
    options.method = all[(options.method as usize + 1) % all.len()];
}

fn apply(options: Res<Options>, mut rules: ResMut<Rules>) -> Result {
    let (_, [walls, fire]) = options.method.parts();
    rules.of_mut::<Ship, Wall>().ok_or("no rule for walls")?.set_test(walls);
    rules.of_mut::<Fire, Ship>().ok_or("no rule for fire")?.set_test(fire);
    Ok(())
}

fn show_method(options: Res<Options>, caption: Single<(&mut Text, &mut Timer), With<Caption>>) {
    let ((mut text, mut timer), (name, _)) = (caption.into_inner(), options.method.parts());
    text.set(format!("{name:>12}"));
    *timer = Timer::once(CAPTION_TICKS);
}

fn caption_is_due(timer: Single<&Timer, With<Caption>>, scores: Res<HighScores>) -> bool {
    timer.rang() || scores.is_changed()
}

fn show_best(mut caption: Single<&mut Text, With<Caption>>, scores: Res<HighScores>) {
    caption.set(format!("BEST {:07}", scores.best().min(9_999_999)));
}
