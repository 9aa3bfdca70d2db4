# The sections that an R script has for LWR alone. See basis.py for the format.

# --- one input
tau <- TAU
spread <- 1
rounding <- 0  # any two different x settle a slope

# --- several inputs
tau <- TAU
# Distances are in standard deviations, dividing by N.
spread <- apply(X, 2, function(x) if (max(x) > min(x)) sqrt(mean((x - mean(x))^2)) else 1)
rounding <- 1e-11  # a point this near to a line or a plane is on it

# --- lwr
# The least-squares line at the query, under weights exp(-distance^2 / 2 tau^2).
#
# Far from the data those weights underflow to 0, yet they still settle the slopes. So
# each slope is fitted with weights relative to the nearest point that bears on it.
local_fit <- function(query) {
  squares <- colSums(((t(X) - query) / spread)^2)
  near <- order(squares)
  squares <- squares[near]
  # Measure from the nearest point. The query rides along as a last row of no weight.
  rest <- t((t(rbind(X[near, , drop = FALSE], query)) - X[near[1], ]) / spread)
  last <- nrow(rest)

  # Columns for y, the intercept, and each new direction that a point brings.
  columns <- cbind(c(y[near] - y[near[1]], 0), 1)
  for (input in seq_len(ncol(X))) {
    lengths <- sqrt(rowSums(rest^2))[-last]
    if (max(lengths) <= rounding) break
    first <- which.max(lengths > rounding)
    rest[seq_len(first - 1), ] <- 0
    direction <- rest[first, ] / lengths[first]
    along <- drop(rest %*% direction)
    columns <- cbind(columns, along)
    rest <- rest - outer(along, direction)
  }

  # Regress each column out of y and of the other columns (Gram-Schmidt).
  for (j in ncol(columns):2) {
    column <- columns[, j]
    excess <- pmax(squares - squares[which.max(column != 0)], 0)
    weighted <- c(exp(-excess / tau / tau / 2), 0) * column
    slopes <- colSums(weighted * columns) / sum(weighted * column)
    columns <- columns - outer(column, slopes)
  }
  y[near[1]] - columns[[last, 1]]
}

predict <- function(X) apply(X, 1, local_fit)
