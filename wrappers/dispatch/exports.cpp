// The cl* functions, one for each exported row of the table.
#include <string_view>
#include <tuple>
#include <type_traits>

#include <ocltst/api/call.hpp>
#include <ocltst/api/function_id.hpp>
#include <ocltst/api/versions.hpp>

#include "control.hpp"
#include "flight_recorder.hpp"

namespace ocltst::dispatch {
namespace {

template <typename Function>
struct Prototype;

template <typename Returned, typename... Parameters>
struct Prototype<Returned(Parameters...)> {
  using Result = Returned;
  template <size_t position>
  using Parameter = std::tuple_element_t<position, std::tuple<Parameters...>>;
};

[[gnu::always_inline]] inline RecordedCall record(size_t id) {
  api::RecorderSlot* slot = thread_slot;
  if (!slot) [[unlikely]]
    slot = &prepare_thread();
  return {*slot, static_cast<uint32_t>(id)};
}

// errcode_ret is always the last parameter. A null one is passed on as it is, so that the driver gets
// exactly the program's call.
template <typename Last>
int32_t status_of(const void* result, [[maybe_unused]] Last last) {
  if constexpr (std::is_same_v<Last, cl_int*>) {
    if (last) return *last;
  }
  return result ? CL_SUCCESS : api::FinishedCall::returned_null;
}

bool enqueues_work(const api::Function& function) {
  using enum api::Effect;
  return function.does(enqueues) && !function.does(marker) && !function.does(barrier);
}

// These read a row's text, so that a process with no wrapper need not parse the table.
constexpr bool row_has(std::string_view row, std::string_view words) {
  return row.find(words) != std::string_view::npos;
}

constexpr bool enqueues_work(std::string_view row) {
  return row_has(row, "{enqueues") && !row_has(row, "{enqueues marker") && !row_has(row, "{enqueues barrier");
}

constexpr bool is_about_object(std::string_view row) {
  if (row_has(row, "{queries"))
    return !row_has(row, "discovers") && !row.starts_with("(platform") && !row.starts_with("(device");
  return row_has(row, "{builds") || (row_has(row, "new ") && !row_has(row, "{enqueues"));
}

// Reads first, so that threads do not fight over the cache line.
void note_work(int32_t status) {
  if (status != CL_SUCCESS || work_was_enqueued.load(std::memory_order_relaxed)) return;
  work_was_enqueued = true;
}

void record_by_address(api::Call& call) {
  const RecordedCall recorded = record(call.function.id);
  call.proceed();
  const int32_t status = call.status().value_or(api::FinishedCall::returned_null);
  recorded.finish(status);
  if (enqueues_work(call.function)) note_work(status);
}

void* export_of(size_t id);

// What an address query answers, given the chain's answer.
void* recorded_address(void* address, const char* name, cl_platform_id platform) {
  const api::Function* function = address && name ? api::find_function(name) : nullptr;
  if (!function) return address;
  // A plain layer fills slots and leaves the queries alone, so only the export leads through it.
  if (function->slot) return export_of(function->id);
  void* thunk =
      api::make_thunk(api::version_for(*function, platform, own_calls()), address, record_by_address);
  return thunk ? thunk : address;
}

template <bool is_work, bool is_object_call, typename Result, typename... Arguments>
[[gnu::always_inline]] inline Result forward(api::FunctionId id, size_t slot, Arguments... arguments) {
  const RecordedCall recorded = record(static_cast<size_t>(id));  // The first call of all fills the table.
  if constexpr (is_object_call) ++thread_object_calls;
  const auto function = reinterpret_cast<Result (*)(Arguments...)>(api::slots(chain_entry)[slot]);
  if constexpr (std::is_void_v<Result>) {
    function(arguments...);
    recorded.finish(CL_SUCCESS);
  } else if constexpr (std::is_same_v<Result, cl_int>) {
    const cl_int status = function(arguments...);
    recorded.finish(status);
    if constexpr (is_work) note_work(status);
    return status;
  } else {
    Result result = function(arguments...);
    const auto last = std::get<sizeof...(Arguments) - 1>(std::tie(arguments...));
    recorded.finish(status_of(result, last));
    if constexpr (is_work) note_work(status_of(result, last));
    // Only the two address queries end with a string.
    if constexpr (std::is_same_v<decltype(last), const char* const>) {
      cl_platform_id platform = nullptr;
      if constexpr (sizeof...(Arguments) == 2) platform = std::get<0>(std::tie(arguments...));
      result = recorded_address(result, last, platform);
    }
    return result;
  }
}

}  // namespace

// EACH_n(X, f) is X(f, 0), ..., X(f, n - 1).
#define EACH_0(X, f)
#define EACH_1(X, f) X(f, 0)
#define EACH_2(X, f) EACH_1(X, f), X(f, 1)
#define EACH_3(X, f) EACH_2(X, f), X(f, 2)
#define EACH_4(X, f) EACH_3(X, f), X(f, 3)
#define EACH_5(X, f) EACH_4(X, f), X(f, 4)
#define EACH_6(X, f) EACH_5(X, f), X(f, 5)
#define EACH_7(X, f) EACH_6(X, f), X(f, 6)
#define EACH_8(X, f) EACH_7(X, f), X(f, 7)
#define EACH_9(X, f) EACH_8(X, f), X(f, 8)
#define EACH_10(X, f) EACH_9(X, f), X(f, 9)
#define EACH_11(X, f) EACH_10(X, f), X(f, 10)
#define EACH_12(X, f) EACH_11(X, f), X(f, 11)
#define EACH_13(X, f) EACH_12(X, f), X(f, 12)
#define EACH_14(X, f) EACH_13(X, f), X(f, 13)
#define PARAMETER(f, n) Prototype<decltype(::f)>::Parameter<n> argument##n
#define ARGUMENT(f, n) argument##n
#define FORWARD(f, row, ...)                                                           \
  forward<enqueues_work(row), is_about_object(row), Prototype<decltype(::f)>::Result>( \
      api::FunctionId::f, OCLTST_SLOT(f) __VA_OPT__(, ) __VA_ARGS__)

// Each takes the symbol of the header's function. A row whose count differs from the prototype's does not
// compile.
namespace exports {
#define OCLTST_EXPORTED(f, version, count, row)                                                          \
  [[gnu::visibility("default")]] Prototype<decltype(::f)>::Result f(EACH_##count(PARAMETER, f)) asm(#f); \
  Prototype<decltype(::f)>::Result f(EACH_##count(PARAMETER, f)) {                                       \
    return FORWARD(f, row, EACH_##count(ARGUMENT, f));                                                   \
  }
#include <ocltst/api/functions.inc>
}  // namespace exports

namespace {

void* export_of(size_t id) {
  static void* const addresses[] = {
#define OCLTST_EXPORTED(f, ...) reinterpret_cast<void*>(&exports::f),
#include <ocltst/api/functions.inc>
  };
  return addresses[id];
}

}  // namespace
}  // namespace ocltst::dispatch
