"""The sections of a Python script for a nonlinear formula. See basis.py for the format."""

# --- given
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
X: Array = np.zeros((1, 1))
y: Array = np.zeros(1)
FORMULA: Any = None
DERIVATIVES: Any = None
FOUND = 0.0
LABELS = ""


# --- formula
def formula(w: Array, X: Array) -> Array:
    return np.asarray(np.zeros(len(X)) + (FORMULA))


# --- derivatives
def jacobian(w: Array, X: Array) -> Array:
    """A column for each weight: the derivative of the formula with respect to it."""
    columns = [DERIVATIVES]
    J = np.column_stack([np.zeros(len(X)) + column for column in columns])
    return np.where(np.isfinite(J), J, 0.0)  # 0 is the limit of x^b log(x) at 0


# --- descend
# The formula is not linear, so the loss may have several minima. The lab's search
# ended at these weights. Gauss-Newton steps go on from them while the loss falls.
w = np.array([FOUND])
np.seterr(all="ignore")
for _ in range(100):
    J = jacobian(w, X)
    sizes = np.abs(J).max(axis=0)
    sizes[sizes == 0] = 1
    residuals = y - formula(w, X)
    step = np.linalg.lstsq(J / sizes, residuals, rcond=1e-10)[0] / sizes
    if not np.sum((y - formula(w + step, X)) ** 2) < (1 - 1e-6) * np.sum(residuals**2):
        break
    w = w + step


def predict(X: Array) -> Array:
    return formula(w, X)


# --- print typed weights
weights = w
labels = [LABELS]
for label, weight in zip(labels, weights):
    print(f"{label}: {weight:.10g}")
