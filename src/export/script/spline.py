"""The sections that a Python script has for splines and chosen centres. See basis.py for the format."""

# --- given
import numpy as np

from basis import Array


# --- spline
def b_splines(x: Array, knots: Array, degree: int) -> Array:
    """A column for each B-spline, by the Cox-de Boor recurrence.

    The first and last knots are the domain's ends. The outer pieces go on beyond them.
    """
    t = np.concatenate([[knots[0]] * degree, knots, [knots[-1]] * degree])
    piece = degree + np.searchsorted(knots[1:-1], x, side="right")
    B = 1.0 * (piece[:, None] == np.arange(len(t) - 1))
    for d in range(1, degree + 1):
        reach = t[d:] - t[:-d]
        passed = B * (x[:, None] - t[:-d]) / np.where(reach > 0, reach, np.inf)
        B = passed[:, :-1] + (B - passed)[:, 1:]
    return np.asarray(B)


def spline(x: Array, knots: Array, degree: int, natural: bool, idle: int) -> Array:
    """All the B-splines but the first, since they add up to 1.

    Each idle knot, such as one outside the domain, has a column of zeros.
    """
    if natural and len(knots) == 2:
        B = b_splines(x, knots, 1)
    elif natural:
        B = b_splines(np.clip(x, knots[0], knots[-1]), knots, 3)
        for end, step in [(0, 1), (-1, -1)]:
            near = knots[end + step] - knots[end]
            far = knots[end + 2 * step] - knots[end]
            # Beyond this end, follow the tangent.
            rise = 3 * np.minimum((x - knots[end]) / near, 0)
            B[:, end] -= rise
            B[:, end + step] += rise
            # Share the second B-spline between its neighbours, so neither curves at the end.
            B[:, end] += far / (near + far) * B[:, end + step]
            B[:, end + 2 * step] += near / (near + far) * B[:, end + step]
        B = np.delete(B, [1, B.shape[1] - 2], axis=1)
    else:
        B = b_splines(x, knots, degree)
    return np.column_stack([B[:, 1:], np.zeros((len(x), idle))])


# --- shifted to centres
def shifted(x: Array, centres: Array, width: float) -> Array:
    """z = (x - centre) / width, in a column for each centre."""
    return np.asarray((x[:, None] - centres) / width)
