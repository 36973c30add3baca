// "Mutable Commands".
#include <ocltst/hostapi/answers.hpp>

#include "echo.hpp"

namespace ocltst::commandbuffer {
namespace {

class UpdateTest : public EchoTest {
 protected:
  Recording begin_mutable(cl_bitfield fields, cl_bitfield flags = 0) {
    api.require_updates(fields);
    return begin(home(), {kFlags, kMutable | flags, 0});
  }

  static Properties updatable(cl_bitfield fields) { return {kUpdatableFields, fields, 0}; }
  // For tests that update all arguments.
  cl_bitfield argument_fields() { return kArgumentsField | (has_svm() ? kExecInfoField : 0); }

  Update update_of(CommandHandle command, const EchoArguments& given) {
    auto& [plain, svm, infos] = hold(std::array<std::vector<Setting>, 3>());
    for (const Argument& argument : given) {
      (argument.is_svm ? svm : plain).push_back(argument.setting);
      if (argument.indirect != nullptr)
        infos.push_back({CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(void*), &hold(argument.indirect)});
    }
    return {command, cl_uint(plain.size()), cl_uint(svm.size()), cl_uint(infos.size()),
            0,       data_or_null(plain),   data_or_null(svm),   data_or_null(infos)};
  }

  cl_int try_to_update(const Recording& recording, const std::vector<Update>& updates) {
    const std::vector<cl_uint> types(updates.size(), Update::kType);
    std::vector<const Update*> pointers(updates.size());
    for (size_t i = 0; i < updates.size(); ++i) pointers[i] = &updates[i];
    return api.update(recording.handle, updates.size(), data_or_null(types), data_or_null(pointers));
  }
  void update(const Recording& recording, const std::vector<Update>& updates,
              Where where = Where::current()) {
    check(try_to_update(recording, updates), api.update.name(), where);
  }
};

class UpdateArgument : public UpdateTest {
  Axis<std::string> parameter{this, "argument", kParameters};
  Axis<bool> has_run{this, "when", {{"before_any_run", false}, {"after_run", true}}};

  void run() override {
    include_parameter(*parameter);
    const cl_bitfield fields = kArgumentsField | (*parameter == "indirect" ? kExecInfoField : 0);
    const Recording recording = begin_mutable(fields);
    const auto& out = new_output();
    const EchoArguments first = arguments(false);
    const EchoArguments changed = only(arguments(true), *parameter);
    cl::Kernel& echo = echo_kernel();
    set(echo, out, first);
    CommandHandle handle = record_echo(recording, echo, updatable(fields));
    finalize(recording);
    if (*has_run) {
      play(recording);
      expect_echo(out, first, "before the update");
    }

    update(recording, {update_of(handle, changed)});
    for (const char* when : {"after the update", "in the second run after the update"}) {
      play(recording);
      expect_echo(out, with(first, changed, *parameter), when);
    }
    update(recording, {update_of(handle, only(first, *parameter))});
    play(recording);
    expect_echo(out, first, "after an update back");
  }
};
OCLTST_TEST(UpdateArgument, .rule =
                                "OpenCL API, section 5.17.7: an update changes the arguments that it names, "
                                "and no others, for all later runs.");

// Two launches of one kernel, both with the first set of arguments.
class TwoLaunchesTest : public UpdateTest {
 protected:
  void record_both(cl_bitfield flags = 0) {
    recording = begin_mutable(argument_fields(), flags);
    first = arguments(false);
    second = arguments(true);
    echo = &echo_kernel();
    for (size_t i = 0; i < 2; ++i) {
      outs[i] = &new_output();
      set(*echo, *outs[i], first);
      handles[i] = record_echo(recording, *echo, updatable(argument_fields()));
    }
    finalize(recording);
  }

  void expect_both(const EchoArguments& one, const EchoArguments& other, Where where = Where::current()) {
    play(recording);
    expect_echo(*outs[0], one, "in the first command", where);
    expect_echo(*outs[1], other, "in the second command", where);
  }

