#!/usr/bin/env bash
# Writes, into the working folder, the files that the manual's commands take for the reader's own.
set -euo pipefail

echo '{"version": 2, "view": {"data": "wine", "panels": ["pca", "lda"]}}' >study.kscope

# 300 genes in 60 cells of three types. Each type has 20 genes of its own.
awk 'BEGIN {
  print "cell,cell_type,n_genes" >"samples.csv"
  printf "gene"
  for (cell = 1; cell <= 60; cell++) {
    printf "\tcell%d", cell
    print "cell" cell ",type" cell % 3 "," 180 + 2 * cell >"samples.csv"
  }
  for (gene = 1; gene <= 300; gene++) {
    printf "\nGENE%d", gene
    for (cell = 1; cell <= 60; cell++)
      printf "\t%d", -log(1 - rand()) * (int(gene / 20) == cell % 3 ? 30 : gene % 4 + 0.5)
  }
  print ""
}' >counts.tsv

folder=filtered_feature_bc_matrix
mkdir "$folder"
head -n 1 counts.tsv | cut -f 2- | tr '\t' '\n' >"$folder/barcodes.tsv"
awk 'NR > 1 { print $1 "\t" $1 }' counts.tsv >"$folder/genes.tsv"
awk 'NR == 1 { print "%%MatrixMarket matrix coordinate integer general\n300 60 18000" }
  NR > 1 { for (cell = 2; cell <= NF; cell++) print NR - 1, cell - 1, $cell }' counts.tsv \
  >"$folder/matrix.mtx"

kernelscope-cli export counts.tsv --labels samples.csv --method pca --output pbmc.h5ad
