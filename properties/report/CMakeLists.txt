lsncheck_library(report
  SOURCES matrix.cpp merged.cpp outcome_json.cpp outcome_junit.cpp outcome_page.cpp
          outcome_text.cpp outcome_summary.cpp timeline.cpp
  USES lsncheck_engines lsncheck_output)
lsncheck_embed(lsncheck_report outcome.mustache)
