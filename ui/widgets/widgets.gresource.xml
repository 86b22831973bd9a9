<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/kernelscope/Kernelscope">
    <file>data-controls.ui</file>
    <file>import-view.ui</file>
    <file>lesson-pane.ui</file>
    <file>panel-stage.ui</file>
    <file>panel-view.ui</file>
    <file>slider.ui</file>
    <file>widgets.css</file>
    <file>window.ui</file>
    <file>main-menu.ui</file>
  </gresource>
  <gresource prefix="/app/kernelscope/Kernelscope/icons/scalable/actions">
    <file alias="ks-box-symbolic.svg">icons/ks-box-symbolic.svg</file>
    <file alias="ks-lasso-symbolic.svg">icons/ks-lasso-symbolic.svg</file>
    <file alias="ks-pan-symbolic.svg">icons/ks-pan-symbolic.svg</file>
  </gresource>
</gresources>
