find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

lsncheck_library(engines
  SOURCES explorer.cpp fault_matrix.cpp finding.cpp gate.cpp moves.cpp outcome.cpp replay.cpp
          reply_cache.cpp shrinker.cpp
  USES lsncheck_checks lsncheck_generators lsncheck_runs lsncheck_storage
  USES_PRIVATELY Boost::headers)
target_include_directories(lsncheck_engines SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

lsncheck_test(gate SOURCES gate_test.cpp USES lsncheck_engines)
