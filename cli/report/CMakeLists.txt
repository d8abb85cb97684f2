find_package(pugixml REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

lsncheck_library(report
  SOURCES json.cpp junit.cpp matrix.cpp merged.cpp outcome_json.cpp outcome_junit.cpp
          outcome_page.cpp outcome_text.cpp page.cpp progress.cpp summary.cpp timeline.cpp
  USES lsncheck_engines nlohmann_json::nlohmann_json
  USES_PRIVATELY pugixml::pugixml)
target_include_directories(lsncheck_report SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
lsncheck_embed(lsncheck_report page.mustache)
lsncheck_embed(lsncheck_report outcome.mustache)
