"""Your bot. It plays already: press Try to watch.

A position has `legal`, `my_turn`, `over`, `lead`, `mine`,
`theirs` and `after(hole)`. game.py explains them all.
"""

from game import Position, run


def choose(position: Position) -> int:
    """Returns the hole to play: one of position.legal."""
    worths = {}
    for hole in position.legal:
        worths[hole] = worth(position.after(hole))
    print(worths)  # Try shows this beside the board.
    return max(worths, key=lambda hole: worths[hole])


def worth(position: Position, depth: int = 2) -> int:
    """How good a position is for me. More is better."""
    # This looks no further ahead, and does not use `depth` yet.
    # To do better, while depth > 0 and the game is not over:
    #   1. For each hole in position.legal, find
    #      worth(position.after(hole), depth - 1).
    #   2. If position.my_turn, return the highest of these.
    #      If not, the opponent chooses: return the lowest.
    return position.lead


run(choose)
