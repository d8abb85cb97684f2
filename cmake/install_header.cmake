# lsncheck_install_header(FILE NAME) installs a header as include/lsncheck/NAME, and under
# include/lsncheck/detail/ all the project's headers that it includes. Their includes are rewritten
# to that path, so that a user's own "core/lsn.hpp" cannot be taken for ours.
function(lsncheck_install_header file name)
  get_property(seen GLOBAL PROPERTY LSNCHECK_INSTALLED_HEADERS)
  if(name IN_LIST seen)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY LSNCHECK_INSTALLED_HEADERS ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})

  file(READ ${file} text)
  set(own_include "#include \"([^\"]+)\"")
  string(REGEX MATCHALL ${own_include} includes "${text}")
  string(REGEX REPLACE ${own_include} "#include <lsncheck/detail/\\1>" text "${text}")
  set(copy ${PROJECT_BINARY_DIR}/package/include/${name})
  file(WRITE ${copy} "${text}")
  cmake_path(GET name PARENT_PATH folder)
  install(FILES ${copy} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lsncheck/${folder}
          COMPONENT harness)

  list(TRANSFORM includes REPLACE ${own_include} "\\1")
  foreach(path IN LISTS includes)
    set(source ${PROJECT_SOURCE_DIR}/properties/${path})
    if(NOT EXISTS ${source})
      set(source ${PROJECT_SOURCE_DIR}/${path})
    endif()
    lsncheck_install_header(${source} detail/${path})
  endforeach()
endfunction()
