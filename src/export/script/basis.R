# The sections of an R script for a basis model. See basis.py for the format.

# --- imports
# This script needs only base R.

# --- imports for absolute loss
# For absolute loss it also needs a package: install.packages("quantreg")

# --- types

# --- powers
# u, u^2, ..., where u = (x - centre) / scale keeps the powers of similar size.
powers <- function(x, degree, centre, scale) {
  outer((x - centre) / scale, seq_len(degree), "^")
}

# Multiply out the powers of u that start at weights[first], by Horner's rule.
in_units_of_x <- function(weights, first, degree, centre, scale, constant = 1) {
  own <- first - 1 + seq_len(degree)
  on_x <- 0
  for (weight in rev(weights[own])) {
    on_x[1] <- on_x[1] + weight
    on_x <- (c(0, on_x) - centre * c(on_x, 0)) / scale
  }
  weights[constant] <- weights[constant] + on_x[1]
  weights[own] <- on_x[-1]
  weights
}

# --- gaussian
gaussian <- function(z) exp(-z^2 / 2)

# --- sigmoid
sigmoid <- function(z) 1 / (1 + exp(-z))

# --- shifted
# z = (x - centre) / width, in a column for each of the evenly spaced centres.
shifted <- function(x, low, high, count, width) {
  outer(x, seq(low, high, length.out = count), "-") / width
}

# --- newton
# Polynomials that each have one more factor (x - node) / size than the last.
#
# Plain powers are too alike on these points for 16 digits to tell them apart. These
# give the same curves and stay distinct, because each node is the point where the
# last polynomial is largest (Leja's order).
# `constant` is the weight that takes their constant part.
Newton <- function(x, degree, centre, scale, constant = 1) {
  nodes <- numeric(degree)
  sizes <- numeric(degree)
  node <- if (intercept) min(x) else 0
  values <- 1
  for (j in seq_len(degree)) {
    values <- abs(values * (x - node))
    nodes[j] <- node
    sizes[j] <- if (any(values > 0)) max(values) else scale
    node <- if (any(values > 0)) x[which.max(values)] else centre
    values <- values / sizes[j]
  }
  list(nodes = nodes, sizes = sizes, centre = centre, scale = scale, constant = constant)
}

# Column k makes u^k from 1 and those polynomials, where u = (x - centre) / scale.
of_powers <- function(basis) {
  degree <- length(basis$nodes)
  change <- matrix(0, degree + 1, degree)
  power <- 1
  for (k in seq_len(degree)) {
    stays <- power * (basis$nodes[1:k] - basis$centre)
    rises <- power * basis$sizes[1:k]
    power <- (c(stays, 0) + c(0, rises)) / basis$scale
    change[seq_along(power), k] <- power
  }
  change
}

newton <- function(x, basis) {
  values <- sweep(outer(x, basis$nodes, "-"), 2, basis$sizes, "/")
  for (j in seq_along(basis$nodes)[-1]) values[, j] <- values[, j] * values[, j - 1]
  values
}

bases <- list(BASES)

# --- within a level
# The columns in the rows of one level, and 0 in the other rows.
in_level <- function(indicator, ...) indicator * cbind(...)

# --- features
# A row for each row of X, and a column for each weight but the intercept.
features <- function(X) {
  cbind(COLUMNS)
}

P <- features(X)
# An intercept is the same as measuring the features and y from their means.
means <- if (intercept) colMeans(P) else numeric(ncol(P))

# --- factor by QR
# Factor the features as Q R, where Q's columns are orthonormal. `back` undoes R.
factors <- qr(sweep(P, 2, means), tol = 0)
Q <- qr.Q(factors)
R <- qr.R(factors)
back <- backsolve(R, diag(ncol(R)))

# --- factor the live columns
# Factor the features as Q R, where Q's columns are orthonormal. `back` undoes R.
# Once every distinct x is a node, further features are 0 at all the points.
live <- colSums(P != 0) > 0
pick <- diag(ncol(P))[, live, drop = FALSE]
factors <- qr(sweep(P, 2, means) %*% pick, tol = 0)
Q <- qr.Q(factors)
R <- qr.R(factors) %*% t(pick)
back <- pick %*% backsolve(qr.R(factors), diag(sum(live)))
unseen <- diag(1 - live, ncol(P))  # keeps the part of w that no point sees

# --- factor by SVD
# Factor the features as Q R, where Q's columns are orthonormal. These points do not
# settle every weight, so `back` undoes R with the smallest weights that will do.
rank <- RANK  # how many singular values are more than rounding error
factors <- svd(sweep(P, 2, means), nu = rank, nv = rank)
Q <- factors$u
R <- factors$d[1:rank] * t(factors$v)
back <- sweep(factors$v, 2, factors$d[1:rank], "/")

