test_programs += {'manual': {
  'sources': files('test-manual.c'),
  'links': window_support,
  'depends': [cli_program, manual],
}}
