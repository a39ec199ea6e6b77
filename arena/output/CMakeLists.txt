find_package(nlohmann_json REQUIRED)
congkak_library(arena_output USES arena_base HIDES nlohmann_json::nlohmann_json)
