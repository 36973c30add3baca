#include "player.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include <cmath>
#include <cstring>

#include <ocltst/api/names.hpp>
#include <ocltst/identity/device.hpp>
#include <ocltst/replay/script/comparison.hpp>
#include <ocltst/replay/script/demand.hpp>
#include <ocltst/replay/script/versions.hpp>
#include <ocltst/trace/reader/spelling.hpp>

#include "crash_site.hpp"
#include "fit.hpp"
#include "new_memory.hpp"
#include "thread_runner.hpp"

namespace ocltst::replay {
namespace {

template <size_t size>
void copy_text(char (&to)[size], std::string_view text) {
  to[text.copy(to, size - 1)] = '\0';
}

api::Word word_of(const void* pointer) { return reinterpret_cast<api::Word>(pointer); }

}  // namespace

Player::Player(Script script, const Request& request, Report& report, std::ostream& answers,
               const std::filesystem::path& files_folder)
    : script_(std::move(script)),
      request_(request),
      report_(report),
      answers_(answers),
      values_(script_.variables.size()),
      addresses_(api::functions().size()),
      callbacks_(script_.callbacks.size()),
      outputs_(script_, request_, report, answers, files_folder) {
  for (Index index = 0; index < callbacks_.size(); ++index) callbacks_[index] = {this, index};
  for (const Step& step : script_.steps) {
    if (step.inside != none) callbacks_[step.inside].steps.push_back(&step);
  }
  report_.unchecked_reads = script_.unchecked_reads;
}

void Player::end(Report& report, Ending ending, const std::string& message) {
  copy_text(report.message, message);
  report.ending = ending;
  std::fflush(nullptr);
  std::_Exit(1);
}

void Player::find_device() {
  std::vector<cl_platform_id> platforms(request_.platform + 1);
  std::vector<cl_device_id> devices(request_.device + 1);
  clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
  if (platforms.back())
    clGetDeviceIDs(platforms.back(), CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), nullptr);
  report_.lacks_device =
      !devices.back() || identity::key_of(platforms.back(), devices.back()) != request_.device_key;
  if (report_.lacks_device)
    throw std::runtime_error("the replay's device is no longer there, or its driver has changed");
  values_[platform_variable] = word_of(platforms.back());
  values_[device_variable] = word_of(devices.back());
}

void Player::play(Threading threading) {
  find_device();
  run_on_threads(
      plan_threads(script_, threading), script_.steps.size(),
      [&](Index position) {
        const std::lock_guard lock(mutex_);
        note_place(script_.steps[position]);
        run(script_.steps[position]);
      },
      [&](const std::string& why) { end(report_, Ending::unusable, why); });
  const std::lock_guard lock(mutex_);
  if (request_.judged == Judged::nothing) {
    callback_ended_.wait_for(mutex_, std::chrono::seconds(1), [&] {
      return std::ranges::all_of(
          callbacks_, [](const CallbackState& one) { return !one.is_registered || one.ended > 0; });
    });
  }
  note_end_of_steps();
  report_.ending = Ending::same;
}

