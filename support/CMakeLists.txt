find_package(ICU REQUIRED COMPONENTS uc)

lsncheck_library(support
  SOURCES files.cpp interrupt.cpp text.cpp
  USES lsncheck_fmt
  USES_PRIVATELY ICU::uc)
lsncheck_test(support SOURCES support_test.cpp USES lsncheck_support)
