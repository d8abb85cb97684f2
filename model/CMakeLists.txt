lsncheck_library(model SOURCES codec.cpp machine.cpp)
lsncheck_test(model SOURCES model_test.cpp USES lsncheck_model)