  Recording recording{};
  EchoArguments first;
  EchoArguments second;
  cl::Kernel* echo = nullptr;
  std::array<const Buffer<cl_uint>*, 2> outs{};
  std::array<CommandHandle, 2> handles{};
};

class UpdateIsLocal : public TwoLaunchesTest {
  Axis<std::string> parameter{this, "arguments", {"values_and_pointers", "image"}};
  Axis<size_t> which{this, "command", {0, 1}};

  void run() override {
    include_parameter(*parameter);
    record_both();
    update(recording, {update_of(handles[*which], second)});
    expect_both(*which == 0 ? second : first, *which == 1 ? second : first);

    queue().enqueueNDRangeKernel(*echo, cl::NullRange, 1, 1);
    expect_echo(*outs[1], first, "when the kernel object is enqueued");
  }
};
OCLTST_TEST(UpdateIsLocal, .rule =
                               "OpenCL API, section 5.17.7: an update of a launch changes neither another "
                               "command nor the kernel object.");

class SeveralUpdates : public TwoLaunchesTest {
  Axis<bool> one_call{this, "calls", {{"one_call", true}, {"a_call_each", false}}};

  void run() override {
    record_both();
    const std::vector updates{update_of(handles[0], only(second, "scalar")),
                              update_of(handles[1], only(second, "vector")),
                              update_of(handles[0], only(second, "buffer")), update_of(handles[1], {})};
    if (*one_call) update(recording, updates);
    for (size_t i = 0; !*one_call && i < updates.size(); ++i) update(recording, {updates[i]});
    expect_both(with(with(first, second, "scalar"), second, "buffer"), with(first, second, "vector"));
  }
};
OCLTST_TEST(SeveralUpdates, .rule =
                                "OpenCL API, section 5.17.7: updates add up, whether they come in one call "
                                "or in several. One that names nothing changes nothing.");

class FailedUpdate : public TwoLaunchesTest {
  Axis<bool> same_command{this, "mistake", {{"in_same_config", true}, {"in_next_config", false}}};

