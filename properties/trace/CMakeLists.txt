lsncheck_library(trace
  SOURCES ingredients.cpp lsn.cpp quoting.cpp reader.cpp time.cpp writer.cpp
  USES lsncheck_fmt)
lsncheck_test(trace SOURCES trace_test.cpp USES lsncheck_trace)
