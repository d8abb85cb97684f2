# One of lsncheck_add_tests' fuzz tests: a seeded run of a target. What it finds goes through the
# replay program, which prints it as a timeline and saves it as a trace.
cmake_minimum_required(VERSION 3.25)

# libFuzzer writes into the first folder that it is given. Emptied, it lets a run be repeated.
set(scratch ${folder}/scratch/${target})
file(REMOVE_RECURSE ${scratch})
# Replay knows an input's target by the name of its folder.
set(inputs ${folder}/findings/${target})
file(MAKE_DIRECTORY ${scratch} ${inputs})

set(seeds "")
foreach(path IN LISTS corpus)
  if(IS_DIRECTORY ${path}/${target})
    list(APPEND seeds ${path}/${target})
  endif()
endforeach()

if(EXISTS ${folder}/fuzz_${target}.dict)
  set(dictionary -dict=${folder}/fuzz_${target}.dict)
endif()

execute_process(
  COMMAND ${folder}/fuzz_${target} -seed=${seed} -runs=${runs} -timeout=30 -max_len=2048
          ${dictionary} -artifact_prefix=${inputs}/ ${scratch} ${seeds}
  RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
if(status EQUAL 0 AND log MATCHES "\n(#[0-9]+[ \t]+DONE[^\n]*)")
  message("${CMAKE_MATCH_1}")
  return()
endif()

string(REGEX REPLACE "\n#[0-9]+\t(NEW|REDUCE|pulse)[^\n]*" "" log "${log}")
message("${log}")
if(log MATCHES "Test unit written to [^\n]*/((crash|leak|timeout)-[0-9a-f]+)")
  execute_process(COMMAND ${folder}/replay ${inputs}/${CMAKE_MATCH_1} TIMEOUT 60)
endif()
message(FATAL_ERROR "fuzz_${target} failed (${status})")
