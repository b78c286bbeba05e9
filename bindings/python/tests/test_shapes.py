"""Hexagons, floors and large pieces."""

import numpy as np
import pytest
import tablewalk as tw


def test_a_square_on_floors_has_three_numbers():
    site = tw.build(n=(2, 3, 4), piece="robot", edges=[((0, 0, 3), (1, 0, 3), 5)])
    assert site.info.shape == site.distances_to((1, 0, 0)).shape == site.stats().eccentricities.shape == (2, 3, 4)
    assert site.path((0, 0, 2, "E"), (1, 0, 3)) == [(0, 0, 2, "E"), (0, 0, 3, "E"), (1, 0, 3, "E")]
    assert site.moves("0,0,2", "1,0,3") == ["F", "to:1,0,3"]
    assert site.distance(np.array([[0, 0, 2], [1, 0, 3]]), (1, 0, 3)).tolist() == [6, 0]
    assert site.field((1, 0, 3)).next((0, 0, 3, "N")) == (1, 0, 3, "N")
    assert site.within((1, 2, 0), 1)[0].tolist() == [[1, 2, 0], [1, 1, 0], [1, 2, 1]]
    assert site.nodes[-1] == (1, 2, 3) and site.matrix().shape == (24, 24)
    assert site.changed(edges=[((0, 0, 0), (1, 2, 3), 2)]).distance((0, 0, 0), (1, 2, 3)) == 2
    for square, cause in [((0, 1), "floor, row, col"), ((0, 3, 0), "off the board")]:
        with pytest.raises(ValueError, match=cause):
            site.distance(square, (0, 0, 0))
    with pytest.raises(ValueError, match="has floors"):
        tw.build(n=(2, 3, 4), piece="king", edges=[((0, 0), (1, 1))])


def test_keywords_for_boards():
    assert tw.build(n=5, hex="odd-r").moves((0, 0), (2, 2)) == ["E", "SE", "SE"]
    assert tw.build(walls=np.zeros((2, 2, 2)), moves=[(1, 1, 1)]).distance((0, 0, 0), (1, 1, 1)) == 1
    assert tw.stats(n=3, cube=True, piece="grid6").farthest_pair == ((0, 0, 0), (2, 2, 2))
    assert tw.build(n=6, piece="king", footprint=(2, 3)).info.squares == 20
    assert tw.build(walls=np.zeros((9, 9)), piece="king", radius=2, cell=3).nodes == [(1, 1)]
    assert tw.stats(n=(4, 5, 6), piece="king").eccentricities.shape == (4, 5, 6)
    assert len(tw.stats(n=[4, 5, 6], piece="king")) == 3
