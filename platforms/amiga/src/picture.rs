//! The systems that make each tick's picture, and put it on the screen.

use crate::board::SharedBoard;
use crate::runtime::Phase;
use crate::scanout::{self, Scanout};
use crate::stage::Scene;
use crate::{Bus, Chipset, Palette};
use beamtime::budget::Gate;
use beamtime::prelude::*;
use beamtime::screen::Screen;
use beamtime::{Decorate, Draw};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Draw, draw.in_set(Phase::Picture))
        .add_systems(Decorate, (decorate, show).chain());
}

fn draw(
    scene: Scene,
    (mut chipset, board): (ResMut<Chipset>, Res<SharedBoard>),
    (bus, mut ledger): (Res<Bus>, ResMut<Ledger>),
    (mut counters, mut problems): (ResMut<Counters>, ResMut<Problems>),
) {
    let (board, reserved) = (&mut *board.lock(), chipset.reserved_bytes());
    let Chipset { ram, routines, stage, loader, .. } = &mut *chipset;
    let drawn = loader.prepare(stage, &scene, reserved, board).and_then(|load| {
        let drawing = stage.work(board, routines, (&bus, &mut ledger), |stage, worker| {
            let first =
                load.as_ref().map(|_| worker.while_loading(|it| stage.paint_first_screen(it)));
            let time = first.transpose()?.unwrap_or_default();
            stage.paint(worker, &scene).map(|()| time)
        })?;
        stage.copy_to(ram, board);
        stage.report(&mut counters, &mut problems);
        load.into_iter().for_each(|load| load.account(drawing, &mut ledger, &mut problems));
        Ok(())
    });
    if let Err(error) = drawn {
        // What was half laid out is of no use. A run goes on if the fault was in reloaded art.
        stage.start_again(stage.layout);
        chipset.begin_scene();
        problems.fail(error);
    }
}

fn decorate(
    (mut chipset, board): (ResMut<Chipset>, Res<SharedBoard>),
    (bus, mut ledger, gate): (Res<Bus>, ResMut<Ledger>, Res<Gate>),
    mut problems: ResMut<Problems>,
) {
    let (board, Chipset { routines, stage, .. }) = (&mut *board.lock(), &mut *chipset);
    stage
        .work(board, routines, (&bus, &mut ledger), |stage, worker| stage.decorate(worker, &gate))
        .unwrap_or_else(|error| problems.fail(error));
}

fn show(
    (chipset, board): (Res<Chipset>, Res<SharedBoard>),
    mut screen: ResMut<Screen>,
    mut palette: ResMut<Palette>,
    (tick, mut last): (Res<Tick>, Local<Option<Tick>>),
) {
    let stage = &chipset.stage;
    if screen.view().world.size() != stage.layout.screen().size() {
        let is_wanted = screen.is_wanted();
        *screen = scanout::screen(stage.layout);
        screen.want(is_wanted);
    }
    screen.scroll_to(stage.camera);
    screen.show(|| Scanout::capture(stage, board.lock().ram()));
    let palette = palette.bypass_change_detection();
    palette.latest = stage.registers();
    // A paused game is drawn again and again in the same tick.
    if last.replace(*tick) != Some(*tick) {
        palette.advance();
    }
}
