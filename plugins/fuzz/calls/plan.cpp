// Turns a sequence's steps into calls, with what each read and map must show.
#include <algorithm>
#include <optional>

#include "bytes.hpp"
#include "commands.hpp"
#include "features.hpp"
#include "timeline.hpp"

namespace ocltst::fuzz::calls {
namespace {

// One for each stretch of known bytes.
void add_expectations(std::vector<Statement>& to, const std::string& function, const Argument& pointer,
                      std::span<const uint8_t> bytes) {
  for (auto first = bytes.begin(); first != bytes.end();) {
    first = std::find_if(first, bytes.end(), [](uint8_t byte) { return byte != kUnknown; });
    const auto last = std::find(first, bytes.end(), kUnknown);
    if (first != last)
      to.push_back(
          {Statement::kExpect, function, {moved_by(pointer, first - bytes.begin())}, {}, Bytes(first, last)});
    first = last;
  }
}

class Planner {
 public:
  explicit Planner(const Sequence& sequence) : sequence_(sequence) {}

  Script plan() && {
    const auto& steps = sequence_.steps;
    for (auto step = steps.begin(); step != steps.end();) {
      const auto next =
          step->recorded ? std::find_if_not(step, steps.end(), std::mem_fn(&Step::recorded)) : step + 1;
      if (step->recorded) record({step, next});
      take(*step);
      end_step();
      step = next;
    }
    close_maps([](const OpenMap&) { return true; });
    free_svm_in_queue();
    timeline_.drain();
    script_.add_releases();
    return std::move(script_);
  }

 private:
  struct OpenMap {
    Step step;
    size_t command;
    Statement unmap;
    std::vector<Statement> host_work;
  };
  struct Recording {
    std::string name;
    size_t queue;
    std::span<const Step> steps;
    std::vector<std::string> needs;
    Timeline::Ids runs;
  };

  void take(const Step& step) {
    if (step.action == Action::kReplay && !recording_) return;
    script_.features.merge(features_of(sequence_, step));
    if (step.recorded || step.action == Action::kReplay) return run_recording(step);
    make_way_for(step);
    switch (step.action) {
      case Action::kFlush:
        timeline_.flush(step.queue);
        break;
      case Action::kWrite:
        enqueue(step, commands_.transfer(step, objects_.host_array(contents_.host_array(step))));
        break;
      case Action::kRead:
        read(step);
        break;
      case Action::kMap:
        map(step);
        break;
      case Action::kTouch:
        touch(step);
        break;
      case Action::kMigrate:
        enqueue(step, commands_.migration(step));
        break;
      default:
        enqueue(step, commands_.on_device(step));
    }
    contents_.apply(step);
  }

  size_t enqueue(const Step& step, Statement call, const Timeline::Ids& earlier = {}) {
    call.arguments.insert(call.arguments.begin(), variable(objects_.queue(step.queue)));
    return timeline_.enqueue(step, sequence_.accesses_of(step), std::move(call), earlier);
  }

  // A write that blocks only frees the host's array, so only reads and maps tell that a command is complete.
  void read(const Step& step) {
    const Bytes expected = contents_.host_array(step);
    const std::string host = objects_.host_array(Bytes(expected.size(), kPoison));
    const Statement call = commands_.transfer(step, host);
    std::vector<Statement> checks;
    add_expectations(checks, call.function, variable(host), expected);
    const size_t command = enqueue(step, call);
    timeline_.when_complete(command, std::move(checks));
    if (step.blocking) timeline_.learn_complete(command);
  }

  std::vector<Statement> host_work(const Step& step, const Commands::Map& mapped) const {
    const Triple region = sequence_.region_in_bytes(step);
    const Bytes before = contents_.region_of(step);
    const Bytes after = ramp(before.size(), step.value);
    std::vector<Statement> work;
    for (size_t row = 0; row < region[1] * region[2]; ++row) {
      const Argument start = mapped.row(row % region[1], row / region[1]);
      if (step.use != HostUse::kReplace)
        add_expectations(work, mapped.map.function, start,
                         std::span(before).subspan(row * region[0], region[0]));
      if (step.use == HostUse::kRead) continue;
      const auto first = after.begin() + row * region[0];
      work.push_back(
          {.kind = Statement::kStore, .arguments = {start}, .bytes = Bytes(first, first + region[0])});
    }
    return work;
  }

  void map(const Step& step) {
    const Commands::Map mapped = commands_.map(step);
    std::vector<Statement> work;
    const size_t root = sequence_.root_of(step.to.object);
    const Object& owner = sequence_.objects[root];
    // A map also brings the host's own array up to date.
    if (owner.host == HostPointer::kUse && !sequence_.is_image(step.to) && step.use != HostUse::kReplace) {
      const size_t offset = owner.padding + sequence_.place_of(step.to).origin[0];
      add_expectations(work, mapped.map.function, variable(objects_.host_data(root), offset),
                       contents_.region_of(step));
    }
    for (Statement& statement : host_work(step, mapped)) work.push_back(std::move(statement));
    const size_t command = enqueue(step, mapped.map);
    if (step.blocking) timeline_.learn_complete(command);
    maps_.push_back({step, command, mapped.unmap, std::move(work)});
  }

