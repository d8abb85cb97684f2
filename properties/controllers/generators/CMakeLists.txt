# The fuzz targets link these two, and so they have nothing of RapidCheck.
lsncheck_library(rules
  SOURCES profile.cpp rules_calls.cpp rules_strings.cpp typing.cpp
  USES lsncheck_subjects)
lsncheck_library(decoders SOURCES COLD fuzz_inputs.cpp USES lsncheck_rules)

if(NOT LSNCHECK_FUZZ)
  find_package(rapidcheck REQUIRED)
  lsncheck_library(generators
    SOURCES cases.cpp gen.cpp show.cpp trace_shrinks.cpp value_shrinks.cpp
    USES lsncheck_rules rapidcheck)
  lsncheck_test(generators SOURCES generators_test.cpp USES lsncheck_generators)
endif()
