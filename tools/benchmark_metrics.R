# Times pROC for benchmark_metrics.py. Each line of input is "WORK CASES FILE", where FILE holds
# the labels and two models' scores as doubles; each line of output is "SECONDS ANSWER".
suppressMessages(library(pROC))

curve <- function(y, s) roc(y, s, levels = c(0, 1), direction = "<", quiet = TRUE)
works <- list(
  delong = function(y, a, b) ci.auc(curve(y, a), method = "delong")[1],
  bootstrap = function(y, a, b) {
    ci.auc(curve(y, a), method = "bootstrap", boot.n = 2000, progress = "none")[1]
  },
  compare = function(y, a, b) {
    roc.test(curve(y, a), curve(y, b), method = "delong", paired = TRUE)$statistic
  }
)

set.seed(0)
input <- file("stdin", open = "r")
cat(as.character(packageVersion("pROC")), "\n")
flush(stdout())
while (length(request <- scan(input, "", nlines = 1, sep = "\t", quote = "", quiet = TRUE))) {
  data <- matrix(readBin(request[3], "double", 3 * as.integer(request[2])), ncol = 3)
  y <- data[, 1]
  a <- data[, 2]
  b <- data[, 3]
  start <- Sys.time()
  answer <- works[[request[1]]](y, a, b)
  cat(sprintf("%.9f %.17g\n", as.numeric(Sys.time() - start, units = "secs"), answer))
  flush(stdout())
}
