find_package(fmt REQUIRED)

congkak_add_folders()
