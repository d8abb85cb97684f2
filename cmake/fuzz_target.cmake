set(LSNCHECK_FUZZ_ENGINE -fsanitize=fuzzer CACHE STRING "What links a fuzz target to its engine")

# lsncheck_fuzz_target(NAME [DICTIONARY file] USES target...) makes the program fuzz_NAME from
# targets/NAME.cpp, with its dictionary beside it as fuzz_NAME.dict, and a test that gives it a short
# seeded run.
function(lsncheck_fuzz_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DICTIONARY" "USES")
  add_executable(fuzz_${name} targets/${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${arg_USES} ${LSNCHECK_FUZZ_ENGINE})
  lsncheck_compile_options(fuzz_${name})
  if(arg_DICTIONARY)
    configure_file(dictionaries/${arg_DICTIONARY} fuzz_${name}.dict COPYONLY)
    set(dictionary -dict=fuzz_${name}.dict)
  endif()
  # libFuzzer writes into the first folder that it is given.
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/scratch/${name})
  add_test(NAME fuzz.${name}
           COMMAND fuzz_${name} -seed=1 -runs=1000 -timeout=30 -max_len=2048 ${dictionary}
                   scratch/${name} ${PROJECT_SOURCE_DIR}/corpus/${name})
endfunction()
