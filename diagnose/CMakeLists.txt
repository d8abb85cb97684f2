find_library(CSV_LIBRARY csv REQUIRED)

lsncheck_library(diagnose
  SOURCES audit.cpp columns.cpp coverage.cpp explain.cpp history.cpp history_check.cpp journal.cpp
          lsn_text.cpp order.cpp run_audit.cpp sql.cpp state_audit.cpp state_text.cpp table.cpp
          times.cpp transition.cpp
  USES cdcstate::cdcstate lsncheck_support
  USES_PRIVATELY ${CSV_LIBRARY})

if(LSNCHECK_TESTS AND NOT LSNCHECK_FUZZ)
  find_package(rapidcheck REQUIRED)
endif()
lsncheck_test(diagnose
  SOURCES diagnose_test.cpp
  USES lsncheck_diagnose lsncheck_subjects rapidcheck)
set_source_files_properties(diagnose_test.cpp PROPERTIES
  COMPILE_DEFINITIONS HISTORY_CORPUS="${PROJECT_SOURCE_DIR}/corpus/history")
