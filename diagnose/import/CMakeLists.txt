find_library(CSV_LIBRARY csv REQUIRED)

lsncheck_library(import
  SOURCES columns.cpp history.cpp lsn_text.cpp state_text.cpp table.cpp times.cpp transition.cpp
  USES cdcstate::cdcstate lsncheck_support
  USES_PRIVATELY ${CSV_LIBRARY})
