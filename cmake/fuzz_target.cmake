# lsncheck_fuzz_target(NAME USES target...) makes the program fuzz_NAME from targets/NAME.cpp, and a
# test that gives it a short seeded run.
function(lsncheck_fuzz_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  add_executable(fuzz_${name} targets/${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${arg_USES} -fsanitize=fuzzer)
  lsncheck_compile_options(fuzz_${name})
  # libFuzzer writes into the first folder that it is given.
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/scratch/${name})
  add_test(NAME fuzz.${name}
           COMMAND fuzz_${name} -seed=1 -runs=10000 -timeout=30 -max_len=2048
                   -dict=${CMAKE_CURRENT_SOURCE_DIR}/dictionaries/state-string.dict
                   scratch/${name} ${PROJECT_SOURCE_DIR}/corpus/${name})
endfunction()
