//! What kind of file this is, by its content.

use image::ImageFormat;
use image::codecs::pnm::PnmDecoder;

use super::column_names::end_columns;
use super::limits::PIECE_BYTES;
use super::rows::{Line, Source, decoded, is_blank, might_be_comment};
use super::{npy, rare};
use crate::error::Result;
use crate::message::{Message, message, option};
use crate::sort::Sort;
use crate::text::values;

/// So much of a file's start shows its kind.
const HEAD_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Picture(ImageFormat),
    Npy,
    Tiled,
    Ldtk,
    Ros,
    Esri,
    GraphMl,
    MatrixMarket,
    Dimacs,
    /// A format that nothing reads: its name, and the way out.
    Foreign(&'static str, Cure),
    /// Text that a map or a graph may still be read from. If that fails, it was probably meant as this.
    Text(Option<Likeness>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cure {
    /// A function of NetworkX that reads it.
    NetworkX(&'static str),
    Other(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Likeness {
    TiledPart,
    RosPart,
    Yaml,
    Scenario,
    Piece,
    EdgeList,
    FlatList,
    Json,
    Xml,
}

impl Kind {
    pub fn of(source: Source<'_>) -> Result<Self> {
        if let Some(format) = picture_format(source.bytes) {
            return Ok(Self::Picture(format));
        }
        if source.bytes.starts_with(npy::MAGIC) {
            return Ok(Self::Npy);
        }
        let head = decoded(&source.bytes[..source.bytes.len().min(HEAD_BYTES)], source.encoding)?;
        let start = head.trim_start();
        // These say what they are anywhere, so all of them is read.
        let might_be_a_map = start.starts_with(['{', '<']) || source.bytes.len() as u64 <= PIECE_BYTES.most;
        let whole = if might_be_a_map { decoded(source.bytes, source.encoding)? } else { String::new() };
        let has_key = |key: &str| {
            let is_key = |after: &str| after.trim_start_matches(['"', '\'', ' ']).starts_with(':');
            let mut lines = whole.split(['\n', '\r']).filter(|line| !might_be_comment(line));
            lines.any(|line| line.split(key).skip(1).any(is_key))
        };
        Ok(match start.chars().next() {
            Some('<') if start.contains("<graphml") => Self::GraphMl,
            Some('<') if whole.contains("<map") && whole.contains("orientation") => Self::Tiled,
            Some('{') if whole.contains("\"layerInstances\"") => Self::Ldtk,
            Some('{') if whole.contains("\"layers\"") && whole.contains("\"orientation\"") => Self::Tiled,
            Some('%') if start.trim_start_matches('%').to_lowercase().starts_with("matrixmarket") => {
                Self::MatrixMarket
            }
            _ if whole.len() as u64 <= PIECE_BYTES.most
                && has_key("image")
                && (has_key("resolution") || has_key("free_thresh")) =>
            {
                Self::Ros
            }
            _ if ["ncols", "nrows"]
                .iter()
                .all(|key| values(start).take(4).any(|word| word.eq_ignore_ascii_case(key))) =>
            {
                Self::Esri
            }
            _ if let Some((name, cure)) = foreign(&head) => Self::Foreign(name, cure),
            _ if is_dimacs(source)? => Self::Dimacs,
            _ => Self::Text(likeness(&head)),
        })
    }

    /// What it is and what to do with it, where a map is wanted and it is plainly none.
    pub fn instead_of_a_map(self) -> Option<Message> {
        let problem = match self {
            Self::Foreign(..) => return self.instead_of_a_graph(),
            Self::GraphMl | Self::MatrixMarket | Self::Dimacs | Self::Text(Some(Likeness::EdgeList)) => {
                return Some(message!("this looks like a list of edges; give it as {}", option("graph")));
            }
            Self::Text(likeness) => match likeness? {
                Likeness::TiledPart => {
                    "this is a file of Tiled, but no whole map; give the .tmx or .tmj file"
                }
                Likeness::RosPart => {
                    "this YAML is no whole ROS map; add its resolution, negate, free_thresh and occupied_thresh"
                }
                Likeness::Yaml => {
                    "this is YAML, which is not read; write its grid as rows of . and #, or save it as .npy"
                }
                Likeness::Scenario => "this is a scenario, which holds questions; pass the map that it names",
                Likeness::Piece => {
                    return Some(message!("this describes a piece; give it as {}", option("piece")));
                }
                Likeness::FlatList => {
                    return Some(message!(
                        "this is one flat list, with no rows; nest it by rows, or if it holds a cost for each step, give it as {}",
                        option("weights")
                    ));
                }
                Likeness::Json => "this JSON is not a grid; save just the list of rows",
                Likeness::Xml | Likeness::EdgeList => return None,
            },
            _ => return None,
        };
        Some(problem.into())
    }

    /// What it is and what to do with it, where a graph is wanted and it is plainly none.
    pub fn instead_of_a_graph(self) -> Option<Message> {
        let as_edges = |name| format!("this is {name}; save its edges as FROM TO COST, one a line").into();
        Some(match self {
            Self::Picture(_) => message!("this is a picture; give it as {}", option("map")),
            Self::Tiled | Self::Ldtk | Self::Ros | Self::Esri => {
                message!("this is a map; give it as {}", option("map"))
            }
            Self::Foreign(name, cure) => format!("this is {name}, which is not read; {cure}").into(),
            Self::Text(Some(Likeness::Json)) => as_edges("JSON"),
            Self::Text(Some(Likeness::Xml)) => as_edges("XML, but not GraphML"),
            _ => return None,
        })
    }
}

impl std::fmt::Display for Cure {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NetworkX(reader) => {
                write!(out, "convert it with NetworkX: nx.write_graphml(nx.{reader}(FILE), 'graph.graphml')")
            }
            Self::Other(cure) => out.write_str(cure),
        }
    }
}

pub(super) fn picture_format(bytes: &[u8]) -> Option<ImageFormat> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Some(ImageFormat::Bmp),
        [b'P', b'1'..=b'7', gap, ..] if gap.is_ascii_whitespace() && is_netpbm(bytes) => {
            Some(ImageFormat::Pnm)
        }
        _ => None,
    }
}

/// A list of edges might start as one does. Without the decoder, only those of plain bytes are known, since they are no text.
fn is_netpbm(bytes: &[u8]) -> bool {
    if rare::IS_SMALL { std::str::from_utf8(bytes).is_err() } else { PnmDecoder::new(bytes).is_ok() }
}

pub(super) fn is_dimacs_comment(line: &str) -> bool {
    is_blank(line)
        || line.starts_with('#')
        || values(line).next().is_some_and(|first| first.eq_ignore_ascii_case("c"))
}

/// An edge of a plain list has at most three values, so the first line that is no comment tells.
fn is_dimacs(source: Source<'_>) -> Result<bool> {
    let mut lines = source.lines()?;
    // A line that is too long is no line of DIMACS, but may be a grid in JSON.
    while let Ok(Some(Line { text, .. })) = lines.next(&mut || {}) {
        if !is_dimacs_comment(text) {
            let values: Vec<&str> = values(text).take(5).collect();
            let is_number = |value: &str| value.parse::<u64>().is_ok();
            return Ok(match values[..] {
                ["p" | "P", _, nodes, _] => is_number(nodes),
                ["a" | "A", from, to, _] => is_number(from) && is_number(to),
                _ => false,
            });
        }
    }
    Ok(false)
}

fn foreign(head: &str) -> Option<(&'static str, Cure)> {
    let content =
        head.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !might_be_comment(line));
    let lines = Vec::from_iter(
        content.filter(|line| !line.starts_with("c ") && *line != "c").take(4).map(str::to_lowercase),
    );
    let first = lines.first()?;
    let opens_gml = |at: usize| lines[at..].concat().replace([' ', '\t'], "").starts_with("graph[");
    let is_signed = ["creator ", "version "].iter().any(|word| first.starts_with(word));
    let is_coordinates = |line: &String| {
        line.starts_with("v ")
            && values(line).skip(1).filter(|value| value.parse::<i64>().is_ok()).count() == 3
    };
    Some(match &**first {
        _ if opens_gml(0) || (is_signed && (1..lines.len()).any(opens_gml)) => {
            ("GML", Cure::NetworkX("read_gml"))
        }
        _ if first.starts_with('<') && head.contains("<gexf") => ("GEXF", Cure::NetworkX("read_gexf")),
        _ if ["*vertices", "*network", "*arcs", "*edges"].contains(&values(first).next()?) => {
            ("a Pajek file", Cure::NetworkX("read_pajek"))
        }
        _ if head.contains("DIMENSION") && head.contains("EDGE_WEIGHT_TYPE") => {
            ("a TSPLIB file", Cure::Other("save its distances as a square matrix, with a row for each city"))
        }
        _ if first.starts_with('{') && head.contains("\"FeatureCollection\"") => {
            ("GeoJSON", Cure::Other("save each line's two ends and its length as FROM TO COST, one a line"))
        }
        _ if first.starts_with("<number of ") => (
            "a TNTP file",
            Cure::Other(
                "keep its links and the line of their columns' names, without ~ and ;, and choose among those",
            ),
        ),
        _ if first.starts_with("p aux sp co") || lines.iter().all(is_coordinates) => {
            ("a DIMACS .co file, which holds coordinates", Cure::Other("give the .gr file that goes with it"))
        }
        _ if ["digraph", "graph", "strict"].contains(&first.split([' ', '{']).next()?)
            && first.contains('{')
            && !first.contains("{'")
            && !first.ends_with("{}") =>
        {
            ("a Graphviz file", Cure::NetworkX("nx_pydot.read_dot"))
        }
        _ => return None,
    })
}

