if(NOT LSNCHECK_TESTS)
  return()
endif()

lsncheck_command_test(test_adapter.py LONG)

# The example is a project of its own. This target is for the linter, and takes the C compiler that
# goes with the C++ one, since a machine that has clang-19 need not have `cc`.
if(NOT CMAKE_C_COMPILER AND CMAKE_CXX_COMPILER MATCHES "g\\+\\+[^/]*$")
  string(REGEX REPLACE "clang\\+\\+([^/]*)$" "clang\\1" CMAKE_C_COMPILER ${CMAKE_CXX_COMPILER})
  string(REGEX REPLACE "g\\+\\+([^/]*)$" "gcc\\1" CMAKE_C_COMPILER ${CMAKE_C_COMPILER})
endif()
enable_language(C)
set(example ${PROJECT_SOURCE_DIR}/examples/adapter)
add_library(adapter_example OBJECT EXCLUDE_FROM_ALL
  ${example}/adapter.c ${example}/codec.c ${example}/machine.c varied_adapter.cpp)
target_include_directories(adapter_example PRIVATE ${example})
target_link_libraries(adapter_example PRIVATE lsncheck_adapter_header)
lsncheck_compile_options(adapter_example)
