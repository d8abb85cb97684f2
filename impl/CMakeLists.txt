add_library(cdcstate STATIC
  src/codec.cpp
  src/format_portable.cpp
  src/machine.cpp
  src/names.cpp
  src/parse_portable.cpp
  src/simd.cpp)
add_library(cdcstate::cdcstate ALIAS cdcstate)
target_include_directories(cdcstate PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(cdcstate PROPERTIES POSITION_INDEPENDENT_CODE ON)
lsncheck_compile_options(cdcstate)