# --- unseen by SVD
unseen <- diag(ncol(P)) - back %*% R  # keeps the part of w that no point sees

# --- factor nothing
# No feature tells these points apart, so there is nothing to factor.
Q <- matrix(0, length(y), 0)
back <- matrix(0, ncol(P), 0)

# --- squared loss
# Least squares: the fitted values are level + Q z, the projection of y.
level <- if (intercept) mean(y) else 0
z <- crossprod(Q, y - level)

# --- absolute loss
# Least absolute deviations, which is median regression: the fit is level + Q z.
level <- if (intercept) median(y) else 0
A <- if (intercept) cbind(Q, 1) else Q
v <- y - level
size <- if (any(v != 0)) max(abs(v)) else 1
b <- size * suppressWarnings(quantreg::rq.fit(A, v / size))$coefficients
# Several curves can tie. If the lab's, through these points, is as good, take it.
through <- c(THROUGH)
tied <- solve(A[through, , drop = FALSE], v[through])
if (mean(abs(v - A %*% tied)) <= mean(abs(v - A %*% b)) + 1e-9 * size) b <- tied
z <- b[seq_len(ncol(Q))]
if (intercept) level <- level + b[[length(b)]]

# --- no penalty
w <- back %*% z

# --- penalise the weights
change <- diag(ncol(P)) # turns the penalised weights into w

# --- penalise the powers
# A penalty, and the choice among exact fits, are about the weights on powers of u.
change <- matrix(0, 1 + ncol(P), 1 + ncol(P)) # the intercept comes first
own <- 1
for (basis in bases) {
  own <- max(own) + seq_along(basis$nodes)
  change[c(basis$constant, own), own] <- of_powers(basis)
}
change <- change[-1, -1, drop = FALSE]

# --- standardise
# The penalty is on the weights of the features over their standard deviations.
deviation <- function(x) if (max(x) > min(x)) sqrt(mean((x - mean(x))^2)) else 1
change <- sweep(change, 2, apply(P %*% change, 2, deviation), "/")

# --- lasso
# The w that minimises |z - A w|^2 + ridge |w|^2 + lasso sum(|w|), exactly.
#
# An active-set method: admit the column that most exceeds its limit, move towards
# the minimum for the present signs, and drop any weight that reaches 0 on the way.
# For the lasso alone, glmnet has lambda = lasso / (2 N).
lasso_weights <- function(A, z, lasso, ridge) {
  rounding <- 16 * .Machine$double.eps
  length_of <- function(x) norm(cbind(x), "F")
  sizes <- apply(rbind(A, sqrt(ridge)), 2, length_of)
  sizes[sizes == 0] <- 1
  # A ridge the size of rounding error keeps dependent columns apart.
  ridges <- pmax(sqrt(ridge) / sizes, rounding)
  A <- rbind(sweep(A, 2, sizes, "/"), diag(ridges, length(sizes)))
  z <- c(z, numeric(length(sizes)))
  limits <- lasso / 2 / sizes
  w <- signs <- numeric(length(sizes))
  for (step in seq_len(1000 * length(sizes)) - 1) {
    active <- which(signs != 0)
    residual <- z
    if (length(active) > 0) {
      factors <- qr(A[, active, drop = FALSE], tol = 0)
      q <- qr.Q(factors)
      pull <- backsolve(qr.R(factors), (signs * limits)[active], transpose = TRUE)
      goal <- drop(backsolve(qr.R(factors), crossprod(q, z) - pull))
      crossing <- goal * signs[active] <= 0
      if (any(crossing)) {
        start <- w[active][crossing]
        shares <- start / ifelse(start == 0, 1, start - goal[crossing])
        w[active] <- w[active] + min(shares) * (goal - w[active])
        leaving <- active[crossing][which.min(shares)]
        w[leaving] <- signs[leaving] <- 0
        next
      }
      w[active] <- goal
      rest <- z - q %*% crossprod(q, z)
      residual <- rest - q %*% (crossprod(q, rest) - pull)
    }
    overlaps <- drop(crossprod(A, residual))
    excess <- ifelse(signs == 0, abs(overlaps) - limits, -Inf)
    slack <- rounding * length_of(residual) * 2^(step %/% (8 * length(sizes)))
    if (max(excess) <= slack) return(w / sizes)
    # Of columns that tie, the first enters.
    entering <- which.max(excess >= max(excess) * (1 - 1e-9) - slack)
    signs[entering] <- sign(overlaps[entering])
  }
  stop("The lasso did not settle.")
}

lasso <- LASSO
level <- if (intercept) mean(y) else 0
penalised <- lasso_weights(sweep(P, 2, means) %*% change, y - level, lasso, ridge)
w <- change %*% penalised

