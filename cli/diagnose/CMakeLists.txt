target_sources(lsncheck PRIVATE
  audit.cpp audit_page.cpp audit_text.cpp explain.cpp explain_text.cpp json.cpp layout.cpp
  options.cpp)
target_link_libraries(lsncheck PRIVATE lsncheck_audit)
lsncheck_embed(lsncheck audit.mustache)

lsncheck_command_test(../tests/diagnose/test_audit.py)
lsncheck_command_test(../tests/diagnose/test_audit_files.py)
lsncheck_command_test(../tests/diagnose/test_audit_reports.py)
lsncheck_command_test(../tests/diagnose/test_explain.py)
