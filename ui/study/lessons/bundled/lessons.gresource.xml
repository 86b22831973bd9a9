<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/kernelscope/lessons">
    <file>01-variance.kslesson</file>
    <file>02-kernels.kslesson</file>
    <file>03-overfitting.kslesson</file>
    <file>04-dependence.kslesson</file>
    <file>05-bound.kslesson</file>
    <file>06-family.kslesson</file>
    <file>07-forces.kslesson</file>
    <file>08-sparse-features.kslesson</file>
    <file>09-comparisons.kslesson</file>
  </gresource>
</gresources>
