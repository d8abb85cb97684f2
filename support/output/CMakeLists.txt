find_package(pugixml REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

lsncheck_library(output
  SOURCES COLD json.cpp junit.cpp page.cpp progress.cpp
  USES lsncheck_support nlohmann_json::nlohmann_json
  USES_PRIVATELY pugixml::pugixml)
target_include_directories(lsncheck_output SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
lsncheck_embed(lsncheck_output page.mustache)
