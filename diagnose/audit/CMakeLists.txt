lsncheck_library(audit
  SOURCES audit.cpp coverage.cpp history_check.cpp journal.cpp order.cpp run_audit.cpp
          state_audit.cpp
  USES lsncheck_explain lsncheck_core)
