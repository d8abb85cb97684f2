# A team's own rule about its controller, as a RapidCheck property on lsncheck's generators.
cmake_minimum_required(VERSION 3.25)
project(batches LANGUAGES CXX)

find_package(lsncheck 0.1 REQUIRED)
find_package(GTest REQUIRED)

add_executable(batches_test batches_test.cpp)
target_link_libraries(batches_test PRIVATE lsncheck::properties GTest::gtest_main)

# With -DMISTAKE=ON the controller breaks its rule, to show what a failure looks like.
option(MISTAKE "Leave the first range without a limit" OFF)
target_compile_definitions(batches_test PRIVATE $<$<BOOL:${MISTAKE}>:MISTAKE>)

enable_testing()
add_test(NAME batches COMMAND batches_test)
set_tests_properties(batches PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=1000")
