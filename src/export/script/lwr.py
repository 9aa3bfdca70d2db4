"""The sections that a Python script has for LWR alone. See basis.py for the format."""

# --- given
import numpy as np

from basis import Array, X, y

TAU = 1.0

# --- one input
tau = TAU
spread = np.ones(1)
rounding = 0.0  # any two different x settle a slope

# --- several inputs
tau = TAU
# Distances are in standard deviations.
spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1.0)
rounding = 1e-11  # a point this near to a line or a plane is on it


# --- lwr
def local_fit(query: Array) -> float:
    """The least-squares line at the query, under weights exp(-distance^2 / 2 tau^2).

    Far from the data those weights underflow to 0, yet they still settle the slopes. So
    each slope is fitted with weights relative to the nearest point that bears on it.
    """
    squares = (((X - query) / spread) ** 2).sum(axis=1)
    order = np.argsort(squares)
    squares = squares[order]
    # Measure from the nearest point. The query rides along as a last row of no weight.
    rest = (np.vstack([X[order], query]) - X[order[0]]) / spread
    residual = np.append(y[order] - y[order[0]], 0.0)

    # A column for the intercept, then one for each new direction that a point brings.
    columns = [np.ones(len(rest))]
    for _ in range(X.shape[1]):
        lengths = np.linalg.norm(rest[:-1], axis=1)
        if lengths.max() <= rounding:
            break
        first = np.argmax(lengths > rounding)
        rest[:first] = 0
        direction = rest[first] / lengths[first]
        columns.append(rest @ direction)
        rest -= np.outer(columns[-1], direction)

    # Regress each column out of y and of the other columns (Gram-Schmidt).
    while columns:
        column = columns.pop()
        excess = np.maximum(squares - squares[np.argmax(column != 0)], 0)
        weighted = np.append(np.exp(-excess / tau / tau / 2), 0.0) * column
        for other in [residual, *columns]:
            other -= column * ((weighted @ other) / (weighted @ column))
    return float(y[order[0]] - residual[-1])


def predict(X: Array) -> Array:
    return np.array([local_fit(query) for query in X])
