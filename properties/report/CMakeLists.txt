lsncheck_library(report
  SOURCES COLD
          matrix.cpp merged.cpp outcome_json.cpp outcome_junit.cpp outcome_page.cpp
          outcome_summary.cpp outcome_text.cpp summary.cpp timeline.cpp
  USES lsncheck_engines lsncheck_output)
lsncheck_embed(lsncheck_report outcome.mustache)
lsncheck_test(report SOURCES report_test.cpp USES lsncheck_report)
