lsncheck_library(trace
  SOURCES ingredients.cpp reader.cpp writer.cpp
  USES lsncheck_core)
lsncheck_test(trace SOURCES trace_test.cpp USES lsncheck_trace)
