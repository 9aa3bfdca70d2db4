"""The sections of a Python script for a basis model. basis.R has the same ones.

A line "# --- name" starts a section, and mod.rs chooses among them. It writes the data
itself, and fills in the words in capitals. The section "given" is never exported: it
stands in for those, so that this file can be checked.
"""

# --- imports
from typing import Any

import numpy as np
from numpy.typing import NDArray

# --- imports for absolute loss
from scipy.optimize import linprog

# --- types
Array = NDArray[Any]

# --- given
X: Array = np.zeros((1, 1))
y: Array = np.zeros(1)
intercept = True
ridge = 0.0
COLUMNS: Any = None
BASES: Any = None
POLYNOMIALS: Any = None
CONVERT: Any = None
LABELS = ""
RANK = THROUGH = 0
RIDGE = LASSO = 0.0


# --- powers
def powers(x: Array, degree: int, centre: float, scale: float) -> Array:
    """u, u^2, ..., where u = (x - centre) / scale keeps the powers of similar size."""
    u = (x - centre) / scale
    return np.vander(u, degree + 1, increasing=True)[:, 1:]


def in_units_of_x(
    weights: Array,
    first: int,
    degree: int,
    centre: float,
    scale: float,
    constant: int = 0,
) -> Array:
    """Multiply out the powers of u that start at weights[first], by Horner's rule."""
    on_x = np.zeros(1)
    for weight in weights[first : first + degree][::-1]:
        on_x[0] += weight
        on_x = np.convolve(on_x, [-centre / scale, 1 / scale])
    weights[constant] += on_x[0]
    weights[first : first + degree] = on_x[1:]
    return weights


# --- gaussian
def gaussian(z: Array) -> Array:
    return np.asarray(np.exp(-(z**2) / 2))


# --- sigmoid
def sigmoid(z: Array) -> Array:
    """1 / (1 + exp(-z)), in a form that cannot overflow."""
    return np.asarray(np.exp(-np.logaddexp(0, -z)))


# --- shifted
def shifted(x: Array, low: float, high: float, count: int, width: float) -> Array:
    """z = (x - centre) / width, in a column for each of the evenly spaced centres."""
    return np.asarray((x[:, None] - np.linspace(low, high, count)) / width)


# --- newton
class Newton:
    """Polynomials that each have one more factor (x - node) / size than the last.

    Plain powers are too alike on these points for 16 digits to tell them apart. These
    give the same curves and stay distinct, because each node is the point where the
    last polynomial is largest (Leja's order).
    """

    def __init__(
        self, x: Array, degree: int, centre: float, scale: float, constant: int = 0
    ) -> None:
        self.constant = constant  # the weight that takes its constant part
        self.centre = centre
        self.scale = scale
        self.factors: list[tuple[float, float]] = []
        node = x.min() if intercept else 0.0
        values = np.ones(len(x))
        for _ in range(degree):
            values = np.abs(values * (x - node))
            size = values.max() or scale
            self.factors.append((node, size))
            node = x[values.argmax()] if values.any() else centre
            values /= size

    def of_powers(self) -> Array:
        """Column k makes u^(k + 1) from 1 and these, where u = (x - centre) / scale."""
        change = np.eye(len(self.factors) + 1)
        for k in range(1, len(change)):
            change[:, k] = 0
            for j, (node, size) in enumerate(self.factors[:k]):
                change[j, k] += change[j, k - 1] * (node - self.centre) / self.scale
                change[j + 1, k] += change[j, k - 1] * size / self.scale
        return change[:, 1:]


def newton(x: Array, basis: Newton) -> Array:
    steps = [(x - node) / size for node, size in basis.factors]
    return np.cumprod(np.column_stack(steps), axis=1)


bases: list[Newton] = [BASES]


# --- within a level
def in_level(indicator: Array, *columns: Array) -> Array:
    """The columns in the rows of one level, and 0 in the other rows."""
    return np.asarray(indicator[:, None] * np.column_stack(columns))


# --- features
def features(X: Array) -> Array:
    """A row for each row of X, and a column for each weight but the intercept."""
    columns = [COLUMNS]
    return np.column_stack(columns)


P = features(X)
# An intercept is the same as measuring the features and y from their means.
means = P.mean(axis=0) if intercept else np.zeros(P.shape[1])

# --- factor by QR
# Factor the features as Q R, where Q's columns are orthonormal. `back` undoes R.
Q, R = np.linalg.qr(P - means)
back = np.linalg.inv(R)

# --- factor the live columns
# Factor the features as Q R, where Q's columns are orthonormal. `back` undoes R.
# Once every distinct x is a node, further features are 0 at all the points.
live = np.abs(P).max(axis=0) > 0
Q, triangle = np.linalg.qr((P - means)[:, live])
R = triangle @ np.eye(len(live))[live]
back = np.eye(len(live))[:, live] @ np.linalg.inv(triangle)
unseen = np.diag(1.0 - live)  # keeps the part of w that no point sees

