#include "check.hpp"

#include <fmt/core.h>

#include <bit>

#include <ocltst/abi/module.h>
#include <ocltst/replay/script/demand.hpp>

#include "gl_text.hpp"
#include "wrong_value.hpp"

namespace ocltst::findings {
namespace {

using api::Part;
using replay::Index;
using replay::none;
using replay::number_operand;
using replay::Step;

constexpr std::string_view for_reals = "#include <CL/cl_half.h>\n#include <math.h>\n";

constexpr std::string_view for_printing = R"(
static char printed[1 << 20];
static int terminal;
static FILE* caught;
static void catch_output(void) { fflush(stdout), terminal = dup(1), caught = tmpfile(), dup2(fileno(caught), 1); }
static void read_output(void) {
  fflush(stdout), dup2(terminal, 1), rewind(caught);
  printed[fread(printed, 1, sizeof printed - 1, caught)] = 0;
}
)";

class Demander {
 public:
  Demander(replay::Script& script, const RecordedFailure& record)
      : script_(script), record_(record), failure_(*record.failure) {}

  Check run(std::string_view message) {
    if (failure_.code_count > 0) return of_code();
    if (failure_.kind == OCLTST_WANTED_CALLBACK) return of_missing_callback();
    if (failure_.kind == OCLTST_WANTED_TEXT) return of_text();
    if (!std::has_single_bit(failure_.value_size) || failure_.value_size > sizeof failure_.value)
      throw Obstacle("its check does not say what would be right");
    const std::optional<Source> source = source_of_value(script_, record_, message);
    if (!source) throw Obstacle("the value that it checked is none that one call gave");
    Check check = source->read ? of_data(*source) : source->gl_step ? of_gl_data(*source) : of_given(*source);
    if (failure_.kind == OCLTST_WANTED_REAL || failure_.margin >= 0) check.definitions += for_reals;
    return check;
  }

 private:
  Step& call_numbered(uint64_t number) {
    for (Step& step : script_.steps) {
      if (step.number == number && step.kind == Step::Kind::call) return step;
    }
    throw Obstacle(why_left_out());
  }

  std::string why_left_out() const {
    return script_.left_out.empty() ? "the code that it checked is none that one call gave"
                                    : fmt::format("C cannot repeat {}", script_.left_out.back());
  }

  Check of_code() {
    const replay::Demand demand = replay::find_demand(script_, &failure_).value_or(replay::Demand());
    if (demand.step == none) throw Obstacle(why_left_out());
    replay::apply_demand(script_, demand);
    return {.step = demand.step, .text = {.got = std::to_string(failure_.actual_code)}};
  }

  Index callback_of(const Step& registration) const {
    const replay::Operand* callback = registration.operand(Part::callback);
    if (!callback || callback->kind != replay::Operand::Kind::callback)
      throw Obstacle("C cannot repeat its callback");
    return callback->index;
  }

  Check of_missing_callback() {
    if (record_.silent_callbacks.empty()) throw Obstacle("each of its callbacks came");
    const Step& registration = call_numbered(*record_.silent_callbacks.rbegin());
    const Index callback = callback_of(registration);
    constexpr double least_patience = 3;
    script_.callbacks[callback].count = 0;
    script_.callbacks[callback].patience = least_patience;
    Step await{.kind = Step::Kind::await,
               .function = registration.function,
               .number = registration.number,
               .leader = registration.origin,
               .awaited_callback = callback};
    // It may have come while the test cleaned up.
    script_.steps.resize(last_step(script_, record_) + 1);
    return {.step = script_.add_step(std::move(await)), .text = {.got = "0"}};
  }

  Check of_callback_status(const Given& given) {
    const Index callback = callback_of(call_numbered(given.call));
    const auto await = std::ranges::find(script_.steps, callback, &Step::awaited_callback);
    const auto least = static_cast<cl_int>(failure_.value);
    const bool is_one = failure_.kind == OCLTST_WANTED_VALUE || failure_.value == failure_.most;
    if (await == script_.steps.end() || (!is_one && least >= 0))
      throw Obstacle("C cannot check that callback");
    script_.callbacks[callback].status = least;
    return {.step = await->origin, .text = {.got = std::to_string(trace::load<cl_int>(given.bytes))}};
  }

  Check of_text() {
    if (const Given* given = source_of_text(record_)) {
      Given roomy = *given;
      roomy.room = std::max(given->room, record_.wanted.size()) + 256;
      Step& query = call_numbered(given->call);
      if (const auto length = query.function->parameters.at(given->position).length)
        query.operands[*length] = number_operand(roomy.room);
      Check check = into_answer(roomy);
      check.text = text_check("answer", record_.actual, record_.wanted);
      return check;
    }
    if (std::ranges::none_of(script_.steps,
                             [](const Step& step) { return step.does(api::Effect::launches); }))
      throw Obstacle("the text that it checked is none that one call gave");
    CheckText text = text_check("printed", record_.actual, record_.wanted);
    text.lines.insert(0, "  read_output();\n");
    return {.step = last_step(script_, record_),
            .subject = Check::Subject::all,
            .text = std::move(text),
            .definitions = std::string(for_printing),
            .before = "  catch_output();\n"};
  }

