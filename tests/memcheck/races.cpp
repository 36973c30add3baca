// Commands that touch the same bytes, and each way to order them.
#include <atomic>
#include <thread>

#include "session.hpp"

namespace {

using Ordering = void (*)(Session& s, cl_event launched, Session::Where& second);

// A launch and then a fill, which `order` puts in order unless the scenario is mistaken.
void launch_and_fill(Session& s, bool is_out_of_order, Ordering order) {
  cl_mem a = s.numbers();
  cl_command_queue first = is_out_of_order ? s.new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) : s.queue;
  Session::Where second{.queue = is_out_of_order ? first : s.new_queue()};
  cl_event* launched = s.event();
  s.launch(s.kernel(increments, a), {.queue = first, .event = launched});
  ok(clFlush(first));
  if (!s.is_mistaken) order(s, *launched, second);
  s.fill(a, 5, second);
  s.show(a);
}

void by_event(Session& /*s*/, cl_event launched, Session::Where& second) { second.after = launched; }
void by_finish(Session& s, cl_event /*launched*/, Session::Where& /*second*/) { ok(clFinish(s.queue)); }
void by_wait(Session& /*s*/, cl_event launched, Session::Where& /*second*/) {
  ok(clWaitForEvents(1, &launched));
}

void by_barrier(Session& /*s*/, cl_event /*launched*/, Session::Where& second) {
  ok(clEnqueueBarrierWithWaitList(second.queue, 0, nullptr, nullptr));
}

void by_marker(Session& s, cl_event /*launched*/, Session::Where& second) {
  cl_event* marker = s.event();
  ok(clEnqueueMarkerWithWaitList(second.queue, 0, nullptr, marker));
  second.after = *marker;
}

void by_blocking_read(Session& s, cl_event /*launched*/, Session::Where& /*second*/) {
  ok(clEnqueueReadBuffer(s.queue, s.numbers(), CL_TRUE, 0, s.size, s.host.data(), 0, nullptr, nullptr));
}

void by_polling(Session& /*s*/, cl_event launched, Session::Where& /*second*/) {
  for (cl_int status = CL_QUEUED; status != CL_COMPLETE; std::this_thread::yield())
    ok(clGetEventInfo(launched, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr));
}

void by_callback(Session& /*s*/, cl_event launched, Session::Where& /*second*/) {
  std::atomic<bool> was_called = false;
  ok(clSetEventCallback(
      launched, CL_COMPLETE,
      [](cl_event, cl_int, void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; }, &was_called));
  while (!was_called) std::this_thread::yield();
}

// The launch reads the first half, and the fill writes the second.
void read_half_and_fill(Session& s, bool fills_first) {
  cl_mem from = s.numbers();
  cl_mem to = s.numbers();
  const Session::Where half{
      .queue = s.new_queue(), .first = s.count / 2 - (s.is_mistaken ? 1 : 0), .items = s.count / 2};
  if (fills_first) s.fill(from, 5, half);
  s.launch(s.kernel(copies, to, from), {.items = s.count / 2});
  if (!fills_first) s.fill(from, 5, half);
  s.show(to);
}

}  // namespace

Scenarios scenarios_of_races() {
  return {
      {"race", [](Session& s) { launch_and_fill(s, false, by_event); }},
      {"race_or_finish", [](Session& s) { launch_and_fill(s, false, by_finish); }},
      {"race_or_wait", [](Session& s) { launch_and_fill(s, false, by_wait); }},
      {"race_or_blocking_read", [](Session& s) { launch_and_fill(s, false, by_blocking_read); }},
      {"race_or_polling", [](Session& s) { launch_and_fill(s, false, by_polling); }},
      {"race_or_callback", [](Session& s) { launch_and_fill(s, false, by_callback); }},
      {"race_out_of_order", [](Session& s) { launch_and_fill(s, true, by_event); }},
      {"race_or_barrier", [](Session& s) { launch_and_fill(s, true, by_barrier); }},
      {"race_or_marker", [](Session& s) { launch_and_fill(s, true, by_marker); }},
      {"race_behind_gate",
       [](Session& s) {
         cl_mem a = s.numbers();
         cl_command_queue other = s.new_queue();
         cl_event gate = s.gate();
         s.fill(a, 5, {.queue = other, .after = gate});
         s.fill(a, 6, {});
         if (!s.is_mistaken) ok(clFinish(s.queue));
         ok(clSetUserEventStatus(gate, CL_COMPLETE));
         s.show(a);
       }},
      {"race_of_halves",
       [](Session& s) {
         cl_mem a = s.numbers();
         cl_command_queue other = s.new_queue();
         cl_kernel kernel = s.kernel(increments, a);
         s.launch(kernel, {.items = s.count / 2 + (s.is_mistaken ? 1 : 0)});
         s.launch(kernel, {.queue = other, .first = s.count / 2, .items = s.count / 2});
         s.show(a);
       }},
      {"race_of_even_and_odd",
       [](Session& s) {
         cl_mem a = s.numbers();
         cl_command_queue other = s.new_queue();
         const char* source = "kernel void k(global int* a, int lane) { a[2 * I + lane] += 1; }";
         s.launch(s.kernel(source, a, 0), {.items = s.count / 2});
         s.launch(s.kernel(source, a, s.is_mistaken ? 0 : 1), {.queue = other, .items = s.count / 2});
         s.show(a);
       }},
      {"race_after_reader", [](Session& s) { read_half_and_fill(s, false); }},
      {"race_before_reader", [](Session& s) { read_half_and_fill(s, true); }},
      {"race_of_part",
       [](Session& s) {
         cl_mem a = s.numbers();
         s.fill(s.part(a, 1024, 1024), 5, {.items = 256});
         s.fill(a, 6, {.queue = s.new_queue(), .items = s.is_mistaken ? 257U : 256U});
         s.show(a);
       }},
      {"race_for_host_memory",
       [](Session& s) {
         cl_mem a = s.numbers();
         cl_command_queue other = s.new_queue();
         ok(clEnqueueReadBuffer(s.queue, a, CL_FALSE, 0, 40, s.host.data(), 0, nullptr, nullptr));
         ok(clEnqueueReadBuffer(other, a, CL_FALSE, 0, 40, &s.host[s.is_mistaken ? 9 : 10], 0, nullptr,
                                nullptr));
         s.show(a);
       }},
  };
}
