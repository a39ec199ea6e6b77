find_package(CLI11 REQUIRED)
congkak_library(arena_cli USES arena_output arena_store HIDES arena_config CLI11::CLI11)
# Runs once, and is the slowest file to compile.
set_source_files_properties(dispatch.cpp PROPERTIES COMPILE_OPTIONS -O0)
