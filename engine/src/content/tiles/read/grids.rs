//! Sorting a sketch's layers into grids, one for each speed of scrolling.

use super::flatten::Flattener;
use super::sketch::{Share, Sketch, common_multiple};
use super::source::Source;
use super::stacks::Stacks;
use super::unplaced::{self, Stamps};
use crate::art::read::Allowance;
use crate::math::{Fixed, FixedVec2};
use crate::tiles::level::{Grid, Level, check_cells};
use glam::Vec2;

/// The longest side, in pixels, of a grid that repeats.
const LONGEST_REPEAT: u64 = 8192;

impl Sketch {
    /// `tilesets` is asked only once all that is placed has been read, and cannot fail the map.
    pub fn into_level(
        self,
        source: &mut Source,
        tilesets: impl FnOnce(&mut Source) -> Vec<Stamps>,
    ) -> Result<Level, String> {
        let (runs, own) = self.runs();
        let mut flattener = Flattener::new(self.tile_size);
        // The game's own tiles get the first frames.
        let mut grids = vec![self.grid(&runs, own, own, &mut flattener, source)?];
        for run in (0..runs.len()).filter(|&run| run != own) {
            grids.insert(run, self.grid(&runs, run, own, &mut flattener, source)?);
        }
        let placed_frames = flattener.sheet.end_placed();
        flattener.take_changes().into_iter().for_each(|change| source.note(change));
        source.allowance = Allowance::default();
        let tilesets = unplaced::flatten(tilesets(source), &mut flattener, &mut source.allowance);
        let (tiles, tilesets) = unplaced::finish(flattener.sheet, tilesets, source)?;
        Ok(Level { tiles, placed_frames, grids, own, tilesets, about: self.about })
    }

    /// The layers that show, in runs that scroll alike, and which run the game plays on.
    fn runs(&self) -> (Vec<Vec<usize>>, usize) {
        let stamps = |layer: usize| {
            self.layers[layer].placed.iter().map(|&(stamp, _)| &self.stamps[stamp as usize])
        };
        let shows = |&it: &usize| self.layers[it].visible && stamps(it).any(|s| !s.cels.is_empty());
        let shown: Vec<_> = (0..self.layers.len()).filter(shows).collect();
        let speed = |layer: usize| self.layers[layer].parallax;
        let mut runs: Vec<_> =
            shown.chunk_by(|&a, &b| speed(a) == speed(b)).map(Vec::from).collect();
        let is_solid = |it: usize| stamps(it).any(|stamp| self.layers[it].makes_solid(stamp));
        let rank = |run: &[usize]| {
            let count: usize = run.iter().map(|&layer| stamps(layer).len()).sum();
            (speed(run[0]) == Vec2::ONE, run.iter().any(|&layer| is_solid(layer)), count)
        };
        let own = (0..runs.len()).max_by_key(|&run| rank(&runs[run])).unwrap_or(0);
        runs.resize(runs.len().max(1), Vec::new());
        (runs, own)
    }

    fn grid(
        &self,
        runs: &[Vec<usize>],
        run: usize,
        own: usize,
        flattener: &mut Flattener,
        source: &mut Source,
    ) -> Result<Grid, String> {
        let parallax = runs[run].first().map_or(Vec2::ONE, |&layer| self.layers[layer].parallax);
        source.allowance.spend(self.layers.len())?;
        let shares = self.layers.iter().enumerate().map(|(number, layer)| {
            let picture = runs[run].binary_search(&number).is_ok();
            let goes_along = !layer.visible || [parallax, Vec2::ONE].contains(&layer.parallax);
            Share { layer, picture, meaning: picture || run == own && goes_along }
        });
        let shares = shares.filter(|share| share.meaning && !share.layer.placed.is_empty());
        let shares: Vec<_> = shares.collect();
        let periods =
            [0, 1].map(|axis| self.period(&shares, axis).filter(|_| parallax != Vec2::ONE));
        let [across, down] = [0, 1].map(|axis| periods[axis].unwrap_or(self.size[axis]));
        let size = check_cells(across.into(), down.into(), self.tile_size)?;
        let (kinds, cells) =
            Stacks::new(self, size, &shares, source)?.flatten(flattener, source)?;
        let fixed = |speed: f32| Fixed::from_bits((speed * 256.0).round() as i32);
        Ok(Grid {
            parallax: FixedVec2::new(fixed(parallax.x), fixed(parallax.y)),
            repeats: periods.map(|period| period.is_some()).into(),
            ..Grid::new(size, kinds, cells)
        })
    }

    /// After how many cells along `axis` all of `shares` repeat, if they soon do.
    fn period(&self, shares: &[Share], axis: usize) -> Option<i32> {
        let tile = self.tile_size[axis] as u64;
        let pixels = shares.iter().try_fold(common_multiple(16, tile), |pixels, share| {
            let side = self.stamps[share.layer.placed[0].0 as usize].area.size()[axis];
            let pixels = common_multiple(pixels, side.max(1) as u64);
            (share.layer.repeats.test(axis) && pixels <= LONGEST_REPEAT).then_some(pixels)
        });
        pixels.map(|pixels| (pixels / tile) as i32)
    }
}
