ocltst_add_module(events
  SOURCES commands.cpp event_callbacks.cpp failures.cpp inside_callbacks.cpp object_callbacks.cpp ordering.cpp
          profiling.cpp queries.cpp spy.cpp user_events.cpp
  KERNELS ../../kernels/events/events.cl)
ocltst_place(events ${OCLTST_PRIVATE_DIR}/modules)