# --- factor by SVD
# Factor the features as Q R, where Q's columns are orthonormal. These points do not
# settle every weight, so `back` undoes R with the smallest weights that will do.
rank = RANK  # how many singular values are more than rounding error
U, s, Vt = np.linalg.svd(P - means, full_matrices=False)
Q = U[:, :rank]
R = s[:rank, None] * Vt[:rank]
back = Vt[:rank].T / s[:rank]

# --- unseen by SVD
unseen = np.eye(P.shape[1]) - back @ R  # keeps the part of w that no point sees

# --- factor nothing
# No feature tells these points apart, so there is nothing to factor.
Q = np.zeros((len(y), 0))
back = np.zeros((P.shape[1], 0))

# --- squared loss
# Least squares: the fitted values are level + Q z, the projection of y.
level = y.mean() if intercept else 0.0
z = Q.T @ (y - level)

# --- absolute loss
# Least absolute deviations, from the dual linear programme: the fit is level + Q z.
level = np.median(y) if intercept else 0.0
A = np.column_stack([Q, np.ones(len(y))]) if intercept else Q
v = y - level
size = np.abs(v).max() or 1.0
zeros = np.zeros(A.shape[1])
dual = linprog(-v / size, A_eq=A.T, b_eq=zeros, bounds=(-1, 1), method="highs")
b = -size * dual.eqlin.marginals
# Several curves can tie. If the lab's, through these points, is as good, take it.
through = [THROUGH]
tied = np.linalg.solve(A[through], v[through])
if np.abs(v - A @ tied).mean() <= np.abs(v - A @ b).mean() + 1e-9 * size:
    b = tied
z = b[: Q.shape[1]]
level += b[-1] if intercept else 0.0

# --- no penalty
w = back @ z


# --- penalise the weights
change = np.eye(P.shape[1])  # turns the penalised weights into w

# --- penalise the powers
# A penalty, and the choice among exact fits, are about the weights on powers of u.
change = np.zeros((1 + P.shape[1], 1 + P.shape[1]))  # the intercept comes first
first = 1
for basis in bases:
    own = slice(first, first + len(basis.factors))
    change[basis.constant, own] = basis.of_powers()[0]
    change[own, own] = basis.of_powers()[1:]
    first = own.stop
change = change[1:, 1:]

# --- standardise
# The penalty is on the weights of the features over their standard deviations.
raw = P @ change
change = change / np.where(np.ptp(raw, axis=0) > 0, raw.std(axis=0), 1.0)


