<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/kernelscope/data">
    <file>breast-cancer.csv.gz</file>
    <file>diabetes.csv.gz</file>
    <file>digits.csv.gz</file>
    <file>iris.csv.gz</file>
    <file>wine.csv.gz</file>
  </gresource>
</gresources>
