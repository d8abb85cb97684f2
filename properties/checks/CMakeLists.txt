lsncheck_library(checks
  SOURCES agreement.cpp codec_properties.cpp draw_calls.cpp draw_events.cpp draw_strings.cpp
          fuzz_inputs.cpp judge.cpp lineup.cpp reach.cpp
  USES lsncheck_faults)
lsncheck_test(checks SOURCES checks_test.cpp USES lsncheck_checks)
