#include "fit.hpp"

#include <fmt/core.h>

#include <ocltst/api/names.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/replay/script/kernels.hpp>

#include "build_fit.hpp"
#include "extension_fit.hpp"

namespace ocltst::replay {
namespace {

bool is_given_binaries(const Step& step) {
  const Operand* bytes = step.makes(api::Type::program) ? step.list(api::Type::bytes) : nullptr;
  return bytes && step.function->parameters[bytes - step.operands.data()].element_sizes;
}

bool has_uneven_groups(const Step& step) {
  const auto& local = step.items_of(Part::local_size);
  const auto& global = step.items_of(Part::global_size);
  for (size_t axis = 0; axis < std::min(local.size(), global.size()); ++axis) {
    if (local[axis].number == 0 || global[axis].number % local[axis].number != 0) return true;
  }
  return false;
}

// Holds a call that has failed against what the device says that it can do.
class FailedCall {
 public:
  FailedCall(const DeviceFacts& device, const Script& script, const Step& step, const api::Call& call)
      : device_(device),
        script_(script),
        step_(step),
        call_(call),
        status_(call.status().value_or(CL_SUCCESS)) {}

  std::string misfit() {
    note(misfit_of_command_buffer(device_, script_, step_, status_));
    check_program();
    if (step_.does(Effect::launches)) check_launch();
    if (step_.operand(Part::format)) check_image();
    check_memory();
    check_properties();
    return reason_;
  }

 private:
  template <typename Handle>
  Handle handle(api::Type type) const {
    const Operand* operand = step_.operand(type);
    return operand ? reinterpret_cast<Handle>(call_.arguments[operand - step_.operands.data()]) : nullptr;
  }

  api::Word length_of(Part part) const {
    const auto position = call_.function.position_of(part);
    return position ? call_.length_of(*position) : 0;
  }

  void note(std::string reason) {
    if (reason_.empty()) reason_ = std::move(reason);
  }

  void limit(uint64_t asked, uint64_t most, std::string_view name) {
    if (asked > most) note(fmt::format("it needs {}, and {} is {}", asked, name, most));
  }

  void limit(uint64_t asked, cl_device_info name) {
    limit(asked, device_.number(name), api::enum_name("device_info", name));
  }

  void require(cl_device_info name, uint64_t bits = ~uint64_t{0}) {
    if ((device_.number(name) & bits) == 0)
      note("the device lacks it, by " + api::enum_name("device_info", name));
  }

  void require_extension(std::string_view name) {
    if (!base::has_word(device_.text(CL_DEVICE_EXTENSIONS), name))
      note(fmt::format("the device lacks {}", name));
  }

  void check_program() {
    constexpr std::string_view foreign_binary =
        "a binary fits only its own driver; capture the program with its cache of kernels turned off";
    if (is_given_binaries(step_) || status_ == CL_INVALID_BINARY) note(std::string(foreign_binary));
    if (const Operand* il = step_.list(api::Type::bytes);
        il && step_.makes(api::Type::program) && il->kind == Operand::Kind::bytes) {
      const uint64_t header = trace::load<uint64_t>(script_.bytes_of(il->index));
      const std::string version = fmt::format("SPIR-V_{}.{}", header >> 48 & 0xff, header >> 40 & 0xff);
      if (!base::has_word(device_.text(CL_DEVICE_IL_VERSION), version))
        note("the device does not take " + version);
    }
    if (const Operand* names = step_.operand(api::Type::string);
        names && step_.makes(api::Type::program) && !step_.does(Effect::builds)) {
      const std::string offered = base::replaced(device_.text(CL_DEVICE_BUILT_IN_KERNELS), ";", " ");
      const std::string wanted = text_of(script_, names);
      for (const std::string_view name : base::pieces(wanted, ";")) {
        if (!base::has_word(offered, name)) note(fmt::format("the device has no built-in kernel {}", name));
      }
    }
    // A build with a callback may fail after its call has returned.
    if (!step_.does(Effect::builds) &&
        (status_ != CL_INVALID_PROGRAM_EXECUTABLE || !step_.operand(api::Type::program)))
      return;
    auto* const program = step_.operand(api::Type::program) ? handle<cl_program>(api::Type::program)
                                                            : reinterpret_cast<cl_program>(call_.result);
    const std::string log =
        program ? text_from(clGetProgramBuildInfo, program, device_.id, CL_PROGRAM_BUILD_LOG) : "";
    if (!base::trimmed(log).empty()) fmt::print(stderr, "The build's log:\n{}\n", log);
    if (const Operand* built = step_.operand(api::Type::program); built && built->index != none) {
      const auto maker = std::ranges::find(script_.steps, built->index, &Step::result);
      if (maker != script_.steps.end() && is_given_binaries(*maker)) note(std::string(foreign_binary));
    }
    note(build_misfit(device_, status_, text_of(script_, step_.operand(Part::options)), log));
  }

