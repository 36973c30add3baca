// The Trace Event Format, which Perfetto and chrome://tracing draw. Each file is a process, with a track for
// each thread and each queue.
#include <fmt/format.h>

#include <utility>

#include <ocltst/trace/reader/spelling.hpp>

#include "json.hpp"
#include "view.hpp"

namespace ocltst::trace {
namespace {

std::string microseconds(uint64_t nanoseconds) {
  return fmt::format("{}.{:03}", nanoseconds / 1000, nanoseconds % 1000);
}

class ChromeView : public View {
 public:
  ChromeView(std::string& out, uint64_t origin) : out_(out), origin_(origin) {
    out_ += R"({"displayTimeUnit":"ns","traceEvents":[)";
  }

  void start_file(Reader& reader) override {
    reader_ = &reader;
    start_ = reader.file().header().start_time - origin_;
    ++process_;
    lanes_.clear();
    name_track("process_name", 0,
               fmt::format("{} (process {})", reader.file().name(), reader.file().header().process));
  }

  void show(const Event& event) override {
    if (const Call* call = ended_call(event)) {
      show_call(*call);
    } else if (const auto* command = std::get_if<Execution>(&event)) {
      if (command->times) show_execution(*command, *command->times);
    } else if (const auto* step = std::get_if<Step>(&event)) {
      begin_event('i', "step", step->name, step->thread, step->time);
      out_ += R"(,"s":"p"})";
    } else if (const auto* started = std::get_if<ThreadStarted>(&event)) {
      name_track("thread_name", started->thread,
                 fmt::format("t{} {} ({})", started->thread, started->name, started->system_id));
    }
  }

  void finish() override { out_ += "\n]}\n"; }

 private:
  struct Lane {
    uint64_t track;
    uint64_t busy_until;
  };

  void begin_event(char phase, std::string_view category, std::string_view name, uint64_t track,
                   uint64_t time) {
    out_ += std::exchange(is_first_, false) ? "\n" : ",\n";
    out_ += fmt::format(R"({{"ph":"{}","cat":"{}","name":{},"pid":{},"tid":{},"ts":{})", phase, category,
                        json_string(name), process_, track, microseconds(start_ + time));
  }

  void name_track(std::string_view what, uint64_t track, std::string_view name) {
    begin_event('M', "__metadata", what, track, 0);
    out_ += fmt::format(R"(,"args":{{"name":{}}}}})", json_string(name));
  }

  void show_call(const Call& call) {
    constexpr size_t longest_text = 2000;
    begin_event('X', call.is_callback ? "callback" : "call", call.function->name, call.thread, call.entered);
    out_ += fmt::format(R"(,"dur":{},{}"args":{{"call":{},)",
                        microseconds(call.left.value_or(reader_->time()) - call.entered),
                        call.has_failed() ? R"("cname":"terrible",)" : "", call.number);
    append_call_members(out_, call, longest_text);
    out_ += "}}";
  }

  // A track cannot show commands that overlap, so a queue gets another when they do.
  uint64_t track_for(const Object& queue, const DeviceTimes& times) {
    constexpr size_t most_lanes = 64;
    std::vector<Lane>& lanes = lanes_[queue.number];
    auto lane = std::ranges::find_if(lanes, [&](const Lane& one) { return one.busy_until <= times.started; });
    if (lane == lanes.end() && lanes.size() == most_lanes) --lane;
    if (lane == lanes.end()) {
      lane = lanes.insert(lane, {next_queue_track_++, 0});
      name_track("thread_name", lane->track,
                 name_of(queue) + (lanes.size() > 1 ? fmt::format(" ({})", lanes.size()) : ""));
    }
    lane->busy_until = times.ended;
    return lane->track;
  }

  void show_execution(const Execution& command, const DeviceTimes& times) {
    const uint64_t track = track_for(command.queue, times);
    begin_event('X', "device", command.kernel.label.empty() ? command.function->name : command.kernel.label,
                track, times.started);
    out_ +=
        fmt::format(R"(,"dur":{},"args":{{"call":{},"waited_ns":{}}}}})",
                    microseconds(times.ended - times.started), command.call, times.started - times.queued);
    begin_event('s', "flow", "enqueue", command.thread, command.entered);
    out_ += fmt::format(R"(,"id":{}}})", ++flow_count_);
    begin_event('f', "flow", "enqueue", track, times.started);
    out_ += fmt::format(R"(,"id":{},"bp":"e"}})", flow_count_);
  }

  std::string& out_;
  uint64_t origin_;
  const Reader* reader_ = nullptr;
  uint64_t start_ = 0;
  uint32_t process_ = 0;
  bool is_first_ = true;
  uint64_t flow_count_ = 0;
  uint64_t next_queue_track_ = 100'000'000;  // Beyond the numbers of threads.
  std::map<uint64_t, std::vector<Lane>> lanes_;
};

}  // namespace

std::unique_ptr<View> make_chrome_view(const ViewSetting& setting) {
  return std::make_unique<ChromeView>(setting.out, setting.origin);
}

}  // namespace ocltst::trace
