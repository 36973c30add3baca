#include "c_source.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>
#include <span>

#include <ocltst/api/names.hpp>
#include <ocltst/replay/script/comparison.hpp>
#include <ocltst/replay/script/demand.hpp>

#include "c_extensions.hpp"
#include "c_runtime.hpp"
#include "c_text.hpp"
#include "c_threads.hpp"

namespace ocltst::replay {
namespace {

constexpr size_t longest_compared = 40;  // Bytes, where it is known which are wrong.

std::string parameters_of_callback(const api::Function& prototype) {
  std::vector<std::string> parameters;
  for (const api::Parameter& parameter : prototype.parameters) {
    const size_t position = parameters.size();
    std::string type = c_type_of(parameter.type) + (parameter.is_indirect() ? "*" : "");
    if (parameter.type == api::Type::bytes) type = "const void*";
    if (position == prototype.position_of(Part::status)) {
      parameters.emplace_back("cl_int given");
    } else if (position == prototype.position_of(Part::user_data)) {
      parameters.emplace_back("void* unused");
    } else {
      parameters.push_back(position == 0 ? type + " subject" : fmt::format("{} unused{}", type, position));
    }
  }
  return fmt::format("{}", fmt::join(parameters, ", "));
}

class CWriter {
 public:
  CWriter(const Script& script, const CProgram& program)
      : script_(script), program_(program), threads_(script, program.threading) {}

  std::string write() {
    declare(platform_variable);
    declare(device_variable);
    const CAdditions& additions = program_.additions;
    bodies_[none] = additions.start + threads_.start();
    for (Index position = 0; position < script_.steps.size(); ++position) write_step(position);
    bodies_[none] += threads_.join() + additions.end;
    const std::string callbacks = define_callbacks();
    std::string out = c_comment(program_.heading +
                                "\nBuild with cc FILE.c -lOpenCL, and run as ./a.out [PLATFORM [DEVICE]]. A "
                                "correct driver gives exit code 0.");
    out += c_runtime::includes;
    for (const auto helper : {c_runtime::opencl_3_1, c_runtime::make, c_runtime::any_of, c_runtime::await,
                              c_runtime::expect_near, c_runtime::expect_bytes, c_runtime::repeat}) {
      if (helpers_.contains(helper)) out += helper;
    }
    if (helpers_.contains(c_runtime::expect_close)) {
      out += fmt::format("\n#define TOLERANCE {}", program_.tolerance.error);
      out += c_runtime::expect_close;
    }
    if (program_.shows_a_hang) out += c_runtime::on_alarm;
    if (program_.shows_an_exit) out += c_runtime::on_early_exit;
    if (has_added_options_)
      out += fmt::format("\n#ifndef BUILD_OPTIONS\n#define BUILD_OPTIONS {}\n#endif\n",
                         c_string(program_.build_options));
    out += '\n';
    for (const auto& [type, names] : names_by_type_) {
      constexpr size_t in_a_line = 8;
      for (size_t first = 0; first < names.size(); first += in_a_line)
        out += fmt::format(
            "static {} {};\n", type,
            fmt::join(std::span(names).subspan(first, std::min(in_a_line, names.size() - first)), ", "));
    }
    std::string code;
    for (const auto& [callback, body] : bodies_) code += body;
    out += extensions_.definitions(code);
    out += additions.definitions + definitions_ + callbacks + threads_.definitions() +
           fmt::format(c_runtime::find_device, c_string(program_.platform), program_.device);
    return out +
           fmt::format(
               "\nint main(int argc, char** argv) {{\n{}  alarm({:.0f});\n  find_device(argc, argv);\n{}{} "
               " puts(\"passed\");\n  {};\n}}\n",
               program_.shows_a_hang ? "  signal(SIGALRM, on_alarm);\n" : "",
               std::ceil(std::min(program_.timeout_seconds, 1e9)),
               program_.shows_an_exit ? "  atexit(on_early_exit);\n" : "", bodies_[none],
               program_.shows_an_exit ? "fflush(stdout), _exit(0)" : "return 0");
  }

