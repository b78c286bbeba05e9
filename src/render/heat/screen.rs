//! What a terminal can show.

use crate::render::colour::Rgb;

#[derive(Clone, Copy, PartialEq)]
pub enum Colours {
    None,
    Indexed,
    True,
}

#[derive(Clone, Copy)]
pub struct Screen {
    pub columns: u32,
    pub lines: u32,
    pub colours: Colours,
}

impl Screen {
    pub fn detect() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        let colours = match (&*variable("NO_COLOR"), &*variable("TERM"), &*variable("COLORTERM")) {
            (_, "dumb", _) => Colours::None,
            ("", _, "truecolor" | "24bit") => Colours::True,
            ("", ..) => Colours::Indexed,
            _ => Colours::None,
        };
        let (columns, lines) = terminal_size::terminal_size()
            .map_or((80, 24), |(width, height)| (width.0.into(), height.0.into()));
        Self { columns, lines, colours }
    }

    /// `text` in `ink`, on `paper` or on the terminal's own background.
    pub fn paint(self, text: &str, ink: Rgb, paper: Option<Rgb>) -> String {
        let code = |layer: u8, [red, green, blue]: Rgb| match self.colours {
            Colours::True => format!("\x1b[{layer};2;{red};{green};{blue}m"),
            _ => format!("\x1b[{layer};5;{}m", nearest_indexed([red, green, blue])),
        };
        match self.colours {
            Colours::None => text.into(),
            _ => format!(
                "{}{}{text}\x1b[0m",
                code(38, ink),
                paper.map(|paper| code(48, paper)).unwrap_or_default()
            ),
        }
    }
}

/// The nearest of the standard 6 x 6 x 6 cube, or of the 24 greys after it.
fn nearest_indexed([red, green, blue]: Rgb) -> u8 {
    let step = |channel: u8| if channel < 115 { u8::from(channel >= 48) } else { (channel - 35) / 40 };
    match red {
        8..=247 if red == green && green == blue => 232 + (red - 8) / 10,
        _ => 16 + 36 * step(red) + 6 * step(green) + step(blue),
    }
}
