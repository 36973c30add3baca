ocltst_add_wrapper(override
  SOURCES finisher.cpp hidden_extensions.cpp in_order.cpp limits.cpp override.cpp programs.cpp query.cpp
    recipe.cpp source_folder.cpp
  USES ocltst_base ocltst_common PkgConfig::xxhash fmt::fmt)