# --- lasso
def lasso_weights(A: Array, z: Array, lasso: float, ridge: float) -> Array:
    """The w that minimises |z - A w|^2 + ridge |w|^2 + lasso sum(|w|), exactly.

    An active-set method: admit the column that most exceeds its limit, move towards
    the minimum for the present signs, and drop any weight that reaches 0 on the way.
    scikit-learn's Lasso has alpha = lasso / (2 N).
    """
    rounding = 16 * np.finfo(float).eps
    stacked = np.vstack([A, np.sqrt(ridge) * np.eye(A.shape[1])])
    sizes = np.hypot.reduce(stacked, initial=0)
    sizes[sizes == 0] = 1
    # A ridge the size of rounding error keeps dependent columns apart.
    ridges = np.maximum(np.sqrt(ridge) / sizes, rounding)
    A = np.vstack([A / sizes, np.diag(ridges)])
    z = np.append(z, np.zeros(len(sizes)))
    limits = lasso / 2 / sizes
    w = np.zeros(len(sizes))
    signs = np.zeros(len(sizes))
    for step in range(1000 * len(sizes)):
        active = np.flatnonzero(signs)
        residual = z
        if len(active) > 0:
            q, t = np.linalg.qr(A[:, active])
            pull = np.linalg.solve(t.T, (signs * limits)[active])
            goal = np.linalg.solve(t, q.T @ z - pull)
            crossing = goal * signs[active] <= 0
            if crossing.any():
                start = w[active][crossing]
                shares = start / np.where(start == 0, 1, start - goal[crossing])
                w[active] += shares.min() * (goal - w[active])
                leaving = active[crossing][shares.argmin()]
                w[leaving] = signs[leaving] = 0
                continue
            w[active] = goal
            rest = z - q @ (q.T @ z)
            residual = rest - q @ (q.T @ rest - pull)
        overlaps = A.T @ residual
        excess = np.where(signs == 0, np.abs(overlaps) - limits, -np.inf)
        slack = rounding * np.hypot.reduce(residual) * 2 ** (step // (8 * len(sizes)))
        if excess.max() <= slack:
            return np.asarray(w / sizes)
        # Of columns that tie, the first enters.
        entering = np.argmax(excess >= excess.max() * (1 - 1e-9) - slack)
        signs[entering] = np.sign(overlaps[entering])
    raise ArithmeticError("The lasso did not settle.")


lasso = LASSO
level = y.mean() if intercept else 0.0
penalised = lasso_weights((P - means) @ change, y - level, lasso, ridge)
w = change @ penalised


# --- shrink
def shrink(B: Array, z: Array, ridge: float) -> tuple[Array, Array]:
    """The w that minimises |z - B w|^2 + ridge |w|^2, and what is left: z - B w.

    This is w = B'(B B' + ridge I)^-1 z, by QR because forming B B' would lose digits.
    """
    stacked = np.vstack([B.T, np.sqrt(ridge) * np.eye(len(B))])
    order = np.argsort(-np.abs(stacked).max(axis=1))  # QR wants the large rows first
    q, t = np.linalg.qr(stacked[order])
    top, bottom = np.split(q[np.argsort(order)], [B.shape[1]])
    return np.linalg.solve(t, top.T).T @ z, bottom @ (bottom.T @ z)


ridge = RIDGE

# --- ridge
w = change @ shrink(R @ change, z, ridge)[0]

# --- smallest on powers
B = R @ change
on_u, left = shrink(B, z, ridge)
w = change @ on_u
if np.linalg.norm(B) >= np.sqrt(ridge) * np.linalg.norm(R) * np.linalg.norm(back):
    # So weak a ridge lets those weights cancel. Work back from the fitted values.
    fitted = np.where((B**2).sum(axis=1) < ridge, B @ on_u, z - left)
    w = back @ fitted + unseen @ w


# --- predict
def predict(X: Array) -> Array:
    return np.asarray(level + (features(X) - means) @ w)


# The intercept comes first.
weights = np.append(level - means @ w, w)


# --- powers in units of x
def multiply_out_powers(weights: Array) -> Array:
    polynomials = [POLYNOMIALS]
    for polynomial in polynomials:
        weights = in_units_of_x(weights, **polynomial)
    return weights


# --- newton in units of x
def multiply_out_newton(weights: Array) -> Array:
    """The weights on powers of x, by Horner's rule on each polynomial."""
    first = 1
    for basis in bases:
        own = slice(first, first + len(basis.factors))
        on_x = np.zeros(1)
        for weight, (node, size) in zip(weights[own][::-1], basis.factors[::-1]):
            on_x[0] += weight
            on_x = np.convolve(on_x, [-node / size, 1 / size])
        weights[basis.constant] += on_x[0]
        weights[own] = on_x[1:]
        first = own.stop
    return weights


# --- convert
convert = CONVERT
weights = convert(weights)

# --- exact zeros
# Converting leaves rounding error in the weights that the lasso set to 0.
weights[1:][penalised == 0] = 0

# --- print weights
weights = weights if intercept else weights[1:]
labels = [LABELS]
for label, weight in zip(labels, weights):
    print(f"{label}: {weight:.10g}")


# --- scores
def root_mean_square(values: Array) -> float:
    return float(np.hypot.reduce(values, initial=0) / np.sqrt(len(values)))


rmse = root_mean_square(y - predict(X))
deviation = root_mean_square(y - y.mean())
print(f"RMSE: {rmse:.10g}")
print(f"R2: {1 - (rmse / deviation) ** 2:.10g}" if np.ptp(y) > 0 else "R2: undefined")


# --- summary
def print_summary() -> None:
    """Each weight's t test and 95% interval, and the F test of them all."""
    try:
        from scipy import stats
    except ImportError:
        print("Install SciPy for the summary.")
        return
    freedom = len(y) - len(weights)
    noise = rmse * np.sqrt(len(y) / freedom)
    # The noise moves each entry of z independently, and the level too.
    moves = [convert(np.append(-means @ column, column)) for column in back.T]
    moves.append(np.eye(len(w) + 1)[0] / np.sqrt(len(y)))
    errors = noise * np.hypot.reduce(moves, initial=0)[-len(weights) :]
    t = weights / errors
    p = 2 * stats.t.sf(np.abs(t), freedom)
    reach = stats.t.ppf(0.975, freedom) * errors
    table = np.column_stack([weights, errors, t, p, weights - reach, weights + reach])
    print("\nTerm\tWeight\tStd. error\tt\tp\t95% low\t95% high")
    for label, row in zip(labels, table):
        print(label, *(f"{value:.10g}" for value in row), sep="\t")
    # Without an intercept, these compare the fit with 0 and not with the mean.
    explained = np.sum((z / noise) ** 2)
    print(f"Adjusted R2\t{(explained - len(z)) / (explained + freedom):.10g}")
    print(f"Residual s\t{noise:.10g}")
    if len(z) > 0:
        print(f"F\t{explained / len(z):.10g}")
        print(f"p of F\t{stats.f.sf(explained / len(z), len(z), freedom):.10g}")


print_summary()
