# `cpack` in the build folder makes one .deb of all that `cmake --install` installs.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The congkak maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Runs tournaments between bots for the Malay mancala, in a sandbox, and keeps\ntheir games and Elo ratings in SQLite.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, sqlite3, slurm-client, openssh-client")
include(CPack)
