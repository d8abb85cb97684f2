# What <lsncheck/properties.hpp> gives to other teams. The project's own properties use it too.
lsncheck_library(properties SOURCES COLD run_trace.cpp USES lsncheck_outside lsncheck_report)
target_include_directories(lsncheck_properties
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
add_library(lsncheck::properties ALIAS lsncheck_properties)
set_property(GLOBAL APPEND PROPERTY LSNCHECK_PACKAGE_ENTRIES lsncheck_properties)

lsncheck_test(properties
  SOURCES agreement_test.cpp codec_test.cpp state_test.cpp
  USES lsncheck_properties cdcstate::cdcstate)

if(LSNCHECK_TESTS)
  # The example is a project of its own. This target is for the linter.
  add_library(properties_example OBJECT EXCLUDE_FROM_ALL
    ${PROJECT_SOURCE_DIR}/examples/properties/batches_test.cpp)
  target_link_libraries(properties_example PRIVATE lsncheck_properties GTest::gtest)
  lsncheck_compile_options(properties_example)
endif()
