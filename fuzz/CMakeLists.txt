lsncheck_library(fuzz_adapter SOURCES adapter.cpp USES lsncheck_checks)

foreach(name codec state step world)
  lsncheck_fuzz_target(${name} USES lsncheck_fuzz_adapter)
endforeach()
