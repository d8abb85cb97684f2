# ccache and lld, where they are installed, and precompiled headers with Clang.

find_program(LSNCHECK_CCACHE ccache)
if(LSNCHECK_CCACHE)
  # With paths made relative to the checkout, every clone on the machine shares one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
          CCACHE_SLOPPINESS=pch_defines,time_macros ${LSNCHECK_CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld LSNCHECK_HAS_LLD)
if(LSNCHECK_HAS_LLD)
  add_link_options(-fuse-ld=lld)
endif()

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

# lsncheck_precompile(NAME [FLAGS flag...] HEADERS header...) makes NAME.pch of system headers.
# Unlike CMake's own precompiled headers it names no file of the checkout, so it is the same in
# every clone and ccache can share what is compiled with it.
function(lsncheck_precompile name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FLAGS;HEADERS")
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}")
  list(TRANSFORM arg_HEADERS PREPEND -include)
  add_custom_command(
    OUTPUT ${name}.pch DEPFILE ${name}.pch.d DEPENDS ${CMAKE_CXX_COMPILER} VERBATIM
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++2b ${flags} ${arg_FLAGS} ${arg_HEADERS}
            -fpch-instantiate-templates -Xclang -fno-pch-timestamp -MD -MF ${name}.pch.d
            -x c++-header /dev/null -o ${name}.pch)
  add_custom_target(lsncheck_${name}_pch DEPENDS ${name}.pch)
endfunction()

set(standard_headers algorithm array atomic charconv chrono deque expected filesystem functional map
                     memory mutex optional set span sstream string tuple variant vector)
lsncheck_precompile(hot HEADERS ${standard_headers})
lsncheck_precompile(cold FLAGS ${LSNCHECK_COLD_FLAGS} HEADERS ${standard_headers} nlohmann/json.hpp)
