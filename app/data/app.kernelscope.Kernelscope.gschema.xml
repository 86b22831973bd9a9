<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="app.kernelscope.Kernelscope" path="/app/kernelscope/Kernelscope/">
    <key name="window-size" type="(ii)">
      <default>(1280, 720)</default>
      <summary>The width and height of the window that was last closed</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether that window was maximised</summary>
    </key>
  </schema>
</schemalist>
