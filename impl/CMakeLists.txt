add_library(cdcstate INTERFACE)
add_library(cdcstate::cdcstate ALIAS cdcstate)
target_include_directories(cdcstate INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(cdcstate INTERFACE cxx_std_23)
