ocltst_add_module(platform OUTLASTS_FAILURE
  SOURCES contexts.cpp extensions.cpp features.cpp limits.cpp platform.cpp strings.cpp subject.cpp
  USES ocltst_base)
ocltst_place(platform ${OCLTST_PRIVATE_DIR}/modules)
