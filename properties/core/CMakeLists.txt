lsncheck_library(core SOURCES calendar.cpp lsn.cpp summary.cpp time.cpp USES lsncheck_support)

if(NOT LSNCHECK_FUZZ)
  find_package(Threads REQUIRED)
  find_package(rapidcheck REQUIRED)
  lsncheck_library(runs
    SOURCES COLD case_loop.cpp merge.cpp
    USES lsncheck_core
    USES_PRIVATELY Threads::Threads lsncheck_output)
  lsncheck_test(core SOURCES core_test.cpp USES lsncheck_runs rapidcheck)
endif()
