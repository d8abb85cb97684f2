add_subdirectory(trace)
add_subdirectory(world)
add_subdirectory(subjects)
