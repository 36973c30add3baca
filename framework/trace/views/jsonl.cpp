// One line for each call when it has returned, for each step, and for each execution.
#include <fmt/compile.h>

#include <ocltst/trace/reader/spelling.hpp>

#include "json.hpp"
#include "view.hpp"

namespace ocltst::trace {
namespace {

class JsonlView : public View {
 public:
  explicit JsonlView(std::string& out) : out_(out) {}

  void start_file(Reader& reader) override {
    line_end_ = fmt::format(R"(,"id":{},"process":{}}})", json_string(reader.file().name()),
                            reader.file().header().process) +
                "\n";
  }

  void show(const Event& event) override {
    if (const Call* call = ended_call(event)) {
      show_call(*call);
    } else if (const auto* command = std::get_if<Execution>(&event)) {
      show_execution(*command);
    } else if (const auto* step = std::get_if<Step>(&event)) {
      out_ += fmt::format(
          R"x({{"type":"step","function":"(step)","thread":{},"result":null,"start_ns":{},"name":{})x",
          step->thread, step->time, json_string(step->name));
    } else {
      return;
    }
    out_ += line_end_;
  }

 private:
  void show_call(const Call& call) {
    out_ += call.is_callback ? R"({"type":"callback","function":)" : R"({"type":"call","function":)";
    append_json(out_, call.function->name);
    out_ += fmt::format(FMT_COMPILE(R"(,"call":{},"thread":{},"start_ns":{},)"), call.number, call.thread,
                        call.entered);
    if (call.left) out_ += fmt::format(FMT_COMPILE(R"("duration_ns":{},)"), *call.left - call.entered);
    if (call.inside != 0) out_ += fmt::format(R"("inside":{},)", call.inside);
    if (call.registered_by != 0) out_ += fmt::format(R"("registered_by":{},)", call.registered_by);
    append_call_members(out_, call, SIZE_MAX);
  }

  // Its function is not the call's, so that counting lines by function counts calls.
  void show_execution(const Execution& command) {
    out_ += fmt::format(
        R"x({{"type":"execution","function":"(execution)","of_call":{},"thread":{},"result":"{}","queue":{})x",
        command.call, command.thread, execution_status_name(command.status),
        json_string(name_of(command.queue)));
    if (!command.kernel.label.empty()) append_json(out_ += R"(,"kernel":)", command.kernel.label);
    if (const auto& times = command.times) {
      out_ += fmt::format(R"(,"queued_ns":{},"submitted_ns":{},"start_ns":{},"duration_ns":{})",
                          times->queued, times->submitted, times->started, times->ended - times->started);
    }
  }

  std::string& out_;
  std::string line_end_;
};

}  // namespace

std::unique_ptr<View> make_jsonl_view(const ViewSetting& setting) {
  return std::make_unique<JsonlView>(setting.out);
}

}  // namespace ocltst::trace
