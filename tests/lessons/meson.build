claims = declare_dependency(
  link_with: static_library('claims', 'claims.c', 'pictures.c', dependencies: [support, study],
    build_by_default: false),
  dependencies: study)
test_programs += {'lesson-format': {'sources': files('test-format.c'), 'links': claims}}
test_programs += {'lesson-bundled': {'sources': files('test-bundled.c'), 'links': claims}}
foreach name : [
  'lesson-01',
  'lesson-02',
  'lesson-03',
  'lesson-04',
  'lesson-05',
  'lesson-06',
  'lesson-07',
  'lesson-08',
  'lesson-09',
]
  test_programs += {name: {'sources': files('test-' + name + '.c'), 'links': claims}}
endforeach
