//! Rules in words.

use tablewalk::{Corners, Cost, Move, Piece, Rules, Wrap};

pub fn corners_name(corners: Corners) -> &'static str {
    match corners {
        Corners::Never => "never",
        Corners::OneSide => "one-side",
        _ => "always",
    }
}

pub fn wrap_name(wrap: Wrap) -> &'static str {
    match wrap {
        Wrap::Horizontal => "horizontal",
        Wrap::Vertical => "vertical",
        Wrap::Both => "both",
        _ => "none",
    }
}

pub fn cost_name(cost: Cost) -> String {
    if cost == Cost::SQRT_2 { "sqrt2".into() } else { cost.to_string() }
}

/// The moves as `--moves` takes them, with `*` after a slide and `!` before a blocking square.
pub fn move_list(piece: &Piece) -> String {
    let word = |each: &Move| {
        let ((rows, cols), slides) = (each.offset(), if each.slides() { "*" } else { "" });
        let cost =
            if each.cost() == Cost::ONE { String::new() } else { format!("@{}", cost_name(each.cost())) };
        let blockers: String = each.blockers().iter().map(|(rows, cols)| format!("!{rows},{cols}")).collect();
        format!("{}:{rows},{cols}{slides}{cost}{blockers}", each.name())
    };
    piece.moves().iter().map(word).collect::<Vec<_>>().join(" ")
}

/// Whether the piece is just what its name stands for.
pub fn is_built_in(piece: &Piece) -> bool {
    // Parsed once: a long range asks for every board.
    static BUILT_IN: std::sync::LazyLock<Vec<Piece>> =
        std::sync::LazyLock::new(|| Piece::built_in_names().flat_map(Piece::named).collect());
    BUILT_IN.contains(piece)
        || (piece.name().starts_with("leaper:")
            && Piece::named(piece.name()).is_ok_and(|known| known == *piece))
}

/// Eight hexadecimal digits that tell rules apart. File names hold them, so they must not change.
pub fn tag(piece: &Piece, wrap: Wrap, more: &str) -> String {
    let rules =
        [piece.name(), &move_list(piece), corners_name(piece.corners()), wrap_name(wrap), more].join("\n");
    format!("{:08x}", xxhash_rust::xxh3::xxh3_64(rules.as_bytes()) as u32)
}

/// What some figures or a picture are about.
pub struct Subject {
    pub piece: String,
    pub map: Option<String>,
    /// The piece, and what sets it apart from others of its name.
    variant: String,
    size: (u32, u32),
}

impl Subject {
    pub fn of(rules: &Rules) -> Self {
        let (board, piece) = (rules.board(), rules.piece());
        let known = Piece::named(piece.name()).ok().filter(|known| known.moves() == piece.moves());
        let mut variant = match &known {
            None if piece.name() == "moves" && move_list(piece).len() <= 40 => move_list(piece),
            None if piece.name() == "moves" => format!("moves {}", tag(piece, Wrap::None, "")),
            _ => piece.name().into(),
        };
        if piece.corners() != known.map_or(Corners::Always, |known| known.corners()) {
            variant += &format!(" (cuts corners: {})", corners_name(piece.corners()));
        }
        if rules.wrap() != Wrap::None {
            variant += &format!(" (wrap: {})", wrap_name(rules.wrap()));
        }
        let map = Some(board.name().to_owned()).filter(|name| !name.is_empty());
        Self { piece: piece.name().into(), map, variant, size: (board.rows(), board.cols()) }
    }

    /// Boards of one series differ only in size.
    pub fn series(&self) -> String {
        self.map.as_ref().map_or_else(|| self.variant.clone(), |map| format!("{} on {map}", self.variant))
    }

    /// `8` or `8x12`, as `-n` takes it.
    pub fn size(&self) -> String {
        let (rows, cols) = self.size;
        if rows == cols { rows.to_string() } else { format!("{rows}x{cols}") }
    }

    /// The longer side, which stands for n.
    pub fn side(&self) -> u32 {
        self.size.0.max(self.size.1)
    }

    pub fn title(&self) -> String {
        format!(
            "{}{} {} x {}",
            self.series(),
            if self.map.is_some() { "," } else { " on" },
            self.size.0,
            self.size.1
        )
    }
}