void Player::note_place(const Step& step) {
  note_step_of_thread(step);
  report_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Player::differ(const Step& step, Ending ending, int64_t actual, const std::string& how) {
  note_place(step);
  report_.actual = actual;
  end(report_, ending, how);
}

void Player::run(const Step& step) {
  try {
    if (step.kind == Step::Kind::call) {
      if (request_.judges_outputs) judge_memory(step, false);
      step.function->symbol_version.empty() ? make_extension_call(step) : make_call(step);
      if (request_.judges_outputs) judge_memory(step, true);
    } else if (step.kind == Step::Kind::await) {
      await(step);
    } else if (step.kind == Step::Kind::answer) {
      answers_
          .write(reinterpret_cast<const char*>(value_of(step.pointer.index)),
                 static_cast<std::streamsize>(step.rows.width))
          .flush();
    } else {
      transfer(step);
    }
  } catch (const std::exception& error) {
    end(report_, Ending::unusable, error.what());
  }
  // The addresses stay valid, in case the driver is wrong about being done with them.
  for (const Index block : step.last_uses)
    madvise(reinterpret_cast<void*>(values_[block]), script_.variables[block].size, MADV_DONTNEED);
}

void Player::judge_memory(const Step& command, bool is_after) {
  if (!is_after && command.inside == none) outputs_.follow(command);
  bool is_finished = !is_after;
  for (const Snapshot& snapshot : command.snapshots) {
    const capture::Moment moment = snapshot.extent.moment;
    if (moment == capture::Moment::missed || (moment == capture::Moment::left) != is_after) continue;
    auto* const queue = reinterpret_cast<cl_command_queue>(values_.at(command.queue()));
    const api::Word handle = values_[snapshot.object];
    // Only this thread runs steps now, but the driver may be waiting for a callback to end.
    mutex_.unlock();
    const cl_int status = std::exchange(is_finished, true) ? CL_SUCCESS : clFinish(queue);
    if (status == CL_SUCCESS) outputs_.judge(command, snapshot, handle, queue);
    mutex_.lock();
    if (status != CL_SUCCESS)
      differ(command, Ending::result, status, "its command ended with " + api::error_name(status));
  }
}

// A block is made when it is first used.
api::Word Player::value_of(Index variable) {
  const Variable& block = script_.variables[variable];
  if (block.type != api::Type::host || values_[variable] != 0) return values_[variable];
  void* pages = mmap(nullptr, block.size + 1, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED)
    throw std::runtime_error(fmt::format("the replay cannot allocate {} bytes", block.size));
  if (block.is_poisoned) std::memset(pages, poison_byte, block.size);
  if (block.contents != none) {
    script_.read_rows(block.contents, {script_.size_of(block.contents)},
                      [&](uint64_t, uint64_t column, std::string_view run) {
                        run.copy(static_cast<char*>(pages) + block.offset + column, run.size());
                      });
  }
  return values_[variable] = word_of(pages);
}

api::Word Player::evaluate(const Operand& operand, Temporaries& temporaries) {
  using enum Operand::Kind;
  std::string pointee;
  switch (operand.kind) {
    case number:
      return operand.number;
    case variable:
      return value_of(operand.index) + operand.number;
    case output:
      return word_of(&values_[operand.index]);
    case callback:
      return callback_for(operand.index);
    case user_data:
      return word_of(&callbacks_[operand.index]);
    case outputs:
      pointee.resize(operand.number * sizeof(api::Word));
      break;
    case bytes:
    case text:
      pointee = script_.bytes_of(operand.index);
      break;
    case items:
      for (size_t at = 0; const Operand& item : operand.items) {
        const api::Word word = evaluate(item, temporaries);
        if (operand.row)
          pointee.resize(
              std::max(pointee.size(), at++ / operand.row->parameters.size() * operand.row->struct_size));
        pointee.resize((pointee.size() + item.width - 1) / item.width * item.width);
        pointee.append(reinterpret_cast<const char*>(&word), item.width);
      }
  }
  // The zeros end a text. With them it is also on the heap, and so aligned.
  return word_of(temporaries.emplace_back(std::move(pointee.append(32, '\0'))).data());
}

void* Player::address_of(const api::Function& function) {
  void*& address = addresses_[function.id];
  if (!address && !function.symbol_version.empty()) address = dlsym(RTLD_DEFAULT, function.name.c_str());
  if (!address)
    address = clGetExtensionFunctionAddressForPlatform(
        reinterpret_cast<cl_platform_id>(values_[platform_variable]), function.name.c_str());
  return address;
}

void Player::make_extension_call(const Step& step) {
  if (const std::string why = extensions_.misfit_before(device(), step); !why.empty())
    differ(step, Ending::unfit, 0, why);
  const api::Function& row =
      extensions_.row_for(reinterpret_cast<cl_platform_id>(values_[platform_variable]), *step.function);
  if (&row == step.function) return make_call(step);
  const std::optional<Step> other = as_version(step, row);
  if (!other) differ(step, Ending::unfit, 0, "the driver's version of the function takes no properties");
  make_call(*other);
}

void Player::make_call(const Step& step) {
  api::Call call{*step.function, address_of(*step.function)};
  if (!call.target) differ(step, Ending::unfit, 0, "the driver has no such function");
  if (!step.has_failed && (step.status || step.gives_result) &&
      fitting_versions_.insert(step.function->symbol_version).second) {
    if (const std::string why = misfit_of_function(device(), *step.function); !why.empty())
      differ(step, Ending::unfit, 0, why);
  }
  if (const std::string why = misfit_of_allocation(device(), script_, step); !why.empty())
    differ(step, Ending::unfit, 0, why);
  Temporaries temporaries;
  for (size_t position = 0; position < step.operands.size(); ++position)
    call.arguments[position] = evaluate(step.operands[position], temporaries);
  cl_int errcode = CL_SUCCESS;
  if (step.function->errcode) call.arguments[*step.function->errcode] = word_of(&errcode);
  if (step.retains() || step.releases()) releases_[step.operands[0].index] += step.releases() ? 1 : -1;
  const std::optional<char> fill = step.has_failed ? std::nullopt : request_.fill_of_new_memory();
  if (fill) fill_new_object(script_, step, call, *fill, temporaries.emplace_back());
  auto* const chosen = reinterpret_cast<cl_device_id>(values_[device_variable]);
  keep_noting_aborts();
  mutex_.unlock();
  call.proceed();
  if (fill) fill_new_allocation(call, *fill, chosen, own_calls());
  mutex_.lock();
  ++report_.calls;
  if (step.result != none) values_[step.result] = call.result;
  for (size_t position = 0; position < step.operands.size(); ++position) {
    const Operand& operand = step.operands[position];
    for (size_t item = 0; operand.kind == Operand::Kind::outputs && item < operand.items.size(); ++item)
      values_[operand.items[item].index] = call.pointer<api::Word>(position)[item];
  }
  check_fit(step, call);
  if (request_.judged != Judged::nothing) judge(step, call);
}

void Player::check_fit(const Step& step, const api::Call& call) {
  if ((!step.status && !step.gives_result) || step.is_demanded) return;
  const bool has_failed = call.status() != CL_SUCCESS;
  if (has_failed == step.has_failed || (!has_failed && request_.judged == Judged::nothing)) return;
  mutex_.unlock();
  const std::string why =
      has_failed ? misfit_of_failure(device(), script_, step, call) : misfit_of_success(step);
  mutex_.lock();
  if (why.empty()) return;
  const std::string got = call.status() ? api::error_name(*call.status()) : "NULL";
  differ(step, Ending::unfit, 0, fmt::format("got {}; {}", got, why));
}

void Player::judge(const Step& step, const api::Call& call) {
  const int32_t status = call.status().value_or(CL_SUCCESS);
  if (step.status && !step.accepts(status))
    differ(step, Ending::result, status,
           fmt::format("expected {}, got {}", api::error_name(*step.status), api::error_name(status)));
  if (step.gives_result && (call.result != 0) != *step.gives_result) {
    const std::string with = step.status ? " with " + api::error_name(status) : "";
    differ(step, Ending::result, 1,
           call.result != 0 ? "expected NULL" + with + ", got an object"
                            : "expected an object" + with + ", got NULL");
  }
}

void Player::transfer(const Step& step) {
  const bool is_store = step.kind == Step::Kind::store;
  // Where nothing is judged, the map may have failed.
  if (value_of(step.pointer.index) == 0 || (!is_store && request_.judged != Judged::all && !step.is_demanded))
    return;
  char* const start = reinterpret_cast<char*>(value_of(step.pointer.index) + step.pointer.number);
  if (step.margin) return compare_near(step, start);
  const uint64_t row_pitch = step.row_pitch != none ? values_[step.row_pitch] : step.rows.row_pitch;
  const uint64_t slice_pitch = step.slice_pitch != none ? values_[step.slice_pitch] : step.rows.slice_pitch;
  Comparison comparison(step.floats, step.query ? 0 : request_.tolerance.error);
  script_.read_rows(step.data, step.rows, [&](uint64_t row, uint64_t column, std::string_view run) {
    char* at = start + row / step.rows.height * slice_pitch + row % step.rows.height * row_pitch + column;
    if (is_store) {
      run.copy(at, run.size());
    } else {
      comparison.add(at, run);
    }
  });
  report_.bytes += comparison.size();
  report_.tolerated += comparison.tolerated();
  report_.offset = comparison.first_offset();
  std::tie(report_.expected_byte, report_.actual_byte) = comparison.first_bytes();
  if (const std::string how = comparison.difference(); !how.empty())
    differ(step, Ending::data, 0, step.query ? fmt::format("in the answer to {}, {}", step.query, how) : how);
}

// False also if it cannot be asked, because the program has let go of it.
bool Player::is_at_work(Index event) {
  if (event == none || script_.variables[event].type != api::Type::event || releases_[event] > 0)
    return false;
  auto* const handle = reinterpret_cast<cl_event>(values_[event]);
  mutex_.unlock();
  const auto status =
      static_cast<cl_int>(number_from(clGetEventInfo, handle, CL_EVENT_COMMAND_EXECUTION_STATUS));
  const bool is_users = number_from(clGetEventInfo, handle, CL_EVENT_COMMAND_TYPE) == CL_COMMAND_USER;
  mutex_.lock();
  return !is_users && (status == CL_SUBMITTED || status == CL_RUNNING);
}

void Player::compare_near(const Step& step, const char* actual) {
  const double wanted = real_in(script_.bytes_of(step.data));
  const double got = real_in({actual, step.rows.width});
  if (std::abs(got - wanted) <= step.margin) return;
  differ(step, Ending::data, 0,
         fmt::format("expected {} within {}, got {}", wanted, step.margin.value_or(0), got));
}

void Player::await(const Step& step) {
  const Callback& recorded = script_.callbacks[step.awaited_callback];
  const CallbackState& state = callbacks_[step.awaited_callback];
  const auto wait = [&] {
    return callback_ended_.wait_for(mutex_, std::chrono::duration<double>(recorded.patience), [&] {
      return state.ended > 0;
    }) || state.begun > 0;
  };
  bool has_begun = wait();
  // A device may be slow. The callback is late only once its command has been seen to end.
  for (bool was_at_work = !has_begun && is_at_work(recorded.subject); was_at_work && !has_begun;) {
    was_at_work = is_at_work(recorded.subject);
    has_begun = wait();
  }
  // One that never returns is a hang.
  if (has_begun) callback_ended_.wait(mutex_, [&] { return state.ended > 0; });
  if (request_.judged == Judged::nothing) return;
  if (!has_begun)
    differ(step, Ending::callback, 1,
           fmt::format("its callback was not called within {:.0f} s", recorded.patience));
  if (state.begun > recorded.count)
    differ(step, Ending::callback, 2, fmt::format("its callback was called {} times", state.begun));
  // Which error a terminated command has is up to the driver.
  if (std::max(state.status, -1) != std::max(recorded.status, -1)) {
    differ(step, Ending::callback, 3,
           fmt::format("its callback was given {}, not {}", trace::execution_status_name(state.status),
                       recorded.status < 0 ? "an error" : trace::execution_status_name(recorded.status)));
  }
  ++report_.callbacks;
}

api::Word Player::callback_for(Index index) {
  const Callback& recorded = script_.callbacks[index];
  callbacks_[index].is_registered = recorded.has_subject();
  void* const thunk = api::make_thunk(*recorded.prototype, nullptr, called_back);
  if (!thunk) throw std::runtime_error("the replay has too many kinds of callback");
  return word_of(thunk);
}

void Player::called_back(api::Call& call) {
  if (!call.function.parameters[0].is_handle()) return;
  auto& state = *call.pointer<CallbackState>(Part::user_data);
  Player& player = *state.player;
  const std::lock_guard lock(player.mutex_);
  if (state.begun++ > 0) return;
  state.status = static_cast<int32_t>(call.argument(Part::status));
  const Callback& recorded = player.script_.callbacks[state.index];
  if (recorded.is_about(api::Type::program) && recorded.subject != none)
    player.values_[recorded.subject] = call.arguments[0];
  for (const Step* step : state.steps) player.run(*step);
  ++state.ended;
  player.callback_ended_.notify_all();
}

}  // namespace ocltst::replay
