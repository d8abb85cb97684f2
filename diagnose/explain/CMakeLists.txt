lsncheck_library(explain SOURCES explain.cpp sql.cpp USES lsncheck_import)
