//! Which of a field's goals is nearest from each node.

use crate::graph::{Level, UNREACHABLE};

/// Where no goal is reached.
pub(crate) const NO_WINNER: u32 = u32::MAX;

/// For each of so many nodes, the first goal that gives it its `level`.
///
/// `roots` are the nodes that have their levels from goals of their own, each after that goal's index, in order. A goal gives
/// its level to each node that reaches one of its roots by steps that lower the level by their cost. So each root takes all such
/// nodes that no earlier one has. `entering` gives the start and the cost of each step into a node that has some level.
pub(crate) fn winners<I: Iterator<Item = (u32, Level)>>(
    nodes: usize,
    roots: impl Iterator<Item = (u32, u32)>,
    level: impl Fn(u32) -> Level,
    entering: impl Fn(u32, Level) -> I,
) -> Vec<u32> {
    let (mut winners, mut stack) = (vec![NO_WINNER; nodes], Vec::new());
    for (winner, root) in roots {
        if winners[root as usize] == NO_WINNER {
            winners[root as usize] = winner;
            stack.push((root, level(root)));
        }
        while let Some((node, own)) = stack.pop() {
            for (from, cost) in entering(node, own) {
                let through = own.saturating_add(cost);
                if winners[from as usize] == NO_WINNER && level(from) == through && through != UNREACHABLE {
                    winners[from as usize] = winner;
                    stack.push((from, through));
                }
            }
        }
    }
    winners
}
