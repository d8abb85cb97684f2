# The fuzz targets link this one, and so it has nothing of RapidCheck.
lsncheck_library(decoders
  SOURCES draw_calls.cpp draw_events.cpp draw_strings.cpp fuzz_inputs.cpp
  USES lsncheck_subjects)

if(NOT LSNCHECK_FUZZ)
  find_package(rapidcheck REQUIRED)
  lsncheck_library(generators
    SOURCES generators.cpp shrinks.cpp
    USES lsncheck_decoders rapidcheck)
endif()