  void run() override {
    record_both();
    const EchoArguments good = only(second, "scalar");
    Argument bad = good[0];
    bad.setting.index = 99;
    expect_error(try_to_update(recording, *same_command ? std::vector{update_of(handles[0], {good[0], bad})}
                                                        : std::vector{update_of(handles[0], good),
                                                                      update_of(handles[1], {bad})}),
                 CL_INVALID_ARG_INDEX, api.update.name());
    expect_both(first, first);
  }
};
OCLTST_TEST(FailedUpdate, .rule =
                              "OpenCL API, section 5.17.7: if clUpdateMutableCommandsKHR returns an error, "
                              "none of its updates is kept.");

class UpdateWhilePending : public TwoLaunchesTest {
  void run() override {
    api.require(kSimultaneousUse);
    record_both(kSimultaneous);
    const auto& later_out = new_output();
    EchoArguments later = second;
    later.push_back({"output", {0, sizeof(cl_mem), &later_out()}, 0});
    const Update change = update_of(handles[0], later);

    cl::UserEvent gate = user_event();
    enqueue(recording, {gate()});
    update(recording, {change});
    enqueue(recording);
    gate.setStatus(CL_COMPLETE);
    home().finish();
    expect_echo(*outs[0], first, "in the run that was enqueued before the update");
    expect_echo(later_out, second, "in the run that was enqueued after it");
  }
};
OCLTST_TEST(UpdateWhilePending, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.17.7: an update is for later enqueues, so with simultaneous use a run "
                "that is already enqueued keeps what it had.");

class ArgumentsSetLater : public UpdateTest {
  void run() override {
    api.require(kMutableDispatch, 5);
    const Recording recording = begin_mutable(argument_fields());
    const auto& out = new_output();
    const EchoArguments given = arguments(true);
    CommandHandle handle = record_echo(recording, echo_kernel(), updatable(argument_fields()));
    finalize(recording);
    const hostapi::Query state = std::bind_front(api.info.address(), recording.handle, kState);

    update(recording, {update_of(handle, given)});
    hostapi::expect_answer<cl_uint>(*this, "the state with one argument unset", state, {kFinalizedState});
    expect_error(api.enqueue(0, nullptr, recording.handle, 0, nullptr, nullptr), CL_INVALID_OPERATION,
                 api.enqueue.name());
    update(recording, {update_of(handle, {{"output", {0, sizeof(cl_mem), &out()}, 0}})});
    hostapi::expect_answer<cl_uint>(*this, "the state with all arguments set", state, {kExecutableState});
    play(recording);
    expect_echo(out, given, "after the updates");
  }
};
OCLTST_TEST(ArgumentsSetLater, .rule =
                                   "OpenCL API, sections 5.17.2 and 5.17.5: from version 0.9.5 of mutable "
                                   "dispatch, a launch's arguments may be set by updates alone. Until all "
                                   "are, the command buffer is finalized but not executable.");

struct RangeChange {
  const char* label;
  Range before;
  Range after;
};

constexpr RangeChange kRangeChanges[] = {
    {"1d", {"", 1, {16, 1, 1}, {4, 1, 1}}, {"", 1, {24, 1, 1}, {2, 1, 1}, {5, 0, 0}}},
    {"3d", {"", 3, {8, 4, 4}, {2, 2, 1}, {1, 2, 3}}, {"", 3, {4, 6, 2}, {4, 1, 2}, {9, 1, 0}}},
};

class RangeUpdateTest : public UpdateTest {
 protected:
  // Gives the range that the command has then.
  Range update_range(const Recording& recording, CommandHandle handle, Range range, const Range& to,
                     cl_bitfield fields, cl_uint dimensions) {
    Update change{.command = handle, .dimensions = dimensions};
    if (fields & kOffsetField) change.offset = (range.offset = to.offset).data();
    if (fields & kGlobalField) change.global = (range.global = to.global).data();
    if (fields & kLocalField) change.local = (range.local = to.local).data();
    update(recording, {change});
    return range;
  }
};

class UpdateRange : public RangeUpdateTest {
  Axis<cl_bitfield> fields{this,
                           "fields",
                           {{"offset", kOffsetField},
                            {"global", kGlobalField},
                            {"local", kLocalField},
                            {"all", kOffsetField | kGlobalField | kLocalField}}};
  Axis<RangeChange> change{this, "range", kRangeChanges};
  Axis<bool> gives_dimensions{this, "work_dim", {true, false}};

  void run() override {
    const Recording recording = begin_mutable(*fields);
    CommandHandle handle = record_place(recording, change->before, updatable(*fields));
    finalize(recording);
    play(recording);
    expect_places(change->before, "before the update");

    const Range range = update_range(recording, handle, change->before, change->after, *fields,
                                     *gives_dimensions ? change->before.dimensions : 0);
    play(recording);
    expect_places(range, "after the update");
  }
};
OCLTST_TEST(UpdateRange,
            .rule =
                "OpenCL API, section 5.17.7: an update changes the offset, global size and local size that "
                "it gives, and keeps the rest. A work_dim of 0 means the same as before.");

class UpdateProperties : public RangeUpdateTest {
  Axis<cl_properties> promise{
      this,
      "properties",
      {{"default_fields", 0}, {"buffer_asserts", kBufferAsserts}, {"command_asserts", kCommandAsserts}}};

