# What needs every target of the harness to exist, and so comes last.

include(GNUInstallDirs)

# cli/locations.cpp finds the corpus from the program's own folder: by this link in the build
# folder, and by this relative path once installed.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus ${PROJECT_BINARY_DIR}/lsncheck-corpus SYMBOLIC)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
           OUTPUT_VARIABLE data_from_program)
set_property(SOURCE cli/locations.cpp TARGET_DIRECTORY lsncheck APPEND
             PROPERTY COMPILE_DEFINITIONS LSNCHECK_DATA_FROM_PROGRAM="${data_from_program}/lsncheck")

if(LSNCHECK_INSTALL)
  include(${CMAKE_CURRENT_LIST_DIR}/install_harness.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(${CMAKE_CURRENT_LIST_DIR}/debian_package.cmake)
  endif()
endif()
