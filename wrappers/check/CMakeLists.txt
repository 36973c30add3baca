ocltst_add_wrapper(check
  SOURCES callbacks.cpp check.cpp effects.cpp inspection.cpp ledger.cpp queries.cpp reporter.cpp rules.cpp
  USES ocltst_base ocltst_common ocltst_host Threads::Threads)
