lsncheck_library(world
  SOURCES closing.cpp conditions.cpp invariants.cpp ledger.cpp source.cpp world.cpp
  USES lsncheck_trace)
lsncheck_test(world SOURCES world_test.cpp USES lsncheck_world)
