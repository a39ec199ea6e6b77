add_executable(plain-loop main.cpp ../engine/plain_board.cpp)
target_link_libraries(plain-loop PRIVATE engine_rules fmt::fmt)
set_target_properties(plain-loop PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench/bin)

# scripts/python.sh builds the package, and writes the script that starts Python with it.
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bench/bin/bench-python
     CONTENT "#!/bin/sh\nexec '${PROJECT_SOURCE_DIR}/build-python/python' '${CMAKE_CURRENT_SOURCE_DIR}/speed.py' '$<TARGET_FILE:plain-loop>'\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
