project('kernelscope', 'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'])

cc = meson.get_compiler('c')
gnome = import('gnome')

add_project_arguments(
  '-D_DEFAULT_SOURCE',
  '-DKS_VERSION="@0@"'.format(meson.project_version()),
  '-DG_LOG_DOMAIN="Kernelscope"',
  # Debian 12's versions are both floor and ceiling, so newer systems build without warnings.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-fno-math-errno',
  cc.get_supported_arguments(
    '-Wno-unused-parameter', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes',
    '-Wformat=2', '-Wundef', '-Wvla', '-Wwrite-strings', '-Wpointer-arith', '-Wfloat-conversion'),
  language: 'c')

root_include = include_directories('.')

# Each layer is a static library that links only the ones before it.
subdir('engine')
subdir('datasets')
subdir('ui')
subdir('app')
subdir('docs')
if get_option('tests')
  subdir('tests')
endif
