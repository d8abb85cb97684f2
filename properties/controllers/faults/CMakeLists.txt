lsncheck_library(faults SOURCES variant_codec.cpp variant_machine.cpp USES lsncheck_subjects)
