//! Following a piece's moves across a board by labels, as a walk does.

use crate::rules::{Move, Piece, Topology, Wrap};

/// One kind of move from one pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stride {
    floors: i32,
    offset: (i32, i32),
    /// What it adds to a label, unless edges are joined or the squares are hexagons.
    shift: Option<i32>,
    /// The shift, if making the move again from where it ends is the same stride.
    pub repeated_shift: Option<i32>,
    /// The pose that it ends in.
    pub pose: u32,
    pub slides: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mover {
    topology: Topology,
    kinds: usize,
    /// For each pose, for each kind.
    strides: Vec<Stride>,
}

impl Mover {
    /// A graph's: every step is a link.
    pub const NONE: Self = Self {
        topology: Topology { rows: 1, cols: 1, floors: 0, hex: None, wrap: Wrap::None },
        kinds: 0,
        strides: Vec::new(),
    };

    pub fn new(topology: Topology, piece: &Piece) -> Self {
        let stride = |&(ref each, pose): &(Move, u32)| {
            let (rows, cols) = each.offset();
            let all_rows = each.climb().wrapping_mul(topology.floor_rows().cast_signed()).wrapping_add(rows);
            let shift = all_rows.wrapping_mul(topology.cols.cast_signed()).wrapping_add(cols);
            let shift = (topology.wrap == Wrap::None && topology.hex.is_none()).then_some(shift);
            let repeated_shift = shift.filter(|_| each.turn() == 0);
            Stride {
                floors: each.climb(),
                offset: (rows, cols),
                shift,
                repeated_shift,
                pose,
                slides: each.slides(),
            }
        };
        Self {
            topology,
            kinds: piece.moves().len(),
            strides: piece.moves_by_pose().iter().flatten().map(stride).collect(),
        }
    }

    /// How many moves the piece has. The kinds from this one on are links.
    #[inline(always)]
    pub fn kinds(&self) -> usize {
        self.kinds
    }

    /// `None` if the piece has no such kind of move.
    #[inline(always)]
    pub fn stride(&self, pose: u32, kind: usize) -> Option<&Stride> {
        self.strides.get(pose as usize * self.kinds + kind).filter(|_| kind < self.kinds)
    }

    /// Where one hop lands, if it is legal. If it is not, the result means nothing.
    #[inline(always)]
    pub fn hop(&self, label: u32, stride: &Stride) -> u32 {
        stride.shift.map_or_else(|| self.hop_around(label, stride), |shift| label.wrapping_add_signed(shift))
    }

    #[inline(never)]
    fn hop_around(&self, label: u32, stride: &Stride) -> u32 {
        let to = self.topology.go(self.topology.square(label), stride.floors, stride.offset);
        to.map_or(u32::MAX, |to| self.topology.index(to) as u32)
    }
}