fn likeness(head: &str) -> Option<Likeness> {
    let lines: Vec<&str> = head
        .split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .take(40)
        .collect();
    let any_starts =
        |prefixes: &[&str]| lines.iter().any(|line| prefixes.iter().any(|prefix| line.starts_with(prefix)));
    let has_key = |line: &&&str| {
        line.split_once(':').is_some_and(|(key, _)| {
            key.len() > 1 && key.chars().all(|letter| letter.is_alphabetic() || "_- ".contains(letter))
        })
    };
    let is_yaml = lines.iter().filter(has_key).count() > 1 && !any_starts(&["type", "height"]);
    let first = *lines.first()?;
    Some(match first.as_bytes() {
        _ if head.contains("tilewidth") => Likeness::TiledPart,
        [b'<', ..] if !first.starts_with("<http") => Likeness::Xml,
        [b'{', ..] | [b'[', b'{', ..] if head.contains("\":") || head.contains("':") => Likeness::Json,
        _ if is_yaml && any_starts(&["image:"]) => Likeness::RosPart,
        _ if is_yaml => Likeness::Yaml,
        _ if first.starts_with("version") && lines.len() > 1 => Likeness::Scenario,
        _ if any_starts(&["moves = [", "[[moves]]"]) => Likeness::Piece,
        _ if any_starts(&["p sp "]) || is_edge_list(&lines) => Likeness::EdgeList,
        [b'[', ..] if head.matches(['[', '{']).count() == 1 => Likeness::FlatList,
        _ => return None,
    })
}

/// A header that names both ends; or many rows of two or three values, whose first two are from one large set.
fn is_edge_list(lines: &[&str]) -> bool {
    let rows: Vec<Vec<&str>> = lines.iter().map(|line| values(line).collect()).collect();
    if rows
        .first()
        .is_some_and(|header| header.iter().all(|name| name.len() > 1) && end_columns(header).is_some())
    {
        return true;
    }
    if rows.len() < 6 || !rows.iter().all(|row| matches!(row.len(), 2 | 3)) {
        return false;
    }
    let mut ends: Vec<&str> = rows.iter().flat_map(|row| &row[..2]).copied().collect();
    ends.order_unstable();
    ends.dedup();
    ends.len() >= (rows.len() / 2).max(5)
}
