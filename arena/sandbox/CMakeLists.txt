find_package(PkgConfig REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
congkak_library(arena_sandbox USES arena_process arena_program HIDES PkgConfig::seccomp)
