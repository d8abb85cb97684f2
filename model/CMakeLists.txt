lsncheck_library(model SOURCES codec.cpp machine.cpp USES_PRIVATELY lsncheck_fmt)
lsncheck_test(model SOURCES model_test.cpp USES lsncheck_model)
