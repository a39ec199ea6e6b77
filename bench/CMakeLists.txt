# congkak_benchmark(NAME target...): the folder's sources as bench-NAME, which `./dev bench` runs.
function(congkak_benchmark name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(bench-${name} ${sources})
  target_link_libraries(bench-${name} PRIVATE fmt::fmt ${ARGN})
  set_target_properties(bench-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench/bin)
endfunction()

congkak_add_folders()
