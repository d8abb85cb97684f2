find_package(rapidcheck REQUIRED)
find_package(Threads REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

lsncheck_library(engines
  SOURCES ../storage/corpus.cpp explorer.cpp fault_matrix.cpp finding.cpp gate.cpp ../../core/merge.cpp
          moves.cpp outcome.cpp replay.cpp reply_cache.cpp ../storage/saving.cpp shrinker.cpp
  USES lsncheck_checks lsncheck_generators
  USES_PRIVATELY rapidcheck Boost::headers Threads::Threads nlohmann_json::nlohmann_json)
target_include_directories(lsncheck_engines SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

lsncheck_test(gate SOURCES gate_test.cpp USES lsncheck_engines)
if(TARGET gate_test)
  target_compile_definitions(gate_test PRIVATE LSNCHECK_SOURCE="${PROJECT_SOURCE_DIR}")
endif()
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/../storage
     ${PROJECT_BINARY_DIR}/include/engines/controllers/storage SYMBOLIC)
