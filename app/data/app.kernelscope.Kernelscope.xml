<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-kernelscope-workspace">
    <comment>Kernelscope workspace</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.kernelscope.Kernelscope"/>
    <glob pattern="*.kscope"/>
  </mime-type>
  <mime-type type="application/x-kernelscope-lesson">
    <comment>Kernelscope lesson</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.kernelscope.Kernelscope"/>
    <glob pattern="*.kslesson"/>
  </mime-type>
  <mime-type type="application/x-kernelscope-model">
    <comment>Kernelscope model</comment>
    <sub-class-of type="application/zip"/>
    <icon name="app.kernelscope.Kernelscope"/>
    <glob pattern="*.ksmodel"/>
  </mime-type>
</mime-info>
