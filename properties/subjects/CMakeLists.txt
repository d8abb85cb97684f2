lsncheck_library(subjects
  SOURCES library.cpp model.cpp protocol.cpp server.cpp
  USES lsncheck_world
  USES_PRIVATELY lsncheck_model cdcstate::cdcstate nlohmann_json::nlohmann_json)
lsncheck_test(subjects SOURCES protocol_test.cpp USES lsncheck_subjects)
