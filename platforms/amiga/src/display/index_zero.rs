//! The warning for a picture that paints with index 0, which a bob or a sprite cannot show.

use super::{Bob, Sprite};
use beamtime::prelude::*;
use std::collections::BTreeSet;

/// Black is passed over: it is the usual backdrop, and the contour of a picture allows for it.
pub(crate) fn warn_of_index_zero(
    bobs: Query<&Bob, Added<Bob>>,
    sprites: Query<&Sprite, Added<Sprite>>,
    mut checked: Local<BTreeSet<String>>,
    mut problems: ResMut<Problems>,
) {
    let images = bobs.iter().map(|bob| &bob.image).chain(sprites.iter().map(|it| &it.image));
    for image in images.filter(|image| image.palette()[0] != [0; 3]) {
        let (name, [red, green, blue]) = (image.name(), image.palette()[0]);
        if checked.insert(name.into()) && image.used_indices().contains(&0) {
            problems.warn(format!(
                "{name} paints #{red:02X}{green:02X}{blue:02X} with index 0, which the Amiga keeps \
                 for the backdrop. If that is its background, call `with_transparent([{red}, \
                 {green}, {blue}])` on it; if not, `with_index_0_moved()`."
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    fn warnings(image: &Image) -> Vec<String> {
        let mut app = App::new();
        app.add_plugins(Amiga::default()).world_mut().spawn(Bob::new(image));
        app.update();
        app.world().resource::<Problems>().warnings().into()
    }

    #[test]
    fn a_colour_that_would_be_lost_is_named_and_either_remedy_ends_the_warning() {
        let grey = Image::from_rows("brick", &["01"]).unwrap();
        let brick = grey.with_palette(&[[170, 51, 34]]).unwrap();
        assert!(warnings(&brick)[0].starts_with("brick paints #AA3322 with index 0"));
        for mended in [Ok(grey), brick.with_transparent([170, 51, 34]), brick.with_index_0_moved()]
        {
            assert_eq!(warnings(&mended.unwrap()), [""; 0]);
        }
    }
}
