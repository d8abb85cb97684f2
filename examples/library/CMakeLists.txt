# A project that takes only the cdcstate library: an installed one, or else one that it fetches.
cmake_minimum_required(VERSION 3.25)
project(next_range LANGUAGES CXX)

set(LSNCHECK_REPOSITORY "" CACHE STRING "A git URL to fetch cdcstate from")
set(LSNCHECK_REVISION main CACHE STRING "The commit, tag or branch to fetch")

if(LSNCHECK_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(lsncheck GIT_REPOSITORY ${LSNCHECK_REPOSITORY} GIT_TAG ${LSNCHECK_REVISION})
  FetchContent_MakeAvailable(lsncheck)
else()
  find_package(cdcstate 0.1 REQUIRED)
endif()

add_executable(next_range next_range.cpp)
target_link_libraries(next_range PRIVATE cdcstate::cdcstate)
