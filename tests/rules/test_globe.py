import pytest

from games.rules.globe import Heading, direction, distance_km

LONDON, PARIS, NEW_YORK = (51.507, -0.128), (48.857, 2.352), (40.713, -74.006)
TOKYO, LOS_ANGELES, SYDNEY = (35.690, 139.692), (34.052, -118.244), (-33.868, 151.209)
SUVA, APIA = (-18.142, 178.442), (-13.833, -171.767)


@pytest.mark.parametrize(
    ("start", "end", "km", "way"),
    [
        (LONDON, PARIS, 344, "SE"),
        (LONDON, NEW_YORK, 5570, "W"),
        (LONDON, SYDNEY, 16990, "SE"),
        (TOKYO, LOS_ANGELES, 8815, "E"),
        (LOS_ANGELES, SYDNEY, 12070, "SW"),
        (SUVA, APIA, 1150, "NE"),
        (APIA, SUVA, 1150, "SW"),
        ((-90, 0), (0, 0), 10008, "N"),
    ],
)
def test_known_distances_and_directions_also_across_the_date_line(start, end, km, way):
    assert distance_km(start, end) == pytest.approx(km, rel=0.005)
    assert direction(start, end) == way


def test_closeness_is_full_only_on_arrival():
    assert [Heading(km, "N").closeness for km in (0, 1, 10_007, 20_015)] == [100, 99, 50, 0]
