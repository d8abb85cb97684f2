target_sources(lsncheck PRIVATE
  audit.cpp audit_page.cpp audit_text.cpp explain.cpp explain_text.cpp json.cpp layout.cpp
  options.cpp)
target_link_libraries(lsncheck PRIVATE lsncheck_diagnose)
lsncheck_embed(lsncheck audit.mustache)
# Reports are written once a run, and the JSON library is slow to optimize.
set_source_files_properties(audit_page.cpp json.cpp TARGET_DIRECTORY lsncheck
                            PROPERTIES COMPILE_OPTIONS -O0)

lsncheck_command_test(../tests/diagnose/test_audit.py)
lsncheck_command_test(../tests/diagnose/test_audit_files.py)
lsncheck_command_test(../tests/diagnose/test_audit_reports.py)
lsncheck_command_test(../tests/diagnose/test_explain.py)