  void run() override {
    api.require_updates(kGlobalField);
    const Properties promised{*promise, kNoMoreGroups, 0};
    const Recording recording = *promise == kBufferAsserts
                                    ? begin(home(), {kFlags, kMutable, *promise, kNoMoreGroups, 0})
                                    : begin_mutable(kGlobalField);
    const Range& before = kRangeChanges[0].before;
    CommandHandle handle =
        record_place(recording, before, *promise == kCommandAsserts ? promised : Properties());
    finalize(recording);

    const Range range = update_range(recording, handle, before, {"", 1, {8, 1, 1}, {}}, kGlobalField, 1);
    play(recording);
    expect_places(range, "after the update");
  }
};
OCLTST_TEST(
    UpdateProperties,
    .rule =
        "OpenCL API, section 5.17.5: a launch with no list of updatable fields has all that the device "
        "supports. Under the promise of no additional work-groups it can still be given fewer.");

class QueryCommand : public RangeUpdateTest {
  Axis<cl_uint> name{this,
                     "query",
                     {{"queue", kCommandQueue},
                      {"command_buffer", kCommandOwner},
                      {"type", kCommandType},
                      {"properties", kCommandProperties},
                      {"kernel", kCommandKernel},
                      {"dimensions", kCommandDimensions},
                      {"offset", kCommandOffset},
                      {"global", kCommandGlobal},
                      {"local", kCommandLocal}}};
  Axis<bool> is_bare{this, "launch", {{"updated", false}, {"bare", true}}};

  void run() override {
    set_cause(fmt::format("QueryCommand {}", name.label()));
    const cl_bitfield fields = kOffsetField | kGlobalField | kLocalField;
    recording = begin_mutable(*is_bare ? 0 : fields);
    // A bare launch has no properties, offset or local size.
    if (!*is_bare) properties = updatable(fields);
    const Range before = *is_bare ? Range{"", 2, {6, 4, 1}, {}} : kRangeChanges[1].before;
    CommandHandle handle = record_place(recording, before, properties);
    finalize(recording);
    expect_info(handle, before, "as recorded");
    if (!*is_bare)
      expect_info(handle, update_range(recording, handle, before, kRangeChanges[1].after, fields, 3),
                  "as updated");
  }

  void expect_info(CommandHandle handle, const Range& range, std::string_view when) {
    const auto expect_is = [&]<class T>(const std::vector<T>& expected) {
      hostapi::expect_answer(*this, fmt::format("the command's {} {}", name.label(), when),
                             std::bind_front(api.command_info.address(), handle, *name), expected);
    };
    const auto used = [&](const Triple& sizes) {
      return std::vector(sizes.begin(), sizes.begin() + range.dimensions);
    };
    if (*name == kCommandQueue) expect_is(std::vector{home()()});
    if (*name == kCommandOwner) expect_is(std::vector{recording.handle});
    if (*name == kCommandType) expect_is(std::vector<cl_uint>{CL_COMMAND_NDRANGE_KERNEL});
    if (*name == kCommandProperties) expect_is(properties);
    if (*name == kCommandKernel) expect_is(std::vector{place_kernel()});
    if (*name == kCommandDimensions) expect_is(std::vector{range.dimensions});
    if (*name == kCommandOffset) expect_is(used(range.offset));
    if (*name == kCommandGlobal) expect_is(used(range.global));
    if (*name == kCommandLocal) expect_is(used(range.local));
  }

  Recording recording{};
  Properties properties;
};
OCLTST_TEST(QueryCommand,
            .rule =
                "OpenCL API, section 5.17.8: clGetMutableCommandInfoKHR gives what a launch was recorded "
                "with, or last updated to, and zeros for an offset or a local size that was not given.",
            .severity = Severity::kMinor);

class UpdateRemapped : public TwoLaunchesTest {
  void run() override {
    api.require(kMultiDevice);
    require(api.platform_capabilities() & kRemaps, "the platform cannot remap");
    record_both();
    const Recording original = recording;
    CommandHandle remapped = nullptr;
    recording.handle = api.own(check_created(
        [&](cl_int* code) {
          return api.remap(original.handle, CL_FALSE, 1, &home()(), 1, &handles[1], &remapped, code);
        },
        api.remap.name()));

    update(recording, {update_of(remapped, second)});
    expect_both(first, second);
    recording = original;
    expect_both(first, first);
  }
};
OCLTST_TEST(UpdateRemapped, .rule =
                                "OpenCL API, section 5.17.6: the handles that clRemapCommandBufferKHR "
                                "returns update the copy, and not the original.");

}  // namespace
}  // namespace ocltst::commandbuffer
