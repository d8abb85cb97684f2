lsncheck_library(subjects
  SOURCES library.cpp model.cpp protocol.cpp server.cpp spelling.cpp
  USES lsncheck_world
  USES_PRIVATELY lsncheck_model cdcstate::cdcstate nlohmann_json::nlohmann_json)
lsncheck_test(subjects SOURCES protocol_test.cpp USES lsncheck_subjects)

if(NOT LSNCHECK_FUZZ)
  lsncheck_library(outside SOURCES outside.cpp USES lsncheck_subjects USES_PRIVATELY lsncheck_process)
endif()
