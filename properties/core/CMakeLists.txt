lsncheck_library(core SOURCES lsn.cpp time.cpp USES lsncheck_support)
