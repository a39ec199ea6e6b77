congkak_library(arena_processes USES arena_common HIDES ${boost_process} PkgConfig::seccomp
                EXCEPT "^warden/" ALONE spawn.cpp)
add_subdirectory(warden)
add_dependencies(arena_processes congkak-warden)
