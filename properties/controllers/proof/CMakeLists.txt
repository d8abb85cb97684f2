# Z3 is optional. The scripts that need the proof name its targets, and so fail without them.
find_path(LSNCHECK_Z3_HEADERS z3++.h PATH_SUFFIXES z3)
find_library(LSNCHECK_Z3_LIBRARY z3)
if(NOT LSNCHECK_Z3_HEADERS OR NOT LSNCHECK_Z3_LIBRARY)
  message(STATUS "Z3 was not found, so lsncheck-prove will not be built")
  return()
endif()

lsncheck_library(proof
  SOURCES COLD command.cpp inductive_invariant.cpp obligations.cpp rules.cpp rules_subject.cpp
          solver.cpp terms.cpp timeline.cpp unrolling.cpp world_formulas.cpp wrong_rules.cpp
  USES lsncheck_subjects ${LSNCHECK_Z3_LIBRARY})
target_include_directories(lsncheck_proof SYSTEM PUBLIC ${LSNCHECK_Z3_HEADERS})

add_executable(lsncheck-prove)
lsncheck_sources(lsncheck-prove COLD main.cpp)
target_link_libraries(lsncheck-prove PRIVATE lsncheck_proof)
set_target_properties(lsncheck-prove PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
lsncheck_compile_options(lsncheck-prove)

find_package(rapidcheck REQUIRED)
lsncheck_test(proof
  SOURCES proof_test.cpp rules_test.cpp world_formulas_test.cpp
  USES lsncheck_proof rapidcheck GTest::gmock)
