add_subdirectory(rules)
add_subdirectory(protocol)
add_subdirectory(search)
