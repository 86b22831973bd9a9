<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/kernelscope/Kernelscope/icons/scalable/apps">
    <file>app.kernelscope.Kernelscope.svg</file>
    <file>app.kernelscope.Kernelscope-symbolic.svg</file>
  </gresource>
</gresources>
