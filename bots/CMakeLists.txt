congkak_add_folders(kit) # the kit is built with the engine
