cmake_minimum_required(VERSION 3.25)
project(lsncheck VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Property-based verification and fuzzing for SQL Server CDC controllers")

option(LSNCHECK_HARNESS "Build the harness, and not only cdcstate" ${PROJECT_IS_TOP_LEVEL})
option(LSNCHECK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LSNCHECK_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(LSNCHECK_FUZZ "Build the libFuzzer targets in place of the command" OFF)
option(LSNCHECK_WERROR "Treat warnings as errors" OFF)

include(cmake/targets.cmake)

add_subdirectory(impl)
if(NOT LSNCHECK_HARNESS)
  return()
endif()

if(NOT LSNCHECK_FUZZ)
  find_package(Boost 1.81 CONFIG REQUIRED)
endif()
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# Fuzz targets take fmt as headers, since OSS-Fuzz builds them with another standard library.
add_library(lsncheck_fmt INTERFACE)
target_link_libraries(lsncheck_fmt INTERFACE
                      $<IF:$<BOOL:${LSNCHECK_FUZZ}>,fmt::fmt-header-only,fmt::fmt>)

add_subdirectory(model)
add_subdirectory(support)
add_subdirectory(diagnose)
add_subdirectory(properties)
if(LSNCHECK_FUZZ)
  add_subdirectory(fuzz)
else()
  add_subdirectory(cli)
endif()
