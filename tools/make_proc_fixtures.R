# Writes tests/metrics/proc/: made-up cases, and what R's pROC answers for them.
#
#     Rscript tools/make_proc_fixtures.R      (from the repository's root)
suppressMessages(library(pROC))
set.seed(1988)

# Two related models. Scores are whole numbers, so the file holds them exactly; fewer steps
# to a standard deviation make more ties.
make <- function(name, positives, negatives, skill_a, skill_b, steps) {
  y <- sample(rep(c(1, 0), c(positives, negatives)))
  shared <- rnorm(length(y))
  model <- function(skill) round(steps * (skill * y + 0.8 * shared + 0.6 * rnorm(length(y))))
  data.frame(set = name, y = y, a = model(skill_a), b = model(skill_b))
}

cases <- rbind(
  make("no_ties", 60, 70, 1.2, 0.8, 1e6),
  make("some_ties", 80, 50, 0.9, 1.3, 10),
  make("ratings", 70, 90, 1.4, 1.0, 1),
  make("rare", 6, 150, 1.5, 0.7, 100),
  make("small", 5, 6, 1.0, 0.5, 2),
  make("near_perfect", 25, 25, 3.0, 2.0, 100),
  make("below_chance", 40, 40, -0.8, 0.3, 5)
)

answers <- function(d) {
  curve <- function(s) roc(d$y, s, levels = c(0, 1), direction = "<", quiet = TRUE)
  a <- curve(d$a)
  test <- roc.test(a, curve(d$b), method = "delong", paired = TRUE)
  # pROC gives NA, with a warning, for a standardized area below the diagonal.
  partial <- function(max_fpr, correct) {
    suppressWarnings(auc(a, partial.auc = c(1, 1 - max_fpr), partial.auc.correct = correct))
  }
  values <- c(
    auc = auc(a), se = sqrt(var(a, method = "delong")),
    low_95 = ci.auc(a)[1], high_95 = ci.auc(a)[3],
    low_80 = ci.auc(a, conf.level = 0.8)[1], high_80 = ci.auc(a, conf.level = 0.8)[3],
    auc_b = unname(test$estimate[2]), z = unname(test$statistic), p_value = test$p.value,
    difference_low = test$conf.int[1], difference_high = test$conf.int[2],
    raw_10 = partial(0.1, FALSE), standardized_10 = partial(0.1, TRUE),
    raw_37 = partial(0.37, FALSE), standardized_37 = partial(0.37, TRUE)
  )
  data.frame(set = d$set[1], pROC = as.character(packageVersion("pROC")), t(values))
}

folder <- "tests/metrics/proc"
dir.create(folder, showWarnings = FALSE, recursive = TRUE)
write <- function(table, name) {
  write.csv(table, file.path(folder, name), row.names = FALSE, quote = FALSE)
}
write(cases, "cases.csv")
write(do.call(rbind, lapply(split(cases, cases$set), answers)), "answers.csv")
