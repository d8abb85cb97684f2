add_subdirectory(import)
add_subdirectory(explain)
add_subdirectory(audit)

if(LSNCHECK_TESTS AND NOT LSNCHECK_FUZZ)
  find_package(rapidcheck REQUIRED)
endif()
lsncheck_test(diagnose
  SOURCES diagnose_test.cpp
  USES lsncheck_audit lsncheck_subjects rapidcheck)
set_source_files_properties(diagnose_test.cpp PROPERTIES
  COMPILE_DEFINITIONS HISTORY_CORPUS="${PROJECT_SOURCE_DIR}/corpus/history")
