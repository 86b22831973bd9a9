<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/kernelscope/Kernelscope">
    <file>data-controls.ui</file>
    <file>import-view.ui</file>
    <file>panel-view.ui</file>
    <file>slider.ui</file>
    <file>widgets.css</file>
    <file>window.ui</file>
  </gresource>
</gresources>
