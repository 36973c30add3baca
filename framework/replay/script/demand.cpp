#include "demand.hpp"

#include <cstring>
#include <span>

namespace ocltst::replay {
namespace {

std::span<const int32_t> codes_of(const capture::Failure& failure) {
  return std::span(failure.codes).first(std::min<size_t>(failure.code_count, failure.codes.size()));
}

// Follows a capture up to its failure, to tell which call the check was about.
class CheckedCallFinder {
 public:
  explicit CheckedCallFinder(const Script& script) : script_(script) {}

  void add(const trace::Call& call) {
    const Made made{call.number, call.function->name, call.status};
    by_function_[made.function] = made;
    if (call.has_failed()) last_failed_ = made;
    const auto& parameters = call.function->parameters;
    const bool counts_references = !parameters.empty() && parameters[0].lifetime != api::Lifetime::unchanged;
    if (!counts_references && !call.function->does(api::Effect::queries) && !call.is_callback)
      last_deed_ = made;
    if (last_deed_.number == made.number && !call.function->does(api::Effect::finishes))
      last_work_ = made.number;
    if (const auto pointer = data_pointer_of(call)) pointers_[call.number] = *pointer;
  }

  Demand demand_for(const capture::Failure& failure) const {
    return failure.code_count > 0 ? of_codes(failure) : of_value(failure);
  }

  // If the test went on after its check, the last call of that function is another.
  Demand demand_at_end(const capture::Failure& failure) const {
    const Demand demand = of_codes(failure);
    const bool is_known = failure.actual_code != CL_SUCCESS || failure.function[0] != '\0';
    return is_known && demand.step != none && script_.steps[demand.step].number >= last_work_ ? demand
                                                                                              : Demand();
  }

 private:
  struct Made {
    uint64_t number = 0;
    std::string function;
    std::optional<int32_t> status;
  };

  // Between a call and its check, a test's objects may be copied, destroyed and asked about.
  Demand of_codes(const capture::Failure& failure) const {
    Made made = failure.actual_code == CL_SUCCESS ? last_deed_ : last_failed_;
    if (const std::string name(failure.function.data(),
                               strnlen(failure.function.data(), failure.function.size()));
        !name.empty())
      made = by_function_.contains(name) ? by_function_.at(name) : Made();
    const auto step = std::ranges::find_if(script_.steps, [&](const Step& one) {
      return one.number == made.number && one.kind == Step::Kind::call && one.function->name == made.function;
    });
    if (step == script_.steps.end() || made.status != failure.actual_code) return {};
    const bool can_give_one = std::ranges::any_of(codes_of(failure), [&](int32_t code) {
      return code == CL_SUCCESS || std::ranges::count(step->function->errors, code) > 0;
    });
    return can_give_one ? Demand{.step = step->origin, .wanted = failure} : Demand();
  }

  Demand of_value(const capture::Failure& failure) const {
    const uint64_t size = failure.value_size;
    if (size == 0 || size > sizeof failure.value || failure.kind != 0) return {};
    std::map<Index, uint64_t> makers;  // By allocation: the number of its call.
    for (const Step& step : script_.steps) {
      if (step.makes(api::Type::svm)) makers[step.result] = step.number;
    }
    for (auto step = script_.steps.rbegin(); step != script_.steps.rend(); ++step) {
      const auto pointer = pointers_.find(step->needs_no_map ? makers[step->pointer.index] : step->number);
      if (step->kind != Step::Kind::expect || step->query || pointer == pointers_.end()) continue;
      const api::HostRows& rows = step->rows;
      const uint64_t offset =
          failure.address - pointer->second - (step->needs_no_map ? step->pointer.number : rows.offset);
      if (offset >= rows.span()) continue;
      std::string brought;
      script_.read_rows(step->data, rows, [&](uint64_t row, uint64_t column, std::string_view run) {
        const uint64_t start =
            row / rows.height * rows.slice_pitch + row % rows.height * rows.row_pitch + column;
        if (start <= offset && offset < start + run.size()) brought = run.substr(offset - start, size);
      });
      // Where the later rows of a mapped image lie is up to each driver.
      const bool has_fixed_place = step->row_pitch == none || offset < rows.width;
      if (brought != trace::bytes_of(failure.actual_value).substr(0, size) || !has_fixed_place) return {};
      return {step->origin, offset, failure};
    }
    return {};
  }

  const Script& script_;
  std::map<std::string, Made> by_function_;
  Made last_failed_;
  Made last_deed_;
  uint64_t last_work_ = 0;                  // The same, less clFinish.
  std::map<uint64_t, api::Word> pointers_;  // By call: where it may have put data.
};

}  // namespace

std::optional<api::Word> data_pointer_of(const trace::Call& call) {
  const api::Function& function = *call.function;
  if (function.result.type == api::Type::mapped || function.result.type == api::Type::svm)
    return call.returned.number;
  for (size_t position = function.parameters.size(); position-- > 0;) {
    const api::Parameter& parameter = function.parameters[position];
    if ((parameter.type == api::Type::host && parameter.out) || parameter.type == api::Type::svm)
      return call.words[position];
  }
  return std::nullopt;
}

std::optional<Demand> find_demand(const Script& script, const capture::Failure* at_end) {
  if (!script.file) return std::nullopt;
  trace::Reader reader(script.file->path());
  CheckedCallFinder finder(script);
  while (const auto event = reader.next()) {
    if (const auto* left = std::get_if<trace::Left>(&*event)) finder.add(*left->call);
    const auto* attachment = std::get_if<trace::Attachment>(&*event);
    if (attachment && static_cast<capture::Role>(attachment->role) == capture::Role::failure)
      return finder.demand_for(trace::load<capture::Failure>(attachment->data.bytes));
  }
  return at_end ? std::optional(finder.demand_at_end(*at_end)) : std::nullopt;
}

void apply_demand(Script& script, const Demand& demand) {
  if (demand.step == none) return;
  Step& step = script.steps.at(demand.step);
  const capture::Failure& wanted = demand.wanted;
  step.is_demanded = true;
  if (const auto codes = codes_of(wanted); !codes.empty()) {
    step.status = codes[0];
    step.other_statuses.assign(codes.begin() + 1, codes.end());
    step.has_failed = codes[0] != CL_SUCCESS;
    step.gives_result.reset();
  } else if (wanted.value_size > 0) {
    step.pointer.number += demand.offset;
    step.rows = {wanted.value_size};
    step.floats.clear();
    step.row_pitch = step.slice_pitch = none;
    step.data = script.add_data(std::string(trace::bytes_of(wanted.value).substr(0, wanted.value_size)));
    if (wanted.margin >= 0) step.margin = wanted.margin;
  }
}

double real_in(std::string_view bytes) {
  return bytes.size() == sizeof(float) ? trace::load<float>(bytes) : trace::load<double>(bytes);
}

bool is_build_failure(int32_t code) {
  constexpr int32_t codes[] = {
      CL_BUILD_PROGRAM_FAILURE,  CL_COMPILE_PROGRAM_FAILURE,  CL_LINK_PROGRAM_FAILURE,
      CL_INVALID_BUILD_OPTIONS,  CL_INVALID_COMPILER_OPTIONS, CL_INVALID_LINKER_OPTIONS,
      CL_COMPILER_NOT_AVAILABLE, CL_LINKER_NOT_AVAILABLE,     CL_INVALID_BINARY};
  return std::ranges::count(codes, code) > 0;
}

}  // namespace ocltst::replay
