lsncheck_library(storage SOURCES COLD corpus.cpp saving.cpp USES lsncheck_decoders)
