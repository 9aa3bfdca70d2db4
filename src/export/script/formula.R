# The sections of an R script for a nonlinear formula. See basis.py for the format.

# --- formula
formula <- function(w, X) rep(0, nrow(X)) + (FORMULA)

# --- derivatives
# A column for each weight: the derivative of the formula with respect to it.
jacobian <- function(w, X) {
  columns <- list(DERIVATIVES)
  J <- do.call(cbind, lapply(columns, function(column) rep(0, nrow(X)) + column))
  J[!is.finite(J)] <- 0  # 0 is the limit of x^b log(x) at 0
  J
}

# --- descend
# The formula is not linear, so the loss may have several minima. The lab's search
# ended at these weights. Gauss-Newton steps go on from them while the loss falls.
w <- c(FOUND)
suppressWarnings(for (round in 1:100) {
  J <- jacobian(w, X)
  sizes <- apply(abs(J), 2, max)
  sizes[sizes == 0] <- 1
  residuals <- y - formula(w, X)
  step <- qr.coef(qr(t(t(J) / sizes), tol = 1e-10), residuals) / sizes
  step[is.na(step)] <- 0
  if (!isTRUE(sum((y - formula(w + step, X))^2) < (1 - 1e-6) * sum(residuals^2))) break
  w <- w + step
})

predict <- function(X) formula(w, X)

# --- print typed weights
weights <- w
labels <- c(LABELS)
cat(sprintf("%s: %.10g\n", labels, weights), sep = "")