 private:
  void write_step(Index position) {
    const CAdditions& additions = program_.additions;
    const Step& step = script_.steps[position];
    is_in_callback_ = step.inside != none;
    body_ = threads_.body_of(position);
    if (!body_) body_ = &bodies_[step.inside];
    *body_ += threads_.before(position);
    if (additions.before.contains(position)) *body_ += additions.before.at(position);
    if (step.kind == Step::Kind::call) write_call(step);
    if (step.kind == Step::Kind::store || (step.kind == Step::Kind::expect && is_compared(step)))
      write_transfer(step);
    if (step.kind == Step::Kind::await) write_await(step);
    if (additions.after.contains(position)) {
      if (body_->ends_with('\n')) body_->pop_back();
      *body_ += additions.after.at(position);
    }
    *body_ += threads_.after(position);
  }

  void line(const std::string& text) { body_->append("  ").append(text) += '\n'; }

  // Counts what goes into the file, before it is loaded.
  void admit(uint64_t size) {
    data_size_ += size;
    if (data_size_ > most_bytes_in_c)
      throw std::runtime_error(fmt::format(
          "the C file would hold more than {} MiB of data; reduce the capture first", most_bytes_in_c >> 20));
  }

  std::string bytes_of(Index data) {
    admit(script_.size_of(data));
    return script_.bytes_of(data);
  }

  // Equal data is there once.
  std::string name_data(std::string_view bytes, bool is_text) {
    const auto [entry, is_new] =
        data_names_.try_emplace({std::string(bytes), is_text},
                                fmt::format("{}{}", is_text ? "text" : "data", data_names_.size() + 1));
    if (is_new && is_text)
      definitions_ +=
          fmt::format("static const char {}[] =\n    {};\n", entry->second, c_string(bytes, "\n    "));
    if (is_new && !is_text)
      definitions_ +=
          fmt::format("static const unsigned char {}[] = {{{}}};\n", entry->second, c_bytes(bytes));
    return entry->second;
  }

  std::string pointer_to(std::string_view bytes) {
    return bytes.size() <= sizeof(uint64_t) ? c_value(bytes) : name_data(bytes, false);
  }

  // The last two arguments of `repeat` and its kin.
  std::string pattern_of(std::string_view bytes) {
    const std::string_view part = repeated_part(bytes);
    data_size_ -= bytes.size() - part.size();
    const std::string pointer = pointer_to(part);
    const bool would_split_in_a_macro = pointer.find(',') != std::string::npos;
    return fmt::format("{}, {}", would_split_in_a_macro ? "(" + pointer + ")" : pointer, part.size());
  }

  void declare(Index index) {
    const Variable& variable = script_.variables[index];
    if (!declared_.insert(index).second) return;
    if (variable.type != api::Type::host) {
      const std::string type = c_type_of(variable.type);
      const bool is_pointer = type == "void*";
      names_by_type_[is_pointer ? "void" : type].push_back((is_pointer ? "*" : "") + variable.name);
      return;
    }
    names_by_type_["unsigned char"].push_back("*" + variable.name);
    if ((variable.flags & CL_MEM_USE_HOST_PTR) != 0) {
      line(fmt::format("{} = aligned_alloc(4096, {});", variable.name, (variable.size / 4096 + 1) * 4096));
    } else if (index == scratch_variable) {
      bodies_[none].insert(0, fmt::format("  scratch = calloc({}, 1);\n", variable.size));
    } else if (variable.is_poisoned && variable.size > 0) {
      line(fmt::format("{0} = memset(malloc({1}), {2:#x}, {1});", variable.name, variable.size,
                       static_cast<uint8_t>(poison_byte)));
    } else {
      line(fmt::format("{} = calloc({}, 1);", variable.name, std::max<uint64_t>(variable.size, 1)));
    }
    if (variable.contents == none || script_.size_of(variable.contents) == 0) return;
    const std::string bytes = bytes_of(variable.contents);
    helpers_.insert(c_runtime::repeat);
    line(fmt::format("repeat({}, {}, {});", place(variable_operand(index, variable.offset)), bytes.size(),
                     pattern_of(bytes)));
  }

  std::string place(const Operand& operand) {
    declare(operand.index);
    const Variable& variable = script_.variables[operand.index];
    if (operand.number == 0) return variable.name;
    return fmt::format(
        "{}{} + {}",
        variable.type == api::Type::host || variable.type == api::Type::device_address ? "" : "(char*)",
        variable.name, operand.number);
  }

