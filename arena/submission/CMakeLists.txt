find_package(LibArchive REQUIRED)
congkak_library(arena_submission USES arena_sandbox arena_store
                HIDES arena_check arena_config LibArchive::LibArchive)
