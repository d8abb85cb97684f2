include(${PROJECT_SOURCE_DIR}/cmake/fuzz_target.cmake)

lsncheck_library(fuzz_adapter SOURCES adapter.cpp feedback.cpp mutators.cpp USES lsncheck_checks)
lsncheck_library(fuzz_own_subject SOURCES own_subject.cpp USES lsncheck_checks)

foreach(name codec state step world)
  lsncheck_fuzz_target(${name} USES lsncheck_fuzz_adapter lsncheck_fuzz_own_subject)
endforeach()
