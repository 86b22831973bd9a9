application_id = 'app.kernelscope.Kernelscope'
data_folder = get_option('datadir')

install_data(application_id + '.desktop', install_dir: data_folder / 'applications')
install_data(application_id + '.metainfo.xml', install_dir: data_folder / 'metainfo')
install_data(application_id + '.xml', install_dir: data_folder / 'mime/packages')
install_data(application_id + '.svg', install_dir: data_folder / 'icons/hicolor/scalable/apps')
install_data(application_id + '-symbolic.svg',
  install_dir: data_folder / 'icons/hicolor/symbolic/apps')

man_pages = []
foreach name, program : {'kernelscope': desktop_program, 'kernelscope-cli': cli_program}
  man_pages += custom_target(
    input: name + '.1.in',
    output: name + '.1',
    command: [find_program('make_man_page.py'), program, '@INPUT@', '@OUTPUT@'],
    depend_files: 'environment.man',
    install: true,
    install_dir: get_option('mandir') / 'man1')
endforeach

# Skipped under DESTDIR, where the package manager's triggers do it.
gnome.post_install(gtk_update_icon_cache: true, update_desktop_database: true,
  update_mime_database: true)

install_subdir(meson.project_source_root() / 'docs',
  strip_directory: true,
  install_dir: get_option('datadir') / 'kernelscope' / 'manual')
