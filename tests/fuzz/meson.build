fuzz_sources = files('data.c', 'model.c', 'sound.c', 'targets.c')
fuzz_links = [study, dependency('libarchive', include_type: 'system')]
test_programs += {'fuzz': {'sources': fuzz_sources + files('test-fuzz.c'), 'links': fuzz_links}}

# ./dev fuzz sets up the build that has libFuzzer's instrumentation.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable('fuzzer', 'fuzzer.c', fuzz_sources,
    dependencies: fuzz_links,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false)
endif