  // Gives the output memory of its own.
  Check into_answer(const Given& given) {
    Step& step = call_numbered(given.call);
    step.operands.at(given.position) = number_operand(0, "(void*)answer");
    // The right size may not fit the room that the wrong one led to.
    if (const auto answer = step.function->position_of(Part::answer); answer && given.is_size) {
      step.operands[*answer] = number_operand(0, "NULL");
      if (const auto length = step.function->parameters[*answer].length) step.operands[*length] = {};
    }
    std::string before = fmt::format("  memset(answer, {:#x}, sizeof answer - 1);\n",
                                     static_cast<uint8_t>(replay::poison_byte));
    return {.step = step.origin,
            .definitions = fmt::format("static _Alignas(16) char answer[{}];\n", given.room + 1),
            .before = std::move(before)};
  }

  // An expression for the handle that the check wanted, if it is about handles.
  std::optional<std::string> wanted_handle(const Source& source) const {
    constexpr uint64_t lowest_address = uint64_t{1} << 40, highest_address = uint64_t{1} << 48;
    const auto is_address = [&](uint64_t word) {
      return record_.objects.contains(word) || (word >= lowest_address && word < highest_address);
    };
    const bool is_result = source.given->kind == Given::Kind::result;
    if (!is_result && (source.size != sizeof(void*) ||
                       (failure_.kind != OCLTST_WANTED_OTHER && !is_address(failure_.value) &&
                        (failure_.value != 0 || !is_address(failure_.actual_value)))))
      return std::nullopt;
    if (failure_.value == 0) return "NULL";
    if (const auto object = record_.objects.find(failure_.value); object != record_.objects.end()) {
      const auto& [kind, number] = object->second;
      for (const std::string& name : {kind + std::to_string(number), kind}) {
        if (std::ranges::count(script_.variables, name, &replay::Variable::name) > 0) return name;
      }
    }
    throw Obstacle("it wanted an address that no call gave");
  }

  Check of_given(const Source& source) {
    const Given& given = *source.given;
    if (given.kind == Given::Kind::callback_status) return of_callback_status(given);
    const std::optional<std::string> handle = wanted_handle(source);
    Check check;
    std::string at = source.offset == 0 ? "answer" : fmt::format("answer + {}", source.offset);
    if (given.kind == Given::Kind::result) {
      Step& step = call_numbered(given.call);
      if (step.result == none) step.result = script_.add_variable({"made", step.function->result.type});
      step.gives_result.reset();
      check.step = step.origin;
      at = fmt::format("&{}", script_.variables[step.result].name);
    } else {
      check = into_answer(given);
    }
    check.text = handle ? handle_check(at, *handle, failure_.kind != OCLTST_WANTED_OTHER)
                        : value_check(failure_, at, source.size);
    check.may_vary = source.is_certain;
    return check;
  }

  // The pitches of a mapped image are up to the driver.
  std::string place_in(const Step& read, uint64_t offset) const {
    std::string at = fmt::format("(char*){}", script_.variables[read.pointer.index].name);
    const auto take = [&](Index variable, uint64_t pitch, uint64_t count) {
      if (variable == none || count <= 1 || offset < pitch) return;
      at += fmt::format(" + {} * {}", offset / pitch, script_.variables[variable].name);
      offset %= pitch;
    };
    take(read.slice_pitch, read.rows.slice_pitch, read.rows.depth);
    take(read.row_pitch, read.rows.row_pitch, read.rows.height);
    offset += read.pointer.number;
    return offset == 0 ? at : fmt::format("{} + {}", at, offset);
  }

  Check of_data(const Source& source) {
    if (script_.first_made_up <= source.read->number)
      throw Obstacle("its data went through the test's own code or memory, which a capture does not hold");
    script_.steps[source.read->origin].is_checked = true;
    return {.step = source.read->origin,
            .subject = Check::Subject::data,
            .text = value_check(failure_, place_in(*source.read, source.offset), source.size),
            .may_vary = source.is_certain};
  }

  Check of_gl_data(const Source& source) {
    const std::string at =
        fmt::format("{} + {}", gl_data_name(source.gl_step - record_.gl_steps.data()), source.offset);
    return {.step = last_step(script_, record_),
            .subject = Check::Subject::all,
            .text = value_check(failure_, at, source.size),
            .may_vary = true};
  }

  replay::Script& script_;
  const RecordedFailure& record_;
  const capture::Failure& failure_;
};

}  // namespace

Check demand_check(replay::Script& script, const RecordedFailure& record, std::string_view message) {
  if (!record.failure) throw Obstacle("no check of its own failed in its capture");
  return Demander(script, record).run(message);
}

Index last_step(const replay::Script& script, const RecordedFailure& record) {
  Index last = none;
  for (const Step& step : script.steps) {
    if (step.kind == Step::Kind::call && step.number <= record.last_call) last = step.origin;
  }
  if (last == none) throw Obstacle("it failed before any call that C can repeat");
  return last;
}

}  // namespace ocltst::findings
