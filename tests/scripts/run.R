# Run the scripts 0.R, 1.R, ... of a folder, and predict at 0.txt, 1.txt, ...

options(warn = 2)
arguments <- commandArgs(trailingOnly = TRUE)
for (number in seq_len(as.integer(arguments[2])) - 1) {
  cat("===\n")
  stem <- file.path(arguments[1], number)
  tryCatch({
    script <- new.env(parent = parent.env(globalenv()))
    source(paste0(stem, ".R"), local = script)
    at <- matrix(scan(paste0(stem, ".txt"), quiet = TRUE), ncol = ncol(script$X))
    cat(sprintf("prediction: %.17g\n", script$predict(at)), sep = "")
  }, error = function(error) cat("failed:", conditionMessage(error), "\n"))
}
