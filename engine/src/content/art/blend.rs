//! Laying one colour on another, as paint programs and map editors do.
//!
//! The formulas are those of the W3C's "Compositing and Blending".

/// Red, green, blue and alpha, not premultiplied.
pub(crate) type Rgba = [u8; 4];

type Colour = [f32; 3];

/// How a layer mixes with those below it. The names are those in Tiled's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Blend {
    #[default]
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Add,
    Subtract,
    Divide,
}

impl Blend {
    /// `over`, which is not transparent, laid on `under`.
    pub fn apply(self, under: Rgba, mut over: Rgba) -> Rgba {
        if self != Self::Normal {
            let unit = |[rgb @ .., _]: Rgba| rgb.map(|channel| f32::from(channel) / 255.0);
            let (mixed, share) = (self.mix(unit(under), unit(over)), f32::from(under[3]));
            for (channel, mixed) in over.iter_mut().zip(mixed) {
                let own = f32::from(*channel) * (1.0 - share / 255.0);
                *channel = (own + mixed.clamp(0.0, 1.0) * share).round() as u8;
            }
        }
        let alpha = over[3] + (under[3] - scale(under[3], over[3]));
        let mix = |channel: usize| {
            let (from, to) = (i32::from(under[channel]), i32::from(over[channel]));
            (from + (to - from) * i32::from(over[3]) / i32::from(alpha)) as u8
        };
        [mix(0), mix(1), mix(2), alpha]
    }

    fn mix(self, under: Colour, over: Colour) -> Colour {
        match self {
            Self::Hue => with_light(with_spread(over, spread(under)), light(under)),
            Self::Saturation => with_light(with_spread(under, spread(over)), light(under)),
            Self::Color => with_light(over, light(under)),
            Self::Luminosity => with_light(under, light(over)),
            _ => [0, 1, 2].map(|channel| self.mix_channel(under[channel], over[channel])),
        }
    }

    fn mix_channel(self, under: f32, over: f32) -> f32 {
        let ratio = |top: f32, bottom: f32| if top == 0.0 { 0.0 } else { (top / bottom).min(1.0) };
        match self {
            Self::Multiply => under * over,
            Self::Screen => under + over - under * over,
            Self::Overlay => Self::HardLight.mix_channel(over, under),
            Self::Darken => under.min(over),
            Self::Lighten => under.max(over),
            Self::ColorDodge => ratio(under, 1.0 - over),
            Self::ColorBurn => 1.0 - ratio(1.0 - under, over),
            Self::HardLight if over <= 0.5 => under * 2.0 * over,
            Self::HardLight => Self::Screen.mix_channel(under, 2.0 * over - 1.0),
            Self::SoftLight if over <= 0.5 => under - (1.0 - 2.0 * over) * under * (1.0 - under),
            Self::SoftLight => {
                let dark = ((16.0 * under - 12.0) * under + 4.0) * under;
                let lifted = if under <= 0.25 { dark } else { under.sqrt() };
                under + (2.0 * over - 1.0) * (lifted - under)
            }
            Self::Difference => (under - over).abs(),
            Self::Exclusion => under + over - 2.0 * under * over,
            Self::Add => under + over,
            Self::Subtract => under - over,
            Self::Divide => ratio(under, over),
            Self::Normal | Self::Hue | Self::Saturation | Self::Color | Self::Luminosity => over,
        }
    }
}

/// `value` times `by` 255ths.
pub(crate) fn scale(value: u8, by: u8) -> u8 {
    ((u32::from(value) * u32::from(by) + 127) / 255) as u8
}

fn light([red, green, blue]: Colour) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn range([red, green, blue]: Colour) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn spread(colour: Colour) -> f32 {
    let (low, high) = range(colour);
    high - low
}

fn with_spread(colour: Colour, wanted: f32) -> Colour {
    let (low, high) = range(colour);
    colour.map(|channel| if high > low { (channel - low) * wanted / (high - low) } else { 0.0 })
}

/// The colour made as light as `wanted`, and greyer if it would not fit otherwise.
fn with_light(colour: Colour, wanted: f32) -> Colour {
    let shifted = colour.map(|channel| channel + wanted - light(colour));
    let squeeze = match range(shifted) {
        (low, _) if low < 0.0 => wanted / (wanted - low),
        (_, high) if high > 1.0 => (1.0 - wanted) / (high - wanted),
        _ => 1.0,
    };
    shifted.map(|channel| wanted + (channel - wanted) * squeeze)
}
