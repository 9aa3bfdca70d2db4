# The sections that an R script has for nearest neighbours. See basis.py for the format.

# --- neighbours on one input
k <- NEAREST

# Each point's distance, and how far from the k-th a distance can be and tie with it.
measure <- function(query) {
  # Beyond the points, the neighbours stay the same.
  at <- min(max(query[[1]], min(X)), max(X))
  distances <- abs(X[, 1] - at)
  last <- sort(distances)[[k]]
  # 0.1 and 0.3 are equally far from 0.2, though not once they are rounded to binary.
  rounding <- min(2 * .Machine$double.eps * (abs(at) + last), 1e-6 * last)
  list(distances = distances, rounding = rounding)
}

# --- neighbours on several inputs
k <- NEAREST
# Distances are in standard deviations, dividing by N.
spread <- apply(X, 2, function(x) if (max(x) > min(x)) sqrt(mean((x - mean(x))^2)) else 1)

# Each point's squared distance, and how far from the k-th it can be and tie with it.
measure <- function(query) {
  squares <- colSums(((t(X) - query) / spread)^2)
  list(distances = squares, rounding = 1e-11 * sort(squares)[[k]])
}

# --- neighbours
# The mean y of the k nearest. Points that tie for the last places share them equally.
local_mean <- function(query) {
  measured <- measure(query)
  gaps <- measured$distances - sort(measured$distances)[[k]]
  inner <- gaps < -measured$rounding
  tied <- abs(gaps) <= measured$rounding
  (sum(y[inner]) + (k - sum(inner)) * mean(y[tied])) / k
}

predict <- function(X) apply(X, 1, local_mean)
