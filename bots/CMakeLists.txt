congkak_add_folders()
