<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/kernelscope/lessons">
    <file>01-variance.kslesson</file>
    <file>02-kernels.kslesson</file>
    <file>03-overfitting.kslesson</file>
  </gresource>
</gresources>
