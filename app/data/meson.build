application_id = 'app.kernelscope.Kernelscope'
data_folder = get_option('datadir')

install_data(application_id + '.desktop', install_dir: data_folder / 'applications')
install_data(application_id + '.metainfo.xml', install_dir: data_folder / 'metainfo')
install_data(application_id + '.xml', install_dir: data_folder / 'mime/packages')
install_data(application_id + '.svg', install_dir: data_folder / 'icons/hicolor/scalable/apps')
install_data(application_id + '-symbolic.svg',
  install_dir: data_folder / 'icons/hicolor/symbolic/apps')

install_data(application_id + '.gschema.xml', install_dir: data_folder / 'glib-2.0/schemas')
schemas = gnome.compile_schemas(build_by_default: true,
  depend_files: application_id + '.gschema.xml')

# They come from each program's --help, which a cross build cannot run.
man_pages = []
foreach name, program : {'kernelscope': desktop_program, 'kernelscope-cli': cli_program}
  man_pages += custom_target(
    input: name + '.1.in',
    output: name + '.1',
    command: [find_program('make_man_page.py'), program, '@INPUT@', '@OUTPUT@'],
    depend_files: 'environment.man',
    build_by_default: not meson.is_cross_build(),
    install: not meson.is_cross_build(),
    install_dir: get_option('mandir') / 'man1')
endforeach

# Skipped under DESTDIR, where the package manager's triggers do it.
gnome.post_install(gtk_update_icon_cache: true, update_desktop_database: true,
  update_mime_database: true, glib_compile_schemas: true)

