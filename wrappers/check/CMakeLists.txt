ocltst_add_wrapper(check
  SOURCES callbacks.cpp check.cpp effects.cpp gathering.cpp inspection.cpp ledger.cpp queries.cpp recording.cpp
    rules.cpp
  USES ocltst_base ocltst_common ocltst_common_reporter ocltst_host Threads::Threads)
