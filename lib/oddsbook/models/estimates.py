"""Estimates from independent trials, each with its standard error."""

import math
import statistics
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

Estimate = tuple[float, float]  # a value, and its standard error
BATCHES = 30


def _columns(pairs: Sequence[Any]) -> list[list[float]]:
    return [[float(pair[i]) for pair in pairs] for i in (0, 1)]


STATISTICS = {
    "standard deviation": lambda results: statistics.stdev(map(float, results)),
    "count": statistics.fmean,
    "covariance": lambda results: statistics.covariance(*_columns(results)),
    "correlation": lambda results: statistics.correlation(*_columns(results)),
}


def mean(results: Sequence[Any]) -> Estimate:
    """The sample mean.

    >>> mean([1, 3])
    (2.0, 1.0)
    """
    numbers = list(map(cache(float), results))
    centre = statistics.fmean(numbers or [math.nan])
    if (size := len(numbers)) < 2:
        return centre, math.inf
    return centre, math.dist(numbers, [centre] * size) / math.sqrt(size * (size - 1))


def variance(results: Sequence[Any]) -> Estimate:
    """The mean of the squared distances from the sample mean."""
    centre, _ = mean(results)
    return mean([(number - centre) ** 2 for number in map(cache(float), results)])


def quantile(results: Sequence[Any], level: float) -> Estimate:
    """The sample quantile. Its error is half the gap to the order statistics two deviations away.

    Where the sample does not reach so far, the error has no bound.

    >>> quantile([1] * 49 + [2] * 51, 0.5)
    (2.0, 0.5)
    """
    ordered, size = sorted(map(float, results)), len(results)
    place, reach = level * size, 2 * math.sqrt(size * level * (1 - level))
    places = (math.ceil(place + k * reach) - 1 for k in (-1, 0, 1))
    low, found, high = (ordered[k] if 0 <= k < size else math.inf for k in places)
    return found, max(abs(found - low), high - found) / 2


def batched(statistic: Callable[[Sequence[Any]], Any], results: Sequence[Any]) -> Estimate:
    """Any statistic of the results. Its error is by batch means: how much it varies between parts.

    >>> from statistics import median
    >>> batched(median, [4] * 100)
    (4.0, 0.0)
    """

    def of(part: Sequence[Any]) -> float:
        try:
            return float(statistic(part))
        except (ValueError, ZeroDivisionError):  # as for the correlation of a constant
            return math.nan

    count = min(BATCHES, math.isqrt(len(results)))
    parts = [of(results[k::count]) for k in range(count)]
    _, error = mean([part for part in parts if not math.isnan(part)])
    return of(results), error
