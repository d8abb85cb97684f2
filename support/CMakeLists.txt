find_package(ICU REQUIRED COMPONENTS uc)

lsncheck_library(support
  SOURCES files.cpp interrupt.cpp quoting.cpp text.cpp
  USES lsncheck_fmt
  USES_PRIVATELY ICU::uc)
lsncheck_test(support SOURCES support_test.cpp USES lsncheck_support)

if(NOT LSNCHECK_FUZZ)
  lsncheck_library(process SOURCES process.cpp scratch.cpp USES lsncheck_support USES_PRIVATELY Boost::headers)
  target_compile_definitions(lsncheck_process PRIVATE BOOST_PROCESS_USE_STD_FS)
  add_subdirectory(output)
endif()
