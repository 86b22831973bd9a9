datasets_dependencies = [engine, dependency('gio-2.0', include_type: 'system')]

datasets_sources = files(
  'catalogue/bundled.c',
  'catalogue/catalogue.c',
  'catalogue/fashion.c',
  'catalogue/generators.c',
  'catalogue/newsgroups.c',
  'catalogue/package.c',
  'catalogue/usps.c',
  'dataset.c',
  'download.c',
  'join.c',
  'load.c',
  'monitor.c',
  'option-list.c',
  'options.c',
  'preparation/features.c',
  'preparation/labels.c',
  'preparation/prepare.c',
  'preparation/rows.c',
  'preparation/scale.c',
  'preparation/vocabulary.c',
  'readers/cell.c',
  'readers/csv.c',
  'readers/idx-file.c',
  'readers/input.c',
  'readers/layout.c',
  'readers/reader.c',
  'readers/roles.c',
  'readers/table.c',
  'readers/tokeniser.c',
  'text.c',
  'words.c',
  'writers/embedding.c',
)
datasets_sources += gnome.compile_resources('bundled-resources', 'bundled/bundled.gresource.xml',
  source_dir: 'bundled',
  c_name: 'ks_bundled')

datasets = declare_dependency(
  link_with: static_library('datasets', datasets_sources,
    dependencies: [
      datasets_dependencies,
      dependency('libarchive', include_type: 'system'),
      dependency('libsoup-3.0', include_type: 'system'),
      cc.find_library('csv', has_headers: 'csv.h'),
    ]),
  dependencies: datasets_dependencies)
