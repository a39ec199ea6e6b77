# congkak_benchmark(NAME target...): the folder's sources as bench-NAME, which `./dev bench` runs.
function(congkak_benchmark name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(bench-${name} ${sources})
  target_link_libraries(bench-${name} PRIVATE fmt::fmt ${ARGN})
  set_target_properties(bench-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench/bin)
endfunction()

# congkak_script_benchmark(NAME SCRIPT): the same for a Python script, which is given the path of congkak.
function(congkak_script_benchmark name script)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bench/bin/bench-${name}
       CONTENT "#!/bin/sh\nexec python3 -B '${CMAKE_CURRENT_SOURCE_DIR}/${script}' '$<TARGET_FILE:congkak>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

congkak_add_folders()
