"""The chance that is stated for a plan's value.

A network learned from its own play, which looks less far ahead than the hints do, so its values run low.
"""

from kabal.rules.klondike import Rules

# By the draw and the passes: the odds are raised to the power, and then multiplied by the factor.
_FACTOR_AND_POWER: dict[tuple[int, int | None], tuple[float, float]] = {
    (1, None): (1.2, 1.1),
    (1, 1): (1.15, 0.88),
    (1, 2): (1.6, 0.87),
    (1, 3): (1.57, 0.8),
    (3, None): (1.3, 1.1),
    (3, 1): (2.3, 0.96),
    (3, 2): (1.6, 0.95),
    (3, 3): (1.44, 0.79),
}
_MOST_PASSES = 3


def stated_chance(rules: Rules, value: float) -> float:
    if value in (0, 1) or rules.table_first or rules.build == "up":
        return value
    factor, power = _FACTOR_AND_POWER[rules.draw, rules.passes and min(rules.passes, _MOST_PASSES)]
    odds: float = factor * (value / (1 - value)) ** power
    return min(odds / (1 + odds), 0.9999)
