//! Rules in words, and as file names.

use tablewalk::{AnyRules, Cost, Description, Hex, Legend, Move, Piece, Result, Rules, Wrap};

/// Whether the piece is just what its name stands for.
fn is_built_in(piece: &Piece) -> bool {
    // Parsed once: a long range asks for every board.
    static BUILT_IN: std::sync::LazyLock<Vec<Piece>> =
        std::sync::LazyLock::new(|| Piece::built_in_names().flat_map(Piece::named).collect());
    BUILT_IN.contains(piece)
        || [Hex::OddR, Hex::OddQ].iter().any(|layout| layout.piece() == *piece)
        || (piece.name().starts_with("leaper:")
            && Piece::named(piece.name()).is_ok_and(|known| known == *piece))
}

/// Eight hexadecimal digits that tell rules apart. File names hold them, so they must not change.
pub(super) fn tag(piece: &Piece, wrap: Wrap, more: &str) -> String {
    short_hash(&format!("{}\n{}\n{}\n{wrap}\n{more}", piece.name(), piece.move_list(), piece.corners()))
}

fn short_hash(text: &str) -> String {
    format!("{:08x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()) as u32)
}

/// What a table is called. Anything but a plain built-in piece adds a tag. That depends on the flags, and
/// on any weights and edges, but not otherwise on a file's content: an edited map or graph keeps its name.
pub fn file_name(any: &AnyRules, flags: &Description) -> Result<String> {
    let legend = flags.loader()?.legend(flags.terrain.as_deref().unwrap_or_default())?;
    let safe = |name: &str| -> String {
        let kept = name.chars().map(|c| if c.is_alphanumeric() || "_.+".contains(c) { c } else { '-' });
        let kept: String = kept.skip_while(|c| "-.".contains(*c)).collect();
        kept[..kept.floor_char_boundary(80)].into()
    };
    let mut more = flags.decimals.map(|decimals| format!(" {decimals} decimals")).unwrap_or_default();
    let Some(rules) = any.as_board() else {
        more.extend(flags.columns.iter().map(|columns| format!(" columns {columns}")));
        more.extend(flags.weight.iter().map(|weight| format!(" weight {weight}")));
        more.extend(flags.graph_format.map(|format| format!(" format {format}")));
        let name = any.as_graph().map_or("", |graph| graph.name());
        let is_plain = more.is_empty() && !name.is_empty() && safe(name) == name;
        let tag = if is_plain { String::new() } else { format!("-{}", short_hash(&format!("{name}{more}"))) };
        let stem = Some(safe(name)).filter(|stem| !stem.is_empty()).unwrap_or("graph".into());
        return Ok(format!(
            "{stem}{}{tag}.twk",
            if flags.both_ways == Some(true) { "-both-ways" } else { "" }
        ));
    };
    let board = rules.board();
    let piece = rules.piece();
    let mut name = match board.name() {
        "" => format!("{}-{}", safe(piece.name()), size_flag(&any.numbering().sides())),
        map => format!("{}-{}", safe(map), safe(piece.name())),
    };
    name.extend(board.hex().map(|hex| format!("-{hex}")));
    more.extend(flags.layer.iter().flatten().map(|layer| format!(" layer {layer}")));
    more.extend(flags.metres.filter(|&is_in_metres| is_in_metres).map(|_| " metres"));
    more.extend(flags.footprint.iter().map(|size| format!(" footprint {size}")));
    more.extend(flags.radius.map(|radius| format!(" radius {radius}")));
    more.extend(flags.cell.map(|side| format!(" cell {side}")));
    let upper_floors = flags.map.iter().flatten().skip(1).filter_map(|map| map.path()?.file_stem());
    more.extend(upper_floors.map(|stem| format!(" floor {}", stem.display())));
    if additions(rules).is_some() {
        more += &format!(" {:x}", any.fingerprint());
    }
    let is_plain =
        is_built_in(piece) && rules.wrap() == Wrap::None && legend == Legend::default() && more.is_empty();
    if !is_plain || safe(board.name()) != board.name() {
        name += &format!("-{}", tag(piece, rules.wrap(), &format!("{legend} {}{more}", board.name())));
    }
    Ok(name + ".twk")
}

pub fn joined(sides: &[u32], by: &str) -> String {
    Vec::from_iter(sides.iter().map(u32::to_string)).join(by)
}

/// `8`, `8x12` or `3x8x12`, as `-n` takes it.
pub(super) fn size_flag(sides: &[u32]) -> String {
    joined(if matches!(sides, [rows, cols] if rows == cols) { &sides[..1] } else { sides }, "x")
}

pub(super) fn additions(rules: &Rules) -> Option<&'static str> {
    match (rules.weights().is_some(), rules.edges().next().is_some()) {
        (true, true) => Some("weights and edges"),
        (true, false) => Some("weights"),
        (false, true) => Some("edges"),
        (false, false) => None,
    }
}

const MOST_MOVES_IN_WORDS: usize = 12;

/// `F (1 forward), CW (turn right, cost 2)`
pub(super) fn moves_in_words(piece: &Piece, hex: Option<Hex>) -> String {
    let ways = match hex.map(Hex::pushes_rows) {
        None if piece.has_headings() => [["forward", "back"], ["left", "right"]],
        None => [["up", "down"], ["left", "right"]],
        Some(true) => [["north-west", "south-east"], ["west", "east"]],
        Some(false) => [["north", "south"], ["north-west", "south-east"]],
    };
    let in_words = |each: &Move| {
        let (rows, cols) = each.offset();
        let legs = [(each.climb(), ["below", "above"]), (rows, ways[0]), (cols, ways[1])]
            .into_iter()
            .filter(|&(amount, _)| amount != 0);
        let legs = Vec::from_iter(
            legs.map(|(amount, ways)| format!("{} {}", amount.abs(), ways[usize::from(amount > 0)])),
        );
        let parts = [
            (!legs.is_empty()).then(|| legs.join(" and ")),
            each.slides().then(|| "any number of times".into()),
            (each.turn() != 0).then(|| {
                format!("turn {}", ["", "right", "round", "left"][each.turn().rem_euclid(4) as usize])
            }),
            (!each.blockers().is_empty()).then(|| "unless a wall is in the way".into()),
            (each.cost() != Cost::ONE)
                .then(|| format!("cost {}", each.cost().as_written().replace("sqrt", "√"))),
        ];
        format!("{} ({})", each.name(), Vec::from_iter(parts.into_iter().flatten()).join(", "))
    };
    match hex {
        Some(layout) if *piece == layout.piece() => "to each of the six neighbours".into(),
        _ if piece.moves().len() <= MOST_MOVES_IN_WORDS => {
            Vec::from_iter(piece.moves().iter().map(in_words)).join(", ")
        }
        _ => {
            let (first, rest) = piece.moves().split_at(MOST_MOVES_IN_WORDS / 2);
            format!("{}, and {} more", Vec::from_iter(first.iter().map(in_words)).join(", "), rest.len())
        }
    }
}
