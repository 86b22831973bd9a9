<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/kernelscope/Kernelscope">
    <file alias="data-controls.ui">sidebar/data-controls.ui</file>
    <file alias="import-view.ui">opening/import-view.ui</file>
    <file alias="lesson-pane.ui">lessons/lesson-pane.ui</file>
    <file alias="panel-stage.ui">panels/panel-stage.ui</file>
    <file alias="panel-view.ui">panels/panel-view.ui</file>
    <file alias="slider.ui">panels/slider.ui</file>
    <file>widgets.css</file>
    <file alias="window.ui">window/window.ui</file>
    <file alias="main-menu.ui">window/main-menu.ui</file>
  </gresource>
  <gresource prefix="/app/kernelscope/Kernelscope/icons/scalable/actions">
    <file alias="ks-box-symbolic.svg">icons/ks-box-symbolic.svg</file>
    <file alias="ks-lasso-symbolic.svg">icons/ks-lasso-symbolic.svg</file>
    <file alias="ks-pan-symbolic.svg">icons/ks-pan-symbolic.svg</file>
  </gresource>
</gresources>
