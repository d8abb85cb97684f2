cmake_minimum_required(VERSION 3.25)
project(lsncheck VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Property-based verification and fuzzing for SQL Server CDC controllers")

option(LSNCHECK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LSNCHECK_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(LSNCHECK_FUZZ "Build the libFuzzer targets in place of the command" OFF)
option(LSNCHECK_WERROR "Treat warnings as errors" OFF)

include(cmake/targets.cmake)

add_subdirectory(impl)
