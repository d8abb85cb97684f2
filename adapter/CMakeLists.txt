# The libraries that lsncheck_add_tests links with a team's code. Each is built once and without
# instrumentation, so a team compiles only its own sources.
find_package(GTest REQUIRED)

add_library(lsncheck_adapter_header INTERFACE)
target_include_directories(lsncheck_adapter_header
  INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

lsncheck_library(linked
  SOURCES linked_codec.cpp linked_subjects.cpp linked_machine.cpp
  USES lsncheck_adapter_header lsncheck_checks lsncheck_support)
lsncheck_library(parts SOURCES COLD parts.cpp reporting.cpp USES lsncheck_linked lsncheck_report)
lsncheck_library(gate_main SOURCES COLD gate_main.cpp USES_PRIVATELY lsncheck_parts GTest::gtest)
lsncheck_library(replay_main SOURCES COLD replay_main.cpp USES_PRIVATELY lsncheck_parts)
set(entries adapter_header gate_main replay_main)

foreach(name codec state step world)
  lsncheck_library(fuzz_${name}_main
    SOURCES ${PROJECT_SOURCE_DIR}/fuzz/targets/${name}.cpp
    USES_PRIVATELY lsncheck_fuzz_entry lsncheck_fuzz_linked_subject)
  list(APPEND entries fuzz_${name}_main)
endforeach()
lsncheck_library(fuzz_linked_subject SOURCES fuzz_subject.cpp USES_PRIVATELY lsncheck_linked)
# It takes the headers of lsncheck_fuzz_entry without linking it, since it must follow it on a link line.
target_include_directories(lsncheck_fuzz_linked_subject
  PRIVATE $<TARGET_PROPERTY:lsncheck_fuzz_entry,INTERFACE_INCLUDE_DIRECTORIES>)

foreach(entry IN LISTS entries)
  add_library(lsncheck::${entry} ALIAS lsncheck_${entry})
  set_property(GLOBAL APPEND PROPERTY LSNCHECK_PACKAGE_ENTRIES lsncheck_${entry})
endforeach()

include(cmake/add_tests.cmake)
set_property(GLOBAL PROPERTY LSNCHECK_DATA ${PROJECT_SOURCE_DIR})

add_subdirectory(tests)