  void touch(const Step& step) {
    const Commands::Map direct{.map = {.function = "fine-grained SVM"},
                               .pointer = commands_.operand(step.to)};
    timeline_.wait_on_host(timeline_.conflicts(sequence_.accesses_of(step)), step.means);
    for (Statement& statement : host_work(step, direct)) script_.statements.push_back(std::move(statement));
  }

  template <class Predicate>
  void close_maps(Predicate must_close) {
    for (auto open = maps_.begin(); open != maps_.end();) {
      if (!must_close(*open)) {
        ++open;
        continue;
      }
      timeline_.wait_on_host({open->command}, open->step.means);
      for (Statement& statement : open->host_work) script_.statements.push_back(std::move(statement));
      open->step.blocking = false;
      enqueue(open->step, open->unmap, {open->command});
      open = maps_.erase(open);
    }
  }

  // Only readers may use an object that is mapped, and only if it is mapped for reading. Maps of SVM do not
  // nest.
  void make_way_for(const Step& step) {
    const auto accesses = sequence_.accesses_of(step);
    close_maps([&](const OpenMap& open) {
      Access held = sequence_.accesses_of(open.step)[0];
      held.writes |= step.action == Action::kMap && sequence_.objects[held.root].is_svm();
      return std::ranges::any_of(accesses, [&](const Access& access) { return access.conflicts_with(held); });
    });
  }

  void end_step() {
    close_maps([](const OpenMap& open) { return open.step.open_for == 0; });
    for (OpenMap& open : maps_) --open.step.open_for;
    timeline_.end_step();
  }

  void record(std::span<const Step> steps) {
    // Which properties a command buffer's queue may have differs with the version of the extension.
    const Queue& wanted = sequence_.queues[steps[0].queue];
    const size_t queue = wanted.out_of_order ? 0 : steps[0].queue;
    const std::string queue_name = objects_.queue(queue);
    const std::string name =
        script_.declare("commands", {"void*", "clReleaseCommandBufferKHR", sequence_.releases_handles_early});
    script_.statements.push_back({Statement::kExtension,
                                  "clCreateCommandBufferKHR",
                                  {number(1), address_of(queue_name), null()},
                                  name});
    recording_ = {name, queue, steps, {queue_name}};
    std::string point;
    for (const Step& step : steps) {
      script_.features.merge(features_of(sequence_, step));
      if (step.means == Means::kBarrier) {
        script_.features.insert(feature_of(step.means));
        record_one({Statement::kCall, "clEnqueueBarrierWithWaitList"}, point, false);
      }
      record_one(commands_.on_device(step), point, &step == &steps.back());
      for (const Side& side : {step.to, step.from}) {
        if (side.object != kNone) recording_->needs.push_back(objects_.memory(side.object));
      }
    }
    script_.statements.push_back({Statement::kExtension, "clFinalizeCommandBufferKHR", {variable(name)}});
  }

  // Each command waits for the sync point of the one before.
  void record_one(Statement call, std::string& point, bool is_last) {
    call.kind = Statement::kRecord;
    call.function = "clCommand" + call.function.substr(std::string_view("clEnqueue").size()) + "KHR";
    call.arguments.insert(call.arguments.begin(), variable(recording_->name));
    append(call.arguments, {number(point.empty() ? 0 : 1), point.empty() ? null() : address_of(point)});
    if (!is_last) point = script_.declare("point", {"cl_uint"});
    append(call.arguments, {is_last ? null() : address_of(point), null()});
    script_.statements.push_back(std::move(call));
  }

  void run_recording(Step how) {
    how.queue = recording_->queue;
    // A command buffer that is pending cannot be enqueued.
    timeline_.wait_on_host(recording_->runs, how.means);
    std::vector<Access> accesses;
    for (const Step& step : recording_->steps) {
      make_way_for(step);
      contents_.apply(step);
      for (const Access& access : sequence_.accesses_of(step)) accesses.push_back(access);
    }
    recording_->runs = {timeline_.enqueue(how, accesses,
                                          {.kind = Statement::kExtension,
                                           .function = "clEnqueueCommandBufferKHR",
                                           .arguments = {number(0), null(), variable(recording_->name)},
                                           .needs = recording_->needs})};
  }

  // The early release of SVM. Memory with a buffer over it must outlive that.
  void free_svm_in_queue() {
    for (size_t i = 0; i < sequence_.objects.size(); ++i) {
      const Object& object = sequence_.objects[i];
      if (!object.is_svm() || !object.released_early || !sequence_.uses(i)) continue;
      const auto child = std::ranges::find(sequence_.objects, i, &Object::parent);
      if (child != sequence_.objects.end() && sequence_.uses(child - sequence_.objects.begin())) continue;
      const std::string name = objects_.memory(i);
      script_.variables[name].release.clear();
      enqueue({.action = Action::kWrite, .to = {i}, .queue = sequence_.steps.back().queue},
              {Statement::kCall, "clEnqueueSVMFree", {number(1), list_of("void*", {name}), null(), null()}});
    }
  }

  const Sequence& sequence_;
  Script script_;
  Contents contents_{sequence_};
  Objects objects_{sequence_, script_};
  Commands commands_{sequence_, script_, objects_};
  Timeline timeline_{sequence_, script_, objects_};
  std::vector<OpenMap> maps_;
  std::optional<Recording> recording_;
};

}  // namespace

Script plan(const Sequence& sequence) { return Planner(sequence).plan(); }

}  // namespace ocltst::fuzz::calls
