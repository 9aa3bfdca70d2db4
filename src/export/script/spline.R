# The sections that an R script has for splines and chosen centres. See basis.py for the format.

# --- spline
# A column for each B-spline, by the Cox-de Boor recurrence.
#
# The first and last knots are the domain's ends. The outer pieces go on beyond them.
b_splines <- function(x, knots, degree) {
  t <- c(rep(knots[1], degree), knots, rep(knots[length(knots)], degree))
  piece <- degree + 1 + findInterval(x, knots[-c(1, length(knots))])
  B <- 1 * outer(piece, seq_len(length(t) - 1), "==")
  for (d in seq_len(degree)) {
    reach <- diff(t, lag = d)
    reach[reach == 0] <- Inf
    passed <- B * outer(x, head(t, -d), "-") / rep(reach, each = length(x))
    B <- passed[, -ncol(B), drop = FALSE] + (B - passed)[, -1, drop = FALSE]
  }
  B
}

# All the B-splines but the first, since they add up to 1.
#
# Each idle knot, such as one outside the domain, has a column of zeros.
spline <- function(x, knots, degree, natural, idle) {
  if (natural && length(knots) == 2) {
    B <- b_splines(x, knots, 1)
  } else if (natural) {
    B <- b_splines(pmin(pmax(x, min(knots)), max(knots)), knots, 3)
    # Each turn treats one end, and then reverses the order.
    for (turn in 1:2) {
      near <- knots[2] - knots[1]
      far <- knots[3] - knots[1]
      # Beyond this end, follow the tangent.
      rise <- 3 * pmin((x - knots[1]) / near, 0)
      B[, 1:2] <- B[, 1:2] + outer(rise, c(-1, 1))
      # Share the second B-spline between its neighbours, so neither curves at the end.
      B[, c(1, 3)] <- B[, c(1, 3)] + outer(B[, 2], c(far, near) / (near + far))
      B <- B[, rev(seq_len(ncol(B))[-2]), drop = FALSE]
      knots <- rev(knots)
    }
  } else {
    B <- b_splines(x, knots, degree)
  }
  cbind(B[, -1, drop = FALSE], matrix(0, length(x), idle))
}

# --- shifted to centres
# z = (x - centre) / width, in a column for each centre.
shifted <- function(x, centres, width) outer(x, centres, "-") / width
