# lsncheck_add_tests(NAME [CODEC] [MACHINE] SOURCES file...
#                    [INCLUDE_DIRECTORIES folder...] [DEFINITIONS definition...]
#                    [LIBRARIES library...] [CORPUS path...]
#                    [SEED number] [CASES number] [FUZZ_RUNS number] [NO_FUZZ])
#
# Builds the gate, the corpus replay and the fuzz targets round the code in SOURCES, which defines
# lsncheck_describe, and registers each with CTest. docs/your-c-code.md is the manual.
#
# The global property LSNCHECK_DATA names the folder that holds corpus/, fuzz/dictionaries/ and
# adapter/, in a checkout or an installation.

cmake_policy(VERSION 3.25)

function(lsncheck_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CODEC;MACHINE;NO_FUZZ" "SEED;CASES;FUZZ_RUNS"
                        "SOURCES;INCLUDE_DIRECTORIES;DEFINITIONS;LIBRARIES;CORPUS")
  _lsncheck_check_arguments()
  get_property(data GLOBAL PROPERTY LSNCHECK_DATA)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}.lsncheck)
  set(corpus ${data}/corpus)
  foreach(path IN LISTS arg_CORPUS)
    cmake_path(ABSOLUTE_PATH path NORMALIZE)
    list(APPEND corpus ${path})
  endforeach()
  _lsncheck_write_settings()
  add_custom_target(${name}_lsncheck)

  # The gate runs the code as the project builds it, and many cases. The rest look closer.
  set(sanitizers -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  _lsncheck_compile(plain)
  _lsncheck_link(gate plain)
  _lsncheck_compile(sanitized ${sanitizers})
  _lsncheck_link(replay sanitized ${sanitizers})
  add_test(NAME ${name}.replay COMMAND ${name}_replay)

  set(fuzz_targets "")
  if(arg_CODEC)
    add_test(NAME ${name}.gate.codec COMMAND ${name}_gate --gtest_filter=gate.codec)
    list(APPEND fuzz_targets codec state)
  endif()
  if(arg_MACHINE)
    add_test(NAME ${name}.gate.machine COMMAND ${name}_gate --gtest_filter=gate.machine)
    list(APPEND fuzz_targets step world)
  endif()
  if(arg_NO_FUZZ)
    return()
  endif()

  _lsncheck_require_libfuzzer()
  _lsncheck_compile(instrumented ${sanitizers} -fsanitize=fuzzer-no-link)
  foreach(target IN LISTS fuzz_targets)
    _lsncheck_link(fuzz_${target} instrumented ${sanitizers} -fsanitize=fuzzer)
    if(target MATCHES "^(codec|step)$")
      configure_file(${data}/fuzz/dictionaries/state-string.dict ${folder}/fuzz_${target}.dict
                     COPYONLY)
    endif()
    add_test(NAME ${name}.fuzz.${target}
             COMMAND ${CMAKE_COMMAND} -Dfolder=${folder} -Dtarget=${target} "-Dcorpus=${corpus}"
                     -Dseed=${arg_SEED} -Druns=${arg_FUZZ_RUNS}
                     -P ${data}/adapter/cmake/run_fuzz_target.cmake)
  endforeach()
endfunction()

# The functions below read the variables of lsncheck_add_tests.

function(_lsncheck_check_arguments)
  set(call "lsncheck_add_tests(${name})")
  if(NOT name MATCHES "^[A-Za-z0-9_.+-]+$" OR name MATCHES "^(CODEC|MACHINE|SOURCES)$")
    message(FATAL_ERROR "${call}: the first argument must be a name that a target could have")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${call}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT arg_CODEC AND NOT arg_MACHINE)
    message(FATAL_ERROR "${call}: say what is to be tested, with CODEC, MACHINE or both")
  elseif(NOT DEFINED arg_SOURCES)
    message(FATAL_ERROR "${call}: SOURCES must name your code and its adapter")
  elseif(NOT CMAKE_TESTING_ENABLED)
    message(FATAL_ERROR "${call}: call enable_testing() first, or CTest would run nothing")
  elseif(NOT CMAKE_C_COMPILER_LOADED AND arg_SOURCES MATCHES "\\.c(;|$)")
    message(FATAL_ERROR "${call}: C sources need C among the project's languages")
  endif()
  # Zero cases stands for the gate's own default.
  set(keywords SEED CASES FUZZ_RUNS)
  set(defaults 1 0 20000)
  foreach(keyword default IN ZIP_LISTS keywords defaults)
    if(NOT DEFINED arg_${keyword} AND NOT keyword IN_LIST arg_KEYWORDS_MISSING_VALUES)
      set(arg_${keyword} ${default} PARENT_SCOPE)
    elseif(NOT "${arg_${keyword}}" MATCHES "^[1-9][0-9]*$" OR arg_${keyword} GREATER 2147483647)
      message(FATAL_ERROR "${call}: ${keyword} must be a whole number from 1 to 2147483647")
    endif()
  endforeach()
endfunction()

function(_lsncheck_require_libfuzzer)
  foreach(language C CXX)
    if(CMAKE_${language}_COMPILER_LOADED AND NOT CMAKE_${language}_COMPILER_ID STREQUAL "Clang")
      message(FATAL_ERROR "lsncheck_add_tests(${name}): the fuzz targets need Clang and its "
                          "libFuzzer, but the ${language} compiler is "
                          "${CMAKE_${language}_COMPILER}. Use Clang, or add NO_FUZZ.")
    endif()
  endforeach()
endfunction()

function(_lsncheck_write_settings)
  set(settings_header ${data}/adapter/settings.hpp)
  string(TOLOWER ${arg_CODEC} has_codec)
  string(TOLOWER ${arg_MACHINE} has_machine)
  set(corpus_literals "")
  foreach(path IN LISTS corpus)
    string(APPEND corpus_literals "R\"path(${path})path\", ")
  endforeach()
  configure_file(${data}/adapter/cmake/settings.cpp.in ${folder}/settings.cpp @ONLY)
endfunction()

# Compiles the team's sources one way, with these flags.
function(_lsncheck_compile way)
  set(objects ${name}_${way}_objects)
  add_library(${objects} OBJECT ${arg_SOURCES} ${folder}/settings.cpp)
  target_include_directories(${objects} PRIVATE ${arg_INCLUDE_DIRECTORIES})
  target_compile_definitions(${objects} PRIVATE ${arg_DEFINITIONS})
  target_compile_options(${objects} PRIVATE ${ARGN})
  target_link_libraries(${objects} PRIVATE lsncheck::adapter_header ${arg_LIBRARIES})
endfunction()

# Links one program from the sources as they were compiled that way, with these flags.
function(_lsncheck_link program way)
  add_executable(${name}_${program})
  target_link_libraries(${name}_${program} PRIVATE ${name}_${way}_objects lsncheck::${program}_main)
  target_link_options(${name}_${program} PRIVATE ${ARGN})
  # The generator expression stops a folder from being added for each configuration.
  set_target_properties(${name}_${program} PROPERTIES
    OUTPUT_NAME ${program} RUNTIME_OUTPUT_DIRECTORY $<1:${folder}> LINKER_LANGUAGE CXX)
  add_dependencies(${name}_lsncheck ${name}_${program})
endfunction()
