target_sources(lsncheck PRIVATE
  live_table.cpp corpus.cpp corpus_report.cpp fuzz.cpp fuzz_report.cpp json_reports.cpp target_folder.cpp)
target_link_libraries(lsncheck PRIVATE lsncheck_campaign)

# These need the targets of the fuzz preset.
lsncheck_command_test(../tests/fuzzing/test_campaigns.py LONG)
lsncheck_command_test(../tests/fuzzing/test_corpus.py LONG)
lsncheck_command_test(../tests/fuzzing/test_findings.py LONG)
