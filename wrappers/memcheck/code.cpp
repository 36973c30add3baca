#include "code.hpp"

#include <cstring>

#include "driver.hpp"

namespace ocltst::memcheck {
namespace {

// SPIR-V names neither function: printf is an extended instruction, and enqueue_kernel an instruction.
void scan_spirv(std::string_view bytes, Ingredients& ingredients) {
  constexpr uint32_t op_ext_inst = 12, op_enqueue_kernel = 292, printf_instruction = 184, header_words = 5;
  const size_t start = bytes.find("\x03\x02\x23\x07");
  if (start == std::string_view::npos) return;
  std::vector<uint32_t> words((bytes.size() - start) / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data() + start, words.size() * sizeof(uint32_t));
  for (size_t at = header_words; at + 4 < words.size() && words[at] >> 16 != 0; at += words[at] >> 16) {
    const uint32_t operation = words[at] & 0xffff;
    ingredients.binary_prints |= operation == op_ext_inst && words[at + 4] == printf_instruction;
    ingredients.binary_enqueues |= operation == op_enqueue_kernel;
  }
}

// Every binary of PoCL's has these two names.
bool names_printf(std::string_view bytes) {
  constexpr std::string_view name = "printf";
  for (size_t at = bytes.find(name); at != std::string_view::npos; at = bytes.find(name, at + 1)) {
    const std::string_view rest = bytes.substr(at + name.size());
    if (!rest.starts_with("_buffer") && !rest.starts_with("_float_libc")) return true;
  }
  return false;
}

// What the driver tells, in the form of a declaration.
kernel_source::Parameter ask_for_parameter(cl_kernel kernel, cl_uint index) {
  const auto query = driver().clGetKernelArgInfo;
  const std::string type = ask_text(query, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
  if (type.empty()) return {};
  const bool is_const =
      (ask<cl_bitfield>(query, kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER) & CL_KERNEL_ARG_TYPE_CONST) !=
          0 ||
      ask<cl_uint>(query, kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER) == CL_KERNEL_ARG_ACCESS_READ_ONLY;
  const std::string declaration = fmt::format("void f({} {} p) {{}}", is_const ? "const" : "", type);
  std::string_view text = declaration;
  kernel_source::Functions functions;
  functions.add(kernel_source::take_line(text).tokens);
  kernel_source::Parameter parameter = functions.parameter("f", 0);
  parameter.name = ask_text(query, kernel, index, CL_KERNEL_ARG_NAME);
  return parameter;
}

}  // namespace

void Ingredients::add(const Ingredients& other) {
  units.insert(units.end(), other.units.begin(), other.units.end());
  has_binary |= other.has_binary;
  binary_prints |= other.binary_prints;
  binary_enqueues |= other.binary_enqueues;
}

void Ingredients::add_binary(std::string_view bytes) {
  has_binary = true;
  binary_prints |= names_printf(bytes);
  binary_enqueues |= bytes.find("enqueue_kernel") != std::string_view::npos;
  scan_spirv(bytes, *this);
}

const kernel_source::Build* Code::only_unit() const {
  const bool is_one = ingredients_.units.size() == 1 && !ingredients_.has_binary && !ingredients_.is_linked;
  return is_one ? ingredients_.units.data() : nullptr;
}

void Code::parse() {
  if (ingredients_.units.empty()) return;
  try {
    functions_.emplace();
    for (const kernel_source::Build& unit : ingredients_.units)
      functions_->add(kernel_source::preprocessed(unit));
  } catch (const kernel_source::TooComplex&) {
    functions_.reset();
  }
}

void Code::read_source(Traits& traits) const {
  if (!functions_) {
    Ingredients as_text;
    for (const kernel_source::Build& unit : ingredients_.units) as_text.add_binary(unit.source);
    traits.prints |= as_text.binary_prints;
    traits.enqueues |= as_text.binary_enqueues;
    return;
  }
  const std::set<std::string> names = functions_->reached_from(traits.name);
  bool watches_memory = names.contains("volatile");
  for (const std::string& name : names) {
    const bool is_atomic = name.starts_with("atomic_") || name.starts_with("atom_");
    watches_memory |= is_atomic;
    traits.uses_atomic_results |=
        is_atomic && name != "atomic_work_item_fence" && functions_->may_use_result(traits.name, name);
    traits.has_barriers |= name == "barrier" || name == "work_group_barrier" || name == "wait_group_events";
    traits.has_group_functions |= name.find("sub_group") != std::string::npos ||
                                  (name.starts_with("work_group_") && name != "work_group_barrier");
  }
  traits.has_source = !ingredients_.has_binary;
  traits.prints |= names.contains("printf");
  traits.enqueues |= names.contains("enqueue_kernel");
  const bool are_listed = functions_->parameter_count(traits.name) == traits.parameters.size();
  for (size_t index = 0; are_listed && index < traits.parameters.size(); ++index) {
    const kernel_source::Parameter parameter = functions_->parameter(traits.name, index);
    const std::string& drivers_name = traits.parameters[index].name;
    if (parameter.name.empty() || (!drivers_name.empty() && drivers_name != parameter.name)) continue;
    traits.parameters[index] = parameter;
    traits.are_unused[index] = !names.contains(parameter.name);
    watches_memory |= parameter.is_volatile;
  }
  traits.may_spin =
      watches_memory && (names.contains("while") || names.contains("for") || names.contains("goto"));
}

std::shared_ptr<Traits> Code::traits(cl_kernel kernel, cl_program program, cl_device_id device) {
  const std::string name = ask_text(driver().clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
  std::unique_lock lock(mutex_);
  if (const auto found = kernels_.find(name); found != kernels_.end()) return found->second;
  lock.unlock();

  std::call_once(is_parsed_, [this] { parse(); });
  auto traits = std::make_shared<Traits>();
  traits->name = name;
  const auto count = ask<cl_uint>(driver().clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
  for (cl_uint index = 0; index < count; ++index)
    traits->parameters.push_back(ask_for_parameter(kernel, index));
  traits->are_unused.resize(count);
  traits->prints = ingredients_.binary_prints;
  traits->enqueues = ingredients_.binary_enqueues;
  read_source(*traits);
  // The source is asked first, since some drivers count constants too.
  const std::optional<bool> has_variables = functions_ ? functions_->has_variables() : std::nullopt;
  traits->has_variables = has_variables.value_or(false);
  if (!has_variables || ingredients_.has_binary) {
    traits->has_variables |= ask<size_t>(driver().clGetProgramBuildInfo, program, device,
                                         CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE) > 0;
  }
  lock.lock();
  return kernels_.try_emplace(name, traits).first->second;
}

size_t element_size(const kernel_source::Parameter& parameter) {
  const std::string& type = parameter.type;
  if (type == "double" || type.ends_with("long")) return 8;
  if (type == "float" || type.ends_with("int")) return 4;
  return type == "half" || type.ends_with("short") ? 2 : 1;
}

}  // namespace ocltst::memcheck
