# Outside Debian, OpenBLAS has LAPACKE in it.
openblas = dependency('openblas', include_type: 'system')
has_lapacke = cc.has_function('LAPACKE_dsyevd', dependencies: openblas)
engine_dependencies = [
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  openblas,
  dependency('lapacke', include_type: 'system', required: not has_lapacke),
  dependency('threads'),
  cc.find_library('m'),
]

engine_sources = []
simd_sources = []
subdir('core')
subdir('routines')
subdir('methods')
subdir('theory')
subdir('scores')
subdir('prediction')
subdir('groups')
subdir('runner')

# Each *-simd.c file is compiled once an instruction set; core/simd.h chooses at run time.
simd_levels = {'portable': ['-DKS_LANES=4']}
if host_machine.cpu_family() == 'x86_64'
  simd_levels += {
    'avx2': ['-DKS_LANES=8', '-mavx2', '-mfma', '-mpopcnt'],
    'avx512': ['-DKS_LANES=16', '-mavx512f', '-mavx512dq', '-mfma', '-mpopcnt'],
  }
endif
simd_libraries = []
foreach level, flags : simd_levels
  simd_libraries += static_library('simd-' + level, simd_sources,
    c_args: flags + ['-DKS_SIMD_SUFFIX=' + level, '-ffp-contract=fast'],
    include_directories: root_include,
    dependencies: engine_dependencies)
endforeach

engine = declare_dependency(
  link_with: static_library('engine', engine_sources,
    link_whole: simd_libraries,
    include_directories: root_include,
    dependencies: engine_dependencies),
  include_directories: root_include,
  dependencies: engine_dependencies)
