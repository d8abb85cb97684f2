lsncheck_library(checks
  SOURCES agreement.cpp codec_properties.cpp judge.cpp subjects.cpp counters.cpp
  USES lsncheck_faults)
lsncheck_test(checks SOURCES checks_test.cpp USES lsncheck_checks)
