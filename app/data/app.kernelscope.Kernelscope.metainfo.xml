<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.kernelscope.Kernelscope</id>
  <!-- AppStream demands free terms for this file. They do not extend to the program. -->
  <metadata_license>CC0-1.0</metadata_license>
  <name>Kernelscope</name>
  <summary>See high-dimensional data</summary>
  <description>
    <p>
      Kernelscope draws a table, an array or a folder of texts or images in two dimensions, by
      several methods side by side. Sliders move each picture as you drag. Rows held out of every
      fit are drawn hollow and scored, so overfitting shows.
    </p>
    <ul>
      <li>PCA, supervised PCA, kernel supervised PCA, UKDR, t-SNE, UMAP and more</li>
      <li>Selections linked across the plots, and an inspector for each row</li>
      <li>Guided lessons and live experiments, for a lecture or a student alone</li>
      <li>Figures as PNG, SVG or PDF, and a command line that needs no display</li>
    </ul>
  </description>
  <launchable type="desktop-id">app.kernelscope.Kernelscope.desktop</launchable>
  <provides>
    <binary>kernelscope</binary>
    <binary>kernelscope-cli</binary>
    <mediatype>application/x-kernelscope-workspace</mediatype>
    <mediatype>application/x-kernelscope-lesson</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
