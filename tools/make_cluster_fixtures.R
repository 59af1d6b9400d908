# Writes tests/metrics/proc/clustered.csv: what an independent implementation of Obuchowski (1997)
# answers for the made-up cases there. It is R/doAUCcluster.R of github.com/DIDSR/mitoticFigureCounts.
#
#     Rscript tools/make_cluster_fixtures.R PATH_OF_doAUCcluster.R      (from the repository's root)
source(commandArgs(trailingOnly = TRUE)[1])
folder <- "tests/metrics/proc"
cases <- read.csv(file.path(folder, "cases.csv"))

answers <- function(d, classes) {
  # Clusters of uneven size. test_clusters.py makes the same ones.
  cluster <- floor(sqrt(3 * (seq_len(nrow(d)) - 1)))
  if (classes == "one") cluster <- 2 * cluster + d$y
  found <- doAUCcluster(d$a, d$b, response = d$y, clusterID = cluster)
  data.frame(set = d$set[1], classes, se = found$auc.se.A, gap_se = found$auc.se.AminusB)
}

sets <- split(cases, cases$set)
table <- do.call(rbind, c(lapply(sets, answers, "one"), lapply(sets, answers, "both")))
write.csv(table, file.path(folder, "clustered.csv"), row.names = FALSE, quote = FALSE)
