# No GTK: the tests run every step without a window.
lessons = declare_dependency(
  link_with: static_library('lessons',
    'lesson.c',
    'step.c',
    gnome.compile_resources('lesson-resources', 'bundled/lessons.gresource.xml',
      source_dir: 'bundled',
      c_name: 'ks_lessons'),
    dependencies: [experiments, workspace]),
  dependencies: [experiments, workspace])