# --- shrink
# The w that minimises |z - B w|^2 + ridge |w|^2, and what is left: z - B w.
# This is w = B'(B B' + ridge I)^-1 z, by QR because forming B B' would lose digits.
shrink <- function(B, z, ridge) {
  stacked <- rbind(t(B), sqrt(ridge) * diag(nrow(B)))
  rows <- order(-apply(abs(stacked), 1, max))  # QR wants the large rows first
  factors <- qr(stacked[rows, , drop = FALSE], tol = 0)
  q <- qr.Q(factors)[order(rows), , drop = FALSE]
  top <- q[seq_len(ncol(B)), , drop = FALSE]
  bottom <- q[-seq_len(ncol(B)), , drop = FALSE]
  list(
    w = crossprod(backsolve(qr.R(factors), t(top)), z),
    left = bottom %*% crossprod(bottom, z)
  )
}

ridge <- RIDGE

# --- ridge
w <- change %*% shrink(R %*% change, z, ridge)$w

# --- smallest on powers
B <- R %*% change
on_u <- shrink(B, z, ridge)
w <- change %*% on_u$w
if (norm(B, "F") >= sqrt(ridge) * norm(R, "F") * norm(back, "F")) {
  # So weak a ridge lets those weights cancel. Work back from the fitted values.
  fitted <- ifelse(rowSums(B^2) < ridge, B %*% on_u$w, z - on_u$left)
  w <- back %*% fitted + unseen %*% w
}

# --- predict
predict <- function(X) drop(level + sweep(features(X), 2, means) %*% w)

# The intercept comes first.
weights <- c(level - sum(means * w), w)

# --- powers in units of x
multiply_out_powers <- function(weights) {
  polynomials <- list(POLYNOMIALS)
  for (polynomial in polynomials) {
    weights <- do.call(in_units_of_x, c(list(weights), polynomial))
  }
  weights
}

# --- newton in units of x
# The weights on powers of x, by Horner's rule on each polynomial.
multiply_out_newton <- function(weights) {
  own <- 1
  for (basis in bases) {
    own <- max(own) + seq_along(basis$nodes)
    on_x <- 0
    for (j in rev(seq_along(own))) {
      on_x[1] <- on_x[1] + weights[own[j]]
      on_x <- (c(0, on_x) - basis$nodes[j] * c(on_x, 0)) / basis$sizes[j]
    }
    weights[basis$constant] <- weights[basis$constant] + on_x[1]
    weights[own] <- on_x[-1]
  }
  weights
}

# --- convert
convert <- CONVERT
weights <- convert(weights)

# --- exact zeros
# Converting leaves rounding error in the weights that the lasso set to 0.
weights[1 + which(penalised == 0)] <- 0

# --- print weights
if (!intercept) weights <- weights[-1]
names(weights) <- c(LABELS)
cat(sprintf("%s: %.10g\n", names(weights), weights), sep = "")

# --- scores
root_mean_square <- function(values) norm(cbind(values), "F") / sqrt(length(values))

rmse <- root_mean_square(y - predict(X))
r2 <- 1 - (rmse / root_mean_square(y - mean(y)))^2
cat(sprintf("RMSE: %.10g\n", rmse))
cat(if (max(y) > min(y)) sprintf("R2: %.10g\n", r2) else "R2: undefined\n")

# --- summary
# Each weight's t test and 95% interval, and the F test of them all.
freedom <- length(y) - length(weights)
noise <- rmse * sqrt(length(y) / freedom)
# The noise moves each entry of z independently, and the level too.
moves <- cbind(c(1, numeric(length(w))) / sqrt(length(y)))
for (k in seq_along(z)) {
  moves <- cbind(moves, convert(c(-sum(means * back[, k]), back[, k])))
}
errors <- noise * apply(moves, 1, function(row) norm(cbind(row), "F"))
if (!intercept) errors <- errors[-1]
t_values <- weights / errors
p_values <- 2 * pt(-abs(t_values), freedom)
reach <- qt(0.975, freedom) * errors
cat("\nTerm\tWeight\tStd. error\tt\tp\t95% low\t95% high\n")
cat(sprintf(
  "%s\t%.10g\t%.10g\t%.10g\t%.10g\t%.10g\t%.10g\n",
  names(weights), weights, errors, t_values, p_values, weights - reach, weights + reach
), sep = "")
# Without an intercept, these compare the fit with 0 and not with the mean.
explained <- sum((z / noise)^2)
cat(sprintf("Adjusted R2\t%.10g\n", (explained - length(z)) / (explained + freedom)))
cat(sprintf("Residual s\t%.10g\n", noise))
if (length(z) > 0) {
  f <- explained / length(z)
  cat(sprintf("F\t%.10g\n", f))
  cat(sprintf("p of F\t%.10g\n", pf(f, length(z), freedom, lower.tail = FALSE)))
}
