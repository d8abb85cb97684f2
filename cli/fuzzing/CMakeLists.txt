target_sources(lsncheck PRIVATE
  board.cpp corpus.cpp corpus_report.cpp fuzz.cpp fuzz_report.cpp json_reports.cpp target_folder.cpp)
target_link_libraries(lsncheck PRIVATE lsncheck_campaign)