  std::string spell_items(const Operand& operand) {
    if (CExtensions::is_own_struct(operand))
      return extensions_.structs(operand, std::bind_front(&CWriter::spell, this));
    if (!operand.spelling) return "&" + spell(operand.items[0]);
    const std::string_view type = operand.spelling;
    if (operand.items.size() == 1 && operand.items[0].kind == Operand::Kind::variable &&
        type.starts_with("cl_"))
      return "&" + spell(operand.items[0]);
    std::vector<std::string> items;
    for (const Operand& item : operand.items) {
      if (item.member && item.kind == Operand::Kind::number && item.number == 0) continue;
      std::string prefix = item.member ? fmt::format(".{} = ", item.member) : "";
      // A list of properties holds numbers, and one of binaries bytes.
      const bool is_handle_in_list =
          item.kind == Operand::Kind::variable && type.find("propert") != std::string_view::npos;
      if (is_handle_in_list || item.kind == Operand::Kind::bytes)
        prefix = fmt::format("({})", type.substr(0, type.size() - 2));
      if (type == "void*[]" && item.kind == Operand::Kind::variable &&
          script_.variables[item.index].type == api::Type::device_address)
        prefix = "(char*)";
      items.push_back(prefix + spell(item));
    }
    if (items.empty()) items.emplace_back("0");
    // Functions differ in whether the SVM pointers in an array are const.
    const char* const start = type == "void*[]" ? "(void*)" : type.ends_with("[]") ? "" : "&";
    return fmt::format("{}({}){{{}}}", start, type, fmt::join(items, ", "));
  }

  std::string spell(const Operand& operand) {
    using enum Operand::Kind;
    switch (operand.kind) {
      case number:
        return operand.spelling ? operand.spelling
                                : std::to_string(operand.number) + (operand.number > INT64_MAX ? "u" : "");
      case variable:
        return (operand.index == scratch_variable ? "(void*)" : "") + place(operand);
      case output:
        return "&" + place(operand);
      case outputs:
        return "made";
      case items:
        return spell_items(operand);
      case bytes:
        return pointer_to(bytes_of(operand.index));
      case text: {
        constexpr size_t longest_in_a_call = 60;
        const std::string letters = bytes_of(operand.index);
        return letters.size() <= longest_in_a_call ? c_string(letters) : name_data(letters, true);
      }
      case callback:
        if (is_in_callback_) registered_in_callbacks_.insert(operand.index);
        return "callback" + number_of_callback(operand.index);
      default:
        return "NULL";
    }
  }

  std::string number_of_callback(Index callback) {
    return std::to_string(
        callback_numbers_.try_emplace(callback, callback_numbers_.size() + 1).first->second);
  }

  // As --build-options does: last, and not to those of a link, which makes a program.
  void add_build_options(const Step& step, std::vector<std::string>& arguments) {
    const auto position = step.function->position_of(Part::options);
    if (!position || program_.build_options.empty() || step.makes(api::Type::program)) return;
    const Operand& own = step.operands[*position];
    const std::string letters = own.kind == Operand::Kind::text ? script_.bytes_of(own.index) : "";
    arguments[*position] = (letters.empty() ? "" : c_string(letters + " ") + " ") + "BUILD_OPTIONS";
    has_added_options_ = true;
  }

  std::string judged(const Step& step, const std::string& call) {
    const bool has_errcode = step.function->errcode.has_value();
    std::string wanted = api::error_name(step.status.value_or(CL_SUCCESS));
    if (step.other_statuses.empty()) {
      if (has_errcode) helpers_.insert(c_runtime::make);
      return fmt::format("{}({}, {})", has_errcode ? "MAKE" : "EXPECT", wanted, call);
    }
    helpers_.insert(c_runtime::any_of);
    for (const int32_t other : step.other_statuses) wanted += " || got == " + api::error_name(other);
    return fmt::format("ANY_OF(got == {}, {}{})", wanted, has_errcode ? "" : "got = ", call);
  }

  bool is_judged(const Step& step) const { return step.status && program_.judged != Judged::nothing; }

  std::string spell_arguments(const Step& step) {
    std::vector<std::string> arguments;
    arguments.reserve(step.operands.size());
    for (const Operand& operand : step.operands) arguments.push_back(spell(operand));
    add_build_options(step, arguments);
    if (step.function->errcode && is_judged(step)) arguments[*step.function->errcode] = "&got";
    return fmt::format("({})", fmt::join(arguments, ", "));
  }

