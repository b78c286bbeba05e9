//! What entering each square costs, for a picture to show why a path goes round.

use tablewalk::{Board, Cost, Square};

pub(super) struct Terrain {
    pub least: Cost,
    pub most: Cost,
    /// Each square that is dearer than the least, in order, with how much so: from 1 to 255.
    pub dear: Vec<(Square, u8)>,
}

impl Terrain {
    /// `None` if all squares cost the same.
    pub fn of(board: &Board) -> Option<Self> {
        let costs = || board.open_squares().filter_map(|square| Some((square, board.entry_cost(square)?)));
        let (least, most) = (costs().map(|(_, cost)| cost).min()?, costs().map(|(_, cost)| cost).max()?);
        // The root keeps a slightly dearer square visible beside a far dearer one.
        let strength = |cost: Cost| {
            (255.0 * ((cost.to_f64() - least.to_f64()) / (most.to_f64() - least.to_f64())).sqrt()).ceil()
                as u8
        };
        let dear = costs()
            .filter(|&(_, cost)| cost > least)
            .map(|(square, cost)| (square, strength(cost)))
            .collect();
        (least < most).then_some(Self { least, most, dear })
    }

    /// The terrain of the squares to which `place` gives a new position.
    pub fn part(&self, place: impl Fn(Square) -> Option<Square>) -> Self {
        Self {
            dear: self
                .dear
                .iter()
                .filter_map(|&(square, strength)| Some((place(square)?, strength)))
                .collect(),
            ..*self
        }
    }

    pub fn is_dear(&self, square: Square) -> bool {
        self.dear.binary_search_by_key(&square, |&(other, _)| other).is_ok()
    }
}
