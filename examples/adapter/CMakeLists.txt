# A controller in C under lsncheck's gate, corpus replay and fuzz targets.
cmake_minimum_required(VERSION 3.25)
project(controller LANGUAGES C CXX)

set(LSNCHECK_CHECKOUT "" CACHE PATH "A checkout of lsncheck to build, in place of a package")
if(LSNCHECK_CHECKOUT)
  set(LSNCHECK_HARNESS ON)
  add_subdirectory(${LSNCHECK_CHECKOUT} lsncheck EXCLUDE_FROM_ALL)
else()
  find_package(lsncheck 0.1 REQUIRED)
endif()

enable_testing()
lsncheck_add_tests(controller CODEC MACHINE SOURCES adapter.c codec.c machine.c)