  void write_call(const Step& step) {
    const api::Function& function = *step.function;
    std::string call = extensions_.call(step, std::bind_front(&CWriter::spell_arguments, this));

    std::string result = step.result != none ? place(variable_operand(step.result)) : "";
    if (result.empty() && step.gives_result) result = "made";
    const bool is_local = result == "made";
    if (!result.empty()) call = fmt::format("{} = {}", result, call);
    if (is_judged(step)) call = judged(step, call);
    if (function.symbol_version == "3.1") helpers_.insert(c_runtime::opencl_3_1);
    call += ';';
    if (step.gives_result) {
      call += *step.gives_result ? fmt::format("\n  if (!{}) FAIL(\"expected an object, got NULL\");", result)
                                 : fmt::format("\n  if ({}) FAIL(\"expected NULL, got an object\");", result);
    }
    line(is_local ? "{ void* " + result + "; " + call + " }" : with_outputs(step, call));
  }

  std::string with_outputs(const Step& step, std::string call) {
    const auto array = std::ranges::find(step.operands, Operand::Kind::outputs, &Operand::kind);
    if (array == step.operands.end()) return call;
    for (size_t item = 0; item < array->items.size(); ++item)
      call += fmt::format(" {} = made[{}];", place(array->items[item]), item);
    const api::Type type = step.function->parameters[array - step.operands.begin()].type;
    return fmt::format("{{ {} made[{}]; {} }}", c_type_of(type), array->number, call);
  }

  bool is_compared(const Step& step) const {
    return step.is_demanded || (program_.judged == Judged::all &&
                                (program_.wrong_step == none || program_.wrong_step == step.origin));
  }

  // The start of a call that goes on with a place, a size and a pattern.
  std::string opening_for(const Step& step, const FloatRun* floats) {
    const bool is_store = step.kind == Step::Kind::store;
    helpers_.insert(is_store ? c_runtime::repeat
                    : floats ? c_runtime::expect_close
                             : c_runtime::expect_bytes);
    if (floats)
      return fmt::format("EXPECT_CLOSE({}, {}, ", floats->width, floats->is_assumed ? smallest_tolerated : 0);
    return is_store ? "repeat(" : "EXPECT_BYTES(";
  }

  // For the step's data from `offset` on, which lies at `at`: a line for each run of floats, and each
  // between.
  void write_runs(const Step& step, const std::string& at, uint64_t offset, std::string_view bytes) {
    auto run = step.floats.begin();
    for (uint64_t done = 0; done < bytes.size();) {
      while (run != step.floats.end() && run->end <= offset + done) ++run;
      const FloatRun* floats = run != step.floats.end() && run->begin <= offset + done ? &*run : nullptr;
      uint64_t end = floats ? floats->end : run != step.floats.end() ? run->begin : UINT64_MAX;
      // The bytes may start inside a number.
      if (const uint64_t within = floats ? (offset + done - floats->begin) % floats->width : 0; within != 0) {
        done += floats->width - within;
        continue;
      }
      end = std::min<uint64_t>(end - offset, bytes.size());
      line(fmt::format("{}{}, {}, {});", opening_for(step, floats),
                       done == 0 ? at : fmt::format("(char*){} + {}", at, done), end - done,
                       pattern_of(bytes.substr(done, end - done))));
      done = end;
    }
  }

  std::string pitch(Index variable, uint64_t recorded) const {
    return variable == none ? std::to_string(recorded) : script_.variables[variable].name;
  }

  void write_wrong_part(const Step& step) {
    const api::HostRows& rows = step.rows;
    const uint64_t row = program_.wrong_offset / rows.width;
    const uint64_t first = program_.wrong_offset % rows.width / sizeof(double) * sizeof(double);
    std::string bytes;
    script_.read_rows(step.data, rows, [&](uint64_t in_row, uint64_t column, std::string_view run) {
      if (in_row == row && column + run.size() > first)
        bytes += run.substr(first - std::min(first, column), longest_compared - bytes.size());
    });
    std::string at = "(char*)" + place(step.pointer);
    if (row >= rows.height)
      at += fmt::format(" + {} * {}", row / rows.height, pitch(step.slice_pitch, rows.slice_pitch));
    if (row % rows.height != 0)
      at += fmt::format(" + {} * {}", row % rows.height, pitch(step.row_pitch, rows.row_pitch));
    if (first != 0) at += fmt::format(" + {}", first);
    admit(bytes.size());
    write_runs(step, at, row * rows.width + first, bytes);
  }

