find_package(rapidcheck REQUIRED)

lsncheck_benchmark(harness
  SOURCES gate_benchmark.cpp rc_state_benchmark.cpp step_benchmark.cpp
  USES lsncheck_engines lsncheck_model cdcstate_state_mix rapidcheck)
