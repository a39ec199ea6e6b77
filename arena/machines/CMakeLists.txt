congkak_library(arena_machines USES arena_games HIDES nlohmann_json::nlohmann_json)

congkak_embed(arena_machines worker_scripts ${CMAKE_CURRENT_SOURCE_DIR}/remote
              ${CMAKE_CURRENT_SOURCE_DIR}/remote/slurm_job.sh)