  void write_near(const Step& step, double margin) {
    helpers_.insert(c_runtime::expect_near);
    line(fmt::format("EXPECT_NEAR({}, {}, {:#}, {});", step.rows.width == sizeof(float) ? "float" : "double",
                     place(step.pointer), real_in(script_.bytes_of(step.data)), margin));
  }

  void write_transfer(const Step& step) {
    if (step.margin) return write_near(step, *step.margin);
    const api::HostRows& rows = step.rows;
    const uint64_t size = rows.width * rows.height * rows.depth;
    if (step.origin == program_.wrong_step && size > longest_compared) return write_wrong_part(step);
    std::string bytes;
    admit(size);
    script_.read_rows(step.data, rows, [&](uint64_t, uint64_t, std::string_view run) { bytes += run; });
    if (bytes.empty()) return;
    const std::string start = place(step.pointer);
    if (rows.height * rows.depth == 1 || (step.row_pitch == none && rows.span() == size))
      return write_runs(step, start, 0, bytes);
    const std::string row_pitch = pitch(step.row_pitch, rows.row_pitch);
    const std::string offset = rows.depth == 1
                                   ? "row * " + row_pitch
                                   : fmt::format("row % {0} * {1} + row / {0} * {2}", rows.height, row_pitch,
                                                 pitch(step.slice_pitch, rows.slice_pitch));
    line(fmt::format("for (size_t row = 0; row < {}; ++row)", rows.height * rows.depth));
    line(fmt::format("  {0}(char*){1} + {2}, {3}, {4} + row * {3}, {3});",
                     opening_for(step, step.floats.empty() ? nullptr : step.floats.data()), start, offset,
                     rows.width, name_data(bytes, false)));
  }

  void write_await(const Step& step) {
    const Callback& callback = script_.callbacks[step.awaited_callback];
    const std::string number = number_of_callback(step.awaited_callback);
    helpers_.insert(c_runtime::await);
    line(fmt::format("AWAIT(calls{}, {:.0f});", number, std::ceil(callback.patience)));
    if (!callback.has_status() || callback.count == 0) return;
    line(callback.status < 0
             ? fmt::format(
                   "if (status{0} >= 0) FAIL(\"expected an error in the callback, got %d\", status{0});",
                   number)
             : fmt::format("EXPECT({}, status{});", api::enum_name("execution_status", callback.status),
                           number));
  }

  std::string define_callbacks() {
    std::string prototypes;
    std::string out;
    for (const auto& [index, number] : callback_numbers_) {
      const Callback& callback = script_.callbacks[index];
      const std::string head = fmt::format("static void CL_CALLBACK callback{}({})", number,
                                           parameters_of_callback(*callback.prototype));
      if (registered_in_callbacks_.contains(index)) prototypes += head + ";\n";
      std::vector<std::string>& counters = names_by_type_["_Atomic int"];
      counters.push_back(fmt::format("calls{}", number));
      out += fmt::format("\n{} {{\n", head);
      if (callback.has_status()) {
        counters.push_back(fmt::format("status{}", number));
        out += fmt::format("  status{} = given;\n", number);
      }
      if (callback.is_about(api::Type::program) && declared_.contains(callback.subject))
        out += fmt::format("  {} = subject;\n", script_.variables[callback.subject].name);
      out += fmt::format("{}  ++calls{};\n}}\n", bodies_[index], number);
    }
    return prototypes + out;
  }

  const Script& script_;
  const CProgram& program_;
  CThreads threads_;
  std::map<Index, std::string> bodies_;  // By callback; `none` is main.
  std::string* body_ = nullptr;
  bool is_in_callback_ = false;
  std::string definitions_;
  CExtensions extensions_;
  std::set<std::string_view> helpers_;
  std::set<Index> declared_;
  std::map<std::string, std::vector<std::string>> names_by_type_;
  std::map<std::pair<std::string, bool>, std::string> data_names_;
  std::map<Index, size_t> callback_numbers_;
  std::set<Index> registered_in_callbacks_;  // They may be named before they are defined.
  uint64_t data_size_ = 0;
  bool has_added_options_ = false;
};

}  // namespace

std::string c_source(const Script& script, const CProgram& program) {
  return CWriter(script, program).write();
}

}  // namespace ocltst::replay