  void check_launch() {
    const auto of_kernel = [&](cl_kernel_work_group_info name) {
      return number_from(clGetKernelWorkGroupInfo, handle<cl_kernel>(api::Type::kernel), device_.id, name);
    };
    limit(length_of(Part::global_size), CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
    const auto& local = step_.items_of(Part::local_size);
    const auto longest = device_.list<size_t>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
    uint64_t items = 1;
    for (const Operand& extent : local) items *= extent.number;
    limit(items, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    for (size_t axis = 0; axis < std::min(local.size(), longest.size()); ++axis)
      limit(local[axis].number, longest[axis], "CL_DEVICE_MAX_WORK_ITEM_SIZES");
    if (const uint64_t most = of_kernel(CL_KERNEL_WORK_GROUP_SIZE))
      limit(items, most, "CL_KERNEL_WORK_GROUP_SIZE");
    if (has_uneven_groups(step_)) require(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT);
    limit(of_kernel(CL_KERNEL_LOCAL_MEM_SIZE), CL_DEVICE_LOCAL_MEM_SIZE);
    if (status_ == CL_INVALID_GLOBAL_WORK_SIZE && device_.version(CL_DEVICE_VERSION) < "2.1")
      note("an empty range needs OpenCL 2.1");
  }

  void check_image() {
    require(CL_DEVICE_IMAGE_SUPPORT);
    if (step_.result == none) return;
    const cl_mem_object_type type = step_.operand(api::Type::image_desc) || step_.operand(Part::depth)
                                        ? script_.variables[step_.result].image_type
                                        : CL_MEM_OBJECT_IMAGE2D;
    const auto* const given = handle<const cl_image_desc*>(api::Type::image_desc);
    const cl_image_desc image =
        given ? *given
              : cl_image_desc{type, step_.number_of(Part::width), step_.number_of(Part::height),
                              step_.number_of(Part::depth)};
    if (type == CL_MEM_OBJECT_IMAGE3D) {
      limit(image.image_width, CL_DEVICE_IMAGE3D_MAX_WIDTH);
      limit(image.image_height, CL_DEVICE_IMAGE3D_MAX_HEIGHT);
      limit(image.image_depth, CL_DEVICE_IMAGE3D_MAX_DEPTH);
    } else {
      limit(image.image_width, type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? CL_DEVICE_IMAGE_MAX_BUFFER_SIZE
                                                                    : CL_DEVICE_IMAGE2D_MAX_WIDTH);
      if (type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        limit(image.image_height, CL_DEVICE_IMAGE2D_MAX_HEIGHT);
      if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        limit(image.image_array_size, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);
    }
    if (image.num_mip_levels > 1) require_extension("cl_khr_mipmap_image");
    if (type == CL_MEM_OBJECT_IMAGE2D && image.buffer) {
      require(CL_DEVICE_IMAGE_PITCH_ALIGNMENT);
      if (status_ == CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)
        note("devices differ in the pitch that an image of a buffer needs");
    }
    if (const auto* const format = handle<const cl_image_format*>(api::Type::image_format))
      check_format(*format, type);
  }

  void check_format(const cl_image_format& format, cl_mem_object_type type) {
    constexpr cl_mem_flags of_kernels = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
    const cl_mem_flags access = step_.number_of(Part::flags) & of_kernels;
    std::vector<cl_image_format> formats(4096);
    clGetSupportedImageFormats(handle<cl_context>(api::Type::context),
                               access != 0 ? access : CL_MEM_READ_WRITE, type, formats.size(), formats.data(),
                               nullptr);
    if (std::ranges::none_of(
            formats, [&](const auto& one) { return trace::bytes_of(one) == trace::bytes_of(format); })) {
      note(fmt::format("the device lacks the format {}, {}",
                       api::enum_name("channel_order", format.image_channel_order),
                       api::enum_name("channel_type", format.image_channel_data_type)));
    }
  }

  void check_memory() {
    const auto& parameters = step_.function->parameters;
    const api::Type made = step_.function->result.type;
    if (made == api::Type::svm || std::ranges::count(parameters, api::Type::svm, &api::Parameter::type) > 0)
      require(CL_DEVICE_SVM_CAPABILITIES);
    if (made == api::Type::svm && status_ == CL_INVALID_OPERATION)
      note("a device need not have this kind of memory");
    step_.for_each_variable([&](Index index) {
      if (script_.variables[index].type == api::Type::device_address)
        require_extension("cl_ext_buffer_device_address");
    });
    if (made == api::Type::sampler) require(CL_DEVICE_IMAGE_SUPPORT);
    if (made == api::Type::mem || made == api::Type::svm)
      limit(step_.number_of(Part::size), CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    if (const Operand* packet = step_.operand(api::Type::uint32);
        packet && step_.function->result.group == "pipe") {
      require(CL_DEVICE_PIPE_MAX_PACKET_SIZE);
      limit(packet->number, CL_DEVICE_PIPE_MAX_PACKET_SIZE);
    }
    if (const Operand* value = step_.list(api::Type::kernel_argument);
        value && value->kind == Operand::Kind::number)
      limit(length_of(Part::value), CL_DEVICE_LOCAL_MEM_SIZE);
    if (status_ == CL_MISALIGNED_SUB_BUFFER_OFFSET) {
      const uint64_t alignment = std::max<uint64_t>(device_.number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 1);
      step_.for_each_variable([&](Index index) { check_alignment(index, alignment); });
      for (const Access& access : step_.accesses) check_alignment(access.object, alignment);
    }
    if (status_ == CL_MEM_OBJECT_ALLOCATION_FAILURE || status_ == CL_OUT_OF_RESOURCES)
      limit(bytes_in_buffers(), CL_DEVICE_GLOBAL_MEM_SIZE);
  }

  void check_alignment(Index index, uint64_t alignment) {
    const Variable& object = script_.variables[index];
    if (object.parent != none && object.offset % alignment != 0)
      note(fmt::format("the device's sub-buffers start at multiples of {} bytes", alignment));
  }

  // Those that the program holds at this call.
  uint64_t bytes_in_buffers() const {
    std::map<Index, int64_t> references;
    for (const Step& step : script_.steps) {
      if (step.origin > step_.origin || step.has_failed) continue;
      if (step.result != none && step.function->result.type == api::Type::mem) references[step.result] = 1;
      if ((step.retains() || step.releases()) && references.contains(step.operands[0].index))
        references[step.operands[0].index] += step.retains() ? 1 : -1;
    }
    uint64_t bytes = 0;
    for (const auto& [index, count] : references) {
      if (count > 0 && script_.variables[index].parent == none) bytes += script_.variables[index].size;
    }
    return bytes;
  }

  void check_properties() {
    const auto position = step_.function->position_of(Part::properties);
    if (position && step_.function->parameters[*position].group.starts_with("device_partition"))
      note("devices differ in how they can be partitioned");
    if (step_.function->result.type == api::Type::queue && step_.result != none) {
      const cl_bitfield flags = script_.variables[step_.result].flags;
      if ((flags & CL_QUEUE_ON_DEVICE) != 0) {
        require(CL_DEVICE_MAX_ON_DEVICE_QUEUES);
      } else if ((flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
        require(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
      }
    }
    if (status_ != CL_INVALID_PROPERTY && status_ != CL_INVALID_VALUE &&
        status_ != CL_INVALID_QUEUE_PROPERTIES)
      return;
    constexpr api::Word core_keys[] = {0,
                                       CL_CONTEXT_PLATFORM,
                                       CL_QUEUE_PROPERTIES,
                                       CL_QUEUE_SIZE,
                                       CL_SAMPLER_NORMALIZED_COORDS,
                                       CL_SAMPLER_ADDRESSING_MODE,
                                       CL_SAMPLER_FILTER_MODE};
    const auto& words = step_.items_of(Part::properties);
    for (size_t at = 0; at < words.size(); at += 2) {
      if (std::ranges::count(core_keys, words[at].number) == 0 && words[at].spelling)
        note(fmt::format("a driver need not know the property {}", words[at].spelling));
    }
  }

  const DeviceFacts& device_;
  const Script& script_;
  const Step& step_;
  const api::Call& call_;
  int32_t status_;
  std::string reason_;
};

}  // namespace

std::string misfit_of_function(const DeviceFacts& device, const api::Function& function) {
  if (function.symbol_version < "2.0") return "";
  const std::string version = device.version(CL_DEVICE_VERSION);
  if (!version.empty() && version < function.symbol_version)
    return fmt::format("it needs OpenCL {}, and the device has {}", function.symbol_version, version);
  return "";
}

std::string misfit_of_allocation(const DeviceFacts& device, const Script& script, const Step& step) {
  if (step.result == none || !step.makes(api::Type::svm)) return "";
  const cl_bitfield flags = script.variables[step.result].flags;
  const bool is_host_visible = (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0;
  if (const Operand* kind = step.operand(Part::svm_type)) {
    const auto kinds = device.list<cl_bitfield>(
        api::constant_value("device_info", "DEVICE_SVM_TYPE_CAPABILITIES_KHR").value());
    const cl_bitfield offered = kind->number < kinds.size() ? kinds[kind->number] : 0;
    const cl_bitfield of_host =
        api::constant_value("svm_capabilities_khr",
                            "SVM_CAPABILITY_HOST_READ_KHR|SVM_CAPABILITY_HOST_WRITE_KHR")
            .value();
    const bool fits = is_host_visible ? (offered & of_host) == of_host : offered != 0;
    return fits ? ""
                : fmt::format("the device's kind {} of SVM is another than the recorded one", kind->number);
  }
  const cl_bitfield wanted =
      CL_DEVICE_SVM_FINE_GRAIN_BUFFER | ((flags & CL_MEM_SVM_ATOMICS) != 0 ? CL_DEVICE_SVM_ATOMICS : 0);
  if (is_host_visible && step.operand(Part::flags) &&
      (device.number(CL_DEVICE_SVM_CAPABILITIES) & wanted) != wanted)
    return "the device lacks it, by CL_DEVICE_SVM_CAPABILITIES";
  return "";
}

std::string misfit_of_failure(const DeviceFacts& device, const Script& script, const Step& step,
                              const api::Call& call) {
  std::string reason = FailedCall(device, script, step, call).misfit();
  // This is how a driver refuses what OpenCL 3.0 has made optional.
  if (reason.empty() && call.status() == CL_INVALID_OPERATION &&
      step.function->symbol_version.starts_with('2'))
    return "a device need not have this function";
  return reason;
}

std::string misfit_of_success(const Step& step) {
  const int32_t recorded = step.status.value_or(CL_SUCCESS);
  constexpr int32_t of_limits[] = {CL_OUT_OF_RESOURCES,
                                   CL_OUT_OF_HOST_MEMORY,
                                   CL_MEM_OBJECT_ALLOCATION_FAILURE,
                                   CL_IMAGE_FORMAT_NOT_SUPPORTED,
                                   CL_INVALID_IMAGE_SIZE,
                                   CL_INVALID_WORK_ITEM_SIZE,
                                   CL_INVALID_WORK_GROUP_SIZE,
                                   CL_MISALIGNED_SUB_BUFFER_OFFSET,
                                   CL_INVALID_QUEUE_PROPERTIES,
                                   CL_DEVICE_PARTITION_FAILED,
                                   CL_INVALID_BINARY,
                                   CL_COMPILER_NOT_AVAILABLE,
                                   CL_LINKER_NOT_AVAILABLE};
  const bool is_of_limit =
      std::ranges::count(of_limits, recorded) > 0 ||
      (recorded == CL_INVALID_BUFFER_SIZE && step.number_of(Part::size) != 0) ||
      (recorded == CL_INVALID_OPERATION && step.function->symbol_version.starts_with('2'));
  return is_of_limit ? "the recorded error may come from a limit that this device does not have" : "";
}

}  // namespace ocltst::replay
