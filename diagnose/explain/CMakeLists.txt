lsncheck_library(explain SOURCES COLD explain.cpp sql.cpp USES lsncheck_import)
