ocltst_add_wrapper(fault
  SOURCES callbacks.cpp census.cpp corruptor.cpp dropper.cpp fault.cpp outcomes.cpp plan.cpp pruning.cpp
    returned_data.cpp rows.cpp
  USES ocltst_base ocltst_common ocltst_host)
