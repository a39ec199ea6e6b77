find_package(CLI11 REQUIRED)
congkak_library(arena_cli USES arena_output arena_store HIDES arena_config CLI11::CLI11)
