find_package(CLI11 REQUIRED)

add_executable(lsncheck
  check.cpp command.cpp explore.cpp faults.cpp judging.cpp locations.cpp main.cpp merge.cpp
  options.cpp replay.cpp serve.cpp step.cpp)
target_link_libraries(lsncheck PRIVATE lsncheck_report lsncheck_outside CLI11::CLI11)
set_target_properties(lsncheck PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
lsncheck_compile_options(lsncheck)
add_subdirectory(fuzzing)
set_source_files_properties(command.cpp PROPERTIES
  COMPILE_DEFINITIONS LSNCHECK_VERSION="${PROJECT_VERSION}")

add_subdirectory(diagnose)
add_subdirectory(tests)
