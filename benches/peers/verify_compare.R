# Checks the R rows of `explain --compare` against prcomp, princomp and FactoMineR.
#
# usage: Rscript verify_compare.R PATH-TO-PCA-TUTOR

library(FactoMineR)
library(jsonlite)
program <- commandArgs(trailingOnly = TRUE)[1]

from_prcomp <- function(fit) list(fit$sdev, fit$rotation[, 1])
from_princomp <- function(fit) list(fit$sdev, fit$loadings[, 1])
from_factominer <- function(fit) list(fit$eig[, 1], fit$var$coord[, 1])
tools <- list(
  "R prcomp" = function(x) from_prcomp(prcomp(x)),
  "R prcomp(scale. = TRUE)" = function(x) from_prcomp(prcomp(x, scale. = TRUE)),
  "R princomp" = function(x) from_princomp(princomp(x)),
  "R princomp(cor = TRUE)" = function(x) from_princomp(princomp(x, cor = TRUE)),
  "FactoMineR PCA" = function(x) from_factominer(PCA(x, graph = FALSE))
)

check <- function(ours, table) {
  theirs <- tryCatch(tools[[ours$tool]](table), error = function(fault) NULL)
  stopifnot(is.null(theirs) == is.null(ours$values))
  if (is.null(theirs)) return()
  vector <- unlist(ours$first_vector)
  way <- if (ours$sign_fixed) 1 else sign(sum(vector * theirs[[2]]))
  stopifnot(max(abs(unlist(ours$values) - theirs[[1]])) < 1e-6 * theirs[[1]][1])
  stopifnot(max(abs(vector - way * theirs[[2]])) < 1e-8)
}

set.seed(1)
shapes <- rep(list(c(40, 5), c(9, 2), c(6, 5), c(4, 9), c(12, 3)), 20)
for (shape in shapes) {
  table <- matrix(rnorm(prod(shape)), shape[1]) %*% diag(runif(shape[2], 1, 50))
  text <- apply(table, 1, function(row) paste(sprintf("%.17g", row), collapse = ","))
  for (flag in c("", "--standardise")) {
    output <- system2(program, c("explain - --compare --format json", flag), input = text, stdout = TRUE, stderr = FALSE)
    for (ours in fromJSON(output, simplifyVector = FALSE)$comparison) {
      if (ours$tool %in% names(tools)) check(ours, table)
    }
  }
}
cat(length(shapes), "tables agree with prcomp, princomp and FactoMineR.\n")
