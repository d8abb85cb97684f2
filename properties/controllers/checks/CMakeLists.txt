lsncheck_library(checks
  SOURCES agreement.cpp codec_properties.cpp counters.cpp fitting.cpp judge.cpp subjects.cpp
  USES lsncheck_faults)
lsncheck_test(checks SOURCES checks_test.cpp USES lsncheck_checks)
