ocltst_add_subfolders(.)
