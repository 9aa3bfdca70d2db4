"""The sections that a Python script has for nearest neighbours. See basis.py for the format."""

# --- given
import numpy as np

from basis import Array, X, y

NEAREST = 5

# --- neighbours on one input
k = NEAREST


def along(query: Array) -> tuple[Array, float]:
    """Each point's distance, and how far from the k-th a distance can be and tie with it."""
    # Beyond the points, the neighbours stay the same.
    at = np.clip(query[0], X.min(), X.max())
    distances = np.abs(X[:, 0] - at)
    last = np.sort(distances)[k - 1]
    # 0.1 and 0.3 are equally far from 0.2, though not once they are rounded to binary.
    return distances, min(2 * np.finfo(float).eps * (abs(at) + last), 1e-6 * last)


measure = along


# --- neighbours on several inputs
k = NEAREST
# Distances are in standard deviations.
spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1.0)


def in_space(query: Array) -> tuple[Array, float]:
    """Each point's squared distance, and how far from the k-th it can be and tie with it."""
    squares = (((X - query) / spread) ** 2).sum(axis=1)
    return squares, 1e-11 * np.sort(squares)[k - 1]


measure = in_space


# --- neighbours
def local_mean(query: Array) -> float:
    """The mean y of the k nearest. Points that tie for the last places share them equally."""
    distances, rounding = measure(query)
    gaps = distances - np.sort(distances)[k - 1]
    inner = gaps < -rounding
    tied = np.abs(gaps) <= rounding
    return float((y[inner].sum() + (k - inner.sum()) * y[tied].mean()) / k)


def predict(X: Array) -> Array:
    return np.array([local_mean(query) for query in X])
